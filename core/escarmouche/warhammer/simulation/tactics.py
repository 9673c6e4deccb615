"""What simulated fighters do: close in, face the greatest threat, shoot or cast when free, and
defend when it pays. Every tie is drawn by lot, so that the order of the list favours nobody."""

from collections.abc import Mapping
from random import Random
from typing import cast, get_args

from escarmouche.common.dice import Dice
from escarmouche.common.language import Message
from escarmouche.common.referee import Referee
from escarmouche.warhammer.character.movement import movement_rates
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.grid import Stance, distance, facing_toward, steps_between
from escarmouche.warhammer.fight.board.moving import is_a_charge
from escarmouche.warhammer.fight.board.routes import next_square
from escarmouche.warhammer.fight.combat.attack import Defence, defence_cost
from escarmouche.warhammer.fight.combat.attack_plan import provokers, yards_between
from escarmouche.warhammer.fight.combat.manoeuvres import flown
from escarmouche.warhammer.fight.combatant import Combatant, Condition
from escarmouche.warhammer.fight.conditions import condition_effects
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.missiles import Band, band_at, bow_shots
from escarmouche.warhammer.simulation.prospects import Prospects
from escarmouche.warhammer.simulation.spell_choice import choose_spell

# A fighter closes in rather than shoot for less than this share of what his blows would do.
_WORTH_A_SHOT = 1 / 3
_DISABLED = frozenset(
    Condition(kind, None)
    for kind in get_args(do.ConditionKind)
    if "act" in condition_effects(frozenset({kind})).forbidden
)


def _melee_weapon(fighter: Combatant) -> int | None:
    """The first that he holds, else the first that he dropped within reach."""
    first_dropped = None
    for at, item in enumerate(fighter.sheet.character.gear):
        if item.weapon and item.is_at_hand:
            if at not in fighter.dropped:
                return at
            if first_dropped is None and flown(at) not in fighter.settled:
                first_dropped = at
    return first_dropped


def will_fight_again(fighter: Combatant) -> bool:
    """Not if a critical has taken his last attack, or keeps him from acting until treated."""
    if fighter.status != "fighting":
        return False
    if not fighter.sheet.scores["a"].value and fighter.entry.character.profile["a"]:
        return False
    return _DISABLED.isdisjoint(fighter.conditions) and "paralysed" not in fighter.influences


def _hated_first(state: State, fighter: Combatant, foes: list[Stance]) -> list[Stance]:
    kins = [each.against for each in fighter.influences.values() if each.against]

    def provokes(foe: Stance) -> bool:
        return any(fighter.nature.means(kin, state[foe.label].nature) for kin in kins)

    return sorted(foes, key=provokes, reverse=True) if kins else foes


