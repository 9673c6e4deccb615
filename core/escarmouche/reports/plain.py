"""Laying out plain text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from escarmouche.common.language import labelled
from escarmouche.reports.sections import (
    Card,
    Cell,
    Entries,
    Fields,
    Figures,
    Named,
    Outline,
    Part,
    Prose,
    Rows,
    Ticks,
)


def aligned(rows: Sequence[Sequence[object]], *, align: str = "<") -> Iterator[str]:
    """Rows in columns. Those with a "<" in `align` hold text, and the others figures."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if align[place : place + 1] == "<" else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(padded).rstrip()


def section(title: str, lines: Iterable[str]) -> list[str]:
    """A title over indented lines, or nothing if there is no line."""
    indented = [f"  {line}" for line in lines]
    return ["", title, *indented] if indented else []


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, Named):
        return f"{cell.name}  {cell.detail}".strip()
    if isinstance(cell, Ticks):
        return f"{cell.count - cell.ticked} / {cell.count}" if cell.ticked else ""
    return str(cell)


def _table_lines(table: Rows) -> list[str]:
    rows = [[_cell_text(cell) for cell in row] for row in table.rows]
    if table.headers and rows:
        rows.insert(0, list(table.headers))
    return list(aligned(rows, align=table.align.ljust(len(table.shares), "<")))


def _part_lines(part: Part) -> Iterator[str]:
    match part:
        case Fields():
            yield from (labelled(label, value) for label, value in part.items if value)
        case Figures():
            for label, value, remark in part.items:
                yield labelled(label, f"{value} ({remark})" if remark.strip() else value)
        case Entries():
            yield from map(_cell_text, part.items)
        case Rows():
            lines = _table_lines(part)
            headers = len(lines) - len(part.rows)
            for line, detail in zip_longest(lines, [*[""] * headers, *part.details], fillvalue=""):
                yield from (line, f"  {detail}") if detail else (line,)
        case Prose():
            yield from part.text.splitlines()
        case Card():
            rows = _table_lines(part.table)
            headers = len(rows) - len(part.table.rows)
            lines = [*part.lead, *rows[:headers]]
            for row, remarks in zip_longest(rows[headers:], part.remarks, fillvalue=()):
                lines += [str(row), *(f"  {each}" for each in remarks)]
            yield f"{part.title}  {part.aside}".strip()
            yield from (f"  {line}" for line in lines)


def _outline_lines(outline: Outline) -> Iterator[str]:
    """Private notes are left out, as this text is easily pasted where it should not be."""
    yield "  ·  ".join(filter(None, (*outline.subtitle, *outline.aside)))
    for each in outline.sections.values():
        lines = [line for part in each.parts for line in _part_lines(part)]
        if lines and not each.is_private:
            yield from section(each.title, lines) if each.title else ["", *lines]
    yield from ("", outline.footnote) if outline.footnote else ()


def as_text(outline_of: Callable[[Any], Outline]) -> Callable[[Any], Iterable[str]]:
    return lambda document: _outline_lines(outline_of(document))
