"""Losses that the players enter by hand, and those of a whole action in one line."""

from msgspec.structs import replace

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.commanding import levels_of_figures, refuse_more_than_standing
from escarmouche.alterrag.play.state import Force, State
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message


def lose(table: BattleFlow, action: ev.Lose) -> None:
    force = table.state[action.unit]
    rank = force.rank(action.line)
    refuse_more_than_standing(force, action.line, action.figures)
    levels = levels_of_figures(force, action.line, action.figures) + action.wounds
    if not levels:
        raise InputError(Message("Type the figures or the wound levels lost."))
    if not -rank.levels_lost <= levels <= rank.levels_left:
        message = Message(
            "{name}: wound levels lost {lost}, left {left}. No more can be given back or taken.",
            name=rank.figure.profile.name,
            lost=rank.levels_lost,
            left=rank.levels_left,
        )
        raise InputError(message, force.label)
    table.harm(action.unit, action.line, levels, in_melee=action.in_melee)
    if levels < 0 and force.formation == "dispersed" != force.listed.unit.formation:
        table.tell(action.unit, "stays-dispersed")


def _loss(unit: int, before: Force, after: Force) -> ev.Loss:
    pairs = list(zip(before.ranks, after.ranks, strict=True))
    figures = sum(new.fallen - old.fallen for old, new in pairs)
    levels = sum(new.wounds - old.wounds * (new.fallen == old.fallen) for old, new in pairs)
    slain = (
        at
        for at, (old, new) in enumerate(pairs)
        if new.figure.is_independent and new.fallen > old.fallen
    )
    loss = ev.Loss(unit, figures, levels, slain=tuple(slain))
    if before.is_present and not after.is_present:
        return replace(loss, fate="destroyed")
    if "routed" in after.flags - before.flags:
        return replace(loss, fate="routed")
    return replace(loss, fate="dispersed" if before.formation != after.formation else None)


def sum_up(
    table: BattleFlow, before: State, action: ev.Exchange | ev.Volley | ev.SettleMelee
) -> None:
    state = table.state
    involved = (
        [*before.losers(action.melee)] if isinstance(action, ev.SettleMelee) else [action.target]
    )
    involved = [action.unit, *involved] if isinstance(action, ev.Exchange) else involved
    harmed = (each.unit for each in table.events if isinstance(each, ev.Harmed))
    losses = tuple(_loss(at, before[at], state[at]) for at in dict.fromkeys((*involved, *harmed)))
    melee = state.melee_of(action.unit) if isinstance(action, ev.Exchange) else None
    if losses:
        table.emit(
            ev.Summed(action.unit, losses, tuple(state.losers(melee.units)) if melee else None)
        )
