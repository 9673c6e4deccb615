"""Toughness tests against poison and disease."""

from typing import Literal, get_args

from escarmouche.common.explained import Explained
from escarmouche.common.language import Message
from escarmouche.warhammer.terms import RACES

Hazard = Literal["poison", "elfbane", "disease"]
ALL_HAZARDS: tuple[Hazard, ...] = get_args(Hazard)

_RACIAL_BONUSES: dict[str, dict[Hazard, int]] = {
    "half-elf": {"poison": 20, "elfbane": 10},
    "elf": {"poison": 20, "elfbane": 10, "disease": 20},
}


def racial_bonus(race: str, hazard: Hazard) -> int:
    return _RACIAL_BONUSES.get(race, {}).get(hazard, 0)


def resistance(race: str, toughness: int, hazard: Hazard) -> Explained[int]:
    """The percentage to roll at or under: T × 10, plus the race's bonus."""
    steps = [Message("T {t} × 10 = {chance}", t=toughness, chance=toughness * 10)]
    if bonus := racial_bonus(race, hazard):
        steps.append(Message("{label}: {value}", label=RACES.term(race), value=f"+{bonus}"))
    return Explained(toughness * 10 + bonus, tuple(steps))
