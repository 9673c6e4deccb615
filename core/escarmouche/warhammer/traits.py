"""Traits, stored as an id, an id with a detail ("hatred: dwarfs"), or free text."""

from functools import cache, cached_property
from typing import Literal

import msgspec

from escarmouche.common.distances import distance_text
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Term, Vocabulary, shipped_table
from escarmouche.warhammer.terms import TRAIT_DETAILS

# Those of `traits.toml`, so that the type checker sees a misspelt one in a rule.
TraitId = Literal[
    "causes-fear", "causes-terror", "regeneration", "frenzy", "stupidity", "hatred", "animosity",
    "afraid-of", "immune-to-psychology", "never-flees", "instability", "flight", "infection",
    "venom", "night-vision", "magic-weapons-only", "flammable", "spellcaster", "magical", "fiery",
    "fearless", "exposed", "lashes-out", "immune-to-poison", "immune-to-missiles", "goblinoid",
    "undead", "ethereal", "demon", "elemental", "scaring-touch", "draining-touch",
    "paralysing-touch",
]  # fmt: skip


class Trait(Value, frozen=True, kw_only=True):
    """One that no rule computes has the moment to `remind` the game master of it."""

    name: Term
    note: Term
    unit: Literal["percent", "distance"] | None = None
    remind: Literal["start", "wounded"] | None = None


@cache
def traits() -> dict[str, Trait]:
    return msgspec.convert(shipped_table("warhammer/traits.toml"), dict[str, Trait])


class _Names(Vocabulary):
    @cached_property
    def _terms(self) -> dict[str, Term]:
        return {key: each.name for key, each in traits().items()}


TRAIT_NAMES = _Names("warhammer", "trait")


def trait_name(trait: str) -> str:
    key, _, detail = trait.partition(": ")
    if (rule := traits().get(key)) is None:
        return trait
    if rule.unit and detail.isdecimal():
        detail = f"{detail}\u00a0%" if rule.unit == "percent" else str(distance_text(detail))
    return f"{rule.name} ({TRAIT_DETAILS[detail]})" if detail else str(rule.name)


def trait_note(trait: str) -> str:
    rule = traits().get(trait.partition(": ")[0])
    return str(rule.note) if rule else ""


def identify_trait(text: str) -> str:
    name, _, detail = text.removesuffix(")").partition(" (")
    key = next((key for key, each in traits().items() if each.name.is_named(name)), None)
    if key is None:
        return text
    number = "".join(filter(str.isdecimal, detail)) if traits()[key].unit else ""
    return f"{key}: {number or TRAIT_DETAILS.identify(detail)}" if detail else key
