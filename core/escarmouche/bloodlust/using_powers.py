"""A power used in its phase: its roll, its blow, and what it leaves behind."""

from collections.abc import Sequence

from escarmouche.bloodlust import blows, conditions, effects, sheet
from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.common.chronicle import Flow
from escarmouche.common.sums import sum_of, total


def targets_of_power(state: State, label: str) -> tuple[str, ...]:
    """Those declared who are still there, as many as it takes. Else the first foe, or himself."""
    fighter = state[label]
    if (power := fighter.power) is None:
        return ()
    if power.kind != "offensive":
        there = [each for each in fighter.said.helped if each in state.fighters]
        return tuple(dict.fromkeys(there))[: power.targets] or (label,)
    foes = state.foes_of(label)
    foes = [each for each in foes if sheet.works_on(power, state[each].character)] or foes
    aimed = [each for each in fighter.said.targets if each in foes] or foes
    return tuple(dict.fromkeys(aimed))[: power.targets or 1]


def use_power(flow: Flow[State], label: str) -> None:
    """A use is spent even if the roll fails."""
    fighter, targets = flow.state[label], targets_of_power(flow.state, label)
    power = fighter.power
    if (
        power is None
        or not targets
        or conditions.starts_waiting(flow, label, fighter.said.power or 0)
    ):
        return
    flow.emit(ev.PowerUsed(label, fighter.said.power or 0))
    if conditions.is_granted(flow, label, power):
        _take_effect(flow, fighter, power, targets)
    if power.condition and power.condition.life:
        blows.rule_on_life(flow, label)


def _take_effect(flow: Flow[State], fighter: Combatant, power: Power, aimed: Sequence[str]) -> None:
    label = fighter.label
    targets = [e for e in aimed if e == label or sheet.works_on(power, flow.state[e].character)]
    column, roll = sheet.power_column(fighter.character, power), 0
    if power.roll:
        chance = sum_of(
            *sheet.chance_of(fighter.character, power.roll),
            *blows.general_modifiers(flow.state, fighter, step=(label, "power", 0)),
        )
        roll, result = blows.roll_skill(flow, fighter, "power", chance)
        if result not in blows.HITS:
            return
    elif column or power.drains:
        roll = flow.referee.roll(label, "power-units", blows.D10)
    for target in targets:
        units = blows.units_of(roll, flow.state[target])
        if column:
            stunned = blows.if_stunned(flow.state[target], blows.STUNNED_COLUMNS)
            shifted = sum_of(*column, stunned, ("modifier", fighter.said.columns))
            blows.hurt(flow, fighter, target, "", shifted, units)
        if power.drains or power.hinders:
            until = _last_round(flow.state, power) if power.rounds or not power.drains else None
            flow.emit(ev.Affected(target, effects.harm_of(power, total(units)), until))
            if power.drains == "en":
                blows.rule_on_life(flow, target)
    lasting = effects.modifiers_of(power)
    # A power with no figures still leaves its name, for the game master to rule on.
    if effects.changes_something(lasting) or not (column or power.drains or power.hinders):
        is_for_targets = power.targets or not effects.changes_something(lasting)
        for each in targets if is_for_targets else (label,):
            flow.emit(ev.Affected(each, lasting, _last_round(flow.state, power)))


def _last_round(state: State, power: Power) -> int:
    return state.round + max(1, power.rounds) - 1


def end_effects(flow: Flow[State]) -> None:
    """Those whose last round is over."""
    for label, fighter in flow.state.fighters.items():
        over = (each for each in fighter.effects if each.until and each.until < flow.state.round)
        for name in dict.fromkeys(each.effect.name for each in over):
            flow.emit(ev.EffectEnded(label, name))


def regenerate(flow: Flow[State]) -> None:
    for label, fighter in flow.state.fighters.items():
        for power in fighter.character.powers_in_force if "out" not in fighter.flags else ():
            if regained := min(power.regenerates, flow.state[label].lost):
                flow.emit(ev.LifeChanged(label, power.name, regained))
