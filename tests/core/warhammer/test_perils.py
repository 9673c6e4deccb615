import pytest
from msgspec.structs import replace

from escarmouche.common.sums import total
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.resting import Rest, rested
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.effects.kinds.gained_trait import GainedTrait
from escarmouche.warhammer.effects.kinds.harm import Harm
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.magic.influences import Influence, influence
from escarmouche.warhammer.fight.write_back import written_back
from support.builders import armour
from support.fights import SWORD, Bout, creature, fighter

PASS, FAIL, BODY = 1, 100, 6


def alone(**more):
    return Bout(fighter("a", **{"w": 100, **more}))


def hurt(peril, **more):
    return do.Hurt(("a",), peril, **more)


@pytest.mark.parametrize(
    ("action", "dice", "wounds"),
    [
        (hurt("jump", amount=4), (3, PASS), 1),
        (hurt("jump", amount=2), (3,), 0),
        (hurt("fall", amount=4), (3, PASS), 5),
        (hurt("dice", dice="2D6"), (9, 60), 4),
        (hurt("dice", dice="2D6"), (9, 5), 6),
        (hurt("dice", dice="2D6", less="toughness"), (9,), 6),
        (hurt("dice", dice="7", less="nothing"), (), 7),
        (hurt("fire"), (3, 60), 1),
        (hurt("fire", less="weakest"), (3,), 3),
        (hurt("fire", less="weakest"), (4, 10, 4, 11), 8),
        (hurt("oil", less="weakest"), (1, 2), 3),
    ],
)
def test_each_peril_goes_through_what_it_should(action, dice, wounds):
    assert alone(gear=(SWORD, armour("plate"))).do(action, *dice)["a"].lost == wounds


def test_an_acrobat_lands_better_and_a_fall_may_cost_the_weapon():
    bout = alone(sheet={"skills": ("acrobatics",)}).do(hurt("fall", amount=3), 1, 51)
    assert (bout["a"].lost, bout["a"].weapon) == (3, None)


def test_damage_to_many_goes_through_the_fifths():
    bout = Bout(fighter("a"), fighter("b", 3)).do(
        do.Hurt(("a", "b"), dice="D6", less="nothing"), 1, 4, 20, 1
    )
    (critical,) = bout.of(ev.CriticalTaken)
    assert (bout["a"].lost, critical.fighter, critical.location) == (1, "b", "right-arm")


def test_the_flammable_catch_fire_after_five_wounds_in_a_run_of_rounds():
    fire = hurt("fire", less="toughness")
    bout = (
        alone(sheet={"traits": ("flammable",)}).do(fire, 2, 1).do(do.EndRound()).do(do.EndRound())
    )
    assert not bout.do(fire, 2, 1)["a"].influences
    bout.do(do.EndRound()).do(fire, 1, 1)
    assert bout.do(do.EndRound(), 7)["a"].lost == 3 + 3 + 2 + 4
    assert not bout.do(do.Lift("a", "burning")).do(do.EndRound()).of(ev.Harmed)


def test_failed_doses_make_him_drowsy_then_paralysed_then_dead():
    bout = alone().do(hurt("poison", amount=2), 30, 31)
    assert bout["a"].sheet["ws"] == 20
    assert derive(written_back(bout["a"].entry.character, bout["a"]))["ws"] == 20
    assert bout.do(hurt("poison"), 31).state.acting == []
    assert bout.do(hurt("poison"), 31)["a"].status == "dead"


def test_a_troll_regenerates_all_but_its_burns():
    bout = Bout(creature("troll", label="a"))
    bout.do(hurt("dice", dice="3", less="nothing")).do(hurt("fire", less="toughness"), 3)
    assert bout.do(do.EndRound(), 2)["a"].lost == 3
    assert bout.do(do.EndRound(), 6)["a"].lost == 2
    assert not bout.do(do.EndRound()).of(ev.Healed)


def test_a_scorpion_strikes_with_pincers_then_with_its_venomous_tail():
    bout = Bout(creature("giant-scorpion", 0, -2), fighter("a", i=0, w=200))
    blow, held = do.Attack("giant-scorpion", "a"), []
    for dice in ((BODY, 1), (BODY, 1), (BODY, 1, FAIL)):
        held.append(bout["giant-scorpion"].item.name)
        bout.do(blow, *dice)
    assert (held, list(bout["a"].influences)) == (["Pincers", "Pincers", "Tail"], ["drowsy"])


