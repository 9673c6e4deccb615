"""Compact cards of creatures, two abreast."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from reportlab.platypus import Flowable

from escarmouche.common.language import labelled, tr
from escarmouche.printing.blocks import CARD_FRAME, SHADE, Cell, Command, Page, Part
from escarmouche.printing.drawings import TickBoxes
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import skill_names
from escarmouche.warhammer.character.wording import armour_text, marks_text, weapons_text
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import SCORES, SIZES
from escarmouche.warhammer.traits import trait_name, trait_note

_MOST_BOXES = 60


def blocks(creatures: Sequence[Character], page: Page) -> Iterator[Flowable]:
    return page.cards(creatures, _card)


def foes_part(encounters: Iterable[Encounter]) -> Part | None:
    """One card for each kind of foe. They are for the game master, but leave his notes out."""
    fighters = (each.character for encounter in encounters for each in encounter.fighters)
    foes = {each.name: replace(each, notes="") for each in fighters if not each.is_for_players}
    title = tr("The foes")

    def pages(page: Page) -> Iterator[Flowable]:
        yield from page.masthead(title, tr("For the game master only"))
        yield from blocks(list(foes.values()), page)

    return Part(title, pages, is_to_scale=True) if foes else None


def _card(creature: Character, page: Page) -> Flowable:
    sheet = derive(creature)
    facts = (
        (tr("Attack phases"), marks_text(sheet.phases_with(sheet.weapon).value)),
        (tr("Wound ladder"), marks_text(sheet.ladder.value)),
        (tr("Size"), SIZES[creature.size]),
        (tr("Weapons"), weapons_text(creature)),
        (tr("Armour"), armour_text(sheet.armour)),
        (tr("Skills"), ", ".join(skill_names(creature))),
        (tr("Effects"), described(creature.effects)),
    )
    body = [
        page.text("  ·  ".join(labelled(label, text) for label, text in facts if text), "small")
    ]
    body += [
        page.runs([(f"{trait_name(each)}.", "label"), (f" {trait_note(each)}", "small")])
        for each in creature.traits
    ]
    body += [page.text(creature.notes, "aside")] if creature.notes else []
    body += [TickBoxes(sheet["w"], per_line=30)] if 0 < sheet["w"] <= _MOST_BOXES else []
    rows: list[list[Cell]] = [
        [page.text(creature.name, "reversed")],
        [page.text(SCORES[score], "label", "^") for score in ALL_SCORES],
        [page.text(sheet[score], "strong", "^") for score in ALL_SCORES],
        [body],
    ]
    style: list[Command] = [
        *CARD_FRAME,
        *((side, (0, 1), (-1, 2), 0) for side in ("LEFTPADDING", "RIGHTPADDING")),
        ("BACKGROUND", (0, 1), (-1, 1), SHADE),
    ]
    return page.grid(rows, [1] * 14, style)
