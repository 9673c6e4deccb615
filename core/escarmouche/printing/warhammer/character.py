"""The printed Warhammer sheet: the front for play, and the back for the record."""

from collections.abc import Iterable, Iterator

from reportlab.lib.colors import black
from reportlab.platypus import Flowable, Spacer

from escarmouche.common.dice import Dice
from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import DASH, signed
from escarmouche.printing.blocks import DARK, RULE, SHADE, Cell, Page
from escarmouche.printing.drawings import BodyFigure, SideEnd, TickBoxes, WoundTrack
from escarmouche.printing.warhammer.character_back import back_blocks
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.scores import ALL_SCORES, Changes
from escarmouche.warhammer.character.sheet import Sheet, derive
from escarmouche.warhammer.character.wording import (
    changes_text,
    identity,
    marks_text,
    ranges_text,
    strength_text,
)
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entry_wording import skills_with_effects
from escarmouche.warhammer.content.traits import trait_name, trait_note
from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.terms import HAZARDS, SCORES


def blank_blocks(page: Page) -> Iterator[Flowable]:
    """The same sheet with nothing filled in. W 20 only sets how many boxes there are."""
    nobody = Character(name="", race="", profile={**dict.fromkeys(ALL_SCORES, 0), "w": 20})
    return blocks(nobody, page.left_blank())


def blocks(character: Character, page: Page) -> Iterator[Flowable]:
    sheet, who = derive(character), identity(character)
    subtitle: tuple[str, ...] = ("Warhammer JdR", who["race"][1], who["career"][1])
    if page.is_blank:
        subtitle = (tr("Name"), "Warhammer JdR")
    yield from page.masthead(character.name, "  ·  ".join(filter(None, subtitle)))
    for keys, shares in (
        (("race", "sex", "age", "alignment", "hand", "player"), (2.4, 1.8, 1, 2, 2, 3.6)),
        (("class", "career", "past", "exits"), (1.6, 3, 3, 6)),
    ):
        yield page.fields([who[key] for key in keys], shares)
    yield Spacer(0, 9)
    yield _profile(sheet, page)
    left = page.narrowed(page.width - BodyFigure.WIDTH - 14)
    body = BodyFigure({} if page.is_blank else sheet.armour)
    yield page.side_by_side(
        (left.width, list(_combat(sheet, left))),
        (BodyFigure.WIDTH, [*page.caption(tr("Armour")), body]),
    )
    yield from (page.text(warning, "aside") for warning in sheet.warnings())
    yield from _weapons(sheet, page)
    yield from _abilities(character, page)
    yield SideEnd()
    yield from back_blocks(sheet, page)


def _abilities(character: Character, page: Page) -> Iterator[Flowable]:
    def cells(rows: Iterable[tuple[str, str]]) -> list[Cell]:
        return [page.runs([(name, "strong"), (f"  {text}", "small")]) for name, text in rows]

    if character.traits:
        yield from page.heading(tr("Traits"))
        traits = ((trait_name(each), trait_note(each)) for each in character.traits)
        yield page.columns(cells(traits), 2, at_least=0)
    yield from page.heading(tr("Skills"))
    yield page.columns(cells(skills_with_effects(character)), 2, at_least=9 if page.is_blank else 0)


