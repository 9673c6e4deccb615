import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.common.errors import InputError
from escarmouche.documents.codec import decode, encode, read_json
from escarmouche.exchange.examples import example_documents
from escarmouche.exchange.files import export_to_folder, safe_stem
from escarmouche.exchange.reading import read_file
from support.builders import character
from support.files import DATA, document, raw

GONE = object()


def altered(name, path, value):
    data = place = raw(name)
    for step in path[:-1]:
        place = place[step]
    if value is GONE:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("name", "path", "value", "words"),
    [
        (
            "ronark",
            ["profile", "ws"],
            "high",
            'profile.ws: Expected a whole number from 0 to 999, but found "high"',
        ),
        ("ronark", ["profile", "ws"], True, "profile.ws"),
        ("ronark", ["profile", "fel"], GONE, "profile.fel: This field is required"),
        ("ronark", ["name"], "  ", "name: Expected a text that is not blank"),
        ("ronark", ["gear", 0, "weight"], -1, r"gear\[0\].weight: Expected a number from 0"),
        ("ronark", ["gear", 0, "weight"], float("nan"), r"gear\[0\].weight"),
        (
            "ronark",
            ["gear", 2, "armour", "covers"],
            ["tail"],
            r"covers\[0\]: Expected one of: body, head",
        ),
        ("ronark", ["gear", 3, "mithril"], True, r"gear\[3\]: Leather armour cannot"),
        ("ronark", ["gear", 2, "weapon"], {}, r"gear\[2\]: An item has at most one"),
        (
            "ronark",
            ["rulings"],
            {"overload": "some"},
            "rulings.overload: Expected one of: full, started",
        ),
        ("ronark", ["version"], 99, "newer than this program"),
        ("ronark", ["version"], GONE, "version"),
        ("ronark", ["kind"], "dragon", "Unknown kind"),
        ("ronark", ["notes"], "\ud800", "invalid Unicode"),
        ("ambush", ["fighters", 1, "y"], 5, r"fighters\[1\]: That square is taken by Edrindel"),
        ("ambush", ["fighters", 1, "label"], "Edrindel", "Two fighters have the label"),
        (
            "ambush",
            ["fighters", 1, "character", "profile", "t"],
            GONE,
            r"\[1\].character.profile.t: This field",
        ),
        ("ambush", ["obstacles"], [[1, "a"]], r"obstacles\[0\]\[1\]: Expected a whole number"),
        ("legion", ["budget"], 0, "budget: Expected a whole number from 1"),
        (
            "legion",
            ["units", 1, "members", 0, "profile"],
            "nobody",
            r"units\[1\].members\[0\].profile: No profile",
        ),
        ("legion", ["units", 1, "role"], GONE, r"units\[1\].role: This field is required"),
        ("legion", ["profiles", 1, "id"], "garde", "Two profiles"),
    ],
)
def test_faults_name_their_place(name, path, value, words):
    with pytest.raises(InputError, match=words):
        read_json(altered(name, path, value))


def test_unknown_keys_are_named_and_the_rest_is_read():
    reading = read_json(altered("ronark", ["gear", 0, "weapon", "dammage"], 2))
    assert reading.document == document("ronark")
    assert "gear[0].weapon.dammage" in reading.warnings[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b'{"kind": "warh', "cut off"),
        (b'{\n"a": 1\n"b": 2}', r"line \d, column \d+: This is not valid JSON"),
        (b'{"name": "a", "name": "b"}', "given twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n", "neither"),
    ],
    ids=range(6),
)
def test_bad_files_are_named(tmp_path, content, words):
    (path := tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.json.*{words}"):
        read_file(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_saved_by_windows_editors(tmp_path, encoding):
    text = (DATA / "legion.json").read_text(encoding="utf-8").replace("\n", "\r\n")
    (path := tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert read_file(path).document == document("legion")


def shouted(data, key=""):
    if isinstance(data, dict):
        return {f" {key.upper()}": shouted(value, key) for key, value in data.items()}
    if isinstance(data, list):
        return [shouted(item, key) for item in data]
    if key in (
        "kind",
        "profile",
        "role",
        "formation",
        "size",
        "skills",
        "covers",
        "material",
        "type",
    ):
        return f"{data.upper()} "
    return "-" if data is None else data if key == "notes" else f" {str(data).replace('.', ',')} "


@pytest.mark.parametrize("name", ["ronark", "legion", "ambush", "axel"])
def test_case_spaces_comments_and_trailing_commas_change_nothing(name):
    text = json.dumps(shouted(raw(name)), indent=1).replace("\n }", ", // so\n }")
    assert read_json(f"/* mine */ {text}") == read_json(json.dumps(raw(name)))


def test_documents_survive_a_round_trip():
    for each in [*example_documents(), document("ronark"), document("faulty-horde")]:
        reading = read_json(encode(each).decode())
        assert (decode(encode(each)), reading.document, reading.warnings) == (each, each, ())


def paths(data, path=()):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [found for key in keys for found in [(*path, key), *paths(data[key], (*path, key))]]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


@pytest.mark.parametrize("name", ["ronark", "legion", "ambush", "axel"])
@given(data=st.data(), value=JSON)
def test_any_value_anywhere_is_read_or_refused_with_a_place(name, data, value):
    try:
        read = read_json(
            altered(name, data.draw(st.sampled_from(paths(raw(name)))), value)
        ).document
    except InputError as error:
        assert error.places
    else:
        assert decode(encode(read)) == read


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../etc/passwd", "etc passwd"),
        ("CON", "_CON"),
        ("a:b*?", "a b"),
        ("...", "document"),
        ("é" * 300, "é" * 75),
    ],
)
def test_any_name_makes_a_safe_file_name(name, stem):
    assert safe_stem(name) == stem


def test_an_export_overwrites_nothing_and_repeats_nothing(tmp_path):
    (tmp_path / "hans.json").write_text("mine")
    twins = [character(), character(), character(name="HANS", age=3)]
    for _ in range(2):
        written = export_to_folder([(each, None) for each in twins], tmp_path)[0]
        assert [read_file(path).document for path in written] == twins
    assert (tmp_path / "hans.json").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 4
