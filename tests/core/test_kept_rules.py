"""What a later release ships changes no stored sheet or fight."""

import hashlib

import pytest
from msgspec.structs import replace

from escarmouche.bloodlust import catalogue as bloodlust
from escarmouche.bloodlust.record import Fight, new_fight, opening_state
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import with_current_rules, with_skills
from escarmouche.warhammer.content.catalogue import Tables, shipped
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.fight.record import begun, chronicle_of
from escarmouche_resources import RESOURCES
from support.builders import character
from support.fights import encounter, fighter

HARDY = SkillEntry(id="hardy", name=Term("Hardy"), origin="base", scores={"w": 2})


@pytest.fixture
def ship(monkeypatch):
    return lambda table, entry: monkeypatch.setitem(table, entry.id, entry)


def test_a_new_skill_leaves_a_stored_fight_alone(ship):
    fight = begun(encounter(fighter("A", sheet={"skills": ("Hardy",)}), fighter("B", 0, 1)))
    ship(shipped("skills"), HARDY)
    assert chronicle_of(fight).state["A"].wounds == 10


def test_a_sheet_takes_a_new_skill_when_its_owner_accepts(ship):
    sheet = character(skills=("Hardy", "very-strong"))
    ship(shipped("skills"), HARDY)
    ship(shipped("skills"), replace(shipped("skills")["very-strong"], scores={"s": 2}))
    assert (derive(sheet)["w"], derive(sheet)["s"]) == (10, 4)
    updated = with_current_rules(sheet, Tables().skills)
    assert (derive(updated)["w"], derive(updated)["s"]) == (12, 5)
    assert derive(with_skills(updated, ("Hardy",), Tables().skills))["w"] == 12


def test_a_skill_stays_as_it_was_when_it_was_learnt(ship):
    ship(shipped("skills"), HARDY)
    sheet = with_skills(character(), ("hardy",), Tables().skills)
    ship(shipped("skills"), replace(HARDY, scores={"w": 5}))
    assert derive(sheet)["w"] == 12


def test_a_fight_keeps_the_criticals_that_it_began_with(ship):
    scene, first = encounter(fighter("A"), fighter("B", 0, 1)), shipped("criticals")["arm-1"]
    old = begun(scene)
    ship(shipped("criticals"), second := replace(first, name=Term("Second")))
    new = begun(scene)
    ship(shipped("criticals"), replace(first, name=Term("Third")))
    assert [chronicle_of(each).state.criticals["arm-1"] for each in (old, new)] == [first, second]


def test_a_bloodlust_fight_keeps_its_damage_table(ship):
    old, first = Fight(name="Old"), bloodlust.shipped("damage")["1"]
    ship(bloodlust.shipped("damage"), replace(first, cells=first.cells | {"A": 9}))
    cells = [opening_state(each).damage["1"].cells["A"] for each in (old, new_fight("New"))]
    assert cells == [1, 9]


def test_the_first_edition_is_never_edited():
    files = (
        "warhammer/first-edition/skills",
        "warhammer/first-edition/criticals",
        "bloodlust/first-edition",
    )
    text = "".join((RESOURCES / f"{name}.toml").read_text("utf-8") for name in files)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "0915026bacb3"
