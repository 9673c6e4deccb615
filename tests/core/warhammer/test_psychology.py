from typing import get_args

import pytest

from escarmouche.common.errors import RuleError
from escarmouche.common.sums import total
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import MapChange, Wall, swung
from escarmouche.warhammer.fight.combat.attack_plan import plan_attack
from escarmouche.warhammer.traits import TraitId, traits
from support.fights import Bout, creature, fighter

PASS, FAIL, BODY = 1, 100, 6


def hero(*traits, race="human", **more):
    sheet = {"traits": traits, "race": race, **more.pop("sheet", {})}
    return fighter("hero", **{"i": 60, "sheet": sheet, **more})


def purposes(bout):
    return [each.purpose for each in bout.of(ev.Tested)]


def next_round(bout, *dice):
    return bout.until_the_end().do(do.NextRound(), *dice)


def test_fear_is_tested_each_round_until_one_success_and_leaves_only_the_parry():
    bout = Bout(hero(options={"defence": "ask"}), creature("skeleton", 0, -1), dice=[FAIL])
    assert bout.state.acting == ["skeleton"]
    with pytest.raises(RuleError, match="no state to move"):
        bout.do(do.Move("hero", 1, 0, "N"))
    bout.do(do.Attack("skeleton", "hero"), BODY, 1, "parry", PASS, 6)
    assert next_round(bout, PASS).state.acting == ["hero"]
    assert not next_round(bout).of(ev.Tested)


@pytest.mark.parametrize(
    ("victim", "cause", "is_tested"),
    [
        (hero(), "ogre", True),
        (hero(sheet={"size": "large"}), "ogre", False),
        (hero("undead"), "skeleton", False),
        (hero("immune-to-psychology"), "ogre", False),
        (creature("goblin", side="a"), "elf", True),
        (creature("goblin", side="a"), "human", False),
        (hero("afraid-of: Rats"), "rat", True),
    ],
)
def test_who_fears_whom(victim, cause, is_tested):
    bout = Bout(victim, creature(cause, 5, 5), dice=[PASS] * is_tested)
    assert purposes(bout) == ["fear"] * is_tested


def test_a_foe_frightens_only_once_he_is_met():
    door = Wall(2, -9, 2, 9, "closed")
    bout = Bout(
        hero(),
        creature("ogre", 5, 0),
        scene={"walls": (door,), "fog": ((5, 0, 2), (5, 1, 2))},
        dice=[],
    )
    bout.do(do.Remap(swung(door)))
    bout.do(do.Remap(MapChange(revealed=((5, 0, 1),))), FAIL)
    assert bout.state.acting == ["ogre"]
    assert purposes(bout.do(do.Join((creature("skeleton", 0, 4),)))) == []
    assert purposes(next_round(bout, PASS)) == ["fear"]


def test_a_scene_can_leave_minds_to_the_game_master():
    assert not Bout(hero(), creature("ogre", 5, 5), scene={"minds": False}, dice=[]).of(ev.Tested)


def test_terror_leaves_him_helpless_and_mad_until_its_cause_is_gone():
    bout = Bout(hero(), creature("greater-daemon", 0, -2), dice=[FAIL, 4])
    assert (bout["hero"].weapon, bout["hero"].insanity_gained) == (None, 4)
    assert plan_attack(bout.state, do.Attack("greater-daemon", "hero")).doubled == "prone"
    assert "terror" in next_round(bout)["hero"].influences
    assert next_round(bout.do(do.Leave("greater-daemon"))).state.acting == ["hero"]


def test_frenzy_adds_to_damage_takes_from_it_and_ignores_fear():
    bout = Bout(
        hero("frenzy", options={"defence": "parry"}), creature("skeleton", 0, -1), dice=[FAIL]
    )
    assert total(plan_attack(bout.state, do.Attack("hero", "skeleton")).damage.fixed) == 4
    assert plan_attack(bout.state, do.Attack("skeleton", "hero", free=True)).damage.fixed[-1] == (
        "target",
        -1,
    )
    with pytest.raises(RuleError):
        bout.do(do.Flee("hero"))


