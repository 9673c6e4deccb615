"""Units joined to their profiles, with their sums."""

from dataclasses import dataclass

from escarmouche.alterrag.army import Army, Unit
from escarmouche.alterrag.figures import Figure
from escarmouche.common.language import tr


@dataclass(frozen=True, slots=True)
class MusteredUnit:
    index: int
    unit: Unit
    figures: tuple[Figure, ...]

    @property
    def name(self) -> str:
        """The name given, else that of its troops."""
        named = self.troops or self.figures
        if self.unit.name or not named:
            return self.unit.name or tr("Unit {number}", number=self.index + 1)
        return named[0].profile.name

    @property
    def troops(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if not figure.is_independent)

    @property
    def independents(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if figure.is_independent)

    @property
    def heads(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if figure.is_head)

    @property
    def cost(self) -> int:
        return sum(figure.count * figure.cost for figure in self.figures)

    @property
    def might(self) -> int:
        return total_might(self.figures)


def head_count(figures: tuple[Figure, ...]) -> int:
    return sum(figure.count for figure in figures)


def total_might(figures: tuple[Figure, ...]) -> int:
    return sum(figure.count * figure.might for figure in figures)


def muster(army: Army) -> tuple[MusteredUnit, ...]:
    profiles = {profile.id: profile for profile in army.profiles}
    return tuple(
        MusteredUnit(
            index,
            unit,
            tuple(Figure(line, profiles[line.profile], army.rulings) for line in unit.members),
        )
        for index, unit in enumerate(army.units)
    )
