"""Everything that follows from a character, each figure with its arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from msgspec import structs

from escarmouche.common.explained import Explained, summed
from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.warhammer.character.careers import career_warnings
from escarmouche.warhammer.character.criticals import Injury
from escarmouche.warhammer.character.encumbrance import (
    PENALTY_PER_SLICE,
    carried_load,
    carrying_capacity,
    overload_slices,
)
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resistance import ALL_HAZARDS, Hazard, resistance
from escarmouche.warhammer.character.scores import ALL_SCORES, Changes, Score
from escarmouche.warhammer.character.skills import bonuses, known_skills
from escarmouche.warhammer.character.wounds import explained_ladder, fifths_lost
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.fight.blows import UNARMED_DAMAGE
from escarmouche.warhammer.fight.facing import MOST_ATTACKS_OF_A_CHARACTER, max_opponents
from escarmouche.warhammer.fight.phases import explained_phases
from escarmouche.warhammer.gear.armour import Protection, protection_at
from escarmouche.warhammer.gear.items import Item, Weapon, readied_weapon
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.terms import LOCATIONS, RACES, SCORES

INSANITY_FOR_A_DISORDER = 6


@dataclass(frozen=True, slots=True)
class Sheet:
    character: Character
    skills: tuple[SkillEntry, ...]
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
    def other_changes(self) -> Changes:
        """What skills, injuries and overload together do to each score."""
        profile, advances = self.character.profile, self.character.advances
        changes = {key: self[key] - profile[key] - advances.get(key, 0) for key in ALL_SCORES}
        return {score: change for score, change in changes.items() if change}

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

    def blow_strength(self, weapon: Weapon | None) -> list[tuple[str, int]]:
        """The terms that a blow adds to its D8. Without a weapon, it is struck bare-handed."""
        skills = sum(
            skill.damage + (0 if weapon else skill.unarmed_damage) for skill in self.skills
        )
        own = ("weapon", weapon.damage) if weapon else ("unarmed", UNARMED_DAMAGE)
        return [("s", self["s"]), own, ("skills", skills)]

    @property
    def ladder(self) -> Explained[tuple[int, ...]]:
        return explained_ladder(self["w"])

    @property
    def wounds(self) -> int:
        """The wounds left, which may be under 0."""
        return self["w"] - self.character.wounds_lost

    @property
    def fifths_lost(self) -> int:
        return fifths_lost(self["w"], self.character.wounds_lost, self.character.rulings)

    @property
    def opponents(self) -> Explained[int]:
        return max_opponents(self["a"])

    @property
    def resistances(self) -> dict[Hazard, Explained[int]]:
        return {
            hazard: summed(
                resistance(self.character.people, self["t"], hazard),
                bonuses(self.skills, "disease" if hazard == "disease" else "poison"),
            )
            for hazard in ALL_HAZARDS
        }

    def warnings(self) -> Iterator[Message]:
        character = self.character
        for location, protection in self.armour.items():
            if protection.badly_layered:
                yield Message(
                    "{location}: leather worn with other armour counts for nothing.",
                    location=LOCATIONS.term(location),
                )
        if character.people in RACES and self["a"] > MOST_ATTACKS_OF_A_CHARACTER:
            yield Message("A character has at most 4 attacks.")
        if self.overload.value and not self["m"]:
            yield Message("Too heavily loaded to move.")
        useless = [
            str(each.location)
            for each in character.injuries
            if each.hampers and each.handicap.arm_useless
        ]
        if self.weapon and f"{character.hand}-arm" in useless:
            yield Message("The weapon arm is useless: blows are struck with the off hand.")
        yield from career_warnings(character)
        if character.purse.total < 0:
            yield Message("In debt by {amount}.", amount=money_text(-character.purse.total))
        if character.insanity >= INSANITY_FOR_A_DISORDER:
            yield Message(
                "6 insanity points or more: test Cl, and a failure trades them for a disorder."
            )


def _hampered(total: Explained[int], score: Score, injury: Injury) -> Explained[int]:
    handicap = injury.handicap
    if score in handicap.halved:
        step = Message("{name}: halved, rounded up", name=injury.name)
        total = Explained(-(-total.value // 2), (*total.steps, step))
    change = handicap.changes.get(score, 0)
    if change < 0 and handicap.least:
        change = min(0, max(change, handicap.least - total.value))
    return summed(total, [(injury.name, change)])


def current_score(
    character: Character, skills: tuple[SkillEntry, ...], score: Score, slices: int
) -> Explained[int]:
    """The starting score with advances and skills, then injuries, then overload. Never below 0."""
    start = character.profile[score]
    gains = [(skill.name, skill.scores.get(score, 0)) for skill in skills]
    total = summed(
        Explained(start, (Message("Starting score: {value}", value=start),)),
        [(Message("Advances"), character.advances.get(score, 0)), *gains],
    )
    for injury in character.injuries:
        if injury.hampers:
            total = _hampered(total, score, injury)
    total = summed(total, [(Message("Overload"), -slices * PENALTY_PER_SLICE.get(score, 0))])
    floor = (Message("A score never falls below 0."),) if total.value < 0 else ()
    value = max(0, total.value)
    return Explained(
        value,
        (*total.steps, *floor, Message("{score} = {value}", score=SCORES.term(score), value=value)),
    )


def _burden(
    character: Character, skills: tuple[SkillEntry, ...], load: Fraction
) -> tuple[Explained[int], Explained[int]]:
    """The carrying capacity, and the slices of overload."""
    capacity = carrying_capacity(character.people, current_score(character, skills, "s", 0).value)
    return capacity, overload_slices(load, capacity.value, character.rulings)


def with_injuries(sheet: Sheet, injuries: tuple[Injury, ...]) -> Sheet:
    """As `derive` would give it, but only the scores concerned are worked out again."""
    character = structs.replace(sheet.character, injuries=sheet.character.injuries + injuries)
    touched = {key for each in injuries for key in (*each.handicap.changes, *each.handicap.halved)}
    if "s" in touched:  # which sets the carrying capacity
        capacity, overload = _burden(character, sheet.skills, sheet.load.value)
        if overload.value != sheet.overload.value:
            return derive(character)
        sheet = replace(sheet, capacity=capacity, overload=overload)
    scores = {
        key: current_score(character, sheet.skills, key, sheet.overload.value) for key in touched
    }
    return replace(sheet, character=character, scores=sheet.scores | scores)


def derive(character: Character) -> Sheet:
    skills = known_skills(character)
    load = carried_load(character.gear)
    capacity, overload = _burden(character, skills, load.value)
    return Sheet(
        character=character,
        skills=skills,
        scores={key: current_score(character, skills, key, overload.value) for key in ALL_SCORES},
        load=load,
        capacity=capacity,
        overload=overload,
        armour={location: protection_at(character.gear, location) for location in ALL_LOCATIONS},
    )
