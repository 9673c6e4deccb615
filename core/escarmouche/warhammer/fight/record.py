"""A fight as it is stored: its opening scene, and every turn since."""

from collections.abc import Iterable
from functools import reduce
from random import Random
from typing import Annotated, Self

from msgspec.structs import asdict, replace

from escarmouche.common.chronicle import Chronicle, Engine, LogLine
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import Answer, Referee, TableReferee, UnansweredError
from escarmouche.common.values import PRIVATE, PUBLIC, SINCE_3, Many, Value
from escarmouche.warhammer.character.career_gifts import with_item
from escarmouche.warhammer.character.criticals import Critical, Handicap, Injury
from escarmouche.warhammer.character.healing_and_buying import paid
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.fight.actions import Action, NextRound, Remap
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.deciding import decide
from escarmouche.warhammer.fight.encounter import Encounter, Scene
from escarmouche.warhammer.fight.events import Event
from escarmouche.warhammer.fight.influences import influence, left_by
from escarmouche.warhammer.fight.narration import narrate
from escarmouche.warhammer.fight.players_view import players_log, players_state
from escarmouche.warhammer.fight.state import State, opening_state
from escarmouche.warhammer.terms import PURPOSES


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

    def without_secrets(self) -> Self:
        opening = opening_state(self, self.criticals)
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
            walls=state.walls,
            fog=state.fog.runs,
            account=(*self.account, *players_log(opening, self.turns)),
        )
        return Scene.without_secrets(present)

    def with_secrets_of(self, old: Self) -> Self:
        """Turns only follow from their own opening scene."""
        return replace(super().with_secrets_of(old), turns=self.turns)


ENGINE: Engine[State] = Engine(decide, apply, narrate, Turn, PURPOSES)


def begun(
    encounter: Encounter, criticals: Iterable[Critical] = (), referee: TableReferee | None = None
) -> Fight:
    """A fight at the first phase of its first round. Only with a referee are minds tested.

    If he needs real dice for that, it stops before the first round.
    """
    kept = {each.id: each for each in (*Tables().criticals_to_copy, *criticals)}
    fight = Fight(**asdict(encounter), criticals=tuple(kept.values()))
    state = opening_state(fight, fight.criticals, minds=referee is not None)
    try:
        events = decide(state, NextRound(), referee or Referee(Random(0)))
    except UnansweredError:
        return fight
    answers = tuple(referee.answers) if referee else ()
    return replace(fight, turns=(Turn(action=NextRound(), answers=answers, events=tuple(events)),))


def chronicle_of(fight: Fight) -> Chronicle[State]:
    return Chronicle(ENGINE, opening_state(fight, fight.criticals), fight.turns)


def log_of(fight: Fight) -> list[LogLine]:
    return [*fight.account, *chronicle_of(fight).log]


def without_last_turn(fight: Fight) -> Fight:
    """Taking back a change of picture would lift its fog, and leave the picture in view."""
    action = fight.turns[-1].action
    if isinstance(action, Remap) and action.change.new_picture:
        raise InputError(
            Message("The last action changed the map. To go back, choose the earlier map again.")
        )
    return replace(fight, turns=fight.turns[:-1])


def written_back(sheet: Character, fighter: Combatant) -> Character:
    """The sheet with what the fight changed. What was edited on it meanwhile is kept."""
    before, after = fighter.entry.character, fighter.character
    gear, matched = list(sheet.gear), set()
    for place, old in enumerate(before.gear):
        at = next(
            (at for at, item in enumerate(gear) if item.name == old.name and at not in matched),
            None,
        )
        if at is None:
            continue
        matched.add(at)
        item = replace(gear[at], count=max(0, gear[at].count - old.count + after.gear[place].count))
        left = fighter.loadings[place].ammunition if place in fighter.loadings else None
        if (
            item.missile
            and item.missile.ammunition is not None
            and old.missile
            and left is not None
        ):
            shot = (old.missile.ammunition or 0) - left
            item = replace(
                item,
                missile=replace(item.missile, ammunition=max(0, item.missile.ammunition - shot)),
            )
        gear[at] = item
    is_dead = fighter.status == "dead"
    injuries = sheet.injuries + after.injuries[len(before.injuries) :]
    if fighter.was_tended:  # first aid gets him up, though the injury stays
        untimed = {each.kind for each in fighter.conditions if each.until is None}
        injuries = tuple(
            each if each.leaves in untimed else replace(each, leaves=None) for each in injuries
        )
    return replace(
        sheet,
        wounds_lost=max(0, sheet.wounds_lost + fighter.lost - before.wounds_lost),
        dead=sheet.dead if before.dead == is_dead else is_dead,
        injuries=injuries + _poisoning(fighter),
        insanity=sheet.insanity + fighter.insanity_gained,
        fate=max(0, sheet.fate - fighter.fate_spent),
        gear=tuple(gear),
        magic_points=sheet.magic_points and max(0, sheet.magic_points - fighter.points_spent),
        spells=tuple(_as_left(each, fighter) for each in sheet.spells),
    )


def _as_left(spell: Spell, fighter: Combatant) -> Spell:
    """In force if it is still on him, and outlasts the fight."""
    key = left_by(terms_of(spell)).key
    was_in_force = any(
        each.name == spell.name and each.in_force for each in fighter.entry.character.spells
    )
    is_in_force = key in fighter.influences and fighter.influences[key].until is None
    return spell if is_in_force == was_in_force else replace(spell, in_force=is_in_force)


def _poisoning(fighter: Combatant) -> tuple[Injury, ...]:
    """What is left of a poison stays on the sheet until it is treated."""
    is_paralysed = "paralysed" in fighter.influences
    if not (is_paralysed or "drowsy" in fighter.influences):
        return ()
    drowsy = influence("drowsy")
    changes = {each.score: each.amount for each in drowsy.effects if isinstance(each, ScoreChange)}
    name = influence("paralysed").name if is_paralysed else drowsy.name
    return (
        Injury(
            name=name, handicap=Handicap(changes=changes), leaves="prone" if is_paralysed else None
        ),
    )


def spoils(fight: Fight) -> Character:
    """One owner of all that the fallen foes had. Those with a sheet are looted on that sheet."""
    heap = Character(name=fight.name, race="-", profile={})
    for fighter in chronicle_of(fight).state.fighters.values():
        if fighter.status in ("out", "dying", "dead") and not fighter.entry.sheet:
            body = written_back(fighter.entry.character, fighter)
            heap = paid(heap, max(0, body.purse.total))
            for item in body.gear:
                heap = with_item(heap, item)
    return heap
