"""Pairings, standings and results as tables, for the commands, paper, the web page and the room."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from escarmouche.alterrag.catalogue.offers import Exact
from escarmouche.alterrag.terms import CRITERIA, DAY, OUTCOMES
from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import round_name
from escarmouche.alterrag.tournament.running import result_text
from escarmouche.alterrag.tournament.standings import FIGURES, Criterion, Record, Result, as_number
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import DASH, sort_key, with_minus
from escarmouche.reports.plain import aligned


@dataclass(frozen=True, slots=True)
class Listing:
    """Each column has a share of the width, and "<", "^" or ">" in `align`."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    shares: Sequence[float]
    align: str

    @property
    def lines(self) -> Iterator[str]:
        return aligned([self.headings, *self.rows], align="<" * len(self.headings))


def figure_text(amount: Exact, criterion: Criterion = "points") -> str:
    sign = "+" if criterion == "difference" and amount > 0 else ""
    return sign + with_minus(number_text(round(float(amount), 3)))


def tally_text(record: Record) -> str:
    return DASH.join(map(str, record.tally))


def counted_criteria(event: Event) -> list[Criterion]:
    """Those in force that have a figure, in their order."""
    second: list[Criterion] = ["second"] if event.scoring.second else []
    return [
        each
        for each in dict.fromkeys(("points", *event.scoring.tie_breaks, *second))
        if each in FIGURES
    ]


def criterion_name(event: Event, key: Criterion) -> str:
    return event.scoring.second if key == "second" and event.scoring.second else CRITERIA[key]


def why_above(record: Record, below: Record | None) -> str:
    if below is None:
        return ""
    if record.ahead_by is None:
        return tr("Tied with {name}: no tie-break tells them apart.", name=below.label)
    if record.ahead_by == "head-to-head":
        return tr("Above {name}, for having beaten all those who tie.", name=below.label)
    own, other = (
        figure_text(FIGURES[record.ahead_by](each), record.ahead_by) for each in (record, below)
    )
    values = {"name": below.label, "own": own, "other": other}
    if record.ahead_by == "points":
        return tr("Above {name} on points: {own} against {other}.", **values)
    return tr(
        "Level with {name} on points. “{criterion}” is the first tie-break that differs: {own} "
        "against {other}.",
        criterion=CRITERIA[record.ahead_by],
        **values,
    )


def player_text(record: Record) -> str:
    return tr("{name} (dropped)", name=record.label) if record.player.dropped else record.label


def by_table(event: Event, number: int) -> Listing:
    played, labels = event.rounds[number], labels_by_id(event)
    games = sorted(
        enumerate(played.games), key=lambda each: (each[1].is_bye, played.table_of(each[0]))
    )
    rows = [
        [DASH, labels[game.players[0]], OUTCOMES["bye"], ""]
        if game.is_bye
        else [
            str(played.table_of(at)),
            labels[game.players[0]],
            result_text(game),
            labels[game.players[1]],
        ]
        for at, game in games
    ]
    headings = (tr("Table"), tr("Player"), tr("Result"), tr("Opponent"))
    return Listing(
        labelled(event.round_title(number), tr("pairings by table")),
        headings,
        rows,
        (10, 36, 34 if event.scoring.second else 18, 36),
        "^<^<",
    )


def by_name(event: Event, number: int) -> Listing:
    played, labels = event.rounds[number], labels_by_id(event)
    rows = [
        [labels[key], DASH, OUTCOMES["bye"]]
        if game.is_bye
        else [labels[key], str(played.table_of(at)), labels[game.players[1 - seat]]]
        for at, game in enumerate(played.games)
        for seat, key in enumerate(game.players)
    ]
    rows.sort(key=lambda row: sort_key(row[0]))
    headings = (tr("Player"), tr("Table"), tr("Opponent"))
    return Listing(
        labelled(event.round_title(number), tr("pairings by name")),
        headings,
        rows,
        (43, 14, 43),
        "<^<",
    )


