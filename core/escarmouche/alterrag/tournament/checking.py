"""Judging a list by an event's terms, whatever it declares."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace as replace_fields
from difflib import get_close_matches

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.differences import Differences
from escarmouche.alterrag.catalogue.open_values import answers_for, with_answers
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import ANSWER_KEYS, Option, Profile
from escarmouche.alterrag.catalogue.updates import differing_keys
from escarmouche.alterrag.lists.army import Army, Member
from escarmouche.alterrag.lists.editing import with_each_member
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.legality import Judgement, in_order, judge
from escarmouche.alterrag.terms import ARMY_TYPES
from escarmouche.alterrag.tournament.event import Event, OfficialFaction
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.language import Message
from escarmouche.common.text import bare

OFFICIAL_CODES = ("profile-unknown", "profile-altered")


@cached_by_identity(4)
def _official(profiles: tuple[Profile, ...]) -> dict[str, Profile]:
    return {profile.id: profile for profile in profiles}


def _official_option(option: Option, card: Profile | None) -> Option | None:
    if card and option in card.options:
        return option
    if card and card.rules:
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
    official = _official(event.profiles)

    def ruled(card: Profile) -> Profile:
        answers = answers_for(card, event.answers)
        return official.get(card.id) or (with_answers(card, answers) if answers else card)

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
        profiles=tuple(map(ruled, army.profiles)),
    )


def entered(army: Army, event: Event) -> Army:
    """A player's list moves to an event: a profile from elsewhere gives way to its namesake."""
    factions = event.as_factions()
    own = factions[army.faction].profiles if army.faction in factions else ()
    named = {bare(card.name): card for card in (*event.profiles, *own)}
    official, swaps = _official(event.profiles), {}
    for card in army.profiles:
        is_it = card.id in official and bare(official[card.id].name) == bare(card.name)
        swaps[card.id] = card if is_it else named.get(bare(card.name), card)
    army = with_each_member(army, lambda line: replace(line, profile=swaps[line.profile].id))
    profiles = {card.id: card for card in swaps.values()}
    army = under_terms(replace(army, profiles=tuple(profiles.values())), event)
    home = _home(army, event)
    return replace(army, army_type=home.army_type) if home else army


def _home(army: Army, event: Event) -> OfficialFaction | None:
    """The one that the list names, if it draws on it. Else the one that it spends most on."""
    costs = {card.id: card.cost for card in army.profiles}
    points = Counter[str]()
    for line in army.members:
        points[line.profile] += line.count * max(1, costs[line.profile])

    def claim(faction: OfficialFaction) -> tuple[bool, int]:
        spent = sum(points[key] for key in points.keys() & faction.profiles)
        return faction.name == army.faction and (spent > 0 or not points), spent

    best = max(event.factions, key=claim, default=None)
    return best if best and any(claim(best)) else None


def as_judged(army: Army, event: Event) -> Army:
    """The event says which profiles are allies, and the army's type. Unset, it allows no ally."""
    army = under_terms(army, event)
    if home := _home(army, event):
        ordered = sorted(event.factions, key=lambda each: each is home)
        origins = {key: each.name for each in ordered for key in each.profiles}
        profiles = (_of_faction(each, origins.get(each.id, home.name)) for each in army.profiles)
        army = replace(army, profiles=tuple(profiles), faction=home.name, army_type=home.army_type)
    has_allies = len({each.faction for each in army.fielded_profiles} - {""}) > 1
    return replace(army, allies=0) if has_allies and event.allies is None else army


def _of_faction(card: Profile, name: str) -> Profile:
    return card if card.faction == name else replace(card, faction=name)


def _card_keys(right: Profile, card: Profile) -> tuple[list[str], list[str]]:
    """The keys that the player has altered, and those where the organiser's answer outranks his.

    Options and rules are always the event's own, so they need not match.
    """
    is_imported = bool(
        card.rules or card.assumed or card.examined or right.assumed or right.examined
    )
    right, card = examined(right), examined(card)
    keys = differing_keys(
        right, replace(card, options=right.options, rules=right.rules, category=right.category)
    )
    unset = {*card.assumed, *right.assumed, *(["role"] if card.role is None else [])}
    answers = {*ANSWER_KEYS, "might"} if is_imported else set()
    return (
        [key for key in keys if key not in unset and key not in answers],
        [key for key in keys if key not in unset and key in answers],
    )


def judge_at(event: Event, army: Army) -> Judgement:
    judged, official = as_judged(army, event), _official(event.profiles)
    judgement, of_profiles = judge(judged), list(_profile_findings(army, official))
    breaches = [each for each in of_profiles if each.code in OFFICIAL_CODES]
    if judged.army_type != army.army_type:
        message = Message(
            "It declares another army type ({declared}) than its faction's ({official}).",
            declared=ARMY_TYPES.term(army.army_type),
            official=ARMY_TYPES.term(judged.army_type),
        )
        breaches.append(Finding("army-type", message))
    return replace_fields(
        judgement,
        violations=in_order((*breaches, *judgement.violations)),
        warnings=(
            *_declared(army, event),
            *(each for each in of_profiles if each.code not in OFFICIAL_CODES),
            *_unlisted(army, official),
            *judgement.warnings,
        ),
        questions=tuple(
            each for each in judgement.questions if each.profile.id in official or not official
        ),
    )


def _users(army: Army, key: str) -> tuple[int, ...]:
    units = enumerate(army.units)
    return tuple(at for at, unit in units if any(line.profile == key for line in unit.members))


def _profile_findings(army: Army, official: Mapping[str, Profile]) -> Iterator[Finding]:
    for card in army.fielded_profiles if official else ():
        involved = _users(army, card.id)
        if (right := official.get(card.id)) is None:
            yield Finding("profile-unknown", _unknown(card, official), involved=involved)
            continue
        keys, outranked = _card_keys(right, card)
        if outranked:
            message = Message(
                "{name} is judged with the organiser's values. Official → submitted: {changes}.",
                name=right.name,
                changes=Differences(examined(right), examined(card), tuple(outranked)),
            )
            yield Finding("event-terms", message, involved=involved)
        options = {
            (listed, option): None
            for line in army.members
            if line.profile == card.id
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
    if keys := tuple(_card_keys(right, card)[0]):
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


def doubtful_option(army: Army, event: Event) -> Message | None:
    """One that the event does not price, but that is named like one of its options or profiles."""
    official = _official(event.profiles)
    for line in (line for line in army.members if line.options):
        card = official.get(line.profile)
        for option in (each for each in line.options if _official_option(each, card) is None):
            names = {bare(each.name): each.name for each in (card.options if card else ())}
            profiles = {bare(each.name): each.name for each in event.profiles}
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
            for line in army.members
            for option in line.options
            if _official_option(option, official.get(line.profile)) is None
        )
        if names:
            message = Message("The event gives no price for: {names}.", names=", ".join(names))
            yield Finding("option-unlisted", message)
