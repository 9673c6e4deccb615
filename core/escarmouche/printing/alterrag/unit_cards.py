"""Cards to cut out, one for each unit, with a box for every wound level; and the glossary."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from reportlab.lib.colors import black, white
from reportlab.platypus import Flowable, Spacer

from escarmouche.alterrag.catalogue.cards import (
    CARD_FIELDS,
    card_values,
    figure_abilities,
    line_name,
    options_text,
    unit_facts,
)
from escarmouche.alterrag.catalogue.rulebook import Definition, glossary
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import attack_dice, wound_levels
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.terms import CARD_VALUES, TABLES
from escarmouche.common.language import labelled, tr
from escarmouche.printing.blocks import DARK, GREY, RULE, SHADE, Cell, Command, Page
from escarmouche.printing.drawings import Drawing

_MOST_BOXES = 240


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


def blocks(army: Army, page: Page, *, opponent: bool = False) -> Iterator[Flowable]:
    yield from page.masthead(army.name, tr("Unit cards"))
    half = page.narrowed(page.width / 2 - 7)
    cards = [_card(unit, half, opponent=opponent) for unit in muster(army)]
    for left, right in zip_longest(cards[::2], cards[1::2], fillvalue=Spacer(0, 0)):
        yield Spacer(0, 14)
        yield page.side_by_side((half.width, [left]), (half.width, [right]))


def _card(unit: MusteredUnit, page: Page, *, opponent: bool) -> Flowable:
    summary = unit_facts(unit, priced=not opponent)
    rows: list[list[Cell]] = []
    style: list[Command] = [
        ("BACKGROUND", (0, 0), (-1, 0), DARK),
        ("BOX", (0, 0), (-1, -1), 0.7, black, None, (3, 2)),
    ]

    def across(cell: Cell) -> None:
        style.append(("SPAN", (0, len(rows)), (-1, len(rows))))
        rows.append([cell, *[""] * len(CARD_FIELDS)])

    across(page.text(f"{unit.index + 1}. {unit.name}", "reversed"))
    across(page.text("  ·  ".join(summary), "small"))
    for figure in unit.figures:
        style.append(("LINEABOVE", (0, len(rows)), (-1, len(rows)), 0.4, RULE))
        across(page.text(f"{figure.count} × {line_name(figure)}", "strong"))
        at = len(rows)
        style += [(side, (0, at), (-1, at + 1), 0) for side in ("LEFTPADDING", "RIGHTPADDING")]
        style.append(("BACKGROUND", (0, at), (-1, at), SHADE))
        heads = (*(CARD_VALUES[key] for key in CARD_FIELDS), tr("Dice").upper())
        values = (*card_values(figure.card).values(), str(attack_dice(figure).value))
        rows.append([page.text(head, "label", "^") for head in heads])
        rows.append(
            [page.text(value, "body" if len(value) < 5 else "small", "^") for value in values]
        )
        traits = ", ".join(
            filter(None, (*figure_abilities(figure), "" if opponent else options_text(figure)))
        )
        levels = wound_levels(figure).value
        boxes = (
            WoundBoxes(figure.count, levels, page.width - 8)
            if figure.count * levels <= _MOST_BOXES
            else page.text(labelled(tr("Wound levels"), f"{figure.count} × {levels}"))
        )
        across([page.text(traits, "small"), boxes] if traits else boxes)
    return page.grid(rows, [1] * (len(CARD_FIELDS) + 1), style)


def glossary_blocks(army: Army, own: Iterable[Definition], page: Page) -> Iterator[Flowable]:
    if entries := glossary(muster(army), own):
        yield from page.heading(TABLES["glossary"])
        rows: list[list[Cell]] = [[page.text(each.name, "strong"), each.text] for each in entries]
        yield page.table((tr("Ability"), tr("Effect")), rows, (1, 3.4))
