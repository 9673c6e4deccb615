"""Spell cards to cut out, three abreast."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, Spacer

from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH
from escarmouche.printing.blocks import CARD_FRAME, SHADE, Cell, Page
from escarmouche.warhammer.character.magic import as_shown, effect_text, range_text
from escarmouche.warhammer.character.record import Spell

_TEXT_HEIGHT = 78


def blocks(spells: Sequence[Spell], page: Page) -> Iterator[Flowable]:
    return page.cards([as_shown(each) for each in spells], _card, 3)


def _card(spell: Spell, page: Page) -> Flowable:
    def fact(label: str, value: str) -> list[Flowable]:
        return [page.text(label.upper(), "label", "^"), page.text(value or DASH, "strong", "^")]

    needs = ((tr("Duration"), spell.duration), (tr("Ingredients"), spell.ingredients))
    text = [
        *(page.text(labelled(label, value), "small") for label, value in needs if value),
        Spacer(0, 3),
        page.text(effect_text(spell) or "\u00a0"),
    ]
    height = sum(each.wrap(page.width - 6, 1_000)[1] for each in text)
    rows: list[list[Cell]] = [
        [page.text(spell.name, "reversed")],
        [
            fact(tr("Level"), spell.level),
            fact(tr("MP"), spell.cost),
            fact(tr("Range"), range_text(spell.range)),
        ],
        [[*text, Spacer(0, max(0, _TEXT_HEIGHT - height))]],
    ]
    return page.grid(rows, (3, 2.6, 5), [*CARD_FRAME, ("BACKGROUND", (0, 1), (-1, 1), SHADE)])
