import pytest
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.god_weapon import GodWeapon, Power, Weapon
from escarmouche.bloodlust.odds import Duel, duel_odds
from escarmouche.bloodlust.record import written_back
from escarmouche.bloodlust.sheet_edits import on_a_new_day, with_weapons
from escarmouche.common.errors import InputError
from escarmouche.common.sums import total
from support.bloodlust import Tracker, bearer

FIST = Weapon(name="Fist", initiative=0, column="B", traits=("bare-handed",))


def wielder(host="Blade", **effect):
    god = GodWeapon(name="God", host=host, powers=(Power(name="Gift", **effect),))
    made = bearer(column="G", god_weapon=god)
    return replace(made, weapons=(*made.weapons, FIST))


def using(*foes, **effect):
    fight = Tracker(wielder(**effect), *foes)
    return (
        fight.say("a", tactic=None, power=0)
        if effect["kind"] == "offensive"
        else fight.say("a", power=0)
    )


def to_the_next_round(fight):
    fight.next()
    while fight.state.phase:
        fight.next(99)
    return fight


@pytest.mark.parametrize("host", ["Blade", ""])
@pytest.mark.parametrize(("weapon", "lost"), [(0, 23), (1, 2)])
def test_damage_is_in_columns_and_for_the_god_weapon_alone(host, weapon, lost):
    fight = Tracker(wielder(host, damage=1)).say("a", weapon=weapon).next().next(19)
    assert fight.state["b"].lost == lost


def test_an_activated_power_does_nothing_until_it_is_used():
    assert Tracker(wielder(kind="offensive", damage=8)).next().next(19).state["b"].lost == 18
    assert total(sheet.protection(wielder(kind="defensive", protection=10))) == 5


def test_a_defensive_power_lasts_its_rounds_and_spends_its_uses():
    fight = using(kind="defensive", protection=10, rounds=2, uses=1).next().next()

    def armour():
        return total(sheet.protection(fight.state["a"].character))

    assert (armour(), fight.next(99).next(99).state.round, armour()) == (15, 2, 15)
    assert "Gift (Armour +10), through round 2" in " ".join(fight.log)
    assert fight.state["a"].said.power is None
    with pytest.raises(InputError, match="no use left"):
        fight.say("a", power=0)
    assert (to_the_next_round(fight).state.round, armour()) == (3, 5)
    after = written_back(fight.state["a"].entry.character, fight.state["a"])
    assert (after.powers[0].used, after.under, on_a_new_day(after).powers[0].used) == (1, (), 0)


@pytest.mark.parametrize(("roll", "lost"), [(14, (0, 10, 10)), (99, (0, 0, 0))])
def test_an_offensive_power_is_rolled_and_aimed(roll, lost):
    fight = using(*[bearer(0)] * 3, kind="offensive", column="H", targets=2, roll="vo", uses=3)
    fight.say("a", targets=("d", "c", "b")).next().next(roll)
    assert tuple(fight.state[each].lost for each in "bcd") == lost
    assert (fight.chance, fight.state["a"].character.powers[0].used) == (55, 1)


def test_an_offensive_power_with_no_column_starts_from_its_host():
    assert using(kind="offensive", damage=2).next().next(3).blow == ("I", 3)


def test_a_power_with_no_figures_leaves_its_name_on_its_target():
    fight = using(kind="offensive", rounds=3).next().next()
    assert [each.effect.name for each in fight.state["b"].effects] == ["Gift"]
    assert "yours to rule" in " ".join(fight.log)
    assert fight.do(ev.EndEffect("b", "Gift")).state["b"].effects == ()


def test_a_power_can_be_for_another_fighter():
    fight = using(kind="defensive", targets=1, characteristics={"fo": 4})
    with pytest.raises(InputError, match="no fighter called"):
        fight.say("a", helped=("z",))
    state = fight.say("a", helped=("b",)).next().next().state
    assert [sheet.characteristic(state[each].character, "fo") for each in "ab"] == [10, 14]


def test_a_wound_drains_and_hinders_but_the_victim_passes_nothing_on():
    victim = replace(wielder(), characteristics=bearer(0).characteristics)
    fight = Tracker(wielder(drains="pe", hinders=10), victim).next().next(15).next(14)
    assert fight.chance == 50
    fight.next().next(14)
    assert (
        sheet.characteristic(fight.state["b"].character, "pe") == victim.characteristics["pe"] - 4
    )
    assert (fight.next(99).chance, fight.state["a"].effects) == (50, ())


@pytest.mark.parametrize(
    ("roll", "choice", "column", "used"), [(12, "0", "H", 1), (92, "0", "G", 1), (12, "", "G", 0)]
)
def test_a_power_betters_one_roll_a_day(roll, choice, column, used):
    fight = Tracker(wielder(betters="normal", uses=1)).next().next(roll, choice)
    assert (fight.blow[0], fight.state["a"].character.powers[0].used) == (column, used)
    fight.next(99).next().next(99, *[""] * (1 - used))


def test_multiple_attacks_are_of_one_tactic():
    fight = Tracker(wielder(doubles="normal")).say("a", attacks=2)
    assert fight.ranks() == [10, 5]
    with pytest.raises(InputError, match="at most 1 attacks"):
        fight.say("a", tactic="quick")


def test_a_critical_on_nine_counts_in_the_fight_and_in_the_odds():
    keen = wielder(critical_on_nine=True)
    assert Tracker(keen).next().next(19).blow == ("H", 9)
    assert duel_odds(Duel(keen, bearer()), "normal").critical * 100 == 12


def test_permanent_powers_on_the_sheet():
    assert total(sheet.skill(wielder(least={"feint": 75}), "feint")) == 75
    assert total(sheet.skill(wielder(least={"feint": 50}), "feint")) == 60
    assert total(sheet.initiative(wielder(initiative=3, dormant=True))) == 10
    assert Tracker(wielder(pain_resistance=True)).do(ev.CallHaemorrhage("a"), 11).ranks() == [10]


def test_the_god_weapon_follows_its_host():
    held = wielder()
    renamed = with_weapons(held, (replace(held.weapons[0], name="Edge"), FIST))
    assert (renamed.god_weapon.host, with_weapons(held, ()).god_weapon.host) == ("Edge", "")
