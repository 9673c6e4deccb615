"""What wounds lead to: criticals and their effects, bleeding, and leaving the fight."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.sums import Part, Parts, sum_of, total
from escarmouche.warhammer.character.score_tests import (
    chance_beyond_scores,
    passes,
    percentage,
    scores_tested,
)
from escarmouche.warhammer.character.wounds import wound_ladder
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import ConditionKind, Status
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.injuries import (
    UNTIL_TREATED,
    Critical,
    Effects,
    critical_id,
    injuries_from,
)
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.rulings import Rulings

_GRAVITY: tuple[Status, ...] = ("fighting", "fled", "out", "dying", "dead")
_LAST_CRITICAL = 16


def passes_test(flow: Flow[State], label: str, purpose: str, chance: tuple[Part, ...]) -> bool:
    most = total(chance)
    roll = flow.referee.roll(label, purpose, hit_arithmetic.D100, most)
    flow.emit(ev.Tested(label, purpose, chance, roll))
    return passes(roll, most)


def told_roll(flow: Flow[State], label: str, purpose: str, dice: Dice) -> int:
    result = flow.referee.roll(label, purpose, dice)
    if dice.count:
        flow.emit(ev.Rolled(label, purpose, str(dice), result))
    return result


def chance_in(state: State, label: str, test: str, modifier: int = 0) -> Parts:
    """For a score or a named test."""
    fighter = state[label]
    scores = [
        ({"s": "s10", "t": "t10"}.get(each, each), percentage(each, fighter.score(each, state.now)))
        for each in scores_tested(test)
    ]
    rest = "bonuses" if scores else "base", chance_beyond_scores(fighter.sheet, test)
    return sum_of(*scores, rest, ("modifier", modifier))


def takes_test(flow: Flow[State], label: str, test: str, purpose: str = "") -> bool:
    return passes_test(flow, label, purpose or test, chance_in(flow.state, label, test))


def _can_drop(fighter: Combatant, place: int) -> bool:
    weapon = fighter.character.gear[place].weapon
    return not (weapon and weapon.natural)


def drop_held(flow: Flow[State], label: str) -> None:
    fighter = flow.state[label]
    for place in (fighter.weapon, fighter.shield):
        if place is not None and _can_drop(fighter, place):
            flow.emit(ev.Dropped(label, place))


def is_spent(fighter: Combatant) -> bool:
    """At the ladder's last mark, or at 0 for a minion."""
    return fighter.wounds <= _last_mark(fighter)


def _last_mark(fighter: Combatant) -> int:
    return 0 if fighter.entry.minion else wound_ladder(fighter.sheet["w"])[-1]


def critical_taken(target: Combatant, wounds: int, rulings: Rulings) -> range | None:
    """The band of the critical that these wounds give. Minions and the dead take none."""
    if target.entry.minion or target.status == "dead":
        return None
    return hit_arithmetic.critical_due(target.sheet["w"], target.lost, wounds, rulings)


def critical_number(rolled: int) -> int:
    return max(1, min(_LAST_CRITICAL, rolled))


def suffer_wounds(
    flow: Flow[State],
    damage: ev.Damaged | ev.Harmed,
    location: Location,
    roller: str,
    shift: int = 0,
) -> None:
    """Apply the wounds, and any critical that they give. The `roller` throws its die."""
    target = flow.state[damage.fighter]
    flow.emit(damage)
    if band := critical_taken(target, damage.wounds, flow.state.rulings):
        parts = sum_of(
            ("d4", flow.referee.roll(roller, "critical-die", hit_arithmetic.D4)),
            ("band", band[0] - 1),
            ("skills", shift),
        )
        number = flow.referee.settle(
            target.label, "critical", critical_number(total(parts)), 1, _LAST_CRITICAL
        )
        critical = flow.state.criticals[critical_id(location, number)]
        flow.emit(
            ev.CriticalTaken(target.label, location, number, parts, critical.name, critical.note)
        )
        _suffer_critical(flow, target, critical, location)
        if number >= hit_arithmetic.FIRST_MADDENING_CRITICAL and target.character.is_player:
            flow.emit(ev.Maddened(target.label))
    if damage.wounds and is_spent(flow.state[target.label]):
        worsen(flow, target.label, "out")


