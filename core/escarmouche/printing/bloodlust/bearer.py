"""The printed Bloodlust sheet."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, Spacer

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import people_name
from escarmouche.bloodlust.character import (
    ALL_CHARACTERISTICS,
    ALL_DESIRES,
    COMBAT_SKILLS,
    TACTICS,
    Bearer,
    Combination,
)
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES, OTHER_SKILLS, SKILLS
from escarmouche.bloodlust.wording import combination_text, power_summary, weapon_summary
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import total
from escarmouche.common.text import signed
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.drawings import PencilLines, TickBoxes
from escarmouche.reports.bloodlust.bearer import attack_text

_MOST_BOXES = 140


def blocks(bearer: Bearer, page: Page) -> Iterator[Flowable]:
    def ticked(key: str, name: str) -> str:
        return f"{name} ✔" if key in bearer.ticks else name

    life = sheet.life(bearer)
    yield from page.masthead(
        bearer.name, "  ·  ".join(filter(None, ("Bloodlust", people_name(bearer))))
    )
    yield page.fields(
        [
            (tr("Player"), bearer.player),
            (tr("People"), people_name(bearer)),
            (tr("Armour worn"), bearer.armour_name),
        ]
    )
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
            *((DESIRES[key], str(sheet.desire(bearer, key)), "") for key in ALL_DESIRES),
        ],
        (1.5, *[1] * 7),
    )
    if 0 < life <= _MOST_BOXES:
        yield from (Spacer(0, 5), TickBoxes(life, per_line=70, ticked=bearer.life_lost))
    yield from page.heading(tr("Combat"))
    yield page.boxes(
        [
            (ticked(key, SKILLS[key]), f"{total(sheet.skill(bearer, key))} %", "")
            for key in COMBAT_SKILLS
        ]
    )
    yield Spacer(0, 6)
    rows: list[list[Cell]] = [
        [
            [page.text(weapon.name, "strong"), page.text(weapon_summary(weapon), "small")],
            *("" if weapon.ranges else attack_text(bearer, weapon, tactic) for tactic in TACTICS),
        ]
        for weapon in bearer.weapons
    ]
    headers = [
        f"{tr('Weapon')} ({tr('chance · rank · column')})",
        *(SKILLS[tactic] for tactic in TACTICS),
    ]
    yield page.table(headers, rows, (2.4, 1, 1, 1, 1), align="<^^^^", at_least=3)
    if bearer.combination != Combination():
        yield from (
            Spacer(0, 3),
            page.text(labelled(tr("Combination"), combination_text(bearer.combination))),
        )
    if god := bearer.god_weapon:
        yield from page.heading(labelled(tr("God-weapon"), god.name))
        rank = tr("Major") if god.major else tr("Minor")
        figures = [
            (tr("Might"), total(sheet.might(bearer))),
            (tr("Control"), f"{sheet.control(bearer)} %"),
            (tr("Experience"), god.experience),
        ]
        yield page.fields(
            [
                (tr("Host weapon"), god.host),
                (tr("Rank"), rank),
                *((name, str(value)) for name, value in figures),
            ],
            (2, 1, 1, 1, 1),
        )
        yield page.fields(
            [(tr("Personality"), god.personality), (tr("Appearance"), god.appearance)]
        )
        powers: list[list[Cell]] = [
            [power.name, power.cost, power_summary(bearer, power)] for power in god.powers
        ]
        yield from (
            Spacer(0, 5),
            page.table(
                (tr("Power"), tr("Cost"), tr("Effect")), powers, (3, 1, 7), align="<^", at_least=3
            ),
        )
    yield from page.heading(tr("Other skills"))
    names = [
        f"{OTHER_SKILLS[each.name]}  {sheet.other_skill(bearer, each)} %"
        for each in bearer.other_skills
    ]
    yield page.columns(names, 3, at_least=3)
    yield from page.notes(bearer.notes)
    yield PencilLines()
