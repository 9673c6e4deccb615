"""Which of a unit's figures shoot, fight and are hit, when the players do not say."""

from collections.abc import Callable, Mapping

from escarmouche.alterrag.catalogue.cards import line_name
from escarmouche.alterrag.catalogue.entries import Weapon
from escarmouche.alterrag.lists.layout import SHOOTING_RANKS, frontage
from escarmouche.alterrag.play.state import Force, Rank

# At each end of the enemy's front, one more figure reaches a corner.
_CORNERS = 2


def front(force: Force) -> int:
    """The figures of its first rank. A dispersed unit has no ranks, so all of them count."""
    figures = sum(each.standing + each.lingering for each in force.ranks)
    return figures if force.formation == "dispersed" else min(figures, frontage(force.listed))


def usual_line(force: Force) -> int:
    """The one that takes blows and shots: its most numerous troops, and independents last."""

    def preference(at: int) -> tuple[bool, bool, int]:
        rank = force.ranks[at]
        return not rank.standing, rank.figure.is_independent, -rank.standing

    return min(range(len(force.ranks)), key=preference, default=0)


def standing_lines(force: Force) -> dict[str, str]:
    """The names of the lines that can still be hit, by their place."""
    return {str(at): line_name(each.figure) for at, each in enumerate(force.ranks) if each.standing}


def _filled(force: Force, places: int, able: Callable[[int, Rank], int]) -> dict[int, int]:
    """So many places, by line. Independents stand in front."""
    counts = {}
    for at in sorted(
        range(len(force.ranks)), key=lambda at: not force.ranks[at].figure.is_independent
    ):
        if count := min(places, able(at, force.ranks[at])):
            counts[at], places = count, places - count
    return counts


def shooters(force: Force, shots: int | None = None) -> dict[int, int]:
    """By line: all who have AIM, within the first two ranks unless the unit is dispersed."""
    places = SHOOTING_RANKS * front(force) if shots is None else shots
    return _filled(
        force, places, lambda _, rank: 0 if rank.figure.card.aim is None else rank.standing
    )


def in_contact(
    force: Force, enemy: Force, fighters: int | None = None, busy: Mapping[int, int] | None = None
) -> dict[int, int]:
    """By line: its first rank, as far as the enemy's front allows, less those `busy` elsewhere."""
    places = min(front(force), front(enemy) + _CORNERS) if fighters is None else fighters
    return _filled(
        force, places, lambda at, rank: max(0, rank.may_strike - (busy or {}).get(at, 0))
    )


def missile_weapon(rank: Rank) -> Weapon | None:
    return next((each for each in rank.figure.weapons if each.ranges), None)


def melee_strength(force: Force, rank: Rank) -> int | None:
    """That of his lance while his unit charges, else that of his card."""
    bonus = force.modifiers.get("str", 0)
    lances = (
        each.strength + bonus for each in rank.figure.weapons if each.charge and each.strength
    )
    own = rank.figure.card.strength
    return next(lances, own) if force.is_charging else own