def test_an_infected_wound_reaches_the_sheet_and_heals_at_half_speed():
    bout = Bout(creature("giant-rat", 0, -1), fighter("a", i=0, w=100))
    bout.do(do.Attack("giant-rat", "a"), BODY, 7, 35, FAIL)
    sheet = written_back(bout["a"].entry.character, bout["a"])
    assert [str(each.name) for each in sheet.injuries] == ["Infected wound"]
    assert sheet.wounds_lost - rested(sheet, Rest(days=4)).wounds_lost == 2


@pytest.mark.parametrize(
    ("sword", "wounds"),
    [
        (SWORD, 0),
        (replace(SWORD, mithril=True), 3),
        (replace(SWORD, effects=(GainedTrait("magical"),)), 3),
    ],
)
def test_only_magic_weapons_hurt_some(sword, wounds):
    ghost = fighter("b", 0, -1, "S", sheet={"traits": ("magic-weapons-only",)})
    assert (
        Bout(fighter("a", i=60, gear=[sword]), ghost).do(do.Attack("a", "b"), BODY, 3)["b"].lost
        == wounds
    )


def test_a_fiery_sword_burns_the_flammable_more():
    sword = replace(SWORD, effects=(GainedTrait("fiery"),))
    mummy = fighter("b", 0, -1, "S", w=100, sheet={"traits": ("flammable",)})
    bout = Bout(fighter("a", i=60, gear=[sword]), mummy).do(do.Attack("a", "b"), BODY, 3, 2)
    assert (bout["b"].burnt, list(bout["b"].influences)) == (5, ["burning"])


def test_an_invented_condition_counts_at_once_and_ends_on_time():
    effects = ScoreChange("ws", 20), Harm("1", "nothing", each_round=True)
    drunk = Influence(key="Drunk", name=Term("Drunk"), effects=effects)
    bout = Bout(fighter("a", i=60), fighter("b", 0, -1, "S")).do(do.Affect(("a",), drunk, "2"))
    assert total(bout.do(do.Attack("a", "b"), FAIL).of(ev.Tested)[0].parts) == 50
    assert [bout.do(do.EndRound())["a"].sheet["ws"] for _ in range(3)] == [50, 30, 30]
    assert bout["a"].lost == 2


def test_any_test_for_several_fighters():
    bout = Bout(fighter("a", sheet={"race": "elf"}), fighter("b", 2))
    bout.do(do.TakeTest(("a", "b"), "poison", -10), 40, 21)
    assert bout.log[-2:] == [
        "Poison (a): 30 (T × 10) + 20 (bonuses) − 10 (modifier) = 40. Rolled 40: success.",
        "Poison (b): 30 (T × 10) − 10 (modifier) = 20. Rolled 21: failure.",
    ]


def melee(**a):
    foes = fighter("b", 0, -1, "S", side="b"), fighter("c", 1, -1, "N", side="b")
    return Bout(fighter("a", i=60, w=100, options={"defence": "parry"}, **a), *foes)


def test_fleeing_gives_those_who_face_him_a_free_blow_then_moves_him():
    bout = melee(sheet={"npc": True}).do(do.Flee("a"), 40, 2)
    assert [each.fighter for each in bout.of(ev.Attacked | ev.Moved)] == ["b", "a"]
    assert (bout["a"].lost, bout["a"].status, bout["a"].stance.facing) == (2, "fighting", "S")
    assert 7 < bout["a"].squares_moved <= 8
    assert bout.do(do.EndRound())["a"].status == "fled"


def test_one_who_is_caught_or_who_chooses_to_stays_in_the_fight():
    caught = melee().do(do.Flee("a"), FAIL)
    caught.do(do.Move("b", caught["a"].stance.x + 1, caught["a"].stance.y, "W")).do(do.EndRound())
    staying = melee().do(do.Flee("a"), FAIL).do(do.EndRound(), "stay")
    assert caught.state.acting == staying.state.acting == ["a"]


def test_a_paralysis_that_is_set_by_hand_reaches_the_sheet():
    victim = alone().do(do.Affect(("a",), influence("paralysed")))["a"]
    assert written_back(victim.entry.character, victim).injuries[0].leaves == "prone"
