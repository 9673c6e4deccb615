"""A Bloodlust fight as it is stored: every turn since the first fighter joined."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import field
from msgspec.structs import replace

from escarmouche.bloodlust.catalogue import (
    DamageRow,
    DuelRow,
    UserTables,
    entries,
    first_edition,
)
from escarmouche.bloodlust.character import Bearer, Rulings
from escarmouche.bloodlust.deciding import decide
from escarmouche.bloodlust.declaration import lacks_weapon
from escarmouche.bloodlust.events import Action, Advance, Event, Joined
from escarmouche.bloodlust.narration import narrate
from escarmouche.bloodlust.sheet_edits import with_powers
from escarmouche.bloodlust.short_declarations import paired_off
from escarmouche.bloodlust.state import Combatant, State, apply
from escarmouche.bloodlust.terms import PURPOSES
from escarmouche.common.chronicle import Engine
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Answer
from escarmouche.common.turns import Routine
from escarmouche.common.values import Document, Line, Many, Name, Value
from escarmouche.content.entries import changed_since, merged


class Turn(Value, frozen=True, kw_only=True, omit_defaults=True):
    action: Action
    answers: Many[Answer] = ()
    events: Many[Event]


class Fight(Document, frozen=True, kw_only=True, tag="bloodlust-fight"):
    """`damage` and `duels` are the rows that differed from the first edition at the start."""

    campaign: Line = ""
    rulings: Rulings = field(default_factory=Rulings)
    real_dice: Many[Name] = ()
    damage: Many[DamageRow] = ()
    duels: Many[DuelRow] = ()
    turns: Many[Turn] = ()
    ended: bool = False

    @property
    def campaign_key(self) -> str:
        return self.campaign

    def contradictions(self) -> Iterator[InputError]:
        for index, turn in enumerate(self.turns):
            for event in (each for each in turn.events if isinstance(each, Joined)):
                yield from (
                    error.within(f"turns[{index}]")
                    for error in event.fighter.character.contradictions()
                )


def new_fight(name: str, packs: Sequence[UserTables] = ()) -> Fight:
    """It keeps the tables as they now are."""
    damage, duels = (
        changed_since(first_edition(table), entries(table, packs).values())
        for table in ("damage", "duels")
    )
    return Fight(name=name, damage=damage, duels=duels)


def opening_state(fight: Fight) -> State:
    return State(
        rulings=fight.rulings,
        damage=merged(first_edition("damage"), fight.damage),
        duels=merged(first_edition("duels"), fight.duels),
        fighters={},
    )


def _side_of(state: State, _: Action, label: str) -> str:
    return state[label].entry.side


ENGINE: Engine[State] = Engine(opening_state, decide, apply, narrate, Turn, PURPOSES, _side_of)
chronicle_of = ENGINE.replay


def routine(start: State, _: Random) -> Routine:
    """To the end of the round, after which everyone declares again."""

    def actions(state: State) -> Iterator[Action]:
        if state.round == start.round:
            if not state.phase:
                yield from paired_off(state)
            yield Advance()

    return actions


def vetted(fight: Fight) -> Fight:
    """Refuse a file that could be opened, but not played on. An ended fight is only read."""
    for index, state in enumerate(() if fight.ended else chronicle_of(fight).states[1:]):
        for label, each in state.fighters.items():
            if lack := lacks_weapon(each.character, each.said):
                raise InputError(lack, f"turns[{index}]", label)
    return fight


def written_back(sheet: Bearer, fighter: Combatant) -> Bearer:
    """The life lost in the fight, the experience ticks that it earned, and the powers' uses."""
    before, after = fighter.entry.character.powers, fighter.character.powers
    spent = {
        new.name: new.used - old.used for old, new in zip(before, after, strict=True) if new != old
    }
    powers = (
        replace(each, used=min(9_999, each.used + spent.get(each.name, 0))) for each in sheet.powers
    )
    return replace(
        with_powers(sheet, powers),
        life_lost=max(0, sheet.life_lost + fighter.lost - fighter.character.life_lost),
        ticks=tuple(dict.fromkeys((*sheet.ticks, *fighter.ticks))),
    )
