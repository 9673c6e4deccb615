"""Spells, influences and damage without a blow, in words."""

from collections.abc import Iterator

from escarmouche.common.chronicle import LogLine
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.warhammer.character.magic import SURE_FROM, as_shown
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.character.wording import marks_text
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.psychology_causes import left_to_the_game_master
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import (
    INVENTED,
    Influence,
    shipped_influences,
    stupors,
)
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.terms import PURPOSES, TRAIT_DETAILS
from escarmouche.warhammer.traits import trait_name, trait_note


def influence_name(influence: Influence) -> str:
    against = f" ({TRAIT_DETAILS[influence.against]})" if influence.against else ""
    return f"{influence.name}{against}"


def influence_details(influence: Influence) -> str:
    """Our own notes say what their effects are. A spell's says more than what is left of it."""
    if influence.key.partition(": ")[0] in shipped_influences() or not influence.effects:
        return str(influence.note)
    effects = described(influence.effects)
    note = influence.note if influence.key.startswith(INVENTED) else ""
    return f"{effects[0].upper()}{effects[1:]}. {note}".strip()


def time_left(state: State, influence: Influence) -> str:
    if influence.until is None:
        return ""
    if influence.until <= state.round:
        return tr("this round")
    return tr("until round {number} ends", number=influence.until)


def _is_news(ended: Influence | None) -> bool:
    """The end of a state that was said to last one round goes without saying."""
    passing = ("fear", "animosity", "casting", "surprised", *stupors())
    return ended is not None and (
        ended.until is None or ended.key.partition(": ")[0] not in passing
    )


def magic_lines(state: State, fighter: Combatant, event: ev.Event) -> Iterator[LogLine]:
    name = fighter.label
    match event:
        case ev.Influenced():
            laid = event.influence
            title = ", ".join(filter(None, (influence_name(laid), time_left(state, laid))))
            yield LogLine(f"{labelled(name, title)}. {influence_details(laid)}".strip(), "grave")
        case ev.Lifted() if _is_news(fighter.influences.get(event.key)):
            ended = influence_name(fighter.influences[event.key])
            yield LogLine(
                tr("{name} is no longer affected: {condition}.", name=name, condition=ended)
            )
        case ev.Rolled():
            purpose = PURPOSES[event.purpose]
            yield LogLine(labelled(f"{purpose} ({name})", f"{event.result} ({event.dice})."))
        case ev.Healed():
            text = tr_count(
                "{name} regains {count} wound, and has {left}.",
                "{name} regains {count} wounds, and has {left}.",
                event.wounds,
                name=name,
                left=marks_text([fighter.wounds + event.wounds]),
            )
            yield LogLine(labelled(event.cause, text))
        case ev.Reminded():
            trait = event.trait and f"{trait_name(event.trait)}. {trait_note(event.trait)}".strip()
            is_of_his_kind = event.trait in left_to_the_game_master(fighter.nature)
            name = fighter.character.name if is_of_his_kind else name
            yield LogLine(
                labelled(tr("Reminder, {name}", name=name), trait or event.text), "override"
            )
        case ev.SpellBegun():
            yield from _spell_begun(fighter, event)
        case ev.SpellEnded() if fighter.casting:
            yield _spell_ended(fighter, fighter.casting, event)


def _spell_begun(caster: Combatant, event: ev.SpellBegun) -> Iterator[LogLine]:
    terms = terms_of(caster.character.spells[event.spell])
    spell = f"{event.count} × {terms.name}" if event.count > 1 else terms.name
    values = {"name": caster.label, "spell": spell, "target": event.target}
    if event.target == caster.label:
        yield LogLine(tr("{name} casts {spell}.", **values), "action")
    else:
        yield LogLine(tr("{name} casts {spell} at {target}.", **values), "action")
    paid = [tr("{cost} MP, and {left} left.", cost=event.cost, left=event.points - event.cost)]
    if event.ingredient is not None:
        item = caster.character.gear[event.ingredient]
        paid.append(tr("Ingredient: {item}, {count} left.", item=item.name, count=item.count - 1))
    elif ingredients := as_shown(terms.spell).ingredients:
        paid.append(tr("Ingredient: {item}.", item=ingredients))
    yield LogLine(" ".join(paid))


def _spell_ended(caster: Combatant, begun: ev.SpellBegun, event: ev.SpellEnded) -> LogLine:
    spell = terms_of(caster.character.spells[begun.spell]).name
    if event.outcome == "lost":
        return LogLine(
            tr("{name} does not finish {spell}.", name=caster.label, spell=spell), "grave"
        )
    if event.roll is None:
        roll = tr("No roll, with {points} MP or more.", points=SURE_FROM)
    else:
        roll = tr("Rolled {roll} against {points} MP.", roll=event.roll, points=begun.points)
    result = (
        tr("{spell} goes off.", spell=spell)
        if event.outcome == "cast"
        else tr("{spell} fails.", spell=spell)
    )
    return LogLine(f"{result} {roll}", "action")
