"""An event's results as one web page, which needs no other file."""

from html import escape

from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.audience import players_copy
from escarmouche.common.language import current_language, tr
from escarmouche.reports.alterrag.day import Listing, by_table, games_listing, standings_listing
from escarmouche_resources import RESOURCES

_CLASSES = {"<": "text", "^": "figure", ">": "figure"}


def _table(listing: Listing, heading: str) -> str:
    def line(tag: str, cells: list[str]) -> str:
        pairs = zip(cells, listing.align, strict=True)
        return "".join(
            f'<{tag} class="{_CLASSES[align]}">{escape(text)}</{tag}>' for text, align in pairs
        )

    rows = "\n".join(f"<tr>{line('td', list(row))}</tr>" for row in listing.rows)
    return (
        f"<section><{heading}>{escape(listing.title)}</{heading}>\n"
        f"<table><thead><tr>{line('th', list(listing.headings))}</tr></thead>\n"
        f"<tbody>\n{rows}\n</tbody></table></section>"
    )


def results_page(event: Event) -> str:
    event = players_copy(event)
    records, labels = standings(event), labels_by_id(event)
    facts = (event.date, "Alter'Rag 2", tr("{cost} AP", cost=event.budget))
    style = (RESOURCES / "look" / "results.css").read_text(encoding="utf-8")
    parts = [
        f'<!doctype html>\n<html lang="{current_language()}"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(event.name)}</title><style>\n{style}</style></head><body>",
        f"<h1>{escape(event.name)}</h1>",
        f"<p>{escape(' · '.join(map(str, filter(None, facts))))}</p>",
        _table(standings_listing(event, records), "h2"),
        *(_table(by_table(event, number), "h2") for number in range(len(event.rounds))),
        f'<h2>{escape(tr("Games of each player"))}</h2><div class="players">',
        *(_table(games_listing(each, labels), "h3") for each in records if each.results),
        "</div></body></html>\n",
    ]
    return "\n".join(parts)
