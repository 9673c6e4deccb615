"""Whether an attack is allowed, and what goes into it, before any die is thrown."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.common.distances import distance_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.sums import Part, Parts, sum_of
from escarmouche.warhammer.damage import UNARMED_HIT, Damage, DamageDie
from escarmouche.warhammer.effects.effect_set import NO_EFFECTS, EffectSet
from escarmouche.warhammer.fight.actions import Attack, Forcible, Manoeuvre, forbid
from escarmouche.warhammer.fight.board.grid import distance, steps_between
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.aiming import AIM_MODIFIERS
from escarmouche.warhammer.fight.combatant import Combatant, Moment
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.items import Missile
from escarmouche.warhammer.gear.missiles import (
    RANGE_MODIFIERS,
    Band,
    band_at,
    bow_shots,
    needs_loading,
)
from escarmouche.warhammer.scores import Score

_ARMS = frozenset({"right-arm", "left-arm"})
_FLAMES = DamageDie("flammable", "flammable", hit_arithmetic.D4)


class Plan(Struct, frozen=True):
    """`attacker` is as he was when his phase came. `slot` is None for a free attack."""

    attacker: Combatant
    slot: int | None
    chance: tuple[Part, ...]
    damage: Damage
    missile: Missile | None = None
    band: Band | None = None
    doubled: Literal["unopposed", "prone"] | None = None
    from_behind: bool = False
    manoeuvre: Manoeuvre | None = None

    @property
    def critical_shift(self) -> int:
        """The bearer's effects count for his shots too."""
        own = self.attacker.sheet.effects + self.attacker.weapon_effects
        return own.bonus["critical"]

    @property
    def may_break(self) -> bool:
        return self.missile is not None and self.missile.type == "bow"


def yards_between(state: State, one: str, other: str) -> float:
    return round(distance(state[one].stance, state[other].stance) * state.scale * 10) / 10


def out_of_reach(state: State, name: str, target: str) -> Message:
    distance = distance_text(yards_between(state, name, target))
    return Message(
        "{target} is out of reach, {distance} from {name}.",
        target=target,
        distance=distance,
        name=name,
    )


def require_sight(state: State, action: Forcible, name: str, target: str) -> None:
    if not state.sees(state[name].stance, state[target].stance):
        message = Message(
            "A wall, a door or an obstacle hides {target} from {name}.", target=target, name=name
        )
        forbid(action, message)


def slot_to_spend(state: State, label: str) -> int:
    slot = state[label].open_slot(state.phase)
    if slot is None or label not in state.tied:
        raise InputError(Message("{name} does not act in this phase.", name=label))
    return slot


def provokers(state: State, fighter: Combatant) -> list[str]:
    """Those whom a failed test of animosity makes him attack, among those whom he can get at."""
    kins = [each.against for key, each in fighter.influences.items() if key.startswith("animosity")]
    if not any(kins):
        return []
    own, standing = fighter.stance, state.standing
    foes = state.in_contact(own, standing) or [
        each for each in standing if each.side != own.side and state.sees(own, each)
    ]
    return [
        each.label
        for each in foes
        if any(fighter.nature.means(kin, state[each.label].nature) for kin in kins if kin)
    ]


def require_provoker(state: State, action: Forcible, fighter: Combatant, target: Combatant) -> None:
    if fighter.influences and (labels := provokers(state, fighter)) and target.label not in labels:
        message = Message(
            "{name} is provoked, and must attack {names}.",
            name=fighter.label,
            names=", ".join(labels[:3]),
        )
        forbid(action, message)


def plan_attack(state: State, attack: Attack, grapple_penalty: int = 0) -> Plan:
    """`grapple_penalty` is that of the user's book, for one who lacks Wrestling."""
    name, now = attack.fighter, state.now
    slot = None if attack.free else slot_to_spend(state, name)
    attacker = state[name] if attack.free else state.tied[name]
    if attack.manoeuvre == "grapple":
        attacker = replace(attacker, weapon=None, weapon_effects=NO_EFFECTS)
    elif "off-hand" in attack.situations and (second := attacker.second_weapon) is not None:
        in_hand = attacker.character.gear[second].in_hand
        attacker = replace(attacker, weapon=second, weapon_effects=in_hand)
    target, item = state[attack.target], attacker.item
    if "attack" in attacker.forbidden(now) or (attack.free and not attacker.can_act(now)):
        forbid(attack, Message("{name} is in no state to attack.", name=name))
    if attack.target == name:
        raise InputError(Message("{name} is on the same side.", name=name))
    if target.stance.side == attacker.stance.side and not attacker.has("lashes-out"):
        forbid(attack, Message("{name} is on the same side.", name=target.label))
    if not (target.is_fighting or target.label in state.tied):
        raise InputError(Message("{name} is not in the fight.", name=target.label))
    common = _circumstances(attack, attacker, target, now)
    if not attack.free:
        require_provoker(state, attack, attacker, target)
    if attack.manoeuvre:
        common += _manoeuvre(attack, attacker, target, grapple_penalty)
    if item and item.missile:
        return _shot(state, attack, attacker, item.missile, slot, common)
    return _blow(state, attack, attacker, slot, common)


