"""An event's results as one web page, which needs no other file."""

from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.audience import players_copy
from escarmouche.common.language import date_text, tr
from escarmouche.reports.alterrag.day import by_table, games_listing, standings_listing
from escarmouche.reports.web import web_page


def results_page(event: Event) -> str:
    event = players_copy(event)
    records, labels = standings(event), labels_by_id(event)
    rounds = (by_table(event, number) for number in range(len(event.rounds)))
    return web_page(
        "results.html",
        title=event.name,
        facts=(
            event.date and date_text(event.date),
            "Alter'Rag 2",
            tr("{cost} AP", cost=event.budget),
        ),
        listings=(standings_listing(event, records), *rounds),
        games_title=tr("Games of each player"),
        games=[games_listing(each, labels) for each in records if each.results],
    )
