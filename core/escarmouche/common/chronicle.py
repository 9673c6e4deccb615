"""A fight as a log of turns, replayed into states and told in words. Every game shares this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import is_not
from random import Random
from typing import Annotated, Any, Generic, Literal, Protocol, TypeVar

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.referee import Answer, Referee, TableReferee, UnansweredError
from escarmouche.common.values import PUBLIC, Document, Prose, Value
from escarmouche.common.vocabulary import Vocabulary

S = TypeVar("S")
F = TypeVar("F", bound=Document)
Weight = Literal["round", "phase", "action", "detail", "grave", "secret", "override", "result"]


class LogLine(Value, frozen=True):
    text: Annotated[Prose, PUBLIC]
    weight: Annotated[Weight, PUBLIC] = "detail"


class Turn(Protocol):
    """One action, the answers that it drew, and the events that it led to."""

    @property
    def action(self) -> Any: ...
    @property
    def answers(self) -> tuple[Answer, ...]: ...
    @property
    def events(self) -> tuple[Any, ...]: ...


@dataclass(frozen=True, slots=True)
class Engine(Generic[S]):
    """`decide` rolls and judges, and raises an InputError to refuse. `apply` does neither."""

    opening: Callable[[Any], S]
    decide: Callable[[S, Any, Referee], Sequence[Any]]
    apply: Callable[[S, Any], S]
    narrate: Callable[[S, Any], Iterable[LogLine]]
    turn: Callable[..., Turn]
    purposes: Vocabulary
    # From the state, the action and a fighter's label. Real dice are chosen side by side.
    side_of: Callable[[S, Any, str], str]
    has_game_master: bool = True

    def replay(self, fight: Any) -> "Chronicle[S]":
        return Chronicle(self, self.opening(fight), fight.turns)


class Flow(Generic[S]):
    """The events of an action being decided, and the state that they have led to so far."""

    def __init__(self, state: S, apply: Callable[[S, Any], S], referee: Referee) -> None:
        self.state, self.referee, self._apply = state, referee, apply
        self.events: list[Any] = []
        referee.events_so_far = self.events

    def emit(self, event: object) -> None:
        self.events.append(event)
        self.state = self._apply(self.state, event)


class Chronicle(Generic[S]):
    """The state and the log after each turn. Only turns that have changed are replayed."""

    def __init__(self, engine: Engine[S], start: S, turns: Sequence[Turn] = ()) -> None:
        self.engine = engine
        self._turns: list[Turn] = []
        self.states = [start]
        self.lines: list[list[LogLine]] = []
        self.follow(turns)

    @property
    def state(self) -> S:
        return self.states[-1]

    @property
    def log(self) -> list[LogLine]:
        return [line for lines in self.lines for line in lines]

    def follow(self, turns: Sequence[Turn]) -> int:
        """Catch up with these turns, and say how many were already known."""
        others = compress(count(), map(is_not, self._turns, turns))
        kept = next(
            (at for at in others if self._turns[at] != turns[at]), min(len(self._turns), len(turns))
        )
        del self._turns[kept:], self.lines[kept:], self.states[kept + 1 :]
        for turn in turns[kept:]:
            state = self.state
            lines = [
                self._override_line(answer) for answer in turn.answers if answer.was is not None
            ]
            for event in turn.events:
                lines += self.engine.narrate(state, event)
                state = self.engine.apply(state, event)
            self._turns.append(turn)
            self.states.append(state)
            self.lines.append(lines)
        return kept

    def _override_line(self, answer: Answer) -> LogLine:
        facts = {
            "purpose": self.engine.purposes[answer.purpose],
            "name": answer.fighter,
            "value": answer.value,
            "was": answer.was,
        }
        if self.engine.has_game_master:
            text = tr(
                "Override by the game master: {purpose} ({name}) is {value} instead of {was}.",
                **facts,
            )
        else:
            text = tr("Corrected: {purpose} ({name}) is {value} instead of {was}.", **facts)
        return LogLine(text, "override")


def told(engine: Engine[S], state: S, events: Sequence[object]) -> list[LogLine]:
    """Events that are in no turn yet, in words."""
    return Chronicle(engine, state, [engine.turn(action=None, events=tuple(events))]).log


def foreseen(
    engine: Engine[S], state: S, action: object
) -> tuple[list[LogLine], InputError | None]:
    """What an action would log up to its first die or choice, and why it would be refused."""
    referee, refusal = TableReferee(Random(), (), lambda _: True), None
    try:
        engine.decide(state, action, referee)
    except InputError as error:
        refusal = error
    except UnansweredError:
        pass
    return told(engine, state, referee.events_so_far), refusal


def replayable(fight: F, chronicle_of: Callable[[F], Chronicle[Any]]) -> F:
    """Refuse a file whose events name fighters, items or attacks that it does not have."""
    chronicle = chronicle_of(replace(fight, turns=()))
    try:
        chronicle.follow(getattr(fight, "turns", ()))
    except (InputError, LookupError, ArithmeticError):
        message = Message("This turn does not follow from those before it.")
        raise InputError(message, f"turns[{len(chronicle.lines)}]") from None
    return fight


def log_text(lines: Iterable[LogLine]) -> list[str]:
    indents = {"round": "\n", "phase": "", "action": "  ", "override": "  ", "result": "  "}
    return [indents.get(line.weight, "    ") + line.text for line in lines]
