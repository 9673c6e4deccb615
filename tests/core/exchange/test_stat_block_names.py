"""Stat blocks against the shipped tables."""

import pytest

from escarmouche.common.language import speaking
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.recognition import sources_in_text
from escarmouche.exchange.spreadsheets.headers import read_as
from escarmouche.exchange.warhammer_names.sheets import Finders
from escarmouche.warhammer.character.skills import skill_name
from escarmouche.warhammer.content.catalogue import Tables, UserTables
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.terms import SPECIALITIES
from support.imports import made, pasted

VALUES = "4 41 25 4 3 6 30 1 29 29 29 29 29 29"
SCORES = f"M WS BS S T W I A Dex Ld Int Cl WP Fel\n{VALUES}"
FRENCH = f"M CC CT F E B I A Dex Cd Int Cl FM Soc\n{VALUES}"
TABLES = Tables()


def sheet(lines, scores=SCORES):
    return made(f"Bea\n{scores}\n{lines}")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_name_that_we_show_finds_its_own_entry(language):
    finders, unknown = Finders(TABLES, language), []
    with speaking(language):
        for key in (*TABLES.skills, *(each.replace("/", ": ") for each in SPECIALITIES)):
            assert finders.skills(f"{skill_name(key)};", unknown) == (key,)
        for key, entry in TABLES.gear.items():
            (item,), _ = finders.trappings(f"{str(entry.name).upper()};", unknown)
            assert (item.source, item.count) == (key, 1)
        for key, entry in TABLES.careers.items():
            assert [each.key for each in finders.careers(f"{entry.name};", unknown)] == [key]
        for entry in TABLES.spells.values():
            (spell,) = finders.spells(f"{entry.name};", unknown)
            assert (spell.name, bool(spell.source)) == (str(entry.name), True)
    assert unknown == []


@pytest.mark.parametrize("table", ["skills", "gear", "careers"])
def test_other_spellings_name_shipped_entries(table):
    assert shipped_table("columns.toml")["spellings"][table].keys() <= TABLES.entries(table).keys()


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Ride - Horse, ride horse", ["ride: horse"]),
        ("Silent Move (Rural & Urban)", ["silent-move-rural", "silent-move-urban"]),
        ("Concealment - Rural, Spot Trap", ["concealment-rural", "spot-traps"]),
        ("Specialist Weapon - Flail, Net", ["specialist-weapon: flail", "specialist-weapon: net"]),
        ("Specialist Weapon: Two-handed Weapons", ["specialist-weapon: two-handed"]),
        (
            "Cast Spells - Battle Magic Levels 1 & 2",
            ["cast-spells: battle-1", "cast-spells: battle-2"],
        ),
        ("Speak Additional Language (Tilean)", ["speak-additional-language: Tilean"]),
        ("Street Fighting and Dodge Blow*", ["street-fighter", "dodge-blow"]),
        ("Lire/écrire, Coup puissant", ["read-write", "strike-mighty-blow"]),
        ("Langage secret : jargon des voleurs", ["secret-language: thieves"]),
        (
            "Disarm, Dodge Blow,\nEtiquette, Heraldry",
            ["disarm", "dodge-blow", "etiquette", "heraldry"],
        ),
        ("Disarm, Strike Mighty\nBlow, Wit", ["disarm", "strike-mighty-blow", "wit"]),
        ("Disarm (50%), Fish gutting", ["Disarm (50%)", "Fish gutting"]),
    ],
)
def test_skills(text, skills):
    assert list(sheet(f"Skills: {text}").skills) == skills


@pytest.mark.parametrize(
    ("text", "gear", "sous"),
    [
        ("2 daggers, Torch x3, a shield", [("dagger", 2), ("torch", 3), ("shield", 1)], 0),
        ("Longbow and 10 arrows", [("long-bow", 1), ("arrow", 10)], 0),
        (
            "Full Plate Armour",
            [("knights-helm", 1), ("breastplate", 1), ("vambraces", 1), ("cuisses-and-greaves", 1)],
            0,
        ),
        ("Rope - 10 yards; 5 m de corde", [("rope-yard", 10), ("rope-yard", 5)], 0),
        ("Hand weapon, purse with 2 GC, 3 silver shillings", [("sword", 1)], 516),
        ("3 couronnes d'or et 4 pistoles", [], 768),
        ("2D6 GC, Sword +1, 3 keys", [("", 1), ("sword", 1), ("", 1)], 0),
    ],
)
def test_trappings(text, gear, sous):
    found = sheet(f"Trappings: {text}")
    assert [(item.source, item.count) for item in found.gear] == gear
    assert found.purse.total == sous


