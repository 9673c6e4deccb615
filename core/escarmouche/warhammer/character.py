"""A character as it is stored: inputs only, since the rules derive the rest."""

from collections.abc import Iterator
from typing import Literal

from msgspec import field

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Count, Document, Line, Many, Name
from escarmouche.warhammer.gear import Item
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.scores import ALL_SCORES, Changes, Profile

Parentage = Literal["elf-mother", "elf-father", "human-father", "human-mother"]
Size = Literal["small", "normal", "large"]


class Character(Document, frozen=True, kw_only=True, tag="warhammer-character"):
    """Race, sex, alignment, skills, languages and psychology hold term ids or free text."""

    player: Line = ""
    race: Name
    sex: Line = ""
    age: Count | None = None
    height: Count | None = None
    alignment: Line = ""
    parentage: Parentage | None = None
    hand: Literal["right", "left"] = "right"
    size: Size = "normal"
    profile: Profile
    advances: Changes = field(default_factory=dict)
    fate: Count = 0
    insanity: Count = 0
    languages: Many[Name] = ()
    psychology: Many[Name] = ()
    skills: Many[Name] = ()
    starting_skills: Count | None = None
    gear: Many[Item] = ()
    rulings: Rulings = field(default_factory=Rulings)

    def contradictions(self) -> Iterator[InputError]:
        for score in ALL_SCORES:
            if score not in self.profile:
                yield InputError(Message("This field is required."), f"profile.{score}")
        for index, item in enumerate(self.gear):
            for message in item.contradictions():
                yield InputError(message, f"gear[{index}]")
