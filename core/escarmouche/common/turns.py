"""Playing a fight of any game, one action at a time. The window and scripts both come here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.common.chronicle import Chronicle, Engine, LogLine, told
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import Answer, Question, Scout, TableReferee, UnansweredError

# A number of the players' rulebook, by topic and case, if they have given it before.
Book = Callable[[str, str], int | None]
# For a state, the actions that need nobody's decision, best first. None means that one is due.
Routine = Callable[[Any], Iterable[object]]


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action being decided after the first `turn` turns, with the answers so far."""

    action: object
    turn: int
    answers: tuple[Answer, ...] = ()

    def with_answers(self, *answers: Answer) -> "Attempt":
        latest = {each.key: each for each in (*self.answers, *answers)}
        return Attempt(self.action, self.turn, tuple(latest.values()))

    def called_off(self) -> "Attempt | None":
        """What is left of it: the program's own dice, which the next action must use."""
        rolled = tuple(each for each in self.answers if each.how == "rolled")
        return Attempt(None, self.turn, rolled) if rolled else None


@dataclass(frozen=True, slots=True)
class Asked:
    """An attempt that waits for a person. `events` are those so far, and `so_far` their log.

    `others` are the real dice that it will ask for next, whatever these show.
    """

    attempt: Attempt
    question: Question
    so_far: list[LogLine]
    events: Sequence[object] = ()
    others: Sequence[Question] = ()


def take_turn(
    fight: Any,
    chronicle: Chronicle[Any],
    attempt: Attempt,
    random: Random,
    *,
    book: Book = lambda *_: None,
    rolls_every_die: bool = False,
) -> Any:
    """The fight with one more turn, or else what is `Asked`. A refusal is an InputError."""
    if fight.ended:
        raise InputError(Message("This fight has ended."))
    engine, state = chronicle.engine, chronicle.states[attempt.turn]

    def throws_real_dice(label: str) -> bool:
        sides = () if rolls_every_die else fight.real_dice
        return bool(sides) and engine.side_of(state, attempt.action, label) in sides

    referee = TableReferee(random, attempt.answers, throws_real_dice, book)
    try:
        events = engine.decide(state, attempt.action, referee)
    except UnansweredError as unanswered:
        attempt, question = attempt.with_answers(*referee.answers), unanswered.question
        due = _rolls_due(engine, state, attempt, throws_real_dice) if question.dice else []
        happened = referee.events_so_far
        others = [each for each in due if each != question]
        return Asked(attempt, question, told(engine, state, happened), happened, others)
    turn = engine.turn(action=attempt.action, answers=tuple(referee.answers), events=tuple(events))
    return replace(fight, turns=(*fight.turns[: attempt.turn], turn))


def _rolls_due(
    engine: Engine[Any], state: object, attempt: Attempt, throws_real_dice: Callable[[str], bool]
) -> list[Question]:
    """The real dice that are asked for both when all dice fall low and when all fall high."""
    low, high = (Scout(attempt.answers, throws_real_dice, is_high=each) for each in (False, True))
    for scout in (low, high):
        with suppress(UnansweredError, InputError):
            engine.decide(state, attempt.action, scout)
    return [each for each in low.questions if each in high.questions]


def take_turn_alone(
    fight: Any,
    chronicle: Chronicle[Any],
    action: object,
    random: Random,
    choices: Sequence[str],
    book: Book = lambda *_: None,
) -> Any:
    """With nobody to ask. A decision takes the first of `choices` on offer, or its first option."""
    attempt = Attempt(action, len(fight.turns))
    while True:
        outcome = take_turn(fight, chronicle, attempt, random, book=book, rolls_every_die=True)
        if not isinstance(outcome, Asked):
            return outcome
        question = outcome.question
        if question.text:
            raise InputError(question.text)
        choice = next(each for each in (*choices, *question.options) if each in question.options)
        attempt = outcome.attempt.with_answers(replace(question.blank, choice=choice))


def routine_turns(
    fight: Any, chronicle: Chronicle[Any], routine: Routine, take: Callable[[Any, object], Any]
) -> Iterator[Any]:
    """The fight after each action that needs nobody's decision. The last may be what is `Asked`.

    `take` plays an action in a fight. If it refuses all that the routine offers, the last refusal
    is raised. The chronicle follows each fight that is yielded.
    """
    while not isinstance(fight, Asked):
        outcome = refusal = None
        for action in routine(chronicle.state):
            try:
                outcome = take(fight, action)
                break
            except InputError as error:
                refusal = error
        if outcome is None:
            if refusal:
                raise refusal
            return
        if not isinstance(fight := outcome, Asked):
            chronicle.follow(fight.turns)
        yield fight
