"""The pictures of an encounter or a fight: its map, and the portraits of everyone in it."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from escarmouche.common.portraits import with_portrait
from escarmouche.warhammer.fight.actions import Join, Regroup
from escarmouche.warhammer.fight.encounter import Fighter, Scene
from escarmouche.warhammer.fight.events import Joined, Regrouped
from escarmouche.warhammer.fight.record import Fight, Turn

S = TypeVar("S", bound=Scene)


def with_portraits(scene: S, change: Callable[[bytes], bytes]) -> S:
    def one(fighter: Fighter) -> Fighter:
        return replace(fighter, character=with_portrait(fighter.character, change))

    def in_turn(turn: Turn) -> Turn:
        if isinstance(turn.action, Regroup):
            fresh = tuple(map(one, turn.action.fighters))
            told = (Regrouped(fresh) if isinstance(e, Regrouped) else e for e in turn.events)
            return replace(turn, action=Regroup(fresh), events=tuple(told))
        if not isinstance(turn.action, Join):
            return turn
        events = (
            replace(each, fighter=one(each.fighter)) if isinstance(each, Joined) else each
            for each in turn.events
        )
        return replace(
            turn, action=Join(tuple(map(one, turn.action.fighters))), events=tuple(events)
        )

    turns = {"turns": tuple(map(in_turn, scene.turns))} if isinstance(scene, Fight) else {}
    backdrop = scene.backdrop and replace(scene.backdrop, picture=change(scene.backdrop.picture))
    if backdrop and not backdrop.picture:  # it is lost, and no file may hold an empty one
        backdrop = None
    return replace(scene, fighters=tuple(map(one, scene.fighters)), backdrop=backdrop, **turns)
