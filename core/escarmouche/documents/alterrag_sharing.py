"""Where Alter'Rag's documents hold profiles, whose shared rules are written only once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.sharing import Profiles, outlined, packed, unpacked
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.play.record import Battle
from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.documents.registration import Sharing

Holder = Army | Faction | Event | Battle
Revise = Callable[[Profiles], Profiles]


def _player(revise: Revise, player: Player) -> Player:
    versions = (
        replace(each, army=_revised(revise, each.army)) if each.army else each
        for each in player.versions
    )
    return replace(player, versions=tuple(versions))


def _revised(revise: Revise, document: Holder) -> Holder:
    if isinstance(document, Battle):
        return replace(document, armies=tuple(_revised(revise, each) for each in document.armies))
    if isinstance(document, Event):
        players = tuple(_player(revise, each) for each in document.players)
        document = replace(document, players=players)
    return replace(document, profiles=revise(document.profiles))


def _outlined(document: Holder, checked: Holder) -> Holder:
    known = [
        each.profiles for each in (checked.armies if isinstance(checked, Battle) else [checked])
    ]
    return _revised(
        lambda profiles: outlined(profiles) if profiles in known else profiles, document
    )


SHARING: Sharing[Any] = Sharing(partial(_revised, packed), partial(_revised, unpacked), _outlined)