def standings_title(event: Event) -> str:
    if not event.rounds:
        return tr("Standings")
    if event.rounds[-1].pending_tables:
        return tr("Standings during round {number}", number=len(event.rounds))
    if event.is_fully_paired:
        return tr("Final standings")
    return tr("Standings after round {number}", number=len(event.rounds))


def standings_listing(event: Event, records: Sequence[Record], *, brief: bool = False) -> Listing:
    """A `brief` one has only the rank, the name, the points and the first tie-break."""
    criteria = counted_criteria(event)[: 2 if brief else None]
    has_extras = not brief and any(each.extras for each in records)
    rows = [
        [
            *(str(each.rank), player_text(each)),
            *(() if brief else (fielded_faction(event, each.player), tally_text(each))),
            *([figure_text(each.extras, "difference")] if has_extras else []),
            *(figure_text(FIGURES[key](each), key) for key in criteria),
        ]
        for each in records
    ]
    headings = [
        *(tr("Place"), tr("Player")),
        *(() if brief else (tr("Faction"), tr("W–D–L"))),
        *([tr("Extra points")] if has_extras else []),
        *(criterion_name(event, key) for key in criteria),
    ]
    texts = 1 if brief else 2
    shares = [8, *(32, 24)[:texts], *[12] * (len(headings) - 1 - texts)]
    return Listing(
        standings_title(event), headings, rows, shares, ("^" + "<" * texts).ljust(len(shares), "^")
    )


def scores_text(result: Result) -> str:
    return DASH.join(map(number_text, result.scores or ()))


def extras_of(record: Record) -> dict[str, float]:
    own = record.player.extras
    return {
        tr("Painting"): own.painting,
        tr("Fair play"): own.fair_play,
        tr("Army list"): own.army_list,
        tr("Other"): own.other,
        tr("Penalty"): -own.penalty,
    }


def games_listing(record: Record, labels: dict[str, str]) -> Listing:
    rows = [
        [
            str(each.round + 1),
            labels.get(each.opponent, ""),
            OUTCOMES[each.outcome],
            scores_text(each),
            figure_text(each.points),
        ]
        for each in record.results
    ]
    rows += [
        ["", name, "", "", with_minus(number_text(points))]
        for name, points in extras_of(record).items()
        if points
    ]
    headings = (DAY["round"], tr("Opponent"), tr("Result"), tr("Scores"), CRITERIA["points"])
    return Listing(
        f"{record.rank}. {player_text(record)}", headings, rows, (12, 36, 19, 21, 12), "^<<^^"
    )


def results_grid(event: Event, records: Sequence[Record]) -> list[list[str | float | None]]:
    """For a spreadsheet: a row for each player, with four columns for each round."""
    labels, criteria = labels_by_id(event), counted_criteria(event)
    of_a_round = (tr("Opponent"), tr("Score"), tr("Opponent's score"), CRITERIA["points"])

    def cells(result: Result | None) -> list[str | float | None]:
        if result is None:
            return [None] * len(of_a_round)
        scores = map(as_number, result.scores) if result.scores else (None, None)
        return [labels.get(result.opponent, OUTCOMES["bye"]), *scores, as_number(result.points)]

    def row(record: Record) -> list[str | float | None]:
        results = {each.round: each for each in record.results}
        return [
            *(record.rank, record.label, record.player.club, fielded_faction(event, record.player)),
            *(round(as_number(FIGURES[key](record)), 4) for key in criteria),
            *record.tally,
            as_number(record.extras),
            *(cell for number in range(len(event.rounds)) for cell in cells(results.get(number))),
        ]

    headings: list[str | float | None] = [
        *(tr("Place"), tr("Player"), tr("Club"), tr("Faction")),
        *(criterion_name(event, key) for key in criteria),
        *(tr("Won"), tr("Drawn"), tr("Lost"), tr("Extra points")),
        *(labelled(round_name(at), name) for at in range(len(event.rounds)) for name in of_a_round),
    ]
    return [headings, *map(row, records)]
