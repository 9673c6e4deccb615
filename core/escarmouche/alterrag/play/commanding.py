"""Orders, manoeuvres, the tactical roll and holds."""

from escarmouche.alterrag.lists.army import Formation
from escarmouche.alterrag.lists.breaches import formation_breaches
from escarmouche.alterrag.lists.formations import commanding_discipline
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import rules
from escarmouche.alterrag.play.action_flow import BattleFlow, faces_text, has_leader
from escarmouche.alterrag.play.state import Force, State
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.language import Message


def _discipline(force: Force, given: int | None = None) -> int:
    return commanding_discipline(force.survivors()) if given is None else given


def _slowest(force: Force) -> float | None:
    moves = (each.card.movement for each in force.survivors().figures)
    return min((move for move in moves if move is not None), default=None)


def _commanded(table: BattleFlow, unit: int, difficulty: int) -> int:
    if chain := "chain" in table.state[unit].flags:
        table.tell(unit, "chain")
    return rules.commanded(difficulty, chain_of_command=chain)


def _manoeuvre(table: BattleFlow, unit: int) -> None:
    force = table.state[unit]
    if "manoeuvred" in force.flags and force.formation != "dispersed":
        raise InputError(
            Message("A compact or standard unit makes one manoeuvre a turn."), force.label
        )
    table.emit(ev.Marked(unit, "manoeuvred"))


def mark(table: BattleFlow, action: ev.Mark) -> None:
    force = table.present(action.unit)
    if action.flag == "chain" and action.present and not has_leader(force):
        raise InputError(
            Message("The chain of command needs a leader in the unit. A commander is not one."),
            force.label,
        )
    table.emit(ev.Marked(action.unit, action.flag, action.present))


def open_formations(state: State, unit: int) -> list[Formation]:
    """The others that its survivors qualify for."""
    force = state[unit]
    others = (each for each in rules.FORMATION_DIFFICULTIES if each != force.formation)
    army = state.armies[force.side]
    return [each for each in others if not any(formation_breaches(army, force.survivors(each)))]


def change_formation(table: BattleFlow, action: ev.ChangeFormation) -> None:
    force, wanted = table.present(action.unit), action.formation
    if wanted == force.formation:
        raise InputError(Message("The unit is already in this formation."), force.label)
    for _, reason in formation_breaches(table.state.armies[force.side], force.survivors(wanted)):
        raise InputError(reason, force.label)
    if force.is_charging and not action.forced:
        raise RuleError(
            Message("It has charged, and a change of formation replaces the move."), force.label
        )
    _manoeuvre(table, action.unit)
    table.tell(action.unit, "forming", formation=wanted)
    difficulty = _commanded(table, action.unit, rules.FORMATION_DIFFICULTIES[wanted])
    if table.test(action.unit, "formation", _discipline(force), difficulty):
        table.emit(ev.Formed(action.unit, wanted))
        table.tell(action.unit, "shifting")
    else:
        table.tell(action.unit, "move-spent")


def test(table: BattleFlow, action: ev.Test) -> None:
    unit, force = action.unit, table.present(action.unit)
    trapped = action.trapped if action.purpose == "disengage" else ()
    for line, count in enumerate(trapped):
        refuse_more_than_standing(force, line, count)
    if action.purpose == "reform":
        _manoeuvre(table, unit)
    table.tell(unit, "trying", purpose=action.purpose)
    easier = 0 if action.purpose == "disengage" else _commanded(table, unit, 0)

    def difficulty() -> int:
        given = action.difficulty
        return easier + (
            table.look_up("test-difficulty", action.purpose, -9, 99) if given is None else given
        )

    if not table.book_test(unit, action.purpose, _discipline(force, action.score), difficulty):
        return
    if action.purpose == "reform" and force.formation == "compact":
        move = _slowest(force)
        table.tell(unit, "half-march", distance="?" if move is None else str(move / 2))
    if action.purpose == "disengage":
        for line, count in enumerate(trapped):
            if count:
                table.harm(unit, line, levels_of_figures(force, line, count))
        table.tell(unit, "disengaged")
        if table.state.melee_of(unit):
            table.emit(ev.LeftMelee(unit))


def refuse_more_than_standing(force: Force, line: int, count: int) -> None:
    rank = force.rank(line)
    if count > rank.standing:
        message = Message(
            "{name}: {count} is more than the {left} still standing.",
            name=rank.figure.profile.name,
            count=count,
            left=rank.standing,
        )
        raise InputError(message, force.label)


def levels_of_figures(force: Force, line: int, count: int) -> int:
    """The wound levels that go with these figures. A wounded one goes last."""
    rank = force.rank(line)
    return min(count * rank.levels, rank.levels_left)


def roll_tactics(table: BattleFlow, action: ev.RollTactics) -> None:
    force = table.present(action.unit)
    score = _discipline(force, action.score)
    table.tell(action.unit, "tactics", score=score)
    faces = [table.die(action.unit, "tactics")]
    options = {"keep": Message("Keep"), "again": Message("Roll again")}
    while faces[-1] == 6 and (
        table.unused or table.referee.choose(force.label, "six", options) == "again"
    ):
        faces.append(table.die(action.unit, "reroll"))
    table.tell(action.unit, "result", faces=faces_text(faces), total=rules.open_total(score, faces))


def rally(table: BattleFlow, action: ev.Rally) -> None:
    force = table.present(action.unit)
    if "routed" not in force.flags:
        raise InputError(Message("This unit is not routed."), force.label)
    if action.passed:
        table.emit(ev.Marked(action.unit, "routed", present=False))
    else:
        table.tell(action.unit, "still-routed")
    table.emit(ev.Acted(action.unit, table.state.phase))


def modify(table: BattleFlow, action: ev.Modify) -> None:
    table.present(action.unit)
    values = {key: amount for key, amount in action.values.items() if amount}
    table.emit(ev.Modified(action.unit, values, action.lasting))
