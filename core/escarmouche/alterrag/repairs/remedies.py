"""Which changes are worth trying against each violation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from escarmouche.alterrag.catalogue.profiles import Profile, Role
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.breaches import MOST_INDEPENDENTS, may_serve_as
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.formations import might_bounds
from escarmouche.alterrag.lists.limits import ARMY_LIMITS, Remedy
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, head_count, total_might
from escarmouche.alterrag.repairs import changes
from escarmouche.alterrag.repairs.changes import Change

_Changes = Iterator[Change]
# Hosts and mergers tried for one unit, so that a long list does not square the work.
_MOST_PARTNERS = 3


@dataclass(frozen=True, slots=True)
class Case:
    """`recruits` are the profiles that a new unit may be made of."""

    army: Army
    units: Sequence[MusteredUnit]
    finding: Finding
    recruits: Sequence[Profile]

    @property
    def suspects(self) -> Sequence[MusteredUnit]:
        return [self.units[at] for at in self.finding.involved] or self.units


def _enough(amount: int, each: int) -> int:
    return max(0, -(-amount // each)) if each else 0


def _make_core(case: Case) -> _Changes:
    for unit in (each for each in case.units if each.unit.role != "core"):
        for change in changes.regroupings(case.army, unit):
            if change.army.units[unit.index].role == "core":
                yield change


def _each_suspect(make: Callable[[Army, MusteredUnit], _Changes]) -> Callable[[Case], _Changes]:
    return lambda case: (change for unit in case.suspects for change in make(case.army, unit))


_regroup = _each_suspect(changes.regroupings)
_disband, _demote, _promote, _split, _drop_options = map(
    _each_suspect,
    (changes.disband, changes.demotions, changes.promotions, changes.split, changes.option_drops),
)


def _resize(case: Case) -> _Changes:
    for unit in case.suspects:
        least, most = might_bounds(case.army.army_type, unit) or (0, unit.might)
        for line, figure in enumerate(unit.figures):
            if not figure.is_independent:
                yield from changes.recount(
                    case.army, unit, line, _enough(least - unit.might, figure.might)
                )
            over = {_enough(unit.might - most, figure.might), head_count(unit.figures) - most}
            for count in sorted(each for each in over if each > 0):
                yield from changes.recount(case.army, unit, line, -min(figure.count, count))


def _remove_lines(case: Case) -> _Changes:
    for unit in (each for each in case.suspects if len(each.figures) > 1):
        for line, figure in enumerate(unit.figures):
            yield from changes.recount(case.army, unit, line, -figure.count)


def _thin_independents(case: Case) -> _Changes:
    for unit in case.suspects:
        surplus = (
            1,
            head_count(unit.independents) - MOST_INDEPENDENTS,
            head_count(unit.heads) - 1,
        )
        for line, figure in enumerate(unit.figures):
            if figure.is_independent or figure.is_head:
                for count in sorted({*surplus, _enough(case.finding.gap, figure.independent_cost)}):
                    yield from changes.recount(
                        case.army, unit, line, -min(figure.count, max(0, count))
                    )


def _outnumber_independents(case: Case) -> _Changes:
    for unit in case.suspects:
        short = total_might(unit.independents) - total_might(unit.troops)
        for line, figure in enumerate(unit.figures):
            if not figure.is_independent:
                yield from changes.recount(case.army, unit, line, _enough(short, figure.might))


def _transfer(case: Case) -> _Changes:
    for unit in case.suspects:
        hosts = [each for each in case.units if each is not unit and each.troops and not each.heads]
        for line, figure in enumerate(unit.figures):
            if figure.profile.status != "troop":
                for host in (None, *hosts[:_MOST_PARTNERS]):
                    yield from changes.transfer(case.army, unit, line, host)


def _merge(case: Case) -> _Changes:
    """Into a unit of the same troops, or for independents into any unit."""
    for unit in case.suspects:
        hosts = [
            each
            for each in case.units
            if each is not unit
            and (not unit.troops or each.types[:1] == unit.types[:1])
            and not (each.heads and unit.heads)
            and all(may_serve_as(line.profile, each.unit.role) for line in unit.figures)
        ]
        for host in sorted(hosts, key=lambda each: each.might)[:_MOST_PARTNERS]:
            yield from changes.merge(case.army, unit, host)


def _trim(case: Case) -> _Changes:
    """Enough figures to meet the budget, or as many as the unit can spare."""
    for unit in case.units:
        least = (might_bounds(case.army.army_type, unit) or (0, 0))[0]
        for line, figure in enumerate(unit.figures):
            spare = (unit.might - least) // figure.might if figure.might else figure.count
            count = min(figure.count, max(0, spare), _enough(case.finding.gap, figure.cost))
            yield from changes.recount(case.army, unit, line, -count)


def _swell_core(case: Case) -> _Changes:
    for unit in (each for each in case.units if each.unit.role == "core"):
        most = (might_bounds(case.army.army_type, unit) or (0, 0))[1]
        for line, figure in enumerate(unit.figures):
            if not figure.is_independent:
                room = max(0, most - unit.might) // max(1, figure.might)
                # When shares are of the points spent, each figure added raises the share needed.
                for gap in {case.finding.gap, _enough(100 * case.finding.gap, 85)}:
                    yield from changes.recount(
                        case.army, unit, line, min(room, _enough(gap, figure.cost))
                    )


def _split_core(case: Case) -> _Changes:
    for unit in (each for each in case.units if each.unit.role == "core"):
        yield from changes.split(case.army, unit)


def _recruit(*roles: Role) -> Callable[[Case], _Changes]:
    return lambda case: (
        change for card in case.recruits for change in changes.new_units(case.army, card, roles)
    )


def _thin_culprits(case: Case) -> _Changes:
    """As many figures as the limit is missed by, or their whole line."""
    for at, line in reversed(case.finding.lines):
        count = case.units[at].figures[line].count
        for number in dict.fromkeys((min(count, case.finding.gap), count)):
            yield from changes.recount(case.army, case.units[at], line, -number)


def _substitute(case: Case) -> _Changes:
    for at, line in case.finding.lines if case.finding.unit is not None else ():
        for card in case.recruits if case.units[at].figures[line].profile.status == "troop" else ():
            yield from changes.substitute(case.army, case.units[at], line, card)


def _complete(case: Case) -> _Changes:
    for at, line in case.finding.lines:
        yield from changes.completion(case.army, case.units[at], line)


def _trim_allies(case: Case) -> _Changes:
    for unit in case.suspects:
        for line, figure in enumerate(unit.figures):
            if figure.is_ally:
                count = min(figure.count, _enough(case.finding.gap, figure.cost))
                yield from changes.recount(case.army, unit, line, -count)


_BY_NAME: dict[Remedy, Callable[[Case], _Changes]] = {
    "trim": _trim,
    "trim-allies": _trim_allies,
    "drop-options": _drop_options,
    "demote": _demote,
    "thin-independents": _thin_independents,
    "disband": _disband,
    "merge": _merge,
    "split": _split,
    "split-core": _split_core,
    "regroup": _regroup,
    "make-core": _make_core,
    "swell-core": _swell_core,
    "recruit": _recruit(*get_args(Role)),
    "recruit-core": _recruit("core"),
}
REMEDIES: dict[str, tuple[Callable[[Case], _Changes], ...]] = {
    **{each.code: tuple(_BY_NAME[name] for name in each.remedies) for each in ARMY_LIMITS},
    "role-not-allowed": (_regroup, _remove_lines, _disband),
    "formation-not-allowed": (_regroup, _disband),
    "compact-discipline": (_regroup, _demote, _promote, _remove_lines, _disband),
    "might-range": (_resize, _regroup, _promote, _split, _merge, _disband),
    "too-many-independents": (_demote, _transfer, _thin_independents, _disband),
    "independents-might": (
        _outnumber_independents,
        _demote,
        _transfer,
        _thin_independents,
        _disband,
    ),
    "catalogue-limit": (_thin_culprits, _substitute, _disband),
    "option-limit": (_complete, _drop_options, _thin_culprits),
    "leader-creature": (_demote,),
    "several-leaders": (_demote, _transfer, _thin_independents, _disband),
}


def remedies(case: Case) -> _Changes:
    for remedy in REMEDIES.get(case.finding.code, ()):
        yield from remedy(case)
