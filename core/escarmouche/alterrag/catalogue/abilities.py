"""The abilities that Alter'Rag gives a rule for, however a card spells them."""

import re
from difflib import get_close_matches
from functools import lru_cache

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.terms import ABILITIES
from escarmouche.common.text import fold
from escarmouche.common.vocabulary import shipped_table


def ability_stem(ability: str) -> str:
    """Its name without brackets or a value: "(Implacable/2)" is "Implacable"."""
    return ability.split("/")[0].strip("()[] .") or ability


@lru_cache(maxsize=4096)
def ability_key(ability: str) -> str:
    """The id of one of Alter'Rag's own abilities, even with a slip in it, else the folded name."""
    stem = ability_stem(ability)
    spellings = (stem, stem.replace(" ", "-"), stem.replace("-", " "))
    close = get_close_matches(fold(stem).replace(" ", "-"), ABILITIES.spellings(), 1, 0.95)
    keys = map(ABILITIES.identify, (*spellings, *close))
    return next((key for key in keys if key in ABILITIES), fold(stem))


def ability_value(profile: Profile, key: str) -> int | None:
    """The X of an ability, 0 if it has none, or None if the profile lacks the ability."""
    for ability in profile.abilities:
        if ability_key(ability) == key:
            found = re.search(r"/\s*([0-9]{1,3})", ability)
            return int(found[1]) if found else 0
    return None


@lru_cache(maxsize=4096)
def abilities_granted(item: str) -> tuple[str, ...]:
    """The ids of those that an item brings, as a sword-axe brings the killing blow."""
    words, grants = fold(item).replace("-", " "), shipped_table("alterrag/hints.toml")["grants"]
    return tuple(key for key, names in grants.items() if any(each in words for each in names))
