import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.catalogue.updates import differing_keys
from escarmouche.alterrag.lists.legality import judge
from escarmouche.common.errors import InputError
from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.recognition import sources_in
from support.catalogues import CARD, LINKED, ROSTER, catalogue, entry
from support.files import sample
from support.imports import made, pasted


def read_one(folder, **fields):
    reading = read_file(catalogue(folder, entry(**fields)))
    return reading.document.profiles[0], " ".join(reading.warnings)


@pytest.mark.parametrize(
    ("column", "text", "expected"),
    [
        ("Mov", "12,5", {"movement": 12.5}),
        ("Mov", "17.5 ", {"movement": 17.5}),
        ("Mov", "12,5 / 20", {"movement": 12.5, "flight": 20}),
        ("Atk-Str", "7-9", {"attack": 7, "strength": 9}),
        ("Def-Res", "-13", {"defence": None, "resilience": 13}),
        ("Def-Res", "- 13", {"defence": None, "resilience": 13}),
        ("Def-Res", "0-3", {"defence": 0, "resilience": 3}),
        ("Cou/Fea", "5C", {"courage": 5, "fear": None}),
        ("Cou/Fea", "6 c", {"courage": 6}),
        ("Cou/Fea", "7", {"courage": 7}),
        ("Cou/Fea", "8  F", {"courage": None, "fear": 8}),
        ("Dis", "-", {"discipline": None}),
        ("Dis", "", {"discipline": None}),
        ("Dis", "0", {"discipline": 0}),
        ("Fervour", "2\\1\\0", {"faith": "2/1/0"}),
        (
            "Fervour",
            "1-0-1 (devout)",
            {"faith": "1/0/1", "rank": "devout", "status": "independent"},
        ),
        (
            "Abilities",
            "Leadership/12,5;; Scout,Feint",
            {"abilities": ("Leadership/12,5", "Scout", "Feint")},
        ),
        (
            "Abilities",
            "Large size; Living-dead",
            {"size": "large", "undead": True, "assumed": ("rank",)},
        ),
    ],
)
def test_untidy_cells(tmp_path, column, text, expected):
    card, _ = read_one(tmp_path, cells={column: text})
    assert {field: getattr(card, field) for field in expected} == expected
    assert not card.unread


@pytest.mark.parametrize(
    ("column", "text"),
    [("Mov", "1-"), ("Atk-Str", "7-117-8"), ("Cou/Fea", "F"), ("Fervour", "Brutal; Cure/5")],
)
def test_an_unreadable_cell_is_kept_and_reported(tmp_path, column, text):
    card, warnings = read_one(tmp_path, cells={column: text})
    assert list(card.unread.values()) == [text]
    assert f"Guard: {column} “{text}”" in warnings


@given(
    st.sampled_from([*CARD, "Fervour", "Abilities"]), st.text("0123456789-/\\,.;CF( )²", max_size=9)
)
def test_no_cell_stops_an_import(tmp_path, column, text):
    assert read_one(tmp_path, cells={column: text})[0].cost == 15


def test_a_nameless_category_comes_from_the_game_system(tmp_path):
    assert read_one(tmp_path, category='targetId="c"')[0].status == "troop"
    (tmp_path / "game.gst").write_text(
        '<gameSystem id="g"><categoryEntry id="c" name="Characters"/></gameSystem>'
    )
    assert read_one(tmp_path, category='targetId="c"')[0].status == "character"


def test_two_entries_of_one_name_and_id_both_come_in(tmp_path):
    faction = read_file(catalogue(tmp_path, entry(), entry(cost="20.0"))).document
    assert [card.cost for card in faction.profiles] == [15, 20]
    assert not list(faction.contradictions())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><catalogue/>', "DTD"),
        ("<catalogue>\n<selection", "line 2"),
        ("<roster/>", "no unit"),
        ("<html/>", "no BattleScribe catalogue"),
    ],
)
def test_refusals(tmp_path, text, words):
    (path := tmp_path / "a.cat").write_text(text)
    with pytest.raises(InputError, match=words):
        read_file(path)


@pytest.mark.parametrize(
    ("name", "count", "characters"),
    [("Alahan Lions", 58, 22), ("Acheron Undeads", 59, 22), ("Daikinee Elves", 36, 14)],
)
def test_real_catalogues(name, count, characters):
    cards = read_file(sample(f"confrontation/{name} [C5].cat")).document.profiles
    assert (len(cards), sum(card.status == "character" for card in cards)) == (count, characters)


def test_links_are_resolved_and_what_is_skipped_is_said():
    outcome = pasted(LINKED)
    (guard,) = [each.new for each in outcome.revisions]
    assert (guard.name, guard.cost, guard.attack, guard.options) == (
        "Guard",
        17,
        3,
        (Option("Horn", 5), Option("Hat", 0)),
    )
    for words in (
        "lead nowhere were skipped: Lost knight",
        "only once: Kit",
    ):
        assert words in " ".join(outcome.warnings)


def test_a_zipped_library_beside_a_catalogue_lends_its_entries(tmp_path):
    with zipfile.ZipFile(tmp_path / "library.catz", "w") as archive:
        archive.writestr("other name.cat", LINKED)
    (path := tmp_path / "a.cat").write_text(
        '<catalogue><catalogueLinks><catalogueLink targetId="c" importRootEntries="true"/>'
        "</catalogueLinks></catalogue>"
    )
    (lent,), (own,) = (
        read_file(each).document.profiles for each in (path, tmp_path / "library.catz")
    )
    assert differing_keys(lent, own) == []


def test_a_roster_becomes_a_draft_list_with_its_total():
    army = made(ROSTER)
    (unit,) = army.units
    assert [(line.count, line.options) for line in unit.members] == [
        (1, (Option("Horn", 5),)),
        (11, ()),
    ]
    assert (army.budget, judge(army).total, unit.role, army.profiles[0].strength) == (
        500,
        185,
        "core",
        5,
    )


@pytest.mark.parametrize("version", ["v1_15", "v2_00", "v2_01", "v2_02", "v2_03"])
def test_every_version_gives_the_same(version):
    folder = sample(f"battlescribe-versions/{version}")
    system, roster, models = plan([sources_in(path)[0] for path in sorted(folder.iterdir())], {})
    assert not (system.documents or system.faults or roster.faults or models.faults)
    assert (judge(roster.draft.army).total, roster.draft.army.budget) == (625, 1000)
    assert models.source.mapping == ("name", "cost", "", "", "", "")
    assert models.source.rows[0].cells[:4] == ("Storm Trooper", "14", "4+", "5")
    veteran = models.revisions[2].new
    assert (veteran.cost, veteran.attack, len(veteran.options)) == (20, None, 10)
