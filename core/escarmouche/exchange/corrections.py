"""Reading a typed text again with a line corrected, and with the choices already made."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from escarmouche.exchange.recognition import source_in_lines
from escarmouche.exchange.sources import ListSource, Row, Source, TableSource
from escarmouche.exchange.spreadsheets.headers import read_as

_CHOICES = ("origin", "target_id", "keep_by_hand", "remove_gone", "accepted_lists")


def lines_of(source: Source) -> list[str]:
    """With its empty lines, which keep the others' numbers and part its blocks."""
    texts = {each.number: each.text for each in source.lines}
    return [texts.get(number, "") for number in range(1, max(texts, default=0) + 1)]


def corrected(source: Source, number: int, text: str) -> Source:
    lines = lines_of(source)
    unedited = source_in_lines(lines, source.name)
    lines[number - 1] = text
    again = source_in_lines(lines, source.name)
    again = replace(again, **{key: getattr(source, key) for key in _CHOICES})
    match source, unedited, again:
        case ListSource(), ListSource(), ListSource():
            edits = {
                key: getattr(source.written, key)
                for key in ("name", "budget", "matches")
                if getattr(source.written, key) != getattr(unedited.written, key)
            }
            return replace(again, written=structs.replace(again.written, **edits))
        case TableSource(), TableSource(), TableSource() if unedited.subject == again.subject:
            again = replace(again, rows=_with_edits(again, source, unedited.rows))
            return again if source.subject == again.subject else read_as(again, source.subject)
    return again


def _with_edits(
    table: TableSource, edited: TableSource, unedited: Sequence[Row]
) -> tuple[Row, ...]:
    pairs = {new.number: (old, new) for old, new in zip(unedited, edited.rows, strict=True)}

    def kept(row: Row) -> Row:
        if row.number not in pairs:
            return row
        old, new = pairs[row.number]
        cells = zip(edited.headings, old.cells, new.cells, strict=True)
        edits = {heading: now for heading, was, now in cells if now != was}
        merged = tuple(edits.get(*each) for each in zip(table.headings, row.cells, strict=True))
        return replace(row, cells=merged, included=new.included)

    return tuple(map(kept, table.rows))
