"""A fight as the players know it. A foe goes by his people and a number, and shows no figure."""

from collections import Counter
from collections.abc import Iterator

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import kind_of_fighter
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import FLAGS, PHASES
from escarmouche.common.journal import fight_text
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import with_minus


def _heroes(state: State) -> list[Combatant]:
    """Those with a sheet that is for the players."""
    return [e for e in state.fighters.values() if e.entry.sheet and e.character.is_for_players]


def fighters_seen(state: State) -> Iterator[tuple[str, str]]:
    """Each one's name, and what they see of his state."""
    heroes, numbers = {each.label for each in _heroes(state)}, Counter[str]()
    for label, each in state.fighters.items():
        shown = ("dead",) if each.is_dead else ("down", "stunned", "out")
        words = [FLAGS[flag] for flag in shown if flag in each.flags]
        if label in heroes:
            life = labelled(tr("Life"), f"{each.life} / {sheet.life(each.character)}")
            words += [FLAGS["bleeding"]] if each.haemorrhages and not each.is_dead else []
            god = each.character.god_weapon
            yield label, " · ".join((with_minus(life), *([god.name] if god else []), *words))
        else:
            numbers[kind := kind_of_fighter(each.character)] += 1
            yield f"{kind} {numbers[kind]}", " · ".join(words or [tr("Wounded") * (each.lost > 0)])


def outcome_of(state: State) -> str:
    heroes = _heroes(state)
    sides = {each.entry.side for each in heroes}
    foes = [each for each in state.fighters.values() if each.entry.side not in sides]
    if not (heroes and foes):
        return ""
    known = Counter(kind_of_fighter(each.character) for each in foes).items()
    return fight_text(
        ", ".join(f"{name} × {count}" if count > 1 else name for name, count in known),
        max(1, state.round - (not state.phase)),
        heroes_stand=any("out" not in each.flags for each in heroes),
        foes_stand=any("out" not in each.flags for each in foes),
    )


def moment_seen(state: State) -> str:
    """The round, and how far down its ranks it has come."""
    parts = (
        tr("Round {number}", number=state.round),
        PHASES[str(state.phase)] if state.phase else "",
        tr("rank {rank}", rank=with_minus(state.rank)) if state.phase > 1 else "",
    )
    return " · ".join(filter(None, parts))
