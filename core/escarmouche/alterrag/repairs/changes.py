"""Single changes to a list's units, each with its description. None is judged here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import get_args

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Profile, Role
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.lists.breaches import may_serve_as
from escarmouche.alterrag.lists.figures import figure_might, leader_surcharge
from escarmouche.alterrag.lists.formations import MIGHT_RANGES, might_bounds
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import FORMATIONS, ROLES
from escarmouche.common.language import Message
from escarmouche.common.values import inserted, removed, replaced

MOST_ON_A_LINE = 9_999
_MOST_PROFILES = 40
_MOST_HOSTS = 3


@dataclass(frozen=True, slots=True)
class Change:
    """`points` are those that it adds to the list or takes from it."""

    description: Message
    army: Army
    points: int = 0


def _of(unit: MusteredUnit, what: Message, army: Army, points: int = 0) -> Change:
    name = unit.unit.name or f"{unit.index + 1}. {unit.name}"
    return Change(Message("{label}: {value}", label=name, value=what), army, points)


def _pooled(members: Iterable[Member]) -> tuple[Member, ...]:
    lines: list[Member] = []
    for member in members:
        for at, line in enumerate(lines):
            count = line.count + member.count
            if replace(member, count=line.count) == line and count <= MOST_ON_A_LINE:
                lines[at] = replace(line, count=count)
                break
        else:
            lines.append(member)
    return tuple(lines)


def _less(members: tuple[Member, ...], line: int, count: int) -> tuple[Member, ...]:
    if left := members[line].count - count:
        return replaced(members, line, replace(members[line], count=left))
    return removed(members, line)


def _left_with(army: Army, unit: int, members: tuple[Member, ...]) -> Army:
    """Remove the unit if it has no member left."""
    if members:
        return editing.with_members(army, unit, members)
    return replace(army, units=removed(army.units, unit))


def recount(army: Army, unit: MusteredUnit, line: int, by: int) -> Iterator[Change]:
    figure = unit.figures[line]
    if not by or not 0 <= figure.count + by <= MOST_ON_A_LINE:
        return
    name = figure.profile.name
    if by > 0:
        what = Message("add {count} × {name}", count=by, name=name)
    elif figure.member.leader:
        what = Message("remove {count} × {name}, leader", count=-by, name=name)
    else:
        what = Message("remove {count} × {name}", count=-by, name=name)
    members = _less(unit.unit.members, line, -by)
    yield _of(unit, what, _left_with(army, unit.index, members), abs(by) * figure.cost)


def substitute(army: Army, unit: MusteredUnit, line: int, profile: Profile) -> Iterator[Change]:
    figure = unit.figures[line]
    if profile.id != figure.profile.id and editing.comes_in_ranks(profile):
        new = replace(editing.new_member(profile, figure.count), leader=figure.member.leader)
        what = Message("replace {old} with {new}", old=figure.profile.name, new=profile.name)
        edited = editing.with_member(army, unit.index, line, new)
        yield _of(unit, what, edited, figure.count * abs(profile.cost - figure.equipped_cost))


def enlist(army: Army, unit: MusteredUnit, profile: Profile) -> Iterator[Change]:
    members = _pooled((*unit.unit.members, editing.new_member(profile)))
    what = Message("add {count} × {name}", count=1, name=profile.name)
    yield _of(unit, what, editing.with_members(army, unit.index, members), profile.cost)


def regroupings(army: Army, unit: MusteredUnit) -> Iterator[Change]:
    """Every other role and formation that its profiles and the army type allow."""
    old = unit.unit
    for role in get_args(Role):
        if all(may_serve_as(figure.profile, role) for figure in unit.figures):
            for formation in MIGHT_RANGES[army.army_type, role]:
                names = {"role": ROLES.term(role), "formation": FORMATIONS.term(formation)}
                if role == old.role:
                    what = Message("change formation to “{formation}”", **names)
                elif formation == old.formation:
                    what = Message("field as “{role}”", **names)
                else:
                    what = Message("field as “{role}”, in formation “{formation}”", **names)
                if (new := replace(old, role=role, formation=formation)) != old:
                    yield _of(unit, what, editing.with_unit(army, unit.index, new))


def demotions(army: Army, unit: MusteredUnit) -> Iterator[Change]:
    for line, figure in enumerate(unit.figures):
        if figure.member.leader:
            members = _pooled(
                replaced(unit.unit.members, line, replace(figure.member, leader=False))
            )
            what = Message("{name} is no longer a leader", name=figure.profile.name)
            edited = editing.with_members(army, unit.index, members)
            yield _of(unit, what, edited, figure.count * figure.surcharge)


def promotions(army: Army, unit: MusteredUnit) -> Iterator[Change]:
    for line, figure in enumerate(() if unit.heads else unit.figures):
        if not figure.profile.is_creature:
            what = Message("promote 1 × {name} to leader", name=figure.profile.name)
            edited = editing.set_leader(army, unit.index, line, leader=True)
            yield _of(unit, what, edited, leader_surcharge(figure.profile))


def option_drops(army: Army, unit: MusteredUnit) -> Iterator[Change]:
    for line, member in enumerate(unit.unit.members):
        for at, option in enumerate(member.options):
            name = unit.figures[line].profile.name
            what = Message("remove {option} from {name}", option=option.name, name=name)
            plainer = replace(member, options=removed(member.options, at))
            edited = editing.with_member(army, unit.index, line, plainer)
            yield _of(unit, what, edited, member.count * option.cost)


def completion(army: Army, unit: MusteredUnit, line: int) -> Iterator[Change]:
    """Make the choices that the member's catalogue requires."""
    figure = unit.figures[line]
    options = option_list(figure.profile).completed(figure.member.options)
    if added := options[len(figure.member.options) :]:
        names = ", ".join(each.name for each in added)
        what = Message("give {option} to {name}", option=names, name=figure.profile.name)
        edited = editing.with_member(
            army, unit.index, line, replace(figure.member, options=options)
        )
        yield _of(unit, what, edited, figure.count * sum(each.cost for each in added))


