"""An event as it is stored: its terms and, at the organiser's, what the players handed in."""

import datetime
from collections.abc import Iterator
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import ArmyType, Faction, Profile, repeated_ids
from escarmouche.alterrag.lists.army import AlliesShare, Army, Budget, Rulings
from escarmouche.alterrag.lists.written import WrittenList
from escarmouche.common.errors import InputError
from escarmouche.common.language import Language, Message, tr
from escarmouche.common.values import SINCE_2, Count, KeyedDocument, Line, Many, Name, Prose, Value
from escarmouche.common.vocabulary import Term


class Waiver(Value, frozen=True, kw_only=True):
    """An exception for one breach. It lapses if that breach grows or moves."""

    code: Name
    unit: Count | None = None
    involved: Many[Count] = ()
    gap: int = 0
    reason: Name


class Submission(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One file. It has an `army`, a `written` list to match anew at each check, or a `problem`.

    `stamp` tells a file that was already received, and `modified` is its time in seconds.
    `text` is a typed list's own.
    """

    file: Line
    stamp: Line = ""
    modified: int = 0
    received: datetime.date | None = None
    army: Army | None = None
    written: WrittenList | None = None
    problem: Term | None = None
    text: Prose = ""
    waivers: Many[Waiver] = ()


class Player(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `listed` one was announced. `current` is an index in `versions`, by default the last."""

    name: Line
    faction: Line = ""
    listed: bool = False
    language: Language | None = None
    versions: Many[Submission] = ()
    current: Count | None = None

    @property
    def current_index(self) -> int:
        return len(self.versions) - 1 if self.current is None else self.current

    @property
    def submission(self) -> Submission | None:
        return self.versions[self.current_index] if self.versions else None


class OfficialFaction(Value, frozen=True, kw_only=True):
    """Which of the event's profiles a faction may field, by id."""

    name: Name
    army_type: ArmyType = "regimental"
    profiles: Many[Name] = ()
    key: Annotated[Line, SINCE_2] = ""

    def stands_for(self, faction: Faction) -> bool:
        return faction.name == self.name or faction.key == (self.key or self.name)


class Event(KeyedDocument, frozen=True, kw_only=True, tag="alterrag-event"):
    """With no official profile, each list is judged with its own."""

    date: datetime.date | None = None
    budget: Budget
    allies: AlliesShare = None
    rulings: Rulings = field(default_factory=Rulings)
    profiles: Many[Profile] = ()
    factions: Many[OfficialFaction] = ()
    players: Many[Player] = ()

    @property
    def terms(self) -> "Event":
        """The event without its players' lists, which is safe to send to them."""
        return replace(self, players=())

    @property
    def has_roll(self) -> bool:
        """Whether a list of players was announced."""
        return any(each.listed for each in self.players)

    def is_unannounced(self, player: Player) -> bool:
        """Whether the event has a list of players, and this one is not on it."""
        return not player.listed and self.has_roll

    def as_factions(self) -> dict[str, Faction]:
        """Group the official profiles by faction. Any others go under the event's name."""
        cards = {profile.id: profile for profile in self.profiles}
        factions = {
            each.name: Faction(
                name=each.name,
                army_type=each.army_type,
                profiles=tuple(cards[key] for key in each.profiles if key in cards),
            )
            for each in self.factions
        }
        placed = {key for each in self.factions for key in each.profiles}
        if others := tuple(card for card in self.profiles if card.id not in placed):
            own = factions.get(self.name, Faction(name=self.name))
            factions[self.name] = replace(own, profiles=own.profiles + others)
        return factions

    def contradictions(self) -> Iterator[InputError]:
        yield from repeated_ids(self.profiles)
        for index, player in enumerate(self.players):
            if player.current is not None and player.current >= len(player.versions):
                yield InputError(Message("There is no such version."), f"players[{index}].current")
            for number, version in enumerate(player.versions):
                for error in version.army.contradictions() if version.army else ():
                    yield error.within(f"players[{index}].versions[{number}].army")


def with_faction(event: Event, faction: Faction) -> Event:
    """Make a faction's profiles official, in place of those that it gave before."""
    old = {key for each in event.factions if each.stands_for(faction) for key in each.profiles}
    others = tuple(each for each in event.factions if not each.stands_for(faction))
    old -= {key for each in others for key in each.profiles}
    cards, ids = {card.id: card for card in event.profiles if card.id not in old}, []
    for card in faction.profiles:
        while cards.setdefault(card.id, card) != card:  # another faction has this id
            card = replace(card, id=f"{card.id}+")
        ids.append(card.id)
    added = OfficialFaction(
        name=faction.name, army_type=faction.army_type, profiles=tuple(ids), key=faction.key
    )
    return replace(event, profiles=tuple(cards.values()), factions=(*others, added))


def with_profiles(event: Event, profiles: tuple[Profile, ...]) -> Event:
    ids = {profile.id for profile in profiles}
    factions = (
        replace(each, profiles=tuple(key for key in each.profiles if key in ids))
        for each in event.factions
    )
    return replace(
        event, profiles=profiles, factions=tuple(each for each in factions if each.profiles)
    )


def new_list(event: Event, player: str = "") -> Army:
    """An empty list under the event's terms, of its first faction."""
    faction = next(iter(event.as_factions().values()), None)
    return Army(
        name=player or tr("New list"),
        player=player,
        event=event.name,
        event_key=event.key,
        faction=faction.name if faction and event.factions else "",
        budget=event.budget,
        allies=event.allies,
        rulings=event.rulings,
        army_type=faction.army_type if faction else "regimental",
        profiles=(),
        units=(),
    )
