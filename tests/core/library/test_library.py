import json
import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.library import database
from escarmouche.library.changes import Change, Stored
from escarmouche.library.glimpses import texts_at
from escarmouche.library.history import History, Step
from escarmouche.library.newcomers import additions
from escarmouche.library.sql_schema import METADATA
from escarmouche.library.storage import ConflictError, Library
from escarmouche.notebook.page import Page
from escarmouche.warhammer.campaign import Campaign
from support.builders import character
from support.files import DATA, document, raw


@pytest.fixture
def library(tmp_path):
    with closing(
        Library(tmp_path / ("100% sûr#" if os.name == "nt" else "100% sûr#?") / "library.sqlite")
    ) as opened:
        yield opened


def add(history, name):
    change = Change.adding(character(name=name))
    history.apply(Step("add", (change,)))
    return change.id


def aging(library, key, age):
    stored = library.load(key)
    return Change(key, stored, Stored(replace(stored.document, age=age)))


def test_the_migrations_build_the_mapped_schema(library):
    assert ScriptDirectory(str(database.MIGRATIONS)).get_current_head() == database.LATEST_REVISION
    engine = database.open_database(library.path)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []
    engine.dispose()


def test_an_older_librarys_npcs_are_listed_as_such(tmp_path):
    path = shutil.copy(DATA / "format-1/library.sqlite", tmp_path / "old.sqlite")
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, body in (("hero", "{}"), ("orc", '{"npc": true}'), ("damaged", "{")):
            connection.execute(
                "INSERT INTO documents (id, kind, name, binned, body) "
                "VALUES (?, 'warhammer-character', ?, 0, ?)",
                (name, name, body),
            )
    with closing(Library(path)) as library:
        npcs = {entry.id: entry.npc for entry in library.entries()}
    assert (npcs["hero"], npcs["orc"], npcs["damaged"]) == (False, True, False)


def test_dictionary_order(library):
    names = ["Épée", "Fléau", "orque 2", "Orque 10"]
    library.commit([Change.adding(character(name=name)) for name in reversed(names)])
    assert [entry.name for entry in library.entries()] == names


def test_what_could_not_be_read_back_is_not_stored_nor_is_the_rest(library):
    with pytest.raises(InputError, match="age"):
        library.commit([Change.adding(character()), Change.adding(character(age=-1))])
    assert library.entries() == []


def test_another_writer_is_never_overwritten(library):
    key = add(History(library), "Hans")
    stale = aging(library, key, 20)
    with closing(Library(library.path)) as other:
        other.commit([aging(other, key, 30)])
    with pytest.raises(ConflictError):
        library.commit([stale])
    assert library.load(key).document.age == 30


def test_each_document_has_its_own_history(library):
    history = History(library)
    hans, greta = add(history, "Hans"), add(history, "Greta")
    history.apply(Step("age", (aging(library, hans, 20),)))
    history.apply(Step("age", (aging(library, greta, 30),)))
    history.undo(hans)
    assert [library.load(key).document.age for key in (hans, greta)] == [None, 30]
    assert history.next_undo(hans) is None
    history.redo(hans)
    assert library.load(hans).document.age == 20
    while history.undo(None):
        pass
    assert library.entries() == []


def test_a_burst_of_typing_is_one_step(library):
    history = History(library)
    hans = add(history, "Hans")
    for age in (1, 12, 123):
        history.apply(Step("age", (aging(library, hans, age),), burst="typing"))
    history.undo(hans)
    assert library.load(hans).document.age is None


def test_a_failed_write_does_not_enter_the_history(library):
    history = History(library)
    hans = add(history, "Hans")
    with pytest.raises(InputError):
        history.apply(Step("age", (aging(library, hans, -5),)))
    assert history.next_undo(hans) is None


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("DROP TABLE alembic_version", "not an Escarmouche library"),
    ],
)
def test_a_foreign_database_is_refused_untouched(library, script, words):
    with closing(sqlite3.connect(library.path)) as connection:
        connection.executescript(script)
    before = library.path.read_bytes()
    with pytest.raises(InputError, match=words):
        Library(library.path)
    assert library.path.read_bytes() == before


def test_a_library_of_the_first_schema_opens_whole(tmp_path):
    database.migrate(path := tmp_path / "old.sqlite", "0001")
    with closing(sqlite3.connect(path)) as connection, connection:
        row = ("a", "warhammer-character", "Ronark", 0, json.dumps(raw("ronark")))
        connection.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", row)
    with closing(Library(path)) as library:
        assert library.load("a").document == document("ronark")


def test_importing_a_campaign_again_never_merges_two_parties(library):
    campaign = Campaign(name="Reik")
    files = [campaign, joined(character(), campaign)]
    for _ in range(2):
        library.commit(additions(library, files))
    assert sorted(Counter(entry.campaign for entry in library.entries()).values()) == [2, 2]


def test_a_kept_glimpse_follows_our_edits_and_another_programs(tmp_path):
    with closing(Library(tmp_path / "a")) as ours, closing(Library(tmp_path / "a")) as theirs:
        ours.commit([first := Change.adding(Page(name="A", text="one"))])
        assert texts_at(ours, "page", "text") == {first.id: "one"}
        ours.commit([Change(first.id, first.after, Stored(Page(name="A", text="2")))])
        assert texts_at(ours, "page", "text") == {first.id: "2"}
        theirs.commit([second := Change.adding(Page(name="B", text="three"))])
        ours.commit([Change.adding(Faction(name="Of another kind"))])
        assert texts_at(ours, "page", "text") == {first.id: "2", second.id: "three"}
