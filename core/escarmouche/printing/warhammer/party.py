"""A party on one page, for the game master."""

from collections.abc import Iterator, Sequence

from reportlab.lib.colors import black
from reportlab.platypus import Flowable

from escarmouche.common.language import labelled, number_text, tr
from escarmouche.printing.blocks import DARK, SHADE, Cell, Command, Page
from escarmouche.printing.drawings import PencilLines
from escarmouche.printing.journal import journal_blocks
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import Sheet, derive
from escarmouche.warhammer.character.wording import armour_text, identity, marks_text, weapons_text
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import SCORES


def blocks(
    campaign: Campaign,
    party: Sequence[Character],
    page: Page,
    *,
    journal: bool = False,
) -> Iterator[Flowable]:
    purse = labelled(tr("Shared purse"), money_text(campaign.purse.total))
    subtitle = ("Warhammer JdR", tr("Party summary"), str(campaign.today), purse)
    yield from page.masthead(campaign.name, "  ·  ".join(subtitle))
    rows: list[list[Cell]] = [
        ["", *(page.text(SCORES[score], "reversed", "^") for score in ALL_SCORES)]
    ]
    style: list[Command] = [("BACKGROUND", (0, 0), (-1, 0), DARK)]
    for character in party:
        sheet, at = derive(character), len(rows)
        rows += [
            [
                page.text(character.name, "strong"),
                *(page.text(sheet[key], "strong", "^") for key in ALL_SCORES),
            ],
            [_who(character, page), _state(sheet, page)],
        ]
        style += [
            ("BACKGROUND", (0, at), (-1, at), SHADE),
            ("LINEBELOW", (0, at + 1), (-1, at + 1), 0.5, black),
        ]
    yield page.grid(rows, (4.4, *[1] * 14), style, repeat=1)
    if journal:
        yield from journal_blocks(campaign, page)
    yield from page.notes(campaign.notes)
    yield PencilLines()


def _who(character: Character, page: Page) -> Flowable:
    who = identity(character)
    return page.text(
        ", ".join(filter(None, (who[key][1] for key in ("race", "career", "player")))), "small"
    )


def _state(sheet: Sheet, page: Page) -> list[Flowable]:
    character = sheet.character
    figures = (
        (tr("Wounds"), f"{sheet.wounds} ({marks_text(sheet.ladder.value)})"),
        (tr("Attack phases"), marks_text(sheet.phases_with(sheet.weapon).value)),
        (tr("Enc."), f"{number_text(sheet.load.value)} / {sheet.capacity.value}"),
        (tr("Fate"), character.fate),
        (tr("Insanity"), character.insanity),
        (tr("XP"), balance(character)),
        (tr("Purse"), money_text(character.purse.total)),
    )
    injuries = ", ".join(str(each.name) for each in character.injuries if each.hampers)
    details = (
        (tr("Armour"), armour_text(sheet.armour)),
        (tr("Weapons"), weapons_text(character)),
        (tr("Injuries"), injuries),
    )
    runs = [
        run
        for label, value in figures
        for run in ((f"{label}\u00a0", "small"), (f"{value}  ", "strong"))
    ]
    return [
        page.runs([("", "body"), *runs]),
        page.text("  ·  ".join(labelled(label, text) for label, text in details if text), "small"),
    ]
