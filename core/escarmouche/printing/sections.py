"""The plain sections of a sheet or a roster, as blocks on a page."""

from collections.abc import Iterable, Iterator, Sequence

from reportlab.lib.colors import black, white
from reportlab.platypus import Flowable, KeepTogether, Spacer

from escarmouche.printing import blocks
from escarmouche.printing.blocks import CARD_FRAME, RULE, SHADE, Command, Page
from escarmouche.printing.drawings import Portrait, TickBoxes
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
    Section,
    Ticks,
)


def masthead(outline: Outline, page: Page) -> list[Flowable]:
    page.footnotes[:] = filter(None, [outline.footnote])
    styles = zip(outline.aside, ("figure", "strong"), strict=False)
    aside = [page.text(text, style, ">") for text, style in styles]
    return page.masthead(outline.name, "  ·  ".join(filter(None, outline.subtitle)), aside)


def outline_blocks(outline: Outline, page: Page) -> Iterator[Flowable]:
    yield from masthead(outline, page)
    yield from section_blocks(outline.without(page.hidden).sections.values(), page)


def section_blocks(sections: Iterable[Section], page: Page) -> Iterator[Flowable]:
    for section in sections:
        if section.parts and section.title:
            yield from page.heading(section.title)
        yield from _parts_blocks(section, page)


def boxed_in(section: Section, page: Page) -> list[Flowable]:
    """A section to set beside other blocks, so its title asks for no page break."""
    title = page.caption(section.title) if section.title else ()
    return [*title, *_parts_blocks(section, page, is_boxed=True)]


def beside_portrait(section: Section, portrait: bytes, page: Page) -> Flowable:
    beside = page.narrowed(page.width - Portrait.WIDTH - 12)
    return page.side_by_side(
        (beside.width, boxed_in(section, beside)), (Portrait.WIDTH, [Portrait(portrait)])
    )


def _parts_blocks(section: Section, page: Page, *, is_boxed: bool = False) -> Iterator[Flowable]:
    for at, part in enumerate(section.parts):
        if (at or not section.title) and not isinstance(part, Fields | Card):
            yield Spacer(0, 5 if at else 9)
        if is_boxed and isinstance(part, Card):
            yield from (Spacer(0, 7), _card(part, page))
        else:
            yield from _part_blocks(part, page)


def _part_blocks(part: Part, page: Page) -> Iterator[Flowable]:
    match part:
        case Fields():
            yield page.fields(part.items, part.shares)
        case Figures():
            boxes = page.boxes(part.items, part.shares)
            boxes.setStyle([("BACKGROUND", (at, 0), (at, 0), SHADE) for at in part.flagged])
            yield boxes
        case Entries():
            cells = [_cell(each, page) for each in part.items]
            yield page.columns(cells, part.across, at_least=part.least)
        case Rows():
            yield _table(part, page)
        case Card():
            yield KeepTogether([Spacer(0, 7), _card(part, page)])
        case Prose():
            yield from page.prose(part.text, part.style)
        case Ticks():
            yield TickBoxes(part.count, per_line=part.per_line, ticked=part.ticked)


def _cell(cell: Cell, page: Page, align: str = "<") -> blocks.Cell:
    if isinstance(cell, Ticks):
        return list(_part_blocks(cell, page))
    if not isinstance(cell, Named):
        return cell
    if not cell.name:
        return page.text(cell.detail, "small", align)
    name = cell.name, "strong" if cell.is_strong else "body"
    line = page.runs([name, (f"  {cell.detail}", "small")] if cell.detail else [name], align)
    return [line, page.text(cell.below, "small", align)] if cell.below else line


def _cells(row: Sequence[Cell], table: Rows, page: Page) -> list[blocks.Cell]:
    aligns = table.align.ljust(len(row), "<")
    return [_cell(cell, page, align) for cell, align in zip(row, aligns, strict=True)]


def _table(table: Rows, page: Page) -> Flowable:
    rows = [_cells(row, table, page) for row in table.rows]
    if not table.headers:
        style: list[Command] = [("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE)]
        if table.framed:
            style.append(("BOX", (0, 0), (-1, -1), 1.4, black))
        return page.grid(rows, table.shares, style, align=table.align)
    if any(table.details):
        return _with_details(table, rows, page)
    if not table.doubled:
        return page.table(
            table.headers, rows, table.shares, align=table.align, at_least=table.least
        )
    height = (max(table.least, len(rows)) + 1) // 2
    rows += [[""] * len(table.shares)] * (2 * height - len(rows))
    return page.table(
        (*table.headers, "", *table.headers),
        [[*rows[at], "", *rows[height + at]] for at in range(height)],
        (*table.shares, sum(table.shares) / 25, *table.shares),
        align=f"{table.align}<{table.align}",
    )


def _with_details(table: Rows, rows: list[list[blocks.Cell]], page: Page) -> Flowable:
    """Each detail has the whole width, under its row."""
    lines: list[list[blocks.Cell]] = []
    style: list[Command] = []
    for row, detail in zip(rows, table.details, strict=True):
        lines.append(row)
        if detail:
            own = (0, len(lines)), (-1, len(lines))
            style += [("LINEBELOW", *own, 1, white), ("BOTTOMPADDING", *own, 0)]
            lines.append([page.text(detail)])
    least = table.least + len(lines) - len(rows)
    return page.table(
        table.headers, lines, table.shares, align=table.align, at_least=least, commands=style
    )


def _card(card: Card, page: Page) -> Flowable:
    table, count = card.table, len(card.table.shares)
    rows: list[list[blocks.Cell]] = [[page.text(card.title, "reversed")]]
    style = [*CARD_FRAME]

    def add(row: list[blocks.Cell], *looks: Command) -> None:
        style.extend((name, (0, len(rows)), (-1, len(rows)), *values) for name, *values in looks)
        rows.append(row)

    if card.aside:
        split = count // 3
        style.append(("SPAN", (0, 0), (split - 1, 0)))
        rows[0] += [*[Spacer(0, 0)] * (split - 1), page.text(card.aside, "reversed", ">")]
    rule = ("LINEBELOW", 0.4, RULE)
    if card.lead:
        lines = [page.text(each, "body" if at else "strong") for at, each in enumerate(card.lead)]
        add([lines], rule)
    if table.headers:
        style += [(f"{side}PADDING", (1, 1), (-1, -1), 0) for side in ("LEFT", "RIGHT")]
        add(
            [page.text(each.upper(), "label", "^") for each in table.headers], ("BACKGROUND", SHADE)
        )
    for at, row in enumerate(table.rows):
        remarks = card.remarks[at] if card.remarks else ()
        add(_cells(row, table, page), ("BOTTOMPADDING", 1) if remarks else rule)
        if remarks:
            texts = [page.text(each, "card" if n else "small") for n, each in enumerate(remarks)]
            add([texts], rule, ("TOPPADDING", 0))
    return page.grid(rows, table.shares, style, align=table.align, repeat=2 if table.headers else 1)
