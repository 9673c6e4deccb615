import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.common.errors import InputError
from escarmouche.exchange.files import read_file
from support.catalogues import CARD, catalogue, entry
from support.files import sample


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
        ("Fervour", "1-0-1 (devout)", {"faith": "1/0/1", "rank": "devout", "assumed": ("size",)}),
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
    assert read_one(tmp_path, category='targetId="c"')[0].assumed == ("size", "rank", "status")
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
        ("<roster/>", "Only a catalogue"),
        ('<catalogue battleScribeVersion="1.15"/>', "too old"),
        ("<catalogue/>", "no Confrontation card"),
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
