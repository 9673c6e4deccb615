"""Judging a list by an event's terms, whatever it declares."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as replace_fields
from difflib import get_close_matches

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.differences import Differences
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.catalogue.updates import differing_keys
from escarmouche.alterrag.lists.army import Army, Member
from escarmouche.alterrag.lists.editing import with_each_member
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.fingerprint import fielded_profiles
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.terms import ARMY_TYPES
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.language import Message
from escarmouche.common.text import bare

OFFICIAL_CODES = ("profile-unknown", "profile-altered")


def _official_option(option: Option, card: Profile | None) -> Option | None:
    if card and card.rules and option not in card.options:
        offered = option_list(card)
        if offer := offered.offer_for(option, {}):
            listed = offered.options.get(offer, option)
            return option if listed.cost == option.cost else listed
    namesakes = [
        each for each in (card.options if card else ()) if bare(each.name) == bare(option.name)
    ]
    is_right = any(each.cost == option.cost for each in namesakes)
    return option if is_right else next(iter(namesakes), None)


def under_terms(army: Army, event: Event) -> Army:
    """With the event's budget, rulings, profiles and prices. An unknown profile stays as it is."""
    official = {profile.id: profile for profile in event.profiles}

    def repriced(line: Member) -> Member:
        card = official.get(line.profile)
        return replace(line, options=tuple(_official_option(o, card) or o for o in line.options))

    return replace(
        with_each_member(army, repriced),
        event=event.name,
        event_key=event.key,
        budget=event.budget,
        allies=event.allies,
        rulings=event.rulings,
        profiles=tuple(official.get(profile.id, profile) for profile in army.profiles),
    )


def entered(army: Army, event: Event) -> Army:
    """A player's list moves to an event: a profile from elsewhere gives way to its namesake."""
    factions = event.as_factions()
    own = factions[army.faction].profiles if army.faction in factions else ()
    named = {bare(card.name): card for card in (*event.profiles, *own)}
    official = {card.id: card for card in event.profiles}
    swaps = {}
    for card in army.profiles:
        is_it = card.id in official and bare(official[card.id].name) == bare(card.name)
        swaps[card.id] = card if is_it else named.get(bare(card.name), card)
    army = with_each_member(army, lambda line: replace(line, profile=swaps[line.profile].id))
    profiles = {card.id: card for card in swaps.values()}
    return under_terms(replace(army, profiles=tuple(profiles.values())), event)


def with_official_factions(army: Army, event: Event) -> Army:
    """The event says which faction each profile is of, and so which are allies."""
    ordered = sorted(event.factions, key=lambda each: each.name == army.faction)
    origins = {key: each.name for each in ordered for key in each.profiles}
    profiles = (replace(each, faction=origins.get(each.id, each.faction)) for each in army.profiles)
    return replace(army, profiles=tuple(profiles)) if origins else army


def _card_keys(right: Profile, card: Profile) -> list[str]:
    """Options and rules are always the event's own, so they need not match."""
    return [
        key for key in differing_keys(right, card) if key not in ("options", "rules", "category")
    ]


def judge_at(event: Event, army: Army) -> Judgement:
    judgement = judge(with_official_factions(under_terms(army, event), event))
    official = {profile.id: profile for profile in event.profiles}
    violations = (*_profile_breaches(army, official), *judgement.violations)
    return replace_fields(
        judgement,
        violations=tuple(
            sorted(violations, key=lambda each: (each.unit is not None, each.unit, each.code))
        ),
        warnings=(
            *_declared(army, event),
            *_factions(army, event),
            *_unlisted(army, official),
            *judgement.warnings,
        ),
    )


def _users(army: Army, key: str) -> tuple[int, ...]:
    units = enumerate(army.units)
    return tuple(at for at, unit in units if any(line.profile == key for line in unit.members))


