import pytest
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.declaration import first_declaration
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.common.errors import InputError
from support.bloodlust import Tracker, bearer


@pytest.mark.parametrize(
    ("stunned", "dice", "lost"), [("b", (15, "left-arm", "on"), 8), ("c", (15,), 25)]
)
def test_in_a_sweep_a_stun_counts_for_its_own_target(stunned, dice, lost):
    fight = Tracker(bearer(column="G"), bearer(0), bearer(0)).do(
        ev.SetFlag(stunned, "stunned", True)
    )
    fight.say("a", tactic="brutal", sweep=True, targets=("b", "c")).next().next(*dice)
    while fight.state.due[0][1] != "sweep":
        fight.next(99)
    assert fight.next(9, *["out"] * (lost > 23)).state["c"].lost == lost


def test_a_lance_strikes_first_in_whichever_round_it_charges():
    fight = Tracker(bearer(10, lance=True), bearer(14, 2)).next().next(99).next(99)
    fight.say("a", charge="mounted")
    assert (fight.state.round, fight.ranks(), fight.ranks("b")) == (2, [10], [8])


def test_a_slow_lance_still_strikes_first_and_its_foe_still_answers():
    fight = Tracker(bearer(10, -7, lance=True), bearer(15)).say("a", tactic="brutal", charge="foot")
    assert (fight.ranks(), fight.ranks("b")) == ([-2], [-4])
    after = fight.next().next(95).next(95).state
    assert (after["a"].said.charge, after["a"].carried, after["b"].carried) == (None, 0, 0)


@pytest.mark.parametrize(("mounted", "dice"), [(False, (12,)), (True, (12, 4))])
def test_the_charge_die_is_only_against_a_rider(mounted, dice):
    fight = Tracker(bearer()).say("b", mounted=mounted).say("a", tactic="brutal", charge="foot")
    events = fight.next().next(*dice).events
    assert any(isinstance(each, ev.RidersDie) for each in events) == mounted


def armed(*keys, **fields):
    weapons = tuple(shipped("weapons")[key].as_weapon() for key in keys)
    return replace(bearer(**fields), weapons=weapons)


@pytest.mark.parametrize(
    ("keys", "host", "attacks_with", "parries_with"),
    [
        (("shield", "dagger", "long-sword"), "Long sword", 2, 0),
        (("shield", "punch", "dagger"), "", 2, 0),
        (("shield", "greatsword"), "", 1, None),
        (("bow", "shield"), "Bow", 1, None),
    ],
)
def test_the_weapons_in_hand(keys, host, attacks_with, parries_with):
    said = first_declaration(armed(*keys, god_weapon=GodWeapon(name="God", host=host)))
    assert (said.weapon, said.parry_weapon) == (attacks_with, parries_with)


def broken_off():
    return Tracker(bearer(), bearer(5)).say("a", move="break-off").next().next(99).next(99).next()


def test_one_who_broke_off_neither_gives_nor_takes_blows():
    fight = broken_off()
    assert (fight.state["a"].away, fight.state["a"].said.tactic) == (True, None)
    with pytest.raises(InputError, match="move or charge"):
        fight.say("a", tactic="normal")
    assert fight.next().next().last(ev.StepTaken).void == "out-of-contact"


@pytest.mark.parametrize(
    ("label", "said", "moves"),
    [
        ("a", {"tactic": "normal", "move": "move"}, 1),
        ("b", {"move": "move"}, 1),
        ("b", {"tactic": "brutal", "charge": "foot"}, 0),
    ],
)
def test_a_move_or_a_charge_makes_contact_again(label, said, moves):
    fight = broken_off().say(label, **said).next()
    for _ in range(moves):
        fight.next()
    assert not fight.next(99).state["a"].away


@pytest.mark.parametrize("stored", [{}, {"reload": None}, {"reload": None, "name": "arbalète"}])
def test_a_crossbow_shoots_one_round_in_three(stored):
    shooter = armed("crossbow")
    shooter = replace(shooter, weapons=(replace(shooter.weapons[0], **stored),))
    fight, shots = Tracker(shooter).say("a", shot="b"), []
    for number in range(1, 6):
        fight.next()
        while fight.state.phase:
            shots += [number] * (fight.state.phase == 2)
            fight.next(99)
    assert shots == [1, 4]


def test_shooting_and_striking_in_one_round_is_warned_of():
    fight = Tracker(armed("bow", "dagger")).say("a", shot="b", move="move").next()
    assert "both shoots and strikes" in " ".join(fight.log)


def test_a_shot_changes_target_but_is_not_called_off_in_mid_round():
    fight = Tracker(armed("bow"), bearer(0), bearer(0)).say("a", shot="b").next()
    with pytest.raises(InputError, match="round has begun"):
        fight.say("a", shot="")
    assert fight.say("a", shot="c").next(12).last(ev.Hurt).fighter == "c"
