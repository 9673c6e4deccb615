"""The day itself as it is stored: rounds, games, the clock, and how they are scored."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import Amount
from escarmouche.alterrag.terms import DAY
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import PUBLIC, SINCE_3, Line, Many, Measure, Name, Value

MOST_ROUNDS = 100
Scores = tuple[Measure, Measure]
Seconds = Annotated[int, Meta(ge=0, le=2**40)]
TieBreak = Literal[
    "difference", "schedule", "extended-schedule", "scored", "wins", "head-to-head", "second"
]
Forfeit = Literal["first", "second", "both"]


class Game(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`players` are ids, and one alone has a bye. `forfeit` says who gave the game up.

    A bye that is only a `rest`, as in a round robin, gives no points.
    """

    table: Annotated[int, Meta(ge=1, le=9_999)] | None = None
    players: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2)]
    scores: Scores | None = None
    forfeit: Forfeit | None = None
    by_hand: bool = False
    rest: bool = False
    second: Annotated[Scores | None, SINCE_3, PUBLIC] = None

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def has_result(self) -> bool:
        return not self.is_bye and (self.scores is not None or self.forfeit is not None)

    @property
    def is_pending(self) -> bool:
        return not self.is_bye and not self.has_result

    def has_forfeited(self, seat: int) -> bool:
        return self.forfeit in (("first", "second")[seat], "both")


class Clock(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`spent` before it was last `started`, which is a time in seconds since 1970 while it runs."""

    spent: Seconds = 0
    started: Seconds | None = None


class Round(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`points` are the players' at the draw, which they explain whatever is corrected later."""

    games: Many[Game]
    seed: Line = ""
    points: dict[Name, Amount] = field(default_factory=dict)
    clock: Clock = Clock()

    def table_of(self, at: int) -> int:
        return self.games[at].table or at + 1

    @property
    def pending_tables(self) -> list[int]:
        return sorted(self.table_of(at) for at, game in enumerate(self.games) if game.is_pending)


class Band(Value, frozen=True, kw_only=True):
    """The points of a game whose scores differ by `start` or more."""

    start: Measure
    winner: Amount
    loser: Amount


class Scoring(Value, frozen=True, kw_only=True):
    """With a `scale`, the other points serve for gaps below its first step, and a forfeit's loss.

    `second` names the games' second score, if they have one.
    """

    win: Amount = 3
    draw: Amount = 1
    loss: Amount = 0
    scale: Many[Band] = ()
    tie_breaks: Many[TieBreak] = ("difference", "schedule")
    bye: Annotated[Amount | None, SINCE_3, PUBLIC] = None
    second: Annotated[Line, SINCE_3, PUBLIC] = ""

    @property
    def bye_points(self) -> float:
        """Also those of a win by forfeit. With a scale, it is by default a middling win."""
        if self.bye is not None:
            return self.bye
        bands = sorted(self.scale, key=lambda each: each.start)
        return bands[len(bands) // 2].winner if bands else self.win


class Pairing(Value, frozen=True, kw_only=True):
    """Clubmates are kept apart in the first `club_rounds`."""

    system: Literal["swiss", "round-robin"] = "swiss"
    club_rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 2
    minutes: Annotated[int, Meta(ge=1, le=1_440)] = 120


class Extras(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Points that no game gives. The `penalty` is taken off."""

    painting: Amount = 0
    fair_play: Amount = 0
    army_list: Amount = 0
    other: Amount = 0
    penalty: Measure = 0


def round_name(index: int) -> Message:
    return Message("{name} {number}", name=DAY.term("round"), number=index + 1)


def round_faults(
    rounds: Sequence[Round], ids: Collection[str], names: Collection[str]
) -> Iterator[InputError]:
    for number, played in enumerate(rounds):
        seen: set[str] = set()
        for at, game in enumerate(played.games):
            for key in game.players:
                if key in ids and key not in seen:
                    seen.add(key)
                    continue
                if key in seen:
                    message = Message("“{name}” plays twice in this round.", name=key)
                elif key in names:
                    message = Message(
                        "“{name}” is a name, but no player's id. Namesakes each need an id.",
                        name=key,
                    )
                else:
                    message = Message("No player of the event is “{name}”.", name=key)
                yield InputError(
                    message,
                    round_name(number),
                    f"rounds[{number}].games[{at}].players",
                )


def with_second_score(scoring: Scoring, name: str) -> Scoring:
    """A new one becomes the first tie-break."""
    others = tuple(each for each in scoring.tie_breaks if each != "second")
    tie_breaks = (
        scoring.tie_breaks if name and scoring.second else ("second", *others) if name else others
    )
    return replace(scoring, second=name, tie_breaks=tie_breaks)
