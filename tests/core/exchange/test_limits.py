import json

import pytest

from escarmouche.common.errors import InputError
from escarmouche.documents.codec import read_json
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.recognition import sources_in_text
from support.files import DATA, OLDER_KINDS, raw


def set_at(data, path, value):
    for key in path[:-1]:
        data = data[key]
    data[path[-1]] = value


@pytest.mark.parametrize(
    ("name", "path", "value", "place"),
    [
        ("legion", ("units", 0, "members", 0, "count"), 10**9, "units[0].members[0].count"),
        ("legion", ("budget",), 10**30, "budget"),
        ("legion", ("name",), "x" * 2_001, "name"),
        ("ronark", ("profile", "a"), 1_000, "profile"),
        ("ronark", ("gear",), [{"name": "Nail"}] * 20_001, "gear"),
        ("ronark", ("notes",), "x" * 1_000_001, "notes"),
        ("ambush", ("fighters", 0, "x"), 10**9, "fighters[0].x"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_past_a_limit_the_file_and_the_field_are_named(cli, tmp_path, name, path, value, place):
    data = json.loads((DATA / f"{name}.json").read_bytes())
    set_at(data, path, value)
    (file := tmp_path / "huge.json").write_text(json.dumps(data))
    result = cli("show", file)
    assert result.status == 2
    assert "huge.json" in result.err
    assert place in result.err
    assert len(result.err) < 500


def numbers(data, path=()):
    """Each number's path, under a key that is the same for one field of like objects."""
    if isinstance(data, dict):
        for key, each in data.items():
            for field, found in numbers(each, (*path, key)):
                yield field or (data.get("is"), key), found
    elif isinstance(data, list):
        for index, each in enumerate(data):
            yield from numbers(each, (*path, index))
    elif type(data) in (int, float):
        yield None, path


@pytest.mark.parametrize("kind", OLDER_KINDS)
def test_a_huge_number_anywhere_is_refused_with_its_place_or_does_no_harm(kind):
    text = (DATA / "format-1" / f"{kind}.json").read_text(encoding="utf-8")
    for path in dict(numbers(json.loads(text))).values():
        set_at(data := json.loads(text), path, 10**400)
        try:
            document = read_json(json.dumps(data)).document
        except InputError as error:
            assert error.places, path
        else:
            assert list(KINDS[kind].lines(document)), path


def test_a_table_past_its_cells_and_a_text_past_its_lines_name_the_limit():
    row = ";".join(["1"] * 245)
    for text, limit in (
        ("\n".join(["Nom;PA" + ";x" * 243, *[row] * 8_200]), "2000000 cells"),
        ("Title\n" + "x" * 5_001, "line 2: A line has at most 5000 characters"),
        ("x\n" * 200_001, "200000 lines"),
    ):
        with pytest.raises(InputError, match=limit):
            sources_in_text(text)


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\u2028", "\x0b"])
def test_one_line_texts_hold_one_line_and_notes_keep_theirs(line_break):
    data = raw("legion") | {"name": line_break.join("ab" * 20), "notes": "one\ntwo"}
    data["units"][0]["name"] = f"Left {line_break * 2} wing"
    army = read_json(json.dumps(data)).document
    assert (army.name, army.units[0].name) == (" ".join("ab" * 20), "Left wing")
    assert army.notes == "one\ntwo"
