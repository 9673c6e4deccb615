"""Laying out plain text."""

from collections.abc import Iterable, Iterator, Sequence


def aligned(rows: Sequence[Sequence[object]], *, left: int = 1) -> Iterator[str]:
    """Rows in columns. The first `left` columns hold text, and the others figures."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(padded).rstrip()


def section(title: str, lines: Iterable[str]) -> list[str]:
    """A title over indented lines, or nothing if there is no line."""
    indented = [f"  {line}" for line in lines]
    return ["", title, *indented] if indented else []
