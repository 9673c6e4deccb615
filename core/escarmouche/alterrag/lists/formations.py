"""Which formations a unit may take, and at what Might."""

from dataclasses import dataclass

from escarmouche.alterrag.catalogue.profiles import ArmyType, Role
from escarmouche.alterrag.lists.army import Formation
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.explained import Explained
from escarmouche.common.language import Message


@dataclass(frozen=True, slots=True)
class MightRange:
    """`most` is None for a compact unit, whose cap comes from Discipline."""

    least: int
    most: int | None


_SHOCK: dict[Formation, MightRange] = {
    "standard": MightRange(5, 20),
    "dispersed": MightRange(3, 12),
}
_SUPPORT: dict[Formation, MightRange] = {
    "standard": MightRange(5, 12),
    "dispersed": MightRange(1, 6),
}
_COMPACT = MightRange(5, None)

MIGHT_RANGES: dict[tuple[ArmyType, Role], dict[Formation, MightRange]] = {
    ("regimental", "core"): {"standard": MightRange(10, 40), "compact": _COMPACT},
    ("regimental", "shock"): {**_SHOCK, "compact": _COMPACT},
    ("regimental", "support"): _SUPPORT,
    ("horde", "core"): {"standard": MightRange(10, 40), "dispersed": MightRange(5, 20)},
    ("horde", "shock"): _SHOCK,
    ("horde", "support"): _SUPPORT,
}


def is_construct_unit(unit: MusteredUnit) -> bool:
    figures = unit.troops or unit.figures
    return bool(figures) and all(figure.profile.construct for figure in figures)


def commanding_discipline(unit: MusteredUnit) -> int:
    """The best DIS among the heads, or in the unit if it has none. A dash counts as 0."""
    return max((figure.card.discipline or 0 for figure in unit.heads or unit.figures), default=0)


def undisciplined(unit: MusteredUnit) -> list[str]:
    """The profiles whose lack of Discipline forbids the compact formation."""
    if is_construct_unit(unit):
        return []
    culprits = [
        figure for figure in unit.troops if not (figure.card.discipline or figure.card.construct)
    ]
    if not commanding_discipline(unit):
        culprits += unit.heads or unit.figures
    return list(dict.fromkeys(figure.profile.name for figure in culprits))


def compact_cap(unit: MusteredUnit) -> Explained[int]:
    """3 + 2 × DIS. For constructs, 3 × DIS, or 6 without Discipline."""
    discipline = commanding_discipline(unit)
    if not is_construct_unit(unit):
        cap = 3 + 2 * discipline
        step = Message("3 + 2 × DIS {dis} = {cap}", dis=discipline, cap=cap)
    elif discipline:
        cap = 3 * discipline
        step = Message("constructs: 3 × DIS {dis} = {cap}", dis=discipline, cap=cap)
    else:
        cap = 6
        step = Message("constructs led without DIS: 6")
    return Explained(cap, (step,))


def might_bounds(army_type: ArmyType, unit: MusteredUnit) -> tuple[int, int] | None:
    """The least and the most for this unit as it stands, or None if its formation is forbidden."""
    allowed = MIGHT_RANGES[army_type, unit.unit.role].get(unit.unit.formation)
    if allowed is None:
        return None
    return allowed.least, compact_cap(unit).value if allowed.most is None else allowed.most
