"""An event as it is stored: its terms and, at the organiser's, what the players handed in."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from operator import not_
from typing import Annotated, Literal, Self, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.open_values import with_open_values_of
from escarmouche.alterrag.catalogue.profiles import (
    Answers,
    ArmyType,
    Faction,
    Profile,
    repeated_ids,
)
from escarmouche.alterrag.lists.army import AlliesShare, Army, Budget, Rulings
from escarmouche.alterrag.lists.written import WrittenList
from escarmouche.alterrag.tournament.rounds import (
    MOST_ROUNDS,
    Extras,
    Pairing,
    Round,
    Scoring,
    round_faults,
    round_name,
)
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.errors import InputError
from escarmouche.common.language import Language, Message, tr
from escarmouche.common.text import shortened, without_address
from escarmouche.common.values import (
    PRIVATE,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    KeyedDocument,
    Line,
    Many,
    Name,
    Prose,
    Value,
    fresh_key,
)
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
    `text` is a typed list's own. `shared` is only in files: see `Event.shared_profiles`.
    """

    file: Line
    stamp: Annotated[Line, PRIVATE] = ""
    modified: int = 0
    received: datetime.date | None = None
    army: Army | None = None
    written: WrittenList | None = None
    problem: Term | None = None
    text: Annotated[Prose, PRIVATE] = ""
    waivers: Many[Waiver] = ()
    # The keys in the units of an `army` that could not be read.
    unread: Annotated[Many[Line], SINCE_3, PUBLIC] = ()
    shared: Annotated[Many[Annotated[int, Meta(ge=0)]], SINCE_3, PUBLIC] = ()

    def without_secrets(self) -> Self:
        return replace(self, file=without_address(self.file))


