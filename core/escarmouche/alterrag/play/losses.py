"""Losses that the players enter by hand."""

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.commanding import levels_of_figures, refuse_more_than_standing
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
