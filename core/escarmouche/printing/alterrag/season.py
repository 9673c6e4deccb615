"""A season's rankings on paper."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Season
from escarmouche.common.language import tr
from escarmouche.printing.alterrag.day import listing_table
from escarmouche.printing.blocks import Page
from escarmouche.reports.alterrag.season import counting_text, published


def blocks(season: Season, page: Page, events: Sequence[Event] | None = None) -> Iterator[Flowable]:
    """A season's own file holds no result, so without its `events` it only names them."""
    yield from page.masthead(
        season.name, f"Alter'Rag 2  ·  {tr('Season')}  ·  {counting_text(season)}"
    )
    if events is None:
        yield from page.heading(tr("Events"))
        yield from (page.text(each.name) for each in season.events)
    for listing in published(season, events or ()):
        yield from page.heading(listing.title)
        yield listing_table(listing, page)
    yield from page.notes(season.notes)
