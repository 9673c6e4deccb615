"""A handful of attack or wound dice, rolled or counted, with the numbers that the tables give."""

from typing import Literal

from escarmouche.alterrag.play import rules
from escarmouche.alterrag.play.action_flow import IMPOSSIBLE, BattleFlow, faces_text
from escarmouche.alterrag.play.rules import Throw
from escarmouche.alterrag.play.state import Rank
from escarmouche.alterrag.terms import PURPOSES
from escarmouche.common.language import Message
from escarmouche.common.text import signed

# The attacker's unit and line, and the target's.
Blow = tuple[int, int, int, int]


def rolled(table: BattleFlow, unit: int, throw: Throw, dice: int) -> tuple[int, int]:
    """The successes, and the successful rerolls."""
    faces = [table.die(unit, throw.kind) for _ in range(dice)]
    results = list(map(throw.first_die, faces))
    successes = sum(success for success, _ in results)
    table.tell(unit, "successes", faces=faces_text(faces), count=successes)
    rerolls = [table.die(unit, "reroll") for _, reroll in results if reroll == "rolled"]
    won = sum(map(throw.reroll_succeeds, rerolls))
    if rerolls:
        table.tell(unit, "rerolls", faces=faces_text(rerolls), count=won)
    if automatic := sum(reroll == "automatic" for _, reroll in results):
        table.tell(unit, "automatic", count=automatic)
    return successes, won + automatic


def card_value(table: BattleFlow, rank: Rank, key: str, value: int | None) -> int:
    if value is not None:
        return value
    return table.look_up("dash", f"{rank.figure.profile.name}, {key.upper()}", -9, 99)


def _successes(
    table: BattleFlow,
    blow: Blow,
    kind: Literal["attack", "wound"],
    difference: int,
    dice: int,
    skill: rules.SkillReroll | None,
) -> int:
    unit, line, target, target_line = blow
    rank, victim = table.state[unit].rank(line), table.state[target].rank(target_line)
    table.tell(
        unit,
        f"{kind}-dice",
        line=line,
        target=target,
        target_line=target_line,
        dice=dice,
        difference=difference,
    )
    needed = again = table.look_up(f"{kind}-needed", signed(difference), 1, IMPOSSIBLE)
    may_reroll = rules.has_rerolls(kind, difference, skill)
    if is_killing := kind == "wound" and may_reroll and rank.has("killing-blow"):
        again = table.look_up("killing-blow", signed(difference), 1, IMPOSSIBLE)
    weapon, armour = rank.has("sacred-weapon"), victim.has("sacred-armour")
    throw = Throw(kind, difference, needed, again, skill, weapon, armour)
    table.tell(unit, "needed" if may_reroll else "needed-no-reroll", needed=needed, again=again)
    abilities = {"sacred-weapon": weapon, "sacred-armour": armour, "killing-blow": is_killing}
    for ability, applies in abilities.items():
        if applies and kind == "wound":
            table.tell(unit, "ability", ability=ability)
    purpose = "hits" if kind == "attack" else "wounds"
    label = table.state[unit].label
    facts = {"unit": label, "what": PURPOSES.term(purpose), "dice": dice, "needed": needed}
    question = Message("{unit}: throw {dice}D6 for {needed}+, with no reroll. {what}?", **facts)
    if may_reroll:
        question = Message(
            "{unit}: throw {dice}D6 for {needed}+, and reroll the 6s once. {what} in all?", **facts
        )
    counted = table.referee.count(label, purpose, question, dice * (2 if may_reroll else 1))
    if counted is not None:
        table.tell(unit, "counted", count=counted)
        return counted
    successes, rerolls = rolled(table, unit, throw, dice)
    return successes + (rerolls and rerolls * table.look_up("reroll-worth", "", 0, 3))


def hits(
    table: BattleFlow, blow: Blow, dice: int, modifier: int, skill: rules.SkillReroll | None
) -> int:
    rank, victim = table.state[blow[0]].rank(blow[1]), table.state[blow[2]].rank(blow[3])
    attack = card_value(table, rank, "att", rank.figure.card.attack) + modifier
    defence = card_value(table, victim, "def", victim.figure.card.defence) + victim.defence_malus
    return _successes(table, blow, "attack", attack - defence, dice, skill)


def wounds(table: BattleFlow, blow: Blow, dice: int, strength: int) -> int:
    victim = table.state[blow[2]].rank(blow[3])
    resilience = card_value(table, victim, "res", victim.figure.card.resilience)
    return _successes(table, blow, "wound", strength - resilience, dice, None)
