"""Everything that follows from a character, each figure with its arithmetic."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.common.explained import Explained, summed
from escarmouche.common.language import Message
from escarmouche.common.sums import Part
from escarmouche.common.text import signed
from escarmouche.common.values import replaced
from escarmouche.warhammer.character.armour import Protection, protection_at, with_points
from escarmouche.warhammer.character.careers import career_warnings
from escarmouche.warhammer.character.effects import NamedEffect, effects_of
from escarmouche.warhammer.character.encumbrance import (
    PENALTY_PER_SLICE,
    carried_load,
    carrying_capacity,
    overload_slices,
)
from escarmouche.warhammer.character.phases import explained_phases
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resistance import ALL_HAZARDS, Hazard, resistance
from escarmouche.warhammer.character.skills import known_skills, skill_name
from escarmouche.warhammer.character.training import is_untrained, skill_for
from escarmouche.warhammer.character.wounds import explained_ladder, fifths_lost
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.damage import UNARMED_DAMAGE
from escarmouche.warhammer.effects.effect import Effect, Figure
from escarmouche.warhammer.effects.effect_set import NO_EFFECTS, EffectSet, effect_set
from escarmouche.warhammer.gear.hands import Hands, hands_of, shield_of
from escarmouche.warhammer.gear.items import Gear, Item
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.injuries import Injury
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.scores import ALL_SCORES, Changes, Score
from escarmouche.warhammer.terms import LOCATIONS, RACES, SCORES

INSANITY_FOR_A_DISORDER = 6
MOST_ATTACKS_OF_A_CHARACTER = 4


def max_opponents(attacks: int) -> Explained[int]:
    return Explained(
        attacks + 1,
        (
            Message("A {a} + 1 = {count}", a=attacks, count=attacks + 1),
            Message("Only the five squares in front and on the flanks can be faced."),
            Message("Other attackers cannot be parried or dodged, and deal double damage."),
        ),
    )


class Sheet(Struct, frozen=True):
    character: Character
    skills: tuple[SkillEntry, ...]
    scores: dict[Score, Explained[int]]
    load: Explained[Fraction]
    capacity: Explained[int]
    overload: Explained[int]
    hands: Hands
    armour: dict[Location, Protection]
    # All that count without a weapon in hand, and those of the skills among them.
    effects: EffectSet
    skill_effects: EffectSet
    named_effects: tuple[NamedEffect, ...]

    def __getitem__(self, score: Score) -> int:
        return self.scores[score].value

    @property
    def overload_penalties(self) -> dict[Score, int]:
        slices = self.overload.value
        return {score: -slices * cost for score, cost in PENALTY_PER_SLICE.items() if slices}

    @property
    def other_changes(self) -> Changes:
        """What effects, injuries and overload together do to each score."""
        profile, advances = self.character.profile, self.character.advances
        changes = {key: self[key] - profile[key] - advances.get(key, 0) for key in ALL_SCORES}
        return {score: change for score, change in changes.items() if change}

    @property
    def phases(self) -> Explained[tuple[int, ...]]:
        """Before any weapon's modifier."""
        return explained_phases(self["i"], self["a"])

    def phases_with(self, item: Item | None) -> Explained[tuple[int, ...]]:
        modifier = (self.effects + (item.in_hand if item else NO_EFFECTS)).bonus["initiative"]
        if not modifier:
            return self.phases
        phases = explained_phases(self["i"] + modifier, self["a"])
        name = item_name(item) if item else Message("Effects")
        step = Message(
            "{name}: I {i} {modifier}", name=name, i=self["i"], modifier=signed(modifier)
        )
        return Explained(phases.value, (step, *phases.steps))

    @property
    def weapon(self) -> Item | None:
        """The melee weapon in his hand."""
        item = None if self.hands.main is None else self.character.gear[self.hands.main]
        return item if item and item.weapon else None

    def bonus_parts(self, figure: Figure, effects: EffectSet) -> tuple[Part, Part]:
        """What his skills add to a figure, and what the rest of these effects add."""
        skills = self.skill_effects.bonus[figure]
        return ("skills", skills), ("effects", effects.bonus[figure] - skills)

    def strength_with(self, weapon: Gear | None, effects: EffectSet) -> list[Part]:
        """The terms that a blow adds to its dice. Without a weapon, it is struck bare-handed."""
        skills, others = self.bonus_parts("damage", effects)
        if weapon:
            return [("s", self["s"]), ("weapon", weapon.in_hand.bonus["damage"]), skills, others]
        bare_skills, bare_others = self.bonus_parts("unarmed_damage", effects)
        return [
            ("s", self["s"]),
            ("unarmed", UNARMED_DAMAGE),
            ("skills", skills[1] + bare_skills[1]),
            ("effects", others[1] + bare_others[1]),
        ]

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
                (
                    (name, each.bonus("disease" if hazard == "disease" else "poison"))
                    for name, each in self.named_effects
                ),
            )
            for hazard in ALL_HAZARDS
        }

    def hand_warnings(self) -> Iterator[Message]:
        gear = self.character.gear
        for item in (gear[at] for at in dict.fromkeys(self.hands) if at is not None):
            if is_untrained(self.character, item):
                yield Message(
                    "{name} is used at {score} 10, for lack of the skill {skill}.",
                    name=item_name(item),
                    score=SCORES.term("ws" if item.weapon else "bs"),
                    skill=skill_name(skill_for(item)),
                )
        shield = next((each for each in gear if each.is_shield and each.is_worn), None)
        if shield and shield_of(gear, self.hands) is None:
            yield Message("{name}: nothing, as both hands are in use", name=item_name(shield))

    def warnings(self) -> Iterator[Message]:
        character = self.character
        if character.dead:
            yield Message("This character is dead.")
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
        yield from self.hand_warnings()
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
    return summed(total, [(injury.name, change)]) if change else total


