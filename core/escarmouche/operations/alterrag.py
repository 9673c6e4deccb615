"""Operations on Alter'Rag lists and battles that reach other documents."""

from collections.abc import Callable, Iterable
from functools import reduce

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.open_values import Answer
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.rulebook import (
    Known,
    UserTables,
    as_one,
    with_number,
    without_number,
)
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.findings import Question
from escarmouche.alterrag.lists.linking import linked_faction
from escarmouche.alterrag.lists.supply import Supply
from escarmouche.alterrag.play.record import Battle, Seat, Turn
from escarmouche.alterrag.terms import TOPICS
from escarmouche.alterrag.tournament.answering import after_answering, card_id
from escarmouche.alterrag.tournament.battles import with_battle_score
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import Scores
from escarmouche.common.language import Message
from escarmouche.common.references import referred_to
from escarmouche.common.values import Document
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.operations.documents import revise_own_pack


def faction_id_for(contents: Contents, army: Army) -> str:
    """The other factions are loaded only if none has that key or that name."""
    named = contents.bearing(Faction, army.faction_key, army.faction)
    return linked_faction(army, named or contents.documents_of(Faction))


def event_of(contents: Contents, holder: Army | Seat) -> tuple[str, Event | None]:
    """The library's event that a list or a battle refers to, with its id."""
    events = contents.bearing(Event, holder.event_key, holder.event) if holder.event else {}
    found = referred_to(holder.event_key, holder.event, events)
    return (found[0], events[found[0]]) if found else ("", None)


class ListSources:
    """The factions that a list can draw on: its event's by name, or else the library's by id.

    `picked` is the key of its own. Its supply holds the `ally` too, before any figure is taken.
    """

    def __init__(self, contents: Contents, army: Army, faction_id: str, ally: str = "") -> None:
        self._contents = contents
        self.event_id, self.event = event_of(contents, army)
        self.official = official = self.event.as_factions() if self.event else {}
        self.names = {name: name for name in official} or contents.names_of(Faction)
        own = contents.document(Faction, faction_id)
        faction = official.get(army.faction) or next(iter(official.values()), own)
        self.picked = faction.name if faction and official else faction_id
        if faction and own and official:
            faction = replace(faction, shelf=own.shelf)
        self.others = {key: name for key, name in self.names.items() if key != self.picked}
        wanted = {ally, *(each.faction for each in army.profiles)}
        allies = (
            self.faction(key) for key, name in self.others.items() if official or name in wanted
        )
        self.supply = Supply(faction, filter(None, allies), official=bool(official))

    def faction(self, key: str) -> Faction | None:
        return self.official.get(key) or self._contents.document(Faction, key)


def answer(contents: Contents, question: Question, given: Answer, event_id: str = "") -> Step:
    """It reaches every faction and list that holds the card, and the event whose terms apply."""
    card = card_id(question.profile)
    held: dict[str, Document] = {
        **contents.documents_holding(Faction, card),
        **contents.documents_holding(Army, card),
    }
    if event := contents.document(Event, event_id):
        held[event_id] = event
    changes = contents.replaced(after_answering(held, question, given))
    return Step(Message("Answer for “{name}”", name=question.profile.name), changes)


def _numbers_given(turns: Iterable[Turn]) -> list[Known]:
    typed = (each for turn in turns for each in turn.answers if each.how == "typed")
    return [
        Known(topic=e.purpose, case=e.fighter, value=e.value) for e in typed if e.purpose in TOPICS
    ]


def revise_book(contents: Contents, revise: Callable[[UserTables], UserTables]) -> Change:
    return revise_own_pack(contents, UserTables, Message("Alter'Rag tables"), revise)


def book_changes(contents: Contents, before: Battle, after: Battle) -> list[Change]:
    """The tables keep the numbers that new turns were given, and forget those of turns that go."""
    start = max(0, min(len(before.turns), len(after.turns)) - 1)
    old, new = _numbers_given(before.turns[start:]), _numbers_given(after.turns[start:])
    gone, come = [e for e in old if e not in new], [e for e in new if e not in old]

    def revise(pack: UserTables) -> UserTables:
        return reduce(with_number, come, reduce(without_number, gone, pack))

    return [revise_book(contents, revise)] if gone or come else []


def score_changes(contents: Contents, seat: Seat | None, scores: Scores) -> list[Change]:
    """To the event that a battle is played for. There is none if its game is no longer there."""
    event_id, event = event_of(contents, seat) if seat else ("", None)
    scored = with_battle_score(event, seat, scores) if event and seat else None
    return contents.replaced({event_id: scored}) if scored else []


def end_battle(contents: Contents, battle_id: str, scores: Scores) -> Step:
    ending = contents.revised([battle_id], lambda old: replace(old, ended=True, scores=scores))
    seat = getattr(contents.library.load(battle_id).document, "seat", None)
    return Step(Message("End the battle"), [*ending, *score_changes(contents, seat, scores)])


def own_tables(contents: Contents) -> UserTables:
    return as_one(contents.packs(UserTables))