def disband(army: Army, unit: MusteredUnit) -> Iterator[Change]:
    yield _of(unit, Message("remove the unit"), _left_with(army, unit.index, ()), unit.cost)


def split(army: Army, unit: MusteredUnit) -> Iterator[Change]:
    """Half of each line of troops makes a second unit."""
    kept, parted = [], []
    for figure in unit.figures:
        half = 0 if figure.is_independent else figure.count // 2
        kept.append(replace(figure.member, count=figure.count - half))
        parted += [replace(figure.member, count=half)] if half else []
    if parted:
        units = editing.with_members(army, unit.index, tuple(kept)).units
        second = replace(unit.unit, name="", members=tuple(parted))
        units = inserted(units, unit.index + 1, second)
        yield _of(unit, Message("split in two"), replace(army, units=units))


def merge(army: Army, unit: MusteredUnit, into: MusteredUnit) -> Iterator[Change]:
    joined = editing.with_members(
        army, into.index, _pooled((*into.unit.members, *unit.unit.members))
    )
    what = Message("merge into {number}. {name}", number=into.index + 1, name=into.name)
    yield _of(unit, what, _left_with(joined, unit.index, ()))


def transfer(
    army: Army, unit: MusteredUnit, line: int, into: MusteredUnit | None
) -> Iterator[Change]:
    """One figure goes to another unit, or stands alone as support."""
    mover, name = replace(unit.unit.members[line], count=1), unit.figures[line].profile.name
    if into:
        army = editing.with_members(army, into.index, _pooled((*into.unit.members, mover)))
        what = Message(
            "move 1 × {name} to {number}. {unit}", name=name, number=into.index + 1, unit=into.name
        )
    else:
        alone = Unit(role="support", formation="dispersed", members=(mover,))
        army = replace(army, units=(*army.units, alone))
        what = Message("field 1 × {name} alone, as support", name=name)
    yield _of(unit, what, _left_with(army, unit.index, _less(unit.unit.members, line, 1)))


def new_units(army: Army, profile: Profile, roles: Iterable[Role]) -> Iterator[Change]:
    """A unit of this profile in each of these roles and their formations, at its smallest."""
    for role in (role for role in roles if may_serve_as(profile, role)):
        for formation, bounds in MIGHT_RANGES[army.army_type, role].items():
            count = -(-bounds.least // max(1, figure_might(profile)))
            if editing.comes_in_ranks(profile) or count == 1:
                unit = Unit(
                    role=role,
                    formation=formation,
                    members=(editing.new_member(profile, count),),
                )
                what = Message(
                    "Add a unit of {count} × {name} ({role}, {formation})",
                    count=count,
                    name=profile.name,
                    role=ROLES.term(role),
                    formation=FORMATIONS.term(formation),
                )
                yield Change(what, replace(army, units=(*army.units, unit)), count * profile.cost)


def reinforcements(
    army: Army, units: Sequence[MusteredUnit], points: int, spare: Callable[[str], int]
) -> Iterator[Change]:
    """`spare` gives how many more figures of a profile may be fielded."""
    for unit in units:
        room = (might_bounds(army.army_type, unit) or (0, 0))[1] - unit.might
        for line, figure in enumerate(unit.figures):
            if figure.cost and not figure.is_independent and editing.comes_in_ranks(figure.profile):
                most = min(room // max(1, figure.might), spare(figure.profile.id))
                yield from recount(army, unit, line, max(0, min(points // figure.cost, most)))
        yield from promotions(army, unit)


def newcomers(
    army: Army, units: Sequence[MusteredUnit], points: int, profiles: Iterable[Profile]
) -> Iterator[Change]:
    affordable = (card for card in profiles if card.cost <= points)
    for card in sorted(affordable, key=lambda card: -card.cost)[:_MOST_PROFILES]:
        yield from new_units(army, card, get_args(Role))
        if card.status != "troop":
            hosts = (unit for unit in units if unit.troops and not (card.commander and unit.heads))
            for unit in islice(hosts, _MOST_HOSTS):
                yield from enlist(army, unit, card)