class T3Entry(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What T3 says of a player, and wants back with his results."""

    id: Line = ""
    first_name: Line = ""
    last_name: Line = ""
    nickname: Line = ""
    town: Line = ""
    paid: bool = False
    rank: Line = ""


class Player(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `listed` one was announced. `current` is an index in `versions`, by default the last.

    One who is late or has `dropped` is not paired. A `spare` only plays to avoid a bye. One
    with a `table` always plays there.
    """

    name: Line
    faction: Line = ""
    listed: bool = False
    language: Language | None = None
    versions: Many[Submission] = ()
    current: Count | None = None
    id: Annotated[Line, SINCE_2] = ""
    club: Annotated[Line, SINCE_2] = ""
    arrival: Annotated[Literal["present", "late"] | None, SINCE_2] = None
    dropped: Annotated[bool, SINCE_2] = False
    spare: Annotated[bool, SINCE_2] = False
    extras: Annotated[Extras, SINCE_2] = Extras()
    t3: Annotated[T3Entry | None, SINCE_2, PRIVATE] = None
    table: Annotated[Annotated[int, Meta(ge=1, le=9_999)] | None, SINCE_3, PUBLIC] = None

    def without_secrets(self) -> Self:
        """The lists that he has withdrawn are nobody's business."""
        return replace(
            self,
            name=without_address(self.name if self.current_index < 1 else self.own_name),
            versions=(self.submission,) if self.submission else (),
            current=None,
        )

    @property
    def is_playing(self) -> bool:
        return not self.dropped and self.arrival != "late"

    @property
    def own_name(self) -> str:
        """A file that names nobody stands for its player."""
        return self.name or (self.versions[0].file if self.versions else "") or "?"

    @property
    def current_index(self) -> int:
        return len(self.versions) - 1 if self.current is None else self.current

    @property
    def submission(self) -> Submission | None:
        return self.versions[self.current_index] if self.versions else None


def player_ids(players: Sequence[Player]) -> list[str]:
    """Each one's id, by default his name. Namesakes who have none are numbered."""
    wanted = [each.id or each.own_name for each in players]
    counts, taken, ids = Counter(wanted), set(wanted), []
    numbers = Counter[str]()
    for player, name in zip(players, wanted, strict=True):
        key = name
        while not player.id and counts[name] > 1 and key in taken:
            numbers[name] += 1
            key = f"{name[:1_990]} ({numbers[name]})"
        taken.add(key)
        ids.append(key)
    return ids


class OfficialFaction(Value, frozen=True, kw_only=True):
    """Which of the event's profiles a faction may field, by id."""

    name: Name
    army_type: ArmyType = "regimental"
    profiles: Many[Name] = ()
    key: Annotated[Line, SINCE_2] = ""

    def stands_for(self, faction: Faction) -> bool:
        return faction.name == self.name or faction.key == (self.key or self.name)


@cached_by_identity(4)
def _grouped(
    name: str, profiles: tuple[Profile, ...], official: tuple[OfficialFaction, ...]
) -> dict[str, Faction]:
    cards = {profile.id: profile for profile in profiles}
    factions = {
        each.name: Faction(
            name=each.name,
            army_type=each.army_type,
            profiles=tuple(cards[key] for key in each.profiles if key in cards),
        )
        for each in official
    }
    placed = {key for each in official for key in each.profiles}
    if others := tuple(card for card in profiles if card.id not in placed):
        own = factions.get(name, Faction(name=name))
        factions[name] = replace(own, profiles=own.profiles + others)
    return factions


class Event(KeyedDocument, frozen=True, kw_only=True, tag="alterrag-event"):
    """With no official profile, each list is judged with its own. The players get its `notes`.

    `answers` are the organiser's on profiles that are not official.
    A large event's file holds each profile once. A list then has none of its own, but their places
    among the official profiles followed by the `shared_profiles`.
    """

    notes: Annotated[Prose, PUBLIC] = ""
    date: datetime.date | None = None
    budget: Budget
    allies: AlliesShare = None
    rulings: Rulings = field(default_factory=Rulings)
    profiles: Many[Profile] = ()
    factions: Many[OfficialFaction] = ()
    players: Many[Player] = ()
    scoring: Annotated[Scoring, SINCE_2] = Scoring()
    pairing: Annotated[Pairing, SINCE_2] = Pairing()
    rounds: Annotated[tuple[Round, ...], Meta(max_length=MOST_ROUNDS), SINCE_2] = ()
    t3_id: Annotated[Line, SINCE_2, PRIVATE] = ""
    answers: Annotated[Many[Answers], SINCE_3, PUBLIC] = ()
    shared_profiles: Annotated[Many[Profile], SINCE_3, PUBLIC] = ()
    planned_rounds: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None, SINCE_3, PUBLIC
    ] = None
    # By round.
    scenarios: Annotated[Many[Line], SINCE_3, PUBLIC] = ()
    # The last day on which a player may change his list.
    deadline: Annotated[datetime.date | None, SINCE_3, PUBLIC] = None

    def without_secrets(self) -> Self:
        """The rounds must still find a player whose name loses its address."""
        return with_fixed_ids(self)

    @property
    def terms(self) -> "Event":
        """The event without its players' lists and results, which is safe to send to them."""
        return replace(self, players=(), rounds=(), t3_id="")

    def under(self, terms: "Event") -> "Event":
        """Its own players and rounds, under other terms."""
        desk = {"players": self.players, "rounds": self.rounds, "t3_id": self.t3_id}
        return replace(terms, key=terms.key or self.key, **desk)

    @property
    def players_by_id(self) -> dict[str, Player]:
        return dict(zip(player_ids(self.players), self.players, strict=True))

    @property
    def has_roll(self) -> bool:
        """Whether a list of players was announced."""
        return any(each.listed for each in self.players)

    def is_unannounced(self, player: Player) -> bool:
        """Whether the event has a list of players, and this one is not on it."""
        return not player.listed and self.has_roll

    def is_only_a_file(self, player: Player) -> bool:
        """A row that names nobody stands for a player only if it could be the list of one."""
        if player.name or player.arrival == "present":
            return False
        return all(each.problem for each in player.versions) or self.has_roll

    def is_late(self, submission: Submission) -> bool:
        return bool(self.deadline and submission.received and submission.received > self.deadline)

    def scenario(self, number: int) -> str:
        return self.scenarios[number] if 0 <= number < len(self.scenarios) else ""

    def round_title(self, number: int) -> str:
        return " – ".join(filter(None, (str(round_name(number)), self.scenario(number))))

    @property
    def is_fully_paired(self) -> bool:
        return self.planned_rounds is not None and len(self.rounds) >= self.planned_rounds

    def as_factions(self) -> dict[str, Faction]:
        """Group the official profiles by faction. Any others go under the event's name."""
        return dict(_grouped(self.name, self.profiles, self.factions))

    def contradictions(self) -> Iterator[InputError]:
        yield from repeated_ids(self.profiles)
        for index, player in enumerate(self.players):
            if player.current is not None and player.current >= len(player.versions):
                yield InputError(Message("There is no such version."), f"players[{index}].current")
            for number, version in enumerate(player.versions):
                for error in version.army.contradictions() if version.army else ():
                    yield error.within(f"players[{index}].versions[{number}].army")

    def broken_links(self) -> Iterator[InputError]:
        seen: set[str] = set()
        for index, player in enumerate(self.players):
            if player.id and player.id in seen:
                message = Message("Two players have the id “{id}”.", id=player.id)
                yield InputError(message, f"players[{index}].id")
            seen.add(player.id)
        if self.rounds:
            names = {each.name for each in self.players}
            yield from round_faults(self.rounds, self.players_by_id, names)