def _profile_breaches(army: Army, official: Mapping[str, Profile]) -> Iterator[Finding]:
    for card in fielded_profiles(army) if official else ():
        involved = _users(army, card.id)
        if (right := official.get(card.id)) is None:
            yield Finding("profile-unknown", _unknown(card, official), involved=involved)
            continue
        keys = _card_keys(right, card)
        lines = (
            line for at in involved for line in army.units[at].members if line.profile == card.id
        )
        options = {
            (listed, option): None
            for line in lines
            for option in line.options
            if (listed := _official_option(option, right)) and listed != option
        }
        if keys or options:
            message = Message(
                "{name} differs from the event's profile. Official → submitted: {changes}.",
                name=right.name,
                changes=Differences(right, card, tuple(keys), tuple(options)),
            )
            yield Finding(
                "profile-altered", message, involved=involved, gap=len(keys) + len(options)
            )


def _unknown(card: Profile, official: Mapping[str, Profile]) -> Message:
    right = next((each for each in official.values() if bare(each.name) == bare(card.name)), None)
    if right is None:
        return Message(
            "{name} ({cost} AP) is not among the event's profiles.", name=card.name, cost=card.cost
        )
    if keys := tuple(_card_keys(right, card)):
        return Message(
            "{name} is not the event's profile of that name. Official → submitted: {changes}.",
            name=card.name,
            changes=Differences(right, card, keys),
        )
    return Message(
        "{name} has the official values, but was not taken from the event's file.", name=card.name
    )


def _declared(army: Army, event: Event) -> Iterator[Finding]:
    if army.budget != event.budget:
        message = Message(
            "The list declares {declared} AP. It is judged at the event's {budget} AP.",
            declared=army.budget,
            budget=event.budget,
        )
        yield Finding("event-terms", message)
    if army.rulings != event.rulings or army.allies not in (None, event.allies):
        yield Finding(
            "event-terms", Message("The list declares other rulings. It is judged by the event's.")
        )


def _factions(army: Army, event: Event) -> Iterator[Finding]:
    """Unless the event sets a share for allies, these are for the organiser to judge."""
    used = {card.id for card in fielded_profiles(army)}
    drawn = [each for each in event.factions if used & set(each.profiles)]
    placed = used & {key for each in drawn for key in each.profiles}
    whole = [each for each in drawn if placed <= set(each.profiles)]
    if drawn and not whole and event.allies is None:
        names = ", ".join(each.name for each in drawn)
        yield Finding(
            "event-factions", Message("It draws on several factions: {names}.", names=names)
        )
    elif whole and all(each.army_type != army.army_type for each in whole):
        message = Message(
            "It declares another army type ({declared}) than its faction's ({official}).",
            declared=ARMY_TYPES.term(army.army_type),
            official=ARMY_TYPES.term(whole[0].army_type),
        )
        yield Finding("event-factions", message)


def doubtful_option(army: Army, event: Event) -> Message | None:
    """One that the event does not price, but that is named like one of its options or profiles."""
    official = {profile.id: profile for profile in event.profiles}
    profiles = {bare(card.name): card.name for card in event.profiles}
    for line in (line for unit in army.units for line in unit.members if line.options):
        card = official.get(line.profile)
        names = {bare(each.name): each.name for each in (card.options if card else ())}
        for option in (each for each in line.options if _official_option(each, card) is None):
            near = [names[key] for key in get_close_matches(bare(option.name), names, 1, 0.85)]
            for meant in filter(None, (*near, profiles.get(bare(option.name)))):
                return Message(
                    "The option “{name}” may mean {names}.", name=option.name, names=meant
                )
    return None


def _unlisted(army: Army, official: Mapping[str, Profile]) -> Iterator[Finding]:
    """An option counts as unlisted only if the event lists some options."""
    if any(card.options for card in official.values()):
        names = dict.fromkeys(
            f"{option.name} (+{option.cost})"
            for unit in army.units
            for line in unit.members
            for option in line.options
            if _official_option(option, official.get(line.profile)) is None
        )
        if names:
            message = Message("The event gives no price for: {names}.", names=", ".join(names))
            yield Finding("option-unlisted", message)