def worsen(flow: Flow[State], label: str, status: Status) -> None:
    if _GRAVITY.index(status) > _GRAVITY.index(flow.state[label].status):
        flow.emit(ev.StatusChanged(label, status, "blow"))


def _suffer_critical(
    flow: Flow[State], target: Combatant, critical: Critical, location: Location
) -> None:
    _suffer_effects(flow, target.label, critical.effects, location)
    failed = False
    if critical.test:
        initiative = target.score("i", flow.state.now)
        chance = {
            "i": ("i", initiative),
            "half-i": ("half-i", initiative // 2),
            "t": ("t10", percentage("t", target.sheet["t"])),
        }[critical.test]
        failed = not passes_test(flow, target.label, "critical-test", (chance,))
    if failed:
        _suffer_effects(flow, target.label, critical.on_failure, location)
    if injuries := injuries_from(critical, location, failed_test=failed):
        flow.emit(ev.Injured(target.label, injuries))


def _suffer_effects(flow: Flow[State], label: str, effects: Effects, location: Location) -> None:
    def afflict(kind: ConditionKind, duration: str, after: int = 0) -> int:
        if not duration:
            return 0
        rounds = (
            None
            if duration == UNTIL_TREATED
            else after + flow.referee.roll(label, "duration", Dice.parse(duration))
        )
        flow.emit(ev.Afflicted(label, kind, rounds))
        return rounds or 0

    if effects.fate:
        worsen(flow, label, effects.fate)
    if flow.state[label].status == "dead":
        return
    if effects.fate == "dying":
        afflict("dying", effects.dies_in)
    if effects.down:
        afflict("down", UNTIL_TREATED)
    afflict("parry_only", effects.parry_only, after=afflict("prone", effects.prone))
    afflict("idle", effects.idle)
    afflict("slowed", effects.slowed)
    if location == "right-arm" or location == "left-arm":
        afflict(location, effects.arm_out)
    if effects.bleed:
        flow.emit(ev.BleedingBegan(label, effects.bleed))
    if effects.drop or effects.lasting.arm_useless:
        _drop(flow, flow.state[label], effects, location)


def _drop(flow: Flow[State], fighter: Combatant, effects: Effects, location: Location) -> None:
    """A wound to the shield arm loses the shield, and any other the weapon."""
    held = fighter.shield if location == fighter.character.shield_arm else fighter.weapon
    if held is None or not _can_drop(fighter, held):
        return
    if effects.drop != "unless-dex" or not passes_test(
        flow, fighter.label, "grip", (("dex", fighter.sheet["dex"]),)
    ):
        flow.emit(ev.Dropped(fighter.label, held, broken=effects.drop == "destroyed"))


def carry_over_injuries(flow: Flow[State], fighter: Combatant) -> None:
    """One whom an earlier fight left down is still down."""
    left = [each.leaves for each in fighter.character.injuries if each.leaves and each.needs_care]
    kinds: list[ConditionKind] = ["down", *dict.fromkeys(left)] if left else []
    for kind in kinds:
        flow.emit(ev.Afflicted(fighter.label, kind))


def end_of_round(flow: Flow[State]) -> None:
    """Bleeding costs wounds, but gives no critical. The dying run out of time."""
    for fighter in flow.state.fighters.values():
        if not (fighter.bleeding or fighter.conditions) or fighter.status in ("dead", "fled"):
            continue
        label = fighter.label
        for dice in fighter.bleeding:
            flow.emit(
                ev.Bled(label, max(0, flow.referee.roll(label, "bleeding", Dice.parse(dice))))
            )
        if fighter.bleeding and is_spent(flow.state[label]):
            _bleed_out(flow, flow.state[label])
        if any(
            each.kind == "dying" and each.until and each.until <= flow.state.now
            for each in fighter.conditions
        ):
            worsen(flow, label, "dead")


def _bleed_out(flow: Flow[State], fighter: Combatant) -> None:
    """Past the last mark, he dies at the end of the next round."""
    is_past = fighter.wounds < _last_mark(fighter)
    worsen(flow, fighter.label, "dying" if is_past else "out")
    next_end = flow.state.round + 1, flow.state.now[1]
    ends = (each.until for each in fighter.conditions if each.kind == "dying" and each.until)
    if is_past and all(end > next_end for end in ends):
        flow.emit(ev.Afflicted(fighter.label, "dying", 1))
