"""What a power's condition asks in a fight: a wait, a roll, or a price in life."""

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.state import State
from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice

_D100 = Dice(1, 100)


def _is_lucky(flow: Flow[State], label: str, power: Power) -> bool:
    if not (chance := power.condition.chance if power.condition else 0):
        return True
    roll = flow.referee.roll(label, "condition", _D100, chance)
    flow.emit(ev.Tested(label, chance, roll, power.name))
    return roll <= chance


def starts_waiting(flow: Flow[State], label: str, place: int) -> bool:
    """Whether it has yet to be waited for. It is then off until its round."""
    fighter = flow.state[label]
    condition = fighter.character.powers[place].condition
    if not (condition and condition.delay) or fighter.switch_of(place):
        return False
    flow.emit(ev.PowerSwitched(label, place, False, flow.state.round + condition.delay))
    return True


def is_granted(flow: Flow[State], label: str, power: Power) -> bool:
    """Takes the price of one use, and says whether the power then works."""
    if power.condition and power.condition.life:
        flow.emit(ev.LifeChanged(label, power.name, -power.condition.life))
    return _is_lucky(flow, label, power)


def judge_permanent_powers(flow: Flow[State], label: str) -> None:
    """Once in a fight, as the first round in which he bears them begins."""
    fighter = flow.state[label]
    for place, power in enumerate(fighter.character.powers):
        if power.kind or power.dormant or not power.condition or fighter.switch_of(place):
            continue
        is_rolled = power.condition.chance and not power.spends_on_a_roll
        if not starts_waiting(flow, label, place) and is_rolled:
            flow.emit(ev.PowerSwitched(label, place, _is_lucky(flow, label, power)))


def end_waits(flow: Flow[State]) -> None:
    for label, fighter in flow.state.fighters.items():
        for each in fighter.switches:
            if each.until is not None and each.until <= flow.state.round:
                flow.emit(ev.PowerSwitched(label, each.power, True))
