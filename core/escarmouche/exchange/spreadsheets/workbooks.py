"""Excel and LibreOffice workbooks. Each visible sheet that holds a table is a source."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.exchange.limits import MOST_CELLS, MOST_ROWS, too_large_a_table
from escarmouche.exchange.sources import Row, TableSource
from escarmouche.exchange.spreadsheets.delimited import tidy_cell
from escarmouche.exchange.spreadsheets.headers import HEAD_ROWS, find_header, table_source

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]{0,200}?r="([A-Z]+)([0-9]{1,9})"([^>]{0,200})(?<!/)>')


def merge_warnings(members: Mapping[str, bytes]) -> tuple[str, ...]:
    """The reader tells of merged cells in Excel's formats only."""
    if re.search(rb'number-rows-spanned="(?!1")', members.get("content.xml", b"")):
        return (
            tr(
                "Some cells are merged over several rows, and count for the first only. Save as "
                "xlsx to fill them all."
            ),
        )
    return ()


def check_sheets(members: Mapping[str, bytes]) -> None:
    """Refuse huge sheets and cells in error before calamine reads them.

    It would fill the whole rectangle in memory, and take "#REF!" for an empty cell.
    """
    for name, content in members.items():
        if b"<!DOCTYPE" in content and name.endswith(".xml"):
            raise InputError(Message("XML with a DTD or entities is refused."))
        width = height = 0
        for cell in _FILLED_CELL.finditer(content) if "worksheets/" in name else ():
            column = sum((letter - 64) * 26**at for at, letter in enumerate(cell[1][::-1]))
            width, height = max(width, column), max(height, int(cell[2]))
            if width * height > MOST_CELLS or height > 2 * MOST_ROWS:
                raise too_large_a_table()
            if b't="e"' in cell[3]:
                message = Message("This cell holds a formula's error. Correct it, or empty it.")
                raise InputError(message, (cell[1] + cell[2]).decode())


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = f"{cell:.6f}".rstrip("0").rstrip(".")
        return f"{text}0" if cell * 100 % 1 > 1e-6 else text  # 1.125 could be read as thousands
    return tidy_cell(str(cell))


def _sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        area = 0
        for each in book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name)
                area += sheet.total_height * sheet.total_width
                if sheet.height > MOST_ROWS + HEAD_ROWS or area > MOST_CELLS:
                    raise too_large_a_table()
                cells = sheet.to_python(skip_empty_area=False)
                for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                    for row in cells[top + 1 : bottom + 1]:
                        # A cell merged downwards speaks for each of its rows.
                        if left < len(row) and any(each != "" for each in row):
                            row[left] = cells[top][left]
                rows = (Row(at, tuple(map(_text, row))) for at, row in enumerate(cells, 1))
                yield each.name, [row for row in rows if any(row.cells)]
    except (InputError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # a panic of the reader's Rust code is no Exception
        message = Message(
            "The workbook cannot be read: it may be damaged, locked or too large ({reason}).",
            reason=str(error)[:200],
        )
        raise InputError(message) from None


def read_workbook(content: bytes, name: str, warnings: tuple[str, ...] = ()) -> list[TableSource]:
    sheets = {title: rows for title, rows in _sheets(content) if rows}
    if not sheets:
        raise InputError(Message("The file is empty."))
    tables = [title for title, rows in sheets.items() if find_header(rows).known >= 2]
    tables = tables or [max(sheets, key=lambda title: len(sheets[title]))]
    sources = [
        replace(table_source(sheets[title], title), origin=title)
        if len(tables) > 1
        else table_source(sheets[title], name)
        for title in tables
    ]
    left_out = tuple(
        tr("The sheet “{name}” has no known heading, and is left out.", name=title)
        for title in sheets
        if title not in tables
    )
    return [replace(sources[0], warnings=warnings + sources[0].warnings + left_out), *sources[1:]]