def test_a_remark_stays_with_its_item_and_loose_arrows_weigh_their_share():
    shirt, arrows = sheet("Possessions: Mail Shirt (1 AP body), 12 arrows").gear
    assert (shirt.armour.material, shirt.note) == ("mail", "1 AP body")
    assert (arrows.count, arrows.weight) == (12, TABLES.gear["arrows-5"].weight / 5)


def test_the_block_s_language_says_what_a_lance_is():
    assert sheet("Dotations : lance", FRENCH).gear[0].source == "spear"
    assert sheet("Trappings: lance").gear[0].source == "lance"


@pytest.mark.parametrize(
    ("text", "careers"),
    [
        (f"Bea, Mercenary Captain (ex-Soldier)\n{SCORES}", ["soldier", "mercenary-captain"]),
        (f"Bea\nFemale dwarf troll slayer\n{SCORES}", ["troll-slayer"]),
        (
            f"Bea\n{SCORES}\nCareer: 2nd level wizard\nPrevious careers: Scribe",
            ["scribe", "wizard-2"],
        ),
        (f"Bea\nCarrières : Soldat > Mercenaire\n{FRENCH}", ["soldier", "mercenary"]),
        (f"Bea\nShe once robbed a noble.\n{SCORES}", []),
    ],
)
def test_careers(text, careers):
    assert [each.key for each in made(text).careers] == careers


def test_spells_under_their_levels_and_the_values_on_one_line():
    found = sheet(
        "Age: 35, Alignment: Neutral, Magic Points: 14\nTaille : 1,70 m\n"
        "Spells\nPetty: Sleep, Marshlights\nBattle level 1: Fireball (1 MP), Rain of frogs"
    )
    assert [each.source for each in found.spells] == ["sleep", "marsh-lights", "fire-ball", ""]
    assert (found.age, found.alignment, found.magic_points) == (35, "neutral", 14)
    assert found.notes == "Taille : 1,70 m"


def test_a_pasted_score_does_not_get_its_skill_twice():
    starred = pasted(f"Bea\n{SCORES.replace('25 4', '25 4*')}\nSkills: Very Strong*")
    plain = pasted(f"Bea\n{SCORES}\nSkills: Very Strong")
    assert [next(iter(each.documents.values())).profile["s"] for each in (starred, plain)] == [3, 3]
    assert "counts Very Strong" in plain.warnings[0]


@pytest.mark.parametrize(
    "scheme", ["| | +20 | | +1 | | +2 |", "| | | |", "- +10 - +1 " * 3 + "- -"]
)
def test_the_current_row_counts_even_under_a_scheme_with_empty_cells(scheme):
    heading, current = SCORES.splitlines()[0], VALUES.replace("41", "51")
    rows = f"{heading}\nStarter Profile {VALUES}\nAdvance Scheme {scheme}\nCurrent {current}"
    assert sheet("", rows).profile["ws"] == 51


@pytest.mark.parametrize(
    ("word", "race"), [("Humaine", "human"), ("naine", "dwarf"), ("Halfeling", "halfling")]
)
def test_a_race_is_known_in_the_feminine_and_in_its_other_spellings(word, race):
    assert sheet(f"Race : {word}").race == made(f"Bea\n{word}\n{FRENCH}").race == race


def test_a_table_of_contents_gives_no_race():
    assert made(f"Contents\n1 Bea\n2 Halfling Cooks\n\nBea\n{SCORES}").race != "halfling"


def test_a_skills_kind_after_a_colon_does_not_end_the_list():
    found = sheet("Skills\nRow\nSilent Move: Rural\nDodge Blow")
    assert found.skills == ("row", "silent-move-rural", "dodge-blow")


def test_what_no_table_has_is_named_until_a_pack_has_it():
    text = f"Bea\n{SCORES}\nSkills: Knitting, Wit"
    assert pasted(text).warnings == ["Bea: Not in the tables, and kept as text: Knitting."]
    pack = UserTables(name="Mine", skills=(SkillEntry(id="k", name=Term("Knitting")),))
    assert pasted(text, {"pack": pack}).warnings == []


