"""Cards to cut out for each unit, with its wound boxes, and for each spell."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.colors import white
from reportlab.platypus import Flowable, Spacer

from escarmouche.alterrag.catalogue.cards import (
    ally_mark,
    equipment,
    figure_abilities,
    figure_values,
    line_name,
    options_summary,
    rule_texts,
    special_rules,
    texts_used,
    unit_facts,
)
from escarmouche.alterrag.catalogue.entries import Text
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import Figure, attack_dice, wound_levels
from escarmouche.alterrag.lists.opponent import opponents_units
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.terms import CARD_VALUES
from escarmouche.common.language import labelled, tr
from escarmouche.common.settings import CardSize
from escarmouche.common.text import shortened
from escarmouche.printing.blocks import GREY, SHADE, Cell, Command, Page, padding
from escarmouche.printing.card_sheets import Block, CardSheets, cards_for
from escarmouche.printing.drawings import Drawing

_MOST_BOXES = 160


class WoundBoxes(Drawing):
    """A strip of boxes for each figure."""

    SIDE, GAP = 8, 4

    def __init__(self, figures: int, levels: int, width: float) -> None:
        self._figures, self._levels, self._pitch = figures, levels, levels * self.SIDE + self.GAP
        self._across = max(1, int(width // self._pitch))
        super().__init__(width, -(-figures // self._across) * (self.SIDE + self.GAP))

    def draw(self) -> None:
        self.pen(0.6, GREY, white)
        for figure in range(self._figures):
            line, place = divmod(figure, self._across)
            y = self.height - (line + 1) * (self.SIDE + self.GAP) + 1
            for level in range(self._levels):
                self.canv.rect(place * self._pitch + level * self.SIDE, y, self.SIDE, self.SIDE)


def blocks(
    army: Army, page: Page, *, opponent: bool = False, size: CardSize = "63x88"
) -> Iterator[Flowable]:
    units = opponents_units(army) if opponent else muster(army)
    cards = [
        card
        for unit in units
        for card in cards_for(
            f"{unit.index + 1}. {unit.name}", partial(_unit, unit, opponent), page, size
        )
    ]
    for text in () if opponent else texts_used(units):
        if text.kind in ("spell", "miracle"):
            cards += cards_for(text.name, partial(_spell, text, units), page, size)
    if cards:
        yield CardSheets(cards, size)


def _unit(unit: MusteredUnit, opponent: bool, page: Page) -> Iterator[Block]:
    yield page.text(" · ".join(unit_facts(unit, priced=not opponent)), "small")
    yield from (list(_figure(figure, opponent, page)) for figure in unit.figures)


def _figure(figure: Figure, opponent: bool, page: Page) -> Iterator[Flowable]:
    yield _values(figure, page)
    lines = [
        ally_mark(figure),
        ", ".join(figure_abilities(figure) + ([] if opponent else special_rules(figure))),
    ]
    yield from (page.text(each, "card-strong") for each in equipment(figure))
    yield from (page.text(line, "card") for line in lines if line)
    if figure.own_options and not opponent:
        yield page.text(labelled(tr("Options"), options_summary(figure)), "card")
    levels = wound_levels(figure).value
    yield (
        WoundBoxes(figure.count, levels, page.width)
        if figure.count * levels <= _MOST_BOXES
        else page.text(labelled(tr("Wound levels"), f"{figure.count} × {levels}"), "card")
    )


def _values(figure: Figure, page: Page) -> Flowable:
    """The figure's name over its values, in a table that is never split."""
    card = figure.card
    values = {CARD_VALUES[key]: value for key, value in figure_values(figure).items()}
    values[tr("Dice").upper()] = str(attack_dice(figure).value)
    if card.power is not None or card.faith:
        values[CARD_VALUES["faith" if card.power is None else "pow"]] = str(
            card.faith if card.power is None else card.power
        )
    cells: list[Cell] = [
        [
            page.text(head, "label", "^"),
            page.text(value, "strong" if len(value) < 6 else "card", "^"),
        ]
        for head, value in values.items()
    ]
    cells += [""] * (12 - len(cells))
    name = page.text(f"{figure.count} × {shortened(line_name(figure), 80)}", "strong")
    style: list[Command] = [
        *padding(0, 1),
        ("TOPPADDING", (0, 0), (-1, 0), 5),
        ("BACKGROUND", (0, 1), (-1, -1), SHADE),
        ("NOSPLIT", (0, 0), (-1, -1)),
    ]
    table = page.grid([[name], cells[:6], cells[6:]], [1] * 6, style)
    table.splitInRow = 0
    return table


def _spell(text: Text, units: Sequence[MusteredUnit], page: Page) -> Iterator[Flowable]:
    users = (
        line.profile.name for unit in units for line in unit.figures if text in rule_texts(line)
    )
    yield page.text(", ".join(dict.fromkeys(users)), "aside")
    for label, value in text.values:
        yield page.runs([(labelled(label, ""), "card-strong"), (value, "card")])
    yield Spacer(0, 4)
    yield from (page.text(line, "card") for line in text.text.splitlines() if line.strip())
