import datetime

import pytest
from msgspec.structs import replace

from escarmouche.bloodlust import renown, sheet, sheet_rolls
from escarmouche.bloodlust.catalogue import new_skill, of_people, shipped
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.notions import ALL_DESIRES
from escarmouche.bloodlust.sheet_edits import with_tick
from escarmouche.common.sums import total
from support.bloodlust import bearer

NOW = datetime.datetime(2026, 1, 1)


def skills(held):
    return {each.name: each.value for each in held.other_skills}


def test_a_people_gives_its_other_skills_and_what_was_bought_stays():
    peoples = shipped("peoples")
    piorad = of_people(bearer(other_skills=(new_skill("riding", 40),)), peoples["piorad"], None)
    assert [skills(piorad)[key] for key in ("riding", "command", "craft-piorad")] == [40, 25, 5]
    gadhar = skills(of_people(piorad, peoples["gadhar"], peoples["piorad"]))
    assert (gadhar["riding"], gadhar["command"], "craft-piorad" in gadhar) == (15, 10, False)


@pytest.mark.parametrize(
    ("state", "desires", "riding"),
    [
        (0, [5, 5, 5, 5, 5], 30),
        (3, [6, 5, 4, 6, 5], 20),
        (12, [6, 5, 6, 5, 6], 30),
        (17, [5, 5, 6, 4, 6], 30),
    ],
)
def test_the_moons(state, desires, riding):
    held = bearer(desires=dict.fromkeys(ALL_DESIRES, 5), moons=state)
    assert [sheet.desire(held, key) for key in ALL_DESIRES] == desires
    assert sheet.other_skill(held, new_skill("riding", 30)) == riding


def test_prestige():
    held = bearer(
        skill=49,
        other_skills=(new_skill("riding", 75), new_skill("stealth", 74)),
        desires=dict(zip(ALL_DESIRES, (3, 4, 7, 8, 5), strict=True)),
        prestige=4,
    )
    held = replace(held, skills=held.skills | {"brutal": 75, "normal": 74, "quick": 50})
    assert [amount for _, amount in renown.prestige(held)] == [9, 1, 2, 4]


@pytest.mark.parametrize(
    ("weapon", "own", "chance"), [(5, 9, 0), (6, 10, 10), (10, 0, 5), (45, 0, 40), (46, 90, 75)]
)
def test_reputation(weapon, own, chance):
    held = bearer(
        skill=10,
        desires=dict.fromkeys(ALL_DESIRES, 5),
        prestige=own,
        god_weapon=GodWeapon(name="God", prestige=weapon),
    )
    assert total(renown.reputation(held)) == chance


def test_a_critical_from_the_sheet_ticks_the_skill_and_its_characteristic():
    held = bearer(other_skills=(new_skill("riding", 30),))
    check = sheet_rolls.of_other_skill(held, 0)
    roll, after = sheet_rolls.rolled(held, check, 25, 50, NOW)
    assert roll.text == "Riding: critical success, 50 against 55 · RU\u00a010"
    assert (after.ticks, after.other_skills[0].ticked) == (("ag",), True)
    assert sheet_rolls.rolled(held, check, 0, 50, NOW)[1] == held


def test_only_a_reputation_can_be_no_chance_at_all():
    held = bearer(skill=0)
    checks = sheet_rolls.of_reputation(held), sheet_rolls.of_combat_skill(held, "feint")
    assert [sheet_rolls.rolled(held, each, 0, 3, NOW)[0].passed for each in checks] == [False, True]


def test_a_characteristic_stays_ticked_while_one_of_its_skills_is():
    both = with_tick(with_tick(replace(bearer(), ticks=()), "parry", True), "dodge", True)
    assert set((one := with_tick(both, "parry", False)).ticks) == {"dodge", "ra"}
    assert with_tick(one, "dodge", False).ticks == ()
