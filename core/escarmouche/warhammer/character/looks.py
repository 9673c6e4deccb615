"""A new character's name and looks."""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from escarmouche.common.language import Message
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.record import Character


class _Lists(Value, frozen=True):
    hair: tuple[Term, ...]
    eyes: tuple[Term, ...]
    marks: tuple[Term, ...]
    birthplaces: tuple[Term, ...]
    names: dict[str, dict[str, tuple[str, ...]]]


@cache
def _lists() -> _Lists:
    return msgspec.convert(shipped_table("warhammer/looks.toml"), _Lists)


def with_name_and_looks(character: Character, people: str, picker: Picker) -> Character:
    """`people` are those who raised him."""

    def drawn(key: str, label: Message, terms: Sequence[Term]) -> str:
        names = {term.en: str(term) for term in terms}
        return names[picker.choose(key, label, list(names), names.__getitem__)]

    lists = _lists()
    given = picker.choose("given", Message("First name"), lists.names[people][character.sex])
    family = picker.choose("family", Message("Family name"), lists.names[people]["family"])
    return replace(
        character,
        name=f"{given} {family}",
        hair=drawn("hair", Message("Hair"), lists.hair),
        eyes=drawn("eyes", Message("Eyes"), lists.eyes),
        description=f"{drawn('mark', Message('Distinguishing mark'), lists.marks)}.",
        birthplace=drawn("birthplace", Message("Birthplace"), lists.birthplaces),
    )
