"""A unit's shots, from the dice to the losses."""

from collections import Counter

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts, rules, throws
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.state import Force
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message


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


def _strength(table: BattleFlow, unit: int, line: int) -> int:
    rank = table.state[unit].rank(line)
    weapon = fronts.missile_weapon(rank)
    if weapon and weapon.strength is not None:
        return weapon.strength
    return table.look_up("missile", rank.figure.profile.name, 0, 99)


def volley(table: BattleFlow, action: ev.Volley) -> None:
    unit, target = action.unit, table.enemy(action.unit, action.target)
    force = table.present(unit)
    groups = _groups(force, action)
    aimed = fronts.usual_line(target) if action.target_line is None else action.target_line
    # A lone independent is aimed at as a unit.
    is_picked_out = table.fighting(action.target, aimed).figure.is_independent and bool(
        target.survivors().troops
    )
    difficulty = rules.shot_difficulty(action.range, independent=is_picked_out) + action.modifier
    if target.formation == "dispersed":
        difficulty += table.look_up("partly-visible", "", 0, 7)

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
                strength = _strength(table, unit, line)
                if wounds := throws.wounds(table, (unit, line, victim, hit), hits, strength):
                    table.harm(victim, hit, min(wounds, left))
