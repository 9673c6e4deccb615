import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.common.text import free_label
from escarmouche.warhammer.fight.board.facing import engagement_with
from escarmouche.warhammer.fight.board.grid import (
    FACINGS,
    Stance,
    obstruction,
    steps_between,
    turned,
)
from escarmouche.warhammer.fight.state import opening_state
from escarmouche.warhammer.rulings import Rulings
from support.fights import encounter

AROUND = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
LARGE = {"N": (0, -2), "E": (1, 0), "S": (-1, 1), "W": (-2, -1)}
HERO = Stance("hero", "us", 0, 0, "N", "normal")


def foes(places, size="normal", suffix=""):
    return [Stance(name + suffix, "them", x, y, "N", size) for name, (x, y) in places.items()]


def engaged(others, attacks, hand="right", hero=HERO, **rulings):
    state = opening_state(encounter())
    touching = tuple(state.in_contact(hero, others))
    return engagement_with(hero, attacks, hand, touching, Rulings(**rulings).facing)


@pytest.mark.parametrize(
    ("attacks", "hand", "faced"),
    [
        (4, "right", "N NE E W NW"),
        (3, "right", "N NE E NW"),
        (2, "right", "N NE E"),
        (1, "right", "N NE"),
        (2, "left", "N W NW"),
        (9, "right", "N NE E W NW"),
    ],
)
@pytest.mark.parametrize("ruling", ["priority", "fixed"])
def test_surrounded(attacks, hand, faced, ruling):
    result = engaged(foes(AROUND), attacks, hand, facing=ruling)
    assert result.faces == tuple(faced.split())
    assert len(result.unopposed) == 8 - len(result.faces)
    assert result.behind == ("SE", "S", "SW")


def test_a_lone_foe():
    assert engaged(foes({"W": AROUND["W"]}), 1).faces == ("W",)
    assert engaged(foes({"W": AROUND["W"]}), 1, facing="fixed").unopposed == ("W",)
    assert engaged(foes({"S": AROUND["S"]}), 4).unopposed == ("S",)


@pytest.mark.parametrize(("attacks", "faced"), [(1, ("N", "E")), (2, ("N", "E", "W"))])
@pytest.mark.parametrize("ruling", ["priority", "fixed"])
def test_four_large_foes(attacks, faced, ruling):
    assert engaged(foes(LARGE, "large"), attacks, facing=ruling).faces == faced


def test_sixteen_small_foes():
    result = engaged(foes(AROUND, "small") + foes(AROUND, "small", "2"), 4)
    assert (len(result.faces), len(result.unopposed)) == (5, 11)


@pytest.mark.parametrize(
    "ring",
    [foes(AROUND, "small") + foes(AROUND, "small", "2"), foes(AROUND), foes(LARGE, "large")],
    ids=["16", "8", "4"],
)
def test_there_is_room_for_no_more(ring):
    assert not any(obstruction(each, [HERO, *ring], frozenset()) for each in ring)
    spots = (ring[0]._replace(label="more", x=x, y=y) for x in range(-3, 3) for y in range(-3, 3))
    assert all(
        obstruction(each, [HERO, *ring], frozenset())
        for each in spots
        if steps_between(each, HERO) <= 1
    )


def test_around_a_large_defender():
    troll = HERO._replace(size="large")
    result = engaged(
        foes({"front": (1, -1), "corner": (2, 2), "flank": (-1, 0), "far": (3, 0)}), 3, hero=troll
    )
    assert (result.faces, result.behind) == (("front", "flank"), ("corner",))


@given(st.sets(st.sampled_from(FACINGS)), st.integers(0, 5), st.integers(0, 7))
def test_turning_everything_together_changes_nothing(present, attacks, eighths):
    plain = engaged(foes({name: AROUND[name] for name in sorted(present)}), attacks)
    places = {name: AROUND[turned(name, eighths)] for name in sorted(present)}
    assert engaged(foes(places), attacks, hero=HERO._replace(facing=turned("N", eighths))) == plain


def test_labels_are_never_renumbered():
    assert free_label("Orc", ["Orc 1", "Orc 3", "Orc 5", "Orc chief"], numbered=True) == "Orc 6"
    assert [free_label("Hans", taken, numbered=False) for taken in ([], ["Hans"])] == [
        "Hans",
        "Hans 2",
    ]
