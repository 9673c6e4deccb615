"""What one kind of fighter must test on meeting others."""

from functools import lru_cache
from typing import NamedTuple

from escarmouche.warhammer.character.kin import Nature
from escarmouche.warhammer.traits import TraitId, traits

_DISLIKES: tuple[TraitId, ...] = ("hatred", "animosity")
_SIZES = ("small", "normal", "large")
# Details that only the game master can judge.
_LEFT_OPEN = ("at-will", "uncontrolled")


class Meeting(NamedTuple):
    """Each cause is a key, such as "hatred: dwarfs" or "fear: Troll", that one test settles."""

    dislikes: tuple[str, ...]
    terrors: tuple[str, ...]
    fears: tuple[str, ...]
    # With "frenzy" and "stupidity", if he is prone to them.
    causes: frozenset[str]


def _causes(trait: TraitId, foe: Nature, own: Nature) -> bool:
    return any(
        _SIZES.index(own.size) < _SIZES.index(foe.size)
        if detail == "smaller"
        else foe.means(detail, own)
        for detail in foe.traits.get(trait, ())
    )


@lru_cache(maxsize=1_024)
def meeting(own: Nature, foes: tuple[Nature, ...]) -> Meeting:
    def keys(kind: str, causes: list[Nature]) -> tuple[str, ...]:
        is_spared = own.has("fearless") or not has_a_mind
        return () if is_spared else tuple({f"{kind}: {each.race}"[:200]: 0 for each in causes})

    has_a_mind = not own.has("immune-to-psychology")
    dislikes = tuple(
        f"{trait}: {detail}"[:200]
        for trait in _DISLIKES
        for detail in own.traits.get(trait, ())
        if has_a_mind and any(own.means(detail, foe) for foe in foes)
    )
    terrors = keys("terror", [foe for foe in foes if _causes("causes-terror", foe, own)])
    feared = own.traits.get("afraid-of", ())
    fears = keys(
        "fear",
        [
            foe
            for foe in foes
            if _causes("causes-fear", foe, own) or any(own.means(each, foe) for each in feared)
        ],
    )
    prone: tuple[TraitId, ...] = ("stupidity", "frenzy") if has_a_mind else ("stupidity",)
    stresses = (each for each in prone if foes and "" in own.traits.get(each, ()))
    return Meeting(dislikes, terrors, fears, frozenset((*dislikes, *terrors, *fears, *stresses)))


@lru_cache(maxsize=256)
def left_to_the_game_master(own: Nature) -> tuple[str, ...]:
    """The traits to recall as he comes into a fight."""
    return tuple(
        f"{key}: {details[0]}".removesuffix(": ")[:200]
        for key, details in own.traits.items()
        if key not in traits() or traits()[key].remind == "start" or details[0] in _LEFT_OPEN
    )
