import datetime
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec.structs import replace
from sqlalchemy import event

from escarmouche.common.errors import InputError
from escarmouche.common.settings import Settings, load_settings
from escarmouche.exchange.files import write_file
from escarmouche.exchange.settings_file import save_settings
from escarmouche.library import backups
from escarmouche.library.backups import Backup, backups_of, latest_good, surplus
from escarmouche.library.changes import Change, Stored
from escarmouche.library.database import migrate
from escarmouche.library.faults import DamagedError
from escarmouche.library.history import History, Step
from escarmouche.library.past import documents_at, states_of
from escarmouche.library.restoring import read_snapshot, replace_damaged
from escarmouche.library.storage import Library
from support.files import DATA
from support.libraries import ORC, add, contents


@pytest.fixture
def path(tmp_path):
    add(tmp_path / "library.sqlite", "a", "b")
    return tmp_path / "library.sqlite"


@pytest.fixture
def on_day(monkeypatch):
    def set_day(day):
        moment = datetime.datetime.now().replace(microsecond=0) + datetime.timedelta(days=day)
        monkeypatch.setattr(backups, "now", lambda: moment)

    return set_day


DYING = """
import os, sys
from pathlib import Path
from msgspec.structs import replace
from sqlalchemy import event
from escarmouche.library.storage import Library
from escarmouche.library.changes import Change, Stored

library, left = Library(Path(sys.argv[1])), [int(sys.argv[2])]
old = {key: library.load(key) for key in "ab"}
library._back_up_before_a_change()  # so that only the edit's statements are counted

def die(*_):
    left[0] -= 1
    if not left[0]:
        os._exit(9)

@event.listens_for(library._engine, "checkout")
def spill(connection, *_):
    connection.execute("PRAGMA cache_size = 1")  # so that half a write reaches the file
    connection.set_trace_callback(lambda sql: sql.startswith(("UPDATE", "COMMIT")) and die())

big = lambda each: Stored(replace(each.document, notes="y" * 500_000))
library.commit([Change(key, each, big(each)) for key, each in old.items()])
os._exit(9)
"""


@pytest.mark.parametrize(("statement", "letter"), [(1, "x"), (2, "x"), (3, "x"), (4, "y")])
def test_ending_the_process_in_a_write_leaves_the_old_state_or_the_new(path, statement, letter):
    assert subprocess.run([sys.executable, "-c", DYING, path, str(statement)]).returncode == 9
    assert Path(f"{path}-journal").exists() == (letter == "x")
    assert [each.document.notes[0] for each in contents(path).values()] == [letter] * 2
    with closing(Library(path)) as library:
        for states in states_of(library).values():
            past = documents_at(library, states[0].document, [each.position for each in states])
            letters = [past[each.position].notes[0] for each in states]
            assert letters[-1] == letter and letters.count("y") == (letter == "y")


@pytest.mark.parametrize("from_the_window", [True, False])
def test_the_journal_of_a_deleted_library_is_not_replayed_onto_its_backup(
    cli, path, from_the_window
):
    before = contents(path)
    with closing(Library(path)) as library:  # so that the backup's pages differ from the library's
        library.commit([Change.adding(replace(ORC, notes="z" * 90_000))])
    subprocess.run([sys.executable, "-c", DYING, path, "3"])
    backups_of(path)[0].path.unlink()
    path.unlink()
    if from_the_window:
        assert replace_damaged(path, latest_good(path)) is None
    else:
        assert cli("--library", path, "restore").status == 0
    assert contents(path) == before
    assert len(list(path.parent.glob("*.damaged-*-journal"))) == 1


def test_every_connection_waits_for_the_disk_and_takes_a_plain_path(tmp_path, monkeypatch):
    class Watched(sqlite3.Connection):
        def __init__(self, name, *arguments, **options):
            super().__init__(name, *arguments, **options)
            self.name = str(name)

        def close(self):
            seen.add((self.name.startswith("file:"), *self.execute("PRAGMA fullfsync").fetchone()))
            super().close()

    seen = set()
    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", Watched)
    add(path := tmp_path / "100% #1" / "library.sqlite", "a")
    assert set(read_snapshot(latest_good(path).path).documents) == {"a"}
    assert seen == {(False, 1)}


def test_a_library_on_a_network_share_is_backed_up(tmp_path):
    share = Path(rf"\\localhost\{tmp_path.drive[:1]}$", *tmp_path.parts[1:])
    if not share.is_dir():
        pytest.skip("this system does not share its disk")
    add(path := share / "library.sqlite", "a")
    assert set(read_snapshot(latest_good(path).path).documents) == {"a"}


