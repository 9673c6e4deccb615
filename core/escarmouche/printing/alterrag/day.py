"""The tournament day on paper: pairings, result slips, standings and final results."""

from collections.abc import Iterator
from functools import partial

from reportlab.lib.colors import black
from reportlab.platypus import Flowable, KeepTogether, Spacer

from escarmouche.alterrag.terms import CRITERIA, CRITERION_RULES
from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.standings import Record, standings
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.audience import players_copy
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import shortened
from escarmouche.printing.alterrag.event import masthead
from escarmouche.printing.blocks import GREY, Cell, Page, Part, padding
from escarmouche.printing.drawings import TickBoxes
from escarmouche.reports.alterrag import day
from escarmouche.reports.alterrag.day import Listing

# Beyond this many games, a player's table may run over a page, so it gets the whole width.
_MOST_IN_A_COLUMN = 20


def listing_table(listing: Listing, page: Page, style: str = "body") -> Flowable:
    return page.table(
        listing.headings, listing.rows, listing.shares, align=listing.align, style=style
    )


def _poster(event: Event, listing: Listing) -> Part:
    """In large type, as it is read from a wall."""

    def blocks(page: Page) -> Iterator[Flowable]:
        yield from page.masthead(listing.title, event.name)
        yield listing_table(listing, page, "poster")

    return Part(f"{event.name} – {listing.title}", blocks)


def _slips(event: Event, number: int, page: Page) -> Iterator[Flowable]:
    played, labels, players = event.rounds[number], labels_by_id(event), event.players_by_id
    scores = [tr("Score"), *filter(None, [shortened(event.scoring.second, 30)])]
    for at, game in enumerate(played.games):
        if game.is_bye:
            continue
        place = (
            f"{shortened(event.round_title(number), 60)}  ·  {tr('Table')} {played.table_of(at)}"
        )
        head = page.grid(
            [[page.text(place, "figure"), page.text(shortened(event.name), "subtitle", ">")]],
            (1, 1),
        )
        rows: list[list[Cell]] = [
            [
                [
                    page.text(shortened(labels[key]), "poster"),
                    page.text(shortened(fielded_faction(event, players[key])) or "\u00a0", "small"),
                ],
                *[""] * len(scores),
                TickBoxes(1),
                "",
            ]
            for key in game.players
        ]
        lines = [
            *padding(4, 5),
            ("GRID", (0, 1), (-1, -1), 0.5, black),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ]
        headings = (tr("Player"), *scores, tr("Forfeit"), tr("Signature"))
        shares, align = (42, *[18] * len(scores), 10, 30), "<" + "^" * len(scores)
        table = page.table(headings, rows, shares, align=align, commands=lines)
        cut = page.grid([[""]], (1,), [("LINEBELOW", (0, 0), (-1, -1), 0.5, GREY, 0, (3, 3))])
        yield KeepTogether([head, table, cut, Spacer(0, 10)])


def round_parts(event: Event, number: int, wanted: set[str]) -> list[Part]:
    event = players_copy(event)
    parts = [_poster(event, day.by_table(event, number))]
    if "names" in wanted:
        parts.append(_poster(event, day.by_name(event, number)))
    if "slips" in wanted:
        parts.append(Part(f"{event.name} – {tr('Result slips')}", partial(_slips, event, number)))
    return parts


def standings_blocks(event: Event, page: Page, *, games: bool = False) -> Iterator[Flowable]:
    records, labels = standings(event), labels_by_id(event)
    listing = day.standings_listing(event, records)
    yield from masthead(event, listing.title, page)
    yield listing_table(listing, page)
    rules = (labelled(CRITERIA[key], CRITERION_RULES[key]) for key in event.scoring.tie_breaks)
    yield Spacer(0, 4)
    yield from (page.text(f"{at}. {rule}", "small") for at, rule in enumerate(rules, 1))

    def card(record: Record, narrow: Page) -> Flowable:
        own = day.games_listing(record, labels)
        title = narrow.text(shortened(own.title, 80), "strong")
        return narrow.grid([[title], [listing_table(own, narrow)]], (1,), padding(0, 2))

    if games:
        yield from page.heading(tr("Games of each player"))
        played = [each for each in records if each.results]
        if len(event.rounds) <= _MOST_IN_A_COLUMN:
            yield from page.cards(played, card)
        else:
            yield from (card(each, page) for each in played)


def standings_parts(event: Event, wanted: set[str]) -> list[Part]:
    blocks = partial(standings_blocks, players_copy(event), games="games" in wanted)
    return [Part(f"{event.name} – {day.standings_title(event)}", blocks)]
