from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import ladder, rolls, sheet
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.catalogue import of_people, shipped
from escarmouche.bloodlust.deciding import decide
from escarmouche.bloodlust.god_weapon import Combination, GodWeapon, Power
from escarmouche.bloodlust.narration import narrate
from escarmouche.bloodlust.notions import TACTICS
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Referee
from support.bloodlust import THREE, Tracker, bearer


def test_axels_fumbled_dodge():
    fight = Tracker(
        bearer(10, 2, combination=THREE), bearer(8, combination=Combination(attacks=2, spacing=1))
    )
    assert fight.ranks() == [12, 7, 2]
    fight.next().next(99).next(12, "dodge", 91)
    assert fight.ranks() == [(-3, "fumbled"), (-8, "fumbled")]
    fight.next(12, 99)
    assert dict(fight.last(ev.Rolled).chance) == {
        "parry": 60,
        "tactics": 10,
        "combination": -50,
        "ground": -20,
        "fumble": -50,
    }
    assert "= −50, raised to 5" in " ".join(fight.log)
    assert (fight.state.round, fight.state["a"].carried, fight.state["a"].flags) == (
        2,
        -8,
        {"down"},
    )
    assert fight.ranks() == [4, (-1, "late"), (-6, "late")]


@pytest.mark.parametrize(
    ("speed", "ranks", "carried"), [(15, [0, (-5, "fumbled")], -5), (20, [5, 0], 0)]
)
def test_a_fumble_in_a_combination(speed, ranks, carried):
    fight = (
        Tracker(bearer(speed, combination=THREE), bearer(speed - 3))
        .say("a", parries=0)
        .next()
        .next(99)
        .next(12, 91)
    )
    assert fight.ranks() == ranks
    while fight.state.round == 1:
        assert fight.next(99).chance == 10
    assert fight.state["a"].carried == carried


@pytest.mark.parametrize(("ruling", "rolled", "next_rank"), [("lost", 1, 4), ("played", 2, -1)])
def test_late_attacks(ruling, rolled, next_rank):
    fight = Tracker(bearer(4, -5), late_attacks=ruling).next()
    for _ in range(rolled):
        fight.next(99)
    assert (fight.state.round, fight.ranks()) == (2, [next_rank])


def powered(kind):
    powers = (Power(name="Spell", kind=kind), Power(name="Haste", initiative=3))
    made = bearer(12, god_weapon=GodWeapon(name="God", powers=powers))
    return Tracker(replace(made, characteristics=made.characteristics | {"vo": 9})).say(
        "a", tactic=None, power=0
    )


def test_powers():
    assert (powered("offensive").ranks(), powered("utility").ranks()) == ([21], [24])
    with pytest.raises(InputError, match="only parry or dodge"):
        powered("offensive").say("a", tactic="normal")


def test_the_five_phases_come_in_order():
    fight = (
        powered("defensive")
        .say("a", shot="b", shot_weapon=0, move="break-off")
        .say("b", move="move")
    )
    assert [step.key[:2] for step in ladder.steps_to_come(fight.state)] == [
        ("a", "defensive"),
        ("a", "shot"),
        ("b", "move"),
        ("b", "attack"),
        ("a", "break-off"),
    ]
    assert fight.say("a", range="long").next().next().next(7).chance == 60 - 25 - 10
    assert fight.blow == ("C", 7)


@pytest.mark.parametrize(("roll", "ranks", "chance"), [(10, [10], 60), (11, [5], 35)])
def test_a_stun_that_is_withstood(roll, ranks, chance):
    fight = Tracker(bearer()).do(ev.CallStun("a"), roll)
    assert (fight.ranks(), fight.next().next(99).chance) == (ranks, chance)


def test_a_stunned_target():
    fight = Tracker(bearer(column="C", skill=40)).say("b", parries=1).do(ev.CallStun("b"), 61)
    assert fight.ranks("b") == []
    assert (fight.next().next(57, "torso").chance, fight.blow) == (90, ("G", 9))
    assert rolls.locations_within(75, 50)[:2] == ["abdomen", "torso"]


@pytest.mark.parametrize(("ruling", "rank"), [("quick-is-faster", 4), ("literal", 2)])
def test_drawing(ruling, rank):
    fight = Tracker(bearer(10, 2), drawing=ruling).say("a", drawing=2)
    assert fight.ranks() == [rank]
    with pytest.raises(InputError, match="second item"):
        fight.say("a", parries=1)
    assert fight.next().next(99).next(99).ranks() == [12]


