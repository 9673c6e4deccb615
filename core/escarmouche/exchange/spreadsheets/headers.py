"""Finding the headings among a table's rows, and what the table is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import bare, fold, is_blank, read_number, shortened
from escarmouche.exchange.limits import MOST_COLUMNS, MOST_ROWS, too_large_a_table
from escarmouche.exchange.sources import Row, Subject, TableSource
from escarmouche.exchange.spreadsheets import warhammer_columns as warhammer
from escarmouche.exchange.spreadsheets.columns import Layout
from escarmouche.exchange.spreadsheets.profile_columns import meaning_of_types, profile_layout

# How far down the headings are looked for.
HEAD_ROWS = 60
_TOTAL = re.compile(r"((sous|sub|grand|cout)[- ]?)?tota(l|ux)\b")


def layout_of(subject: Subject) -> Layout:
    match subject:
        case "profiles":
            return profile_layout()
        case "careers":
            return warhammer.career_layout()
        case "gear":
            return warhammer.gear_layout()
        case _:
            return warhammer.creature_layout(as_sheets=subject == "characters")


@dataclass(frozen=True, slots=True)
class Header:
    """`known` counts the columns that it names, and `is_named` says if the name is one."""

    known: int
    index: int
    subject: Subject
    is_named: bool = False


def find_header(rows: Sequence[Row]) -> Header:
    subjects: tuple[Subject, ...] = ("profiles", "creatures", "gear", "careers")
    found = [Header(0, 0, "profiles")]
    for index, row in enumerate(rows[:HEAD_ROWS]):
        cells = row.cells[:MOST_COLUMNS]
        warhammer.refuse_second_edition(list(cells), row_place(row))
        for subject in subjects if len(cells) > 1 else ():
            keys = set(map(layout_of(subject).recognise, cells)) - {""}
            found.append(Header(len(keys), index, subject, "name" in keys))
    best = max(found, key=lambda header: header.known)
    if best.subject == "creatures":  # careers have the same fourteen scores, as gains
        cells = tuple(cell for row in rows[best.index + 1 : HEAD_ROWS] for cell in row.cells)
        if sum(cell[:1] == "+" and cell[1:2].isdigit() for cell in cells) > len(cells) / 8:
            return replace(best, subject="careers")
    return best


def row_place(row: Row) -> Message | str:
    """A row that has no number, as in a catalogue, goes by its first cell."""
    return Message("row {number}", number=row.number) if row.number else row.cells[0]


def mapping_for(subject: Subject, headings: Sequence[str], rows: Sequence[Row]) -> tuple[str, ...]:
    """ "Troupe" or "Unit" names the profile only if no plainer heading does."""
    keys = list(map(layout_of(subject).recognise, headings))
    if keys.count("name") > 1:
        words = list(map(bare, headings))
        plain = [at for at, word in enumerate(words) if word in ("name", "nom")]
        if len(plain) == 1:
            keys = ["" if key == "name" and at != plain[0] else key for at, key in enumerate(keys)]
    for at, heading in enumerate(headings):
        if subject == "profiles" and bare(heading) == "type":
            meaning = meaning_of_types([row.cells[at] for row in rows])
            keys[at] = "type" if meaning in keys else meaning
    return tuple(keys)


def read_as(source: TableSource, subject: Subject) -> TableSource:
    mapping = mapping_for(subject, source.headings, source.rows)
    return replace(source, subject=subject, mapping=mapping)


def table_source(rows: Sequence[Row], name: str, *, commas: bool = False) -> TableSource:
    """Rows with no known heading still make a table, whose columns the user then names."""
    rows = [row for row in rows if not all(map(is_blank, row.cells))]
    if len(rows) > MOST_ROWS + HEAD_ROWS or any(len(row.cells) > MOST_COLUMNS for row in rows):
        raise too_large_a_table()
    header = find_header(rows)
    start = header.index
    if header.known < 2:
        start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), -1)
        if start < 0:
            raise InputError(Message("No table was found here."))
    headings, body = rows[start].cells, rows[start + 1 :]
    if header.known < 2 and any(read_number(cell) is not None for cell in headings):
        headings, body = ("",) * len(headings), rows[start:]
    if len(body) > MOST_ROWS:
        raise too_large_a_table()
    body, warnings = _fitted(body, headings, commas=commas)
    titles = (" ".join(filter(None, row.cells)) for row in rows[:start])
    used = [at for at, text in enumerate(headings) if text or any(row.cells[at] for row in body)]
    if len(used) < len(headings):
        body = [replace(row, cells=tuple(row.cells[at] for at in used)) for row in body]
    named = tuple(headings[at] or tr("Column {number}", number=at + 1) for at in used)
    return TableSource(
        name=name,
        warnings=tuple(warnings),
        titles=tuple(map(shortened, titles)),
        subject=header.subject,
        headings=named,
        mapping=mapping_for(header.subject, named, body),
        rows=tuple(body),
    )


def _fitted(
    rows: Sequence[Row], headings: tuple[str, ...], *, commas: bool
) -> tuple[list[Row], list[str]]:
    """Each row as wide as the headings. Subtitles and totals are left out, and said to be."""
    width, fitted, warnings = len(headings), [], []
    is_ragged = len({len(row.cells) for row in rows if len(row.cells) > 1}) > 1
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if row.cells[:width] == headings:
            continue
        if (len(filled) == 1 and width > 2) or _TOTAL.match(fold(filled[0])):
            warning = tr(
                "Row {number} (“{text}”) looks like a title or a total, and is left out.",
                number=row.number,
                text=filled[0][:60],
            )
            row = replace(row, included=False)
            warnings.append(warning)
        elif set(filled) == set(filter(None, headings)):
            fault = Message(
                "The headings come again here, in another order. Import the two tables apart."
            )
            row = replace(row, fault=fault)
        elif any(row.cells[width:]) or (len(row.cells) > width and commas and is_ragged):
            fault = Message(
                "This row has {found} cells for {expected} headings. "
                "Put quotes around a value that holds the separator, such as “12,5”.",
                found=len(row.cells),
                expected=width,
            )
            row = replace(row, fault=fault)
        elif any(headings[len(row.cells) :]):
            warnings.append(
                tr(
                    "Row {number} has {found} cells for {expected} headings: check its values.",
                    number=row.number,
                    found=len(row.cells),
                    expected=width,
                )
            )
        if len(row.cells) != width:
            row = replace(row, cells=(row.cells + ("",) * width)[:width])
        fitted.append(row)
    return fitted, warnings
