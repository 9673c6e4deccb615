"""Cards of one size, edge to edge with cutting marks. The type grows or shrinks to fill one."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from reportlab.lib.colors import black, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from escarmouche.common.settings import CardSize
from escarmouche.common.text import shortened
from escarmouche.printing.blocks import DARK, RULE, Page
from escarmouche.printing.drawings import Drawing

_MARGIN, _MARK, _MARK_GAP = 3.5 * mm, 3 * mm, 1 * mm
# Three cards of 63 mm are a little wider than the text of an A4 page.
_OVERHANG = 3 * mm
_MOST_CARDS_EACH = 40
_SCALES = (1.35, 1.2, 1.1, 1.0, 0.92, 0.85, 0.78)
# Blocks given as a list are kept on one card if they fit.
Block = Flowable | list[Flowable]


@dataclass(frozen=True, slots=True)
class Card:
    title: Flowable
    blocks: Sequence[Flowable]
    scale: float = 1


def _sides(size: CardSize) -> tuple[float, float]:
    width, height = size.split("x")
    return int(width) * mm, int(height) * mm


def _fill(waiting: list[Block], width: float, room: float) -> list[Flowable]:
    """Take from `waiting` what fits on one card."""
    taken: list[Flowable] = []
    whole = room
    while waiting:
        if isinstance(block := waiting[0], list):
            if len(taken) > 1 and room < sum(each.wrap(width, whole)[1] for each in block) <= whole:
                break
            waiting[:1] = block
            continue
        height = block.wrap(width, room)[1]
        if height > room:
            parts = block.split(width, room)
            if len(parts) < 2 and taken:
                break
            parts = parts if len(parts) > 1 else [block]
            waiting[:1] = parts[1:]
            return [*taken, parts[0]]
        taken.append(block)
        del waiting[0]
        room -= height
    return taken


def _flat(blocks: Iterable[Block]) -> list[Flowable]:
    return [each for block in blocks for each in (block if isinstance(block, list) else [block])]


def cards_for(
    title: str, versions: Sequence[Callable[[Page], Iterator[Block]]], page: Page, size: CardSize
) -> list[Card]:
    """One card, with the first of the `versions` that fits. Else the last goes on over several."""
    width, height = _sides(size)
    inner = page.narrowed(width - 2 * _MARGIN)
    title = shortened(title, 80)
    band = inner.text(f"{title} (9/9)", "reversed").wrap(inner.width, height)[1]
    room = height - 2.6 * _MARGIN - band

    @cache
    def laid_out(version: int, scale: float) -> list[Flowable]:
        return _flat(versions[version](inner.narrowed(inner.width / scale)))

    def fits(version: int, scale: float) -> bool:
        heights = (each.wrap(inner.width / scale, 10_000)[1] for each in laid_out(version, scale))
        return sum(heights) * scale <= room

    for version in range(len(versions)):
        if (at := bisect_left(_SCALES, True, key=partial(fits, version))) < len(_SCALES):
            return [
                Card(inner.text(title, "reversed"), laid_out(version, _SCALES[at]), _SCALES[at])
            ]
    scale = _SCALES[-2]
    waiting, fronts = (
        list(versions[-1](inner.narrowed(inner.width / scale))),
        list[list[Flowable]](),
    )
    while not fronts or (waiting and len(fronts) < _MOST_CARDS_EACH):
        fronts.append(_fill(waiting, inner.width / scale, room / scale))
    return [
        Card(inner.text(f"{title} ({number}/{len(fronts)})", "reversed"), each, scale)
        for number, each in enumerate(fronts, 1)
    ]


class CardSheets(Drawing):
    """All the cards, as a block that splits into one sheet for each page."""

    def __init__(self, cards: Sequence[Card], size: CardSize) -> None:
        super().__init__()
        self._cards, self._size, self._across = cards, size, 1

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        width, height = _sides(self._size)
        self._across = int((aW + 2 * _OVERHANG) // width)
        self.width, self.height = aW, -(-len(self._cards) // self._across) * height
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        self.wrap(aW, aH)
        count = self._across * int(aH // _sides(self._size)[1])
        halves = (self._cards[:count], self._cards[count:]) if count else ()
        return [CardSheets(each, self._size) for each in halves]

    def draw(self) -> None:
        width, height = _sides(self._size)
        left = (self.width - self._across * width) / 2
        for at, card in enumerate(self._cards):
            row, column = divmod(at, self._across)
            self._draw_card(card, left + column * width, self.height - row * height)
        self.pen(0.4, black)
        right, reach = left + self._across * width, _MARK_GAP + _MARK
        for x in (left + at * width for at in range(self._across + 1)):
            self.canv.line(x, -_MARK_GAP, x, -reach)
            self.canv.line(x, self.height + _MARK_GAP, x, self.height + reach)
        for y in (at * height for at in range(round(self.height / height) + 1)):
            self.canv.line(left - _MARK_GAP, y, left - reach, y)
            self.canv.line(right + _MARK_GAP, y, right + reach, y)

    def _draw_card(self, card: Card, left: float, top: float) -> None:
        width, height = _sides(self._size)
        inner = width - 2 * _MARGIN
        self.pen(0.2, RULE, white)
        self.canv.rect(left, top - height, width, height)
        band = card.title.wrapOn(self.canv, inner, height)[1]
        self.pen(0, DARK, DARK)
        y = top - _MARGIN - band
        self.canv.roundRect(left + _MARGIN - 3, y - 3, inner + 6, band + 6, 2, stroke=0, fill=1)
        card.title.drawOn(self.canv, left + _MARGIN, y)
        y -= _MARGIN * 0.6
        self.canv.saveState()
        self.canv.translate(left + _MARGIN, y)
        self.canv.scale(card.scale, card.scale)
        y = 0
        for block in card.blocks:
            y -= block.wrapOn(self.canv, inner / card.scale, height / card.scale)[1]
            block.drawOn(self.canv, 0, y)
        self.canv.restoreState()
