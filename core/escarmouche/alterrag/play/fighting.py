"""Losses, shots, attack and wound dice, and the outcome of a melee."""

from escarmouche.alterrag.catalogue.abilities import ability_value
from escarmouche.alterrag.catalogue.rulebook import needed_at
from escarmouche.alterrag.lists.figures import attack_dice
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import rules
from escarmouche.alterrag.play.action_flow import Table
from escarmouche.alterrag.play.commanding import levels_of_figures, refuse_more_than_standing
from escarmouche.alterrag.play.rules import Throw
from escarmouche.alterrag.play.state import Rank
from escarmouche.alterrag.play.throws import rolled, tell_abilities
from escarmouche.alterrag.play.volley import shots_rolled
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message


def lose(table: Table, action: ev.Lose) -> None:
    force = table.state[action.unit]
    rank = force.rank(action.line)
    refuse_more_than_standing(force, action.line, action.figures)
    levels = levels_of_figures(force, action.line, action.figures) + action.wounds
    if not levels:
        raise InputError(Message("Type the figures or the wound levels lost."))
    if not -rank.levels_lost <= levels <= rank.levels_left:
        message = Message(
            "{name}: wound levels lost {lost}, left {left}. No more can be given back or taken.",
            name=rank.figure.profile.name,
            lost=rank.levels_lost,
            left=rank.levels_left,
        )
        raise InputError(message, force.label)
    table.harm(action.unit, action.line, levels, in_melee=action.in_melee)
    if levels < 0 and force.formation == "dispersed" != force.listed.unit.formation:
        table.tell(action.unit, "stays-dispersed")


def allocate(table: Table, action: ev.Allocate) -> None:
    force, rank = table.state[action.unit], table.fighting(action.unit, action.line)
    refuse_more_than_standing(force, action.line, action.in_contact + action.nearby)
    in_contact = action.in_contact * rank.levels - rank.wounds
    taken = rules.wounds_taken(
        action.wounds, in_contact, action.nearby * rank.levels, force.formation
    )
    table.tell(action.unit, "allocating", wounds=action.wounds, contact=in_contact, taken=taken)
    if action.wounds > in_contact:
        table.tell(action.unit, "excess")
    table.harm(action.unit, action.line, taken, in_melee=True)


def shoot(table: Table, action: ev.Shoot) -> None:
    unit, rank = action.unit, table.fighting(action.unit, action.line)
    target = table.enemy(unit, action.target)
    if action.independent and not target.survivors().independents:
        raise InputError(Message("{name} has no independent to aim at.", name=target.label))
    if (aim := rank.figure.card.aim) is None:
        raise InputError(Message("{name} has no AIM.", name=rank.figure.profile.name))
    difficulty = (
        rules.shot_difficulty(action.range, independent=action.independent) + action.modifier
    )
    table.tell(
        unit, "shooting", target=action.target, shots=action.shots, score=aim, difficulty=difficulty
    )
    if table.state[unit].formation != "dispersed":
        table.tell(unit, "two-ranks")
    if target.formation == "dispersed":
        table.tell(unit, "partly-visible")
    volleys = {"hits": action.shots}
    melee = [table.state[at] for at in set(action.melee)] if action.target in action.melee else []
    if friends := sum(each.might for each in melee if each.side != target.side):
        enemies = sum(each.might for each in melee if each.side == target.side)
        own, other = rules.shared_shots(action.shots, friends, enemies)
        table.tell(unit, "sharing", friends=friends, enemies=enemies, own=own, other=other)
        volleys = {"hits": other, "friendly-hits": own}
    thrown = table.open_dice(unit, "shot", aim, difficulty, action.shots)
    for sentence, shots in volleys.items():
        volley, thrown = thrown[:shots], thrown[shots:]
        if volley:
            shots_rolled(table, unit, sentence, aim, difficulty, volley)


def _dice(table: Table, action: ev.Strike, rank: Rank) -> int:
    if action.dice or action.kind == "wound":
        return action.dice or 1
    if rank.may_strike < action.fighters <= rank.standing + rank.lingering:
        raise InputError(
            Message("A slain possessed fighter has only one exchange."),
            table.state[action.unit].label,
        )
    if action.fighters > rank.standing + rank.lingering:
        refuse_more_than_standing(table.state[action.unit], action.line, action.fighters)
    if "implacable" not in table.state[action.unit].flags:
        return action.fighters * attack_dice(rank.figure).value
    if not (each := ability_value(rank.figure.card, "implacable")):
        raise InputError(Message("{name} has no Implacable/X.", name=rank.figure.profile.name))
    return action.fighters * each


def _difference(action: ev.Strike, rank: Rank, target: Rank) -> int:
    if action.difference is not None:
        return action.difference
    own, other = rank.figure.card, target.figure.card
    power, guard = (
        (own.attack, other.defence) if action.kind == "attack" else (own.strength, other.resilience)
    )
    if power is None or guard is None:
        raise InputError(Message("A card has a dash for this: type the difference."))
    return power - guard - (target.defence_malus if action.kind == "attack" else 0)


def strike(table: Table, action: ev.Strike) -> None:
    """No source says what a successful reroll earns, so rerolls are counted apart."""
    unit, kind, rank = action.unit, action.kind, table.fighting(action.unit, action.line)
    table.enemy(unit, action.target)
    difference = _difference(action, rank, table.fighting(action.target, action.target_line))
    dice, shifted = _dice(table, action, rank), action.killing_blow and kind == "wound"
    table.tell(
        unit,
        f"{kind}-dice",
        line=action.line,
        target=action.target,
        target_line=action.target_line,
        dice=dice,
        difference=difference,
    )
    if (needed := action.needed or needed_at(action.table, difference)) is None:
        raise InputError(Message("Type the number needed, or fill in the Alter'Rag tables once."))
    again = action.reroll_needed or (
        needed_at(action.table, difference, shift=1) if shifted else needed
    )
    may_reroll = rules.has_rerolls(kind, difference, action.skill)
    if again is None and may_reroll:
        raise InputError(Message("Type the number needed on rerolls: one column further right."))
    table.tell(
        unit, "needed" if may_reroll else "needed-no-reroll", needed=needed, again=again or 0
    )
    throw = Throw(
        kind, difference, needed, again, action.skill, action.sacred_weapon, action.sacred_armour
    )
    tell_abilities(table, unit, throw, killing_blow=action.killing_blow)
    if rank.lingering:
        table.tell(unit, "ability", ability="possessed")
    if kind == "attack" and rank.has("possessed"):
        table.emit(ev.Struck(unit, action.line))
    rolled(table, unit, throw, dice)


def use_ability(table: Table, action: ev.UseAbility) -> None:
    force, card = table.state[action.unit], table.fighting(action.unit, action.line).figure.card
    if action.ability == "implacable":
        if not ability_value(card, "implacable"):
            raise InputError(Message("{name} has no Implacable/X.", name=card.name))
        if "pushed" in force.flags:
            raise InputError(Message("A second push brings no further combat."), force.label)
        table.emit(ev.Marked(action.unit, "implacable"))
        table.emit(ev.Marked(action.unit, "pushed"))
        table.tell(action.unit, "ability", ability="implacable")
        return
    malus = rules.answering_malus(
        ambidextrous=ability_value(card, "ambidextrous") is not None,
        counter_attack=ability_value(card, "counter-attack") is not None,
    )
    if malus is None:
        raise InputError(
            Message("{name} is not ambidextrous, and has no counter-attack.", name=card.name)
        )
    table.emit(ev.Answered(action.unit, action.line, malus))
