"""The words on a card that tell what its figure is."""

import re
from functools import cache, lru_cache
from typing import Any

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.text import fold
from escarmouche.common.vocabulary import shipped_table


def hints(table: str) -> dict[str, Any]:
    found: dict[str, Any] = shipped_table("alterrag/hints.toml")[table]
    return found


@lru_cache(maxsize=4_096)
def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", fold(text)))


@cache
def _pattern(table: str, kind: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(hints(table)[kind])})s?\b")


def is_named(profile: Profile, kind: str) -> bool:
    return _pattern("name", kind).search(_words(profile.name)) is not None


def ability_of(profile: Profile, kind: str, table: str = "ability") -> str:
    """The first of its abilities that is of this kind, if any."""
    parts = (part for each in profile.abilities for part in re.split(r",(?![0-9])", each))
    return next((each for each in parts if _pattern(table, kind).fullmatch(_words(each))), "")


def is_crew(profile: Profile) -> bool:
    return profile.status == "troop" and not profile.is_war_machine and is_named(profile, "crew")


def _paths_in(text: str) -> set[str]:
    words = _words(text).split()
    paths = hints("magic")["paths"]
    return {each[0] for each in paths if any(word.startswith(tuple(each)) for word in words)}


def is_outside_his_paths(profile: Profile, path: str) -> bool | None:
    """None where the card gives no path, or where this one's name is not known."""
    if any(word.startswith(tuple(hints("magic")["open_to_all"])) for word in _words(path).split()):
        return False
    ranked = [
        each for each in profile.abilities if _pattern("ability", "magician").search(_words(each))
    ]
    # A list of paths is cut at its commas like any list of abilities.
    own = _paths_in(" ".join(profile.abilities)) if _paths_in(" ".join(ranked)) else set()
    wanted = _paths_in(path)
    return not own & wanted if own and wanted else None


def is_staff(profile: Profile) -> bool:
    """A musician or a standard-bearer."""
    return is_named(profile, "staff") or bool(ability_of(profile, "staff"))
