"""What each game is worth, and the order of the players."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Literal

from escarmouche.alterrag.catalogue.offers import Exact, exact
from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.alterrag.tournament.rounds import Game, Scoring, TieBreak
from escarmouche.common.text import sort_key

Outcome = Literal["win", "draw", "loss", "bye", "forfeit-win", "forfeit"]
Criterion = TieBreak | Literal["points"]
_WINS = ("win", "bye", "forfeit-win")


@dataclass(frozen=True, slots=True)
class Result:
    """One player's side of a game. `scores` start with his own, if it was played."""

    round: int
    outcome: Outcome
    points: Exact
    opponent: str = ""
    scores: tuple[Exact, Exact] | None = None
    second: Exact = 0


def game_points(scoring: Scoring, own: Exact, other: Exact) -> Exact:
    gap = max(own, other) - min(own, other)
    bands = (each for each in scoring.scale if exact(each.start) <= gap)
    if band := max(bands, key=lambda each: each.start, default=None):
        winner, loser = exact(band.winner), exact(band.loser)
        return winner if own > other else loser if own < other else Fraction(winner + loser, 2)
    if own == other:
        return exact(scoring.draw)
    return exact(scoring.win if own > other else scoring.loss)


def result_of(game: Game, seat: int, number: int, scoring: Scoring) -> Result | None:
    if game.is_bye:
        return None if game.rest else Result(number, "bye", exact(scoring.bye_points))
    opponent = game.players[1 - seat]
    if game.has_forfeited(seat):
        return Result(number, "forfeit", exact(scoring.loss), opponent)
    if game.forfeit:
        return Result(number, "forfeit-win", exact(scoring.bye_points), opponent)
    if game.scores is None:
        return None
    own, other = exact(game.scores[seat]), exact(game.scores[1 - seat])
    outcome: Outcome = "win" if own > other else "loss" if own < other else "draw"
    second = exact(game.second[seat]) if game.second else 0
    return Result(number, outcome, game_points(scoring, own, other), opponent, (own, other), second)


def _mean(values: Sequence[Exact]) -> Exact:
    return Fraction(sum(values), len(values)) if values else 0


@dataclass(eq=False)
class Record:
    """One player's day. `ahead_by` is what puts him above the next, or None if they tie."""

    id: str
    label: str
    player: Player
    extras: Exact
    results: list[Result] = field(default_factory=list)
    opponents: list["Record"] = field(default_factory=list)
    rank: int = 0
    ahead_by: Criterion | None = None

    @cached_property
    def game_points(self) -> Exact:
        return sum(each.points for each in self.results)

    @property
    def points(self) -> Exact:
        return self.game_points + self.extras

    @cached_property
    def scored(self) -> Exact:
        return sum(each.scores[0] for each in self.results if each.scores)

    @cached_property
    def difference(self) -> Exact:
        return self.scored - sum(each.scores[1] for each in self.results if each.scores)

    @cached_property
    def per_round(self) -> Exact:
        return _mean([each.points for each in self.results])

    @cached_property
    def schedule(self) -> Exact:
        return _mean([each.per_round for each in self.opponents])

    @cached_property
    def extended_schedule(self) -> Exact:
        return _mean([each.schedule for each in self.opponents])

    @cached_property
    def tally(self) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        wins = sum(each.outcome in _WINS for each in self.results)
        draws = sum(each.outcome == "draw" for each in self.results)
        return wins, draws, len(self.results) - wins - draws

    def has_beaten_all(self, group: Sequence["Record"]) -> bool:
        beaten = {each.opponent for each in self.results if each.outcome in _WINS}
        beaten -= {each.opponent for each in self.results if each.outcome in ("loss", "forfeit")}
        return all(each is self or each.id in beaten for each in group)


FIGURES: dict[Criterion, Callable[[Record], Exact]] = {
    "points": lambda each: each.points,
    "difference": lambda each: each.difference,
    "schedule": lambda each: each.schedule,
    "extended-schedule": lambda each: each.extended_schedule,
    "scored": lambda each: each.scored,
    "wins": lambda each: each.tally[0],
    "second": lambda each: sum(result.second for result in each.results),
}


def _ties(group: list[Record], criteria: Sequence[Criterion]) -> Iterator[list[Record]]:
    """The groups that nothing tells apart, best first."""
    if len(group) == 1 or not criteria:
        yield group
        return
    figure = FIGURES.get(criteria[0], lambda each: each.has_beaten_all(group))
    parts = [list(part) for _, part in groupby(sorted(group, key=figure, reverse=True), figure)]
    for part in parts:
        ties = list(_ties(part, criteria[1:]))
        if part is not parts[-1]:
            ties[-1][-1].ahead_by = criteria[0]
        yield from ties


def _extras(player: Player, *, with_bonuses: bool) -> Exact:
    own = player.extras
    bonuses = (own.painting, own.fair_play, own.army_list, own.other) if with_bonuses else ()
    return sum(map(exact, bonuses)) - exact(own.penalty)


def standings(event: Event, *, with_bonuses: bool = True) -> list[Record]:
    """Best first. Those who tie share a rank. A spare, or one who is awaited, has none."""
    labels = labels_by_id(event)
    records = {
        key: Record(key, labels[key], player, _extras(player, with_bonuses=with_bonuses))
        for key, player in event.players_by_id.items()
    }
    for number, played in enumerate(event.rounds):
        for game in played.games:
            for seat, key in enumerate(game.players):
                if result := result_of(game, seat, number, event.scoring):
                    records[key].results.append(result)
                    records[key].opponents += [records[result.opponent]] if result.scores else []
    came = (
        each
        for each in records.values()
        if each.results or not (each.player.arrival == "late" or event.is_only_a_file(each.player))
    )
    ranked = [each for each in came if not each.player.spare]
    ranked.sort(key=lambda each: sort_key(each.label))
    ordered: list[Record] = []
    for tie in _ties(ranked, ("points", *dict.fromkeys(event.scoring.tie_breaks))):
        for each in tie:
            each.rank = len(ordered) + 1
        ordered += tie
    return ordered


def as_number(amount: Exact) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)