def _profile(sheet: Sheet, page: Page) -> Flowable:
    def changes(label: str, amounts: Changes) -> list[Cell]:
        return [label, *(signed(amounts[key]) if amounts.get(key) else "" for key in ALL_SCORES)]

    character = sheet.character
    current = (
        page.text(page.filled(sheet[score]) or "\u00a0", "figure", "^") for score in ALL_SCORES
    )
    rows: list[list[Cell]] = [
        ["", *(page.text(SCORES[score], "reversed", "^") for score in ALL_SCORES)],
        [tr("Starting"), *(page.filled(character.profile[score]) for score in ALL_SCORES)],
        changes(tr("Scheme"), character.career.scheme if character.career else {}),
        changes(tr("Advances"), character.advances),
        changes(tr("Modifiers"), sheet.other_changes),
        [page.text(tr("Current"), "strong"), *current],
    ]
    style = [
        ("BACKGROUND", (0, 0), (-1, 0), DARK),
        ("BACKGROUND", (0, -1), (-1, -1), SHADE),
        ("INNERGRID", (0, 1), (-1, -1), 0.4, RULE),
        ("BOX", (0, 0), (-1, -1), 0.7, black),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    return page.grid(rows, (2.3, *[1] * 14), style, align="<" + "^" * 14)


def _combat(sheet: Sheet, page: Page) -> Iterator[Flowable]:
    character, ladder = sheet.character, sheet.ladder.value
    hurt = (
        f"  ({labelled(tr('left'), marks_text([sheet.wounds]))})" if character.wounds_lost else ""
    )
    yield from page.caption(labelled(tr("Wound ladder"), page.filled(marks_text(ladder) + hurt)))
    yield WoundTrack(page.width, ladder, lost=character.wounds_lost, blank=page.is_blank)
    yield Spacer(0, 4)
    penalties = page.filled(changes_text(sheet.overload_penalties) or tr("no penalty"))
    load = f"{number_text(sheet.load.value)} / {sheet.capacity.value}"
    yield page.boxes(
        [
            (tr("Attack phases"), marks_text(sheet.phases.value), tr("without a weapon")),
            (tr("Opponents faced"), str(sheet.opponents.value), "A + 1"),
            (tr("Encumbrance"), load, penalties),
        ],
        (4, 3.4, 5),
    )
    yield Spacer(0, 5)
    tests = [(HAZARDS[key], f"{test.value} %", "") for key, test in sheet.resistances.items()]
    points = {
        tr("Fate"): character.fate,
        tr("Insanity"): character.insanity,
        tr("Experience"): balance(character),
    }
    yield page.boxes([*tests, *((label, str(value), "") for label, value in points.items())])


def _weapon_name(item: Item, page: Page, *, is_readied: bool = False) -> Flowable:
    name = item_name(item), "strong" if is_readied else "body"
    return page.runs([name, (f" {described(item.effects)}", "small")])


def _melee_row(sheet: Sheet, item: Item, page: Page) -> list[Cell]:
    own, strength = item.in_hand, sheet.strength_with(item, sheet.effects)
    extra = (sheet.effects + own).dealt(Damage((), ())).dice
    damage = (*(each.dice for each in extra), Dice(1, 8, sum(amount for _, amount in strength)))
    return [
        _weapon_name(item, page, is_readied=item is sheet.weapon),
        signed(own.bonus["initiative"]),
        signed(own.bonus["hit"]),
        signed(own.bonus["damage"]),
        DASH if "parry" in own.forbidden else signed(own.bonus["parry"]),
        page.text(" + ".join(map(str, damage)), "strong", "^"),
        marks_text(sheet.phases_with(item).value),
    ]


def _weapons(sheet: Sheet, page: Page) -> Iterator[Flowable]:
    at_hand = [item for item in sheet.character.gear if item.is_at_hand]
    melee = [_melee_row(sheet, item, page) for item in at_hand if item.weapon]
    yield from page.heading(tr("Weapons"))
    headers = [
        tr("Melee"),
        SCORES["i"],
        tr("To hit"),
        tr("Damage"),
        tr("Parry"),
        tr("Total damage"),
        tr("Attack phases"),
    ]
    yield page.table(
        headers,
        melee,
        (34, 7, 9, 9, 9, 14, 18),
        align="<^^^^^^",
        at_least=4 if page.is_blank else len(melee) + 1,
    )
    missiles: list[list[Cell]] = [
        [
            _weapon_name(item, page),
            strength_text(missile),
            ranges_text(missile),
            "" if missile.ammunition is None else missile.ammunition,
            TickBoxes(min(60, missile.ammunition or 20)),
        ]
        for item in at_hand
        if (missile := item.missile)
    ]
    missiles += [["", "", "", "", TickBoxes(20)] for _ in range(2 * page.is_blank)]
    if not missiles:
        return
    yield Spacer(0, 4)
    headers = [tr("Missiles"), tr("ES"), tr("Ranges"), tr("Ammunition"), ""]
    yield page.table(headers, missiles, (36, 8, 15, 12, 29), align="<^^^<")
