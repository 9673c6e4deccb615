"""Units joined to their profiles, with their sums."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.allies import home_faction
from escarmouche.alterrag.lists.army import Army, Member, Rulings, Unit
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.outfits import Appraisal, appraise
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
    def allies_cost(self) -> int:
        return sum(figure.count * figure.cost for figure in self.figures if figure.is_ally)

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
    index: int,
    unit: Unit,
    profiles: Mapping[str, Profile],
    rulings: Rulings,
    appraisal: Appraisal | None = None,
    home: str | None = None,
) -> MusteredUnit:
    """`appraisal` gives the prices in the whole list, and `home` its own faction."""

    def figure(line: int, member: Member) -> Figure:
        profile = profiles[member.profile]
        outfit = appraisal.outfit((index, line)) if appraisal else None
        is_ally = home is not None and profile.faction not in ("", home)
        return Figure(member, profile, rulings, outfit, is_ally)

    return MusteredUnit(index, unit, tuple(starmap(figure, enumerate(unit.members))))


def muster(army: Army, *, bench: bool = False, as_stored: bool = False) -> tuple[MusteredUnit, ...]:
    """A battle takes its profiles `as_stored`, since its turns were played with them."""
    profiles = {each.id: each if as_stored else examined(each) for each in army.profiles}
    appraisal, home = appraise(army, bench=bench), home_faction(army.faction, army.units, profiles)
    return tuple(
        muster_unit(index, unit, profiles, army.rulings, appraisal, home)
        for index, unit in enumerate(army.bench if bench else army.units)
    )