class Tactician(Referee):
    """Rolls the dice of one fight, and takes every decision in it."""

    def __init__(self, prospects: Prospects, random: Random) -> None:
        super().__init__(random)
        self._prospects = prospects
        self._is_stooping = False
        self._charger = ""
        self._blow: tuple[State, str] | None = None

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        if dice.count == 1:
            return int(self._random.random() * dice.sides) + 1 + dice.bonus
        return super().roll(fighter, purpose, dice, chance)

    def choose(self, fighter: str, purpose: str, options: Mapping[str, Message]) -> str:
        """A defence pays if it saves a larger share of his wounds than the attacks that it costs
        would take of the attacker's."""
        if purpose != "defence":
            return super().choose(fighter, purpose, options)
        assert self._blow is not None
        state, name = self._blow
        defender, attacker, expect = state[fighter], state[name], self._prospects.of
        weapon = state.tied[name].weapon
        undefended = expect(name, weapon, fighter)
        attack = expect(fighter, defender.weapon, name).wounds / max(1, attacker.wounds)
        best, most = "none", 0.0
        for kind in (cast(Defence, each) for each in options if each != "none"):
            saved = (undefended.wounds - expect(name, weapon, fighter, kind).wounds) / (
                undefended.hit or 1
            )
            spent = max(1, len(defence_cost(state, defender, kind)))
            gain = saved / max(1, defender.wounds) - spent * attack * defender.can_act(state.now)
            if gain > most:
                best, most = kind, gain
        return best

    def next_action(self, state: State, label: str) -> do.Action:
        """The fighter's next action. If it does not spend his attack, he is asked again."""
        self._blow = state, label
        if self._is_stooping:  # picking a weapon up takes this attack
            self._is_stooping = False
            return do.Pass(label)
        fighter = state.fighters[label]
        own = fighter.stance
        standing = state.standing
        if fighter.has("lashes-out"):
            return self._lash_out(own, standing)
        if fighter.influences and "attack" in fighter.forbidden(state.now):
            return do.BreakFree(label) if "held" in fighter.influences else do.Pass(label)
        near = state.in_contact(own, standing)
        wanted = provokers(state, fighter) if fighter.influences else ()
        if wanted:
            near = [each for each in near if each.label in wanted]
        if near and not fighter.sheet.character.spells:
            return self._fight(state, fighter, near)
        foes = [
            each
            for each in standing
            if each.side != own.side and state.fighters[each.label].status == "fighting"
        ]
        if wanted:
            foes = [each for each in foes if each.label in wanted]
        lot = self._random.random
        foes.sort(key=lambda each: (distance(own, each), lot()))
        if cast := self._cast(state, fighter, foes, near):
            return cast
        if near:
            return self._fight(state, fighter, near)
        if shot := self._shoot(state, fighter, foes):
            return shot
        if foes and fighter.status == "fighting":
            return self._close_in(state, fighter, _hated_first(state, fighter, foes), standing)
        return do.Pass(label)

    def _lash_out(self, own: Stance, standing: list[Stance]) -> do.Action:
        others = (each for each in standing if each.label != own.label)
        nearest = min(
            others, key=lambda each: (distance(own, each), self._random.random()), default=None
        )
        return do.Attack(own.label, nearest.label, approach=True) if nearest else do.Pass(own.label)

    def _cast(
        self, state: State, fighter: Combatant, foes: list[Stance], near: list[Stance]
    ) -> do.Action | None:
        """In melee, only a spell that is worth more than his blows, and that leaves him up."""
        if not (fighter.character.spells and foes) or (near and len(fighter.slots) > 1):
            return None
        blow = (
            self._prospects.of(fighter.label, fighter.weapon, near[0].label).wounds if near else 0
        )
        return choose_spell(state, fighter, foes, self._prospects, blow)

    def _fight(self, state: State, fighter: Combatant, near: list[Stance]) -> do.Action:
        label, armed = fighter.label, state.tied[fighter.label]
        own, foe = fighter.stance, near[0]

        def appeal(each: Stance) -> tuple[float, bool, float]:
            is_ahead = facing_toward(own, each) == own.facing
            return self._threat(state.fighters[each.label], label), is_ahead, self._random.random()

        if len(near) > 1:
            foe = max(near, key=appeal)
        if (held := armed.item) is None or held.weapon is None:
            weapon = _melee_weapon(fighter)
            if weapon != armed.weapon:
                self._is_stooping = weapon in fighter.dropped
                return do.Ready(label, weapon)
        if (facing := facing_toward(own, foe)) != own.facing:
            return do.Move(label, own.x, own.y, facing)
        charger, self._charger = self._charger, ""
        return do.Attack(label, foe.label, situations=("charge",) if charger == label else ())

    def _threat(self, foe: Combatant, label: str) -> float:
        """The wounds a round that he can be expected to deal."""
        if not will_fight_again(foe):
            return -1
        return foe.sheet["a"] * self._prospects.of(foe.stance.label, foe.weapon, label).wounds

    def _shoot(self, state: State, fighter: Combatant, foes: list[Stance]) -> do.Action | None:
        """At the nearest foe that is in range and worth a missile."""
        label = fighter.label
        for at, loading in fighter.loadings.items():
            item = fighter.sheet.character.gear[at]
            if not (item.missile and item.count) or at in fighter.dropped:
                continue
            if fighter.shots_left(at) == 0:
                continue
            for foe in foes:
                band = band_at(item.missile, yards_between(state, label, foe.label))
                if (
                    band
                    and self._is_worth_shooting(fighter, at, foe.label, band)
                    and state.sees(fighter.stance, foe)
                ):
                    if state.tied[label].weapon != at:
                        return do.Ready(label, at)
                    if item.missile.type == "bow" and fighter.shots >= bow_shots(
                        len(fighter.slots)
                    ):
                        return do.Pass(label)
                    shot = do.Attack(label, foe.label, band=band)
                    return shot if loading.armed else do.Reload(label)
        return None

    def _is_worth_shooting(self, fighter: Combatant, weapon: int, foe: str, band: Band) -> bool:
        label, sheet, expect = fighter.label, fighter.sheet, self._prospects.of
        missile = sheet.character.gear[weapon].missile
        shots = bow_shots(sheet["a"]) if missile and missile.type == "bow" else 1
        blows = sheet["a"] * expect(label, _melee_weapon(fighter), foe).wounds if sheet["m"] else 0
        return shots * expect(label, weapon, foe, None, band).wounds > _WORTH_A_SHOT * blows

    def _close_in(
        self, state: State, fighter: Combatant, foes: list[Stance], standing: list[Stance]
    ) -> do.Action:
        """Once a round, at the standard pace, and by one square at least."""
        own = fighter.stance
        if not fighter.squares_moved and "down" not in fighter.suffers(state.now):
            yards = movement_rates(fighter.score("m", state.now))["standard"].yards_per_round
            found = next_square(
                own,
                foes,
                standing,
                state.obstacles,
                max(yards / state.scale, 1.5 * bool(yards)),
                self._random,
                state.barriers,
            )
            if found and found[0] != (own.x, own.y):
                there = own.at(*found[0])
                arrives = steps_between(there, found[1]) <= 1
                if arrives and is_a_charge(state, fighter, distance(own, there)):
                    self._charger = own.label
                return do.Move(own.label, *found[0], facing_toward(there, found[1]))
        return do.Pass(own.label)
