from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.book_figures import (
    answered,
    bound,
    completed_bearer,
    figure_name,
    figures_wanted,
)
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.declaration import allowance, breaches, first_declaration
from escarmouche.bloodlust.forge import completed, works_at_once
from escarmouche.bloodlust.god_weapon import Condition, GodWeapon, Limits, Power, Weapon
from escarmouche.bloodlust.record import written_back
from escarmouche.common.errors import InputError
from escarmouche.common.sums import total
from support.bloodlust import Tracker, bearer

POWERS = shipped("powers")


def armed(*powers, **fields):
    held = (POWERS[each].as_power() if isinstance(each, str) else each for each in powers)
    return bearer(god_weapon=GodWeapon(name="God", host="Blade", powers=tuple(held)), **fields)


def limited(power, **limits):
    return bound(power, Condition(name="If"), Limits(**limits))


def to_the_next_round(fight, die=98):
    """Every blow misses."""
    fight.next() if not fight.state.phase else None
    while fight.state.phase:
        fight.next(*[die] * (fight.state.due[0][1] in ("attack", "shot")))
    return fight


def test_the_example_of_the_house_rules_comes_from_the_weapon():
    hero = armed(
        "principal-multiple-normal-attacks", "principal-multiple-offensive-combinations", speed=12
    )
    said = first_declaration(hero)
    assert (said.attacks, said.parries + said.dodges, allowance(hero, said).parry) == (3, 2, -50)
    assert Tracker(hero).ranks() == [12, 7, 2]
    assert list(breaches(hero, replace(said, attacks=4)))
    assert first_declaration(replace(hero, god_weapon=None)).attacks == 1


def test_a_power_stored_without_its_effect_has_it_in_a_new_fight():
    bare = Power(name="Combinaisons offensives multiples")
    assert Tracker(armed(bare)).state["a"].said.attacks == 2


def test_every_drawn_weapon_has_a_power_that_works():
    random = Random(5)
    weapons = [completed(GodWeapon(name="God"), POWERS, random) for _ in range(200)]
    assert all(any(map(works_at_once, each.powers)) for each in weapons)


def test_a_figure_is_wanted_until_it_is_given():
    hero = armed("exotic-increased-protection")
    (entry,) = figures_wanted(hero.powers, POWERS)
    known = POWERS | {entry.id: answered(entry, {"protection": 4})}
    done = completed_bearer(hero, known)
    assert total(sheet.protection(done)) - total(sheet.protection(hero)) == 4
    assert figures_wanted(done.powers, known) == []
    with pytest.raises(InputError, match="out of range"):
        answered(POWERS["exotic-luck"], {"uses": -1})


@pytest.mark.parametrize(
    "entry", [each for each in POWERS.values() if each.asks], ids=lambda e: e.id
)
def test_each_figure_that_is_asked_for_is_named_and_can_be_stored(entry):
    done = answered(entry, {path: "K" if path == "column" else 3 for path in entry.asks})
    assert all(map(figure_name, entry.asks))
    assert (done.effect, done.limits) != (entry.effect, entry.limits)


def test_changing_weapons_costs_eight_ranks():
    sword = Weapon(name="Sword", initiative=0, column="D")
    hero = bearer(12)
    fight = Tracker(replace(hero, weapons=(*hero.weapons, sword)))
    assert fight.say("a", weapon=1).ranks() == [12]
    to_the_next_round(fight)
    assert fight.say("a", weapon=0).ranks() == [4]
    assert fight.say("a", drawing=0).ranks() == [4]
    assert fight.say("a", weapon=1).ranks() == [12]


def test_being_shaken_weighs_on_an_attack_once():
    fight = Tracker(bearer(14), bearer(10)).say("a", drawing=1).next().next(98)
    fight.do(ev.CallStun("a"), 15).next(98)
    assert fight.chance == 60 - 25 + fight.state.duels["normal"].against["normal"]
    assert fight.ranks() == [14]


def test_only_an_attack_gains_from_one_that_was_too_slow():
    fight = Tracker(armed(Power(name="Light", kind="utility"), speed=2), bearer(10)).say(
        "a", tactic="brutal"
    )
    to_the_next_round(fight).say("a", power=0)
    assert fight.ranks() == [total(sheet.power_rank(fight.state["a"].character, "utility")), 2]


@pytest.mark.parametrize(
    ("parry", "dodge", "chosen"), [(5, 50, (0, 1)), (50, 5, (1, 0)), (9, 9, (1, 0))]
)
def test_the_better_defence_is_the_default(parry, dodge, chosen):
    said = first_declaration(replace(bearer(), skills={"parry": parry, "dodge": dodge}))
    assert (said.parries, said.dodges) == chosen


@pytest.mark.parametrize("has_a_blade", [True, False])
def test_after_a_crossbow_shot_the_declaration_can_be_played(has_a_blade):
    crossbow = Weapon(name="Arbalest", initiative=0, column="F", ranges=(1, 2, 3, 4), reload=1)
    hero = bearer(12)
    fight = Tracker(replace(hero, weapons=(crossbow, *hero.weapons * has_a_blade)))
    to_the_next_round(fight.say("a", tactic=None, shot="b"))
    assert fight.ranks() == ([4] if has_a_blade else [])
    with pytest.raises(InputError, match="not loaded"):
        fight.say("a", shot="b")
    assert to_the_next_round(fight).state["a"].said.shot == ("" if has_a_blade else "b")


