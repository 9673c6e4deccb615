"""The library's events that a season gathers."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Leg, Season
from escarmouche.common.language import tr
from escarmouche.common.references import referred_to
from escarmouche.library.contents import Contents


@dataclass(frozen=True, slots=True)
class FoundLeg:
    """Without its `event`, it counts for nothing, and the `remark` says why."""

    leg: Leg
    id: str = ""
    event: Event | None = None
    remark: str = ""


def _found(contents: Contents, leg: Leg) -> FoundLeg:
    if (entry := contents.entry(leg.id)) and entry.binned:
        return FoundLeg(leg, remark=tr("It is in the bin, and no longer counts."))
    key, event = leg.id, contents.document(Event, leg.id) if entry else None
    if event is None:
        events = contents.bearing(Event, leg.key, leg.name)
        fitting = (
            at
            for at in referred_to(leg.key, leg.name, events)
            if not (leg.key and events[at].key) or events[at].key == leg.key
        )
        key = min(fitting, key=lambda at: events[at].name != leg.name, default="")
        event = events.get(key)
    if event is None:
        if any(
            e.binned and (e.kind, e.name) == ("alterrag-event", leg.name) for e in contents.entries
        ):
            return FoundLeg(leg, remark=tr("It is in the bin, and no longer counts."))
        return FoundLeg(leg, remark=tr("It is not in this library, and does not count."))
    is_unfinished = any(each.pending_tables for each in event.rounds)
    return FoundLeg(leg, key, event, tr("Some of its results are missing.") * is_unfinished)


def legs_of(contents: Contents, season: Season) -> list[FoundLeg]:
    """An event that is there twice counts once."""
    found, seen = [], set[str]()
    for each in map(partial(_found, contents), season.events):
        is_repeated = each.event and each.id in seen
        found.append(
            FoundLeg(each.leg, remark=tr("It is already counted.")) if is_repeated else each
        )
        seen.add(each.id)
    return found


def with_events(contents: Contents, season: Season, ids: Iterable[str]) -> Season:
    """They come after the others, by date."""
    events = [(key, event) for key in ids if (event := contents.document(Event, key))]
    events.sort(key=lambda each: each[1].date or datetime.date.max)
    new = (Leg(name=event.name, key=event.key, id=key) for key, event in events)
    return replace(season, events=(*season.events, *new))
