"""A fight as the players know it. A foe goes by his people and a number, and shows no figure."""

from collections import Counter
from collections.abc import Iterable, Iterator

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import kind_of_fighter
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import FLAGS, PHASES
from escarmouche.common.journal import fight_text
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import with_minus


def is_known(fighter: Combatant) -> bool:
    """A hero is for the players, and is no numbered copy."""
    is_himself = fighter.entry.sheet or fighter.label == fighter.entry.character.name
    return bool(is_himself) and fighter.character.is_for_players


def _heroes(state: State) -> list[Combatant]:
    return list(filter(is_known, state.fighters.values()))


def public_names(fighters: Iterable[Combatant]) -> dict[str, str]:
    """By label."""
    names, numbers = {}, Counter[str]()
    for each in fighters:
        kind = kind_of_fighter(each.character)
        numbers[kind] += not is_known(each)
        names[each.label] = each.label if is_known(each) else f"{kind} {numbers[kind]}"
    return names


def seen_state(fighter: Combatant) -> str:
    shown = ("dead",) if fighter.is_dead else ("down", "stunned", "out")
    words = [FLAGS[flag] for flag in shown if flag in fighter.flags]
    if not is_known(fighter):
        return " · ".join(words or [tr("Wounded") * (fighter.lost > 0)])
    life = with_minus(labelled(tr("Life"), f"{fighter.life} / {sheet.life(fighter.character)}"))
    words += [FLAGS["bleeding"]] if fighter.haemorrhages and not fighter.is_dead else []
    god = fighter.character.god_weapon
    return " · ".join((life, *([god.name] if god else []), *words))


def fighters_seen(state: State) -> Iterator[tuple[str, str]]:
    """Each one's name, and what they see of his state."""
    names = public_names(state.fighters.values())
    return ((names[label], seen_state(each)) for label, each in state.fighters.items())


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
