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
from escarmouche.alterrag.catalogue.rulebook import Definition, glossary
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import Figure, attack_dice, wound_levels
from escarmouche.alterrag.lists.opponent import opponents_units
from escarmouche.alterrag.lists.outfits import is_a_list_rule
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.terms import CARD_VALUES
from escarmouche.common.language import labelled, tr
from escarmouche.common.settings import CardSize
from escarmouche.common.text import fold, shortened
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
    army: Army,
    page: Page,
    *,
    opponent: bool = False,
    size: CardSize = "63x88",
    own: Sequence[Definition] = (),
) -> Iterator[Flowable]:
    units, cards = opponents_units(army) if opponent else muster(army), []
    for unit in units:
        abilities = [(each.name, each.text) for each in glossary([unit], own) if each.text]
        rules = () if opponent else (e for e in texts_used([unit]) if e.kind in ("rule", "card"))
        known = {fold(name) for name, _ in abilities}
        texts = [(e.name, e.text) for e in rules if e.text and fold(e.name) not in known]
        texts = [each for each in texts if not is_a_list_rule(each[0])]
        # As much is explained as the card has room for.
        told = dict.fromkeys((tuple(abilities + texts), tuple(abilities), ()))
        versions = [partial(_unit, unit, opponent, each) for each in told]
        cost = "" if opponent else f" · {tr('{cost} AP', cost=unit.cost)}".replace(" ", "\u00a0")
        cards += cards_for(f"{unit.index + 1}. {shortened(unit.name)}{cost}", versions, page, size)
    for text in () if opponent else texts_used(units):
        if text.kind in ("spell", "miracle"):
            cards += cards_for(text.name, [partial(_spell, text, units)], page, size)
    if cards:
        yield CardSheets(cards, size)


def _unit(
    unit: MusteredUnit, opponent: bool, explained: Sequence[tuple[str, str]], page: Page
) -> Iterator[Block]:
    facts = (each.replace(" ", "\u00a0") for each in unit_facts(unit, priced=False))
    yield page.text("\u00a0· ".join(facts), "small")
    for before, figure in zip((None, *unit.figures), unit.figures, strict=False):
        yield list(_figure(figure, before, opponent, page))
    yield Spacer(0, 2)
    for name, text in explained:
        yield page.runs(
            [("", "card"), (f"{name}. ", "card-strong"), (" ".join(text.split()), "card")]
        )


def _lines(figure: Figure, opponent: bool) -> list[tuple[str, str]]:
    """Each with its style."""
    abilities = figure_abilities(figure) + ([] if opponent else special_rules(figure))
    has_options = figure.own_options and not opponent
    options = labelled(tr("Options"), options_summary(figure)) if has_options else ""
    plain = (ally_mark(figure), ", ".join(abilities), options)
    return [*((e, "card-strong") for e in equipment(figure)), *((e, "card") for e in plain if e)]


def _figure(
    figure: Figure, before: Figure | None, opponent: bool, page: Page
) -> Iterator[Flowable]:
    """What he shares with the line above is not said again."""
    values, lines = _values(figure), _lines(figure, opponent)
    name = f"{figure.count} × {shortened(line_name(figure), 80)}"
    above = _lines(before, opponent) if before and _values(before) == values else None
    if above is not None and set(above) <= set(lines):
        yield Spacer(0, 3)
        yield page.runs([(name, "strong"), (f"  {tr('as above')}", "small")])
        lines = [each for each in lines if each not in above]
    else:
        yield _values_table(name, values, page)
    yield from (page.text(*each) for each in lines)
    levels = wound_levels(figure).value
    yield (
        WoundBoxes(figure.count, levels, page.width)
        if figure.count * levels <= _MOST_BOXES
        else page.text(labelled(tr("Wound levels"), f"{figure.count} × {levels}"), "card")
    )


def _values(figure: Figure) -> dict[str, str]:
    card = figure.card
    values = {CARD_VALUES[key]: value for key, value in figure_values(figure).items()}
    values[tr("Dice").upper()] = str(attack_dice(figure).value)
    if card.power is not None or card.faith:
        values[CARD_VALUES["faith" if card.power is None else "pow"]] = str(
            card.faith if card.power is None else card.power
        )
    return values


def _values_table(title: str, values: dict[str, str], page: Page) -> Flowable:
    """The figure's name over its values, in a table that is never split."""
    cells: list[Cell] = [
        [
            page.text(head, "label", "^"),
            page.text(value, "strong" if len(value) < 6 else "card", "^"),
        ]
        for head, value in values.items()
    ]
    cells += [""] * (12 - len(cells))
    name = page.text(title, "strong")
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
