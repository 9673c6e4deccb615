import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.language import set_language
from escarmouche.common.vocabulary import Term
from escarmouche.documents.codec import encode
from escarmouche.exchange.reading import read_file
from escarmouche.warhammer.character.career_change import extras_of, with_extras
from escarmouche.warhammer.character.career_gifts import magic_dice
from escarmouche.warhammer.character.career_notation import line_read, line_shown
from escarmouche.warhammer.character.career_paths import CareerMap, cost_to_finish, step_costs
from escarmouche.warhammer.character.career_wording import pack_doubts
from escarmouche.warhammer.character.careers import enter_career
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.content.catalogue import Tables, UserTables
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.content.grants import CROWNS, grant_of, grant_text
from escarmouche.warhammer.content.supplement import supplement_pack
from support.builders import character

TABLES, TODAY = Tables(), datetime.date(2026, 3, 21)


def path(start, goal, race="human", tables=TABLES):
    first = tables.careers[start]
    found = CareerMap(tables).cheapest_path(first, first.career_class, race, tables.careers[goal])
    return found and ([each.key for each in found], sum(step_costs(first.career_class, found)))


def own(key, **fields):
    return Career(id=key, name=Term(key.title()), **fields)


def test_all_that_the_shipped_careers_name_is_in_the_tables():
    everything = Tables([supplement_pack()])
    assert len(supplement_pack().careers) == 77 and not supplement_pack().enabled
    assert list(pack_doubts(TABLES.careers.values(), TABLES)) == []
    assert list(pack_doubts(everything.careers.values(), everything)) == []
    lines = [line for each in TABLES.careers.values() for line in each.trappings]
    assert {ref for line in lines for ref in grant_of(line).refs} - TABLES.gear.keys() == {CROWNS}


def test_the_captain_has_his_own_scheme():
    scheme = TABLES.careers["mercenary-captain"].scheme
    assert (scheme["ws"], scheme["w"], scheme["a"], scheme["ld"]) == (30, 6, 2, 40)


def test_a_speciality_holds_what_its_parent_has():
    burglar, thief = TABLES.careers["thief: burglar"], TABLES.careers["thief"]
    assert (burglar.id, burglar.scheme) == ("thief", thief.scheme)
    assert set(burglar.skills) > {*thief.skills, "pick-lock"}


def test_the_cheapest_paths():
    assert path("wizards-apprentice", "wizard-2") == (["wizard-1", "wizard-2"], 200)
    assert path("soldier", "wizard-1") == (["wizards-apprentice", "wizard-1"], 300)
    assert path("troll-slayer", "giant-slayer", "dwarf") == (["giant-slayer"], 100)
    assert path("soldier", "giant-slayer", "elf") is None


def test_a_circle_of_exits_is_ordinary():
    careers = (
        own("a", exits=("B",), advanced=True),
        own("b", exits=("a", "b", "Nowhere"), advanced=True),
        own("c", entered_from=("b",), advanced=True),
        own("island", advanced=True),
    )
    tables = Tables([UserTables(name="Mine", careers=careers)])
    assert (path("a", "c", tables=tables), path("a", "island", tables=tables)) == (
        (["b", "c"], 200),
        None,
    )
    exits = CareerMap(tables).exits(tables.careers["b"])
    assert [(each.text, each.career is None) for each in exits] == [
        ("a", False),
        ("c", False),
        ("Nowhere", True),
    ]


def test_an_unknown_skill_or_exit_is_kept_with_a_warning(tmp_path):
    career = own("diver", skills=("swim", "50% Diving"), exits=("Pearl King",))
    (pack := tmp_path / "pack.json").write_bytes(encode(UserTables(name="Sea", careers=(career,))))
    (table := tmp_path / "careers.csv").write_text(
        "Career;Class;Skills;Career exits\nDiver;Ranger;Swim, Diving (50%);Pearl King\n"
    )
    for reading in map(read_file, (pack, table)):
        (kept,) = reading.document.careers
        assert (kept.skills, kept.exits) == (career.skills, career.exits)
        assert ["“Diving”" in reading.warnings[0], "“Pearl King”" in reading.warnings[1]] == [
            True
        ] * 2


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("50 % épée ou masse", "50% sword | mace"),
        ("Bow + 4 × Arrows (5) | crossbow", "bow + 4 x arrows-5 | crossbow"),
        ("2d6 x couronnes", "2D6 x crowns"),
        ("Dagger (25%) [Dwarfs only]", "25% dagger [dwarf]"),
        ("Hood or mask", "hood-or-mask"),
        ("Trick or treat", "Trick or treat"),
        ("Wand + 1", "Wand + 1"),
    ],
)
def test_a_line_as_people_type_it(typed, stored):
    assert line_read(TABLES, "gear", typed) == stored


def test_a_line_in_words():
    set_language("fr")
    assert (
        grant_text("50% a | D4 x b [dwarf]", str.upper)
        == "A ou D4 × B (50\u00a0%, nains seulement)"
    )


@given(st.text("aD6x%|+[]() 5×", min_size=1).filter(str.strip))
def test_any_line_can_be_read_shown_and_taken(typed):
    line = line_read(TABLES, "gear", typed)
    assert line.strip() and line_shown(TABLES, "gear", line)
    made = enter_career(
        character(), own("odd", trappings=(line,)), TABLES, TODAY, Picker("Hans")
    ).character
    assert all(each.name.strip() for each in made.gear)


def test_a_level_gives_its_magic_points_once():
    wizard = character(careers=(TABLES.careers["wizard-1"],))
    careers = [TABLES.careers[key] for key in ("necromancer-1", "wizard-2", "soldier")]
    assert [magic_dice(wizard, each) for each in careers] == ["", "4D4", ""]
    assert magic_dice(replace(wizard, race="halfling"), careers[1]) == "2D4"


def test_a_later_career_offers_its_skills_for_experience_and_its_trappings():
    career = own("guard", skills=("ride", "25% swim", "sing"), trappings=("sword | mace",))
    veteran = character(careers=(TABLES.careers["soldier"],), skills=("sing",))
    entered = enter_career(veteran, career, TABLES, TODAY, Picker("Hans"))
    offered = list(extras_of(entered.character, career, TABLES))
    assert [each.name for each in offered] == ["Ride", "Swim", "Sword", "Mace"]
    taken = with_extras(entered, offered[1:3], TABLES, Picker(0), TODAY)
    assert (taken.cost, taken.character.skills) == (200, ("sing", "swim"))
    assert [each.source for each in taken.character.gear] == ["sword"]
    assert cost_to_finish(veteran, [replace(career, scheme={"ws": 20, "w": 1})], TABLES) == 500
