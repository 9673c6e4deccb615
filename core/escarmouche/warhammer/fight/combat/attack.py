"""One attack, from the roll to hit to the wounds."""

from typing import Literal

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice, swapped
from escarmouche.common.language import Message
from escarmouche.common.sums import Part, Parts, sum_of, total
from escarmouche.warhammer.character.armour import is_stopped_by_plate
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.damage import thrown
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack
from escarmouche.warhammer.fight.board.moving import approach
from escarmouche.warhammer.fight.book import look_up
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.arms import spend_missile
from escarmouche.warhammer.fight.combat.attack_plan import Plan, plan_attack
from escarmouche.warhammer.fight.combat.criticals import passes_test, suffer_wounds
from escarmouche.warhammer.fight.combat.manoeuvres import disarm, seize, stun
from escarmouche.warhammer.fight.combat.poisons import taint_wound
from escarmouche.warhammer.fight.combat.touches import drain, is_harmless, paralyse, scare
from escarmouche.warhammer.fight.combat.wound_reactions import end_auras, react_to_wounds
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.missiles import after_shooting, volley
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.terms import DEFENCES

Defence = Literal["parry", "shield", "dodge"]


def attack(flow: Flow[State], action: Attack) -> None:
    if action.approach:
        step, action = approach(flow.state, action)
        if step:
            flow.emit(step)
    plan = plan_attack(flow.state, action)
    if action.manoeuvre == "grapple" and not plan.attacker.knows("wrestling"):
        plan = plan_attack(flow.state, action, look_up(flow.referee, "grapple-penalty"))
    name, item = action.fighter, plan.attacker.weapon
    told = (item, action.aim, plan.band, action.free, plan.doubled, action.manoeuvre)
    flow.emit(ev.Attacked(name, action.target, *told))
    if plan.slot is not None:
        flow.emit(ev.Spent(name, (plan.slot,), "shot" if plan.missile else "blow"))
    if plan.missile is None or item is None:
        _resolve(flow, action, plan)
        return
    loading, left = flow.state[name].loadings[item], flow.state[name].shots_left(item)
    target = flow.state[action.target].stance
    for _ in range(volley(plan.missile, loading))[:left]:
        _resolve(flow, action, plan)
        spend_missile(flow, name, item, (target.x, target.y))
    flow.emit(ev.LoadingChanged(name, item, after_shooting(plan.missile, loading)))


def _resolve(flow: Flow[State], action: Attack, plan: Plan) -> None:
    name, rulings = action.fighter, flow.state.rulings
    location, rolled = "head" if action.manoeuvre else action.aim, None
    if plan.doubled != "prone":
        chance = total(plan.chance)
        roll = flow.referee.roll(name, "hit", hit_arithmetic.D100, chance)
        flow.emit(ev.Tested(name, "hit", plan.chance, roll))
        if not passes(roll, chance):
            return
        if location is None:
            rolled = flow.referee.settle(name, "location", swapped(roll), 1, 100)
    if location is None:
        rolled = rolled or flow.referee.roll(name, "location-die", hit_arithmetic.D100)
        location = hit_arithmetic.location_at(rolled)

    if action.manoeuvre in ("disarm", "grapple"):
        if not _successful_defence(flow, action.target, plan):
            (disarm if action.manoeuvre == "disarm" else seize)(flow, plan, action.target)
        return
    parts = () if is_harmless(plan.attacker) else _rolled_damage(flow, plan)
    defence = None if plan.missile else _successful_defence(flow, action.target, plan)
    if defence == "dodge":
        return
    target = flow.state[action.target]
    if is_harmless(plan.attacker):
        if not defence or defence_dice(defence, rulings):
            _touch(flow, plan.attacker, target.label)
        return
    stopped: Literal["plate", "parry", "immunity"] | None = None
    if defence and (dice := defence_dice(defence, rulings)):
        parts += (("parry", -flow.referee.roll(target.label, "parry-die", dice)),)
    elif defence:
        stopped = "parry"
    if action.manoeuvre == "stun":
        if not (stopped or is_immune(plan, target)):
            stun(flow, plan, target, total(parts))
        return
    wounds, armour, is_plated = blow_wounds(plan, target, location, total(parts), rulings)
    if not wounds:
        stopped = "immunity" if is_immune(plan, target) else "plate" if is_plated else stopped
    is_fire = plan.attacker.strikes_with("fiery")
    toughness, doubled = target.sheet["t"], plan.doubled is not None
    wounds = flow.referee.settle(target.label, "wounds", 0 if stopped else wounds, 0, 9_999)
    damage = ev.Damaged(
        target.label, location, rolled, parts, toughness, armour, wounds, doubled, stopped, is_fire
    )
    suffer_wounds(flow, damage, location, name, plan.critical_shift)
    if target.influences and plan.attacker.strikes_with("magical"):
        end_auras(flow, target.label)
    if wounds:
        react_to_wounds(flow, target.label, fire=is_fire)
        taint_wound(flow, plan.attacker, target.label, location, is_shot=plan.missile is not None)
    if not stopped and plan.attacker.has("paralysing-touch"):
        _touch(flow, plan.attacker, target.label)


