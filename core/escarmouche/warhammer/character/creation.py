"""Making a character from dice, whoever throws them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random

from escarmouche.common.dice import Dice, Faces
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.races import (
    AgeFormula,
    Race,
    Sex,
    Upbringing,
    parentage,
    parents_are_married,
    races,
    skills_for_age,
    upbringings,
    with_borrowed_tables,
)
from escarmouche.warhammer.character.record import Character, Parentage
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import SCORE_NAMES

ADULT_AGE = 16
CENTIMETRES_PER_INCH = 2.54
_D100 = Dice(1, 100)


@dataclass(frozen=True, slots=True)
class Throw:
    """One roll that creation asks for. `key` is a score's id for the profile."""

    key: str
    label: Message | Term
    dice: Dice


@dataclass(frozen=True, slots=True)
class Draft:
    """The choices made and the dice seen so far. A `whole` one borrows the tables that it lacks."""

    race: str = "human"
    sex: Sex = "male"
    age_formula: AgeFormula = "young"
    least_age: int = 1
    with_insanity: bool = False
    chosen_skill: int = 0
    thrown: Mapping[str, tuple[Dice, Faces]] = field(default_factory=dict)
    whole: bool = False

    @property
    def rules(self) -> Race:
        return with_borrowed_tables(self.race) if self.whole else races()[self.race]

    def faces(self, throw: Throw) -> Faces | None:
        """What the dice showed. They stand through a change of race that uses the same dice."""
        if not throw.dice.count:
            return ()
        dice, faces = self.thrown.get(throw.key, (None, ()))
        if dice is None or (dice.count, dice.sides) != (throw.dice.count, throw.dice.sides):
            return None
        return None if self.is_too_young(throw, faces) else faces

    def total(self, throw: Throw) -> int | None:
        faces = self.faces(throw)
        return None if faces is None else throw.dice.total(faces)

    def is_too_young(self, throw: Throw, faces: Faces) -> bool:
        """A half-elf's age can come out at 0 or less, and is then rolled again."""
        is_age = throw.key == "age" and self.race == "half-elf"
        return is_age and throw.dice.total(faces) < self.least_age


def throws(draft: Draft) -> Iterator[Throw]:
    """The rolls to make. Some appear only once an earlier one calls for them."""
    race = draft.rules
    for score in ALL_SCORES:
        yield Throw(score, SCORE_NAMES.term(score), Dice.parse(race.profile[score]))
    if draft.race == "half-elf":
        yield (parents := Throw("parents", Message("Parents"), _D100))
        if parents_are_married(draft.total(parents) or 0):
            yield Throw("father", Message("Father"), _D100)
    if race.height:
        yield Throw("height", Message("Height"), Dice.parse(race.height[draft.sex]))
    if race.age:
        yield from _age_throws(draft)
    if race.fate:
        yield Throw("fate", Message("Fate points"), Dice.parse(race.fate))
    if draft.race == "half-elf" and draft.with_insanity:
        yield Throw("insanity", Message("Insanity points"), Dice(1, 3))
    if draft.whole or not race.borrows_from:
        yield Throw("skills", Message("Starting skills"), Dice(1, 4))


def _age_throws(draft: Draft) -> Iterator[Throw]:
    """The base game's races roll again and add for as long as they are under 16."""
    dice = Dice.parse(draft.rules.age[draft.age_formula])
    throw, age = Throw("age", Message("Age"), dice), 0
    while True:
        yield throw
        rolled = draft.total(throw)
        if rolled is None or draft.race == "half-elf" or (age := age + rolled) >= ADULT_AGE:
            return
        throw = Throw(f"{throw.key}+", Message("Under 16: add"), dice)


def with_faces(draft: Draft, throw: Throw, faces: Faces) -> Draft:
    if draft.is_too_young(throw, faces):
        raise InputError(
            Message(
                "That gives an age of {age}, under the minimum of {least}: roll again.",
                age=throw.dice.total(faces),
                least=draft.least_age,
            )
        )
    return replace(draft, thrown={**draft.thrown, throw.key: (throw.dice, faces)})


def with_roll(draft: Draft, throw: Throw, random: Random) -> Draft:
    # Bounded, since a minimum age can be set where the dice hardly ever reach.
    for _ in range(10_000):
        faces = throw.dice.roll(random)
        if not draft.is_too_young(throw, faces):
            break
    return with_faces(draft, throw, faces)


def missing_throws(draft: Draft) -> list[Throw]:
    return [throw for throw in throws(draft) if draft.faces(throw) is None]


def completed(draft: Draft, random: Random) -> Draft:
    while missing := missing_throws(draft):
        draft = with_roll(draft, missing[0], random)
    return draft


@dataclass(frozen=True, slots=True)
class Outcome:
    """The character as far as the dice have been thrown. Anything not yet rolled is None."""

    totals: Mapping[str, int]
    parentage: Parentage | None
    upbringing: Upbringing
    height: int | None
    age: int | None
    fate: int | None
    skills: tuple[str, ...]
    skill_choice: tuple[str, ...]
    skill_count: int | None
    age_modifier: int | None


def outcome(draft: Draft) -> Outcome:
    race = draft.rules
    totals = {t.key: total for t in throws(draft) if (total := draft.total(t)) is not None}
    parents = None
    if "parents" in totals and ("father" in totals or not parents_are_married(totals["parents"])):
        parents = parentage(totals["parents"], totals.get("father", 0))
    upbringing = upbringings()[parents] if parents else race
    taught = races()[upbringing.skills_of] if upbringing.skills_of else race
    chosen = draft.chosen_skill % max(1, len(taught.skill_choice))
    height = totals.get("height")
    if height is not None and race.height_unit == "inch":
        height = round(height * CENTIMETRES_PER_INCH)
    ages = [total for key, total in totals.items() if key.startswith("age")]
    modifier = skills_for_age(taught, sum(ages))
    return Outcome(
        totals=totals,
        parentage=parents,
        upbringing=upbringing,
        height=height,
        age=sum(ages) if ages else None,
        fate=max(1, totals["fate"]) if "fate" in totals else None,
        skills=taught.skills + taught.skill_choice[chosen : chosen + 1],
        skill_choice=taught.skill_choice,
        skill_count=max(0, totals["skills"] + (modifier or 0)) if "skills" in totals else None,
        age_modifier=modifier,
    )


def create(draft: Draft, name: str) -> Character:
    if missing := missing_throws(draft):
        raise InputError(Message("Not rolled yet."), str(missing[0].label))
    result = outcome(draft)
    return Character(
        name=name,
        race=draft.race,
        sex=draft.sex,
        age=result.age,
        height=result.height,
        alignment=result.upbringing.alignment,
        parentage=result.parentage,
        profile={score: result.totals[score] for score in ALL_SCORES},
        fate=result.fate or 0,
        insanity=result.totals.get("insanity", 0),
        languages=result.upbringing.languages,
        psychology=result.upbringing.psychology,
        skills=result.skills,
        starting_skills=result.skill_count,
    )


def roll_character(race: str, name: str, random: Random) -> Character:
    sexes: tuple[Sex, ...] = ("male", "female")
    draft = Draft(race=race, sex=random.choice(sexes), chosen_skill=random.randrange(3))
    return create(completed(draft, random), name)