@pytest.mark.parametrize(
    ("one", "other", "tactic", "rank"),
    [(2, 4, "normal", 14), (2, 4, "brutal", 12), (1, 2, "normal", 12), (-1, -2, "normal", 10)],
)
def test_lance_against_lance(one, other, tactic, rank):
    fight = (
        Tracker(bearer(5, one, lance=True), bearer(18, other, lance=True))
        .say("a", charge="mounted", tactic=tactic)
        .say("b", charge="mounted")
    )
    assert fight.ranks() == fight.ranks("b") == [rank]


@pytest.mark.parametrize(("speed", "prepared", "rank"), [(15, 0, 7), (4, 0, 4), (4, 2, 7)])
def test_a_lone_lance_strikes_first(speed, prepared, rank):
    assert Tracker(bearer(9, lance=True), bearer(speed)).say("a", charge="mounted").say(
        "b", preparation=prepared
    ).ranks("b") == [rank]


@pytest.mark.parametrize(("speed", "dice", "void"), [(3, (99,), None), (2, (), "out-of-reach")])
def test_the_rider_passes(speed, dice, void):
    fight = (
        Tracker(bearer(12), bearer(speed))
        .say("b", mounted=True)
        .say("a", charge="mounted")
        .next()
        .next(12, 4)
    )
    assert (fight.blow, fight.last(ev.RidersDie).roll) == (("E", 2), 4)
    assert fight.next(*dice).last(ev.StepTaken).void == void


def test_brutal_attack_and_assault():
    plain = Tracker(bearer(12)).say("a", tactic="brutal")
    assert (plain.ranks(), plain.next().next(12).blow[0]) == ([7], "E")
    assault = Tracker(bearer(12)).say("a", tactic="brutal", assault=True)
    assert (assault.ranks(), assault.ranks("b"), assault.next().next(12).blow[0]) == ([5], [2], "F")
    assert dict(assault.next(99).last(ev.Rolled).chance)["riposte"] == 25


@pytest.mark.parametrize(
    ("tactic", "expected"), [("normal", ([8], 60, "C")), ("quick", ([13], 35, "B"))]
)
def test_impaling(tactic, expected):
    fight = Tracker(bearer()).say("b", tactic="quick").say("a", tactic=tactic, impaling=(1,))
    assert (fight.ranks(), fight.next().next(12).chance, fight.blow[0]) == expected


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ({"tactic": "brutal", "impaling": (1,)}, "Impaling takes"),
        ({"charge": "foot"}, "on foot takes a brutal"),
        ({"tactic": "quick", "charge": "mounted"}, "mounted charge takes"),
        ({"tactic": "feint", "sweep": True}, "sweep takes"),
        ({"attacks": 2}, "at most 1 attacks"),
        ({"targets": ("a",)}, "same side"),
        ({"targets": ("z",)}, "no fighter called"),
    ],
)
def test_forbidden_declarations(said, words):
    with pytest.raises(InputError, match=words):
        Tracker(bearer()).say("a", **said)


def test_the_sweep():
    fight = Tracker(bearer(6, column="H"), *[bearer()] * 6)
    for label in "bcdefg":
        fight.say(label, tactic=None)
    fight.say("a", tactic="brutal", sweep=True, targets=tuple("bcdefg")).next()
    blows = [
        (fight.state.rank, *fight.next(die).blow, fight.last(ev.Hurt).lost)
        for die in (57, 5, 9, 2, 7)
    ]
    assert blows == [
        (1, "I", 7, 21),
        (0, "G", 5, 10),
        (-1, "E", 7, 7),
        (-2, "C", 2, 1),
        (-3, "A", 7, 1),
    ]
    assert fight.next().state["g"].lost == 0


@pytest.mark.parametrize(
    ("dice", "fields", "rulings", "expected"),
    [
        ((11,), {}, {}, (-50, -10)),
        ((10,), {}, {}, (-25, -5)),
        ((11,), {"pain_resistance": True}, {}, (0, 0)),
        ((11, 10), {}, {}, (-50, -10)),
        ((11, 10), {}, {"haemorrhages": "stack"}, (-75, -15)),
    ],
)
def test_haemorrhages(dice, fields, rulings, expected):
    fight = Tracker(bearer(20, **fields), **rulings)
    for roll in dice:
        fight.do(ev.CallHaemorrhage("a"), roll)
    rank = fight.ranks()[0]
    assert (fight.next().next(99).chance - 60, rank - 20) == expected