def test_a_command_says_when_its_backup_failed(cli, tmp_path):
    backups.backup_folder(path := tmp_path / "new.sqlite").touch()
    result = cli("--library", path, "import", DATA / "orc.json")
    assert (result.status, len(contents(path))) == (0, 1)
    assert "backup could not be made" in result.err and "new.sqlite.backups" in result.err


def test_a_library_that_goes_with_the_store_python_is_pointed_out(cli, path, tmp_path):
    private = tmp_path / "Packages" / "Python.3.12" / "LocalCache" / "Local" / "library.sqlite"
    assert str(private.parent.resolve()) in cli("--library", private, "list").err
    assert cli("--library", path, "list").err == ""


def test_a_full_library_refuses_the_edit_and_keeps_the_rest(path):
    before = contents(path)
    with closing(Library(path)) as library:
        event.listen(
            library._engine, "checkout", lambda raw, *_: raw.execute("PRAGMA max_page_count = 1")
        )
        with pytest.raises(InputError, match="The disk is full"):
            library.commit([Change.adding(replace(ORC, notes="y" * 500_000))])
    assert contents(path) == before


def test_a_disk_that_fills_during_an_export_or_an_import_loses_nothing(path, tmp_path):
    resource = pytest.importorskip("resource")
    before, limits = contents(path), resource.getrlimit(resource.RLIMIT_FSIZE)
    (file := tmp_path / "out.json").write_bytes(b"old")
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 20_000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"out\.json"):
            write_file(file, b"y" * 500_000)
        with pytest.raises(InputError, match="full"):
            add(path, *"cdefghij")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (file.read_bytes(), contents(path)) == (b"old", before)
    assert not list(tmp_path.rglob("*.tmp"))


