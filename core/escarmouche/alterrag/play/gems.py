"""Magicians' gems, the holds that they become, and the command points that those give."""

from collections.abc import Iterator

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.state import Force, Rank, State
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import fold

# How the abilities on a card name each element.
_ELEMENTS: dict[ev.Hold, tuple[str, ...]] = {"light": ("light", "lumi"), "dark": ("dark", "teneb")}


def holds_of(rank: Rank) -> list[ev.Hold]:
    """A magician's elements, or both if his card names neither. Anyone else needs the ability."""
    card = rank.figure.profile
    if not card.power:
        return [hold for hold in _ELEMENTS if rank.has(f"{hold}-hold")]
    abilities = fold(" ".join(card.abilities))
    named = [hold for hold, words in _ELEMENTS.items() if any(word in abilities for word in words)]
    return named or list(_ELEMENTS)


def gems_of(rank: Rank) -> int:
    """No source gives the size of a reserve. It starts at his POW, and the player corrects it."""
    return (rank.figure.profile.power or 0) * rank.standing if rank.gems is None else rank.gems


def givers(force: Force, hold: ev.Hold) -> dict[int, int]:
    """By line, the gems that could become this hold."""
    ranks = enumerate(force.ranks)
    return {at: gems_of(each) for at, each in ranks if each.standing and hold in holds_of(each)}


def set_gems(table: BattleFlow, action: ev.SetGems) -> None:
    if not holds_of(rank := table.state[action.unit].rank(action.line)):
        raise InputError(Message("{name} has no gems.", name=rank.figure.profile.name))
    table.emit(ev.GemsSet(action.unit, action.line, action.gems))


def spend_gems(table: BattleFlow, action: ev.SpendGems) -> None:
    force, owed = table.present(action.unit), action.gems
    reserves = givers(force, action.hold)
    if owed > (held := sum(reserves.values())):
        reason = (
            Message("It has only {count} gems for this hold.", count=held)
            if held
            else Message("Nobody in this unit has gems for this hold.")
        )
        raise InputError(reason, force.label)
    table.emit(ev.Held(action.unit, action.hold, action.gems))
    for line, gems in reserves.items():
        if spent := min(owed, gems):
            owed -= spent
            table.emit(ev.GemsSet(action.unit, line, min(9_999, gems - spent)))
    if action.hold in dict(force.holds):
        return
    table.tell(action.unit, "ability", ability=f"{action.hold}-hold")
    if not force.profits_by(action.hold):
        table.tell(action.unit, "hold-unused")


def set_command(table: BattleFlow, action: ev.SetCommand) -> None:
    table.emit(ev.Commanded(action.unit, action.points, table.present(action.unit).command_spent))


def spend_command(table: BattleFlow, action: ev.SpendCommand) -> None:
    force = table.present(action.unit)
    if not force.command_left:
        raise InputError(Message("It has no command point left."), force.label)
    table.emit(ev.Commanded(action.unit, force.command, force.command_spent + 1))


def relays(state: State, unit: int) -> Iterator[ev.Relay]:
    """To each friend that could use one. The players check the range of Leadership/X."""
    force = state[unit]
    friends = {at: e for at, e in enumerate(state.forces) if e.side == force.side and e.is_present}
    for hold, _ in force.holds:
        is_unspent = force.command_left or not force.profits_by(hold)
        for at, each in friends.items():
            if is_unspent and at != unit and each.profits_by(hold):
                yield ev.Relay(unit=unit, target=at, hold=hold)


def relay(table: BattleFlow, action: ev.Relay) -> None:
    if (action.target, action.hold) not in (
        (e.target, e.hold) for e in relays(table.state, action.unit)
    ):
        raise InputError(
            Message("It has no point of that hold which this unit could use."),
            table.state[action.unit].label,
        )
    table.emit(ev.Relayed(action.unit, action.target, action.hold))
