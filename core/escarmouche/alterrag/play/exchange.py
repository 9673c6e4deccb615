"""One exchange of a melee: both sides' blows, from the dice to the losses."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from escarmouche.alterrag.catalogue.abilities import ability_value
from escarmouche.alterrag.lists.figures import attack_dice
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts, rules, throws
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.handfuls import Handful, of_blows, reported
from escarmouche.alterrag.play.state import Force, Rank, State
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

# By line, how many figures.
Lines = Mapping[int, int]


def answering_malus(rank: Rank, *, counter_attack: bool) -> int | None:
    """To the DEF of a line that strikes back at once. None if it must wait for the enemy."""
    if rank.has("ambidextrous"):
        return 0
    return rules.COUNTER_ATTACK if counter_attack and rank.has("counter-attack") else None


def implacable_line(force: Force) -> int | None:
    able = (
        at
        for at, each in enumerate(force.ranks)
        if each.may_strike and ability_value(each.figure.card, "implacable")
    )
    return next(able, None)


def _dice(force: Force, lines: Lines) -> Counter[int]:
    """Lines of one profile throw together, as the first of them."""
    dice, first = Counter[int](), dict[object, int]()
    for line, count in sorted(lines.items()):
        rank = force.rank(line)
        each = attack_dice(rank.figure).value
        if "implacable" in force.flags:
            each = ability_value(rank.figure.card, "implacable") or 0
        each = each and max(0, each + force.modifiers.get("dice", 0))
        dice[
            first.setdefault((rank.figure.profile.id, fronts.melee_strength(force, rank)), line)
        ] += count * each
    return +dice


def _take(table: BattleFlow, unit: int, line: int, contact: Lines, wounds: int) -> None:
    """The figures in contact take them. A dispersed unit takes the excess too."""
    force = table.state[unit]
    rank = force.rank(line)
    levels = min(rank.levels_left, max(1, contact.get(line, 0)) * rank.levels - rank.wounds)
    if taken := rules.wounds_taken(wounds, levels, rank.levels_left - levels, force.formation):
        table.tell(unit, "allocating", wounds=wounds, contact=levels, taken=taken)
        table.harm(unit, line, taken, in_melee=True)


def push(table: BattleFlow, action: ev.Push) -> None:
    """After its first push, an Implacable unit that has fought has one more combat."""
    force = table.present(action.unit)
    is_implacable = implacable_line(force) is not None
    again = (
        is_implacable
        and "melees" in force.acted
        and not force.pushes
        and "pushed" not in force.flags
    )
    table.emit(ev.Pushed(action.unit, again))
    if is_implacable:
        table.tell(action.unit, "ability", ability="implacable")


def _push_on(table: BattleFlow, unit: int) -> None:
    force = table.state[unit]
    if implacable_line(force) is None:
        raise InputError(Message("{name} has no Implacable/X.", name=force.label))
    if "pushed" in force.flags:
        raise InputError(Message("A second push brings no further combat."), force.label)
    table.emit(ev.Pushed(unit, fights_again=True))
    table.tell(unit, "ability", ability="implacable")


def take_initiative(table: BattleFlow, action: ev.TakeInitiative | ev.Exchange) -> None:
    """It joins them in a melee, if they are not in one yet."""
    unit, target = action.unit, action.target
    table.present(unit)
    table.enemy(unit, target)
    melee = table.state.melee_of(unit)
    if melee is None or target not in melee.units:
        table.emit(ev.Engaged(unit, target))
        table.emit(ev.Acted(unit, "moves"))
    if target not in table.state[unit].over:
        table.emit(ev.InitiativeTaken(unit, target))


@dataclass(frozen=True, slots=True)
class _Side:
    """Those `touching` the enemy take its blows. Those `striking` fight no other unit meanwhile."""

    unit: int
    target: int
    before: Force
    touching: Lines
    striking: Lines
    aimed: int
    modifier: int
    skill: rules.SkillReroll | None

    def left(self, state: State) -> dict[int, int]:
        """Nobody steps into the place of the slain before the next exchange."""
        now = state[self.unit]
        counts = (
            (at, count - self.before.rank(at).may_strike + now.rank(at).may_strike)
            for at, count in self.striking.items()
        )
        return {at: count for at, count in counts if count > 0}


def _side(
    table: BattleFlow,
    unit: int,
    target: int,
    given: int | None,
    aimed: int | None,
    modifier: int,
    skill: rules.SkillReroll | None,
) -> _Side:
    force, enemy = table.state[unit], table.state[target]
    striking = fronts.in_contact(force, enemy, given, force.taken_up(target))
    if given and given > (able := sum(striking.values())):
        raise InputError(Message("Only {count} of its figures can fight.", count=able), force.label)
    line = fronts.usual_line(enemy) if aimed is None else aimed
    return _Side(
        unit, target, force, fronts.in_contact(force, enemy, given), striking, line, modifier, skill
    )


def _opening(table: BattleFlow, action: ev.Exchange) -> tuple[_Side, _Side, Lines]:
    """Both sides, and those of the second who strike without waiting."""
    unit, target = action.unit, action.target
    force, enemy = table.present(unit), table.enemy(unit, target)
    if action.implacable:
        _push_on(table, unit)
    own = _side(
        table, unit, target, action.fighters, action.target_line, action.modifier, action.skill
    )
    other = _side(
        table, target, unit, action.answering, action.answering_line, 0, action.answering_skill
    )
    if not own.touching:
        raise InputError(Message("A slain possessed fighter has only one exchange."), force.label)
    if not table.fighting(target, own.aimed).standing:
        raise InputError(
            Message("No {name} is left.", name=enemy.rank(own.aimed).figure.profile.name),
            enemy.label,
        )
    take_initiative(table, action)
    at_once = {}
    for line, count in other.striking.items():
        malus = answering_malus(enemy.rank(line), counter_attack=action.counter_attack)
        if malus is not None:
            table.emit(ev.Answered(target, line, malus))
            at_once[line] = count
    return own, other, at_once


def _answerers(table: BattleFlow, other: _Side, at_once: Lines) -> Lines:
    has_a_target = table.state[other.target].rank(other.aimed).standing
    return {**other.left(table.state), **at_once} if has_a_target else {}


def _handfuls(table: BattleFlow, side: _Side, lines: Lines) -> list[Handful]:
    return [
        of_blows(table, (side.unit, line, side.target, side.aimed), dice, side.modifier, side.skill)
        for line, dice in _dice(table.state[side.unit], lines).items()
    ]


def _rolled(table: BattleFlow, side: _Side, lines: Lines) -> int:
    force, dealt = table.state[side.unit], 0
    for line, dice in _dice(force, lines).items():
        rank, blow = force.rank(line), (side.unit, line, side.target, side.aimed)
        if hits := throws.hits(table, blow, dice, side.modifier, side.skill):
            strength = throws.card_value(table, rank, "str", fronts.melee_strength(force, rank))
            dealt += throws.wounds(table, blow, hits, strength)
    return dealt


def _strike(
    table: BattleFlow, side: _Side, enemy: _Side, lines: Lines, given: int | None, *, forced: bool
) -> None:
    """With real dice, the players give only the wounds."""
    force = table.state[side.unit]
    if (
        given is None
        and lines
        and table.is_real(side.unit)
        and (due := _handfuls(table, side, lines))
    ):
        text = Message(
            "{unit}: {throws} Wounds?", unit=force.label, throws=" ".join(e.text for e in due)
        )
        given = table.referee.count(force.label, "wounds", text, sum(e.most for e in due))
        if forced := (given or 0) > sum(each.dice for each in due):
            table.referee.choose(force.label, "beyond", {"yes": Message("Yes, rerolls gave them")})
    if given is None:
        wounds = _rolled(table, side, lines)
    else:
        wounds = reported(table, side.unit, _handfuls(table, side, lines), given, forced=forced)
    for line in (each for each in lines if force.rank(each).has("possessed")):
        table.emit(ev.Struck(side.unit, line))
    _take(table, side.target, side.aimed, enemy.touching, wounds)


def exchange(table: BattleFlow, action: ev.Exchange) -> None:
    own, other, at_once = _opening(table, action)
    _strike(table, own, other, own.striking, action.dealt, forced=action.forced)
    if not (answering := _answerers(table, other, at_once)) and other.touching:
        table.tell(other.unit, "no-answer")
    _strike(table, other, own, answering, action.returned, forced=action.forced)
    for side in (own, other):
        table.emit(ev.Fought(side.unit, side.target, tuple(side.left(table.state).items())))


def handfuls_due(table: BattleFlow, action: ev.Exchange) -> tuple[list[Handful], list[Handful]]:
    """What each side throws. The second's dice follow from the wounds given so far."""
    own, other, at_once = _opening(table, action)
    first = _handfuls(table, own, own.striking)
    _take(table, own.target, own.aimed, other.touching, action.dealt or 0)
    return first, _handfuls(table, other, _answerers(table, other, at_once))
