"""CSV, TSV, Markdown tables and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.limits import MOST_CELLS, MOST_ROWS, too_large_a_table
from escarmouche.exchange.sources import Row, TableSource
from escarmouche.exchange.spreadsheets.headers import HEAD_ROWS, Header, find_header, table_source

_SPACES = "  "
_SEPARATORS = ("\t", ";", ",", "|", _SPACES)
# A spreadsheet would run such a text as a formula, so exports put an apostrophe before it.
LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def tidy_cell(text: str) -> str:
    return " ".join(text.replace("\u200b", "").split())


def _unguarded(text: str) -> str:
    text = tidy_cell(text)
    return text[1:] if text[:1] == "'" and LIKE_A_FORMULA.match(text) else text


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == _SPACES:
        for number, line in enumerate(io.StringIO(text), 1):
            yield Row(number, tuple(map(tidy_cell, re.split(r" {2,}", line.strip()))))
        return
    # The mark ends up inside a cell only if a quote is never closed.
    lines = io.StringIO(text.rstrip("\n") + "\n\uffff")
    reader, number = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    unclosed = Message("A quote opens here and is never closed.")
    try:
        for cells in reader:
            if cells == ["\uffff"]:
                return
            if any("\uffff" in cell or _holds_rows(cell, separator) for cell in cells):
                raise InputError(unclosed, Message("row {number}", number=number))
            if separator == "|":
                cells = [cell.strip(" *:") for cell in cells]
            if any(cells):
                yield Row(number, tuple(map(_unguarded, cells)))
            number = reader.line_num + 1
    except csv.Error:
        message = Message("A cell is far too long, or a quote is never closed.")
        raise InputError(message, Message("row {number}", number=number)) from None


def _holds_rows(cell: str, separator: str) -> bool:
    return "\n" in cell and re.search(rf"[{separator}][0-9]+[{separator}\n]", cell) is not None


def best_separator(text: str) -> tuple[str, Header] | None:
    """The separator that gives the most known headings, else one that splits rows evenly."""
    head = "\n".join(line[:20_000] for line in text.lstrip("\n").split("\n", 200)[:200])
    scored = []
    for separator in _SEPARATORS:
        rows: list[Row] = []
        with suppress(InputError):  # reported later, should this separator be the one
            rows.extend(islice(_rows(head, separator), HEAD_ROWS))
        header, widths = find_header(rows), [len(row.cells) for row in rows]
        even = max(map(widths.count, set(widths) - {1}), default=0)
        is_even = even > len(rows) / 2 and (even > 1 or separator == "\t")
        if header.known >= 2 or (is_even and separator != _SPACES):
            scored.append(((header.known, even), separator, header))
    return max(scored, key=lambda each: each[0])[1:] if scored else None


def read_delimited(text: str, separator: str, name: str) -> TableSource:
    if text.count(separator) > 5 * MOST_CELLS:  # with a margin for those within cells
        raise too_large_a_table()
    rows, cells = [], 0
    for row in islice(_rows(text, separator), MOST_ROWS + HEAD_ROWS + 1):
        rows.append(row)
        if (cells := cells + len(row.cells)) > MOST_CELLS:
            raise too_large_a_table()
    return table_source(rows, name, commas=separator == ",")
