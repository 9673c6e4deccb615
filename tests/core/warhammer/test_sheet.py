import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.common.language import set_language
from escarmouche.warhammer.character.armour import mithril_price, protection_at
from escarmouche.warhammer.character.phases import attack_phases
from escarmouche.warhammer.character.resistance import ALL_HAZARDS, racial_bonus
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import identify_skill, skill_name
from escarmouche.warhammer.character.wounds import wound_ladder
from escarmouche.warhammer.content.catalogue import item_name, shipped
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.rulings import Rulings
from support.builders import armour, character
from support.files import document


def carrying(weight, race="human", overload="started", **scores):
    gear = (Item(name="Sack", weight=weight),)
    return derive(character(race, scores, gear=gear, rulings=Rulings(overload=overload)))


@pytest.mark.parametrize(
    ("race", "strength", "load", "started", "full"),
    [
        ("human", 3, 300, 0, 0),
        ("human", 3, 301, 1, 0),
        ("human", 3, 350, 1, 1),
        ("human", 3, 351, 2, 1),
        ("dwarf", 4, 600, 0, 0),
        ("gnome", 3, 425, 1, 1),
        ("gnome", 3, 426, 2, 1),
    ],
)
def test_overload_slices(race, strength, load, started, full):
    assert carrying(load, race, s=strength).overload.value == started
    assert carrying(load, race, "full", s=strength).overload.value == full


def test_overload_penalties_stop_at_zero():
    sheet = carrying(450, m=4, ws=35, bs=30, i=35, dex=28)
    assert [sheet[score] for score in ("m", "ws", "bs", "i", "dex")] == [1, 5, 0, 5, 0]


def test_decimal_weights_add_up_exactly():
    gear = (Item(name="Arrow", weight=0.1, count=3000),)
    assert derive(character(gear=gear)).overload.value == 0


@pytest.mark.parametrize(
    ("gear", "notation", "flagged"),
    [
        ([armour("mail")], "1", False),
        ([armour("plate")], "2", False),
        ([armour("mail"), armour("plate")], "3", False),
        ([armour("mail", mithril=True)], "2", False),
        ([armour("mail", mithril=True), armour("plate")], "4", False),
        ([armour("mail", mithril=True), armour("plate", mithril=True)], "5", False),
        ([armour("leather"), armour("mail")], "1", True),
        ([armour("plate"), armour("plate")], "2", False),
        ([armour("plate"), armour("plate", mithril=True)], "3", False),
        ([armour("leather")], "0/1(-2)", False),
        ([armour("leather"), armour("studded")], "0/1(-3)", True),
        ([armour("leather"), armour("shield", ())], "1/2(-2)", False),
        ([armour("shield", ()), armour("shield", ())], "1", False),
        ([armour("plate", state="carried"), armour("mail", ("head",))], "0", False),
    ],
)
def test_armour_layers(gear, notation, flagged):
    cover = protection_at(gear, "body")
    assert (cover.notation, cover.badly_layered) == (notation, flagged)


@pytest.mark.parametrize(
    ("material", "wounds"), [("leather", [0, 1, 3, 4]), ("studded", [0, 1, 2, 4])]
)
def test_leather_only_stops_light_blows(material, wounds):
    cover = protection_at([armour(material)], "body")
    assert [margin - cover.against(margin) for margin in (1, 2, 3, 4)] == wounds


def test_mithril():
    piece = armour("mail", weight=60, mithril=True)
    assert (piece.load, mithril_price(100)) == (12, (1000, 1500))
    assert protection_at([piece], "body").magical


@pytest.mark.parametrize(
    ("race", "bonuses"), [("half-elf", [20, 10, 0]), ("elf", [20, 10, 20]), ("dwarf", [0, 0, 0])]
)
def test_poison_and_disease(race, bonuses):
    assert [racial_bonus(race, hazard) for hazard in ALL_HAZARDS] == bonuses
    assert [test.value for test in derive(character(race)).resistances.values()] == [
        30 + bonus for bonus in bonuses
    ]


@pytest.mark.parametrize(
    ("initiative", "phases"),
    [
        (65, (65, 43, 21)),
        (75, (75, 50, 25)),
        (50, (50, 37, 24, 11)),
        (41, (41, 20)),
        (9, (9, 6, 3, 0)),
        (5, (5, 3, 1, -1)),
        (20, (20, 16, 12, 8, 4, 0)),
        (0, (0, 0)),
        (-10, (0, 0)),
        (30, ()),
    ],
)
def test_attack_phases(initiative, phases):
    assert attack_phases(initiative, len(phases)) == phases


@pytest.mark.parametrize(
    "ladder",
    [(18, 14, 10, 6, 2, -2), (4, 3, 2, 1, 0, -1), (6, 4, 2, 0, -2, -4), (20, 16, 12, 8, 4, 0)],
)
def test_wound_ladder(ladder):
    assert wound_ladder(ladder[0]) == ladder


@given(st.integers(1, 999))
def test_the_last_mark_is_just_under_zero(wounds):
    assert -5 < wound_ladder(wounds)[-1] <= 0


@given(st.integers(0, 2000), st.integers(0, 2000))
def test_more_weight_never_helps(weight, more):
    light, heavy = carrying(weight), carrying(weight + more)
    assert all(0 <= heavy[score] <= light[score] for score in light.scores)


def test_figures_explain_themselves():
    sheet = derive(document("ronark"))
    assert (
        sheet.scores["ws"].explanation
        == "Starting score: 45\nAdvances: +10\nOverload: −10\nWS = 45"
    )
    assert sheet.phases_with(sheet.weapon).value == (18, 9)


def test_table_names_follow_the_language_and_typed_ones_do_not():
    sword = shipped("gear")["two-handed-sword"].as_item()
    assert sword.weight == 200
    set_language("fr")
    assert item_name(sword) == "Épée à deux mains"
    assert item_name(Item(name="Sword")) == "Sword"
    assert (
        skill_name(identify_skill("specialist weapon (sling)"))
        == "Armes de spécialisation (frondes)"
    )
    assert skill_name(identify_skill("Yodelling (alpine)")) == "Yodelling (alpine)"
