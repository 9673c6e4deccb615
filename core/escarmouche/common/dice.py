"""Dice formulas, rolled by the program or read from the user's real dice."""

import re
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import signed

Faces = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(formula: str) -> "Dice":
        """Read "2D10+25", "D3" or a plain "1"."""
        text = formula.upper().replace(" ", "").replace("−", "-")
        if re.fullmatch(r"[0-9]{1,6}", text):
            return Dice(0, 1, int(text))
        found = re.fullmatch(r"([1-9][0-9]?)?D([1-9][0-9]{0,2})([+-][0-9]{1,6})?", text)
        if not found:
            raise InputError(
                Message("“{text}” is neither a number nor dice such as 2D6+1.", text=formula)
            )
        return Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        count = self.count if self.count > 1 else ""
        return f"{count}D{self.sides}{signed(self.bonus) if self.bonus else ''}"

    def roll(self, random: Random) -> Faces:
        return tuple(random.randint(1, self.sides) for _ in range(self.count))

    def total(self, faces: Faces) -> int:
        return sum(faces) + self.bonus

    def read(self, typed: str) -> Faces:
        """Real dice, typed face by face ("7 3") or as their sum ("10"), without the bonus."""
        words = re.split(r"[\s,;+]+", typed.strip())
        if not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
            if self.count == 1:
                raise InputError(Message("Type the number that the die shows."))
            raise InputError(Message("Type what the dice show, such as “7 3”, or their sum."))
        numbers = tuple(map(int, words))
        if len(numbers) == self.count:
            return tuple(self._face(number) for number in numbers)
        if len(numbers) > 1:
            raise InputError(
                Message("{dice} is not thrown with {count} dice.", dice=self, count=len(numbers))
            )
        if not self.count <= numbers[0] <= self.count * self.sides:
            raise InputError(
                Message(
                    "These dice add up to between {low} and {high}, before any bonus.",
                    low=self.count,
                    high=self.count * self.sides,
                )
            )
        return numbers

    def _face(self, number: int) -> int:
        if number == 0 and self.sides in (10, 100):  # how real dice write their highest face
            return self.sides
        if not 1 <= number <= self.sides:
            raise InputError(
                Message("A D{sides} cannot show {face}.", sides=self.sides, face=number)
            )
        return number


def swapped(roll: int) -> int:
    """A D100 with its digits swapped: 7 is 07 and gives 70, and 100 stays 100."""
    return roll % 10 * 10 + roll // 10 if roll < 100 else 100
