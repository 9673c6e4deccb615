"""Stunning, disarming, grappling, surprise, healing in a fight, and the touch of spirits."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.turns import Asked, Attempt, take_turn
from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.character.resting import Rest, rested
from escarmouche.warhammer.effects.kinds.healing import Healing
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import MapChange, Wall, swung
from escarmouche.warhammer.fight.combat.attack import open_defences
from escarmouche.warhammer.fight.combat.attack_plan import plan_attack
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.record import begun, chronicle_of
from escarmouche.warhammer.fight.write_back import written_back
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.odds.manoeuvre import manoeuvre_chance
from escarmouche.warhammer.simulation.standing_in import routine
from support.fights import SWORD, Bout, caster, creature, encounter, fighter, item

HIT, MISS = 1, 100


def melee(*skills, foe=None, **foes):
    hero = fighter("a", i=60, ws=50, s=4, sheet={"skills": skills})
    return Bout(hero, foe or fighter("b", y=-1, facing="S", t=3, i=10, **foes))


def chances(bout):
    return [sum(amount for _, amount in each.parts) for each in bout.of(ev.Tested)]


def move(kind, **options):
    return do.Attack("a", "b", manoeuvre=kind, **options)


@pytest.mark.parametrize(("skills", "expected"), [((), [30, 20]), (("strike-to-stun",), [50, 40])])
def test_stunning_is_five_for_each_wound_past_the_helmet(skills, expected):
    bout = melee(*skills, gear=[SWORD, item("pot-helmet")]).do(move("stun"), HIT, 5, HIT, 3)
    assert chances(bout) == expected  # (4 + 5 − 3 − 2) × 5
    assert (bout["b"].lost, bout["b"].influences["stunned"].until) == (0, 4)
    assert bout["b"].is_prone(bout.state.now) and not bout["b"].can_act(bout.state.now)


def test_the_odds_of_a_stun_are_those_of_the_fight():
    bout = melee(gear=[SWORD, item("pot-helmet")])
    plan, total = plan_attack(bout.state, move("stun")), Fraction(0)
    throws = [((face,), Fraction(1, 8)) for face in range(1, 8)] + [((8, MISS), Fraction(1, 16))]
    throws += [((8, HIT, face), Fraction(1, 128)) for face in range(1, 9)]
    for dice, share in throws:
        played = melee(gear=[SWORD, item("pot-helmet")]).do(move("stun"), HIT, *dice, MISS)
        total += share * Fraction(chances(played)[-1], 100)
    assert manoeuvre_chance(bout.state, plan, bout["b"], None) == total * Fraction(30, 100)


def test_disarming_takes_the_skill_and_two_rolls():
    with pytest.raises(RuleError, match="lacks the Disarm skill"):
        melee().do(move("disarm"))
    assert melee("disarm").do(move("disarm"), HIT, MISS)["b"].weapon == 0
    bout = melee("disarm")
    plan = plan_attack(bout.state, move("disarm"))
    assert manoeuvre_chance(bout.state, plan, bout["b"], None) == Fraction(1, 4)
    bout.do(move("disarm"), HIT, HIT, 7)
    assert (bout["b"].weapon, bout["b"].dropped, bout["b"].lost) == (None, {0}, 0)
    with pytest.raises(InputError, match="holds no weapon"):
        melee("disarm", foe=creature("wolf", y=-1, label="b")).do(move("disarm"))


def test_a_hold_binds_both_until_one_is_out_of_it():
    assert chances(melee().do(move("grapple"), 20, MISS)) == [30]
    bout = melee("wrestling").do(move("grapple"), HIT)
    assert (set(bout["a"].influences), set(bout["b"].influences)) == ({"holding"}, {"held"})
    with pytest.raises(RuleError):
        bout.until("b").do(do.Attack("b", "a"))
    bout.do(do.BreakFree("b"), 0, MISS)
    assert chances(bout) == [bout["b"].sheet["s"] * 10] and bout["b"].influences
    bout.until("b").do(do.BreakFree("b"), 25, 25)
    assert not (bout["a"].influences or bout["b"].influences)


def test_a_script_gives_the_figures_of_its_own_book():
    fight = api.begin(encounter(fighter("a", i=60), fighter("b", y=-1)))
    grapple = {"action": "attack", "fighter": "a", "target": "b", "manoeuvre": "grapple"}
    with pytest.raises(InputError, match="How much WS"):
        api.play(fight, grapple)
    assert "to grapple" in " ".join(
        api.log(api.play(fight, grapple, figures={"grapple-penalty": 20}))
    )


def test_the_surprised_neither_act_nor_defend_in_the_first_round():
    foe = fighter("b", y=-1, facing="S", i=90, a=2, sheet={"skills": ("dodge-blow",)})
    bout = Bout(fighter("a", i=20), foe, scene={"surprised": "b"})
    assert bout.state.acting == ["a"] and not open_defences(bout.state, bout["b"])
    assert bout.do(do.Pass("a")).do(do.NextRound()).state.acting == ["b"]


def ward(lost=4, skills=("heal-wounds",), gear=(SWORD,), x=1):
    healer = fighter("a", i=60, a=2, int=40, gear=gear, sheet={"skills": skills})
    patient = fighter("p", x=x, side="a", w=10, i=5, sheet={"wounds_lost": lost})
    return Bout(healer, patient, fighter("b", y=-9, i=1))


def test_healing_takes_a_healer_a_test_and_an_attack_and_comes_once():
    with pytest.raises(RuleError, match="Nobody with Heal Wounds"):
        ward(skills=()).do(do.Treat("p"))
    with pytest.raises(RuleError, match="out of reach"):
        ward(x=3).do(do.Treat("p", "a"))
    bout = ward().do(do.Treat("p"), 40, 3)
    assert (bout["p"].lost, bout["a"].slots[0].use) == (1, "used")
    assert written_back(bout["p"].entry.character, bout["p"]).tended
    for tried in (bout, ward().do(do.Treat("p"), 41)):
        with pytest.raises(RuleError, match="tended once"):
            tried.do(do.Treat("p", "a"))


def test_heavy_wounds_regain_nothing_at_once_but_then_mend_with_rest():
    patient = ward(lost=9).do(do.Treat("p"), HIT)["p"]
    assert patient.lost == 9
    assert rested(written_back(patient.entry.character, patient), Rest(3)).wounds_lost == 6


def test_a_potion_is_used_up():
    bout = ward(skills=(), gear=[Item(name="Red flask", effects=(Healing("D6"),))])
    bout.do(do.Treat("p", "a", item=0), 6)
    assert (bout["p"].lost, bout["a"].character.gear[0].count) == (0, 0)
    with pytest.raises(InputError, match="Nothing says what Healing potion heals"):
        ward(gear=[item("healing-potion")]).do(do.Treat("p", "a", item=0))


def haunted(key, **scores):
    return Bout(creature(key, y=-1, label="a"), fighter("b", i=1, **scores))


def test_a_ghost_scares_and_a_wight_drains():
    bout = haunted("ghost", ld=40).do(do.Attack("a", "b"), HIT, 31)
    assert (bout["b"].lost, chances(bout)[-1]) == (0, 30) and "fleeing" in bout["b"].influences
    bout = haunted("wight", s=2).do(do.Attack("a", "b"), HIT, 4)
    victim = bout["b"]
    assert (victim.lost, victim.sheet["s"], bout["a"].sheet["s"]) == (0, 1, 1)
    assert not rested(written_back(victim.entry.character, victim), Rest(1)).injuries
    assert bout.until("a").do(do.Attack("a", "b"), HIT, 4)["b"].status == "dead"


def test_a_spectre_paralyses():
    bout = haunted("spectre").do(do.Attack("a", "b"), HIT, 1, MISS, 7)
    assert bout["b"].influences["frozen"].until == 43


def test_hatred_adds_to_a_shot_as_the_log_promises():
    bout = Bout(fighter("a", gear=[item("bow")], i=60), creature("orc", y=-4, label="b"))
    hatred = replace(influence("hatred"), key="hatred: goblinoids", against="goblinoids")
    bout.do(do.Affect(("a",), hatred))
    assert ("effects", 1) in plan_attack(bout.state, do.Attack("a", "b")).damage.fixed


def test_the_provoked_must_attack_those_who_provoke_them():
    bout = Bout(fighter("a", i=60), creature("orc", y=-1), fighter("b", x=1, y=-1, side="foes"))
    provoked = replace(influence("animosity"), key="animosity: goblinoids", against="goblinoids")
    bout.do(do.Affect(("a",), provoked))
    with pytest.raises(RuleError, match="must attack orc"):
        bout.do(do.Attack("a", "b"))
    bout.do(do.Attack("a", "b", forced=True), MISS)


def test_the_prone_do_not_walk():
    with pytest.raises(RuleError, match="no state to move"):
        melee().do(do.SetCondition("b", "prone", True)).do(do.Move("b", 3, 3, "N"))


def house(door):
    corners = [(0, 0), (6, 0), (6, 6), (0, 6), (0, 3)]
    walls = [Wall(*one, *other) for one, other in pairwise(corners)]
    return {"walls": (*walls, Wall(0, 3, 0, 2, door), Wall(0, 2, 0, 0))}


def test_one_who_flees_runs_and_does_not_vanish_from_a_house():
    def inside(door):
        runner = fighter("a", 3, 3, i=60, sheet={"npc": True})
        return Bout(runner, fighter("b", 5, 5, i=1), scene=house(door))

    shut_in = inside("closed").do(do.Flee("a")).do(do.EndRound())
    assert shut_in["a"].status == "fighting" and shut_in["a"].stance[2:4] == (0, 0)
    with pytest.raises(InputError, match="no way"):
        inside("closed").do(do.Flee("a", to=(-3, 2)))
    away = inside("open").do(do.Flee("a", to=(-3, 2)))
    assert (away["a"].status, away["a"].stance[2:4]) == ("fighting", (-3, 2))
    assert away.do(do.EndRound())["a"].status == "fled"


def test_a_spell_cast_before_the_fight_still_ends():
    edge = Spell(name="Keen", duration="2 rounds", effects=(ScoreChange("ws", 10),), in_force=True)
    bout = Bout(caster(edge, ws=40), fighter("b", y=-1))
    scores = [bout["mage"].sheet["ws"]]
    scores += [bout.do(do.EndRound())["mage"].sheet["ws"] for _ in range(2)]
    assert scores == [50, 50, 40]


def test_a_spell_does_not_pass_a_door_that_closed_meanwhile():
    door = Wall(2, -9, 2, 9, "open")
    bout = Bout(caster("fire-ball", a=2), fighter("b", x=5, i=50), scene={"walls": (door,)})
    bout.do(do.Cast("mage", 0, "b")).do(do.Remap(swung(door))).do(do.Pass("b"))
    assert (bout.of(ev.SpellEnded)[0].outcome, bout["b"].lost) == ("lost", 0)


def test_a_window_stops_people_but_not_arrows():
    scene = {"walls": (Wall(-40, 0, 40, 0, window=True),)}
    bout = Bout(fighter("a", gear=[item("bow")], i=60), fighter("b", y=-3), scene=scene)
    with pytest.raises(RuleError, match="in the way"):
        bout.do(do.Move("a", 0, -1, "N"))
    assert bout.do(do.Attack("a", "b"), MISS).of(ev.Tested)


def test_real_dice_that_are_due_together_are_asked_together():
    heroes = [fighter(name, x=x, side="heroes") for x, name in enumerate("abc")]
    scene = encounter(*heroes, creature("skeleton", y=-3))
    fight = begun(replace(scene, real_dice=("heroes",), fog=((-5, -3, 10),)))
    reveal = Attempt(do.Remap(MapChange(revealed=((-5, -3, 10),))), 1)
    asked = take_turn(fight, chronicle_of(fight), reveal, Random(1))
    assert isinstance(asked, Asked) and "faced with: skeleton" in asked.so_far[-1].text.lower()
    due = [asked.question, *asked.others]
    assert [(each.blank.fighter, each.blank.purpose) for each in due] == [*product("abc", ["fear"])]
    answered = asked.attempt.with_answers(*(replace(each.blank, value=HIT) for each in due))
    assert len(take_turn(fight, chronicle_of(fight), answered, Random(1)).turns) == 2


def test_the_stunned_can_be_looted_and_a_ghost_cannot_be_held():
    bout = melee(gear=[SWORD])
    assert not bout.state.is_at_their_mercy(bout["b"])
    bout.do(move("stun"), HIT, 5, HIT, 3)
    assert bout.state.is_at_their_mercy(bout["b"])
    with pytest.raises(RuleError, match="no body"):
        melee(foe=creature("ghost", y=-1, label="b")).do(move("grapple"), 0)


@pytest.mark.parametrize(("yards", "action"), [(2, do.Ready), (12, do.Attack)])
def test_a_disarmed_foe_only_takes_back_a_weapon_within_reach(yards, action):
    foe = fighter("b", y=-1, facing="S", i=10, sheet={"npc": True})
    bout = melee("disarm", foe=foe).do(move("disarm"), HIT, HIT, yards).until("b")
    assert type(next(iter(routine(bout.state, Random(1))(bout.state)))) is action


def test_no_healing_is_spent_on_the_unhurt():
    cure = Spell(name="Cure", cost="3", effects=(Healing("D6"),))
    potion = Item(name="Potion", effects=(Healing("D6"),))
    bout = Bout(caster(cure, gear=[potion]), fighter("b", y=-5, i=10))
    for action in (do.Cast("mage", 0), do.Treat("mage", "mage", 0)):
        with pytest.raises(RuleError, match="unhurt"):
            bout.do(action)
