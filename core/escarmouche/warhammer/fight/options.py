"""Which actions are worth offering to a fighter now."""

from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.combat.tending import needs_first_aid
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State


def can_flee(state: State, fighter: Combatant) -> bool:
    return fighter.is_fighting and "flee" not in fighter.forbidden(state.now)


def can_spend_fate(fighter: Combatant) -> bool:
    return fighter.status in ("dead", "dying") and fighter.fate > 0


def open_actions(state: State, label: str) -> set[type[do.Action]]:
    """Of those that take nothing but a fighter."""
    fighter, acts = state[label], label in state.acting
    loading = None if fighter.weapon is None else fighter.loadings.get(fighter.weapon)
    is_open: dict[type[do.Action], object] = {
        do.Reload: acts and loading and not loading.armed,
        do.Wait: acts,
        do.Pass: acts,
        do.Flee: can_flee(state, fighter),
        do.Reveal: fighter.hidden or fighter.unmet,
        do.Treat: (fighter.lost or needs_first_aid(fighter)) and fighter.status != "dead",
        do.Gather: fighter.thrown,
        do.BreakFree: "holding" in fighter.influences or (acts and "held" in fighter.influences),
        do.SpendFate: can_spend_fate(fighter),
        do.Leave: True,
    }
    return {action for action, holds in is_open.items() if holds}


def game_masters_turn(state: State) -> str:
    """One who acts now, on a side that has no player character. Empty if there is none."""
    players = {each.stance.side for each in state.fighters.values() if each.character.is_player}
    return next((each for each in state.acting if state[each].stance.side not in players), "")
