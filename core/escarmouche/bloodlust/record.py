"""A Bloodlust fight as it is stored: every turn since the first fighter joined."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from escarmouche.bloodlust.account import Account, players_account, whole_account
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.catalogue import (
    DamageRow,
    DuelRow,
    UserTables,
    entries,
    first_edition,
)
from escarmouche.bloodlust.character import Bearer, Rulings, Thrower
from escarmouche.bloodlust.deciding import decide
from escarmouche.bloodlust.declaration import lacks_weapon
from escarmouche.bloodlust.events import Action, Advance, Event, Fighter, Join, Joined, SheetRead
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.narration import narrate
from escarmouche.bloodlust.short_declarations import paired_off
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import PURPOSES
from escarmouche.common.chronicle import Engine
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Answer
from escarmouche.common.turns import Routine
from escarmouche.common.values import PUBLIC, SINCE_3, Document, Line, Many, Name, Value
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
    # The players' copy has this in place of its turns.
    account: Annotated[Account | None, SINCE_3, PUBLIC] = None

    @property
    def events(self) -> list[Event]:
        return [each for turn in self.turns for each in turn.events]

    def without_secrets(self) -> Self:
        account = self.account or players_account(self.events, chronicle_of(self))
        return replace(self, turns=(), real_dice=(), ended=True, account=account)

    @property
    def campaign_key(self) -> str:
        return self.campaign

    def contradictions(self) -> Iterator[InputError]:
        for index, turn in enumerate(self.turns):
            for event in (each for each in turn.events if isinstance(each, Joined | SheetRead)):
                bearer = event.fighter.character if isinstance(event, Joined) else event.character
                yield from (error.within(f"turns[{index}]") for error in bearer.contradictions())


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


def with_uses(god: GodWeapon, before: GodWeapon, after: GodWeapon) -> GodWeapon:
    """With those that were spent in a fight, from `before` to `after`."""
    pairs = zip(before.powers, after.powers, strict=False)
    spent = {new.name: new.used - old.used for old, new in pairs if new.used != old.used}
    powers = (
        replace(e, used=max(0, min(9_999, e.used + spent.get(e.name, 0)))) for e in god.powers
    )
    return replace(god, powers=tuple(powers))


def written_back(sheet: Bearer, fighter: Combatant) -> Bearer:
    """His wounds or his death, his ticks for experience, and the uses of a weapon that he kept."""
    came, god = fighter.entry.character, sheet.god_weapon
    if (
        god
        and came.god_weapon
        and (held := fighter.character.god_weapon)
        and not fighter.has_changed_hands
    ):
        god = with_uses(god, came.god_weapon, held)
    bleeding = (
        sheet.haemorrhages if fighter.haemorrhages == came.haemorrhages else fighter.haemorrhages
    )
    return replace(
        sheet,
        god_weapon=god,
        life_lost=max(0, min(9_999, sheet.life_lost + fighter.lost - came.life_lost)),
        haemorrhages=() if fighter.is_dead else bleeding,
        dead=sheet.dead or fighter.is_dead,
        ticks=tuple(dict.fromkeys((*sheet.ticks, *fighter.ticks))),
    )


def with_real_dice(
    fight: Fight, fighters: Iterable[Fighter], throwers: Collection[Thrower]
) -> Fight:
    """The sides of these fighters throw their own dice, or do not, as their campaign has it."""
    everyone = list(fighters)
    heroes = {each.side for each in everyone if each.character.is_for_players}
    sides = dict.fromkeys(each.side for each in everyone)
    throwing = (side for side in sides if ("heroes" if side in heroes else "foes") in throwers)
    return replace(fight, real_dice=(*(e for e in fight.real_dice if e not in sides), *throwing))


def everyone_in(fight: Fight) -> list[Fighter]:
    """All who ever joined."""
    return [each.action.fighter for each in fight.turns if isinstance(each.action, Join)]


def account_of(fight: Fight) -> Account:
    return fight.account or whole_account(fight.events, chronicle_of(fight))
