"""What happens between two fights, in words, and what the journal says of a fight."""

from collections import Counter
from collections.abc import Iterator, Sequence

from escarmouche.common.chronicle import LogLine
from escarmouche.common.distances import distance_text
from escarmouche.common.journal import fight_text
from escarmouche.common.language import tr, tr_count
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.log.public_names import race_name
from escarmouche.warhammer.fight.state import State


def exploring_lines(state: State, event: ev.Event) -> Iterator[LogLine]:
    match event:
        case ev.Regrouped() if not state.is_exploring:
            yield LogLine(tr("Exploring"), "round")
        case ev.Walked(steps=(first, *others)):
            far = distance_text(round(first.detour * state.scale, 1))
            facts = {"name": first.fighter, "distance": far}
            several = tr_count(
                "{name} and {count} other walk {distance}.",
                "{name} and {count} others walk {distance}.",
                len(others),
                **facts,
            )
            yield LogLine(several if others else tr("{name} walks {distance}.", **facts))
        case ev.Darkened():
            yield LogLine(tr("It is dark.") if event.dark else tr("It is light."), "action")
        case ev.Lit(yards=0):
            yield LogLine(tr("{name} carries no light.", name=event.fighter), "action")
        case ev.Lit():
            reach = distance_text(event.yards)
            text = tr("{name} carries a light: {distance}.", name=event.fighter, distance=reach)
            yield LogLine(text, "action")


def outcome_of(states: Sequence[State]) -> str:
    """From the states of one fight. It names the foes as the players know them."""
    last, present = states[-1], dict[str, Combatant]()
    for state in (each for each in states if each.round):
        present |= {label: e for label, e in state.fighters.items() if e.is_fighting}
    heroes = [label for label, each in present.items() if each.character.is_for_players]
    sides = {present[label].stance.side for label in heroes}
    foes = [k for k, e in present.items() if e.stance.side not in sides and k in last.aliases]
    if not (heroes and foes):
        return ""

    def any_stands(labels: list[str]) -> bool:
        left = (last.fighters[each] for each in labels if each in last.fighters)
        return any(each.is_fighting and not last.is_at_their_mercy(each) for each in left)

    known = Counter(last.aliases[each].given or race_name(last.aliases[each].race) for each in foes)
    return fight_text(
        ", ".join(f"{name} × {count}" if count > 1 else name for name, count in known.items()),
        last.round,
        heroes_stand=any_stands(heroes),
        foes_stand=any_stands(foes),
        dead=[each for each in heroes if each in last.fighters and last[each].status == "dead"],
    )
