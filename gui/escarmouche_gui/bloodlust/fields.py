"""Fields over Bloodlust's sets of named figures, and over its weapons."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Combination
from escarmouche.bloodlust.notions import COMBAT_SKILLS
from escarmouche.bloodlust.rolls import COLUMNS
from escarmouche.bloodlust.terms import SKILL_CODES, SKILLS, TRAITS
from escarmouche.bloodlust.wording import moons_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Modifier
from escarmouche.common.vocabulary import Vocabulary
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Choice, Flag, Number, Parsed

VALUE, CHANGE = Number(Modifier), Number(Modifier, change=True)


def figure(name: str, key: str, label: str, input: Number = VALUE, **options: Any) -> Field[Any]:
    """One figure of the mapping that a row holds as `name`."""

    def put(row: Any, value: int) -> Any:
        figures = {**getattr(row, name), key: value}
        kept = {each: amount for each, amount in figures.items() if amount or not input.change}
        return msgspec.structs.replace(row, **{name: kept})

    return Field(label, lambda row: getattr(row, name).get(key, 0), put, input, **options)


def figures(
    name: str, names: Vocabulary, keys: Iterable[str] = (), input: Number = VALUE, **options: Any
) -> list[Field[Any]]:
    return [figure(name, key, names[key], input, **options) for key in keys or names]


def _numbers(text: str) -> tuple[int, ...]:
    words = [word for word in re.split(r"[\s,;/]+", text) if word]
    if not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
        raise InputError(Message("Type whole numbers, such as “1, 2”."))
    return tuple(map(int, words))


NUMBERS = Parsed(format=lambda numbers: ", ".join(map(str, numbers)), parse=_numbers)


def weapon_lines(struct: type[msgspec.Struct]) -> list[list[Slot]]:
    field = partial(attribute, struct)

    def trait(key: str) -> Field[Any]:
        def put(weapon: Any, present: bool) -> Any:
            traits = tuple(
                each for each in TRAITS if (present if each == key else each in weapon.traits)
            )
            return msgspec.structs.replace(weapon, traits=traits)

        return Field(TRAITS[key], lambda weapon: key in weapon.traits, put, Flag())

    return [
        [
            field("initiative", tr("Initiative"), Number()),
            field("column", tr("Column"), Choice(options={each: each for each in COLUMNS})),
            *(
                replace(each, label=f"+ {each.label}")
                for each in figures("bonuses", SKILL_CODES, COMBAT_SKILLS, CHANGE)
            ),
        ],
        [
            field("hands", tr("Hands"), Number()),
            field("solidity", tr("Solidity"), Number()),
            field("value", tr("Value"), Number()),
            field(
                "reload",
                tr("Reloading"),
                Number(),
                hint=tr("Rounds between two shots."),
                applies=lambda weapon: bool(weapon.ranges),
            ),
            (
                field(
                    "ranges",
                    tr("Ranges"),
                    NUMBERS,
                    hint=tr("Short, medium, long and maximum. Empty for a melee weapon."),
                ),
                2,
            ),
            *map(trait, TRAITS),
        ],
    ]


def moons_field() -> Field[Bearer]:
    return Field(
        tr("State of the moons"),
        lambda bearer: str(bearer.moons),
        lambda bearer, state: msgspec.structs.replace(bearer, moons=int(state)),
        Choice(options={str(state): moons_text(state) for state in range(21)}),
        hint=tr("No source says which state falls on which day."),
    )


def combination_fields() -> list[Field[Combination]]:
    field = partial(attribute, Combination)
    return [
        field("attacks", tr("Attacks"), Number()),
        field("defences", tr("Defences"), Number()),
        field("spacing", tr("Ranks apart"), Number()),
        field("attack", f"{tr('Attack')} %", CHANGE),
        field("parry", f"{SKILLS['parry']} %", CHANGE),
        field("dodge", f"{SKILLS['dodge']} %", CHANGE),
    ]
