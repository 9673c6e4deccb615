"""One exchange of a melee: both sides' blows, from the dice to the losses."""

from collections import Counter
from collections.abc import Mapping

from escarmouche.alterrag.catalogue.abilities import ability_value
from escarmouche.alterrag.lists.figures import attack_dice
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts, rules, throws
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.melees import engage
from escarmouche.alterrag.play.state import Force, Rank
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


def _contact(force: Force, enemy: Force, given: int | None) -> Lines:
    lines = fronts.in_contact(force, enemy, given)
    if given and given > (able := sum(lines.values())):
        raise InputError(Message("Only {count} of its figures can fight.", count=able), force.label)
    return lines


def _dice(force: Force, lines: Lines) -> Counter[int]:
    """Lines of one profile throw together, as the first of them."""
    dice, first = Counter[int](), dict[object, int]()
    for line, count in sorted(lines.items()):
        rank = force.rank(line)
        each = attack_dice(rank.figure).value
        if "implacable" in force.flags:
            each = ability_value(rank.figure.card, "implacable") or 0
        dice[
            first.setdefault((rank.figure.profile.id, fronts.melee_strength(force, rank)), line)
        ] += count * each
    return +dice


def _wounds(
    table: BattleFlow, unit: int, lines: Lines, target: int, target_line: int, action: ev.Exchange
) -> int:
    force, dealt = table.state[unit], 0
    modifier, skill = (action.modifier, action.skill) if unit == action.unit else (0, None)
    for line, dice in _dice(force, lines).items():
        rank, blow = force.rank(line), (unit, line, target, target_line)
        if hits := throws.hits(table, blow, dice, modifier, skill):
            strength = throws.card_value(table, rank, "str", fronts.melee_strength(force, rank))
            dealt += throws.wounds(table, blow, hits, strength)
    for line in lines:
        if force.rank(line).has("possessed"):
            table.emit(ev.Struck(unit, line))
    return dealt


def _take(table: BattleFlow, unit: int, line: int, contact: Lines, wounds: int) -> None:
    """The figures in contact take them. A dispersed unit takes the excess too."""
    force = table.state[unit]
    rank = force.rank(line)
    levels = min(rank.levels_left, max(1, contact.get(line, 0)) * rank.levels - rank.wounds)
    if taken := rules.wounds_taken(wounds, levels, rank.levels_left - levels, force.formation):
        table.tell(unit, "allocating", wounds=wounds, contact=levels, taken=taken)
        table.harm(unit, line, taken, in_melee=True)


def _push_on(table: BattleFlow, unit: int) -> None:
    """Implacable gives one more combat, with its own number of dice."""
    force = table.state[unit]
    if implacable_line(force) is None:
        raise InputError(Message("{name} has no Implacable/X.", name=force.label))
    if "pushed" in force.flags:
        raise InputError(Message("A second push brings no further combat."), force.label)
    table.emit(ev.Marked(unit, "implacable"))
    table.emit(ev.Marked(unit, "pushed"))
    table.tell(unit, "ability", ability="implacable")


def exchange(table: BattleFlow, action: ev.Exchange) -> None:
    unit, target = action.unit, action.target
    force, enemy = table.present(unit), table.enemy(unit, target)
    if action.implacable:
        _push_on(table, unit)
    own, other = _contact(force, enemy, action.fighters), _contact(enemy, force, action.answering)
    if not own:
        raise InputError(Message("A slain possessed fighter has only one exchange."), force.label)
    aimed = fronts.usual_line(enemy) if action.target_line is None else action.target_line
    if not table.fighting(target, aimed).standing:
        raise InputError(
            Message("No {name} is left.", name=enemy.rank(aimed).figure.profile.name), enemy.label
        )
    melee = table.state.melee_of(unit)
    if melee is None or target not in melee.units:
        engage(table, ev.Engage(unit=unit, target=target))
    exposed, at_once = fronts.usual_line(force), {}
    for line, count in other.items():
        malus = answering_malus(enemy.rank(line), counter_attack=action.counter_attack)
        if malus is not None:
            table.emit(ev.Answered(target, line, malus))
            at_once[line] = count
    dealt = _wounds(table, unit, own, target, aimed, action)
    returned = _wounds(table, target, at_once, unit, exposed, action)
    _take(table, target, aimed, other, dealt)
    _take(table, unit, exposed, own, returned)
    # Nobody steps into the place of the slain before the next exchange.
    after = table.state[target]
    left = {
        line: count - enemy.rank(line).may_strike + after.rank(line).may_strike
        for line, count in other.items()
        if line not in at_once
    }
    left = {line: count for line, count in left.items() if count > 0}
    if other and not (left or at_once):
        table.tell(target, "no-answer")
    exposed = fronts.usual_line(table.state[unit])
    if table.state[unit].rank(exposed).standing:
        _take(table, unit, exposed, own, _wounds(table, target, left, unit, exposed, action))
