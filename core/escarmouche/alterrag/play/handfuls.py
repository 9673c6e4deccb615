"""The dice that a line is about to throw and what they need, and the wounds that players report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from escarmouche.alterrag.catalogue.cards import line_name
from escarmouche.alterrag.play import fronts, rules
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.state import Rank
from escarmouche.alterrag.play.throws import Blow
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import signed


@dataclass(frozen=True, slots=True)
class Handful:
    """`most` is what its wounds could come to, with every reroll."""

    dice: int
    most: int
    text: str
    abilities: tuple[str, ...] = ()


def _need(
    table: BattleFlow,
    kind: Literal["attack", "wound"],
    difference: int | None,
    skill: rules.SkillReroll | None = None,
) -> tuple[str, int]:
    """In words, and the most successes that one die can give."""
    formula = "ATT − DEF" if kind == "attack" else tr("STR − RES")
    needed = (
        None if difference is None else table.referee.known(f"{kind}-needed", signed(difference))
    )
    text = (
        f"{needed}+"
        if needed
        else f"{formula} = {'?' if difference is None else signed(difference)}".replace(
            " ", "\u00a0"
        )
    )
    if difference is not None and not rules.has_rerolls(kind, difference, skill):
        return tr("{needed} with no reroll", needed=text), 1
    return text, 1 + max(1, table.referee.known("reroll-worth", "") or 0)


def _less(one: int | None, other: int | None) -> int | None:
    return None if one is None or other is None else one - other


def _wounding(
    table: BattleFlow, rank: Rank, victim: Rank, strength: int | None
) -> tuple[str, int, tuple[str, ...]]:
    difference = _less(strength, victim.figure.card.resilience)
    text, most = _need(table, "wound", difference)
    holders = {"sacred-weapon": rank, "sacred-armour": victim, "killing-blow": rank}
    abilities = tuple(key for key, holder in holders.items() if holder.has(key))
    if "sacred-armour" in abilities:
        abilities = tuple(each for each in abilities if each != "sacred-weapon")
    if (
        "killing-blow" in abilities
        and difference is not None
        and (again := table.referee.known("killing-blow", signed(difference)))
    ):
        text = tr("{needed}, and {again}+ on a reroll", needed=text, again=again)
    return text, most, abilities


def of_blows(
    table: BattleFlow, blow: Blow, dice: int, modifier: int, skill: rules.SkillReroll | None
) -> Handful:
    force = table.state[blow[0]]
    rank, victim = force.rank(blow[1]), table.state[blow[2]].rank(blow[3])
    difference = _less(rank.figure.card.attack, victim.figure.card.defence)
    hit, hits = _need(table, "attack", _less(difference, victim.defence_malus - modifier), skill)
    wound, wounds, abilities = _wounding(table, rank, victim, fronts.melee_strength(force, rank))
    text = tr(
        "{name}: {dice}D6. Hit: {hit}. Wound: {wound}.",
        name=line_name(rank.figure),
        dice=dice,
        hit=hit,
        wound=wound,
    )
    return Handful(dice, dice * hits * wounds, text, abilities)


def of_shots(
    table: BattleFlow, blow: Blow, shots: int, against: str, strength: int | None
) -> Handful:
    rank, victim = table.state[blow[0]].rank(blow[1]), table.state[blow[2]].rank(blow[3])
    wound, wounds, abilities = _wounding(table, rank, victim, strength)
    text = tr(
        "At {target}: {shots} × ({score} + D6) against {difficulty}. Wound: {wound}.",
        target=table.state[blow[2]].label,
        shots=shots,
        score=rank.figure.card.aim or 0,
        difficulty=against,
        wound=wound,
    )
    return Handful(shots, shots * wounds, text, abilities)


def abilities_in(handfuls: Iterable[Handful]) -> list[str]:
    return list(dict.fromkeys(key for each in handfuls for key in each.abilities))


def reported(
    table: BattleFlow, unit: int, handfuls: Sequence[Handful], wounds: int, *, forced: bool
) -> int:
    """Only rerolls can give more wounds than dice, which is rare enough to be asked about."""
    dice, most, label = (
        sum(e.dice for e in handfuls),
        sum(e.most for e in handfuls),
        table.state[unit].label,
    )
    if wounds > most or (wounds > dice and not forced):
        error = InputError if wounds > most else RuleError
        raise error(
            Message("{wounds} is more than the dice thrown: {dice}.", wounds=wounds, dice=dice),
            label,
        )
    for ability in abilities_in(handfuls):
        table.tell(unit, "ability", ability=ability)
    if handfuls:
        table.tell(unit, "reported", dice=dice, count=wounds)
    return wounds