def test_a_bear_risks_frenzy_once_wounded():
    bout = Bout(hero(), creature("bear", 0, -2), dice=[])
    assert "frenzy" in bout.do(do.Attack("hero", "bear"), BODY, 3, FAIL)["bear"].influences


@pytest.mark.parametrize("race", ["Orc", "Orque", "gobelin"])
def test_hatred_counts_against_its_kin_alone_and_ends_with_them(race):
    dwarf = hero(race="dwarf", sheet={"psychology": ("hatred-goblinoids",)})
    foes = fighter("kin", 0, -1, side="b", sheet={"race": race}), fighter("man", 1, -1, side="b")
    bout = Bout(dwarf, *foes, dice=[FAIL])
    plans = (plan_attack(bout.state, do.Attack("hero", each)) for each in ("kin", "man"))
    assert [total(each.damage.fixed) for each in plans] == [4, 3]
    assert not next_round(bout.do(do.Leave("kin")))["hero"].influences


def test_animosity_is_tested_against_foes_of_another_kind_only():
    assert not Bout(creature("orc"), creature("goblin", 2, 0), hero(x=5), dice=[]).of(ev.Tested)
    assert not Bout(creature("orc"), creature("orc", 2, label="b", side="b"), dice=[]).of(ev.Tested)
    bout = Bout(creature("orc"), creature("goblin", 2, side="b"), dice=[FAIL, PASS])
    assert "orc: Provoked (other goblinoids), this round. Attacks them at once." in bout.log


@pytest.mark.parametrize(
    ("roll", "state", "phases"),
    [
        (20, "blank", 3),
        (21, "dazed", 3),
        (60, "hesitant", 3),
        (80, "slow-witted", 1),
        (81, "lashing-out", 3),
    ],
)
def test_a_stupid_troll_rolls_each_round(roll, state, phases):
    bout = Bout(hero("fearless"), creature("troll", 0, -2), dice=[FAIL, 70])
    troll = next_round(bout, roll)["troll"]
    assert (list(troll.influences), len(troll.slots)) == (["stupidity", state], phases)


def test_a_wound_rouses_a_blank_troll_and_one_that_lashes_out_strikes_friends():
    bout = Bout(hero("fearless"), creature("troll", 0, -2), creature("orc", -1, -1), dice=[FAIL, 1])
    next_round(bout.do(do.Attack("hero", "troll"), BODY, 2), 1, 61).until("troll")
    assert bout.do(do.Attack("troll", "orc", approach=True), FAIL).of(ev.Attacked)


def test_what_cannot_be_computed_is_recalled_once_for_each_kind_at_its_moment():
    harpies = creature("harpy", 3), creature("harpy", 4, label="other")
    bout = Bout(hero("fearless"), *harpies, creature("skeleton", 0, -1), dice=[])
    assert [(each.fighter, each.trait) for each in bout.of(ev.Reminded)] == [
        ("harpy", "flight"),
        ("skeleton", "stupidity: uncontrolled"),
    ]
    assert bout.do(do.Attack("hero", "skeleton"), BODY, 1).of(ev.Reminded)[0].trait == "instability"


def test_a_troll_that_turns_slow_witted_mid_round_keeps_one_attack():
    bout = Bout(
        hero("fearless"), creature("troll", 0, -2), scene={"fog": ((0, -2, 2), (0, -1, 2))}, dice=[]
    )
    bout.do(do.Remap(MapChange(revealed=((0, -1, 2),))), FAIL, 70)
    assert bout.log[-1] == "troll will not act at 6 / 2."


def test_the_typed_trait_ids_are_those_of_the_table():
    assert set(get_args(TraitId)) == set(traits())
