"""An army list kept in a spreadsheet: a table with counts, and none of a card's values."""

from itertools import groupby

from msgspec.structs import replace

from escarmouche.alterrag.lists.written import WrittenLine, WrittenList, WrittenUnit
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, some_of, tr
from escarmouche.common.text import bare, is_blank, plain_number
from escarmouche.exchange.sources import ListSource, Row, Source, TableSource
from escarmouche.exchange.spreadsheets.headers import row_place
from escarmouche.exchange.typed.army_lists import tactics_in
from escarmouche.exchange.typed.list_lines import figures_line, read_points

# The headings of each column, the likeliest first.
_HEADINGS = {
    "count": (
        "count",
        "qty",
        "quantity",
        "number",
        "figures",
        "models",
        "nombre",
        "nb",
        "quantite",
        "qte",
        "effectif",
        "figurines",
    ),
    "name": (
        "profile",
        "profil",
        "name",
        "nom",
        "model",
        "figurine",
        "troop",
        "troupe",
        "unit",
        "unite",
    ),
    "unit": ("unit", "unite", "regiment"),
    "cost": ("total", "totalcost", "couttotal", "cost", "cout", "points", "pts", "ap", "pa"),
    "role": ("role",),
    "formation": ("formation",),
}
_OF_A_LIST = ("", "name", "cost", "role", "type", "options")


def _columns(table: TableSource) -> dict[str, int]:
    words, found = list(map(bare, table.headings)), dict[str, int]()
    for key, spellings in _HEADINGS.items():
        places = (words.index(each) for each in spellings if each in words)
        if (at := next((each for each in places if each not in found.values()), None)) is not None:
            found[key] = at
    return found


def _line(row: Row, cells: dict[str, str]) -> WrittenLine:
    try:
        if row.fault:
            raise InputError(row.fault)
        if is_blank(cells["name"]):
            raise InputError(Message("This cannot be left empty."), Message("Name"))
        count = 1 if is_blank(cells["count"]) else plain_number(cells["count"].strip("x× "))
        if count is None or count != int(count):
            raise InputError(
                Message("The count “{text}” could not be read.", text=cells["count"][:60])
            )
        price = "" if is_blank(cost := cells.get("cost", "")) else cost.rstrip("PAptsoin. ")
        return replace(
            figures_line(row.number, int(count), cells["name"]),
            cost=read_points(price) if price else None,
        )
    except InputError as error:
        raise error.within(row_place(row)) from None


def list_or_table(table: TableSource) -> Source:
    """Rows that follow each other under one unit's name, or under none, make that unit."""
    columns = _columns(table)
    if not {"count", "name"} <= columns.keys() or not set(table.mapping) <= set(_OF_A_LIST):
        return table
    rows, unit = [], ""
    for row in (each for each in table.rows if each.included):
        cells = {key: row.cells[at] for key, at in columns.items()}
        unit = cells.get("unit") or unit
        rows.append((unit or row.number, cells, _line(row, cells)))
    units = []
    for name, group in groupby(rows, key=lambda each: each[0]):
        members = list(group)
        role, formation = tactics_in(members[0][1].get(key, "") for key in ("role", "formation"))
        lines = tuple(line for _, _, line in members)
        units.append(
            WrittenUnit(
                name=name[:500] if isinstance(name, str) else "",
                role=role,
                formation=formation,
                lines=lines,
            )
        )
    if not units:
        raise InputError(Message("The table has no row under its headings."))
    unused = [name for at, name in enumerate(table.headings) if at not in columns.values()]
    remarks = [tr("Columns left out: {names}.", names=some_of(unused))] if unused else []
    if uncounted := [line.name for _, cells, line in rows if is_blank(cells["count"])]:
        remarks.append(tr("With no count, taken as one figure: {names}.", names=some_of(uncounted)))
    written = WrittenList(name=table.name, units=tuple(units))
    return ListSource(
        name=table.name,
        origin=table.origin,
        titles=table.titles,
        warnings=(*table.warnings, *remarks),
        written=written,
    )
