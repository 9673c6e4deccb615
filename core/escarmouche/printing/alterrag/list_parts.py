"""A roster with what may come with it: the texts that it uses, and its cards."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from reportlab.platypus import CondPageBreak, Flowable, Spacer

from escarmouche.alterrag.catalogue.cards import rule_texts, text_values
from escarmouche.alterrag.catalogue.entries import Text
from escarmouche.alterrag.catalogue.rulebook import Definition, glossary
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.common.language import tr
from escarmouche.common.settings import CardSize
from escarmouche.printing.alterrag import unit_cards
from escarmouche.printing.alterrag.reference import glossary_blocks
from escarmouche.printing.blocks import Page, Part
from escarmouche.printing.sections import outline_blocks
from escarmouche.reports.alterrag.roster import outline
from escarmouche.reports.alterrag.rule_texts import texts_by_title
from escarmouche.reports.outlines import titles_of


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
            yield from _rules_text(army, own, page)

    parts = [
        Part(
            army.name, listed, () if opponent else [(army, None)], optional=partial(titles_of, army)
        )
    ]
    if cards and army.units:
        parts.append(
            Part(
                army.name,
                partial(unit_cards.blocks, army, opponent=opponent, size=cards, own=own),
                is_to_scale=True,
            )
        )
    return parts


def tournament_parts(army: Army, own: Sequence[Definition] = ()) -> list[Part]:
    """All that a player brings: his roster with its texts, the opponent's copy, and his cards."""
    roster, *cards = list_parts(army, rules=True, cards="63x88", own=own)
    return [roster, *list_parts(army, opponent=True), *cards]


def _rules_text(army: Army, own: Iterable[Definition], page: Page) -> Iterator[Flowable]:
    units = muster(army)
    sections, unexplained = texts_by_title(units, own)
    for title, held in sections.items():
        if held:
            yield CondPageBreak(90)  # the title stays with its first text
            yield from page.heading(title)
        for text in held:
            yield from _text(text, units, page)
    if unexplained:
        yield Spacer(0, 8)
        note = tr(
            "Neither the catalogue nor your tables describe these abilities: {names}.",
            names=", ".join(unexplained),
        )
        yield page.text(note, "aside")


def _text(text: Text, units: Sequence[MusteredUnit], page: Page) -> Iterator[Flowable]:
    users = [
        str(unit.index + 1)
        for unit in units
        if any(text in rule_texts(each) for each in unit.figures)
    ]
    where = "   " + tr("Units: {numbers}", numbers=", ".join(users)) if users else ""
    yield CondPageBreak(40)
    yield Spacer(0, 4)
    yield page.runs([(text.name, "strong"), (where, "small")])
    if text.values:
        yield page.text(text_values(text), "small")
    yield from page.prose("\n".join(filter(str.strip, text.text.splitlines())))
