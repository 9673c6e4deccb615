"""Two lists side by side."""

from collections.abc import Callable

from escarmouche.alterrag.lists.unit_totals import MusteredUnit

Pair = tuple[MusteredUnit | None, MusteredUnit | None]


def makeup(unit: MusteredUnit) -> object:
    """What a unit is on the table, whatever its name and the ids of its profiles."""
    lines = sorted(
        (
            line.profile.name,
            line.count,
            line.cost,
            line.member.leader,
            [each.name for each in line.member.options],
        )
        for line in unit.figures
    )
    return unit.unit.role, unit.unit.formation, lines


def paired(
    left: tuple[MusteredUnit, ...], right: tuple[MusteredUnit, ...], *, fill: bool = False
) -> list[Pair]:
    """Identical units pair first, then by name, then by troops, and with `fill` any left over."""
    partners: dict[int, MusteredUnit] = {}
    free = {unit.index: unit for unit in right}
    likenesses: tuple[Callable[[MusteredUnit], object], ...] = (
        makeup,
        lambda unit: unit.name,
        lambda unit: unit.types[:1],
        *([lambda _: None] if fill else []),
    )
    for likeness in likenesses:
        traits = {index: likeness(unit) for index, unit in free.items()}
        for unit in (each for each in left if each.index not in partners):
            own = likeness(unit)
            if (match := next((at for at in free if traits[at] == own), None)) is not None:
                partners[unit.index] = free.pop(match)
    return [
        *((unit, partners.get(unit.index)) for unit in left),
        *((None, unit) for unit in free.values()),
    ]
