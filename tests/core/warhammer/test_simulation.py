import multiprocessing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.chances import Estimate
from escarmouche.documents.codec import encode, read_json
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.sheet import derive, with_injuries
from escarmouche.warhammer.content.catalogue import Tables, shipped
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import Wall
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import chronicle_of
from escarmouche.warhammer.gear.items import Item, Missile
from escarmouche.warhammer.injuries import injuries_from
from escarmouche.warhammer.simulation.balance import bands, with_copies
from escarmouche.warhammer.simulation.running import simulate
from escarmouche.warhammer.simulation.trials import (
    DRAW,
    MOST_IDLE_ROUNDS,
    Setup,
    Simulator,
    sides_standing,
)
from support.fights import caster, creature, encounter, fighter
from support.files import DATA, document


def scene(*sheets, gap=1, **more):
    """The sheets take the two sides in turn."""
    fighters = (
        Fighter(
            label=str(at),
            side="AB"[at % 2],
            x=at // 2 * 2,
            y=at % 2 * gap,
            facing="SN"[at % 2],
            character=sheet,
        )
        for at, sheet in enumerate(sheets)
    )
    return Encounter(name="Scene", fighters=tuple(fighters), **more)


def orc(**scores):
    return replace(document("orc"), profile=document("orc").profile | scores)


def events_of(encounter, kind, fights=1):
    simulator = Simulator(Setup(encounter, "1"))
    turns = (turn for number in range(fights) for turn in simulator.fight(number, "x").turns)
    return [event for turn in turns for event in turn.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("name", "count", "gap"), [("orc", 2, 1), ("edrindel", 2, 9), ("orc", 4, 12)]
)
def test_a_mirror_fight_comes_out_even(name, count, gap):
    wins = simulate(Setup(scene(*[document(name)] * count, gap=gap), "1"), 700).wins
    assert abs(wins["A"] - wins["B"]) < 3 * (wins["A"] + wins["B"]) ** 0.5
    assert wins["A"] > 200


def test_a_seed_repeats_on_any_number_of_cores(cli):
    def run(seed, cores):
        return cli(
            "simulate",
            DATA / "ambush.json",
            "--fights",
            90,
            "--seed",
            seed,
            "--cores",
            cores,
            "--json",
        ).json

    first = run(7, 1)
    assert first == run(7, 3) and first["rounds"] != run(8, 1)["rounds"]
    assert sum(first["wins"].values()) + first["draws"] == first["fights"] == 90


def test_no_worker_outlives_a_finished_simulation():
    before = set(multiprocessing.active_children())
    assert simulate(Setup(scene(orc(), orc()), "1"), 5, cores=1).fights == 5
    assert set(multiprocessing.active_children()) <= before


def test_a_stalemate_is_a_draw():
    tally = simulate(Setup(scene(orc(t=99), orc(t=99)), "1"), 5)
    assert (tally.wins, tally.rounds) == ({DRAW: 5}, {MOST_IDLE_ROUNDS: 5})


def test_fighters_go_round_walls_and_archers_shoot_until_engaged():
    wall = tuple((x, 3) for x in range(-9, 10))
    assert simulate(Setup(scene(orc(), orc(m=0, a=0), gap=6, obstacles=wall), "1"), 5).wins == {
        "A": 5
    }
    assert (
        max(
            abs(each.x)
            for each in events_of(scene(orc(), orc(m=0), gap=6, obstacles=wall), ev.Moved)
        )
        >= 6
    )
    attacks = events_of(scene(document("edrindel"), orc(w=200), gap=20), ev.Attacked)
    weapons = [each.item for each in attacks if each.fighter == "0"]
    assert weapons[0] == 1 and weapons[-1] == 0


def test_a_defence_is_made_only_when_it_pays():
    def parries(attacker, defender):
        spent = events_of(scene(attacker, defender), ev.Spent, fights=10)
        return sum(each.on == "parry" and each.fighter == "1" for each in spent)

    assert parries(orc(i=60, s=6, w=200, t=9), orc(ws=70)) > 0
    assert parries(orc(i=60, s=1, w=4), orc(ws=70, s=8, w=60)) == 0


CROSSBOW = Item(name="Crossbow", missile=Missile(type="repeater", strength=4, ammunition=3))
SHEETS = [
    *map(document, ("ronark", "edrindel")),
    replace(orc(), gear=(CROSSBOW,)),
    replace(orc(), size="small"),
    replace(orc(), wounds_lost=50),
    *(from_creature(each, each.id, Tables()) for each in list(shipped("creatures").values())[::4]),
]


@given(
    st.lists(st.sampled_from(SHEETS), min_size=2, max_size=6),
    st.integers(2, 20),
    st.integers(1, 99),
)
def test_any_simulated_fight_replays_to_its_tallied_end(sheets, gap, number):
    simulator = Simulator(Setup(scene(*sheets, gap=gap, obstacles=((-1, 0), (-1, 1))), "1"))
    state = chronicle_of(read_json(encode(simulator.fight(number, "x")).decode()).document).state
    tally = simulator.tally(range(number, number + 1))
    assert tally.rounds == {state.round: 1}
    assert set(tally.wins) == (sides_standing(state) if len(sides_standing(state)) == 1 else {DRAW})


