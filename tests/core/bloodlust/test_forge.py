from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.bloodlust import forge
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.common.errors import InputError

POWERS = shipped("powers")


def forged(*keys, **fields):
    god = GodWeapon(name="God", **fields)
    for key in keys:
        if key.startswith("condition"):
            god = forge.with_condition(god, len(god.powers) - 1, POWERS[key])
        else:
            god = forge.with_power(god, POWERS[key], POWERS)
    return god


@pytest.mark.parametrize(
    ("table", "rows", "last"),
    [
        ("principal", 49, 98),
        ("secondary", 49, 98),
        ("condition", 49, 98),
        ("exotic", 99, 99),
        ("limitation", 51, 100),
    ],
)
def test_each_table_covers_its_rolls_once(table, rows, last):
    spans = sorted({(each.low, each.high) for each in POWERS.values() if each.table == table})
    assert len(spans) == rows
    assert [roll for low, high in spans for roll in range(low, high + 1)] == [*range(1, last + 1)]


def test_either_die_may_be_the_units():
    assert [each.name.en for each in forge.drawn("exotic", 83, POWERS)] == [
        "Flame jet",
        "Composition: Stone of Œphis",
    ]
    assert len(forge.drawn("exotic", 100, POWERS)) == 99


def test_a_condition_never_takes_a_price_below_5():
    power = forged("exotic-acid", "condition-does-not-work-on-men").powers[0]
    assert (power.cost, forge.without_condition(power).cost) == (5, 15)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (["principal-increased-strength-1", "principal-increased-strength-3"], "twice"),
        (["exotic-light"] * 5, "at most 4"),
        (["limitation-curse"] * 3, "at most 2"),
        (["limitation-curse", "condition-nudity"], "takes no condition"),
        (["exotic-flight", "condition-nudity", "condition-offering"], "only one"),
    ],
)
def test_what_a_new_weapon_cannot_have(keys, words):
    with pytest.raises(InputError, match=words):
        forged(*keys)


def test_a_weapon_that_has_grown_is_past_the_limits_of_creation():
    assert len(forged(*["exotic-light"] * 5, points=120).powers) == 5


def test_a_limitation_brings_a_weapon_back_within_its_points():
    keys = ["exotic-possession", "exotic-flame-jet"]
    assert "5 over its 100" in str(forge.excess(forged(*keys), host_value=25))
    assert forge.excess(forged(*keys, "limitation-curse-mild"), host_value=25) is None


def test_a_description_goes_back_to_the_entry():
    entry = POWERS["exotic-flame-jet"]
    kept = forge.described(entry, replace(entry.as_power(), column="H", note="Hot"))
    assert (kept.as_power().column, kept.as_power().note, kept.cost) == ("H", "Hot", 40)


@given(st.integers(), st.sampled_from([0, 15, 25]))
def test_a_drawn_weapon_spends_its_points_within_the_limits(seed, host):
    god = forge.completed(forged("exotic-flight"), POWERS, Random(seed), host)
    tables = Counter(each.table for each in god.powers)
    assert (forge.points_left(god, host), god.powers[0].cost) == (0, 30)
    assert (tables["exotic"] <= 4, tables["limitation"] <= 2) == (True, True)
    assert len({(each.table, POWERS[each.entry].low) for each in god.powers}) == len(god.powers)
    assert all(each.cost >= 5 for each in god.powers if each.table != "limitation")


def test_the_command_gives_the_same_weapons_for_a_seed(cli):
    first, again, text = (
        cli("roll-weapon", "--count", 3, "--seed", 7, *flags).out
        for flags in (["--json"], ["--json"], [])
    )
    weapons = msgspec.json.decode(first, type=list[GodWeapon])
    assert ([forge.points_left(each) for each in weapons], first) == ([0] * 3, again)
    assert weapons[2].powers[0].name in text