def _touch(flow: Flow[State], attacker: Combatant, label: str) -> None:
    if attacker.has("scaring-touch"):
        scare(flow, label)
    elif attacker.has("draining-touch"):
        drain(flow, attacker.label, label)
    else:
        paralyse(flow, label)


def is_immune(plan: Plan, target: Combatant) -> bool:
    needs_magic = target.has("magic-weapons-only") or (
        plan.missile and target.has("immune-to-missiles")
    )
    return bool(needs_magic) and not plan.attacker.strikes_with("magical")


def blow_wounds(
    plan: Plan, target: Combatant, location: Location, gross: int, rulings: Rulings
) -> tuple[int, int, bool]:
    """The wounds, the armour that counted, and whether plate stopped a missile."""
    cover = target.sheet.armour[location]
    wounds, armour = hit_arithmetic.wounds_dealt(
        gross,
        target.sheet["t"],
        cover,
        rulings,
        doubled=plan.doubled is not None,
        unarmed=plan.attacker.weapon is None,
        pierced=plan.damage.pierced,
    )
    is_plated = plan.missile is not None and is_stopped_by_plate(plan.missile, cover, rulings)
    is_void = is_plated or is_immune(plan, target) or is_harmless(plan.attacker)
    return 0 if is_void else wounds, armour, is_plated


def _rolled_damage(flow: Flow[State], plan: Plan) -> Parts:
    """A bow whose test for the extra die fails breaks."""
    shooter, damage = plan.attacker, plan.damage
    parts = damage.fixed
    for die in damage.dice:
        throw = thrown(
            die,
            lambda purpose, dice: flow.referee.roll(shooter.label, purpose, dice),
            lambda purpose, chance: passes_test(flow, shooter.label, purpose, (chance,)),
        )
        parts += throw.parts
        if throw.failed_test and plan.may_break and shooter.weapon is not None:
            flow.emit(ev.Dropped(shooter.label, shooter.weapon, broken=True))
    return parts


def defence_dice(defence: Defence, rulings: Rulings) -> Dice | None:
    """What a successful defence takes off a blow. None if it stops the blow whole."""
    return None if defence == "dodge" else hit_arithmetic.PARRY_DICE.get(rulings.parry)


def spare_slots(state: State, defender: Combatant) -> list[int]:
    """The attacks that a defence can cancel, next first. One in the blow's own phase cannot."""
    under_way = state.phase if defender.label in state.tied else None
    spare = [
        at
        for at, slot in enumerate(defender.slots)
        if slot.use == "open" and slot.phase != under_way
    ]
    return sorted(spare, key=lambda at: -defender.slots[at].phase)


