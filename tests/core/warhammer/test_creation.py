from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.warhammer.character import creation
from escarmouche.warhammer.character.creation import Draft
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.content.catalogue import shipped


def made(race, face, typed=None, **choices):
    """A character whose dice show `face(dice)`, but for the throws typed by key."""
    draft = Draft(race=race, **choices)
    while missing := creation.missing_throws(draft):
        throw = missing[0]
        text = (typed or {}).get(throw.key)
        faces = throw.dice.read(text) if text else (face(throw.dice),) * throw.dice.count
        draft = creation.with_faces(draft, throw, faces)
    return creation.create(draft, "Name")


def lowest(_):
    return 1


def highest(dice):
    return dice.sides


@pytest.mark.parametrize(
    ("race", "face", "profile"),
    [
        ("human", lowest, "2 27 27 2 2 8 27 1 22 22 27 27 22 22"),
        ("elf", lowest, "3 27 37 2 2 7 42 1 32 32 42 42 32 32"),
        ("half-elf", lowest, "3 27 32 2 2 8 37 1 27 27 37 37 27 27"),
        ("dwarf", highest, "3 50 35 5 5 11 35 1 30 60 50 60 60 30"),
        ("gnome", highest, "3 45 40 4 3 9 40 1 50 45 45 40 50 40"),
        ("halfling", highest, "3 35 35 3 3 8 55 1 50 30 45 30 50 55"),
    ],
)
def test_profiles(race, face, profile):
    assert " ".join(map(str, made(race, face).profile.values())) == profile


@pytest.mark.parametrize(
    ("parents", "father", "parentage", "alignment", "dialects", "dislikes"),
    [
        ("30", "", "elf-mother", "good", {"sylvan", "eltharin"}, {"animosity-humans"}),
        ("31", "40", "elf-father", "good", {"sylvan", "eltharin", "reikspiel"}, set()),
        ("95", "41", "human-father", "neutral", {"sylvan", "eltharin", "reikspiel"}, set()),
        ("96", "", "human-mother", "neutral", {"reikspiel"}, {"animosity-elves"}),
        ("00", "", "human-mother", "neutral", {"reikspiel"}, {"animosity-elves"}),
    ],
)
def test_half_elf_parentage(parents, father, parentage, alignment, dialects, dislikes):
    born = made("half-elf", lowest, {"parents": parents, "father": father})
    assert (born.parentage, born.alignment) == (parentage, alignment)
    assert set(born.languages) == {"old-worlder", *dialects}
    assert set(born.psychology) == {"animosity-dwarfs", "hatred-goblinoids", *dislikes}
    assert ("excellent-vision" in born.skills) == parentage.startswith("elf")


@pytest.mark.parametrize(("total", "age"), [("21", 1), ("200", 180)])
def test_half_elf_age(total, age):
    assert made("half-elf", lowest, {"age": total}, age_formula="old").age == age


@pytest.mark.parametrize("total", ["10", "20"])
def test_half_elf_age_under_the_minimum_is_rolled_again(total):
    with pytest.raises(InputError, match="roll again"):
        made("half-elf", lowest, {"age": total}, age_formula="old")


def test_heights():
    assert made("half-elf", lowest, sex="male").height == 168
    assert made("half-elf", highest, sex="female").height == 190
    assert made("dwarf", highest, sex="female").height == 152  # 60 inches


def test_base_race_under_sixteen_rolls_again_and_adds():
    assert made("human", lowest).age == 18


def test_fate_and_optional_insanity():
    assert made("elf", lowest).fate == 1
    assert made("half-elf", highest).insanity == 0
    assert made("half-elf", highest, with_insanity=True).insanity == 3


def test_starting_skills_follow_age():
    assert made("human", lowest, {"age": "35", "skills": "3"}).starting_skills == 5


def test_nothing_is_invented_for_a_gnome():
    gnome = made("gnome", highest)
    assert (gnome.age, gnome.height, gnome.fate, gnome.alignment) == (None, None, 0, "")


def test_dice_stand_through_a_change_of_race_only_where_they_are_the_same():
    draft = replace(creation.completed(Draft(race="human"), Random(1)), race="dwarf")
    missing = {throw.key for throw in creation.missing_throws(draft)}
    assert missing == {"m", "age"}


@given(st.sampled_from(list(races())), st.integers())
def test_rolled_characters_lie_between_the_extremes(race, seed):
    rolled = creation.roll_character(race, "Name", Random(seed))
    low, high = made(race, lowest).profile, made(race, highest).profile
    assert all(low[score] <= value <= high[score] for score, value in rolled.profile.items())
    assert all(skill.partition(":")[0] in shipped("skills") for skill in rolled.skills)


@pytest.mark.parametrize(("typed", "total"), [("7 3", 35), ("7+3", 35), ("10", 35), ("0, 0", 45)])
def test_real_dice_are_read(typed, total):
    dice = Dice.parse("2D10+25")
    assert dice.total(dice.read(typed)) == total


@pytest.mark.parametrize("typed", ["11 3", "1", "21", "1 2 3", "seven", "-3", "²"])
def test_impossible_dice_are_refused(typed):
    with pytest.raises(InputError):
        Dice.parse("2D10+25").read(typed)