def test_the_quick_way_to_add_an_injury_gives_the_same_sheet():
    sheet = derive(document("ronark"))
    for critical in shipped("criticals").values():
        injuries = injuries_from(critical, "body", failed_test=True)
        assert with_injuries(sheet, injuries) == derive(replace(sheet.character, injuries=injuries))


def test_more_orcs_are_more_dangerous():
    ambush = document("ambush")
    variants = [with_copies(ambush, bands(ambush)[0], count) for count in (1, 3, 9)]
    assert [(len(each.fighters), list(each.contradictions())) for each in variants] == [
        (2, []),
        (4, []),
        (10, []),
    ]
    wins = [simulate(Setup(each, "1"), 100).wins["héros"] for each in variants]
    assert wins[0] > wins[1] > wins[2]


def test_wilson_s_interval():
    assert Estimate(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Estimate(0, 100).interval == pytest.approx((0, 0.037), abs=1e-3)


@pytest.mark.parametrize(
    ("sheets", "status", "words"),
    [
        ([orc()], 2, "two sides"),
        ([orc(a=0), orc(a=0)], 2, "Nobody can attack"),
        ([orc(), orc(a=0)], 0, "1 cannot attack"),
    ],
)
def test_bad_encounters_are_explained(cli, tmp_path, sheets, status, words):
    (path := tmp_path / "a.json").write_bytes(encode(scene(*sheets)))
    result = cli("simulate", path, "--fights", 3)
    assert (result.status, words in result.err) == (status, True)


def test_nobody_spins_or_stands_throwing_pebbles():
    ambush = document("ambush")
    assert len(events_of(ambush, ev.Moved, 20)) <= len(events_of(ambush, ev.Attacked, 20)) / 2
    pebble = Item(name="Pebble", missile=Missile(type="other", strength=1))
    champion = replace(orc(ws=70, bs=5, a=3), gear=(*orc().gear, pebble))
    assert not [
        each for each in events_of(scene(champion, orc(m=0), gap=9), ev.Attacked) if each.band
    ]


def test_a_walled_in_foe_gives_a_draw_and_small_fighters_share_squares():
    room = tuple((x, y) for x in range(-2, 3) for y in range(-2, 3) if 2 in (abs(x), abs(y)))
    assert simulate(Setup(scene(orc(), orc(), gap=9, obstacles=room), "1"), 20).wins == {DRAW: 20}
    small, giant = replace(orc(), size="small"), orc(m=0, a=0, t=99)
    crowd = scene(*[small, giant] * 12, gap=3)
    crowd = replace(crowd, fighters=(crowd.fighters[1], *crowd.fighters[::2]))
    assert len({each.fighter for each in events_of(crowd, ev.Attacked)}) == 12


def simulated_events(*fighters, fights=10, **scene):
    simulator = Simulator(Setup(replace(encounter(*fighters), **scene), "1"))
    played = [simulator.fight(number, "Test") for number in range(fights)]
    for fight in played:
        assert chronicle_of(read_json(encode(fight).decode()).document).log
    return [event for fight in played for turn in fight.turns for event in turn.events]


def test_casters_cast_and_a_troll_frightens_regenerates_and_is_stupid():
    mage = caster("aura-of-protection", "fire-ball", "magic-lock", side="a")
    events = simulated_events(mage, fighter("b", 1, side="a", ws=60), creature("troll", 0, -30))
    assert {each.spell for each in events if isinstance(each, ev.SpellBegun)} == {0, 1}
    assert {"fear", "stupidity"} <= {each.purpose for each in events if isinstance(each, ev.Tested)}
    assert any(isinstance(each, ev.Healed) for each in events)


@pytest.mark.parametrize(("spell", "lost"), [("steal-mind", 0), ("cure-light-injury", 5)])
def test_a_caster_hinders_foes_and_heals_the_badly_hurt(spell, lost):
    friend = fighter("b", 1, side="a", i=1, sheet={"wounds_lost": lost})
    events = simulated_events(caster(spell, side="a"), friend, fighter("c", 0, -9), fights=1)
    begun = next(each for each in events if isinstance(each, ev.SpellBegun))
    assert begun.target == ("b" if lost else "c")


def test_a_short_run_into_melee_is_a_charge():
    events = simulated_events(fighter("a", i=60), fighter("b", 0, -3, "S"), fights=1)
    assert ("charge", 10) in next(each for each in events if isinstance(each, ev.Tested)).parts


@pytest.mark.parametrize("door", ["closed", None])
def test_fighters_meet_through_a_door_and_not_through_a_wall(door):
    room = (
        Wall(0, 0, 3, 0),
        Wall(3, 0, 3, 3),
        Wall(3, 3, 0, 3),
        Wall(0, 3, 0, 1),
        Wall(0, 1, 0, 0, door),
    )
    events = simulated_events(fighter("a", 2, 2), fighter("b", 3, 2), walls=room, fights=2)
    assert any(isinstance(each, ev.Attacked) for each in events) == bool(door)