def test_one_who_joins_in_mid_round_attacks_in_the_next():
    fight = Tracker(bearer()).next()
    fight.do(ev.Join(ev.Fighter(label="late", side="False", character=bearer())))
    assert to_the_next_round(fight).ranks("late") == [10]


def test_death_and_bleeding_reach_the_sheet_and_the_next_fight():
    hero = bearer()
    fight = Tracker(hero).do(ev.CallHaemorrhage("a"), 95)
    bleeding = written_back(hero, fight.state["a"])
    assert Tracker(bleeding).ranks() == [0]
    dead = written_back(hero, fight.do(ev.SetDead("a")).state["a"])
    assert dead.dead
    with pytest.raises(InputError, match="is dead"):
        Tracker(dead)


def test_a_weapon_takes_all_that_it_gave_to_the_foe_who_picks_it_up():
    fight = Tracker(
        armed(Power(name="Edge", damage=3, initiative=4, protection=2)), bearer(), bearer()
    )
    fight.do(ev.SetDead("a")).do(ev.PassWeapon("a", "b"))
    old, new = fight.state["a"].character, fight.state["b"].character
    assert (old.weapons, total(sheet.protection(new)) - total(sheet.protection(old))) == ((), 7)
    assert new.god_weapon.bearers[0].died
    assert fight.ranks("b") == [10 + 4 - 8]
    assert total(sheet.attack_column(new, fight.state["b"].weapon, "normal")) == 3 + 3


def test_a_taker_drops_his_own_weapon_and_loses_the_rest_of_the_round():
    fight = Tracker(armed(speed=12), armed(), bearer(1)).next().do(ev.PassWeapon("a", "b"))
    assert (list(fight.state.dropped), fight.ranks("a"), fight.ranks("b")) == (["b"], [], [])
    assert to_the_next_round(fight).ranks("b") == [10]
    assert fight.do(ev.PassWeapon("b", "a")).state.dropped == {}


@pytest.mark.parametrize(("people", "column"), [("thunk", "G"), ("piorad", "D")])
def test_a_power_spares_those_that_its_condition_names(people, column):
    hero = armed(limited(Power(name="Edge", damage=3), only_on=("thunk",)))
    assert Tracker(hero, bearer(0, people=people)).next().next(15).blow[0] == column


def test_a_delayed_power_works_from_its_round():
    fight = Tracker(armed(limited(Power(name="Haste", initiative=5), delay=1)))
    assert fight.next().ranks() == [10]
    assert to_the_next_round(fight).ranks() == [15]


@pytest.mark.parametrize(("roll", "rank"), [(40, 15), (41, 10)])
def test_a_power_that_works_at_random_is_rolled_once(roll, rank):
    fight = Tracker(armed(limited(Power(name="Haste", initiative=5), chance=40))).next(roll)
    assert to_the_next_round(fight).next().ranks() == [rank]


def test_a_power_is_paid_for_in_life_and_another_gives_it_back():
    ward = limited(Power(name="Ward", kind="defensive", protection=1), life=5)
    fight = Tracker(armed(ward, Power(name="Mend", regenerates=2))).say("a", power=0)
    assert to_the_next_round(fight).state["a"].lost == 3


def test_a_ritual_is_waited_for_before_each_use():
    fight = Tracker(
        armed(limited(Power(name="Ward", kind="defensive", protection=1, rounds=3), delay=1))
    )
    to_the_next_round(fight.say("a", power=0))
    assert fight.state["a"].effects == ()
    assert to_the_next_round(fight).state["a"].effects


def test_luck_rolls_again_and_a_critical_dodge_saves():
    lucky = armed(Power(name="Luck", rerolls=True, uses=1))
    nimble = armed(Power(name="Slip", betters_defence="dodge", uses=1), speed=0)
    fight = Tracker(lucky, nimble).say("b", dodges=1).next().next(98, "0", 15, 98, "0")
    assert [each.character.powers[0].used for each in fight.state.fighters.values()] == [1, 1]
    assert fight.state["b"].lost == 0


def test_missiles_do_not_hurt_one_who_is_proof_against_them():
    bow = Weapon(name="Bow", initiative=0, column="Q", ranges=(1, 2, 3, 4))
    fight = Tracker(replace(bearer(), weapons=(bow,)), armed("exotic-invulnerability-to-missiles"))
    assert fight.say("a", shot="b").next().next(19).last(ev.Hurt).lost == 0


def test_multiple_parries_count_as_one_defence():
    hero = armed(Power(name="Wall", repeats={"parry": 3}))
    said = first_declaration(hero)
    assert (said.parries, list(breaches(hero, said))) == (3, [])
    assert list(breaches(hero, replace(said, dodges=1)))


def test_a_roll_of_control_and_a_switch_are_logged():
    fight = Tracker(armed(Power(name="Haste", initiative=5))).do(ev.RollControl("a"), 99)
    assert "Rolled 99: failure" in fight.log[-2]
    assert fight.do(ev.SwitchPower("a", 0, False)).ranks() == [10]
