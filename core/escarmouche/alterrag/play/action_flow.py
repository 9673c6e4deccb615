"""An action being decided: its dice, typed or rolled, and the steps that actions share."""

import re
from collections import deque
from collections.abc import Callable

from escarmouche.alterrag.catalogue.rulebook import known_name
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import rules
from escarmouche.alterrag.play.applying import apply
from escarmouche.alterrag.play.state import Force, Rank, State
from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.referee import Referee

_D6 = Dice(1, 6)
IMPOSSIBLE = 7


def faces_text(faces: list[int]) -> str:
    return " ".join(map(str, faces))


class BattleFlow(Flow[State]):
    def __init__(self, state: State, referee: Referee, faces: str) -> None:
        super().__init__(state, apply, referee)
        digits = re.sub(r"[\s,;+]", "", faces)
        if not re.fullmatch(r"[1-6]*", digits):
            raise InputError(
                Message("Type each die as a figure from 1 to 6, such as 6 3 1."),
                Message("Your dice"),
            )
        self.unused = deque(map(int, digits))

    def die(self, unit: int, purpose: str) -> int:
        """The next die typed. Once they run out, the referee has it rolled or asks for it."""
        if self.unused:
            return self.unused.popleft()
        return self.referee.roll(self.state[unit].label, purpose, _D6)

    def is_real(self, unit: int) -> bool:
        """Whether its players throw for themselves, and have not typed the faces."""
        return not self.unused and self.referee.has_real_dice(self.state[unit].label)

    def look_up(self, topic: str, case: str, low: int, high: int) -> int:
        question = known_name(topic, case)
        if (low, high) == (1, IMPOSSIBLE):
            question = f"{question}, {tr('7 if it cannot be made')}"
        text = Message(
            "{question}? Answer from your rulebook: it is kept in your tables.", question=question
        )
        return self.referee.look_up(topic, case, text, low, high)

    def enemy(self, unit: int, target: int) -> Force:
        if (force := self.present(target)).side == self.state[unit].side:
            raise InputError(Message("{name} is on the same side.", name=force.label))
        return force

    def tell(self, unit: int, sentence: str, **values: int | str) -> None:
        self.emit(ev.Told(unit, sentence, values))

    def present(self, unit: int) -> Force:
        if not (force := self.state[unit]).is_present:
            raise InputError(Message("This unit is destroyed."), force.label)
        return force

    def fighting(self, unit: int, line: int) -> Rank:
        rank = self.present(unit).rank(line)
        if not (rank.standing or rank.lingering):
            raise InputError(
                Message("No {name} is left.", name=rank.figure.profile.name), self.state[unit].label
            )
        return rank

    def open_dice(
        self, unit: int, purpose: str, score: int, difficulty: int, count: int = 1
    ) -> list[list[int]]:
        """All are thrown first. Then each 6 is rolled again and added, while it falls short."""
        thrown = [[self.die(unit, purpose)] for _ in range(count)]
        while short := [
            each for each in thrown if each[-1] == 6 and not rules.passes(score, each, difficulty)
        ]:
            for faces in short:
                faces.append(self.die(unit, "reroll"))
        return thrown

    def test(self, unit: int, purpose: str, score: int, difficulty: int) -> bool:
        self.tell(unit, "test", purpose=purpose, score=score, difficulty=difficulty)
        faces = self.open_dice(unit, purpose, score, difficulty)[0]
        passed = rules.passes(score, faces, difficulty)
        total = rules.open_total(score, faces)
        self.tell(unit, "passed" if passed else "failed", faces=faces_text(faces), total=total)
        return passed

    def book_test(self, unit: int, purpose: str, score: int, difficulty: Callable[[], int]) -> bool:
        """Its difficulty is the base game's, so players with real dice give only the outcome."""
        if not self.is_real(unit):
            return self.test(unit, purpose, score, difficulty())
        self.tell(unit, "own-test", purpose=purpose, score=score)
        options = {"passed": Message("Passed"), "failed": Message("Failed")}
        outcome = self.referee.choose(self.state[unit].label, purpose, options)
        self.tell(unit, f"given-{outcome}")
        return outcome == "passed"

    def harm(self, unit: int, line: int, levels: int, *, in_melee: bool = False) -> None:
        """Take wound levels from a line, or give some back."""
        rank = self.state[unit].rank(line)
        lost = rank.levels_lost + levels
        fallen = lost // rank.levels - rank.fallen
        possessed = in_melee and rank.has("possessed")
        lingering = max(0, rank.lingering + fallen) if possessed or fallen < 0 else rank.lingering
        self.emit(ev.Harmed(unit, line, lost, lingering))
        if possessed and fallen > 0:
            self.tell(unit, "ability", ability="possessed")

    def settle_ranks(self) -> None:
        """What losses bring with no test: dispersal, the end of a chain of command or a melee."""
        for unit, force in enumerate(self.state.forces):
            if (
                force.is_present
                and rules.held_formation(force.formation, force.might) != force.formation
            ):
                self.emit(ev.Formed(unit, "dispersed", forced=True))
            if "chain" in force.flags and not has_leader(force):
                self.emit(ev.Marked(unit, "chain", present=False))
            if self.state.melee_of(unit) and not force.is_present:
                self.emit(ev.LeftMelee(unit))


def has_leader(force: Force) -> bool:
    return any(each.standing and each.figure.member.leader for each in force.ranks)
