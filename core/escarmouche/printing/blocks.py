"""The blocks that every printed page is made of. Only this module makes a Paragraph."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, TypeVar

from reportlab.lib.colors import Color, black, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, KeepInFrame, Paragraph, Spacer, Table

from escarmouche.common.language import tr
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import Ancestry
from escarmouche.printing.typefaces import BOLD, ITALIC, SANS, SERIF, markup

GREY = Color(0.36, 0.36, 0.36)
RULE = Color(0.7, 0.7, 0.7)
SHADE = Color(0.92, 0.92, 0.92)
DARK = Color(0.16, 0.16, 0.16)

T = TypeVar("T")
Cell = str | int | Flowable | list[Flowable]
Command = tuple[Any, ...]


def _style(font: str, size: float, colour: Color = black) -> ParagraphStyle:
    return ParagraphStyle(font, fontName=font, fontSize=size, leading=size * 1.25, textColor=colour)


_STYLES = {
    "title": _style(SERIF, 24),
    "subtitle": _style(SANS, 10, GREY),
    "chapter": _style(SERIF, 17),
    "section": _style(SERIF, 14),
    "heading": _style(SERIF, 11.5),
    "prose": _style(SANS, 10.5),
    "prose-strong": _style(BOLD, 10.5),
    "prose-italic": _style(ITALIC, 10.5),
    "prose-struck": _style(SANS, 10.5, GREY),
    "body": _style(SANS, 9),
    "reading": _style(SANS, 9.4),
    "reading-italic": _style(ITALIC, 9.4),
    "poster": _style(SANS, 12),
    "strong": _style(BOLD, 9),
    "figure": _style(BOLD, 13),
    "small": _style(SANS, 7.5, GREY),
    "card": _style(SANS, 7.2),
    "card-strong": _style(BOLD, 7.2),
    "aside": _style(ITALIC, 7.5, GREY),
    "label": _style(BOLD, 6.8, GREY),
    "reversed": _style(BOLD, 8.5, white),
}
_ALIGNMENTS: dict[str, Any] = {"<": 0, "^": 1, ">": 2}
_SIDES = {"<": "LEFT", "^": "CENTER", ">": "RIGHT"}
_WHOLE = ((0, 0), (-1, -1))
_CELL_MARGINS, _WIDEST_WORD = 6.5, 110
# A frame, and a dark first row for a title in the "reversed" style.
CARD_FRAME: tuple[Command, ...] = (
    ("BACKGROUND", (0, 0), (-1, 0), DARK),
    ("BOX", *_WHOLE, 0.7, black),
)


@cache
def _aligned(style: str, align: str) -> ParagraphStyle:
    return ParagraphStyle("", _STYLES[style], alignment=_ALIGNMENTS[align])


def padding(across: float, down: float) -> list[Command]:
    sides = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    return [(f"{side}PADDING", *_WHOLE, amount) for side, amount in sides.items()]


def _ruled_columns(count: int) -> list[Command]:
    """Rules under each of `count` columns, but not under the gaps between them."""
    return [("LINEBELOW", (at, 0), (at, -1), 0.4, RULE) for at in range(0, 2 * count, 2)]


def _spaced(items: Iterable[T], gap: T) -> list[T]:
    return [part for each in items for part in (each, gap)][:-1]


@lru_cache(maxsize=4_096)
def _longest_word(text: str, style: str) -> float:
    font, size = _STYLES[style].fontName, _STYLES[style].fontSize
    return max((stringWidth(word, font, size) for word in text[:2_000].split(" ")), default=0)


def _fitted(
    widths: Sequence[float], headers: Sequence[str], rows: Sequence[Sequence[Cell]], style: str
) -> Sequence[float]:
    """Widen each column to its longest word, with room that the others can spare."""
    needs = []
    for at, width in enumerate(widths):
        cells = [row[at] for row in rows if len(row) == len(widths)]
        words = [_longest_word(each, style) for each in cells if isinstance(each, str)]
        need = max([_longest_word(headers[at].upper(), "label"), *words]) + _CELL_MARGINS
        if any(not isinstance(each, str | int) for each in cells):  # which cannot be measured
            need = max(need, min(width, _WIDEST_WORD))
        needs.append(min(need, _WIDEST_WORD))
    pairs = list(zip(widths, needs, strict=True))
    lacking = sum(max(0, need - width) for width, need in pairs)
    spare = sum(max(0, width - need) for width, need in pairs)
    if not 0 < lacking <= spare:
        return widths
    return [
        need if need > width else width - (width - need) * lacking / spare for width, need in pairs
    ]


@dataclass(frozen=True)
class Page:
    """Builds blocks for one width, and notes the characters that no font could draw."""

    width: float
    missing: set[str] = field(default_factory=set)
    is_blank: bool = False
    height: float = 700
    # The keys of the sections that the user leaves out.
    hidden: frozenset[str] = frozenset()
    # What the foot of this part's pages must explain.
    footnotes: list[str] = field(default_factory=list)

    @property
    def is_on_its_side(self) -> bool:
        return self.height < self.width

    def narrowed(self, width: float) -> "Page":
        return replace(self, width=width)

    def halved(self) -> "Page":
        """One of two tall columns. A page on its side has only one."""
        return self if self.is_on_its_side else self.narrowed(self.width / 2 - 8)

    def left_blank(self) -> "Page":
        """A page whose fields and boxes hold no value, to fill in by hand."""
        return replace(self, is_blank=True)

    def height_of(self, blocks: Iterable[Flowable]) -> float:
        canvas = Canvas(io.BytesIO())
        return sum(each.wrapOn(canvas, self.width, 10_000)[1] for each in blocks)

    def filled(self, value: object) -> str:
        return "" if self.is_blank else str(value)

    def text(self, text: object, style: str = "body", align: str = "<") -> Flowable:
        return self.runs([(text, style)], align)

    def runs(self, runs: Sequence[tuple[object, str]], align: str = "<") -> Flowable:
        """One paragraph from texts in several styles. The first sets the line height."""
        parts = []
        for text, name in runs:
            style = _STYLES[name]
            drawn = markup(str(text), style.fontName, self.missing)
            if name == "prose-struck":
                drawn = f"<strike>{drawn}</strike>"
            if name != runs[0][1]:  # tags are slow to parse, so the first style has none
                look = f'size="{style.fontSize}" color="{style.textColor.hexval()}"'
                drawn = f'<font name="{style.fontName}" {look}>{drawn}</font>'
            parts.append(drawn)
        return Paragraph("".join(parts), _aligned(runs[0][1], align))

    def _cell(self, cell: Cell, style: str, align: str, width: float) -> Cell:
        """A text that needs no markup and no wrapping stays a string, which is far quicker."""
        if not isinstance(cell, str | int):
            return cell
        text = str(cell)
        is_plain = markup(text, SANS, self.missing) == text == text.strip()
        if is_plain and stringWidth(text, SANS, _STYLES[style].fontSize) <= width - _CELL_MARGINS:
            return text
        return self.text(text or "\u00a0", style, align)

    def grid(
        self,
        rows: Sequence[Sequence[Cell]],
        shares: Sequence[float],
        commands: Iterable[Command] = (),
        *,
        align: str = "",
        repeat: int = 0,
        style: str = "body",
    ) -> Table:
        """Cells in columns of these shares of the width. A row may continue overleaf.

        The last cell of a short row spans the columns that are left.
        """
        aligns = align.ljust(len(shares), "<")
        widths = [self.width * share / sum(shares) for share in shares]
        cells = [
            [self._cell(cell, style, aligns[at], widths[at]) for at, cell in enumerate(row)]
            + [Spacer(0, 0)] * (len(shares) - len(row))
            for row in rows
        ]
        short = [(len(row) - 1, at) for at, row in enumerate(rows) if len(row) < len(shares)]
        looks = [
            ("FONT", *_WHOLE, SANS, _STYLES[style].fontSize, _STYLES[style].leading),
            ("VALIGN", *_WHOLE, "TOP"),
            *(("ALIGN", (at, 0), (at, -1), _SIDES[aligns[at]]) for at in range(len(shares))),
            *(("SPAN", start, (-1, start[1])) for start in short),
            *padding(3, 2.5),
            *commands,
        ]
        return Table(cells, widths, style=looks, repeatRows=repeat, splitInRow=1, hAlign="LEFT")

    def table(
        self,
        headers: Sequence[str],
        rows: Sequence[Sequence[Cell]],
        shares: Sequence[float],
        *,
        align: str = "",
        at_least: int = 0,
        commands: Iterable[Command] = (),
        style: str = "body",
    ) -> Table:
        """A ruled table whose headings repeat, padded with rows for pencil to `at_least`."""
        aligns = align.ljust(len(shares), "<")
        heads = [self.text(head.upper(), "label", aligns[at]) for at, head in enumerate(headers)]
        blank = [[""] * len(shares)] * (at_least - len(rows))
        looks = [
            ("BACKGROUND", (0, 0), (-1, 0), SHADE),
            ("LINEBELOW", (0, 1), (-1, -1), 0.4, RULE),
            *commands,
        ]
        widths = _fitted([self.width * each / sum(shares) for each in shares], headers, rows, style)
        return self.grid([heads, *rows, *blank], widths, looks, align=align, repeat=1, style=style)

    def masthead(self, name: str, subtitle: str, aside: Sequence[Flowable] = ()) -> list[Flowable]:
        title = [self.text(name or "\u00a0", "title" if len(name) < 90 else "figure")]
        style = [
            *padding(0, 0),
            ("BOTTOMPADDING", *_WHOLE, 5),
            ("VALIGN", *_WHOLE, "BOTTOM"),
            ("LINEBELOW", *_WHOLE, 1.6, black),
        ]
        row: list[Cell] = [[*title, self.text(subtitle, "subtitle")], list(aside) or ""]
        return [self.grid([row], (76, 24) if aside else (99, 1), style), Spacer(0, 5)]

    def heading(self, title: str) -> list[Flowable]:
        """A title that is never left alone at the foot of a page."""
        return [CondPageBreak(62), *self.caption(title)]

    def caption(self, title: str) -> list[Flowable]:
        return [Spacer(0, 7), self.text(title, "heading"), Spacer(0, 3)]

    def fields(self, fields: Sequence[tuple[str, str]], shares: Sequence[float] = ()) -> Table:
        """Labelled values on one line, each on its own rule to write on."""
        cells: list[Cell] = [
            [self.text(label.upper(), "label"), self.text(self.filled(value) or "\u00a0")]
            for label, value in fields
        ]
        shares = shares or [1] * len(fields)
        gap = sum(shares) * 8 / self.width
        style = [*padding(0, 2), *_ruled_columns(len(fields))]
        return self.grid([_spaced(cells, "")], _spaced(shares, gap), style)

    def boxes(self, boxes: Sequence[tuple[str, str, str]], shares: Sequence[float] = ()) -> Table:
        """Framed figures, each with a label above and a remark below."""
        row: list[Cell] = [
            [
                self.text(label.upper(), "label", "^"),
                self.text(
                    self.filled(value) or "\u00a0", "figure" if len(value) < 40 else "small", "^"
                ),
                *([self.text(remark, "small", "^")] if remark else []),
            ]
            for label, value, remark in boxes
        ]
        style = [*padding(2, 4), ("BOX", *_WHOLE, 0.7, black), ("INNERGRID", *_WHOLE, 0.4, RULE)]
        return self.grid([row], shares or [1] * len(boxes), style)

    def columns(self, names: Sequence[Cell], count: int, *, at_least: int) -> Table:
        """A list that reads down several ruled columns, with lines left for pencil."""
        height = max(at_least, len(names) // count + 1)
        padded = [*names, *[""] * (height * count - len(names))]
        rows = [_spaced(padded[row::height], "") for row in range(height)]
        return self.grid(rows, _spaced([100 / count] * count, 2), _ruled_columns(count))

    def side_by_side(self, *parts: tuple[float, list[Flowable]], height: float = 600) -> Table:
        """Blocks of these widths, with the spare width between them. They shrink, never split.

        Those that are too tall for a page on its side follow one another instead.
        """
        tallest = (
            max(self.narrowed(width).height_of(each) for width, each in parts)
            if self.height < height
            else 0
        )
        if tallest > self.height * 0.8:
            rows: list[list[Cell]] = [
                [KeepInFrame(self.width, self.height - 1, [block])]
                for _, each in parts
                for block in each
            ]
            return self.grid(rows, [1], padding(0, 0))
        widths = [width for width, _ in parts]
        gap = (self.width - sum(widths)) / (len(parts) - 1)
        row: list[Cell] = [KeepInFrame(width, height, each, mode="shrink") for width, each in parts]
        table = self.grid([_spaced(row, "")], _spaced(widths, gap), padding(0, 0))
        table.splitInRow = 0
        return table

    def cards(
        self, items: Sequence[T], card: Callable[[T, "Page"], Flowable], across: int = 2
    ) -> Iterator[Flowable]:
        narrow = self.narrowed((self.width - 10 * (across - 1)) / across)
        for start in range(0, len(items), across):
            line = [card(each, narrow) for each in items[start : start + across]]
            line += [Spacer(0, 0)] * (across - len(line))
            yield self.side_by_side(*((narrow.width, [each]) for each in line))
            yield Spacer(0, 9)

    def prose(self, text: str, style: str = "body") -> list[Flowable]:
        # In short paragraphs, since ReportLab lays a long one out anew on each page.
        return [
            self.text(part or "\u00a0", style)
            for line in text.splitlines()
            for part in _chunks(line)
        ]

    def notes(self, notes: str) -> list[Flowable]:
        return [*self.heading(tr("Notes")), *self.prose(notes)] if notes.strip() else []


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """Something to print, which starts on a new page. The PDF carries `attached` as files.

    One that `is_to_scale` is cut out or measured, so it is never enlarged and has nothing on its
    back. `optional` gives the titles of the sections that may be left out, by key.
    """

    title: str
    blocks: Callable[[Page], Iterable[Flowable]]
    attached: Sequence[tuple[Document, Ancestry | None]] = ()
    is_to_scale: bool = False
    optional: Callable[[], Mapping[str, str]] = dict


def _chunks(line: str, size: int = 8_000) -> Iterable[str]:
    while len(line) > size:
        cut = line.rfind(" ", 0, size) + 1 or size
        yield line[:cut]
        line = line[cut:]
    yield line
