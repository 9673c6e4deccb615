import datetime
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.documents.codec import encode, read_json
from escarmouche.warhammer.character import creation
from escarmouche.warhammer.character.career_paths import CareerMap
from escarmouche.warhammer.character.careers import balance, enter_career
from escarmouche.warhammer.character.creation import Draft, roll_character
from escarmouche.warhammer.character.creation_tables import (
    ALL_CLASSES,
    starting_careers,
    table_rows,
)
from escarmouche.warhammer.character.picks import D100, Pick, Picker
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.character.ready import Wish, made_ready, paths_to, races_for, roll_ready
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import skill_id
from escarmouche.warhammer.content.catalogue import Tables
from support.builders import character

TABLES, TODAY = Tables(), datetime.date(2026, 3, 21)
CHART = CareerMap(TABLES)


def ready(race, *path, seed=0, career_class=None):
    wish = Wish(career_class, tuple(TABLES.careers[key] for key in path))
    return roll_ready(race, wish, TABLES, Random(seed), TODAY)


def steps_of(wish, picks=None, race="human"):
    draft = creation.completed(Draft(race, whole=True), Random(1))
    picker = Picker("seed", picks)
    made = made_ready(draft, wish, TABLES, picker, TODAY)
    return made, {step.key: step for step in picker.steps}


def assert_is_ready(made):
    sheet = derive(made)
    assert sheet.weapon is not None
    assert not sheet.overload.value or sheet["s"] <= 2  # the weakest wear their armour all the same
    assert all(each.is_worn for each in made.gear if each.is_shield or "mail" in each.source)
    assert made.alignment
    assert any(each.is_worn_clothing for each in made.gear)
    assert all(each.source in TABLES.gear for each in made.gear)
    assert all(skill_id(each) in TABLES.skills for each in made.skills)
    assert len(set(made.skills)) == len(made.skills)
    assert not any(cover.badly_layered for cover in sheet.armour.values())
    assert (made.purse.crowns >= 3, balance(made), bool(made.age and made.hair)) == (True, 0, True)
    assert read_json(encode(made).decode()).document == made


@pytest.mark.parametrize("race", list(races()))
@pytest.mark.parametrize("career_class", [*ALL_CLASSES, None])
def test_any_race_and_class_comes_out_ready(race, career_class):
    for seed in range(5):
        made = ready(race, seed=seed, career_class=career_class)
        assert_is_ready(made)
        assert made.career.id in starting_careers(race)
        assert made.career_class == (career_class or made.career.career_class)
        ((score, _),) = made.advances.items()
        assert made.career.scheme[score] > 0
        is_out_of_reach = (race, career_class) == ("elf", "rogue")  # an elf's I stops at 60
        assert not career_class or is_out_of_reach or not list(derive(made).warnings())


def test_every_career_of_the_rulebook_can_be_made_with_its_past():
    for career in (each for each in TABLES.careers.values() if not each.variant):
        race = races_for(career, CHART)[0]
        path = paths_to(career, race, CHART)[0]
        made = ready(race, *(each.key for each in path))
        assert_is_ready(made)
        assert (made.career.id, made.careers[0].advanced) == (career.id, False)
        assert not made.career.needs_variant


def test_a_wizard_has_finished_his_apprenticeship():
    made = ready("human", "wizards-apprentice", "wizard-1")
    assert made.advances == TABLES.careers["wizards-apprentice"].scheme
    assert [each.level for each in made.spells] == ["Petty", "Petty", "1", "1"]
    assert 6 <= made.magic_points == made.power_level <= 24


def test_real_dice_and_choices_change_their_own_step_only():
    wish = Wish("warrior")
    rolled, steps = steps_of(wish)
    picks = {
        "warrior/career": Pick(D100, (85,)),
        "warrior/trapping/3D6 x crowns/crowns": Pick(Dice(3, 6), (18,)),
        "eyes": Pick(choice="purple"),
    }
    made, _ = steps_of(wish, picks)
    assert (made.career.id, made.purse.crowns, made.eyes) == ("soldier", 18, "purple")
    assert (made.name, made.hair) == (rolled.name, rolled.hair)
    assert steps["warrior/career"].typed("00") == Pick(D100, (100,))


def test_a_roll_that_gives_a_skill_twice_must_be_made_again():
    picker = Picker("seed")
    picker.from_table("skill", "", [(1, 50, "sing")], str)
    assert picker.steps[0].choice == "sing"
    with pytest.raises(InputError, match="roll again"):
        picker.steps[0].typed("51")


def test_gnomes_borrow_only_the_tables_that_they_lack():
    assert table_rows("careers", "gnome", "rogue") == table_rows("careers", "dwarf", "rogue")
    assert table_rows("careers", "gnome", "warrior") != table_rows("careers", "dwarf", "warrior")
    assert ready("gnome").fate >= 1
    assert roll_character("gnome", "Plain", Random(0)).age is None


def test_a_half_elf_rolls_on_the_tables_of_the_parent_who_raised_him():
    for seed in range(30):
        made = ready("half-elf", seed=seed)
        assert made.career.id in starting_careers(made.parentage.partition("-")[0])


@pytest.mark.parametrize(
    ("race", "fixed", "choice"),
    [
        ("dwarf", "mining", {"smithing", "metallurgy"}),
        ("halfling", "cook", {"herb-lore", "specialist-weapon: sling", "silent-move-rural"}),
    ],
)
def test_a_racial_skill_is_fixed_and_one_is_chosen(race, fixed, choice):
    rolled = {roll_character(race, "One", Random(seed)).skills for seed in range(30)}
    assert rolled == {(fixed, each) for each in choice}


def test_a_first_career_gives_its_trappings_too():
    lines = ("Épée", "3 x dagger", "0% shield", "5 x crowns", "mace [dwarf]", "Old flag")
    career = replace(TABLES.careers["soldier"], trappings=lines)
    made = enter_career(character(), career, TABLES, TODAY, Picker("Hans")).character
    assert [(each.name, each.count, each.weight) for each in made.gear] == [
        ("Sword", 1, 60),
        ("Dagger", 3, 10),
        ("Old flag", 1, 0),
    ]
    assert made.purse.crowns == 5


def test_roll_makes_ready_characters(cli):
    arguments = ("roll", "--race", "nain", "--class", "random", "--count", 3, "--seed", 4, "--json")
    band = cli(*arguments).json
    assert [len(each["careers"]) for each in band] == [1, 1, 1]
    assert band == cli(*arguments).json
    (slayer,) = cli("roll", "--career", "giant-slayer", "--json").json
    assert (slayer["race"], slayer["careers"][-1]["id"]) == ("dwarf", "giant-slayer")
    assert cli("roll", "--career", "Augur", "--json").json[0]["careers"][0]["id"] == "initiate"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--career", "theif"], "Did you mean thief"),
        (["--class", "rogue"], "--race"),
        ([], "--race"),
    ],
)
def test_roll_says_what_it_lacks(cli, arguments, said):
    result = cli("roll", *arguments)
    assert (result.status, said in result.err) == (2, True)
