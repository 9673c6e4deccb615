"""The exact odds of one blow: the fight's own functions, over every face of the D100."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from icepool import d

from escarmouche.bloodlust import blows, rolls, sheet
from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.catalogue import UserTables, entries
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import Declaration, first_declaration
from escarmouche.bloodlust.notions import Defence, Tactic
from escarmouche.bloodlust.state import State
from escarmouche.common.chances import Distribution, distribution
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.sums import total


@dataclass(frozen=True, slots=True)
class Odds:
    """`lands` is a success that no defence avoids. `life` is the life lost, 0 for a miss."""

    success: Fraction
    critical: Fraction
    fumble: Fraction
    lands: Fraction
    life: Distribution


@dataclass(frozen=True, slots=True)
class Duel:
    """`weapon` is a place among the attacker's. `answer` is the defender's own tactic, if any."""

    attacker: Bearer
    defender: Bearer
    weapon: int | None = None
    answer: Tactic | None = "normal"
    defence: Defence | None = None


def melee_weapons(bearer: Bearer) -> dict[int, str]:
    return {at: each.name for at, each in enumerate(bearer.weapons) if not each.ranges}


def duel_state(duel: Duel, tactic: Tactic, own: Sequence[UserTables] = ()) -> State:
    weapon = duel.attacker.main_weapon if duel.weapon is None else duel.weapon
    if weapon is None:
        raise InputError(Message("{name} has no melee weapon.", name=duel.attacker.name))
    answer = Declaration(
        tactic=duel.answer,
        weapon=duel.defender.main_weapon,
        parry_weapon=first_declaration(duel.defender).parry_weapon,
        parries=int(duel.defence == "parry"),
        dodges=int(duel.defence == "dodge"),
    )
    state = State(
        rulings=duel.attacker.rulings,
        damage=entries("damage", own),
        duels=entries("duels", own),
        fighters={},
    )
    for label, bearer, said in (
        (
            "1",
            sheet.facing(duel.attacker, duel.defender),
            Declaration(tactic=tactic, weapon=weapon),
        ),
        ("2", sheet.facing(duel.defender, duel.attacker), answer),
    ):
        state = apply(
            state, ev.Joined(ev.Fighter(label=label, side=label, character=bearer), said, True)
        )
    return state


def duel_odds(duel: Duel, tactic: Tactic, own: Sequence[UserTables] = ()) -> Odds:
    state, d100 = duel_state(duel, tactic, own), d(blows.D100.sides)
    fighter, target = state["1"], state["2"]
    chance = total(blows.attack_chance(state, fighter, target, 0))
    guard = duel.defence and total(blows.defence_chance(state, target, fighter, duel.defence))
    avoided = d100.map(lambda roll: guard is not None and rolls.outcome(roll, guard) in blows.HITS)

    is_keen = blows.is_keen(fighter, fighter.weapon)
    outcome = partial(rolls.outcome, chance=chance, critical_on_nine=is_keen)

    def life_lost(roll: int) -> int:
        if (result := outcome(roll)) not in blows.HITS:
            return 0
        column = blows.blow_column(fighter, target, 0, critical=result == "critical")
        damage = blows.damage_taken(state, target, column, blows.units_of(roll, target))
        return max(0, total(damage))

    results = d100.map(lambda roll: outcome(roll))
    success = sum((results.probability(each) for each in blows.HITS), Fraction(0))
    return Odds(
        success,
        results.probability("critical"),
        results.probability("fumble"),
        success * avoided.probability(False),
        distribution(avoided.if_else(0, d100.map(life_lost)).items()),
    )
