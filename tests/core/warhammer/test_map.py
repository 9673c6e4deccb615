import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.errors import RuleError
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import Backdrop, MapChange, Wall, swung
from escarmouche.warhammer.fight.board.fog import block, fog_of, runs_of
from escarmouche.warhammer.fight.board.map_edits import newly_fogged
from escarmouche.warhammer.fight.board.moving import facing_on_arrival
from escarmouche.warhammer.fight.board.recruiting import Ground, RecruitOptions, recruits
from escarmouche.warhammer.fight.board.routes import floor_for
from escarmouche.warhammer.fight.board.walls import barriers_of
from support.builders import character
from support.fights import Bout, fighter, launcher

DOOR = Wall(2, 0, 2, 1, "closed")
# From north to south along x = 2, with a door at y = 0.
WALLS = (Wall(2, -30, 2, 0), DOOR, Wall(2, 1, 2, 30))
CHARGE = do.Attack("a", "b", approach=True)
squares = st.tuples(st.integers(-12, 12), st.integers(-12, 12))


def across(ax=1, bx=2, scene=None, **a):
    fighters = fighter("a", ax, 0, "E", i=60, **a), fighter("b", bx, 0, "W")
    return Bout(*fighters, scene={"walls": WALLS} if scene is None else scene)


@pytest.mark.parametrize(
    ("bout", "action"),
    [
        (lambda: across(bx=5), do.Move("a", 2, 0, "E")),
        (lambda: across(bx=5), do.Move("a", 4, 2, "E")),
        (across, do.Attack("a", "b")),
        (lambda: across(-3, 5, gear=[launcher("bow", 6)]), do.Attack("a", "b")),
    ],
)
def test_a_closed_door_stops_moves_blows_and_shots_and_an_open_one_does_not(bout, action):
    dice = [100] * isinstance(action, do.Attack)
    with pytest.raises(RuleError, match="door"):
        bout().do(action)
    opened = bout().do(do.Remap(swung(DOOR))).do(action, *dice)
    assert "A door opens." in opened.log
    assert opened.of(ev.Moved | ev.Attacked)


def test_foes_on_two_sides_of_a_wall_are_not_engaged():
    assert across().state.engagement("a").faces == ()


def test_an_obstacle_stops_a_shot():
    bout = across(0, 4, {"obstacles": ((2, 0),)}, gear=[launcher("bow", 6)])
    with pytest.raises(RuleError, match="hides b"):
        bout.do(do.Attack("a", "b"))
    assert bout.do(do.Move("a", 0, 3, "E")).do(do.Attack("a", "b"), 100).of(ev.Attacked)


def test_the_way_round_a_wall_counts_in_the_move():
    bout = across(bx=9, scene={"walls": (Wall(2, -1, 2, 2),)}).do(do.Move("a", 3, 0, "E"))
    assert bout["a"].squares_moved == pytest.approx(3 + math.sqrt(2) + 1, abs=0.01)


def test_a_large_fighter_does_not_pass_a_narrow_door():
    bout = across(-1, 9, sheet={"size": "large"}).do(do.Remap(swung(DOOR)))
    with pytest.raises(RuleError, match="too narrow"):
        bout.do(do.Move("a", 3, 0, "E"))


@pytest.mark.parametrize(("gap", "chance"), [(3, 40), (4, 30), (9, 30)])
def test_a_click_charges_within_m_yards_and_walks_within_the_standard_pace(gap, chance):
    bout = across(0, gap, {}).do(CHARGE, 100)
    assert (bout["a"].stance.x, sum(dict(bout.of(ev.Tested)[0].parts).values())) == (
        gap - 1,
        chance,
    )


def test_a_foe_beyond_the_standard_pace_is_out_of_reach():
    with pytest.raises(RuleError, match="out of reach"):
        across(0, 10, {}).do(CHARGE)
    assert across(0, 10, {}).do(replace(CHARGE, forced=True), 100)["a"].stance.x == 9


def test_an_attack_turns_him_unless_that_shows_his_back():
    alone = Bout(fighter("a", i=60), fighter("b", 0, 1)).do(CHARGE, 100)
    beset = Bout(fighter("a", i=60, a=2), fighter("b", 1, 0), fighter("c", -1, -1)).do(CHARGE, 100)
    assert (alone["a"].stance.facing, beset["a"].stance.facing) == ("S", "N")


def test_a_move_ends_facing_the_foe_or_else_the_way_that_he_went():
    state = across(0, 5, {}).state
    assert [facing_on_arrival(state, "a", at).facing for at in ((0, 3), (5, 1))] == ["S", "N"]


