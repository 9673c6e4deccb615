from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import short_declarations as short
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.deciding import decide
from escarmouche.bloodlust.god_weapon import GodWeapon, Power
from escarmouche.bloodlust.narration import narrate
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Referee
from support.bloodlust import THREE, Tracker, bearer


def hero(*powers):
    powers = powers or (
        Power(name="Fire", kind="offensive", column="H", targets=2),
        Power(name="Ward", kind="defensive"),
    )
    weapons = tuple(
        shipped("weapons")[key].as_weapon() for key in ("long-sword", "lance", "crossbow")
    )
    return replace(
        bearer(combination=THREE, god_weapon=GodWeapon(name="God", powers=powers)), weapons=weapons
    )


def choose(fight, edit, key, label="a"):
    return fight.do(ev.Declare(label, edit(fight.state, fight.state[label], key))).state[label].said


def test_each_choice_brings_what_it_needs():
    fight = Tracker(hero(), bearer(), bearer(), bearer()).say("a", targets=("c",))
    said = choose(fight, short.with_manoeuvre, "foot")
    assert (said.tactic, said.weapon, said.attacks) == ("brutal", 1, 1)
    said = choose(fight, short.with_manoeuvre, "sweep")
    assert (said.charge, said.weapon, said.targets) == (None, 0, ("c", "b", "d"))
    said = choose(fight, short.with_action, "power:Fire")
    assert (said.tactic, said.sweep, said.targets) == (None, False, ("c", "b"))
    assert (choose(fight, short.with_action, "shot").shot, fight.state["a"].said.power) == (
        "c",
        None,
    )
    said = choose(fight, short.with_action, "quick")
    assert (said.shot, said.attacks) == ("", 3)


def test_fighters_are_paired_off_again_when_a_target_falls():
    fight = Tracker(bearer(), bearer(), bearer())
    for action in short.paired_off(fight.state):
        fight.do(action)
    assert list(short.paired_off(fight.state)) == []
    (again,) = short.paired_off(fight.do(ev.SetLife("b", 0)).state)
    assert (again.fighter, again.declaration.targets) == ("a", ("c",))


@given(st.integers())
def test_any_choices_with_any_powers_play_out(seed):
    random = Random(seed)
    acting = [
        each.as_power() for each in shipped("powers").values() if each.effect != type(each.effect)()
    ]
    fight = Tracker(*(hero(*random.sample(acting, 8)) for _ in range(3)))
    for _ in range(3):
        for label in random.choices("abc", k=6):
            edit, options, current = random.choice(
                [
                    (short.with_action, short.action_options, short.action_of),
                    (short.with_manoeuvre, short.manoeuvre_options, short.manoeuvre_of),
                ]
            )
            with suppress(InputError):
                choose(fight, edit, random.choice(list(options(fight.state[label]))), label)
            assert current(fight.state[label]) in options(fight.state[label])
        number = fight.state.round
        while fight.state.round == number and (
            fight.state.phase or all(map(fight.state.foes_of, "abc"))
        ):
            for event in decide(fight.state, ev.Advance(), Referee(random)):
                assert all("{" not in line.text for line in narrate(fight.state, event))
                fight.state = apply(fight.state, event)
