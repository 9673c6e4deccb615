"""What an organiser does to a round: results, swaps, latecomers and the clock."""

import re
from itertools import chain, count
from typing import Literal

from msgspec.structs import replace

from escarmouche.alterrag.tournament.concessions import Concession, concessions
from escarmouche.alterrag.tournament.event import Event, Player, with_fixed_ids
from escarmouche.alterrag.tournament.rounds import Clock, Forfeit, Game, Round, Scores
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, number_text
from escarmouche.common.text import DASH, DASHES, is_blank, read_number, shortened
from escarmouche.common.values import replaced

Attendance = Literal["expected", "present", "late", "dropped"]
# The scores of a game, or who forfeits it. Neither, while it has no result.
Entered = tuple[Scores | None, Forfeit | None]
_FORFEITS: dict[tuple[bool, ...], Forfeit] = {
    (True, False): "first",
    (False, True): "second",
    (True, True): "both",
}


def attendance(player: Player) -> Attendance:
    return "dropped" if player.dropped else player.arrival or "expected"


def with_attendance(player: Player, state: Attendance) -> Player:
    if state == "dropped":
        return replace(player, dropped=True)
    return replace(player, dropped=False, arrival=None if state == "expected" else state)


def not_checked_in(event: Event) -> list[int]:
    """The places of the expected players. Empty until one is checked in, and after a draw."""
    states = list(map(attendance, event.players))
    is_in_use = "present" in states and not event.rounds
    return [
        at
        for at, each in enumerate(states)
        if is_in_use and each == "expected" and not event.is_only_a_file(event.players[at])
    ]


def with_new_round(event: Event, drawn: Round) -> Event:
    return replace(with_fixed_ids(event), rounds=(*event.rounds, drawn))


def _with_round(event: Event, number: int, **changes: object) -> Event:
    return replace(
        event, rounds=replaced(event.rounds, number, replace(event.rounds[number], **changes))
    )


def _words(text: str) -> list[str]:
    return re.split(rf"\s+[{DASHES}]\s+|(?<=\S)[{DASHES}]\s*|\s*[:/;]\s*|\s+", text.strip().lower())


def read_result(text: str) -> Entered:
    """Two scores, such as "12-8" or "12 8". An F stands for the score of one who forfeits."""
    if is_blank(text):
        return None, None
    words = _words(text)
    numbers = [0 if word == "f" else read_number(word) for word in words]
    match numbers:
        case [int() | float() as first, int() | float() as second] if (
            0 <= min(first, second) <= max(first, second) <= 1e6
        ):
            forfeit = _FORFEITS.get(tuple(word == "f" for word in words))
            return None if forfeit else (first, second), forfeit
    message = Message(
        "“{text}” is not a result. Type two scores, such as 12 8, with F for a forfeit.",
        text=shortened(text),
    )
    raise InputError(message)


def result_text(game: Game) -> str:
    if game.forfeit:
        return f" {DASH} ".join("F" if game.has_forfeited(seat) else "0" for seat in (0, 1))
    first, second = (
        f" {DASH} ".join(map(number_text, each or ())) for each in (game.scores, game.second)
    )
    return f"{first} ({second})" if second else first


def with_result(
    event: Event, number: int, at: int, result: Entered, second: Scores | None = None
) -> Event:
    """Later rounds stay as they are."""
    games = event.rounds[number].games
    second = (second or games[at].second) if result[0] else None
    game = replace(games[at], scores=result[0], forfeit=result[1], second=second)
    return _with_round(event, number, games=replaced(games, at, game))


def with_typed_result(event: Event, number: int, at: int, text: str) -> Event:
    """An event with a second score takes two more numbers, such as "12 8 450 300"."""
    words = _words(re.sub(r"[()]", " ", text))
    if event.scoring.second and len(words) not in (1, 2, 4):
        raise InputError(Message("Type both scores, then both second scores: 12 8 450 300."))
    if not (event.scoring.second and len(words) == 4):
        return with_result(event, number, at, read_result(text))
    first, second = (read_result(" ".join(half)) for half in (words[:2], words[2:]))
    return with_result(event, number, at, first, second[0])


