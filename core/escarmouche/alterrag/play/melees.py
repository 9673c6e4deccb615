"""Joining and leaving a melee, its outcome, and the loser's morale."""

from collections.abc import Callable

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import rules
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.fronts import standing_lines
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.language import Message, verbatim

_HIGHEST_RATIO = 4


def engage(table: BattleFlow, action: ev.Engage) -> None:
    force = table.present(action.unit)
    table.enemy(action.unit, action.target)
    if (melee := table.state.melee_of(action.unit)) and action.target in melee.units:
        raise InputError(Message("These two units are already in the same melee."), force.label)
    if force.has_reformed and not action.forced:
        raise RuleError(Message("Its change of formation has replaced its move."), force.label)
    if action.target in force.left and not action.forced:
        raise RuleError(
            Message("It cannot go back to the unit that it has just left."), force.label
        )
    table.emit(ev.Engaged(action.unit, action.target, action.charge))
    table.emit(ev.Acted(action.unit, "moves"))


def leave_melee(table: BattleFlow, action: ev.LeaveMelee) -> None:
    if table.state.melee_of(action.unit) is None:
        raise InputError(Message("This unit is in no melee."), table.state[action.unit].label)
    table.emit(ev.LeftMelee(action.unit))


def _morale_difficulty(table: BattleFlow, mights: tuple[int, int]) -> int:
    """No source says what it depends on, so it is asked for each whole ratio of Might."""
    ratio = min(_HIGHEST_RATIO, max(mights) // max(1, min(mights)))
    return table.look_up("morale-difficulty", "< 2:1" if ratio < 2 else f"≥ {ratio}:1", -9, 99)


def _morale(table: BattleFlow, unit: int, difficulty: Callable[[], int]) -> None:
    force = table.state[unit]
    left = force.survivors()
    cards = [each.card for each in left.heads or left.figures]

    scores = [card.courage if card.fear is None else card.fear for card in cards]
    score = rules.morale_score(scores, [card.discipline for card in cards], force.formation)
    if score is None:
        table.tell(unit, "no-morale")
    elif not table.book_test(unit, "morale", score, difficulty):
        lines = {key: verbatim(name) for key, name in standing_lines(force).items()}
        line = next(iter(lines))
        if len(lines) > 1:
            line = table.referee.choose(force.label, "casualty", lines)
        table.harm(unit, int(line), 1)
        table.emit(ev.Marked(unit, "routed"))


def settle_melee(table: BattleFlow, action: ev.SettleMelee) -> None:
    forces = {at: table.state[at] for at in sorted(action.melee)}
    if len({each.side for each in forces.values()}) < 2:
        raise InputError(Message("A melee needs units on both sides."))
    mights, stored = table.state.mights(forces), table.state.melee_of(first := min(forces))
    if stored and stored.outcome:
        raise InputError(Message("This melee has already been settled in this turn."))
    table.tell(action.unit, "balance", first=mights[0], second=mights[1])
    for at, force in forces.items():
        doubled = force.melee_might != force.might
        table.tell(
            at, "doubled" if doubled else "might", might=force.might, total=force.melee_might
        )
    losers, given = table.state.losers(list(forces)), action.difficulty
    if mights[0] == mights[1]:
        table.tell(action.unit, "tie")
    for at in losers:
        table.tell(at, "loser")
    for at in losers:
        _morale(table, at, lambda: _morale_difficulty(table, mights) if given is None else given)
    for at, force in forces.items():
        if slain := sum(each.lingering for each in force.ranks):
            table.tell(at, "possessed-removed", count=slain)
    table.emit(ev.MeleeEnded(tuple(forces)))
    if stored:
        table.emit(ev.MeleeSettled(first, mights))
        for at in losers:
            if "routed" in table.state[at].flags and table.state.melee_of(at):
                table.emit(ev.LeftMelee(at))
