"""Units joined to their profiles, with their sums."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army, Rulings, Unit
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.common.language import tr
from escarmouche.common.text import fold


@dataclass(frozen=True)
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

    @cached_property
    def troops(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if not figure.is_independent)

    @cached_property
    def independents(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if figure.is_independent)

    @cached_property
    def heads(self) -> tuple[Figure, ...]:
        return tuple(figure for figure in self.figures if figure.is_head)

    @cached_property
    def cost(self) -> int:
        return sum(figure.count * figure.cost for figure in self.figures)

    @cached_property
    def independent_cost(self) -> int:
        return sum(figure.count * figure.independent_cost for figure in self.figures)

    @cached_property
    def types(self) -> tuple[tuple[str, str, bool], ...]:
        """Each type that it counts under: folded, as written, and whether as cavalry."""
        cards = (figure.profile for figure in self.troops or self.figures[:1])
        return tuple(
            (fold(card.type_name), card.type_name, card.cavalry or card.is_creature)
            for card in cards
        )

    @cached_property
    def might(self) -> int:
        return total_might(self.figures)


def head_count(figures: tuple[Figure, ...]) -> int:
    return sum(figure.count for figure in figures)


def total_might(figures: tuple[Figure, ...]) -> int:
    return sum(figure.count * figure.might for figure in figures)


def muster_unit(
    index: int, unit: Unit, profiles: Mapping[str, Profile], rulings: Rulings
) -> MusteredUnit:
    return MusteredUnit(
        index, unit, tuple(Figure(line, profiles[line.profile], rulings) for line in unit.members)
    )


def muster(army: Army, *, bench: bool = False) -> tuple[MusteredUnit, ...]:
    profiles = {profile.id: profile for profile in army.profiles}
    return tuple(
        muster_unit(index, unit, profiles, army.rulings)
        for index, unit in enumerate(army.bench if bench else army.units)
    )
