"""What simulated fighters do: close in, face the greatest threat, shoot when free, and defend
when it pays. Every tie is drawn by lot, so that the order of the list favours nobody."""

from collections.abc import Mapping
from random import Random
from typing import cast

from escarmouche.common.dice import Dice
from escarmouche.common.language import Message
from escarmouche.common.referee import Referee
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.attacking import Defence, spare_slots
from escarmouche.warhammer.fight.deciding import wieldable
from escarmouche.warhammer.fight.planning import yards_between
from escarmouche.warhammer.fight.state import Combatant, State
from escarmouche.warhammer.grid import Stance, distance, facing_toward, steps_between
from escarmouche.warhammer.missiles import band_at
from escarmouche.warhammer.movement import movement_rates
from escarmouche.warhammer.simulation.approach import next_square
from escarmouche.warhammer.simulation.prospects import Prospects


class Tactician(Referee):
    """Rolls the dice of one fight, and takes every decision in it."""

    def __init__(self, prospects: Prospects, random: Random) -> None:
        super().__init__(random)
        self._prospects = prospects
        self._blow: tuple[State, str] | None = None

    def roll(self, fighter: str, purpose: str, dice: Dice, chance: int | None = None) -> int:
        if dice.count == 1:
            return int(self._random.random() * dice.sides) + 1 + dice.bonus
        return super().roll(fighter, purpose, dice, chance)

    def choose(self, fighter: str, purpose: str, options: Mapping[str, Message]) -> str:
        """A defence pays if it saves a larger share of his wounds than the attacks that it costs
        would take of the attacker's."""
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
            spent = max(1, len(spare_slots(state, defender))) if kind == "shield" else 1
            gain = saved / max(1, defender.wounds) - spent * attack * defender.can_act(state.now)
            if gain > most:
                best, most = kind, gain
        return best

    def next_action(self, state: State, label: str) -> do.Action:
        """One step. It may leave him his attack, and he is then asked again."""
        fighter = state.fighters[label]
        own = fighter.stance
        standing = state.standing
        foes = [each for each in standing if each.side != own.side]
        if near := [each for each in foes if steps_between(own, each) <= 1]:
            return self._fight(state, fighter, near)
        foes = [each for each in foes if state.fighters[each.label].status == "fighting"]
        foes.sort(key=lambda each: (distance(own, each), self._random.random()))
        if foes and fighter.status == "fighting":
            return self._shoot(state, fighter, foes) or self._close_in(
                state, fighter, foes, standing
            )
        return (self._shoot(state, fighter, foes) if foes else None) or do.Pass(label)

    def _fight(self, state: State, fighter: Combatant, near: list[Stance]) -> do.Action:
        label, armed = fighter.label, state.tied[fighter.label]
        foe = near[0]
        if len(near) > 1:
            foe = max(
                near,
                key=lambda each: (
                    self._threat(state.fighters[each.label], label),
                    self._random.random(),
                ),
            )
        if armed.item is None or armed.item.weapon is None:
            held = (
                at
                for at, item in wieldable(fighter).items()
                if item.weapon and at not in fighter.dropped
            )
            if (weapon := next(held, None)) != armed.weapon:
                return do.Ready(label, weapon)
        own = fighter.stance
        if (facing := facing_toward(own, foe)) != own.facing:
            return do.Move(label, own.x, own.y, facing)
        self._blow = state, label
        return do.Attack(label, foe.label)

    def _threat(self, foe: Combatant, label: str) -> float:
        """The wounds a round that he can be expected to deal."""
        if foe.status != "fighting":
            return -1
        return foe.sheet["a"] * self._prospects.of(foe.label, foe.weapon, label).wounds

    def _shoot(self, state: State, fighter: Combatant, foes: list[Stance]) -> do.Action | None:
        """At the nearest foe that a missile can reach and wound."""
        label = fighter.label
        for at, loading in fighter.loadings.items():
            item = fighter.character.gear[at]
            if (
                not (item.missile and item.count)
                or loading.ammunition == 0
                or at in fighter.dropped
            ):
                continue
            for foe in foes:
                band = band_at(item.missile, yards_between(state, label, foe.label))
                if band and self._prospects.of(label, at, foe.label, None, band).wounds:
                    if state.tied[label].weapon != at:
                        return do.Ready(label, at)
                    return do.Attack(label, foe.label) if loading.armed else do.Reload(label)
        return None

    def _close_in(
        self, state: State, fighter: Combatant, foes: list[Stance], standing: list[Stance]
    ) -> do.Action:
        """Once a round, at the standard pace."""
        own = fighter.stance
        if not fighter.squares_moved and "down" not in fighter.suffers(state.now):
            yards = movement_rates(fighter.score("m", state.now))["standard"].yards_per_round
            found = next_square(
                own, foes, standing, state.obstacles, yards / state.scale, self._random
            )
            if found and found[0] != (own.x, own.y):
                return do.Move(own.label, *found[0], facing_toward(own.at(*found[0]), found[1]))
        return do.Pass(own.label)
