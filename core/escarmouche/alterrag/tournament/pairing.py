"""Drawing the next round, by the Swiss system or as a round robin."""

from collections.abc import Sequence
from itertools import combinations
from math import lcm
from random import Random
from typing import TYPE_CHECKING

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.past_rounds import PastRounds
from escarmouche.alterrag.tournament.rounds import MOST_ROUNDS, Game, Round, round_name
from escarmouche.alterrag.tournament.standings import Record, as_number, standings
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, some_of
from escarmouche.common.text import one_line

if TYPE_CHECKING:  # it takes 200 ms to load, so it waits for the first pairing
    import networkx

# The matching's time grows as the cube of this.
MOST_PLAYERS = 512
Pair = tuple[str, ...]


def swiss_graph(records: Sequence[Record], history: PastRounds, spare: str) -> "networkx.Graph":
    """Its nodes are places in `records`, and one more stands for the bye.

    Each kind of concession weighs more than any number of those that come after it.
    """
    import networkx

    count, games = len(records), len(records) // 2 + 2
    scale = lcm(*(each.points.denominator for each in records))
    points = [int(each.points * scale) for each in records]
    lowest = max(each.rank for each in records)
    faction = games * lowest**2
    club = faction * games
    gap = club * games
    bye_place = gap * games * ((max(points) - min(points)) ** 2 + 1)
    second_bye = bye_place * lowest
    rematch = second_bye * (max(history.byes.values(), default=0) + 1)
    ids = [each.id for each in records]

    def down(*pair: int) -> int:
        """Least when the last of a group meets the first of the next."""
        upper, lower = sorted(records[at].rank for at in pair)
        return lower * (lowest + 1 - upper)

    costs = [
        (
            one,
            other,
            rematch * bool(history.meetings(ids[one], ids[other]))
            + gap * (points[one] - points[other]) ** 2
            + club * history.are_clubmates(ids[one], ids[other])
            + faction * history.share_a_faction(ids[one], ids[other])
            + (points[one] != points[other] and down(one, other)),
        )
        for one, other in combinations(range(count), 2)
    ]
    for at, each in enumerate(records if count % 2 else ()):
        cost = second_bye * history.byes[each.id] + bye_place * (lowest - each.rank)
        costs.append((at, count, cost + rematch * bool(history.meetings(each.id, spare))))
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, 2 * rematch - cost) for one, other, cost in costs)
    return graph


def _swiss(records: Sequence[Record], history: PastRounds, spare: str) -> list[Pair]:
    import networkx

    matching = networkx.max_weight_matching(swiss_graph(records, history, spare), True)
    return [tuple(records[at].id for at in pair if at < len(records)) for pair in matching]


def _circle(ids: Sequence[str], number: int) -> list[Pair]:
    """One stays in his seat, and the others move round by one."""
    seats = ["", *ids] if len(ids) % 2 else list(ids)
    if number >= len(seats) - 1:
        return []
    seats[1:] = seats[1 + number :] + seats[1 : 1 + number]
    return [tuple(filter(None, (seats[at], seats[-1 - at]))) for at in range(len(seats) // 2)]


def _round_robin(records: Sequence[Record], history: PastRounds, number: int) -> list[Pair]:
    """Games that were missed come after the others."""
    import networkx

    here = [each.id for each in records]
    entered = [
        key
        for key, each in history.players.items()
        if not each.spare
        and (
            key in here or history.met[key] or history.byes[key] or (each.name and not each.dropped)
        )
    ]
    pairs = [pair for pair in _circle(entered, number) if len(pair) > 1 and set(pair) <= set(here)]
    if not pairs or any(history.meetings(*pair) for pair in pairs):
        unmet = (pair for pair in combinations(here, 2) if not history.meetings(*pair))
        pairs = list(networkx.max_weight_matching(networkx.Graph(unmet), True))
    if not pairs:
        raise InputError(Message("Everyone here has met everyone: the round robin is over."))
    seated = {key for pair in pairs for key in pair}
    return pairs + [(key,) for key in here if key not in seated]


def _tables(pairs: Sequence[Pair], history: PastRounds) -> list[int]:
    """After the fixed ones, as many games as possible get a table that is new to both players."""
    import networkx

    fixed: dict[int, int] = {}
    for at, pair in enumerate(pairs):
        wanted = (history.players[key].table for key in pair)
        if table := next((each for each in wanted if each and each not in fixed.values()), None):
            fixed[at] = table
    games = [at for at in range(len(pairs)) if at not in fixed]
    free = [n for n in range(1, len(pairs) + 1) if n not in fixed.values()][: len(games)]
    first = len(pairs) - 1  # the tables are numbered after the games
    graph = networkx.empty_graph([*games, *(first + n for n in free)])
    for at in games:
        known = history.tables[pairs[at][0]] | history.tables[pairs[at][1]]
        graph.add_edges_from((at, first + n) for n in free if n not in known)
    matching = networkx.bipartite.hopcroft_karp_matching(graph, games)
    left = (first + n for n in free if first + n not in matching)
    return [fixed.get(at) or (matching.get(at) or next(left)) - first for at in range(len(pairs))]


def _refuse_unless_ready(event: Event, count: int) -> None:
    if event.is_fully_paired:
        message = Message(
            "The event has {count} rounds. To play another, raise that number in its terms.",
            count=event.planned_rounds,
        )
        raise InputError(message)
    for number, played in enumerate(event.rounds):
        if tables := played.pending_tables:
            message = Message(
                "Results are missing at these tables: {tables}.", tables=some_of(tables, 300)
            )
            raise InputError(message, round_name(number))
    if len(event.rounds) >= MOST_ROUNDS:
        raise InputError(Message("An event has at most {count} rounds.", count=MOST_ROUNDS))
    if not 2 <= count <= MOST_PLAYERS:
        message = Message(
            "A round needs from 2 to {most} players who are neither late nor dropped, but there "
            "are {count}.",
            most=MOST_PLAYERS,
            count=count,
        )
        raise InputError(message)


def next_round(event: Event, seed: str | None = None) -> Round:
    """Bonuses such as painting do not count. The same seed gives the same round."""
    records = [each for each in standings(event, with_bonuses=False) if each.player.is_playing]
    _refuse_unless_ready(event, len(records))
    history = PastRounds(event, len(event.rounds))
    seed = one_line(seed or "")[:200] or str(Random().randrange(1_000_000))
    spare = next(
        (key for key, each in history.players.items() if each.spare and each.is_playing), ""
    )
    points = {each.id: as_number(each.points) for each in records}
    Random(f"{seed} {len(event.rounds)}").shuffle(records)
    if is_swiss := event.pairing.system == "swiss":
        pairs = _swiss(records, history, spare)
    else:
        pairs = _round_robin(records, history, len(event.rounds))
    place = {each.id: (each.rank, at) for at, each in enumerate(records)}.__getitem__
    pairs = sorted(
        (tuple(sorted(pair, key=place)) for pair in pairs), key=lambda pair: place(pair[0])
    )
    byes, pairs = ([pair for pair in pairs if len(pair) == size] for size in (1, 2))
    if is_swiss and spare and byes:
        pairs.append((*byes.pop(), spare))
    tables = sorted(zip(_tables(pairs, history), pairs, strict=True))
    games = (
        *(Game(table=table, players=pair) for table, pair in tables),
        *(Game(players=pair, rest=not is_swiss) for pair in byes),
    )
    return Round(games=games, seed=seed, points=points)
