"""What each game of a round concedes, and why, in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.past_rounds import PastRounds
from escarmouche.alterrag.tournament.rounds import Game
from escarmouche.alterrag.tournament.standings import as_number, standings
from escarmouche.common.language import Message

Kind = Literal["rematch", "second-bye", "bye", "gap", "club", "faction", "table"]
_GRAVE = ("rematch", "second-bye")


@dataclass(frozen=True, slots=True)
class Concession:
    """`game` is a place in its round."""

    game: int
    kind: Kind
    fact: Message
    reason: Message | None = None

    @property
    def is_grave(self) -> bool:
        return self.kind in _GRAVE

    def __str__(self) -> str:
        return f"{self.fact} {self.reason}" if self.reason else str(self.fact)


_Found = tuple[Kind, Message, Message | None]


class _Draw:
    def __init__(self, event: Event, number: int) -> None:
        self.round = event.rounds[number]
        self.history, self.labels = PastRounds(event, number), labels_by_id(event)
        self.is_swiss = event.pairing.system == "swiss"
        seated = [key for game in self.round.games for key in game.players]
        ranked = [key for key in seated if not self.history.players[key].spare]
        points = self.round.points
        if not all(key in points for key in ranked):
            earlier = standings(replace(event, rounds=event.rounds[:number]), with_bonuses=False)
            points = {each.id: as_number(each.points) for each in earlier} | points
        self.points = {key: points[key] for key in ranked}
        self.paired = [
            self.points[key]
            for game in self.round.games
            if not self.left_over(game)
            for key in game.players
        ]

    def left_over(self, game: Game) -> list[str] | None:
        """Who has the bye or meets a spare here. None for an ordinary game."""
        ranked = [key for key in game.players if key in self.points]
        return None if len(ranked) == 2 else ranked or list(game.players[:1])

    def bye(self, key: str, game: Game) -> _Found:
        name, byes = self.labels[key], self.history.byes
        fact = Message("{name} has the bye.", name=name)
        if game.rest:
            fact = Message("{name} has no opponent this round, and scores nothing.", name=name)
            return "bye", fact, None
        if not game.is_bye:
            fact = Message("{name} meets the spare player, in place of a bye.", name=name)
        if not self.is_swiss or key not in self.points:
            return "bye", fact, None
        waiting = [each for each in self.points if byes[each] < byes[key]]
        if byes[key]:
            reason = (
                Message("Any other choice would force a rematch.")
                if waiting
                else Message("Everyone has had one.")
            )
            return "second-bye", Message("{name} has a bye again.", name=name), reason
        if any(self.points[each] < self.points[key] and not byes[each] for each in self.points):
            return "bye", fact, Message("Giving it to someone lower would force a rematch.")
        return "bye", fact, Message("It goes to the lowest player who has had none.")

    def gap(self, high: str, low: str) -> _Found:
        top = self.points[high]
        fact = Message(
            "{one} ({high}) meets {other} ({low}), who has fewer points.",
            one=self.labels[high],
            high=top,
            other=self.labels[low],
            low=self.points[low],
        )
        is_next = not any(self.points[low] < each < top for each in self.paired)
        if is_next and sum(each >= top for each in self.paired) % 2:
            reason = Message("An odd number of players have {points} or more.", points=top)
            return "gap", fact, reason
        return "gap", fact, Message("Closer pairs would force a rematch.")

    def found(self, at: int, game: Game) -> Iterator[_Found]:
        history, left_over = self.history, self.left_over(game)
        if left_over:
            yield self.bye(left_over[0], game)
        if game.is_bye:
            return
        one, other = game.players
        names = {"one": self.labels[one], "other": self.labels[other]}
        if rounds := history.meetings(one, other):
            fact = Message(
                "{one} and {other} already met in round {number}.", **names, number=rounds[-1]
            )
            yield "rematch", fact, Message("No round without a rematch exists. This is the best.")
        if self.is_swiss and not left_over:
            if self.points[one] != self.points[other]:
                yield self.gap(*sorted(game.players, key=self.points.__getitem__, reverse=True))
            worse = Message("Avoiding rematches and gaps in points comes first.")
            if history.are_clubmates(one, other):
                yield "club", Message("{one} and {other} are clubmates.", **names), worse
            if history.share_a_faction(one, other):
                yield "faction", Message("{one} and {other} play the same faction.", **names), worse
        table = self.round.table_of(at)
        wanted = {key: history.players[key].table for key in game.players}
        for key in (key for key, own in wanted.items() if own and own != table):
            fact = Message("{name} is not at his own table.", name=self.labels[key])
            yield "table", fact, Message("Another player's fixed table comes first.")
        again = [self.labels[key] for key in game.players if table in history.tables[key]]
        if again and table not in wanted.values():
            fact = Message("This table is not new to {names}.", names=", ".join(again))
            yield "table", fact, Message("There are not enough other tables.")


def concessions(event: Event, number: int) -> list[Concession]:
    """Of the round at that index. Only a round that the program drew has reasons."""
    draw = _Draw(event, number)
    by_hand = Message("This was set by hand.")
    return [
        Concession(at, kind, fact, by_hand if game.by_hand else reason if draw.round.seed else None)
        for at, game in enumerate(draw.round.games)
        for kind, fact, reason in draw.found(at, game)
    ]