def test_a_bestiary_entry_is_matched_too():
    (source,) = sources_in_text(f"Rider\n{SCORES}\nSkills: Ride - Horse\nGear: Hand weapon, tusk")
    ((_, entry),) = plan([read_as(source, "creatures")], {})[0].entries
    assert (entry.skills, entry.trappings) == (("ride: horse",), ("sword", "tusk"))


@pytest.mark.parametrize(
    "top",
    [
        "Name: Bea",
        "Bea\n\nShe keeps the toll on the north road.",
        "Bea\n\nBackground\n\nShe keeps the toll.",
        "# Bea\n## Description\nTall",
    ],
)
def test_prose_and_subheadings_are_no_name(top):
    assert made(f"{top}\n\n{SCORES}").name == "Bea"


@pytest.mark.parametrize(
    "text",
    [
        f"[b]Bea[/b]\n[code]\n{SCORES}\n[/code]\n[b]Skills:[/b] Haggle, Wit",
        "> Bea\n> " + SCORES.replace("\n", "\n> ") + "\n> Skills: Haggle,\n> Wit",
        f"### Bea\n\n{SCORES}\n\n---\n- **Skills:** [Haggle](skills.md#haggle), [[Wit]]",
        "{| class=x\n|+ Bea\n! "
        + SCORES.replace(" ", " || ").replace("\n", "\n|-\n| ")
        + "\n|}\n'''Skills:''' [[Haggling|Haggle]], [[Wit]]",
        f"Bea\nBasic Profile\n{SCORES.replace('4 41', '4/10 41(51)')}\nSkills: Haggle (x; y), Wit",
        f"Bea\nProfil de base\n{FRENCH.replace(' B ', ' PV ')}\nCompétences : Commerce, Wit",
    ],
)
def test_the_markup_of_forums_and_wikis_changes_nothing(text):
    found = made(text)
    assert (found.name, found.profile) == ("Bea", sheet("").profile)
    assert [each.partition(":")[0] for each in found.skills] == ["haggle", "wit"]


def test_the_rows_of_one_table_share_its_title_and_its_lists():
    text = f"Bandits\n{SCORES.replace(VALUES, 'Hans ' + VALUES)}\nFritz {VALUES}\nSkills: Wit"
    found = [(each.name, each.skills) for each in pasted(text).documents.values()]
    assert found == [("Bandits – Hans", ("wit",)), ("Bandits – Fritz", ("wit",))]


@pytest.mark.parametrize(
    "line",
    [
        "Race: Wood Elf  Sex: Female  Age: 52  Alignment: Good",
        "Race : Elfe des bois | Sexe : female | Âge : 52 ans | Alignement : Bon",
        "*Elf, female, age 52, Good*",
    ],
)
def test_several_facts_on_one_line(line):
    _, found = pasted(f"Tom\n{SCORES}\nBea\n{line}\n{SCORES}").documents.values()
    assert (found.name, found.race, found.sex) == ("Bea", "elf", "female")
    assert (found.age, found.alignment) == (52, "good")


@pytest.mark.parametrize(
    ("title", "careers"),
    [
        ("Otto, Priest of Ulric (Level 2), ex-Initiate", ["initiate", "cleric-2"]),
        ("Otto, Watchman, formerly Soldier and Bodyguard", ["soldier", "bodyguard", "watchman"]),
        ("Anna, Voleuse (ancienne Servante)", ["servant", "thief"]),
        ("Elwen, Wood Elf Scout", ["scout"]),
    ],
)
def test_careers_in_a_title(title, careers):
    assert [each.key for each in made(f"{title}\n{SCORES}").careers] == careers


def test_an_unknown_career_in_a_title_and_a_missing_name_are_reported():
    warnings = pasted(f"Otto (Innkeeper)\n{SCORES}\nMount: Horse\n{SCORES}").warnings
    assert "no name above them: line 6" in warnings[1]
    assert warnings[2].endswith("kept as text: Innkeeper.")


def test_armour_points_are_no_money_and_points_beside_a_label_are_kept():
    found = sheet(
        "Armure : Cotte de mailles, 1 PA\nSpells (18 MP): Sleep\nMoney: 1 200 CO, 2 gold, 3 silver"
    )
    assert (found.gear[0].note, found.magic_points, len(found.spells)) == ("1 PA", 18, 1)
    assert found.purse == Purse(1202, 3)
