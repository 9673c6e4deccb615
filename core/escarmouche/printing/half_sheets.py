"""Sheets of half a page, for non-player characters and the heroes of one evening."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from reportlab.platypus import CondPageBreak, Flowable, HRFlowable, KeepInFrame, Spacer

from escarmouche.common.audience import players_copy
from escarmouche.common.language import labelled
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import Ancestry
from escarmouche.printing.blocks import GREY, Page, Part, padding
from escarmouche.printing.sections import boxed_in
from escarmouche.reports.outlines import outline_of
from escarmouche.reports.sections import Cell, Entries, Fields, Named, Outline, Rows, Section

_TABLES = ("profile", "wounds", "figures", "combat", "weapons", "god-weapon")
_RUN_IN = ("armour", "traits", "skills", "gear", "magic", "notes", "secrets")
# One that would have to shrink more than this takes the room that it needs instead.
_LEAST_SCALE = 0.72
_GAP = 16


def _without_room(section: Section) -> Section:
    """With no title, and no empty row for the pencil."""

    def tight(table: Rows) -> Rows | None:
        rows = table.rows if table.main is None else [table.rows[table.main]]
        return replace(table, rows=rows, least=0) if rows else None

    return Section("", *(tight(each) if isinstance(each, Rows) else each for each in section.parts))


def _name(cell: Cell) -> str:
    return cell.name if isinstance(cell, Named) else str(cell)


def _names_in(section: Section) -> Iterator[str]:
    for part in section.parts:
        if isinstance(part, Entries):
            yield from map(_name, part.items)
        elif isinstance(part, Rows):
            yield from (_name(row[0]) for row in part.rows)
        elif isinstance(part, Fields):
            yield from (
                labelled(name, value) for name, value in part.items if value not in ("", "0")
            )
        elif text := getattr(part, "text", ""):
            yield " ".join(text.split())


def _half(outline: Outline, page: Page) -> list[Flowable]:
    subtitle = "  ·  ".join(filter(None, outline.subtitle))
    made = [page.runs([(outline.name, "section"), (f"   {subtitle}", "subtitle")])]
    sections = outline.without(page.hidden).sections
    for key in (each for each in _TABLES if each in sections):
        made += boxed_in(_without_room(sections[key]), page)
    for section in (sections[each] for each in _RUN_IN if each in sections):
        if names := ", ".join(_names_in(section)):
            made += [Spacer(0, 3), page.runs([(f"{section.title}  ", "strong"), (names, "body")])]
    return made


def blocks(sheets: Sequence[Document], page: Page) -> Iterator[Flowable]:
    room = (page.height if page.is_on_its_side else page.height / 2) - _GAP
    for outline in filter(None, map(outline_of, sheets)):
        made = _half(outline, page)
        height = page.height_of(made)
        yield CondPageBreak(room + _GAP / 2)
        if height * _LEAST_SCALE > room:
            yield from _half(outline, page)
        else:
            # It is laid out wider by as much as it will shrink, so that it fills the width.
            made = _half(outline, page.narrowed(page.width * max(1, height / (room - 6))))
            yield page.grid([[KeepInFrame(page.width, room - 6, made)]], [1], padding(0, 0))
            yield Spacer(0, max(0, room - 6 - height))
        yield HRFlowable("100%", 0.4, color=GREY, dash=(3, 3), spaceBefore=6, spaceAfter=8)


def part(sheets: Sequence[Document], ancestries: Sequence[Ancestry | None] = ()) -> Part:
    attached = list(zip_longest(map(players_copy, sheets), ancestries))
    return Part(", ".join(each.name for each in sheets[:4]), partial(blocks, sheets), attached)
