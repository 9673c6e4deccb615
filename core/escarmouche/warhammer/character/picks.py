"""The rolls and choices that equip a character. Each is rolled, chosen, or read from real dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from escarmouche.common.dice import Dice, Faces
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr

D100 = Dice(1, 100)
# The lowest roll, the highest, and what they give.
Rows = Sequence[tuple[int, int, str]]


@dataclass(frozen=True, slots=True)
class Pick:
    """The user typed `faces`, made a `choice`, or asked for a new `attempt`."""

    dice: Dice | None = None
    faces: Faces = ()
    choice: str = ""
    attempt: int = 0


@dataclass(frozen=True, slots=True)
class Step:
    """`rows` turn a roll into one of the `options`. Without options, the roll is the answer."""

    key: str
    label: object
    dice: Dice | None = None
    options: Sequence[str] = ()
    name: Callable[[str], str] = str
    rows: Rows = ()
    faces: Faces = ()
    choice: str = ""
    is_given: bool = False

    @property
    def total(self) -> int:
        return self.dice.total(self.faces) if self.dice else 0

    @property
    def result(self) -> str:
        return self.name(self.choice) if self.options else str(self.total)

    def thrown(self, faces: Faces) -> "Step | None":
        """None for a roll that its table leaves empty."""
        step = replace(self, faces=faces)
        found = (key for low, high, key in self.rows if low <= step.total <= high)
        step = replace(step, choice=next(found, ""))
        return step if step.choice or not self.rows else None

    def typed(self, text: str) -> Pick:
        if not text or self.dice is None:
            return Pick()
        if self.thrown(faces := self.dice.read(text)) is None:
            raise InputError(Message("That roll gives nothing new on this table: roll again."))
        return Pick(self.dice, faces)


class Picker:
    """Follows the user's picks, and rolls the rest. Changing one step leaves the others' dice."""

    def __init__(self, seed: object, picks: Mapping[str, Pick] | None = None) -> None:
        self._seed, self._picks = seed, picks or {}
        self.steps: list[Step] = []

    def _settled(self, step: Step) -> Step:
        pick = self._picks.get(step.key, Pick())
        if pick.choice in step.options:
            return replace(step, choice=pick.choice, is_given=True)
        if pick.faces and pick.dice == step.dice and (typed := step.thrown(pick.faces)):
            return replace(typed, is_given=True)
        random = Random(f"{self._seed}/{step.key}/{pick.attempt}")
        if step.dice is None:
            return replace(step, choice=random.choice(step.options))
        while (rolled := step.thrown(step.dice.roll(random))) is None:
            pass
        return rolled

    def _take(self, step: Step) -> Step:
        self.steps.append(step := self._settled(step))
        return step

    def roll(self, key: str, label: object, formula: str) -> int:
        dice = Dice.parse(formula)
        return max(0, self._take(Step(key, label, dice)).total if dice.count else dice.bonus)

    def choose(
        self, key: str, label: object, options: Sequence[str], name: Callable[[str], str] = str
    ) -> str:
        if len(options) == 1:
            return options[0]
        return self._take(Step(key, label, None, options, name)).choice

    def from_table(self, key: str, label: object, rows: Rows, name: Callable[[str], str]) -> str:
        options = list(dict.fromkeys(each for _, _, each in rows))
        return self._take(Step(key, label, D100, options, name, rows)).choice

    def happens(self, key: str, label: object, chance: int) -> bool:
        def name(answer: str) -> str:
            return tr("Yes") if answer == "yes" else tr("No")

        rows = ((1, chance, "yes"), (chance + 1, 100, "no"))
        return chance >= 100 or self.from_table(key, label, rows, name) == "yes"
