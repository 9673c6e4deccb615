"""Everything that follows from a character, each figure with its arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from escarmouche.common.explained import Explained
from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.warhammer.armour import Protection, protection_at
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.encumbrance import (
    PENALTY_PER_SLICE,
    carried_load,
    carrying_capacity,
    overload_slices,
)
from escarmouche.warhammer.facing import MOST_ATTACKS_OF_A_CHARACTER, max_opponents
from escarmouche.warhammer.gear import Item, readied_weapon
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.phases import explained_phases
from escarmouche.warhammer.resistance import ALL_HAZARDS, Hazard, resistance
from escarmouche.warhammer.scores import ALL_SCORES, Score
from escarmouche.warhammer.tables import item_name
from escarmouche.warhammer.terms import LOCATIONS, RACES, SCORES
from escarmouche.warhammer.wounds import explained_ladder


@dataclass(frozen=True, slots=True)
class Sheet:
    character: Character
    scores: dict[Score, Explained[int]]
    load: Explained[Fraction]
    capacity: Explained[int]
    overload: Explained[int]
    armour: dict[Location, Protection]

    def __getitem__(self, score: Score) -> int:
        return self.scores[score].value

    @property
    def overload_penalties(self) -> dict[Score, int]:
        slices = self.overload.value
        return {score: -slices * cost for score, cost in PENALTY_PER_SLICE.items() if slices}

    @property
    def phases(self) -> Explained[tuple[int, ...]]:
        """Before any weapon's modifier."""
        return explained_phases(self["i"], self["a"])

    def phases_with(self, item: Item | None) -> Explained[tuple[int, ...]]:
        if item is None or item.weapon is None or not item.weapon.initiative:
            return self.phases
        modifier = item.weapon.initiative
        phases = explained_phases(self["i"] + modifier, self["a"])
        step = Message(
            "{name}: I {i} {modifier}", name=item_name(item), i=self["i"], modifier=signed(modifier)
        )
        return Explained(phases.value, (step, *phases.steps))

    @property
    def weapon(self) -> Item | None:
        return readied_weapon(self.character.gear)

    @property
    def ladder(self) -> Explained[tuple[int, ...]]:
        return explained_ladder(self["w"])

    @property
    def opponents(self) -> Explained[int]:
        return max_opponents(self["a"])

    @property
    def resistances(self) -> dict[Hazard, Explained[int]]:
        return {
            hazard: resistance(self.character.race, self["t"], hazard) for hazard in ALL_HAZARDS
        }

    def warnings(self) -> Iterator[Message]:
        for location, protection in self.armour.items():
            if protection.badly_layered:
                yield Message(
                    "{location}: leather worn with other armour counts for nothing.",
                    location=LOCATIONS.term(location),
                )
        if self.character.race in RACES and self["a"] > MOST_ATTACKS_OF_A_CHARACTER:
            yield Message("A character has at most 4 attacks.")
        if self.overload.value and not self["m"]:
            yield Message("Too heavily loaded to move.")


def current_score(character: Character, score: Score, slices: int) -> Explained[int]:
    """The starting score, plus advances, less overload, and never below 0."""
    value = character.profile[score]
    steps = [Message("Starting score: {value}", value=value)]
    for label, change in (
        (Message("Advances"), character.advances.get(score, 0)),
        (Message("Overload"), -slices * PENALTY_PER_SLICE.get(score, 0)),
    ):
        if change:
            value += change
            steps.append(Message("{label}: {value}", label=label, value=signed(change)))
    if value < 0:
        steps.append(Message("A score never falls below 0."))
    value = max(0, value)
    return Explained(
        value, (*steps, Message("{score} = {value}", score=SCORES.term(score), value=value))
    )


def derive(character: Character) -> Sheet:
    load = carried_load(character.gear)
    capacity = carrying_capacity(character.race, current_score(character, "s", 0).value)
    overload = overload_slices(load.value, capacity.value, character.rulings)
    return Sheet(
        character=character,
        scores={score: current_score(character, score, overload.value) for score in ALL_SCORES},
        load=load,
        capacity=capacity,
        overload=overload,
        armour={location: protection_at(character.gear, location) for location in ALL_LOCATIONS},
    )
