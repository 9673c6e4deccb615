"""A season's rankings as tables, for the window, the command, paper and the web page."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from escarmouche.alterrag.terms import CRITERIA
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Season
from escarmouche.alterrag.tournament.season_ranking import Entrant, Ranking, season_ranking
from escarmouche.alterrag.tournament.standings import as_number
from escarmouche.common.language import date_text, tr, tr_count
from escarmouche.reports.alterrag.day import Listing, figure_text, standings_title
from escarmouche.reports.plain import section
from escarmouche.reports.web import web_page

_MOST_EVENT_COLUMNS = 10


def _by_event(player: Entrant, count: int) -> list[str]:
    """A result that does not count is in brackets."""
    texts = {
        e.event: figure_text(e.points) if e in player.counted else f"({figure_text(e.points)})"
        for e in player.showings
    }
    return [texts.get(at, "") for at in range(count)]


def _club(player: Entrant) -> str:
    return next((e.club for e in sorted(player.showings, key=lambda e: -e.event) if e.club), "")


def players_listing(ranking: Ranking, events: Sequence[Event]) -> Listing:
    """Many events share one column."""
    is_long = len(events) > _MOST_EVENT_COLUMNS

    def results(player: Entrant) -> list[str]:
        texts = _by_event(player, len(events))
        return (
            ["  ".join(f"#{at}:\u00a0{e}" for at, e in enumerate(texts, 1) if e)]
            if is_long
            else texts
        )

    rows = [
        [str(e.rank), e.name, _club(e), figure_text(e.points), str(len(e.events)), *results(e)]
        for e in ranking.players
    ]
    last = [tr("Results")] if is_long else [f"#{at + 1}" for at in range(len(events))]
    headings = (tr("Place"), tr("Player"), tr("Club"), CRITERIA["points"], tr("Events"), *last)
    shares = (8, 30, 22, 10, 11, *[44 if is_long else 7] * len(last))
    return Listing(
        tr("Players"), headings, rows, shares, "^<<^^" + ("<" if is_long else "^" * len(last))
    )


def _groups_listing(title: str, heading: str, groups: Sequence[Entrant]) -> Listing:
    rows = [
        [
            str(e.rank),
            e.name,
            figure_text(e.points),
            str(len(e.counted)),
            figure_text(round(Fraction(e.points, len(e.counted)), 2)),
        ]
        for e in groups
    ]
    headings = (tr("Place"), heading, CRITERIA["points"], tr("Results"), tr("Average"))
    return Listing(title, headings, rows, (8, 50, 14, 14, 14), "^<^^^")


def listings(ranking: Ranking, events: Sequence[Event]) -> list[Listing]:
    return [
        players_listing(ranking, events),
        _groups_listing(tr("Clubs"), tr("Club"), ranking.clubs),
        _groups_listing(tr("Factions"), tr("Faction"), ranking.factions),
    ]


def events_listing(events: Sequence[Event]) -> Listing:
    rows = [
        [
            f"#{at}",
            e.name,
            date_text(e.date) if e.date else "",
            standings_title(e) if e.rounds else tr("Not played yet"),
        ]
        for at, e in enumerate(events, 1)
    ]
    return Listing(tr("Events"), ("", tr("Event"), tr("Date"), ""), rows, (8, 44, 18, 30), "^<<<")


def counting_text(season: Season) -> str:
    if season.best is None:
        return tr("All results count")
    return tr_count("The best result counts", "The best {count} results count", season.best)


def published(season: Season, events: Sequence[Event]) -> list[Listing]:
    """Those that have something in them, and then the events."""
    ranking = season_ranking(events, season.best, season.spellings)
    return [each for each in (*listings(ranking, events), events_listing(events)) if each.rows]


def doubt_text(one: Entrant, other: Entrant) -> str:
    return tr("Are “{one}” and “{other}” the same player?", one=one.name, other=other.name)


def season_page(season: Season, events: Sequence[Event]) -> str:
    facts = ("Alter'Rag 2", counting_text(season))
    return web_page(
        "results.html", title=season.name, facts=facts, listings=published(season, events), games=()
    )


def season_grid(season: Season, events: Sequence[Event]) -> list[list[str | float | None]]:
    """For a spreadsheet: a row for each player, with a column for each event."""

    def row(player: Entrant) -> list[str | float | None]:
        points = {each.event: as_number(each.points) for each in player.showings}
        return [
            player.rank,
            player.name,
            _club(player),
            as_number(player.points),
            len(points),
            *map(points.get, range(len(events))),
        ]

    headings: list[str | float | None] = [
        tr("Place"),
        tr("Player"),
        tr("Club"),
        CRITERIA["points"],
        tr("Events"),
        *(e.name for e in events),
    ]
    return [headings, *map(row, season_ranking(events, season.best, season.spellings).players)]


def season_facts(season: Season) -> dict[str, object]:
    return {"events": [each.name for each in season.events], "best": season.best}


def season_lines(season: Season) -> Iterator[str]:
    yield counting_text(season)
    yield from section(tr("Events"), (each.name for each in season.events))
