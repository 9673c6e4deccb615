"""The `pair` and `standings` commands."""

from argparse import Namespace

from escarmouche.alterrag.tournament.concessions import concessions
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.running import with_new_round
from escarmouche.alterrag.tournament.standings import as_number, standings
from escarmouche.cli.answers import answer, read_as
from escarmouche.cli.status import DONE, complain
from escarmouche.common.language import labelled, tr
from escarmouche.exchange.files import blaming
from escarmouche.reports.alterrag.day import by_table, standings_listing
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
