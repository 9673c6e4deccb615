import datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import own_among
from escarmouche.documents.codec import decode, encode
from escarmouche.warhammer.character import careers
from escarmouche.warhammer.character.bestiary import from_creature, non_player
from escarmouche.warhammer.character.healing_and_buying import healed
from escarmouche.warhammer.character.movement import movement_rates
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.ready import Wish
from escarmouche.warhammer.character.record import LedgerEntry
from escarmouche.warhammer.character.score_tests import score_tests
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import skill_names, with_current_rules, with_skills
from escarmouche.warhammer.content.catalogue import ENTRY_TYPES, Tables, UserTables, shipped
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.gear.money import Purse, money_text, read_money, with_amount
from escarmouche.warhammer.injuries import injuries_from
from support.builders import character

TODAY = datetime.date(2026, 3, 21)
TABLES = Tables()


def entering(who, career):
    return careers.enter_career(who, TABLES.careers[career], TABLES, TODAY, Picker("Hans"))


def test_the_shipped_tables_are_whole():
    assert [len(shipped(table)) for table in ENTRY_TYPES] == [284, 135, 175, 155, 158, 64]
    assert len({career.id for career in TABLES.careers.values()}) == 129
    assert TABLES.gear["studded-leather-jerkin"].assumed == ("weight", "price")
    strengths = [each.missile.strength for each in TABLES.gear.values() if each.missile][:6]
    assert strengths == [5, 6, 6, 7, 8, 6]


@pytest.mark.parametrize(
    ("career", "cost", "new_class"),
    [("mercenary", 100, "warrior"), ("thief", 200, "rogue"), ("scout", 100, "warrior")],
)
def test_changing_career(career, cost, new_class):
    first = entering(character(), "soldier")
    change = entering(first.character, career)
    assert (first.cost, change.cost, change.character.career_class) == (0, cost, new_class)
    assert (careers.balance(change.character), change.overspends) == (-cost, True)


def test_the_first_career_gives_its_skills_and_one_advance():
    soldier = replace(TABLES.careers["soldier"], skills=("Esquive", "Drill"))
    recruit = careers.enter_career(character(), soldier, TABLES, TODAY, Picker("Hans")).character
    assert recruit.skills == ("dodge-blow", "Drill")
    free = careers.buy_advance(recruit, "ws", TODAY)
    paid = careers.buy_advance(free.character, "w", TODAY)
    assert (free.cost, paid.cost, paid.character.advances) == (0, 100, {"ws": 10, "w": 1})
    assert careers.buy_skill(recruit, "swim", TABLES, TODAY).warnings


def test_past_a_scheme_or_a_threshold_warns_and_never_blocks():
    rogue = entering(character("elf", {"i": 60}), "thief")
    assert "I 65" in str(rogue.warnings[0])
    beyond = careers.buy_advance(rogue.character, "a", TODAY)
    assert beyond.character.advances == {"a": 1}
    assert "A +1 goes past" in " ".join(map(str, derive(beyond.character).warnings()))


def test_advances_stay_bought_under_a_lower_scheme():
    veteran = careers.with_entry(
        character(advances={"ws": 20}), LedgerEntry(date=TODAY, amount=500)
    )
    veteran = entering(entering(veteran, "bodyguard").character, "soldier").character
    assert list(derive(veteran).warnings()) == []


def test_skills_change_scores_from_data_once_each():
    sheet = derive(
        character(
            skills=("very-strong", "Force accrue", "Lightning Reflexes", "immunity-to-poison")
        )
    )
    assert (sheet["s"], sheet["i"], sheet.capacity.value) == (4, 40, 400)
    assert [test.value for test in sheet.resistances.values()] == [40, 40, 30]


@pytest.mark.parametrize("spelling", ["dwarf", "Dwarf", "nain", " NAIN "])
def test_a_race_is_known_however_it_is_spelled(spelling):
    assert derive(character(spelling)).capacity.value == 450


def test_a_sheet_keeps_a_users_skill_until_asked():
    iron = SkillEntry(id="iron", name=Term("Iron hide"), scores={"t": 1})
    taught = with_skills(
        character(), ("iron",), Tables([UserTables(name="Mine", skills=(iron,))]).skills
    )
    assert with_current_rules(taught, TABLES.skills) == taught
    assert (skill_names(taught), derive(decode(encode(taught)))["t"]) == (["Iron hide"], 4)
    assert derive(with_current_rules(taught, {"iron": replace(iron, scores={"t": 2})}))["t"] == 5
    assert with_skills(taught, (), {}).skill_rules == ()


