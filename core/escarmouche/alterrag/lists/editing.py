"""The gestures of list building. Each gives a new army, legal or not."""

from collections import Counter
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.option_lists import carried_over, option_list
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.signs import is_crew
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.lists.figures import figure_might
from escarmouche.alterrag.lists.formations import MIGHT_RANGES
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.text import fold
from escarmouche.common.values import inserted, moved, removed, replaced


def with_unit(army: Army, index: int, unit: Unit) -> Army:
    return replace(army, units=replaced(army.units, index, unit))


def with_members(army: Army, index: int, members: tuple[Member, ...]) -> Army:
    return with_unit(army, index, replace(army.units[index], members=members))


def with_member(army: Army, unit: int, index: int, member: Member) -> Army:
    return with_members(army, unit, replaced(army.units[unit].members, index, member))


def _holding(army: Army, profile: Profile) -> tuple[Army, Profile]:
    """The army with a copy of the profile. A copy that it already holds is the one that counts."""
    for held in army.profiles:
        if held.id == profile.id:
            return army, held
    return replace(army, profiles=(*army.profiles, profile)), profile


def new_member(profile: Profile, count: int = 1) -> Member:
    """With a first answer to each choice that its catalogue requires."""
    options = option_list(profile).first_options if profile.rules else ()
    return Member(profile=profile.id, count=count, options=options)


def comes_in_ranks(profile: Profile) -> bool:
    return profile.status == "troop" and not (profile.is_war_machine or is_crew(profile))


def host_for(army: Army, profile: Profile, selected: int | None) -> int | None:
    """The unit that one more figure joins, or None if it makes a unit of its own.

    A servant joins a war machine. An independent joins the selected unit, as does one more of
    that unit's own troops.
    """
    profile, cards = examined(profile), {each.id: examined(each) for each in army.profiles}
    held = [[cards[line.profile] for line in unit.members] for unit in army.units]
    if is_crew(profile):
        machines = [at for at, own in enumerate(held) if any(each.is_war_machine for each in own)]
        return selected if selected in machines else next(reversed(machines), None)
    if selected is None or profile.is_war_machine:
        return None
    is_one_of_them = any(each.type_name == profile.type_name for each in held[selected])
    return selected if profile.status != "troop" or is_one_of_them else None


def add_unit(army: Army, profile: Profile) -> Army:
    """Append a unit of this profile, at the smallest legal size."""
    army, profile = _holding(army, profile)
    profile = examined(profile)
    if comes_in_ranks(profile):
        role = profile.role or ("shock" if profile.cavalry or profile.is_creature else "core")
        least = MIGHT_RANGES[army.army_type, role]["standard"].least
        line = new_member(profile, -(-least // max(1, figure_might(profile))))
        unit = Unit(role=role, formation="standard", members=(line,))
    else:
        unit = Unit(role="support", formation="dispersed", members=(new_member(profile),))
    return replace(army, units=(*army.units, unit))


def add_figure(army: Army, unit: int, profile: Profile) -> Army:
    """Add one figure, on the line of its plain fellows if there is one."""
    army, profile = _holding(army, profile)
    members, new = army.units[unit].members, new_member(profile)
    for index, line in enumerate(members):
        if replace(line, count=1) == new:
            return with_member(army, unit, index, replace(line, count=line.count + 1))
    return with_members(army, unit, (*members, new))


def set_leader(army: Army, unit: int, index: int, *, leader: bool) -> Army:
    """Promote one figure of a line onto a line of its own, or send a leader back to the ranks."""
    members = army.units[unit].members
    line = members[index]
    if leader and line.count > 1:
        members = replaced(members, index, replace(line, count=line.count - 1))
        promoted = replace(line, count=1, leader=True)
        return with_members(army, unit, inserted(members, index + 1, promoted))
    line = replace(line, leader=leader)
    for place, fellows in enumerate(members):
        if not leader and place != index and replace(fellows, count=line.count) == line:
            members = replaced(members, place, replace(line, count=line.count + fellows.count))
            return with_members(army, unit, removed(members, index))
    return with_member(army, unit, index, line)


def move_member(army: Army, unit: int, index: int, *, to_unit: int, before: int) -> Army:
    members = army.units[unit].members
    if unit == to_unit:
        return with_members(army, unit, moved(members, index, before))
    army = with_members(army, unit, removed(members, index))
    return with_members(
        army, to_unit, inserted(army.units[to_unit].members, before, members[index])
    )


def benched(army: Army, unit: int) -> Army:
    return replace(army, units=removed(army.units, unit), bench=(*army.bench, army.units[unit]))


def fielded(army: Army, benched_unit: int) -> Army:
    units = (*army.units, army.bench[benched_unit])
    return replace(army, units=units, bench=removed(army.bench, benched_unit))


@cached_by_identity(1_024)
def _newer(held: Profile, other: Profile) -> Profile | None:
    """Kept, as comparing all the rules of two profiles is slow."""
    same_origin = replace(other, faction=held.faction)
    return None if same_origin == held else same_origin


def outdated_profiles(army: Army, source: Mapping[str, Profile]) -> dict[str, Profile]:
    """The source's version of each profile that the list holds differently."""
    newer = (_newer(held, source[held.id]) for held in army.profiles if held.id in source)
    return {each.id: each for each in newer if each}


def with_profiles_from(army: Army, source: Mapping[str, Profile]) -> Army:
    """Options that were picked from a profile follow its new names and prices. Typed ones stay."""
    newer = outdated_profiles(army, source)
    repriced = {
        (old.id, option): new
        for old in army.profiles
        if old.id in newer
        for option in set(old.options) - set(newer[old.id].options)
        for new in newer[old.id].options
        if new.name == option.name and new not in old.options
    }

    held = {profile.id: profile for profile in army.profiles}

    def updated(line: Member) -> Member:
        if (new := newer.get(line.profile)) and new.rules and held[line.profile].rules:
            line = replace(line, options=carried_over(line.options, held[line.profile], new))
        return replace(
            line, options=tuple(repriced.get((line.profile, o), o) for o in line.options)
        )

    profiles = tuple(newer.get(old.id, old) for old in army.profiles)
    return with_each_member(replace(army, profiles=profiles), updated)


def with_each_member(army: Army, revise: Callable[[Member], Member]) -> Army:
    def revised(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(replace(unit, members=tuple(map(revise, unit.members))) for unit in units)

    return replace(army, units=revised(army.units), bench=revised(army.bench))


def with_exact_ids(army: Army) -> Army:
    """A file may write "GARDE" for the only profile whose id is "garde"."""
    folded = Counter(fold(card.id) for card in army.profiles)
    ids = {fold(card.id): card.id for card in army.profiles if folded[fold(card.id)] == 1}
    return with_each_member(
        army, lambda line: replace(line, profile=ids.get(fold(line.profile), line.profile))
    )


def without_spare_profiles(army: Army, source: Mapping[str, Profile]) -> Army:
    """Drop unused copies, except those that the source could not give back."""
    used = {line.profile for unit in (*army.units, *army.bench) for line in unit.members}
    kept = tuple(held for held in army.profiles if held.id in used or source.get(held.id) != held)
    return army if len(kept) == len(army.profiles) else replace(army, profiles=kept)


def with_deductions(army: Army) -> Army:
    """Its profiles as it is judged with them, for a battle to keep."""
    return replace(army, profiles=tuple(map(examined, army.profiles)))
