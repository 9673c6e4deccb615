"""A battle as it is stored: its own copy of both lists, and every action since."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.play import commanding, gems, losses, melees
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.applying import apply
from escarmouche.alterrag.play.exchange import exchange, push, take_initiative
from escarmouche.alterrag.play.narration import narrate
from escarmouche.alterrag.play.state import State, opening_state
from escarmouche.alterrag.play.volley import volley
from escarmouche.alterrag.terms import PURPOSES
from escarmouche.common.chronicle import Engine
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import Answer, Referee
from escarmouche.common.values import SINCE_2, Count, Document, Line, Many, Measure, Name, Value


class Turn(Value, frozen=True, kw_only=True, omit_defaults=True):
    action: ev.Action
    answers: Many[Answer] = ()
    events: Many[ev.Event]


class Seat(Value, frozen=True, kw_only=True):
    """The game of an event that a battle is played for. `round` is an index, `players` are ids."""

    event: Line
    event_key: Line = ""
    round: Count
    players: tuple[Name, Name]


class Objective(Value, frozen=True, kw_only=True):
    """Its points go to the side that holds it."""

    name: Name
    points: Count = 0
    holder: Literal["A", "B"] | None = None


class Battle(Document, frozen=True, kw_only=True, tag="alterrag-battle"):
    armies: tuple[Army, Army]
    turns: Many[Turn] = ()
    ended: bool = False
    scores: Annotated[tuple[Measure, Measure] | None, SINCE_2] = None
    seat: Annotated[Seat | None, SINCE_2] = None
    objectives: Annotated[Many[Objective], SINCE_2] = ()
    real_dice: Annotated[Many[Literal["A", "B"]], SINCE_2] = ()

    def contradictions(self) -> Iterator[InputError]:
        for side, army in enumerate(self.armies):
            yield from (error.within(f"armies[{side}]") for error in army.contradictions())


_DECIDERS: dict[type, Callable[[BattleFlow, Any], None]] = {
    ev.NextTurn: lambda table, _: table.emit(ev.TurnBegan()),
    ev.Mark: commanding.mark,
    ev.ChangeFormation: commanding.change_formation,
    ev.Test: commanding.test,
    ev.RollTactics: commanding.roll_tactics,
    ev.SpendGems: gems.spend_gems,
    ev.Lose: losses.lose,
    ev.SettleMelee: melees.settle_melee,
    ev.Volley: volley,
    ev.Exchange: exchange,
    ev.Engage: melees.engage,
    ev.LeaveMelee: melees.leave_melee,
    ev.SetPhase: lambda table, action: table.emit(ev.PhaseBegan(action.phase)),
    ev.SetActed: lambda table, action: table.emit(
        ev.Acted(action.unit, table.state.phase, action.present)
    ),
    ev.SetGems: gems.set_gems,
    ev.SetCommand: gems.set_command,
    ev.SpendCommand: gems.spend_command,
    ev.Relay: gems.relay,
    ev.Modify: commanding.modify,
    ev.Rally: commanding.rally,
    ev.TakeInitiative: take_initiative,
    ev.Push: push,
}


def decide(state: State, action: ev.Action, referee: Referee) -> list[ev.Event]:
    if type(action) not in _DECIDERS:
        raise InputError(
            Message("This action can be read, but no longer played. Use a volley or an exchange.")
        )
    table = BattleFlow(state, referee, action.faces)
    _DECIDERS[type(action)](table, action)
    if table.unused:
        raise InputError(
            Message("Dice left over: {count}.", count=len(table.unused)), Message("Your dice")
        )
    table.settle_ranks()
    if isinstance(action, ev.Exchange | ev.Volley | ev.SettleMelee):
        losses.sum_up(table, state, action)
    return table.events


ENGINE: Engine[State] = Engine(
    lambda battle: opening_state(battle.armies),
    decide,
    apply,
    narrate,
    Turn,
    PURPOSES,
    side_of=lambda _, __, label: label[:1],
    has_game_master=False,
)
chronicle_of = ENGINE.replay
