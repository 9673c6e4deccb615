"""Finding an entry whatever the case, plurals, small words and word order of its name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from escarmouche.common.text import bare, fold, split_list
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.warhammer.terms import RACES, SEXES

T = TypeVar("T")
_SMALL_WORD = re.compile(
    r"an?|the|of|and|levels?|lvl|l[ea]?|les|une?|d[eu]?|des|en|et|niv(?:eaux?)?"
)
# Feminine forms of careers, and one plural.
_ENDINGS = {"euse": "eur", "iere": "ier", "ienne": "ien", "knive": "knife"}
_ENDING = re.compile(f"(?:{'|'.join(_ENDINGS)})$")
_KIND_OF_ELF = re.compile(
    r"\b(?:wood|high|sea|hauts?) (?=elf)|(?<=elfe) (?:des bois|des mers|sylvaine?)\b", re.IGNORECASE
)
_ORDINAL = re.compile(r"([1-4])(?:st|nd|rd|th|er|e|eme)")
_JOINTS = re.compile(r"(?:,| and | et | & | \+ | with | avec )(?![^(]{0,200}\))")
_UNCERTAIN = re.compile(r"[0-9] ?%|\b[0-9]*[dD][0-9]+\b")


def _keys(text: str, noise: frozenset[str]) -> tuple[str, str, str]:
    words = [_ORDINAL.sub(r"\1", word) for word in re.findall(r"[^\W_]+", fold(text))]
    stems = [
        re.sub(r"(?<=...)[sx]$", "", word) for word in words if not _SMALL_WORD.fullmatch(word)
    ]
    stems = [_ENDING.sub(lambda end: _ENDINGS[end[0]], stem) for stem in stems if stem not in noise]
    return f"={bare(text)}", "".join(stems), " ".join(sorted(stems))


class NameIndex:
    """A name in the text's `language` comes first: a French "lance" is a spear.

    `section` is that of the other spellings in columns.toml. `noise` words count for nothing.
    """

    def __init__(
        self,
        names: Mapping[str, Term],
        language: str,
        section: str = "",
        noise: frozenset[str] = frozenset(),
    ) -> None:
        self._noise = noise
        first, second = ("fr", "en") if language == "fr" else ("en", "fr")
        others = shipped_table("columns.toml")["spellings"].get(section, {})
        spelt = [
            (key, getattr(name, each)) for each in (first, second) for key, name in names.items()
        ]
        spelt += [(key, text) for key in names for text in (key, *split_list(others.get(key, "")))]
        spelt += [(key, text.partition(" (")[0]) for key, text in spelt if " (" in text]
        self._ids = {each: key for key, text in reversed(spelt) for each in _keys(text, noise)}

    def find(self, text: str) -> str | None:
        keys = _keys(text, self._noise)
        return next((self._ids[key] for key in keys if key.strip("=") and key in self._ids), None)


def items_in(cell: str) -> list[str]:
    return split_list(re.sub(r";(?=[^(]{0,200}\))", ",", cell))


@cache
def _races() -> NameIndex:
    return NameIndex({key: RACES.term(key) for key in RACES}, "en", "races")


def race_in(text: str) -> str:
    """The id of a race, which may be written "Wood Elf" or "Naine", else the text itself."""
    return _races().find(_KIND_OF_ELF.sub("", text)) or text


def without_race_or_sex(text: str) -> str:
    words = (each for each in _KIND_OF_ELF.sub("", text).split() if race_in(each) not in RACES)
    return " ".join(each for each in words if SEXES.identify(each.strip(",")) not in SEXES)


def is_uncertain(text: str) -> bool:
    """A chance or a throw of dice, which only the game master can settle."""
    return _UNCERTAIN.search(text) is not None


def matched(texts: Iterable[str], find: Callable[[str], list[T]]) -> Iterator[tuple[str, list[T]]]:
    """Each text with what it names. "Bow and 12 arrows" is split if a part of it is known."""
    for text in texts:
        found = find(text)
        parts = [] if found else [part.strip() for part in _JOINTS.split(text) if part.strip()]
        apart = [(part, find(part)) for part in parts] if len(parts) > 1 else []
        yield from apart if any(each for _, each in apart) else [(text, found)]