def test_backups_come_only_with_changes_and_before_a_migration(path, tmp_path, on_day):
    on_day(1)
    contents(path)
    assert [each.reason for each in backups_of(path)] == ["closing"]
    library = Library(path)  # which is never closed, as in a power cut
    library.commit([Change.adding(ORC)])
    on_day(2)
    library.commit([Change.adding(ORC)])
    library.commit([Change.adding(ORC)])
    assert [len(contents(each.path)) for each in backups_of(path)] == [3, 2]
    library.close()
    migrate(old := tmp_path / "old.sqlite", "0001")
    before = old.read_bytes()
    contents(old)
    (backup,) = backups_of(old)
    with closing(sqlite3.connect(backup.path)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    assert old.read_bytes() != before


def test_three_years_of_daily_use_are_thinned():
    kept, start = [], datetime.datetime(2024, 1, 1, 9)
    for day in range(3 * 365):
        for hour in (0, 4, 8):
            moment = start + datetime.timedelta(days=day, hours=hour)
            kept.insert(0, Backup(moment, Path(str(moment)), "closing"))
            gone = surplus(kept, moment.date())
            kept = [each for each in kept if each not in gone]
    ages = [(moment - each.made).days for each in kept]
    assert len(kept) < 40 and set(range(7)) <= set(ages) and max(ages) > 365
    assert len({each.made.month for each in kept}) == 12


DAMAGES = {
    "emptied": lambda content: b"",
    "cut": lambda content: content[: len(content) // 2],
    "header": lambda content: b"junk" * 30 + content[120:],
    "pages": lambda content: content[:8_192] + b"\xff" * 12_000 + content[20_192:],
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_library_is_never_overwritten(cli, path, damage):
    before = contents(path)
    (backups.backup_folder(path) / "2999-01-01_000000_daily.sqlite").write_bytes(b"junk" * 999)
    path.write_bytes(damaged := DAMAGES[damage](path.read_bytes()))
    with pytest.raises(DamagedError):
        Library(path)
    assert latest_good(path).reason == "closing"
    refused = cli("--library", path, "import", DATA / "orc.json")
    assert (refused.status, "escarmouche restore" in refused.err, path.read_bytes()) == (
        2,
        True,
        damaged,
    )
    assert cli("--library", path, "restore").status == 0
    assert contents(path) == before
    assert next(path.parent.glob("*.damaged-*")).read_bytes() == damaged


@pytest.mark.parametrize(
    "sql",
    ["UPDATE alembic_version SET version_num = '9999'", "UPDATE documents SET kind = 'future'"],
)
def test_a_newer_library_is_refused_untouched(cli, path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql)
    before = path.read_bytes()
    for command in (["list"], ["import", DATA / "orc.json"], ["restore"]):
        assert "newer version" in cli("--library", path, *command).err
    assert path.read_bytes() == before


def test_one_damaged_document_comes_back(cli, path):
    before = contents(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE documents SET body = '{' WHERE id = 'a'")
    assert cli("--library", path, "restore", "--json").json["documents"] == ["a"]
    assert contents(path) == before


def test_the_whole_library_moves_as_one_file(cli, path, tmp_path, monkeypatch):
    save_settings(Settings(theme="dark"))
    assert cli("--library", path, "backup", file := tmp_path / "all.escarmouche").status == 0
    assert cli("--library", path, "backup", path).status == 2
    monkeypatch.setenv("ESCARMOUCHE_HOME", str(tmp_path / "other"))
    assert cli("restore", file).status == 0
    assert (contents(tmp_path / "other/library.sqlite"), load_settings().theme) == (
        contents(path),
        "dark",
    )


def test_commands_that_start_together_lose_nothing(tmp_path):
    command = [sys.executable, "-m", "escarmouche_gui", "--library", tmp_path / "new.sqlite"]
    running = [
        subprocess.Popen([*command, "import", DATA / "orc.json"], env=os.environ) for _ in range(4)
    ]
    assert [each.wait() for each in running] == [0] * 4
    assert len(contents(tmp_path / "new.sqlite")) == 4


class Edits(RuleBasedStateMachine):
    """The model is a list of whole states, with a cursor for undo and redo."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path, self.states, self.at = Path(self.folder.name) / "a.sqlite", [{}], 0
        self.library = Library(self.path)
        self.history = History(self.library)

    def teardown(self):
        self.library.close()
        self.folder.cleanup()

    @rule(
        keys=st.sets(st.sampled_from("abc"), min_size=1),
        what=st.sampled_from(["edit", "edit", "bin", "delete"]),
        age=st.integers(0, 99),
    )
    def change(self, keys, what, age):
        old = self.states[self.at]
        after = None if what == "delete" else Stored(replace(ORC, age=age), binned=what == "bin")
        if changes := tuple(
            Change(key, old.get(key), after) for key in sorted(keys) if old.get(key) != after
        ):
            self.history.apply(Step("edit", changes))
            new = {key: each for key, each in (old | dict.fromkeys(keys, after)).items() if each}
            self.states[self.at + 1 :], self.at = [new], self.at + 1

    @precondition(lambda self: self.at > 0)
    @rule()
    def undo(self):
        self.history.undo(None)
        self.at -= 1

    @precondition(lambda self: self.at + 1 < len(self.states))
    @rule()
    def redo(self):
        self.history.redo(None)
        self.at += 1

    @rule(is_clean=st.booleans())
    def restart(self, is_clean):
        self.library.close() if is_clean else self.library._engine.dispose()
        self.library, self.states, self.at = Library(self.path), [self.states[self.at]], 0
        self.history = History(self.library)

    @invariant()
    def the_file_and_the_listing_hold_the_model(self):
        assert contents(self.path) == self.states[self.at]
        assert {each.id: each.binned for each in self.library.entries()} == {
            key: each.binned for key, each in self.states[self.at].items()
        }


TestEdits = Edits.TestCase
TestEdits.settings = settings(max_examples=20, stateful_step_count=25)


def test_a_missing_library_is_not_replaced_in_silence_and_its_last_backup_stays(cli, path):
    path.unlink()
    assert "is missing" in cli("--library", path, "list").err
    assert not path.exists()
    replace_damaged(path, None)
    for name in "cdefgh":
        add(path, name)
    (earlier,) = (each for each in backups_of(path) if each.reason == "earlier")
    assert set(read_snapshot(earlier.path).documents) == {"a", "b"}


def test_a_first_long_evening_is_backed_up_before_it_ends(tmp_path, monkeypatch):
    with closing(Library(path := tmp_path / "new.sqlite")) as library:
        for name, minutes in (("a", 0), ("b", 1), ("c", 2), ("d", 25)):
            monkeypatch.setattr(
                backups, "now", partial(datetime.datetime, 2026, 3, 21, 20, minutes)
            )
            library.commit([Change(name, None, Stored(ORC))])
        assert [set(read_snapshot(each.path).documents) for each in backups_of(path)] == [
            {"a", "b", "c"},
            {"a"},
        ]


def test_a_file_carried_to_and_fro_never_undoes_later_work(cli, path, tmp_path):
    def rename(library, name):
        with closing(Library(library)) as opened:
            opened.commit([Change("a", opened.load("a"), Stored(replace(ORC, name=name)))])

    def bring(*flags):
        return cli("--library", other, "restore", file, "--json", *flags).json

    file, other = tmp_path / "all.escarmouche", tmp_path / "other.sqlite"
    cli("--library", path, "backup", file)
    rename(path, "second")
    assert bring() == {"documents": ["a", "b"], "kept": [], "conflicts": []}
    cli("--library", path, "backup", file)
    assert bring() == {"documents": ["second"], "kept": [], "conflicts": []}
    rename(other, "third")
    assert bring() == {"documents": [], "kept": ["second"], "conflicts": []}
    assert bring("--overwrite")["documents"] == ["second"]
