"""The printed Bloodlust sheet."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, Spacer

from escarmouche.bloodlust import renown, sheet
from escarmouche.bloodlust.catalogue import people_name
from escarmouche.bloodlust.character import (
    ALL_CHARACTERISTICS,
    ALL_DESIRES,
    COMBAT_SKILLS,
    TACTICS,
    Bearer,
    Combination,
    Weapon,
)
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES, OTHER_SKILLS, RANGES, SKILLS
from escarmouche.bloodlust.wording import (
    combination_text,
    moons_text,
    weapon_summary,
)
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import total
from escarmouche.common.text import signed
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.bloodlust.weapon_card import weapon_card
from escarmouche.printing.drawings import PencilLines, Portrait, TickBoxes
from escarmouche.reports.bloodlust.bearer import attack_text, chance_text, parry_text, shot_text

_MOST_BOXES = 140


def _identity(bearer: Bearer, page: Page) -> Iterator[Flowable]:
    beside = page.narrowed(page.width - Portrait.WIDTH - 12) if bearer.portrait else page
    lines: list[Flowable] = [
        beside.fields(
            [
                (tr("Player"), bearer.player),
                (tr("People"), people_name(bearer)),
                (tr("Armour worn"), bearer.armour_name),
            ]
        ),
        beside.fields(
            [
                (tr("Experience"), str(bearer.experience)),
                (tr("State of the moons"), moons_text(bearer.moons) if bearer.moons else ""),
            ],
            (1, 4),
        ),
    ]
    if _is_short(bearer.description):
        lines.append(beside.fields([(tr("Description"), bearer.description)]))
    if bearer.portrait:
        yield page.side_by_side(
            (beside.width, lines), (Portrait.WIDTH, [Portrait(bearer.portrait)])
        )
    else:
        yield from lines


def _is_short(text: str) -> bool:
    return len(text) < 300 and text.count("\n") < 3


def _weapons(bearer: Bearer, page: Page) -> Iterator[Flowable]:
    def named(weapon: Weapon) -> Cell:
        return [page.text(weapon.name, "strong"), page.text(weapon_summary(weapon), "small")]

    heading, shares = f"{tr('Weapon')} ({tr('chance · rank · column')})", (2.4, 1, 1, 1, 1, 0.6)
    melee: list[list[Cell]] = [
        [
            named(each),
            *(attack_text(bearer, each, key) for key in TACTICS),
            parry_text(bearer, each),
        ]
        for each in bearer.weapons
        if not each.ranges
    ]
    yield page.table(
        [heading, *(SKILLS[key] for key in (*TACTICS, "parry"))],
        melee,
        shares,
        align="<^^^^^",
        at_least=3,
    )
    missiles: list[list[Cell]] = [
        [named(each), *(shot_text(bearer, each, key) for key in sheet.RANGE_MODIFIERS), ""]
        for each in bearer.weapons
        if each.ranges
    ]
    if missiles:
        yield Spacer(0, 4)
        yield page.table(
            [SKILLS["shooting"], *(RANGES[key] for key in RANGES), ""],
            missiles,
            shares,
            align="<^^^^^",
        )


def blocks(bearer: Bearer, page: Page) -> Iterator[Flowable]:
    def ticked(key: str, name: str) -> str:
        return f"{name} ✔" if key in bearer.ticks else name

    life = sheet.life(bearer)
    yield from page.masthead(
        bearer.name, "  ·  ".join(filter(None, ("Bloodlust", people_name(bearer))))
    )
    yield from _identity(bearer, page)
    yield Spacer(0, 9)
    values = {key: sheet.characteristic(bearer, key) for key in ALL_CHARACTERISTICS}
    yield page.boxes(
        [
            (
                ticked(key, CHARACTERISTICS[key]),
                str(value),
                f"{5 * value} %  ·  {signed(sheet.skill_modifier(value))}",
            )
            for key, value in values.items()
        ]
    )
    yield Spacer(0, 5)
    pain = tr("Pain resistance") if bearer.pain_resistance else ""
    yield page.boxes(
        [
            (tr("Life"), f"{life - bearer.life_lost} / {life}", pain),
            (tr("Initiative"), str(total(sheet.initiative(bearer))), ""),
            (tr("Armour"), str(total(sheet.protection(bearer))), ""),
            (DESIRES["prestige"], str(total(renown.prestige(bearer))), ""),
            (DESIRES["reputation"], f"{total(renown.reputation(bearer))} %", ""),
        ],
    )
    if 0 < life <= _MOST_BOXES:
        yield from (Spacer(0, 5), TickBoxes(life, per_line=70, ticked=bearer.life_lost))
    yield from page.heading(tr("Combat"))
    yield page.boxes(
        [
            (ticked(key, SKILLS[key]), chance_text(total(sheet.skill(bearer, key))), "")
            for key in COMBAT_SKILLS
        ]
    )
    yield Spacer(0, 6)
    yield from _weapons(bearer, page)
    if bearer.combination != Combination():
        yield from (
            Spacer(0, 3),
            page.text(labelled(tr("Combination"), combination_text(bearer.combination))),
        )
    yield from page.heading(tr("Desires"))
    yield page.boxes([(DESIRES[key], str(sheet.desire(bearer, key)), "") for key in ALL_DESIRES])
    yield from page.heading(tr("Other skills"))
    names = [
        f"{OTHER_SKILLS[each.name]}  {chance_text(sheet.other_skill(bearer, each))}"
        + " ✔" * each.ticked
        for each in bearer.other_skills
    ]
    yield page.columns(names, 4, at_least=3)
    if bearer.god_weapon:
        yield from weapon_card(bearer, bearer.god_weapon, page)
    if not _is_short(bearer.description):
        yield from page.heading(tr("Description"))
        yield from page.prose(bearer.description)
    yield from page.notes(bearer.notes)
    yield from page.notes(bearer.gm_notes, tr("Game master's note"))
    yield PencilLines()
