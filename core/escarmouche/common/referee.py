"""Where a fight gets its dice and decisions: a seed, a script, or the people at the table."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from msgspec.structs import replace

from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Line, Value


class Answer(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One roll, choice or result of an action. `was` is what the game master overrode.

    `turn` tells apart those with the same fighter and purpose, such as two bolts of a volley.
    """

    fighter: Line
    purpose: Line
    turn: int = 0
    how: Literal["rolled", "typed", "chosen", "derived"] = "rolled"
    value: int = 0
    low: int = 1
    high: int = 100
    choice: Line = ""
    was: int | None = None

    @property
    def key(self) -> tuple[str, str, int]:
        return self.fighter, self.purpose, self.turn


@dataclass(frozen=True, slots=True)
class Question:
    """Real dice to throw, perhaps against a chance, options to choose from, or a number.

    Only a number has a `text`. One `from_book` is always the same, and worth remembering.
    """

    blank: Answer
    dice: Dice | None = None
    chance: int | None = None
    options: Mapping[str, Message] = field(default_factory=dict)
    text: Message | None = None
    from_book: bool = False


class UnansweredError(Exception):
    """The action needs a person. Decide it again, with the answer among those known."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


class Referee:
    """Rolls every die, takes the first option of every choice, and remembers nothing."""

    # Of the action being decided, to give a question its context.
    events_so_far: Sequence[object] = ()

    def __init__(self, random: Random) -> None:
        self._random = random

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        return dice.total(dice.roll(self._random))

    def choose(self, fighter: str, purpose: str, options: Mapping[str, Message]) -> str:
        return next(iter(options))

    def settle(self, fighter: str, purpose: str, value: int, low: int, high: int) -> int:
        """A result that the rules derive, and that the game master may override."""
        return value

    def look_up(self, topic: str, case: str, text: Message, low: int, high: int) -> int:
        """A number that only the players' rulebook has."""
        raise InputError(text)

    def known(self, topic: str, case: str) -> int | None:
        """The same, if it needs no asking."""
        return None

    def has_real_dice(self, fighter: str) -> bool:
        return False

    def count(self, fighter: str, purpose: str, text: Message, most: int) -> int | None:
        """The successes among a handful of real dice. None if the dice are to be rolled."""
        return None


class Script(Referee):
    """Gives these rolls and choices, in order."""

    def __init__(self, *answers: int | str) -> None:
        self.left = deque(answers)

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        if not dice.count:
            return dice.bonus
        return dice.total(dice.read(str(self._next(purpose))))

    def choose(self, fighter: str, purpose: str, options: Mapping[str, Message]) -> str:
        if (choice := str(self._next(purpose))) not in options:
            raise InputError(
                Message("“{text}” is not one of: {names}.", text=choice, names=", ".join(options))
            )
        return choice

    def look_up(self, topic: str, case: str, text: Message, low: int, high: int) -> int:
        return (
            int(self._next(topic)) if self.left else super().look_up(topic, case, text, low, high)
        )

    def _next(self, purpose: str) -> int | str:
        if not self.left:
            raise InputError(Message("Not rolled yet."), purpose)
        return self.left.popleft()


class TypedOrRolled(Referee):
    """Takes the dice that were typed, by their purpose, and rolls the others."""

    def __init__(self, random: Random, typed: Mapping[str, str]) -> None:
        super().__init__(random)
        self._typed = dict(typed)

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        if (text := self._typed.pop(purpose, "").strip()) and dice.count:
            return dice.total(dice.read(text))
        return super().roll(fighter, purpose, dice, chance)


