"""A fight as it is stored: its opening scene, and every turn since."""

from collections.abc import Iterable
from functools import reduce
from random import Random
from typing import Annotated, Self

from msgspec.structs import asdict, replace

from escarmouche.common.chronicle import Chronicle, Engine, LogLine
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import Answer
from escarmouche.common.turns import Attempt, take_turn
from escarmouche.common.values import ADDS, PRIVATE, PUBLIC, SINCE_3, Many, Value
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.actions import Action, Join, NextRound, Regroup, Remap
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.board.backdrops import bounds_of
from escarmouche.warhammer.fight.board.fog import block
from escarmouche.warhammer.fight.deciding import decide
from escarmouche.warhammer.fight.encounter import Encounter, Scene
from escarmouche.warhammer.fight.events import Event
from escarmouche.warhammer.fight.log.narration import narrate
from escarmouche.warhammer.fight.log.players_view import players_log, players_state
from escarmouche.warhammer.fight.state import State, opening_state
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Price
from escarmouche.warhammer.injuries import Critical
from escarmouche.warhammer.terms import PURPOSES

# So that neither the outer walls nor the size of the map show.
_FOG_MARGIN = 30


class Turn(Value, frozen=True, kw_only=True, omit_defaults=True):
    action: Action
    answers: Many[Answer] = ()
    events: Many[Event]


class Fight(Scene, frozen=True, kw_only=True, tag="warhammer-fight"):
    """`criticals` differed from the first edition at the start. An `ended` fight is closed.

    A players' copy is the board as they last saw it. Its `account` stands for the turns.
    """

    criticals: Many[Critical] = ()
    turns: Annotated[Many[Turn], PRIVATE] = ()
    ended: bool = False
    account: Annotated[Many[LogLine], SINCE_3, PUBLIC] = ()
    # What has been looted, and the money among it, in sous.
    taken: Annotated[Many[Item], SINCE_3, PRIVATE, ADDS] = ()
    money_taken: Annotated[Price, SINCE_3, PRIVATE, ADDS] = 0

    def without_secrets(self) -> Self:
        opening = _opening(self)
        state = reduce(apply, (event for turn in self.turns for event in turn.events), opening)
        standing = (
            replace(each.entry, x=each.stance.x, y=each.stance.y, facing=each.stance.facing)
            for each in players_state(state).fighters.values()
            if each.status == "fighting"
        )
        present = replace(
            self,
            fighters=tuple(replace(each, hidden=False) for each in standing),
            obstacles=tuple(sorted(state.obstacles)),
            dark=state.dark,
            walls=state.walls,
            fog=state.fog.runs,
            account=(*self.account, *players_log(opening, self.turns)),
        )
        return Scene.without_secrets(present)

    def with_secrets_of(self, old: Self) -> Self:
        """Turns only follow from their own opening scene."""
        return replace(super().with_secrets_of(old), turns=self.turns)


def _opening(fight: Fight) -> State:
    return opening_state(fight, fight.criticals)


def _side_of(state: State, action: Action, label: str) -> str:
    """Newcomers may have tests to take in the very action that brings them in."""
    newcomers = (
        {each.label: each.side for each in action.fighters} if isinstance(action, Join) else {}
    )
    known = state.fighters.get(label)
    return known.stance.side if known else newcomers.get(label, "")


ENGINE: Engine[State] = Engine(_opening, decide, apply, narrate, Turn, PURPOSES, _side_of)
chronicle_of = ENGINE.replay


def _fight_of(encounter: Encounter, criticals: Iterable[Critical]) -> Fight:
    kept = {each.id: each for each in (*Tables().criticals_to_copy, *criticals)}
    return Fight(**asdict(encounter), criticals=tuple(kept.values()))


def explored(encounter: Encounter, criticals: Iterable[Critical] = ()) -> Fight:
    """With no round yet. Unless it has its own fog, one covers all that the heroes do not see."""
    fight = _fight_of(encounter, criticals)
    if not fight.fog and (bounds := bounds_of(fight, with_fighters=True)):
        (left, top), (right, bottom) = bounds
        more = _FOG_MARGIN
        fight = replace(fight, fog=block((left - more, top - more), (right + more, bottom + more)))
    started: Fight = take_turn(fight, chronicle_of(fight), Attempt(Regroup(), 0), Random())
    return started


def states_since_regrouping(chronicle: Chronicle[State], fight: Fight) -> list[State]:
    """All that befell the fighters before then is already on their sheets."""
    regroupings = (at for at, each in enumerate(fight.turns, 1) if isinstance(each.action, Regroup))
    return chronicle.states[max(regroupings, default=0) :]


def begun(
    encounter: Encounter,
    criticals: Iterable[Critical] = (),
    random: Random | None = None,
    *,
    rolls_every_die: bool = False,
) -> Fight:
    """A fight at its first phase. If its tests of fear need real dice, it stops just before."""
    fight = _fight_of(encounter, criticals)
    first_round = Attempt(NextRound(), 0)
    outcome = take_turn(
        fight, chronicle_of(fight), first_round, random or Random(), rolls_every_die=rolls_every_die
    )
    return outcome if isinstance(outcome, Fight) else fight


def log_of(fight: Fight) -> list[LogLine]:
    return [*fight.account, *chronicle_of(fight).log]


def without_last_turn(fight: Fight) -> Fight:
    """Taking back a change of picture would lift its fog, and leave the picture in view."""
    action = fight.turns[-1].action
    if isinstance(action, Regroup):
        raise InputError(Message("The last action also changed the sheets. Use Undo to go back."))
    if isinstance(action, Remap) and action.change.new_picture:
        raise InputError(
            Message("The last action changed the map. To go back, choose the earlier map again.")
        )
    return replace(fight, turns=fight.turns[:-1])
