"""A fight in words, for the game master or for the players, who know a foe only by his people."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.narration import narrate, troubles
from escarmouche.bloodlust.players_view import is_known, public_names, seen_state
from escarmouche.bloodlust.state import State
from escarmouche.bloodlust.summary import Deeds, deed_columns, summary_of
from escarmouche.common.chronicle import Chronicle, LogLine
from escarmouche.common.language import labelled, tr
from escarmouche.common.values import PUBLIC, Line, Many, Value

# What anyone at the table sees happen to a foe.
_SEEN = (ev.Left, ev.Returned, ev.Died, ev.FlagSet, ev.ContactChanged)


class Account(Value, frozen=True, kw_only=True):
    """Each row has a fighter's name, his side, the columns of his deeds, and his state."""

    SINCE = 3
    result: Annotated[Line, PUBLIC]
    rows: Annotated[Many[Many[Line]], PUBLIC]
    news: Annotated[Many[Line], PUBLIC]
    log: Annotated[Many[LogLine], PUBLIC]


def _row(deeds: Deeds, state: State) -> tuple[str, ...]:
    fighter = deeds.fighter
    words = troubles(state, fighter) if fighter.label in state.fighters else ()
    figures = (str(get(deeds)) for get in deed_columns().values())
    return fighter.label, fighter.entry.side, *figures, ", ".join(words).capitalize()


def whole_account(events: Sequence[ev.Event], chronicle: Chronicle[State]) -> Account:
    summary = summary_of(events, chronicle.states)
    rows = tuple(_row(each, chronicle.state) for each in summary.deeds)
    return Account(
        result=summary.result, rows=rows, news=tuple(summary.news), log=tuple(chronicle.log)
    )


def _seen(state: State, event: ev.Event, weapons: Collection[str]) -> Iterator[LogLine]:
    """`weapons` are those that a hero has borne, by the label of who brought each."""
    label = event.step[0] if isinstance(event, ev.StepTaken) else getattr(event, "fighter", "")
    fighter = state.fighters.get(label) if isinstance(label, str) else None
    lines = [each for each in narrate(state, event) if each.weight not in ("secret", "override")]
    match event:
        case ev.RoundBegan():
            yield lines[0]
        case ev.WeaponPassed() if event.brought_by in weapons:
            yield from lines
        case ev.Hurt() if fighter and is_known(fighter):
            yield lines[-1]
        case ev.Hurt() if event.lost:
            yield LogLine(labelled(event.fighter, f"{tr('Wounded').lower()}."), "grave")
        case ev.StepTaken() if fighter and not is_known(fighter):
            if event.target and not event.void:
                yield LogLine(f"{fighter.label} › {event.target}.", "action")
        case _ if isinstance(event, _SEEN) or (fighter and is_known(fighter)):
            yield from lines


def players_account(events: Sequence[ev.Event], chronicle: Chronicle[State]) -> Account:
    summary = summary_of(events, chronicle.states)
    names = public_names(each.fighter for each in summary.deeds)
    labels = re.compile(
        "|".join(rf"(?<!\w){re.escape(e)}(?!\w)" for e in sorted(names, key=len, reverse=True))
        or "(?!)"
    )
    weapons = {
        e.origin for state in chronicle.states for e in state.fighters.values() if is_known(e)
    }
    state, log = chronicle.states[0], list[LogLine]()
    for event in events:
        log += (
            LogLine(labels.sub(lambda found: names[found[0]], e.text), e.weight)
            for e in _seen(state, event, weapons)
        )
        state = apply(state, event)
    rows = tuple(
        _row(each, state)
        if is_known(each.fighter)
        else (names[each.fighter.label], "", *[""] * len(deed_columns()), seen_state(each.fighter))
        for each in summary.deeds
    )
    dead = (names[each.fighter.label] for each in summary.deeds if each.fighter.is_dead)
    news = tuple(tr("{name} is dead.", name=each) for each in dead)
    return Account(
        result=summary.result.partition("  ·  ")[0], rows=rows, news=news, log=tuple(log)
    )
