"""Where a unit's bases stand, in millimetres. The front rank is at y = 0."""

from dataclasses import dataclass
from math import ceil, sqrt

from escarmouche.alterrag.catalogue.profiles import Base, Profile
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, head_count

BASE_SIZES: dict[Base, tuple[float, float]] = {
    "infantry": (25, 25),
    "cavalry": (25, 50),
    "large": (37.5, 37.5),
    "creature": (50, 50),
}
DISPERSED_GAP = 25
SHOOTING_RANKS = 2
MOST_DRAWN = 400


@dataclass(frozen=True, slots=True)
class Stand:
    figure: Figure
    x: float
    y: float
    width: float
    depth: float
    may_shoot: bool


def base_of(profile: Profile) -> Base:
    """No source ties a base to a size: this is a guess, unless the profile names its base."""
    if profile.base:
        return profile.base
    if profile.cavalry:
        return "cavalry"
    if profile.size in ("small", "normal"):
        return "infantry"
    return "large" if profile.size == "large" else "creature"


def frontage(unit: MusteredUnit) -> int:
    """The frontage that the player chose, or else about twice the unit's depth."""
    figures = head_count(unit.figures)
    return max(1, min(figures, unit.unit.frontage or ceil(sqrt(2 * figures))))


def stands(unit: MusteredUnit) -> list[Stand]:
    """Equal ranks but the last, with independents in front. Too large a unit gives none."""
    if head_count(unit.figures) > MOST_DRAWN:
        return []
    lines = sorted(unit.figures, key=lambda line: (not line.is_head, not line.is_independent))
    figures = [line for line in lines for _ in range(line.count)]
    across = frontage(unit)
    if unit.heads:
        place = min(across, unit.unit.leader_file or (across + 1) // 2)
        figures.insert(place - 1, figures.pop(0))
    gap = DISPERSED_GAP if unit.unit.formation == "dispersed" else 0
    placed, y = [], 0.0
    for rank, first in enumerate(range(0, len(figures), across)):
        x = deepest = 0.0
        for figure in figures[first : first + across]:
            width, depth = BASE_SIZES[base_of(figure.profile)]
            shoots = not gap and rank < SHOOTING_RANKS
            placed.append(Stand(figure, x, y, width, depth, shoots))
            x, deepest = x + width + gap, max(deepest, depth)
        y += deepest + gap
    return placed


def footprint(placed: list[Stand]) -> tuple[float, float]:
    return (
        max((each.x + each.width for each in placed), default=0),
        max((each.y + each.depth for each in placed), default=0),
    )
