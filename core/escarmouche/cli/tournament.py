"""The `pair`, `standings` and `season` commands."""

from argparse import Namespace

from escarmouche.alterrag.tournament.concessions import concessions
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.running import with_new_round
from escarmouche.alterrag.tournament.season import Season
from escarmouche.alterrag.tournament.season_ranking import season_ranking
from escarmouche.alterrag.tournament.standings import as_number, standings
from escarmouche.cli.answers import answer, as_kind, read, read_as
from escarmouche.cli.status import DONE, complain
from escarmouche.common.language import labelled, tr
from escarmouche.exchange.files import blaming
from escarmouche.reports.alterrag.day import by_table, standings_listing
from escarmouche.reports.alterrag.season import doubt_text, events_listing, listings
from escarmouche.reports.plain import section


def pair(options: Namespace) -> int:
    from escarmouche.alterrag.tournament.pairing import next_round

    event = read_as(Event, options.file)
    with blaming(options.file):
        drawn = next_round(event, options.seed)
    number, event = len(event.rounds), with_new_round(event, drawn)
    listing, conceded = by_table(event, number), concessions(event, number)
    for each in conceded:
        if options.json or each.is_grave:
            complain(str(each))
    remarks = section(tr("Remarks"), map(str, conceded))
    answer(
        options,
        drawn,
        [listing.title, *listing.lines, *remarks, "", labelled(tr("Seed"), drawn.seed)],
    )
    return DONE


def rank(options: Namespace) -> int:
    event = read_as(Event, options.file)
    records = standings(event)
    data = [
        {
            "rank": each.rank,
            "player": each.id,
            "points": as_number(each.points),
            "difference": as_number(each.difference),
            "schedule": as_number(each.schedule),
        }
        for each in records
    ]
    listing = standings_listing(event, records)
    answer(options, data, [listing.title, *listing.lines])
    return DONE


def season(options: Namespace) -> int:
    """A season's own file may be among the events, for its spellings and its best results."""
    own, events = Season(name=tr("Season")), list[Event]()
    for path in options.files:
        if isinstance(document := read(path), Season):
            own = document
        elif document in events:
            complain(labelled(path, tr("It is already counted.")))
        else:
            events.append(as_kind(Event, document, path))
    given = {word for each in events for word in (each.name, each.key)} - {""}
    for leg in (each for each in own.events if given.isdisjoint((each.name, each.key))):
        complain(labelled(leg.name, tr("Its file was not given, so it does not count.")))
    ranking = season_ranking(events, options.best or own.best, own.spellings)
    for pair in ranking.doubts:
        complain(doubt_text(*pair))
    data = [
        {"rank": e.rank, "player": e.name, "points": as_number(e.points), "events": len(e.events)}
        for e in ranking.players
    ]
    shown = (each for each in (*listings(ranking, events), events_listing(events)) if each.rows)
    answer(options, data, [line for each in shown for line in section(each.title, each.lines)])
    return DONE