def _score(
    character: Character, effects: Sequence[NamedEffect], score: Score, slices: int
) -> Explained[int]:
    """The starting score with advances and effects, then injuries, then overload. Never below 0."""
    start = character.profile[score]
    total = Explained(start, (Message("Starting score: {value}", value=start),))
    if advances := character.advances.get(score):
        total = summed(total, [(Message("Advances"), advances)])
    for name, effect in effects:
        if change := effect.changed_score(score, total.value) - total.value:
            total = summed(total, [(name, change)])
    for injury in character.injuries:
        if (score in injury.handicap.changes or score in injury.handicap.halved) and injury.hampers:
            total = _hampered(total, score, injury)
    if slices:
        total = summed(total, [(Message("Overload"), -slices * PENALTY_PER_SLICE.get(score, 0))])
    floor = (Message("A score never falls below 0."),) if total.value < 0 else ()
    value = max(0, total.value)
    return Explained(
        value,
        (*total.steps, *floor, Message("{score} = {value}", score=SCORES.term(score), value=value)),
    )


def _burden(
    character: Character, effects: Sequence[NamedEffect], load: Fraction
) -> tuple[Explained[int], Explained[int]]:
    """The carrying capacity, and the slices of overload."""
    capacity = carrying_capacity(character.people, _score(character, effects, "s", 0).value)
    return capacity, overload_slices(load, capacity.value, character.rulings)


def _revised(sheet: Sheet, character: Character, touched: Collection[Score]) -> Sheet:
    """What `derive` would give, when only these scores or the sheet's load may have changed.

    A simulation changes its sheets at nearly every round, and cannot afford to derive them whole.
    """
    effects, slices = sheet.named_effects, sheet.overload.value
    if "s" in touched or character.gear is not sheet.character.gear:
        capacity, overload = _burden(character, effects, sheet.load.value)
        if overload.value != slices:
            return derive(character)
        sheet = replace(sheet, capacity=capacity, overload=overload)
    scores = {key: _score(character, effects, key, slices) for key in touched}
    return replace(sheet, character=character, scores=sheet.scores | scores)


def with_injuries(sheet: Sheet, injuries: tuple[Injury, ...]) -> Sheet:
    character = replace(sheet.character, injuries=sheet.character.injuries + injuries)
    touched = {key for each in injuries for key in (*each.handicap.changes, *each.handicap.halved)}
    return _revised(sheet, character, touched)


def with_own_effects(sheet: Sheet, effects: tuple[Effect, ...]) -> Sheet:
    old = sheet.character.effects
    if effects == old:
        return sheet
    character = replace(sheet.character, effects=effects)
    changed = [each for each in (*old, *effects) if old.count(each) != effects.count(each)]
    if any(each.armour_points() for each in changed):
        return derive(character)
    named = tuple(effects_of(character, sheet.skills))
    sheet = replace(sheet, named_effects=named, effects=effect_set(tuple(e for _, e in named)))
    return _revised(sheet, character, {score for each in changed if (score := each.score_changed)})


def with_item_changed(sheet: Sheet, place: int, item: Item) -> Sheet:
    """For another count or another state of the same item."""
    character = replace(sheet.character, gear=replaced(sheet.character.gear, place, item))
    if item.armour or item.effects:
        return derive(character)
    if not (item.count and sheet.character.gear[place].count):
        sheet = with_hands_changed(sheet, character.gear)
    if item.weight:
        return _revised(replace(sheet, load=carried_load(character.gear)), character, ())
    return replace(sheet, character=character)


def with_hands_changed(sheet: Sheet, gear: tuple[Item, ...]) -> Sheet:
    """For the same gear, in other hands."""
    if gear is sheet.character.gear:
        return sheet
    character, hands = replace(sheet.character, gear=gear), hands_of(gear)
    armour = sheet.armour
    if shield_of(gear, hands) != shield_of(sheet.character.gear, sheet.hands):
        armour = _armour(character, sheet.named_effects, hands)
    return replace(sheet, character=character, hands=hands, armour=armour)


def _armour(
    character: Character, effects: Sequence[NamedEffect], hands: Hands
) -> dict[Location, Protection]:
    natural = [(name, each.armour_points()) for name, each in effects if each.armour_points()]
    is_shielded = shield_of(character.gear, hands) is not None
    return {
        at: with_points(protection_at(character.gear, at, is_shielded=is_shielded), natural)
        for at in ALL_LOCATIONS
    }


def derive(character: Character) -> Sheet:
    skills = known_skills(character)
    effects = effects_of(character, skills)
    load = carried_load(character.gear)
    capacity, overload = _burden(character, effects, load.value)
    hands = hands_of(character.gear)
    return Sheet(
        character=character,
        skills=skills,
        scores={key: _score(character, effects, key, overload.value) for key in ALL_SCORES},
        load=load,
        capacity=capacity,
        overload=overload,
        hands=hands,
        armour=_armour(character, effects, hands),
        effects=effect_set(tuple(each for _, each in effects)),
        skill_effects=effect_set(tuple(each for skill in skills for each in skill.all_effects)),
        named_effects=tuple(effects),
    )
