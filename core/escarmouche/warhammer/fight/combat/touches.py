"""What the hit of a ghost, a wight or a spectre does."""

from msgspec.structs import replace

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.moving import escape
from escarmouche.warhammer.fight.combat.criticals import (
    chance_in,
    passes_test,
    takes_test,
    told_roll,
    worsen,
)
from escarmouche.warhammer.fight.combat.psychology import put_under
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.injuries import DRAINED, Handicap, Injury

_SCARE_MODIFIER, _STRONGEST_WIGHT, _ROUNDS_A_TURN = -10, 6, 6


def is_harmless(attacker: Combatant) -> bool:
    """Whether his hit costs no wounds."""
    return attacker.has("scaring-touch") or attacker.has("draining-touch")


def scare(flow: Flow[State], label: str) -> None:
    victim = flow.state[label]
    if victim.has("immune-to-psychology") or victim.has("fearless") or not victim.is_fighting:
        return
    if not passes_test(flow, label, "ld", chance_in(flow.state, label, "ld", _SCARE_MODIFIER)):
        put_under(flow, label, influence("fleeing"))
        foes = [each for each in flow.state.standing if each.side != victim.stance.side]
        if foes and (step := escape(flow.state, flow.state[label], foes)):
            flow.emit(step)


def drain(flow: Flow[State], name: str, label: str) -> None:
    flow.emit(ev.Injured(label, (Injury(name=DRAINED, handicap=Handicap(changes={"s": -1})),)))
    if not flow.state[label].sheet["s"]:
        worsen(flow, label, "dead")
    wight = flow.state[name]
    if wight.sheet["s"] < _STRONGEST_WIGHT:
        fed = wight.influences.get("fed") or influence("fed")
        flow.emit(ev.Influenced(name, replace(fed, effects=(*fed.effects, ScoreChange("s", 1)))))
    told_roll(flow, name, "drained-points", Dice(1, 10))


def paralyse(flow: Flow[State], label: str) -> None:
    if flow.state[label].is_fighting and not takes_test(flow, label, "wp"):
        turns = told_roll(flow, label, "turns", Dice(2, 6))
        until, earlier = flow.state.round + turns * _ROUNDS_A_TURN, flow.state[label].influences
        if "frozen" not in earlier or (earlier["frozen"].until or until) < until:
            put_under(flow, label, influence("frozen", until))
