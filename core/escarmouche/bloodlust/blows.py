"""One blow or shot, from the D100 to the life lost."""

from typing import Literal

from msgspec.structs import replace

from escarmouche.bloodlust import conditions, effects, ladder, rolls, sheet
from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.catalogue import rounds_to_reload
from escarmouche.bloodlust.declaration import allowance, weapon_at
from escarmouche.bloodlust.god_weapon import Power, Weapon
from escarmouche.bloodlust.notions import CombatSkill
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import LOCATIONS, SKILLS
from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice, swapped
from escarmouche.common.language import Message, verbatim
from escarmouche.common.sums import Part, Parts, sum_of, total

D10, D100 = Dice(1, 10), Dice(1, 100)
NO_TACTIC, RIPOSTE = 20, 25
QUICK_IMPALING, NORMAL_SWEEP, PARRY_ON_THE_GROUND, MOVING = -25, -20, -20, -10
STUNNED_CHANCE, STUNNED_LOCATION, STUNNED_COLUMNS, STUNNED_UNITS = 50, 50, 4, 2
SWEEP_COLUMNS = -2
HITS = ("critical", "success")
_ONE_BETTER: dict[str, Literal["success", "critical"]] = {
    "fumble": "success",
    "failure": "success",
    "success": "critical",
}


def general_modifiers(
    state: State, fighter: Combatant, rank: int | None = None, step: ev.StepKey | None = None
) -> Parts:
    return (
        *(chance for chance, _ in state.handicaps(fighter.label, rank, step)),
        ("hindered", -max([0, *(each.hinders for each in fighter.character.under)])),
        ("modifier", fighter.said.modifier),
    )


def if_stunned(target: Combatant, amount: int) -> Part:
    return "stunned-target", amount if target.is_stunned else 0


def _duel(state: State, own: CombatSkill, opponent: Combatant) -> int:
    """Against his attack's tactic, or else his defence. A stunned target has its own modifier."""
    said = opponent.said
    theirs = said.tactic or ("parry" if said.parries else "dodge" if said.dodges else None)
    if opponent.is_stunned:
        return 0
    return NO_TACTIC if theirs is None else int(state.duels[own].against.get(theirs, 0))


def attack_chance(state: State, fighter: Combatant, target: Combatant, attack: int) -> Parts:
    said, bearer = fighter.said, fighter.character
    assert said.tactic is not None
    return sum_of(
        *sheet.skill(bearer, said.tactic, fighter.weapon),
        ("tactics", _duel(state, said.tactic, target)),
        ("combination", allowance(bearer, said).attack),
        ("riposte", RIPOSTE * ladder.assaulting(state, target.label, fighter.label)),
        ("impaling", QUICK_IMPALING * (said.tactic == "quick" and attack + 1 in said.impaling)),
        ("sweep", NORMAL_SWEEP * (said.sweep and said.tactic == "normal")),
        if_stunned(target, STUNNED_CHANCE),
        *general_modifiers(
            state,
            fighter,
            ladder.unshaken(ladder.attack_rank(state, fighter, attack)),
            (fighter.label, "attack", attack),
        ),
    )


def defence_chance(
    state: State, fighter: Combatant, attacker: Combatant, defence: Literal["parry", "dodge"]
) -> Parts:
    said, bearer = fighter.said, fighter.character
    held = weapon_at(bearer, said.weapon if said.parry_weapon is None else said.parry_weapon)
    return sum_of(
        *sheet.skill(bearer, defence, held),
        ("tactics", _duel(state, defence, attacker)),
        ("combination", getattr(allowance(bearer, said), defence)),
        ("ground", PARRY_ON_THE_GROUND * (defence == "parry" and "down" in fighter.flags)),
        *general_modifiers(state, fighter),
    )


def shot_chance(state: State, fighter: Combatant, target: Combatant) -> Parts:
    said, weapon = fighter.said, weapon_at(fighter.character, fighter.said.shot_weapon)
    assert weapon is not None
    return sum_of(
        *sheet.shot_chance(fighter.character, weapon, said.range),
        ("moving-target", MOVING * said.moving_target),
        ("moving-shooter", MOVING * bool(said.move)),
        if_stunned(target, STUNNED_CHANCE),
        *general_modifiers(state, fighter),
    )


def blow_column(fighter: Combatant, target: Combatant, attack: int, *, critical: bool) -> Parts:
    said, weapon = fighter.said, fighter.weapon
    assert weapon is not None and said.tactic is not None
    return sum_of(
        *sheet.attack_column(fighter.character, weapon, said.tactic),
        ("critical", int(critical)),
        ("assault", int(said.assault and said.tactic == "brutal" and not attack)),
        ("charge", (1 + critical) * bool(said.charge)),
        ("impaling", -(attack + 1 in said.impaling)),
        if_stunned(target, STUNNED_COLUMNS),
        ("modifier", said.columns),
    )


