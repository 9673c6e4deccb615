"""A character copied from paper: nothing is rolled or charged, and the scores come out as typed."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.character.careers import class_after
from escarmouche.warhammer.character.healing_and_buying import healed
from escarmouche.warhammer.character.packing import without_baggage, without_spare_weapons
from escarmouche.warhammer.character.races import races, with_borrowed_tables
from escarmouche.warhammer.character.record import Character, LedgerEntry
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.scores import ALL_SCORES, Score
from escarmouche.warhammer.terms import RACES, SCORE_NAMES, SCORES

Scores = Mapping[Score, int]


def blank_character() -> Character:
    return Character(name="?", race="human", profile=dict.fromkeys(ALL_SCORES, 0))


@dataclass(frozen=True, slots=True)
class PaperSheet:
    """The rows of scores as far as they are typed. `rest` holds all else but the name."""

    name: str = ""
    starting: Scores = field(default_factory=dict)
    advances: Scores = field(default_factory=dict)
    current: Scores = field(default_factory=dict)
    experience: int = 0
    wounds_left: int | None = None
    rest: Character = field(default_factory=blank_character)

    @property
    def missing(self) -> list[Score]:
        return [each for each in ALL_SCORES if each not in {**self.starting, **self.current}]


def scored(paper: PaperSheet) -> Character:
    """With its profile and advances. A score that is not typed yet counts as 0."""
    character = replace(
        paper.rest,
        profile={key: paper.starting.get(key, paper.current.get(key, 0)) for key in ALL_SCORES},
        advances={key: each for key, each in paper.advances.items() if each},
    )
    both = [key for key in paper.current if key in paper.starting and key not in paper.advances]
    sheet = derive(replace(character, gear=()))
    gained = {key: gap for key in both if (gap := paper.current[key] - sheet[key]) > 0}
    character = replace(character, advances=character.advances | gained)
    return with_current_scores(character, paper.current)


def with_current_scores(character: Character, current: Scores) -> Character:
    """The starting scores move so that these come out, whatever his skills and his gear add.

    What would overload him is stored, if it can be spared. An overload that is left shows as the
    penalty that it is: making up for it would leave him better than his paper for good.
    """
    weightless = tuple(replace(each, weight=0) for each in character.gear)
    for _ in range(3):  # a score that is held at 0 takes more than one pass
        sheet = derive(replace(character, gear=weightless))
        moved = {
            key: max(0, min(999, character.profile[key] + value - sheet[key]))
            for key, value in current.items()
        }
        character = replace(character, profile=character.profile | moved)
    if not current.get("s"):
        return character
    character = without_baggage(character)
    lighter = without_spare_weapons(character)
    return character if derive(lighter).overload.value else lighter


def remarks(paper: PaperSheet, character: Character) -> Iterator[Message]:
    """Where the `scored` character is not just what was typed."""
    for key, typed in paper.starting.items():
        if character.profile[key] != typed:
            yield Message(
                "{score} starts at {value}, so that it comes to {current} with all that counts.",
                score=SCORES.term(key),
                value=character.profile[key],
                current=paper.current[key],
            )
    pairs = zip(paper.rest.gear, character.gear, strict=True)
    if stored := [item_name(after) for before, after in pairs if before != after]:
        yield Message("Stored, as it would overload him: {names}.", names=", ".join(stored))
    if derive(character).overload.value:
        yield Message("He is overloaded, so some scores stay lower until he sheds weight.")
    if character.people not in RACES:
        yield Message(
            "“{race}” is none of the playable races, so he is a creature.", race=character.race
        )


def copied(paper: PaperSheet, today: datetime.date) -> Character:
    """What his race always has is filled in, where the paper says nothing."""
    if not paper.name.strip():
        raise InputError(Message("Type the character's name."))
    if paper.missing:
        names = ", ".join(SCORE_NAMES[each] for each in paper.missing[:4])
        raise InputError(Message("Some scores are missing: {names}.", names=names))
    made = scored(paper)
    if made.people in races():
        race = with_borrowed_tables(made.people)
        made = replace(
            made,
            alignment=made.alignment or race.alignment,
            languages=made.languages or race.languages,
            psychology=made.psychology or race.psychology,
        )
    if paper.wounds_left is not None:
        made = healed(made, paper.wounds_left - derive(made).wounds)
    note = str(Message("From the paper sheet"))
    ledger = (
        [LedgerEntry(date=today, amount=paper.experience, note=note)] if paper.experience else []
    )
    return replace(
        made,
        name=paper.name.strip(),
        career_class=reduce(class_after, made.careers, None),
        power_level=made.magic_points if made.power_level is None else made.power_level,
        experience=tuple(ledger),
    )
