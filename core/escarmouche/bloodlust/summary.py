"""What each fighter did and suffered in a fight."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.wording import passing_text
from escarmouche.common.language import tr, tr_count
from escarmouche.common.text import with_minus


@dataclass(slots=True)
class Deeds:
    """`fighter` is the last sight of him."""

    fighter: Combatant
    blows: int = 0
    dealt: int = 0
    suffered: int = 0
    criticals: int = 0


@dataclass(frozen=True, slots=True)
class Summary:
    result: str
    deeds: list[Deeds]
    # The deaths, and where the god-weapons went.
    news: list[str]


def last_sights(states: Sequence[State]) -> dict[str, Combatant]:
    """Of all who took part, those who left included."""
    return {label: each for state in states for label, each in state.fighters.items()}


def _result(state: State) -> str:
    standing = {e.entry.side for e in state.fighters.values() if "out" not in e.flags}
    is_won = len(standing) == 1 < len({each.entry.side for each in state.fighters.values()})
    length = tr_count("{count} round", "{count} rounds", state.round - (not state.phase))
    return "  ·  ".join(
        (length, *([tr("Left standing: {side}", side=min(standing))] if is_won else []))
    )


def summary_of(events: Iterable[ev.Event], states: Sequence[State]) -> Summary:
    deeds = {label: Deeds(each) for label, each in last_sights(states).items()}
    actor = ""
    for event in events:
        match event:
            case ev.StepTaken(void=None):
                actor = event.step[0]
            case ev.Rolled() if event.outcome == "critical":
                deeds[event.fighter].criticals += 1
            case ev.Hurt():
                deeds[event.fighter].suffered += event.lost
                if actor in deeds:
                    deeds[actor].blows += 1
                    deeds[actor].dealt += event.lost
    fighters = [each.fighter for each in deeds.values()]
    news = [tr("{name} is dead.", name=each.label) for each in fighters if each.is_dead]
    news += [
        passing_text(god, "" if each.is_dead else each.label)
        for each in fighters
        if (god := each.character.god_weapon) and each.has_changed_hands
    ]
    news += [passing_text(god, "") for god in states[-1].dropped.values()]
    return Summary(_result(states[-1]), list(deeds.values()), news)


def deed_columns() -> dict[str, Callable[[Deeds], object]]:
    return {
        tr("Life"): lambda each: with_minus(
            f"{each.fighter.life} / {sheet.life(each.fighter.character)}"
        ),
        tr("Blows landed"): lambda each: each.blows,
        tr("Life taken"): lambda each: each.dealt,
        tr("Life lost"): lambda each: each.suffered,
        tr("Criticals"): lambda each: each.criticals,
    }
