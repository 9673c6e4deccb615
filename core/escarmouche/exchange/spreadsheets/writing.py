"""Tables to CSV and xlsx. Text stays text, whatever it starts with."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import to_builtins

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, current_language, number_text
from escarmouche.content.entries import Entry
from escarmouche.exchange.files import blaming, write_file
from escarmouche.exchange.sources import Values
from escarmouche.exchange.spreadsheets.columns import Cell, Layout
from escarmouche.exchange.spreadsheets.delimited import LIKE_A_FORMULA
from escarmouche.exchange.spreadsheets.headers import layout_of
from escarmouche.exchange.spreadsheets.warhammer_columns import ImportedTable, flattened

Grid = Sequence[Sequence[Cell]]
_LONGEST_XLSX_CELL = 32_767


def cells_of(layout: Layout, values: Values) -> dict[str, Cell]:
    return {
        key: None if values.get(key) is None else column.show(values[key])
        for key, column in layout.columns.items()
        if column.show
    }


def _grid(layout: Layout, records: Iterable[Values]) -> Grid:
    return [
        list(map(layout.label, cells_of(layout, {}))),
        *(list(cells_of(layout, values).values()) for values in records),
    ]


def profile_grid(profiles: Iterable[Profile]) -> Grid:
    return _grid(layout_of("profiles"), map(to_builtins, profiles))


def entry_grid(entries: Iterable[Entry], table: ImportedTable) -> Grid:
    return _grid(layout_of(table), (flattened(entry, table) for entry in entries))


def cell_text(cell: Cell) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else number_text(cell)


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if LIKE_A_FORMULA.match(cell) else cell
    return re.sub(r"([.,][0-9]{3})$", r"\g<1>0", cell_text(cell))  # 1,125 could be thousands


def as_csv(grid: Grid) -> bytes:
    """As the user's spreadsheet expects it: with a BOM, and semicolons in French."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if current_language() == "fr" else ",")
    writer.writerows(map(_csv_cell, row) for row in grid)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grid: Grid) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        heading = book.add_format({"bold": True, "bg_color": "#EBE8E0", "bottom": 1})
        text = book.add_format({"num_format": "@"})
        for y, row in enumerate(grid):
            for x, cell in enumerate(row):
                if isinstance(cell, str) and len(cell) > _LONGEST_XLSX_CELL:
                    message = Message("A cell is too long for xlsx. Export to CSV instead.")
                    raise InputError(message, Message("row {number}", number=y + 1))
                if isinstance(cell, str):
                    sheet.write_string(y, x, cell, text if y else heading)
                elif cell is not None:
                    sheet.write_number(y, x, cell)
        sheet.freeze_panes(1, 1)
        sheet.autofit(360)
    return content.getvalue()


def write_table(path: Path, grid: Grid) -> None:
    """The suffix picks the format."""
    with blaming(path):
        content = as_xlsx(grid) if path.suffix.lower() == ".xlsx" else as_csv(grid)
    write_file(path, content)
