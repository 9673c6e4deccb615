"""Sight, walking together, secret doors and prepared loot."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace

from escarmouche import api
from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError, RuleError
from escarmouche.documents.codec import decode, encode
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.battle_map import Wall, swung
from escarmouche.warhammer.fight.board.fog import Fog
from escarmouche.warhammer.fight.board.sight import view_from
from escarmouche.warhammer.fight.board.walls import barriers_of, gap, meet
from escarmouche.warhammer.fight.encounter import Find
from escarmouche.warhammer.fight.log.exploring_narration import outcome_of
from escarmouche.warhammer.fight.loot import hoard, hoards, looted, spoils, with_loot_following
from escarmouche.warhammer.fight.record import chronicle_of, explored, without_last_turn
from support.fights import creature, encounter, fighter, item

DOOR, SECRET = Wall(5, 2, 5, 3, "closed"), Wall(10, 2, 10, 3, "closed", secret=True)
# Three rooms of 5 × 5, from west to east.
ROOMS = (
    *(Wall(0, y, 15, y) for y in (0, 5)),
    *(Wall(x, 0, x, 5) for x in (0, 15)),
    *(Wall(x, top, x, top + 2) for x in (5, 10) for top in (0, 3)),
    DOOR,
    SECRET,
)
POINTS = st.tuples(*[st.integers(-12, 12).map(lambda half: half / 2)] * 4)


def hero(label, x, y, **sheet):
    return fighter(label, x, y, side="heroes", sheet=sheet)


def cellars(*fighters, **scene):
    return explored(replace(encounter(*fighters), **{"walls": ROOMS, **scene}))


def state_of(fight):
    return chronicle_of(fight).state


def played(fight, *actions):
    for each in actions:
        fight = api.play(fight, to_builtins(each), seed=1)
    return fight


def clear(fight):
    fog = state_of(fight).fog
    return {each for each in product(range(-3, 30), range(-20, 20)) if each not in fog}


@given(st.lists(POINTS, max_size=8))
def test_the_view_is_what_a_straight_line_reaches(ends):
    """A square whose centre is just on the edge of a shadow counts as seen."""
    barriers = barriers_of(Wall(*each) for each in ends)
    eye = (0.5, 0.5)
    if any(gap(eye, *each) < 0.01 for each in barriers.segments):
        return
    seen = Fog(view_from(barriers, (0, 0), -7, 7))
    for x, y in product(range(-7, 8), repeat=2):
        shifts = product((-1e-4, 0, 1.3e-4), repeat=2)
        points = [(x + 0.5 + dx, y + 0.5 + dy) for dx, dy in shifts]
        reached = [
            not any(meet(eye, point, *each) for each in barriers.segments) for point in points
        ]
        assert any(reached) >= ((x, y) in seen) >= all(reached), (x, y)


def test_fog_lifts_through_an_opened_door_and_never_through_a_wall():
    fight = cellars(hero("a", 2, 2), creature("orc", 8, 2), creature("goblin", 12, 2))
    assert clear(fight) == set(product(range(5), range(5)))
    assert [each.unmet for each in state_of(fight).fighters.values()] == [False, True, True]
    with pytest.raises(RuleError, match="closed door"):
        played(fight, do.Walk(("a",), 7, 2))
    fight = played(fight, do.Remap(swung(DOOR)))
    assert (8, 2) in clear(fight) and (5, 0) not in clear(fight)
    fight = played(fight, do.Walk(("a",), 7, 2), do.NextRound("foes"))
    assert clear(fight) == set(product(range(10), range(5)))
    state = state_of(decode(encode(fight)))
    assert "surprised" in state["orc"].influences and not state["goblin"].slots


@pytest.mark.parametrize(
    ("race", "light", "furthest"),
    [("human", 0, 1), ("halfling", 0, 10), ("dwarf", 0, 15), ("human", 8, 4)],
)
def test_the_dark_leaves_night_vision_and_lights(race, light, furthest):
    fight = cellars(hero("a", 0, 0, race=race), walls=(), dark=True)
    fight = played(fight, do.SetLight(("a",), light))
    assert max(x for x, _ in clear(fight)) == furthest


def test_a_foes_fire_is_seen_from_afar():
    fight = cellars(hero("a", 0, 0), creature("orc", 20, 0, light=4), walls=(), dark=True)
    assert {x for x, y in clear(fight) if y == 0} == {-1, 0, 1, 18, 19, 20, 21, 22}


def test_a_group_keeps_its_places_where_it_can_and_never_crosses_a_wall():
    labels = ("a", "b", "c")
    fight = cellars(hero("a", 2, 2), hero("b", 1, 2), hero("c", 2, 3))

    def places(fight):
        return [(each.stance.x, each.stance.y) for each in state_of(fight).fighters.values()]

    assert places(played(fight, do.Walk(labels, 3, 1))) == [(3, 1), (2, 1), (3, 2)]
    cornered = places(played(fight, do.Remap(swung(DOOR)), do.Walk(labels, 5, 4)))
    assert len(set(cornered)) == 3 and all(5 <= x < 10 and y < 5 for x, y in cornered)


def test_a_secret_door_leaves_no_trace_in_the_players_copy_until_it_is_found():
    fight = cellars(hero("a", 8, 2))
    on_its_line = [each for each in players_copy(fight).walls if each.x1 == each.x2 == 10]
    assert on_its_line == [Wall(10, 0, 10, 5)]
    found = played(fight, do.Remap(swung(SECRET)))
    assert Wall(10, 2, 10, 3, "closed") in players_copy(found).walls
    assert (11, 2) not in clear(found)


def test_prepared_loot_is_taken_once_and_a_foes_only_when_he_is_down():
    loot = (Find(place="orc", item=item("lantern"), money=5), Find(place="Chest", money=240))
    fight = cellars(hero("a", 2, 2), replace(creature("orc", 3, 2), sheet="own"), loot=loot)
    assert (spoils(fight).gear, hoards(fight), hoard(fight, "Chest").purse.total) == (
        (),
        ["Chest"],
        240,
    )
    fight = played(fight, do.NextRound(), do.SetStatus("orc", "dead"))
    assert outcome_of(chronicle_of(fight).states) == "A fight is won in 1 round, against: Orc."
    fight = played(fight, do.Regroup())
    assert ([each.source for each in spoils(fight).gear], spoils(fight).purse.total) == (
        ["lantern"],
        5,
    )
    left = spoils(looted(fight, {0: 1}, 5))
    assert (left.gear[0].count, left.purse.total) == (0, 0)
    with pytest.raises(InputError, match="Undo"):
        without_last_turn(fight)


def test_loot_follows_a_foe_to_his_new_label():
    before = replace(encounter(creature("orc")), loot=(Find(place="orc", money=5),))
    after = replace(before, fighters=(creature("orc", label="Chief"),))
    assert with_loot_following(before, after).loot[0].place == "Chief"
