"""Where Alter'Rag's documents hold profiles, whose shared rules are written only once."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.catalogue.sharing import Profiles, outlined, packed, unpacked
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.play.record import Battle
from escarmouche.alterrag.tournament.event import Event, Submission
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import MOST_ITEMS
from escarmouche.documents.registration import Sharing

Holder = Army | Faction | Event | Battle
Revise = Callable[[Profiles], Profiles]
# Up to this many rules in all its lists, an event is written plainly, as format 2 has it.
_MOST_PLAIN_RULES = 2_000
_LARGEST_UNSHARED_MB = 500


def _with_versions(event: Event, revise: Callable[[Submission], Submission]) -> Event:
    players = (replace(each, versions=tuple(map(revise, each.versions))) for each in event.players)
    return replace(event, players=tuple(players))


def _revised(revise: Revise, document: Holder) -> Holder:
    if isinstance(document, Battle):
        return replace(document, armies=tuple(_revised(revise, each) for each in document.armies))
    if isinstance(document, Event):
        document = _with_versions(
            document,
            lambda each: replace(each, army=_revised(revise, each.army)) if each.army else each,
        )
    return replace(document, profiles=revise(document.profiles))


def _outlined(document: Holder, checked: Holder) -> Holder:
    known = [
        each.profiles for each in (checked.armies if isinstance(checked, Battle) else [checked])
    ]
    return _revised(
        lambda profiles: outlined(profiles) if profiles in known else profiles, document
    )


SHARING: Sharing[Any] = Sharing(partial(_revised, packed), partial(_revised, unpacked), _outlined)


def as_file(event: Event) -> Event:
    """A large event as a file, where the profiles that its lists repeat are written once."""
    armies = [each.army for player in event.players for each in player.versions if each.army]
    pool = list(event.profiles)
    places = {msgspec.json.encode(each): at for at, each in enumerate(pool)}

    def place_of(profile: Profile) -> int:
        place = places.setdefault(msgspec.json.encode(profile), len(pool))
        if place == len(pool):
            pool.append(profile)
        return place

    def shared(version: Submission) -> Submission:
        if version.army is None:
            return version
        own = tuple(map(place_of, version.army.profiles))
        return replace(version, army=replace(version.army, profiles=()), shared=own)

    if sum(len(card.rules) for army in armies for card in army.profiles) > _MOST_PLAIN_RULES:
        written, official = _with_versions(event, shared), len(event.profiles)
        if len(pool) - official <= MOST_ITEMS:
            cards = packed(tuple(pool))
            return replace(written, profiles=cards[:official], shared_profiles=cards[official:])
    plain: Event = SHARING.packed(event)
    return plain


def from_file(event: Event) -> Event:
    versions = [each for player in event.players for each in player.versions]
    if not any(each.shared for each in versions):
        plain: Event = SHARING.unpacked(replace(event, shared_profiles=()))
        return plain
    pool = unpacked(event.profiles + event.shared_profiles)
    sizes = [len(msgspec.json.encode(each)) for each in pool]
    places = [place for each in versions for place in each.shared]
    if max(places) >= len(pool):
        raise InputError(Message("A list uses a profile that the file lacks."), "shared_profiles")
    if sum(sizes[place] for place in places) > _LARGEST_UNSHARED_MB * 2**20:
        message = Message("The file is larger than {size} MB.", size=_LARGEST_UNSHARED_MB)
        raise InputError(message, "shared_profiles")

    def whole(version: Submission) -> Submission:
        if version.army is None:
            return replace(version, shared=())
        own = (*unpacked(version.army.profiles), *(pool[place] for place in version.shared))
        return replace(version, army=replace(version.army, profiles=own), shared=())

    event = replace(event, profiles=pool[: len(event.profiles)], shared_profiles=())
    return _with_versions(event, whole)
