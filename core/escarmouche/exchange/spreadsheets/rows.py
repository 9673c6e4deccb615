"""From a table's rows to values, through its column mapping."""

import re
from dataclasses import dataclass, field

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, some_of, tr
from escarmouche.common.text import fold, is_blank, shortened, split_list
from escarmouche.exchange.sources import Row, TableSource, Values
from escarmouche.exchange.spreadsheets.columns import IMPLIED, LIKE_A_DATE, Column, Layout
from escarmouche.exchange.spreadsheets.headers import layout_of, row_place
from escarmouche.exchange.spreadsheets.profile_columns import is_faith

_NO_VALUE = ("n/a", "na", "null", "none", "aucun", "aucune", "néant", "/")


@dataclass(slots=True)
class Records:
    """The values that each readable row gives. A key that is absent was not given."""

    rows: list[tuple[Row, Values]] = field(default_factory=list)
    made_up_ids: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)


def read_rows(source: TableSource) -> Records:
    layout, records = layout_of(source.subject), Records()
    if unused := [
        name for name, key in zip(source.headings, source.mapping, strict=True) if not key
    ]:
        records.warnings.append(tr("Columns left out: {names}.", names=some_of(unused)))
    if missing := [layout.label(key) for key in layout.required if key not in source.mapping]:
        message = Message(
            "No column was found for: {names}. Say which one holds it.", names=", ".join(missing)
        )
        records.faults.append(InputError(message))
        return records
    mapped = [(at, layout.columns[key]) for at, key in enumerate(source.mapping) if key]
    blanks = {key: value for _, column in mapped for key, value in column.blank.items()}
    ids: dict[str, int] = {}
    for row in (row for row in source.rows if row.included):
        try:
            values = blanks | row.known | _row_values(source, layout, mapped, row, records)
        except InputError as error:
            records.faults.append(error.within(row_place(row)))
            continue
        # Names repeat, and so do the ids of a shared card or of a row that was copied.
        key = stem = values.get("id") or fold(values["name"])[:200] or "?"
        while key in ids:
            ids[stem] += 1
            key = f"{stem}+{ids[stem]}"
        ids[key] = 1
        if not values.get("id"):
            records.made_up_ids.add(key)
        records.rows.append((row, values | {"id": key}))
    if not records.rows and not records.faults:
        records.faults.append(InputError(Message("The table has no row under its headings.")))
    return records


def _row_values(
    source: TableSource,
    layout: Layout,
    mapped: list[tuple[int, Column]],
    row: Row,
    records: Records,
) -> Values:
    if row.fault:
        raise InputError(row.fault)
    values: Values = {}
    implied: Values = {}
    unread: dict[str, str] = {}
    empty: list[str] = []
    for at, column in mapped:
        text, heading = row.cells[at], source.headings[at]
        if not text and column.key in layout.required and column.blank.get(column.key) == 0:
            empty.append(heading)
        if is_blank(text) or (column.key != "name" and text.lower() in _NO_VALUE):
            continue
        if source.is_catalogue and column.key == "abilities":  # they mix both separators
            text = ";".join(split_list(text.replace(";", ", "))) + ";"
        read = column.read(text)
        if source.is_catalogue and column.key == "faith" and not is_faith(text):
            read = None
        if read is not None:
            implied |= read.pop(IMPLIED, {})
            twice = values.keys() & read.keys()
            if twice and any(values[key] not in (None, read[key]) for key in twice):
                message = Message("Another column gives another value for this. Leave one out.")
                raise InputError(message, heading)
            values |= read
        elif source.is_catalogue and column.key not in layout.required:
            unread[column.key.partition("/")[0]] = text[:2_000]
            note = tr(
                "{column} “{text}” could not be read. Its text is kept.", column=heading, text=text
            )
            records.warnings.append(labelled(row.cells[0], note))
        else:
            raise InputError(_unreadable(column, text), heading)
    for key in layout.required:
        if key not in values and all(each is None for each in layout.columns[key].blank.values()):
            raise InputError(Message("This cannot be left empty."), layout.label(key))
    if empty:
        note = tr("Empty cells, taken as 0: {names}.", names=", ".join(empty))
        records.warnings.append(labelled(values.get("name", row.number), note))
    return implied | values | ({"unread": unread} if unread else {})


def _unreadable(column: Column, text: str) -> Message:
    if LIKE_A_DATE.fullmatch(text):
        return Message(
            "A spreadsheet has turned this value into a date ({text}). "
            "Format the column as text, and type the value again.",
            text=text,
        )
    if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", text):
        return Message("“{text}” could be thousands or decimals. Write it with neither.", text=text)
    found = Message("“{text}”", text=shortened(text))
    return Message("Expected {expected}, but found {found}.", expected=column.expected, found=found)