def defence_cost(state: State, defender: Combatant, defence: Defence) -> tuple[int, ...]:
    """The attacks that it cancels. With none, it borrows one from the next round."""
    spare = spare_slots(state, defender)
    takes_all = defence == "shield" and state.rulings.shield_parry == "all-attacks"
    return tuple(spare if takes_all else spare[:1])


def open_defences(state: State, defender: Combatant) -> dict[Defence, tuple[Part, ...]]:
    """Each defence that the fighter could pay for now, with its chance."""
    now = state.now
    can_borrow = state.rulings.spent_defence == "borrow" and defender.borrowed < defender.sheet["a"]
    if not defender.is_fighting or not (spare_slots(state, defender) or can_borrow):
        return {}
    suffers, forbidden = defender.suffers(now), defender.forbidden(now)
    skill = "ws", defender.score("ws", now)
    bonuses = defender.sheet.bonus_parts("parry", defender.effects(now))
    defences: dict[Defence, tuple[Part, ...]] = {}
    if defender.item and defender.item.weapon and not suffers >= {"right-arm", "left-arm"}:
        weapon = "weapon", defender.weapon_effects.bonus["parry"]
        defences["parry"] = sum_of(
            *defender.skill_with(defender.weapon, "ws", now), weapon, *bonuses
        )
    if (second := defender.second_weapon) is not None:
        in_hand = defender.character.gear[second].in_hand
        weapon = "weapon", in_hand.bonus["parry"]
        chance = sum_of(*defender.skill_with(second, "ws", now), weapon, *bonuses)
        can_parry = (
            "parry" not in in_hand.forbidden and defender.character.shield_arm not in suffers
        )
        if can_parry and total(chance) > total(defences.get("parry", ())):
            defences["parry"] = chance
    if defender.shield is not None and defender.character.shield_arm not in suffers:
        defences["shield"] = sum_of(skill, ("shield", hit_arithmetic.SHIELD_PARRY), *bonuses)
    if defender.knows("dodge-blow") and not defender.has_dodged:
        defences["dodge"] = (("i", defender.score("i", now)),)
    return {kind: chance for kind, chance in defences.items() if kind not in forbidden}


def defences_against(
    state: State, defender: Combatant, plan: Plan
) -> tuple[Parts, dict[Defence, Parts]]:
    """The test, if any, that he must pass to sense this blow, and the defences that it allows."""
    if plan.missile or (plan.doubled and not (plan.from_behind and defender.knows("sixth-sense"))):
        return (), {}
    defences = open_defences(state, defender)
    if not plan.from_behind:
        return (), defences
    sense = (("int", defender.sheet["int"]), ("behind", hit_arithmetic.SIXTH_SENSE_TEST))
    behind = ("behind", hit_arithmetic.SIXTH_SENSE_DEFENCE)
    return sense, {kind: (*chance, behind) for kind, chance in defences.items()}


def _successful_defence(flow: Flow[State], label: str, plan: Plan) -> Defence | None:
    state, defender = flow.state, flow.state[label]
    if defender.policy == "none":
        return None
    sense, allowed = defences_against(state, defender, plan)
    defences = {kind: each for kind, each in allowed.items() if defender.policy in (kind, "ask")}
    if not defences and not plan.doubled:
        flow.emit(ev.Defenceless(label))
    if not defences or (sense and not passes_test(flow, label, "sixth-sense", sense)):
        return None
    choice: str = defender.policy
    if choice == "ask":
        options: dict[str, Message] = {
            kind: Message("{name} ({chance} %)", name=DEFENCES.term(kind), chance=total(chance))
            for kind, chance in defences.items()
        }
        choice = flow.referee.choose(
            label, "defence", {**options, "none": Message("Take the blow")}
        )
    for kind, chance in defences.items():
        if kind == choice:
            flow.emit(ev.Spent(label, defence_cost(state, defender, kind), kind))
            return kind if passes_test(flow, label, kind, chance) else None
    return None