def test_a_room_is_what_its_walls_enclose():
    box = Wall(0, 0, 3, 0), Wall(3, 0, 3, 2), Wall(3, 2, 0, 2), Wall(0, 2, 0, 0)
    floor = floor_for(frozenset(), barriers_of(box), 1)
    assert runs_of(floor.room_of((1, 1))) == ((0, 0, 3), (0, 1, 3))
    assert floor.room_of((-1, 0)) is floor.room_of((3, 1)) is None


@given(st.sets(squares), squares, squares)
def test_fog_holds_the_squares_that_a_set_would(covered, corner, opposite):
    fog = fog_of(runs_of(covered)).after(MapChange(revealed=block(corner, opposite)))
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    kept = {(x, y) for x, y in covered if not (left <= x <= right and top <= y <= bottom)}
    assert {each for each in covered if each in fog} == kept
    assert {(x + at, y) for x, y, length in fog.runs for at in range(length)} == kept


@given(squares, squares)
def test_a_long_wall_parts_exactly_the_squares_on_its_two_sides(one, other):
    barriers = barriers_of([Wall(-40, -39.7, 40, 40.3)])
    assert barriers.part(one, other) == ((one[1] > one[0]) != (other[1] > other[0]))


def test_only_the_first_attack_of_a_round_is_a_charge():
    foes = fighter("b", 2, 0, side="b"), fighter("c", 3, 1, side="b")
    bout = Bout(fighter("a", i=60, a=3, m=6), *foes).do(CHARGE, 100).do(do.Leave("b"))
    assert "charge" not in dict(bout.do(replace(CHARGE, target="c"), 100).of(ev.Tested)[0].parts)


def test_a_click_through_a_door_names_it_and_forcing_goes_straight_through():
    with pytest.raises(RuleError, match="closed door"):
        across(0, 4).do(CHARGE)
    assert across(0, 4).do(replace(CHARGE, forced=True), 100)["a"].squares_moved == 3


def test_newcomers_stay_on_one_side_of_a_wall():
    ground = Ground((), (), frozenset(), (2, 5), barriers=barriers_of(WALLS))
    assert min(each.x for each in recruits(character(), RecruitOptions(count=9), ground)) == 2


def test_a_picture_that_grows_under_fog_shows_nothing_new():
    small, large = (Backdrop(picture=b"", width=side, height=side) for side in (2, 3))
    assert newly_fogged(fog_of([(0, 0, 1)]), small, large) == ((2, 0, 1), (2, 1, 1), (0, 2, 3))
    assert newly_fogged(fog_of([]), small, large) == ()


def alone(walls=(), obstacles=()):
    fighters = fighter("a", 1, 1, "E", i=60), fighter("b", 20, 20)
    return Bout(*fighters, scene={"walls": tuple(walls), "obstacles": tuple(obstacles)})


def line_of(*points):
    return [Wall(*one, *other) for one, other in pairwise(points)]


@pytest.mark.parametrize("short", [0.001, 0.01, 0.1])
def test_walls_that_nearly_meet_let_nobody_through_their_corner(short):
    room = line_of((3 - short, 3), (0, 3), (0, 0), (3, 0), (3, 3 - short))
    with pytest.raises(RuleError, match="wall"):
        alone(room).do(do.Move("a", 4, 4, "E"))


def test_a_corridor_half_a_square_off_the_grid_can_be_walked():
    north = line_of((3, -9), (3, 0.5), (5, 0.5), (5, -9))
    south = line_of((3, 9), (3, 1.5), (5, 1.5), (5, 9))
    assert alone(north + south).do(do.Move("a", 5, 1, "E"))["a"].stance.x == 5


def test_a_wall_through_the_centres_of_its_squares_still_holds():
    for wall in (Wall(2.5, -30, 2.5, 30), Wall(-30, 34, 30, -26)):
        barriers = barriers_of([wall])
        assert floor_for(frozenset(), barriers, 1).is_walled((1, 1), (3, 2))
        with pytest.raises(RuleError, match="wall"):
            alone([wall]).do(do.Move("a", 4, 2, "E"))


def test_nobody_leaves_a_closed_ring_of_obstacles():
    ring = [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    with pytest.raises(RuleError, match="no way round"):
        alone(obstacles=ring).do(do.Move("a", 4, 1, "E"))
    assert alone(obstacles=ring[1:-2]).do(do.Move("a", 4, 1, "E"))["a"].stance.x == 4