def is_keen(fighter: Combatant, weapon: Weapon | None) -> bool:
    return any(each.critical_on_nine for each in sheet.weapon_powers(fighter.character, weapon))


def _spent_on(
    flow: Flow[State], fighter: Combatant, weapon: Weapon | None, rolled: ev.Rolled
) -> tuple[int, Power] | None:
    """The power that its bearer chooses to spend on this roll, if any, with its place."""
    bearer, has_failed = fighter.character, rolled.outcome not in HITS

    def helps(power: Power) -> bool:
        if power.betters == rolled.skill and rolled.outcome != "critical":
            return power in sheet.weapon_powers(bearer, weapon)
        is_for_it = power.rerolls or power.betters_defence == rolled.skill
        return has_failed and is_for_it and power in bearer.powers_in_force

    options = {
        str(at): verbatim(each.name)
        for at, each in enumerate(bearer.powers)
        if not each.is_spent and helps(each)
    }
    choices = {"": Message("Keep the roll"), **options}
    place = options and flow.referee.choose(fighter.label, "betters", choices)
    return (int(place), bearer.powers[int(place)]) if place else None


def roll_skill(
    flow: Flow[State],
    fighter: Combatant,
    skill: CombatSkill | Literal["power"],
    chance: Parts,
    weapon: Weapon | None = None,
) -> tuple[int, rolls.Outcome]:
    roll = flow.referee.roll(fighter.label, skill, D100, max(rolls.LEAST_CHANCE, total(chance)))
    flow.emit(rolled := ev.Rolled(fighter.label, skill, chance, roll, is_keen(fighter, weapon)))
    result = rolled.outcome
    match _spent_on(flow, fighter, weapon, rolled):
        case (place, power) if power.rerolls:
            flow.emit(ev.PowerUsed(fighter.label, place))
            if conditions.is_granted(flow, fighter.label, power):
                roll = flow.referee.roll(
                    fighter.label, skill, D100, max(rolls.LEAST_CHANCE, total(chance))
                )
                flow.emit(rolled := replace(rolled, roll=roll))
                result = rolled.outcome
        case (place, power) if conditions.is_granted(flow, fighter.label, power):
            flow.emit(ev.PowerUsed(fighter.label, place, better := _ONE_BETTER[result]))
            result = better
        case (place, _):
            flow.emit(ev.PowerUsed(fighter.label, place))
    if result == "fumble" and skill == "dodge":
        flow.emit(ev.FlagSet(fighter.label, "down", True))
    if result == "fumble" and fighter.said.combination:
        flow.emit(ev.Fumbled(fighter.label))
    return roll, result


def _is_avoided(flow: Flow[State], target: Combatant, attacker: Combatant) -> bool:
    declared: dict[Literal["parry", "dodge"], int] = {
        "dodge": target.said.dodges,
        "parry": target.said.parries,
    }
    chances = {
        kind: defence_chance(flow.state, target, attacker, kind)
        for kind, count in declared.items()
        if target.can_fight and count > target.defences_made.count(kind)
    }
    options: dict[str, Message] = {
        kind: Message(
            "{name} ({chance} %)",
            name=SKILLS.term(kind),
            chance=max(rolls.LEAST_CHANCE, total(chance)),
        )
        for kind, chance in sorted(chances.items(), key=lambda each: -total(each[1]))
    }
    choice = next(iter(options), "none")
    if len(options) > 1:
        choice = flow.referee.choose(
            target.label, "defence", {**options, "none": Message("Take the blow")}
        )
    return any(
        roll_skill(flow, target, kind, chance)[1] in HITS
        for kind, chance in chances.items()
        if kind == choice
    )


def units_of(roll: int, target: Combatant) -> Parts:
    return sum_of(("units", rolls.units_result(roll)), if_stunned(target, STUNNED_UNITS))


def damage_taken(state: State, target: Combatant, column: Parts, units: Parts) -> Parts:
    return sum_of(
        ("table", rolls.table_damage(state.damage, total(column), total(units))),
        ("armour", -total(sheet.protection(target.character))),
    )


