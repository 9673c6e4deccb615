"""The files in `data/format-*` are what users stored. Never edit them: add a folder."""

import json
import shutil
from contextlib import closing

import pytest

from escarmouche.documents.codec import encode, read_json
from escarmouche.documents.kinds import KINDS
from escarmouche.library.storage import Library
from support.files import DATA, pdf_text

FILES = sorted(DATA.glob("format-*/*.json"))
LIBRARIES = sorted(DATA.glob("format-*/library.sqlite"))


def losses(old, new, place=""):
    """The places of `old` that `new` lacks. It may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in losses(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [at for index, pair in pairs for at in losses(*pair, f"{place}[{index}]")]
    return [] if old == new else [place]


def test_a_loss_is_noticed():
    assert losses({"a": [1, {"b": 2}], "c": 3}, {"a": [1, {}], "c": 3, "d": 4}) == [".a[1].b"]


def test_every_kind_has_a_kept_file():
    assert {path.stem for path in FILES} == set(KINDS)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_kept_file_opens_whole(path):
    text = path.read_text(encoding="utf-8")
    reading = read_json(text)
    assert not reading.warnings
    assert losses(json.loads(text), json.loads(encode(reading.document))) == []


@pytest.mark.parametrize("path", LIBRARIES, ids=lambda path: path.parent.name)
def test_a_kept_library_opens_whole(path, tmp_path):
    shutil.copy(path, copy := tmp_path / path.name)
    with closing(Library(copy)) as library:
        entries = library.entries()
        assert {each.id for each in entries} == {each.stem for each in path.parent.glob("*.json")}
        assert [each.id for each in entries if each.binned] == ["warhammer-campaign"]
        assert "alterrag-army" in library.preference("layout")
        for entry in entries:
            kept = json.loads((path.parent / f"{entry.id}.json").read_bytes())
            assert losses(kept, json.loads(encode(library.load(entry.id).document))) == []


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_kept_file_shows_and_prints(path, language, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", language)
    assert "Tout rempli" in cli("show", path).out
    assert cli("show", path, "--json").json
    assert cli("pdf", path, "-o", tmp_path / "out.pdf").status == 0
    assert "tout rempli" in pdf_text((tmp_path / "out.pdf").read_bytes()).lower()
