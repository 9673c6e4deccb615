"""What happens by itself when a round ends, after the bleeding."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.effects.effect import Effect
from escarmouche.warhammer.effects.kinds.harm import Harm
from escarmouche.warhammer.effects.kinds.healing import Healing
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.fleeing import get_away
from escarmouche.warhammer.fight.combat.other_damage import heal, inflict
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.casting import end_spell
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.traits import TRAIT_NAMES

# Assumed, as is that it does not mend burns.
REGENERATION = Dice(1, 6)


def upkeep(flow: Flow[State]) -> None:
    for label, fighter in flow.state.fighters.items():
        is_at_rest = not (fighter.influences or fighter.casting or fighter.sheet.effects.recurring)
        if is_at_rest and not fighter.has("regeneration"):
            continue
        if fighter.casting:
            end_spell(flow, label, is_lost=True)
        if fighter.status not in ("dead", "fled") and not fighter.hidden:
            for effect in fighter.sheet.effects.recurring:
                _recur(flow, flow.state[label], effect)
            if fighter.has("regeneration"):
                _regenerate(flow, flow.state[label])
        if "fleeing" in fighter.influences:
            get_away(flow, label)
        for key, each in flow.state.fighters[label].influences.items():
            if each.until is not None and each.until <= flow.state.round:
                flow.emit(ev.Lifted(label, key))


def _recur(flow: Flow[State], fighter: Combatant, effect: Effect) -> None:
    givers = (each.name for each in fighter.influences.values() if effect in each.effects)
    label, cause = fighter.label, next(givers, Term(str(effect.TITLE)))
    if fighter.status == "dead":
        return
    if isinstance(effect, Harm):
        inflict(flow, label, effect, cause, label)
    elif isinstance(effect, Healing):
        heal(flow, label, Dice.parse(effect.dice or "0"), cause, label, fighter.lost)


def _regenerate(flow: Flow[State], fighter: Combatant) -> None:
    if fighter.status == "dead":
        return
    label = fighter.label
    heal(
        flow,
        label,
        REGENERATION,
        TRAIT_NAMES.term("regeneration"),
        label,
        fighter.lost - fighter.burnt,
    )
