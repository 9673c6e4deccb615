"""One simulated fight, and the tally of many."""

import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import asdict, replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Many, Value
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.combat.criticals import is_spent
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.deciding import play
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.events import CriticalTaken, StatusChanged
from escarmouche.warhammer.fight.record import Fight, Turn
from escarmouche.warhammer.fight.state import State, opening_state
from escarmouche.warhammer.injuries import Critical
from escarmouche.warhammer.simulation.prospects import Prospects
from escarmouche.warhammer.simulation.tactics import Tactician, will_fight_again

# A fight is a draw after so many rounds in all, or so many with no wound and no step.
MOST_ROUNDS, MOST_IDLE_ROUNDS = 100, 20
DRAW = ""
RISKS = ("out", "death", "injury", "permanent", "insanity")
_DECISIVE = {StatusChanged, CriticalTaken}


class Setup(Value, frozen=True):
    """All that a simulation depends on. `criticals` are as in a fight."""

    encounter: Encounter
    seed: str
    criticals: Many[Critical] = ()


@dataclass(slots=True)
class Tally:
    """Counts only, so that it stays small and adds up the same in any order.

    `first` gives the number of the first fight with each winner, and with each (fighter, risk).
    """

    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    risks: Counter[tuple[str, str]] = field(default_factory=Counter)
    bereaved: Counter[str] = field(default_factory=Counter)
    first: dict[object, int] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.rounds += other.rounds
        self.risks += other.risks
        self.bereaved += other.bereaved
        for key, number in other.first.items():
            self.first[key] = min(number, self.first.get(key, number))


def fresh_seed() -> str:
    """Short enough to note down and type again."""
    return str(secrets.randbelow(10**6))


def sides_of(encounter: Encounter) -> list[str]:
    return list(dict.fromkeys(each.side for each in encounter.fighters if not each.hidden))


def sides_standing(state: State) -> set[str]:
    return {each.stance.side for each in state.fighters.values() if will_fight_again(each)}


def _is_out(fighter: Combatant) -> bool:
    return fighter.status == "dead" or (bool(fighter.lost) and is_spent(fighter))


def hindrances(encounter: Encounter) -> list[Message]:
    """Why some fighters will not attack. An encounter that gives no fight at all is refused."""
    if len(sides_of(encounter)) < 2:
        raise InputError(Message("A fight needs fighters on at least two sides."))
    state, reasons = opening_state(encounter), []
    for name, each in state.fighters.items():
        is_natural = each.item and each.item.weapon and each.item.weapon.natural
        if each.hidden:
            reasons.append(Message("{name} is hidden, and takes no part.", name=name))
        elif _is_out(each):
            reasons.append(Message("{name} cannot attack, being too wounded to fight.", name=name))
        elif not each.sheet["a"]:
            reasons.append(Message("{name} cannot attack, having 0 Attacks (A).", name=name))
        elif each.suffers(state.now) >= {"right-arm", "left-arm"} and not is_natural:
            reasons.append(Message("{name} can use neither arm.", name=name))
    if len(reasons) == len(state.fighters):
        raise InputError(Message("Nobody can attack. {reason}", reason=reasons[0]))
    return reasons


def _risks(fighter: Combatant) -> Iterator[str]:
    injuries = fighter.character.injuries[len(fighter.entry.character.injuries) :]
    is_dead = fighter.status in ("dead", "dying")
    happened = (
        not will_fight_again(fighter),
        is_dead,
        not is_dead and any(each.handicap for each in injuries),
        not is_dead and any(each.permanent for each in injuries),
        not is_dead and fighter.insanity_gained,
    )
    return (risk for risk, has in zip(RISKS, happened, strict=True) if has)


class Simulator:
    def __init__(self, setup: Setup) -> None:
        """Those whose defence is not set decide blow by blow. Nobody stands for a real sheet.

        The doors are open and the fog is lifted, or the sides might never meet.
        """
        fighters = (
            replace(each, defence=each.defence or "ask", sheet="")
            for each in setup.encounter.fighters
            if not each.hidden
        )
        walls = (
            replace(each, door="open") if each.door else each for each in setup.encounter.walls
        )
        self._setup = setup
        self._scene = replace(
            setup.encounter, fighters=tuple(fighters), real_dice=(), fog=(), walls=tuple(walls)
        )
        self._opening = opening_state(self._scene, setup.criticals)
        self._prospects = Prospects(self._opening)

    def _play(self, number: int, turns: list[Turn] | None = None) -> State:
        """Each fight has its own dice, so it is the same wherever and whenever it is played."""
        random = Random(f"{self._setup.seed}/{number}")
        tactician, state = Tactician(self._prospects, random), self._opening
        label, last_change, seen, is_decided = "", 0, None, False
        while True:
            acting = state.acting
            # One who falls in his own phase still strikes.
            if is_decided and all(will_fight_again(state[each]) for each in acting):
                return state
            action: do.Action
            if acting:
                if label not in acting:
                    label = acting[int(random.random() * len(acting))]
                action = tactician.next_action(state, label)
            else:
                now = [
                    (each.lost, each.stance.x, each.stance.y) for each in state.fighters.values()
                ]
                last_change, seen = last_change if now == seen else state.round, now
                if state.round >= min(MOST_ROUNDS, last_change + MOST_IDLE_ROUNDS):
                    return state
                action = do.NextRound()
            try:
                flow = play(state, action, tactician)
            except InputError:  # such as a bow's last attack of the round
                flow = play(state, action := do.Pass(label), tactician)
            if flow.state.phase != state.phase:
                label = ""
            state = flow.state
            if not _DECISIVE.isdisjoint(map(type, flow.events)):
                is_decided = len(sides_standing(state)) < 2
            if turns is not None:
                turns.append(Turn(action=action, events=tuple(flow.events)))

    def tally(self, numbers: range) -> Tally:
        tally = Tally(len(numbers))
        for number in numbers:
            state = self._play(number)
            left = sides_standing(state)
            winner = next(iter(left)) if len(left) == 1 else DRAW
            risks = [(name, risk) for name, each in state.fighters.items() for risk in _risks(each)]
            tally.wins[winner] += 1
            tally.rounds[state.round] += 1
            tally.risks.update(risks)
            tally.bereaved.update(
                {state[name].stance.side for name, risk in risks if risk == "death"}
            )
            for key in (winner, *risks):
                tally.first.setdefault(key, number)
        return tally

    def fight(self, number: int, name: str) -> Fight:
        turns: list[Turn] = []
        self._play(number, turns)
        scene = asdict(replace(self._scene, name=name))
        return Fight(**scene, criticals=self._setup.criticals, turns=tuple(turns), ended=True)