def _manoeuvre(
    attack: Attack, attacker: Combatant, target: Combatant, grapple_penalty: int
) -> list[Part]:
    """What it takes off the chance to hit, if it is allowed."""
    if attacker.item and attacker.item.missile:
        raise InputError(Message("That takes a melee weapon or bare hands."))
    if attack.aim:
        raise InputError(Message("Only a plain blow can be aimed at a location."))
    if attack.manoeuvre == "stun":
        return [] if attacker.knows("strike-to-stun") else [("stun", hit_arithmetic.STUN_HIT)]
    if attack.manoeuvre == "grapple":
        if target.has("ethereal"):
            forbid(attack, Message("{name} has no body to take hold of.", name=target.label))
        return [] if attacker.knows("wrestling") else [("grapple", -grapple_penalty)]
    if target.item is None or target.item.is_natural:
        raise InputError(Message("{name} holds no weapon.", name=target.label))
    if not attacker.knows("disarm"):
        forbid(attack, Message("{name} lacks the Disarm skill.", name=attacker.label))
    return []


def _circumstances(
    attack: Attack, attacker: Combatant, target: Combatant, now: Moment
) -> list[Part]:
    """What adds to the chance of a blow and of a shot alike."""
    situations, character = attack.situations, attacker.sheet.character
    if "fleeing" in target.influences and not (attacker.item and attacker.item.missile):
        situations += ("fleeing",)
    if attacker.conditions or attacker.useless_arms:
        useless, item = attacker.suffers(now) & _ARMS, attacker.item
        if useless and not (item and item.weapon and item.weapon.natural):
            if useless == _ARMS:
                forbid(attack, Message("{name} can use neither arm.", name=attacker.label))
            if f"{character.hand}-arm" in useless:
                situations += ("off-hand",)
    modifiers = hit_arithmetic.SITUATION_MODIFIERS
    parts: list[Part] = [(each, modifiers[each]) for each in dict.fromkeys(situations)]
    if "off-hand" in situations:
        parts += attacker.sheet.bonus_parts(
            "off_hand", attacker.effects(now) + attacker.weapon_effects
        )
    if character.injuries:
        parts.append(
            ("injuries", sum(each.handicap.hit for each in character.injuries if each.hampers))
        )
    return [*parts, ("modifier", attack.modifier)]


def _blow(
    state: State, attack: Attack, attacker: Combatant, slot: int | None, common: list[Part]
) -> Plan:
    name, now, standing = attack.fighter, state.now, state.standing
    target = state.fighters[attack.target]
    if attack.target not in (own := state.engagement(name, standing)).faces:
        _forbid_blow(state, attack, is_behind=attack.target in own.behind)
    theirs = state.engagement(attack.target, standing)
    sheet, item, in_hand = attacker.sheet, attacker.item, attacker.weapon_effects
    effects = attacker.effects(now) + attacker.effects_against(target)
    hit = (
        [("weapon", in_hand.bonus["hit"])]
        if item
        else [("unarmed", UNARMED_HIT), *sheet.bonus_parts("unarmed_hit", effects)]
    )
    if attack.manoeuvre == "grapple":
        hit = []
    strength = sum_of(*sheet.strength_with(item, effects))
    return Plan(
        attacker,
        slot,
        chance=sum_of(
            *attacker.skill_with(attacker.weapon, "ws", now),
            *hit,
            *sheet.bonus_parts("hit", effects),
            ("aim", AIM_MODIFIERS[attack.aim] if attack.aim else 0),
            *common,
        ),
        damage=_damage(attacker, target, now, "ws", strength, effects + in_hand),
        doubled="prone"
        if target.is_prone(now)
        else "unopposed"
        if name in theirs.unopposed
        else None,
        from_behind=name in theirs.behind,
        manoeuvre=attack.manoeuvre,
    )


