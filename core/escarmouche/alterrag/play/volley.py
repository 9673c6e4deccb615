"""A unit's shots, from the dice to the losses."""

from collections import Counter

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts, rules, throws
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.handfuls import Handful, of_shots, reported
from escarmouche.alterrag.play.state import Force
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr


def _groups(force: Force, action: ev.Volley) -> Counter[int]:
    """The shots of each line. Lines of one profile and weapon throw together, as the first."""
    lines, first = fronts.shooters(force, action.shots), dict[object, int]()
    if not lines:
        raise InputError(Message("{name} has no AIM.", name=force.label))
    if action.shots and action.shots > (able := sum(lines.values())):
        raise InputError(Message("Only {count} of its figures can shoot.", count=able), force.label)
    groups = Counter[int]()
    for line, count in sorted(lines.items()):
        rank = force.rank(line)
        groups[first.setdefault((rank.figure.profile.id, fronts.missile_weapon(rank)), line)] += (
            count
        )
    return groups


def _shared(table: BattleFlow, action: ev.Volley, shots: int) -> dict[int, int]:
    """By unit. The friends' share falls on their mightiest unit in the melee."""
    melee, side = table.state.melee_of(action.target), table.state[action.unit].side
    forces = {at: table.state[at] for at in melee.units} if melee else {}
    friends = {at: each.might for at, each in forces.items() if each.side == side}
    if not friends:
        return {action.target: shots}
    enemies = sum(each.might for each in forces.values() if each.side != side)
    own, other = rules.shared_shots(shots, sum(friends.values()), enemies)
    table.tell(
        action.unit, "sharing", friends=sum(friends.values()), enemies=enemies, own=own, other=other
    )
    return {action.target: other, max(friends, key=friends.__getitem__): own}


def _hits(
    table: BattleFlow, unit: int, aim: int, difficulty: int, shots: int, sentence: str
) -> int:
    label = table.state[unit].label
    question = Message(
        "{unit}: throw {dice} × ({score} + D6) against {difficulty}. Hits?",
        unit=label,
        dice=shots,
        score=aim,
        difficulty=difficulty,
    )
    if (counted := table.referee.count(label, "hits", question, shots)) is not None:
        table.tell(unit, "counted", count=counted)
        return counted
    thrown = table.open_dice(unit, "shot", aim, difficulty, shots)
    hits = sum(rules.passes(aim, faces, difficulty) for faces in thrown)
    table.tell(
        unit, sentence, faces=" ".join("+".join(map(str, faces)) for faces in thrown), count=hits
    )
    return hits


def _strength(table: BattleFlow, unit: int, line: int, *, asks: bool = True) -> int | None:
    rank = table.state[unit].rank(line)
    weapon, name = fronts.missile_weapon(rank), rank.figure.profile.name
    strength = weapon.strength if weapon else None
    if strength is None:
        strength = (
            table.look_up("missile", name, 0, 99) if asks else table.referee.known("missile", name)
        )
    return None if strength is None else strength + table.state[unit].modifiers.get("shot", 0)


def _aim(table: BattleFlow, action: ev.Volley) -> tuple[int, int, bool]:
    """The line aimed at, the difficulty, and whether the target is only partly visible."""
    target = table.enemy(action.unit, action.target)
    aimed = fronts.usual_line(target) if action.target_line is None else action.target_line
    # A lone independent is aimed at as a unit.
    is_picked_out = table.fighting(action.target, aimed).figure.is_independent and bool(
        target.survivors().troops
    )
    difficulty = rules.shot_difficulty(action.range, independent=is_picked_out) + action.modifier
    return aimed, difficulty, target.formation == "dispersed"


def handfuls_due(table: BattleFlow, action: ev.Volley) -> dict[tuple[int, int], list[Handful]]:
    """By the unit and the line that they fall on: the target's, and then any friends'."""
    groups, (aimed, difficulty, is_screened) = (
        _groups(table.present(action.unit), action),
        _aim(table, action),
    )
    added = table.referee.known("partly-visible", "") if is_screened else 0
    against = (
        tr("{difficulty} and your modifier for a partly visible target", difficulty=difficulty)
        if added is None
        else str(difficulty + added)
    )
    due: dict[tuple[int, int], list[Handful]] = {(action.target, aimed): []}
    for line, shots in groups.items():
        strength = _strength(table, action.unit, line, asks=False)
        for victim, share in _shared(table, action, shots).items():
            hit = aimed if victim == action.target else fronts.usual_line(table.state[victim])
            if share:
                blow = action.unit, line, victim, hit
                due.setdefault((victim, hit), []).append(
                    of_shots(table, blow, share, against, strength)
                )
    return due


def _as_reported(table: BattleFlow, action: ev.Volley) -> None:
    table.tell(action.unit, "shot-at", target=action.target)
    for (victim, line), handfuls in handfuls_due(table, action).items():
        given = (action.dealt if victim == action.target else action.returned) or 0
        if wounds := reported(table, action.unit, handfuls, given, forced=action.forced):
            table.harm(victim, line, min(wounds, table.state[victim].rank(line).levels_left))


def volley(table: BattleFlow, action: ev.Volley) -> None:
    if action.dealt is None and action.returned is not None:
        raise InputError(
            Message("Type the wounds on the target too."), table.state[action.unit].label
        )
    if action.dealt is not None:
        _as_reported(table, action)
        return
    unit, force = action.unit, table.present(action.unit)
    groups, (aimed, difficulty, is_screened) = _groups(force, action), _aim(table, action)
    difficulty += table.look_up("partly-visible", "", 0, 7) if is_screened else 0

    def announce(victim: int, shots: int, aim: int) -> None:
        table.tell(unit, "shooting", target=victim, shots=shots, score=aim, difficulty=difficulty)

    for line, shots in groups.items():
        aim = force.rank(line).figure.card.aim or 0
        announce(action.target, shots, aim)
        if action.shots is None and shots < force.rank(line).standing:
            table.tell(unit, "two-ranks")
        for victim, share in _shared(table, action, shots).items():
            is_friend = victim != action.target
            hit = fronts.usual_line(table.state[victim]) if is_friend else aimed
            if not (share and (left := table.state[victim].rank(hit).levels_left)):
                continue
            if is_friend:
                announce(victim, share, aim)
            sentence = "friendly-hits" if is_friend else "hits"
            if hits := _hits(table, unit, aim, difficulty, share, sentence):
                strength = _strength(table, unit, line) or 0
                if wounds := throws.wounds(table, (unit, line, victim, hit), hits, strength):
                    table.harm(victim, hit, min(wounds, left))
