"""A fight as the players follow it: the board at one moment, and the log."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from escarmouche.common.chronicle import LogLine, Turn
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import total
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.encounter import public_sides
from escarmouche.warhammer.fight.log.narration import narrate, wounds_lost_text
from escarmouche.warhammer.fight.log.public_names import public_names
from escarmouche.warhammer.fight.magic.influences import INVENTED, Influence
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.terms import PURPOSES, STATUSES

# The events that the log tells in full when they befall a hero. Any that is not listed here or
# in `_lines` stays with the game master.
_OF_A_HERO = (
    ev.Attacked,
    ev.Tested,
    ev.Spent,
    ev.Moved,
    ev.Healed,
    ev.CriticalTaken,
    ev.Injured,
    ev.Afflicted,
    ev.BleedingBegan,
    ev.Bled,
    ev.Treated,
    ev.FateSpent,
    ev.Dropped,
    ev.Readied,
    ev.Used,
    ev.Gathered,
    ev.Tending,
    ev.SpellBegun,
    ev.SpellEnded,
)
_OPEN_TESTS = ("hit", "parry", "shield", "dodge")


def is_private(influence: Influence) -> bool:
    """What the game master invents for a foe may be a secret."""
    return influence.key.startswith(INVENTED)


def names_in_sight(state: State) -> dict[str, str]:
    """What the players call each one whom they now see, by label."""
    names = public_names(state.aliases)
    return {
        label: names[label] for label, each in state.fighters.items() if state.is_in_sight(each)
    }


def players_state(state: State) -> State:
    """Only those in sight, under their public names. It is to be shown, and never played on."""
    names = names_in_sight(state)
    sides = public_sides([state[label].entry for label in names])

    def as_seen(fighters: Mapping[str, Combatant]) -> dict[str, Combatant]:
        return {
            names[label]: _as_seen(each, names[label], sides[each.stance.side])
            for label, each in fighters.items()
            if label in names
        }

    return replace(state, fighters=as_seen(state.fighters), tied=as_seen(state.tied), aliases={})


def _as_seen(fighter: Combatant, name: str, side: str) -> Combatant:
    influences = fighter.influences
    if not fighter.character.is_for_players:
        influences = {key: each for key, each in influences.items() if not is_private(each)}
    return replace(
        fighter,
        entry=fighter.entry.as_seen(name, side),
        stance=fighter.stance._replace(label=name, side=side),
        influences=influences,
    )


def players_log(state: State, turns: Iterable[Turn]) -> Iterator[LogLine]:
    """From the opening state. It has no secret roll, no phase and no figure of a foe."""
    names = public_names(state.aliases)
    for event in (event for turn in turns for event in turn.events):
        yield from _lines(state, event, names)
        known, state = state.aliases, apply(state, event)
        if state.aliases != known:
            before, names = names, public_names(state.aliases)
            yield from _introductions(before, names)


def _introductions(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[LogLine]:
    for label, name in after.items():
        if label not in before:
            yield LogLine(tr("{name} appears.", name=name), "action")
        elif name != before[label]:
            yield LogLine(f"{before[label]} → {name}", "action")


def _lines(state: State, event: ev.Event, names: Mapping[str, str]) -> Iterator[LogLine]:
    def seen_name(label: object) -> str:
        fighter = state.fighters.get(label) if isinstance(label, str) else None
        return names[fighter.label] if fighter and state.is_in_sight(fighter) else ""

    if isinstance(event, ev.RoundBegan):
        yield from narrate(state, event)
    label = getattr(event, "fighter", "")
    if not (name := seen_name(label)):
        return
    fighter = state[label]
    if isinstance(event, ev.Attacked | ev.SpellBegun):
        event = replace(event, target=seen_name(event.target) or "?")
    if isinstance(event, ev.Tending):
        event = replace(event, patient=seen_name(event.patient) or "?")
    if isinstance(event, ev.StatusChanged):
        yield LogLine(labelled(name, f"{STATUSES[event.status].lower()}."), "grave")
    elif not fighter.character.is_for_players:
        yield from _foe_lines(name, event)
    else:
        hero = replace(fighter, stance=fighter.stance._replace(label=name))
        if isinstance(event, ev.Damaged | ev.Harmed):
            yield LogLine(wounds_lost_text(hero, event.wounds), "grave")
        elif isinstance(event, _OF_A_HERO):
            told = narrate(replace(state, fighters={name: hero}), replace(event, fighter=name))
            yield from (line for line in told if line.weight != "secret")


def _foe_lines(name: str, event: ev.Event) -> Iterator[LogLine]:
    match event:
        case ev.Attacked():
            yield LogLine(tr("{name} attacks {target}.", name=name, target=event.target), "action")
        case ev.SpellBegun():
            yield LogLine(tr("{name} casts a spell.", name=name), "action")
        case ev.Tested() if event.purpose in _OPEN_TESTS:
            result = tr("success") if passes(event.roll, total(event.parts)) else tr("failure")
            yield LogLine(labelled(f"{PURPOSES[event.purpose]} ({name})", f"{result}."))
        case ev.Damaged() | ev.Harmed() if event.wounds:
            yield LogLine(tr("{name} is wounded.", name=name), "grave")
        case ev.Damaged() | ev.Harmed():
            yield LogLine(tr("{name} is unhurt.", name=name))
