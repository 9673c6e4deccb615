"""Choices that an army makes once for all its figures: a crusade, a barony, an affiliation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army, Member
from escarmouche.alterrag.lists.editing import with_each_member
from escarmouche.alterrag.lists.outfits import appraise
from escarmouche.alterrag.lists.unit_totals import muster


@dataclass(frozen=True, slots=True)
class ArmyGroup:
    """`default` is what a list has until it chooses, which may be nothing."""

    name: str
    choices: tuple[str, ...]
    default: str


def army_groups(profiles: Iterable[Profile]) -> list[ArmyGroup]:
    groups: dict[str, ArmyGroup] = {}
    for group in (
        each for card in profiles if card.rules for each in option_list(card).root.army_groups
    ):
        old = groups.get(group.name, ArmyGroup(group.name, (), ""))
        names = dict.fromkeys((*old.choices, *(each.name for each in group.choices)))
        defaults = (each.name for each in group.choices if group.entry.default in each.ids)
        default = old.default or (next(defaults, "") if group.minimums else "")
        groups[group.name] = ArmyGroup(group.name, tuple(names), default)
    return list(groups.values())


def choices_in_force(army: Army) -> dict[str, str]:
    """By the name of each group, what the list's figures have of it."""
    picks = (each for root in appraise(army).evaluation.roots for each in root.children)
    found: dict[str, str] = {}
    for offer in (each.offer for each in picks):
        if (group := offer.army_group) and (group.name not in found or offer.name in army.choices):
            found[group.name] = offer.name
    return found


def chosen_in(army: Army, group: ArmyGroup) -> str:
    own = next((name for name in army.choices if name in group.choices), "")
    return own or choices_in_force(army).get(group.name, group.default)


def _without(army: Army, is_dropped: Callable[[Offer], bool]) -> Army:
    profiles = {each.id: each for each in army.profiles}

    def plainer(member: Member) -> Member:
        if not (member.options and profiles[member.profile].rules):
            return member
        offered = option_list(profiles[member.profile])
        taken, others = offered.read(member.options)
        kept = {offer: number for offer, number in taken.items() if not is_dropped(offer)}
        return member if kept == taken else replace(member, options=offered.written(kept) + others)

    return with_each_member(army, plainer)


def with_army_choice(army: Army, group: ArmyGroup, name: str) -> Army:
    """The figures lose the options that only another choice offered."""

    def is_dropped(offer: Offer) -> bool:
        choice = next((each for each in offer.line if each.army_group), None)
        if choice is None or choice.name not in group.choices:
            return False
        return offer.comes_with_the_army or choice.name != name

    others = (each for each in army.choices if each not in group.choices)
    return replace(_without(army, is_dropped), choices=(*others, *filter(None, [name])))


def with_choices_lifted(army: Army) -> Army:
    """A choice that figures name becomes the army's, if they agree and no price changes."""
    profiles = {each.id: each for each in army.profiles}
    named: dict[str, set[str]] = {}
    is_repeated = False
    for member in (each for each in army.members if each.options):
        card = profiles[member.profile]
        for offer in option_list(card).read(member.options)[0] if card.rules else ():
            is_repeated |= offer.comes_with_the_army
            for each in offer.line:
                if each.army_group:
                    named.setdefault(each.army_group.name, set()).add(each.name)
    names = [name for each in named.values() for name in each]
    if len(names) > len(named) or not (is_repeated or set(names) - set(army.choices)):
        return army
    lifted = _without(
        army,
        lambda offer: offer.comes_with_the_army and any(each.name in names for each in offer.line),
    )
    lifted = replace(lifted, choices=tuple(dict.fromkeys((*army.choices, *names))))
    costs = ([unit.cost for unit in muster(each)] for each in (army, lifted))
    is_contested = any(
        sum(name in group.choices for name in lifted.choices) > 1
        for group in army_groups(army.profiles)
    )
    return army if is_contested or next(costs) != next(costs) else lifted


def keeping_choices(before: Army, after: Army) -> Army:
    """An edited list keeps the choice that one of its units named, even if that unit has gone."""
    sizes, new_sizes = ([len(unit.members) for unit in each.units] for each in (before, after))
    if not (before.choices or after.choices or sizes == new_sizes):
        after = replace(after, choices=with_choices_lifted(before).choices)
    return with_choices_lifted(after)