def hurt(
    flow: Flow[State],
    attacker: Combatant,
    label: str,
    location: str,
    column: Parts,
    units: Parts,
    weapon: Weapon | None = None,
) -> None:
    """The powers of the weapon act on one that it wounds."""
    target = flow.state[label].facing(attacker)
    powers = sheet.weapon_powers(attacker.facing(target).character, weapon)
    damage = damage_taken(flow.state, target, column, units)
    if weapon and weapon.ranges and sheet.magic(target.character, "stops_missiles"):
        damage = sum_of(*damage, ("magic", -max(0, total(damage))))
    lost = flow.referee.settle(label, "life", max(0, total(damage)), 0, 9_999)
    flow.emit(ev.Hurt(label, location, column, units, damage, lost))
    for power in powers if lost else ():
        # The powers in force include those that the attacker suffers, which must not pass on.
        if (power.drains or power.hinders) and power.kind is None:
            flow.emit(ev.Affected(label, effects.harm_of(power, total(units))))
    if lost:
        rule_on_life(flow, label)


def rule_on_life(flow: Flow[State], label: str) -> None:
    if flow.state[label].life <= 0 and "out" not in flow.state[label].flags:
        options = {
            "out": Message("Out of the fight"),
            "dead": Message("Dead"),
            "on": Message("Fights on"),
        }
        if (fate := flow.referee.choose(label, "no-life", options)) != "on":
            flow.emit(ev.Died(label) if fate == "dead" else ev.FlagSet(label, "out", True))


def _land(
    flow: Flow[State],
    fighter: Combatant,
    target: Combatant,
    roll: int,
    column: Parts,
    weapon: Weapon | None,
) -> int:
    """Returns the RU."""
    place = flow.referee.settle(fighter.label, "location", swapped(roll), 1, 100)
    locations = rolls.locations_within(place, STUNNED_LOCATION if target.is_stunned else 0)
    location = locations[0]
    if target.is_stunned:
        location = flow.referee.choose(
            fighter.label,
            "location",
            {key: verbatim(LOCATIONS.term(key)) for key in locations},
        )
    units = units_of(roll, target)
    hurt(flow, fighter, target.label, location, column, units, weapon)
    return total(units)


def strike(flow: Flow[State], label: str, attack: int, target_label: str) -> None:
    state = flow.state
    fighter, target = (
        state[label].facing(state[target_label]),
        state[target_label].facing(state[label]),
    )
    assert fighter.said.tactic is not None
    chance = attack_chance(state, fighter, target, attack)
    roll, result = roll_skill(flow, fighter, fighter.said.tactic, chance, fighter.weapon)
    if result not in HITS or _is_avoided(flow, target, fighter):
        return
    column = blow_column(fighter, target, attack, critical=result == "critical")
    units = _land(flow, fighter, target, roll, column, fighter.weapon)
    if fighter.said.charge and target.said.is_rider:
        flow.emit(ev.RidersDie(label, flow.referee.roll(label, "rider", D10), units))
    standing = flow.state.in_contact(label)
    others = tuple(
        each for each in fighter.said.targets if each != target_label and each in standing
    )
    if fighter.said.sweep and others:
        shared = sum(amount for code, amount in column if code != "stunned-target")
        flow.emit(ev.SweepBegan(label, state.rank, shared, rolls.units_result(roll), others))


def follow_through(
    flow: Flow[State], label: str, sweep: ev.SweepBegan, place: int, target_label: str
) -> None:
    """Two columns fewer for each later target, with a D10 for the RU. Off the table, nothing."""
    fighter, target = flow.state[label], flow.state[target_label]
    column = sum_of(
        ("first-target", sweep.column),
        ("later-target", SWEEP_COLUMNS * place),
        if_stunned(target, STUNNED_COLUMNS),
    )
    if total(column) < 0:
        flow.emit(ev.Hurt(target_label, "", column, (), (), 0))
        return
    die = flow.referee.roll(label, "sweep", D10)
    cap = "cap", min(0, sweep.units - die)
    units = sum_of(("d10", die), cap, if_stunned(target, STUNNED_UNITS))
    hurt(flow, fighter, target_label, "", column, units, fighter.weapon)


def shoot(flow: Flow[State], label: str, target_label: str) -> None:
    state = flow.state
    fighter, target = state[label].facing(state[target_label]), state[target_label]
    said, weapon = fighter.said, weapon_at(fighter.character, fighter.said.shot_weapon)
    assert weapon is not None
    chance = shot_chance(state, fighter, target)
    roll, result = roll_skill(flow, fighter, "shooting", chance, weapon)
    if rounds := rounds_to_reload(weapon):
        flow.emit(ev.Reloading(label, said.shot_weapon or 0, min(9_999, state.round + rounds + 1)))
    if result in HITS:
        column = sum_of(
            *sheet.shot_column(fighter.character, weapon, said.range),
            if_stunned(target, STUNNED_COLUMNS),
            ("modifier", said.columns),
        )
        _land(flow, fighter, target, roll, column, weapon)
