"""A line of a career's skills, trappings or exits: "50% bow + 4 x arrows-5 | crossbow [dwarf]".

It has a chance, options split by "|", shares of an option split by "+", a number or dice before
a share, and a condition. A line that uses none of these is a plain id or a free text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from escarmouche.common.language import tr
from escarmouche.warhammer.terms import PROVISOS, RACES

CROWNS = "crowns"
_LINE = re.compile(
    r"(?:([0-9]{1,3}) ?% ?(?=\S))?(.+?)(?: ?\(([0-9]{1,3}) ?%\))?(?: \[([^\[\]]+)\])?"
)
_COUNT = re.compile(
    r"([0-9]{1,4}|(?:[1-9][0-9]?)?D[1-9][0-9]{0,2}(?:[+-][0-9]{1,4})?) ?(?:x |× ?)(.+)", re.I
)


@dataclass(frozen=True, slots=True)
class Share:
    ref: str
    count: str = ""


Option = tuple[Share, ...]


@dataclass(frozen=True, slots=True)
class Grant:
    options: tuple[Option, ...]
    chance: int = 100
    only: str = ""

    @property
    def refs(self) -> list[str]:
        return [share.ref for option in self.options for share in option]

    def allows(self, race: str) -> bool:
        """Only conditions on the race are checked. The others are for the game master."""
        if self.only.startswith("not-"):
            return race != self.only.removeprefix("not-")
        return self.only not in RACES or race == self.only

    def is_met_by(self, race: str) -> bool:
        """Whether its condition is on the race, and holds."""
        return self.only.removeprefix("not-") in RACES and self.allows(race)


def _share(text: str) -> Share:
    found = _COUNT.fullmatch(text)
    return Share(found[2].strip(), found[1].upper()) if found else Share(text)


def _pieces(text: str, separator: str) -> list[str]:
    return [each.strip() for each in re.split(separator, text) if each.strip()] or [text]


@lru_cache(maxsize=4_096)
def grant_of(line: str) -> Grant:
    if not (found := _LINE.fullmatch(" ".join(line.split()))):
        return Grant(((Share(line),),))
    # A "+" before a bare number is part of a name, as in "Sword + 1".
    options = (_pieces(each, r" \+ (?![0-9]+$)") for each in _pieces(found[2], r"\|"))
    chance = min(100, int(found[1] or found[3] or 100))
    return Grant(tuple(tuple(map(_share, each)) for each in options), chance, found[4] or "")


def option_text(option: Option, name: Callable[[str], str], times: str = "×") -> str:
    return " + ".join(
        f"{each.count} {times} {name(each.ref)}" if each.count else name(each.ref)
        for each in option
    )


def _line(grant: Grant, name: Callable[[str], str], times: str) -> str:
    text = " | ".join(option_text(each, name, times) for each in grant.options)
    chance = f"{grant.chance}% " if grant.chance < 100 else ""
    return chance + text + (f" [{grant.only}]" if grant.only else "")


def typed_form(line: str, name: Callable[[str], str]) -> str:
    """With names in place of ids, as `stored_form` reads it back."""
    grant = grant_of(line)
    return _line(replace(grant, only=PROVISOS[grant.only]), name, "×")


def stored_form(typed: str, identify: Callable[[str], str]) -> str:
    """`identify` gives an id, or else the text itself. "Or" splits options that it knows."""

    def known(text: str) -> bool:
        return identify(_share(text).ref) != _share(text).ref

    def split(option: Option) -> list[Option]:
        words = _pieces(option_text(option, str), r"(?i) (?:or|ou) ")
        is_choice = len(option) == 1 and not known(option[0].ref) and all(map(known, words))
        return [(_share(each),) for each in words] if is_choice else [option]

    grant = grant_of(typed)
    options = tuple(each for option in grant.options for each in split(option))
    return _line(Grant(options, grant.chance, PROVISOS.identify(grant.only)), identify, "x")


def grant_text(line: str, name: Callable[[str], str]) -> str:
    """In words: "Bow or Crossbow (50 %, dwarfs only)"."""
    grant = grant_of(line)
    text = f" {tr('or')} ".join(option_text(each, name) for each in grant.options)
    chance = f"{grant.chance}\u00a0%" if grant.chance < 100 else ""
    remarks = ", ".join(filter(None, (chance, PROVISOS[grant.only])))
    return f"{text} ({remarks})" if remarks else text