def _forbid_blow(state: State, attack: Attack, *, is_behind: bool) -> None:
    """At someone whom he does not face as a foe. A friend within reach need not be faced."""
    names = {"name": attack.fighter, "target": attack.target}
    own, other = state[attack.fighter].stance, state[attack.target].stance
    if steps_between(own, other) > 1:
        forbid(attack, out_of_reach(state, attack.fighter, attack.target))
    elif state.barriers.separate(own, other):
        forbid(attack, Message("A wall or a closed door is in the way."))
    elif is_behind:
        forbid(attack, Message("{target} is behind {name}, who must turn first.", **names))
    elif own.side != other.side:
        forbid(
            attack, Message("{name} cannot face {target} from there, and must turn first.", **names)
        )


def _damage(
    attacker: Combatant, target: Combatant, now: Moment, skill: Score, fixed: Parts, own: EffectSet
) -> Damage:
    """The test for an extra die is on the bare `skill`, with no modifier."""
    kindles = target.has("flammable") and attacker.strikes_with("fiery")
    theirs = target.effects(now) + target.weapon_effects
    return _damage_under(own, theirs, fixed, (skill, attacker.sheet[skill]), kindles)


@lru_cache(maxsize=1_024)
def _damage_under(
    own: EffectSet, theirs: EffectSet, fixed: Parts, again: Part, kindles: bool
) -> Damage:
    die = DamageDie("d8", "damage", hit_arithmetic.D8, again)
    return theirs.taken(own.dealt(Damage(fixed, (die, _FLAMES) if kindles else (die,))))


def _fury(attacker: Combatant, target: Combatant) -> int:
    """Hatred and frenzy add to a shot's damage too, unlike the skills that add to a blow's."""
    if not attacker.influences:
        return 0
    own = (each for key, each in attacker.influences.items() if key in ("frenzy", "hatred"))
    general = sum(effect.bonus("damage") for each in own for effect in each.effects)
    return general + attacker.effects_against(target).bonus["damage"]


def _shot(
    state: State,
    attack: Attack,
    attacker: Combatant,
    missile: Missile,
    slot: int | None,
    common: list[Part],
) -> Plan:
    shooter, target, name = state[attack.fighter], state[attack.target], attack.fighter
    assert attacker.weapon is not None
    loading = shooter.loadings[attacker.weapon]
    if attack.aim:
        raise InputError(Message("A shot cannot be aimed at a location."))
    if shooter.shots_left(attacker.weapon) == 0:
        raise InputError(Message("{name} has no ammunition left.", name=name))
    if not loading.armed:
        forbid(attack, Message("{name} must reload first.", name=name))
    if (
        slot is not None
        and missile.type == "bow"
        and shooter.shots >= bow_shots(len(shooter.slots))
    ):
        forbid(
            attack,
            Message("A bow shoots A − 1 times a round, and {name} has no shot left.", name=name),
        )
    if (
        slot is not None
        and missile.type == "other"
        and not needs_loading(missile)
        and shooter.has_shot
    ):
        forbid(attack, Message("This weapon is used once a round."))
    yards = yards_between(state, name, attack.target)
    if missile.type == "bow" and attacker.suffers(state.now) & _ARMS:
        forbid(
            attack, Message("A bow takes two arms, and {name} has lost the use of one.", name=name)
        )
    if not (attack.band or missile.has_ranges):
        forbid(
            attack, Message("This weapon has no ranges. Give them on the sheet, or pick the range.")
        )
    require_sight(state, attack, name, attack.target)
    band = attack.band or band_at(missile, yards)
    if band is None:
        forbid(attack, out_of_reach(state, name, attack.target))
        band = "extreme"
    to_hit, to_strength = RANGE_MODIFIERS[band]
    in_hand = attacker.weapon_effects
    base = (
        [("s", attacker.sheet["s"]), ("weapon", missile.strength + in_hand.bonus["damage"])]
        if missile.thrown
        else [("es", missile.strength), ("weapon", in_hand.bonus["damage"])]
    )
    strength = sum_of(*base, ("range", to_strength), ("effects", _fury(attacker, target)))
    return Plan(
        attacker,
        slot,
        chance=sum_of(
            *attacker.skill_with(attacker.weapon, "bs", state.now),
            ("weapon", in_hand.bonus["hit"] + in_hand.bonus["shooting"]),
            ("range", to_hit),
            *attacker.sheet.bonus_parts("shooting", attacker.effects(state.now)),
            *common,
        ),
        damage=_damage(attacker, target, state.now, "bs", strength, in_hand),
        missile=missile,
        band=band,
    )