def test_a_tie_is_simultaneous_and_armour_comes_off():
    fight = (
        Tracker(bearer(column="Q"), bearer(armour=3, god_weapon=GodWeapon(name="God")))
        .next()
        .next(50, "out")
    )
    assert (fight.state["b"].lost, fight.state["a"].ticks, fight.state.due) == (
        62,
        ("normal", "ag"),
        (("b", "attack", 0),),
    )
    assert "Q + 1 (critical) = Q +1" in " ".join(fight.log)


def test_base_figures():
    assert [sheet.skill_modifier(value) for value in (-3, 0, 1, 2, 8, 9, 12, 13, 14, 15, 21)] == [
        -25,
        -25,
        -20,
        -20,
        -5,
        0,
        0,
        5,
        5,
        10,
        25,
    ]
    assert [
        rolls.outcome(*case) for case in ((40, 40), (41, 40), (5, -70), (100, 150), (11, 40))
    ] == ["critical", "fumble", "success", "failure", "success"]
    gods = (
        GodWeapon(name="God", powers=(Power(name="All", cost=cost),))
        for cost in (99, 100, 119, 500)
    )
    assert [sheet.control(bearer(god_weapon=god)) for god in gods] == [55, 45, 35, 5]
    damage = shipped("damage")
    for column in rolls.COLUMNS[1:]:
        assert [row.cells[column] for row in damage.values()] == [
            -(-damage["10"].cells[column] * units // 10) for units in range(1, 11)
        ]


def test_changing_people_keeps_what_was_bought():
    peoples = shipped("peoples")
    alweg = of_people(bearer(), peoples["alweg"], None)
    trained = replace(alweg, skills=alweg.skills | {"brutal": 40})
    assert (
        len(peoples),
        of_people(trained, peoples["piorad"], peoples["alweg"]).skills["brutal"],
    ) == (9, 50)


@given(st.integers())
def test_any_round_comes_to_its_end(seed):
    random = Random(seed)
    fight = Tracker(
        *(
            bearer(random.randint(0, 20), lance=random.random() < 0.4, combination=THREE)
            for _ in range(3)
        )
    )
    for _ in range(20):
        changes = {
            "tactic": random.choice(TACTICS),
            "attacks": random.randint(1, 3),
            "charge": random.choice([None, "mounted"]),
            "sweep": random.random() < 0.3,
            "assault": random.random() < 0.3,
        }
        with suppress(InputError):
            fight.say(random.choice("abc"), **changes)
    state = fight.say("a", targets=("b", "c")).state
    for _ in range(60):
        if not (state.phase or all(map(state.foes_of, state.fighters))):
            return
        action = random.choice([*[ev.Advance()] * 12, ev.CallStun("b"), ev.CallHaemorrhage("c")])
        for event in decide(state, action, Referee(random)):
            assert all("{" not in line.text for line in narrate(state, event))
            state = apply(state, event)
        assert bool(state.phase) == bool(state.due)
    assert state.round > 2


def after_a_miss_at_12():
    fight = Tracker(bearer(12), bearer(8)).next().next(95)
    assert fight.ranks("b") == [8]
    return fight


def test_a_stun_called_after_a_blow_stops_the_next_attack():
    assert after_a_miss_at_12().do(ev.CallStun("b"), 99).state.round == 2


def test_one_shaken_attack_takes_both_penalties_and_the_next_neither():
    fight = after_a_miss_at_12().do(ev.CallStun("b"), 25)
    assert fight.ranks("b") == [3]
    shaken = [code for code, _ in fight.next(95).events[1].chance]
    assert ("shaken" in shaken, fight.ranks("b")) == (True, [8])
    assert "shaken" not in dict(fight.next().next(95).next(95).events[1].chance)


def test_the_ladder_never_runs_backwards():
    fight = Tracker(bearer(12, combination=THREE), bearer(16)).do(ev.SetFlag("b", "stunned", True))
    fight.say("a", targets=("b",)).next()
    for event in decide(fight.state, ev.Advance(), Referee(Random(1))):
        fight.state = apply(fight.state, event)
    fight.do(ev.SetFlag("b", "out", False)).do(ev.SetFlag("b", "stunned", False))
    assert fight.ranks("b") == [12]


def test_no_round_starts_without_a_foe():
    fight = Tracker(bearer()).do(ev.SetFlag("b", "out", True))
    with pytest.raises(InputError, match="Only one side"):
        fight.next()
