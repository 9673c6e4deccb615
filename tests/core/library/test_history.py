"""The journal: past states, undo after a restart, and thinning."""

import datetime
import shutil
import sqlite3
from contextlib import closing
from itertools import product

import pytest
from msgspec import json
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.documents.deltas import delta, patched
from escarmouche.exchange.reading import read_file
from escarmouche.library import journal
from escarmouche.library.contents import Contents
from escarmouche.library.history import History, Step
from escarmouche.operations.documents import delete
from escarmouche.operations.history import bring_back, document_at, past_states
from support.builders import character
from support.computers import Computer
from support.files import DATA
from support.maps import map_picture

HERO = character(name="Hans", race="human", age=20)


@pytest.fixture
def own(cli, tmp_path):
    return Computer(cli, tmp_path, "own")


def past(computer, key):
    with computer.open() as library:
        return [document_at(library, key, each) for each in past_states(library, key)]


def test_a_delta_leads_from_any_kept_file_to_any_other_of_its_kind():
    documents = [read_file(each).document for each in sorted(DATA.glob("format-*/*.json"))]
    pairs = [
        (one, other) for one, other in product(documents, repeat=2) if type(one) is type(other)
    ]
    assert len(pairs) > 40
    for one, other in pairs:
        assert patched(one, json.decode(json.encode(delta(one, other)))) == other


def test_each_state_is_listed_in_words_and_can_be_brought_back(own):
    key = own.add(HERO)
    own.edit(key, age=21)
    own.edit(key, advances={"ws": 10})
    states = own.run("history", key)
    assert [each["description"].replace("\u00a0", " ") for each in states] == [
        "Edit: WS 30 → 40 · Advances, WS: – → 10",
        "Edit: Age: 20 → 21",
        "Add",
    ]
    assert len({each["revision"] for each in states}) == 3
    own.do(lambda held: bring_back(held, key, past_states(held.library, key)[-1]))
    assert [each.age for each in past(own, key)] == [20, 21, 21, 20]


def test_undo_and_redo_outlast_a_restart_and_typing_is_one_step(own):
    key = own.add(HERO)
    own.edit(key, age=21)
    with own.open() as library:
        history = History(library)
        for text in ("A", "AB", "ABC"):
            typed = Contents(library).revised(
                [key], lambda old, text=text: replace(old, notes=text)
            )
            history.apply(Step("Type", typed, burst="typing"))
    own.undo(), own.undo()
    assert own[key] == HERO
    for expected in ("", "ABC"):
        with own.open() as library:
            History(library).redo(key)
        assert (own[key].age, own[key].notes) == (21, expected)


def test_a_failed_write_leaves_the_document_and_its_history_in_step(own):
    key = own.add(HERO)
    with pytest.raises(InputError):
        own.edit(key, age=-1)
    assert past(own, key) == [HERO]


def test_a_past_state_keeps_its_picture_until_the_document_is_deleted_for_good(own):
    key = own.add(pictured := replace(HERO, portrait=map_picture(2, 2, kind="JPEG")))
    own.edit(key, portrait=b"", notes="A secret")
    assert past(own, key)[1] == pictured
    own.do(lambda held: delete(held, [key]))
    with closing(sqlite3.connect(own.path)) as connection:
        assert connection.execute("SELECT count(*) FROM assets").fetchone() == (0,)
        assert connection.execute("SELECT label, delta FROM states").fetchall() == [("", None)]


def test_old_changes_thin_out_but_a_state_that_was_sent_stays(own, cli, tmp_path, monkeypatch):
    other, key = (
        Computer(cli, tmp_path, "other"),
        own.add(replace(HERO, portrait=map_picture(2, 2, kind="JPEG"))),
    )
    for age in range(21, 30):
        own.edit(key, age=age, portrait=b"", wounds_lost=age - 20)
        if age == 23:
            other.take(own.export())
        if age == 25:
            shutil.copy(own.path, copy := tmp_path / "copy.escarmouche")
    monkeypatch.setattr(journal, "RECENT_ROWS", 2)
    with own.open() as library:
        library.thin_history(datetime.date.today() + datetime.timedelta(days=30))
    assert [(each.age, bool(each.portrait)) for each in past(own, key)] == [
        (29, False),
        (28, False),
        (23, False),
        (20, True),
    ]
    other.edit(key, wounds_lost=13)
    assert own.take(other.export()) == own.take(copy) == []
    assert (own[key].age, own[key].wounds_lost) == (29, 19)


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_released_libraries_start_their_history_and_merge_from_there(cli, tmp_path, release):
    one, other = (Computer(cli, tmp_path, name) for name in ("one", "other"))
    for each in (one, other):
        shutil.copy(DATA / release / "library.sqlite", each.path)
    key = next(each["id"] for each in one.run("list") if each["kind"] == "warhammer-character")
    assert [each["description"] for each in one.run("history", key)] == ["Start of its history"]
    one.edit(key, hair="red"), other.edit(key, eyes="green")
    assert one.take(other.save()) == []
    assert (one[key].hair, one[key].eyes) == ("red", "green")
