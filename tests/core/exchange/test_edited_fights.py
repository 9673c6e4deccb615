"""A fight's file that was edited by hand is refused, or can be played on."""

import json
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.play import events as battle_actions
from escarmouche.alterrag.play import record as battle
from escarmouche.bloodlust import record as bloodlust
from escarmouche.bloodlust.events import Advance, Declare, Declared
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Referee
from escarmouche.documents.codec import encode, read_json
from escarmouche.documents.kinds import kind_of
from escarmouche.warhammer.fight import actions
from escarmouche.warhammer.fight import record as warhammer
from support.files import DATA

FIGHTS = DATA / "release-1" / "fights"


def warhammer_actions(state):
    for one in state.acting:
        yield from (actions.Attack(one, other) for other in state.fighters)
        yield from (actions.Reload(one), actions.Wait(one), actions.Pass(one))
    yield actions.NextRound()


def battle_actions_in(state):
    for unit in range(len(state.forces)):
        yield battle_actions.Lose(unit=unit)
        yield battle_actions.SettleMelee(melee=(0, unit), difficulty=5)


GAMES = {
    "warhammer": (warhammer, warhammer_actions),
    "bloodlust": (bloodlust, lambda _: [Advance()]),
    "alterrag": (battle, battle_actions_in),
}


@pytest.mark.parametrize("edit", [{"shot": "B", "shot_weapon": None}, {"weapon": 99}])
def test_a_declaration_without_its_weapon_is_refused(edit):
    fight = read_json((FIGHTS / "bloodlust-played.json").read_text("utf-8")).document
    said = replace(bloodlust.chronicle_of(fight).states[4]["A"].said, **edit)
    turn = bloodlust.Turn(action=Declare("A", said), events=(Declared("A", said),))
    with pytest.raises(InputError, match=r"turns\[4\], A: An attack or a shot needs a weapon"):
        read_json(encode(replace(fight, turns=(*fight.turns[:4], turn))).decode())


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key != "character":
            yield from places(data[key])


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_with_anything_removed_or_changed_is_refused_or_plays_on(game):
    (record, actions_in), played = GAMES[game], 0
    text = (FIGHTS / f"{game}-played.json").read_text("utf-8")
    for seed in range(150):
        random, data = Random(seed), json.loads(text)
        del data["turns"][random.randint(6, 30) :]
        holder, key = random.choice([*places([each["events"] for each in data["turns"][-4:]])])
        if type(holder[key]) is int and random.random() < 0.7:
            holder[key] = random.choice([0, 7, 99])
        else:
            del holder[key]
        try:
            fight = read_json(json.dumps(data)).document
        except InputError:
            continue
        played += bool(list(kind_of(fight).lines(fight)))
        state = record.chronicle_of(fight).state
        for action in actions_in(state):
            with suppress(InputError):
                record.ENGINE.decide(state, action, Referee(random))
    assert played > 20
