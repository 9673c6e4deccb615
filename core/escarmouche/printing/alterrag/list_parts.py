"""A roster with what may come with it: the texts that it uses, and its cards."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.platypus import Flowable

from escarmouche.alterrag.catalogue.rulebook import Definition, glossary
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.unit_totals import muster
from escarmouche.common.settings import CardSize
from escarmouche.printing.alterrag import rules_text, unit_cards
from escarmouche.printing.alterrag.reference import glossary_blocks
from escarmouche.printing.blocks import Page, Part
from escarmouche.printing.sections import outline_blocks
from escarmouche.reports.alterrag.roster import outline


def list_parts(
    army: Army,
    *,
    rules: bool = False,
    cards: CardSize | None = None,
    opponent: bool = False,
    group_identical: bool = False,
    own: Sequence[Definition] = (),
) -> list[Part]:
    """The opponent's copy only explains abilities, as the other texts would betray the options."""

    def listed(page: Page) -> Iterator[Flowable]:
        roster = outline(army, group_identical=group_identical, opponent=opponent)
        yield from outline_blocks(roster, page)
        if rules and opponent:
            yield from glossary_blocks(glossary(muster(army), own), page)
        elif rules:
            yield from rules_text.blocks(army, own, page)

    parts = [Part(army.name, listed, None if opponent else army)]
    if cards and army.units:
        parts.append(
            Part(army.name, partial(unit_cards.blocks, army, opponent=opponent, size=cards))
        )
    return parts
