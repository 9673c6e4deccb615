"""Magicians' gems, and the holds that they become."""

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.state import Force, Rank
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
    figures, reserves = force.survivors().figures, givers(force, action.hold)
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
    if not any(
        each.card.construct if action.hold == "light" else each.card.undead for each in figures
    ):
        table.tell(action.unit, "hold-unused")