def test_only_changed_entries_become_the_users():
    entries = [
        replace(each, weight=1) if each.id == "sword" else each for each in TABLES.gear.values()
    ]
    own = UserTables(name="Mine", gear=own_among(entries, shipped("gear")))
    assert [(each.id, each.origin) for each in own.gear] == [("sword", "user")]
    assert Tables([own]).gear["sword"].weight == 1


@pytest.mark.parametrize(
    ("critical", "failed", "hurt", "treated"),
    [
        ("leg-5", False, {"m": -2, "i": -15}, {}),
        ("head-9", False, {"bs": -15}, {"bs": -15}),
        ("body-10", False, {"t": -1}, {"t": -1}),
        ("body-12", True, {"m": -4}, {"m": -4}),
        ("body-12", False, {}, {}),
    ],
)
def test_injuries_change_scores_until_treated(critical, failed, hurt, treated):
    injuries = injuries_from(TABLES.criticals[critical], "body", failed_test=failed)
    patient = character(scores={"bs": 20}, injuries=injuries)
    assert derive(patient).other_changes == hurt
    cured = replace(patient, injuries=tuple(replace(each, treated=True) for each in injuries))
    assert derive(cured).other_changes == treated


def test_healing_stops_at_full_wounds():
    assert [derive(healed(character(wounds_lost=12), amount)).wounds for amount in (0, 3, 99)] == [
        -2,
        1,
        10,
    ]


def test_named_tests():
    tests = score_tests(derive(character("half-elf", {"cl": 44, "int": 45})), -10)
    chances = {
        key: tests[key].chance.value
        for key in ("s", "fear", "hatred", "poison", "elfbane", "disease", "notice-half-elf")
    }
    assert chances == {
        "s": 20,
        "fear": 34,
        "hatred": 34,
        "poison": 40,
        "elfbane": 30,
        "disease": 20,
        "notice-half-elf": 15,
    }
    assert not tests.keys() & {"m", "w", "a"}


def test_movement():
    assert [rate.yards_per_round for rate in movement_rates(4).values()] == [8, 16, 64]


@pytest.mark.parametrize(
    ("typed", "sous"),
    [
        ("14", 3360),
        ("1 co 2 pa 3 s", 267),
        ("9/-", 108),
        ("9/6", 114),
        ("1,5", 360),
        ("-2pa", -24),
        ("3 Couronnes", 720),
    ],
)
def test_sums_of_money(typed, sous):
    assert read_money(typed) == sous


@pytest.mark.parametrize("typed", ["", "a lot", "1 000", "3 euros", "1.234"])
def test_unclear_sums_are_refused(typed):
    with pytest.raises(InputError):
        read_money(typed)


def test_paying_breaks_only_the_coins_it_must():
    assert with_amount(Purse(2, 30, 0), -1) == Purse(2, 29, 11)
    assert with_amount(Purse(0, 30, 0), -240) == Purse(0, 10, 0)
    assert with_amount(Purse(1, 0, 0), -253) == Purse(0, -1, -1)


@given(st.builds(Purse, *[st.integers(-50, 500)] * 3), st.integers(-(10**6), 10**6))
def test_no_sou_is_ever_lost(purse, amount):
    assert with_amount(purse, amount).total == purse.total + amount
    assert read_money(money_text(amount)) == amount


def test_every_creature_makes_a_valid_armed_character():
    for creature in TABLES.creatures.values():
        made = from_creature(creature, "One", TABLES)
        assert decode(encode(made)) == made
        sheet = derive(made)
        assert sheet.hands.main is not None and not sheet.overload.value, creature.id
        assert not list(sheet.hand_warnings())
        assert all(each.source or each.weapon for each in made.gear), creature.id
    assert from_creature(TABLES.creatures["troll"], "One", TABLES).size == "large"


def test_a_quick_character_gets_its_careers_advances_and_trappings():
    soldier = replace(TABLES.careers["soldier"], trappings=("Épée", "Old flag"))
    made = non_player("dwarf", Wish(path=(soldier,), seasoned=True), TABLES, Random(1), whole=False)
    assert (made.npc, made.advances, [item.source for item in made.gear]) == (
        True,
        soldier.scheme,
        ["sword", ""],
    )