def game_at_table(played: Round, table: str) -> int:
    for at, game in enumerate(played.games):
        if not game.is_bye and read_number(table) == played.table_of(at):
            return at
    raise InputError(Message("This round has no table “{table}”.", table=shortened(table)))


def swapped(event: Event, number: int, one: str, other: str) -> Event:
    games, exchange = list(event.rounds[number].games), {one: other, other: one}
    for at, game in enumerate(games):
        if not exchange.keys().isdisjoint(game.players):
            if game.has_result:
                table = event.rounds[number].table_of(at)
                raise InputError(
                    Message("Table {table} has a result. Clear it first.", table=table)
                )
            players = tuple(exchange.get(key, key) for key in game.players)
            is_changed = set(players) != set(game.players)
            games[at] = replace(game, players=players, by_hand=game.by_hand or is_changed)
    return _with_round(event, number, games=tuple(games))


def newly_conceded(before: Event, after: Event, number: int) -> list[Concession]:
    """The concessions that a change of seats adds, except repeated tables."""
    old = {each.fact for each in concessions(before, number)}
    return [
        each for each in concessions(after, number) if each.fact not in old and each.kind != "table"
    ]


def latecomers(event: Event) -> list[str]:
    """Those who could play in the latest round, and have no game in it."""
    if not event.rounds or event.pairing.system != "swiss":
        return []
    seated = {key for game in event.rounds[-1].games for key in game.players}
    players = event.players_by_id.items()
    return [
        key
        for key, each in players
        if each.is_playing
        and not each.spare
        and key not in seated
        and not event.is_only_a_file(each)
    ]


def with_latecomers(event: Event) -> Event:
    """They meet whoever had the bye or the spare, then each other. An odd one takes that place."""
    latest, players = event.rounds[-1], event.players_by_id
    games, waiting = [], []
    for at, game in enumerate(latest.games):
        ranked = [key for key in game.players if not players[key].spare]
        if len(ranked) == 1 and not game.has_result and players[ranked[0]].is_playing:
            waiting += ranked
        else:
            games.append(game if game.is_bye else replace(game, table=latest.table_of(at)))
    waiting += latecomers(event)
    busy = {key for game in games for key in game.players}
    spares = [key for key, each in players.items() if each.spare and each.is_playing]
    waiting += [key for key in spares if key not in busy][: len(waiting) % 2]
    taken = {game.table for game in games}
    tables = (table for table in count(1) if table not in taken)
    for start in range(0, len(waiting), 2):
        pair = tuple(waiting[start : start + 2])
        own = (players[key].table for key in pair if players[key].table)
        table = next(each for each in chain(own, tables) if each not in taken) if pair[1:] else None
        taken.add(table)
        games.append(Game(table=table, players=pair, by_hand=True))
    games.sort(key=lambda game: (game.is_bye, game.table or 0))
    return _with_round(with_fixed_ids(event), len(event.rounds) - 1, games=tuple(games))


def _spent(clock: Clock, now: float) -> int:
    return clock.spent + (0 if clock.started is None else max(0, int(now) - clock.started))


def seconds_left(event: Event, now: float) -> int:
    """In the latest round. It is below 0 once time is up."""
    return 60 * event.pairing.minutes - (_spent(event.rounds[-1].clock, now) if event.rounds else 0)


def with_clock(event: Event, command: Literal["start", "pause", "reset"], now: float) -> Event:
    spent = 0 if command == "reset" else _spent(event.rounds[-1].clock, now)
    clock = Clock(spent=spent, started=int(now) if command == "start" else None)
    return _with_round(event, len(event.rounds) - 1, clock=clock)


def clock_text(seconds: int) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    hours = f"{minutes // 60}:" if minutes >= 60 else ""
    return f"{'+' if seconds < 0 else ''}{hours}{minutes % 60:02}:{rest:02}"
