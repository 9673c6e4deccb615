"""The fields that describe what a power does, on a sheet or in the tables."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from escarmouche.bloodlust.god_weapon import Combination, Effect, Limits
from escarmouche.bloodlust.notions import DEFENCES, TACTICS
from escarmouche.bloodlust.rolls import COLUMNS
from escarmouche.bloodlust.terms import (
    ALL_SKILLS,
    CHARACTERISTICS,
    DESIRES,
    FIGURES,
    POWER_KINDS,
    SKILL_CODES,
    SKILLS,
)
from escarmouche.bloodlust.wording import roll_name
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import split_list, with_minus
from escarmouche.common.values import Count
from escarmouche_gui.bloodlust.fields import CHANGE, combination_fields, figures
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Number, Parsed


def _skill_figures(text: str) -> dict[str, int]:
    found = {}
    for part in split_list(text):
        if not (match := re.fullmatch(r"(.+?)[\s:]*([-+−]?[0-9]{1,3})\s*%?", part)):
            raise InputError(Message("Type skills and figures, such as “Riding 20; Stealth 10”."))
        if (key := ALL_SKILLS.identify(match[1])) not in ALL_SKILLS:
            raise InputError(Message("No skill is called “{name}”.", name=match[1]))
        found[key] = int(match[2].replace("−", "-"))
    return found


SKILL_FIGURES = Parsed(
    format=lambda held: "; ".join(
        f"{ALL_SKILLS[key]} {with_minus(value)}" for key, value in held.items()
    ),
    parse=_skill_figures,
)


def _in_combination(field: Field[Combination]) -> Field[Any]:
    """One attack and one defence at no cost is no combination."""
    made: Field[Any] = field.through(
        lambda effect: effect.combination or Combination(),
        lambda effect, new: msgspec.structs.replace(
            effect, combination=None if new == Combination() else new
        ),
    )
    return replace(made, label=labelled(tr("Combination"), field.label))


def limit_fields() -> list[Field[Any]]:
    """Of a condition."""
    return [
        *(
            attribute(Limits, name, FIGURES[name], Number())
            for name in ("uses", "rounds", "delay", "chance", "life")
        ),
        *(
            replace(each, label=f"{each.label} ≥")
            for each in figures("minimum", CHARACTERISTICS, input=Number(Count), width=44)
        ),
    ]


def effect_lines() -> list[list[Field[Any]]]:
    field = partial(attribute, Effect)
    tactics = Choice(options={"": "—"} | {key: SKILLS[key] for key in TACTICS})
    rolls = {key: roll_name(key) for key in (*CHARACTERISTICS, *SKILLS, "control")}
    example = tr("Type skills and figures, such as “Riding 20; Stealth 10”.")
    return [
        [
            field("kind", tr("Kind"), Choice.of(POWER_KINDS, none=tr("Permanent"))),
            field("uses", tr("Uses a day"), Number(), hint=tr("0 sets no limit.")),
            field("rounds", tr("Lasts (rounds)"), Number(), hint=tr("0 is the round of its use.")),
            field(
                "targets",
                tr("Targets"),
                Number(),
                hint=tr("With targets, its modifiers go to them. With 0, they go to the bearer."),
            ),
            field("roll", tr("Roll"), Choice(options={"": "—"} | rolls)),
            field(
                "column",
                tr("Its blow's column"),
                Choice(options={"": "—"} | {each: each for each in COLUMNS}),
                hint=tr("For an offensive power."),
            ),
        ],
        [
            *figures("characteristics", CHARACTERISTICS, input=CHANGE),
            *figures("skills", SKILL_CODES, input=CHANGE),
        ],
        [
            field("initiative", tr("Initiative"), CHANGE),
            field(
                "damage",
                tr("Columns"),
                CHANGE,
                hint=tr("For the god-weapon's blows, or an offensive power's own."),
            ),
            field("protection", tr("Armour"), CHANGE),
            field("reputation", f"{DESIRES['reputation']} %", CHANGE),
            field("hinders", tr("Victim's penalty"), Number()),
            field("drains", tr("Drains (half the RU)"), Choice.of(CHARACTERISTICS, none="—")),
        ],
        [
            field("other_skills", tr("Bonus to other skills"), SKILL_FIGURES, hint=example),
            field("least", tr("Least chances"), SKILL_FIGURES, hint=example),
            field("doubles", tr("Two attacks"), tactics),
            field(
                "betters",
                tr("Betters a roll"),
                tactics,
                hint=tr("a miss hits, or a hit is critical"),
            ),
        ],
        [
            field(
                "repeats", tr("Several in a round"), SKILL_FIGURES, hint=tr("Such as “Parry 2”.")
            ),
            field(
                "betters_defence",
                tr("Betters a defence"),
                Choice(options={"": "—"} | {key: SKILLS[key] for key in DEFENCES}),
            ),
            field("regenerates", FIGURES["regenerates"], Number()),
            *figures("desires", DESIRES, input=CHANGE, width=66),
        ],
        [_in_combination(each) for each in combination_fields()],
        [
            field("rerolls", tr("a failed roll is made again").capitalize()),
            field("stops_missiles", tr("missiles do not hurt him").capitalize()),
            field("critical_on_nine", tr("critical on a 9 too").capitalize()),
            field("pain_resistance", tr("Pain resistance")),
        ],
    ]
