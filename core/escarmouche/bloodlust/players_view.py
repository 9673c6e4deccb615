"""A fight as the players know it. A foe goes by his people and a number, and shows no figure."""

from collections import Counter
from collections.abc import Iterator

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import FLAGS
from escarmouche.common.journal import fight_text
from escarmouche.common.language import labelled, tr


def _heroes(state: State) -> list[Combatant]:
    """Those with a sheet that is for the players."""
    return [e for e in state.fighters.values() if e.entry.sheet and e.character.is_for_players]


def _kind_of(fighter: Combatant) -> str:
    people = shipped("peoples").get(fighter.character.people)
    return (
        tr("Creature")
        if fighter.character.animal
        else str(people.name)
        if people
        else tr("Stranger")
    )


def fighters_seen(state: State) -> Iterator[tuple[str, str]]:
    """Each one's name, and what they see of his state."""
    heroes, numbers = {each.label for each in _heroes(state)}, Counter[str]()
    for label, each in state.fighters.items():
        words = [FLAGS[flag] for flag in ("stunned", "out") if flag in each.flags]
        if label in heroes:
            life = labelled(tr("Life"), f"{each.life} / {sheet.life(each.character)}")
            yield label, " · ".join((life, *words))
        else:
            numbers[kind := _kind_of(each)] += 1
            yield f"{kind} {numbers[kind]}", " · ".join(words or [tr("Wounded") * (each.lost > 0)])


def outcome_of(state: State) -> str:
    heroes = _heroes(state)
    sides = {each.entry.side for each in heroes}
    foes = [each for each in state.fighters.values() if each.entry.side not in sides]
    if not (heroes and foes):
        return ""
    known = Counter(map(_kind_of, foes)).items()
    return fight_text(
        ", ".join(f"{name} × {count}" if count > 1 else name for name, count in known),
        max(1, state.round - (not state.phase)),
        heroes_stand=any("out" not in each.flags for each in heroes),
        foes_stand=any("out" not in each.flags for each in foes),
    )
