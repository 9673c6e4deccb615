"""The printed Warhammer sheet."""

from collections.abc import Iterator

from reportlab.lib.colors import black
from reportlab.platypus import Flowable, Spacer

from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import DASH, signed, sort_key
from escarmouche.printing.blocks import DARK, RULE, SHADE, Cell, Page
from escarmouche.printing.drawings import BodyFigure, PencilLines, TickBoxes, WoundTrack
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.gear import Item
from escarmouche.warhammer.scores import ALL_SCORES, Changes
from escarmouche.warhammer.sheet import Sheet, derive
from escarmouche.warhammer.tables import item_name, skill_name
from escarmouche.warhammer.terms import HAZARDS, ITEM_STATES, RACES, SCORES
from escarmouche.warhammer.wording import (
    changes_text,
    gear_summary,
    identity,
    item_title,
    marks_text,
    ranges_text,
    strength_text,
)


def blocks(character: Character, page: Page) -> Iterator[Flowable]:
    sheet = derive(character)
    who = identity(character)
    yield from page.masthead(character.name, f"Warhammer JdR  ·  {RACES[character.race]}")
    yield page.fields(who[1:7], (2, 1.2, 1.6, 2, 2.2, 4))
    yield page.fields(who[7:11], (3, 1.7, 3.5, 5))
    yield Spacer(0, 9)
    yield profile_table(sheet, page)
    left = page.narrowed(page.width - BodyFigure.WIDTH - 14)
    yield page.side_by_side(
        (left.width, list(_combat(sheet, left))),
        (BodyFigure.WIDTH, [*page.caption(tr("Armour")), BodyFigure(sheet.armour)]),
    )
    yield from (page.text(warning, "aside") for warning in sheet.warnings())
    yield from _weapons(sheet, page)
    yield from page.heading(tr("Skills"))
    yield page.columns(sorted(map(skill_name, character.skills), key=sort_key), 3, at_least=3)
    yield from _gear(character, page)
    yield from page.notes(character.notes)
    yield PencilLines()


def profile_table(sheet: Sheet, page: Page) -> Flowable:
    def changes(label: str, amounts: Changes) -> list[Cell]:
        return [label, *(signed(amounts[key]) if amounts.get(key) else "" for key in ALL_SCORES)]

    character = sheet.character
    rows: list[list[Cell]] = [
        ["", *(page.text(SCORES[score], "reversed", "^") for score in ALL_SCORES)],
        [tr("Starting"), *(character.profile[score] for score in ALL_SCORES)],
        changes(tr("Advances"), character.advances),
        *([changes(tr("Overload"), sheet.overload_penalties)] if sheet.overload.value else []),
        [
            page.text(tr("Current"), "strong"),
            *(page.text(sheet[s], "figure", "^") for s in ALL_SCORES),
        ],
    ]
    style = [
        ("BACKGROUND", (0, 0), (-1, 0), DARK),
        ("BACKGROUND", (0, -1), (-1, -1), SHADE),
        ("INNERGRID", (0, 1), (-1, -1), 0.4, RULE),
        ("BOX", (0, 0), (-1, -1), 0.7, black),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    return page.grid(rows, (2.2, *[1] * 14), style, align="<" + "^" * 14)


def _combat(sheet: Sheet, page: Page) -> Iterator[Flowable]:
    yield from page.caption(labelled(tr("Wound ladder"), marks_text(sheet.ladder.value)))
    yield WoundTrack(page.width, sheet.ladder.value)
    yield Spacer(0, 4)
    penalties = changes_text(sheet.overload_penalties) or tr("no penalty")
    load = f"{number_text(sheet.load.value)} / {sheet.capacity.value}"
    yield page.boxes(
        [
            (
                tr("Attack phases"),
                marks_text(sheet.phases.value),
                tr("before the weapon's modifier"),
            ),
            (tr("Opponents faced"), str(sheet.opponents.value), "A + 1"),
            (tr("Encumbrance"), load, penalties),
        ],
        (4, 3, 5),
    )
    yield Spacer(0, 6)
    yield page.boxes(
        [
            *((HAZARDS[key], f"{test.value} %", "") for key, test in sheet.resistances.items()),
            (tr("Fate"), str(sheet.character.fate), ""),
            (tr("Insanity"), str(sheet.character.insanity), ""),
        ]
    )


def _item_cell(item: Item, page: Page) -> Flowable:
    is_usual = item.placement == ("worn" if item.armour else "carried")
    remarks = (
        gear_summary(item) if item.armour or not item.is_at_hand else "",
        "" if is_usual else ITEM_STATES[item.placement].lower(),
        item.note,
    )
    return page.runs(
        [(item_title(item), "body"), (" " + " · ".join(filter(None, remarks)), "small")]
    )


def _weapons(sheet: Sheet, page: Page) -> Iterator[Flowable]:
    at_hand = [item for item in sheet.character.gear if item.is_at_hand]
    melee: list[list[Cell]] = [
        [
            page.text(item_name(item), "strong" if item is sheet.weapon else "body"),
            signed(weapon.initiative),
            signed(weapon.hit),
            signed(weapon.damage),
            signed(weapon.parry) if weapon.can_parry else DASH,
            marks_text(sheet.phases_with(item).value),
        ]
        for item in at_hand
        if (weapon := item.weapon)
    ]
    yield from page.heading(tr("Weapons"))
    headers = [
        tr("Melee"),
        SCORES["i"],
        tr("To hit"),
        tr("Damage"),
        tr("Parry"),
        tr("Attack phases"),
    ]
    yield page.table(
        headers, melee, (38, 8, 9, 9, 9, 27), align="<^^^^^", at_least=max(2, len(melee) + 1)
    )
    missiles: list[list[Cell]] = [
        [
            item_name(item),
            strength_text(missile),
            ranges_text(missile),
            missile.ammunition or "",
            TickBoxes(min(60, missile.ammunition) or 20),
        ]
        for item in at_hand
        if (missile := item.missile)
    ]
    yield Spacer(0, 4)
    headers = [tr("Missiles"), tr("ES"), tr("Ranges"), tr("Ammunition"), ""]
    yield page.table(
        headers, missiles or [["", "", "", "", TickBoxes(20)]], (36, 8, 15, 12, 29), align="<^^^<"
    )


def _gear(character: Character, page: Page) -> Iterator[Flowable]:
    cells: list[list[Cell]] = [
        [_item_cell(item, page), number_text(item.load)] for item in character.gear
    ]
    height = max(3, len(cells) // 2 + 1)
    cells += [["", ""]] * (2 * height - len(cells))
    rows = [[*cells[row], "", *cells[height + row]] for row in range(height)]
    yield from page.heading(tr("Gear"))
    headers = (tr("Item"), tr("Enc."), "", tr("Item"), tr("Enc."))
    yield page.table(headers, rows, (43, 6, 2, 43, 6), align="<><<>")