E = TypeVar("E", bound=Event)


def with_fixed_ids(event: E) -> E:
    """So that rounds still find a player who is renamed, or who gets a namesake."""
    if all(each.id for each in event.players):
        return event
    players = (
        each if each.id else replace(each, id=key) for key, each in event.players_by_id.items()
    )
    return replace(event, players=tuple(players))


def keeping_ids(before: Event, after: Event) -> Event:
    """An edited event, whose rounds still find their players. One who has played cannot go."""
    if not after.rounds or after.players is before.players or not before.rounds:
        return after
    if len(after.players) >= len(before.players):
        fixed = with_fixed_ids(before).players
        kept = (
            new if new.id else replace(new, id=old.id)
            for old, new in zip(fixed, after.players, strict=False)
        )
        return replace(after, players=(*kept, *after.players[len(fixed) :]))
    seated = {key for each in after.rounds for game in each.games for key in game.players}
    for key in seated - after.players_by_id.keys():
        name = before.players_by_id[key].own_name
        raise InputError(
            Message("{name} has been paired. Mark this player as dropped instead.", name=name)
        )
    return after


def with_faction(event: Event, faction: Faction) -> Event:
    """Make a faction's profiles official, in place of those that it gave before."""
    old = {key for each in event.factions if each.stands_for(faction) for key in each.profiles}
    others = tuple(each for each in event.factions if not each.stands_for(faction))
    old -= {key for each in others for key in each.profiles}
    cards, ids = {card.id: card for card in event.profiles if card.id not in old}, []
    before = {card.id.rstrip("+"): card for card in event.profiles if card.id in old}
    for card in faction.profiles:
        if card.id in before:  # the organiser's answers stay
            card = with_open_values_of(card, before[card.id])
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


def with_scenario(event: Event, number: int, name: str) -> Event:
    names = [event.scenario(at) for at in range(max(number + 1, len(event.scenarios)))]
    names[number] = name
    return replace(event, scenarios=tuple(reversed([*dropwhile(not_, reversed(names))])))


def next_edition(event: Event) -> Event:
    """Its terms and factions, with no player, round or date. A year in its name goes up by one."""
    name, years = re.subn(r"(?<!\d)20\d\d(?!\d)", lambda year: str(int(year[0]) + 1), event.name)
    name = name if years else tr("{name} (next edition)", name=shortened(name, 1_900))
    return replace(event.terms, name=name, key=fresh_key(), date=None, deadline=None)