class TableReferee(Referee):
    """Reuses the answers known, asks for real dice and choices, and records them all."""

    def __init__(
        self,
        random: Random,
        known: Iterable[Answer],
        throws_real_dice: Callable[[str], bool],
        book: Callable[[str, str], int | None] = lambda *_: None,
    ) -> None:
        super().__init__(random)
        self._known = {answer.key: answer for answer in known}
        self._throws_real_dice = throws_real_dice
        self._book = book
        self._turns: Counter[tuple[str, str]] = Counter()
        self.answers: list[Answer] = []

    def _next_key(self, fighter: str, purpose: str) -> tuple[str, str, int]:
        self._turns[fighter, purpose] += 1
        return fighter, purpose, self._turns[fighter, purpose] - 1

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        if not dice.count:
            return dice.bonus
        key = self._next_key(fighter, purpose)
        low, high = dice.count + dice.bonus, dice.count * dice.sides + dice.bonus
        answer = self._known.get(key)
        # An override can lead to another critical, whose dice are not those that were thrown.
        if answer is None or (answer.low, answer.high) != (low, high):
            answer = Answer(fighter=fighter, purpose=purpose, turn=key[2], low=low, high=high)
            if self._throws_real_dice(fighter):
                raise UnansweredError(Question(replace(answer, how="typed"), dice, chance))
            answer = replace(answer, value=super().roll(fighter, purpose, dice))
        self.answers.append(answer)
        return answer.value

    def choose(self, fighter: str, purpose: str, options: Mapping[str, Message]) -> str:
        key = self._next_key(fighter, purpose)
        answer = self._known.get(key)
        if answer is None or answer.choice not in options:
            blank = Answer(fighter=fighter, purpose=purpose, turn=key[2], how="chosen")
            raise UnansweredError(Question(blank, options=options))
        self.answers.append(answer)
        return answer.choice

    def settle(self, fighter: str, purpose: str, value: int, low: int, high: int) -> int:
        key = self._next_key(fighter, purpose)
        answer = Answer(
            fighter=fighter,
            purpose=purpose,
            turn=key[2],
            how="derived",
            value=value,
            low=low,
            high=high,
        )
        if (known := self._known.get(key)) and known.was is not None:
            answer = overridden(answer, known.value)
        self.answers.append(answer)
        return answer.value

    def look_up(self, topic: str, case: str, text: Message, low: int, high: int) -> int:
        blank = Answer(fighter=case, purpose=topic, how="typed", low=low, high=high)
        answer = self._known.get(blank.key)
        if (
            answer is None
            and (value := self._book(topic, case)) is not None
            and low <= value <= high
        ):
            answer = replace(blank, how="derived", value=value)
        if answer is None:
            raise UnansweredError(Question(blank, text=text, from_book=True))
        if answer not in self.answers:
            self.answers.append(answer)
        return answer.value

    def known(self, topic: str, case: str) -> int | None:
        return self._book(topic, case)

    def has_real_dice(self, fighter: str) -> bool:
        return self._throws_real_dice(fighter)

    def count(self, fighter: str, purpose: str, text: Message, most: int) -> int | None:
        key = self._next_key(fighter, purpose)
        answer = self._known.get(key)
        if answer is None and not self._throws_real_dice(fighter):
            return None
        if answer is None or answer.high != most:
            blank = Answer(
                fighter=fighter, purpose=purpose, turn=key[2], how="typed", low=0, high=most
            )
            raise UnansweredError(Question(blank, text=text))
        self.answers.append(answer)
        return answer.value


class Scout(TableReferee):
    """Gives each real die its lowest or its highest face, to see which are asked for after it."""

    def __init__(
        self, known: Iterable[Answer], throws_real_dice: Callable[[str], bool], *, is_high: bool
    ) -> None:
        super().__init__(Random(is_high), known, throws_real_dice)
        self._is_high = is_high
        self.questions: list[Question] = []

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        is_known = (fighter, purpose, self._turns[fighter, purpose]) in self._known
        try:
            rolled = super().roll(fighter, purpose, dice, chance)
        except UnansweredError as unanswered:
            self.questions.append(unanswered.question)
        else:
            if is_known:
                return rolled
        return dice.count * (dice.sides if self._is_high else 1) + dice.bonus


def overridden(answer: Answer, value: int) -> Answer:
    if not answer.low <= value <= answer.high and value != answer.value:
        expected = Message("a whole number from {low} to {high}", low=answer.low, high=answer.high)
        raise InputError(
            Message("Expected {expected}, but found {found}.", expected=expected, found=value)
        )
    original = answer.value if answer.was is None else answer.was
    return replace(answer, value=value, was=None if value == original else original)
