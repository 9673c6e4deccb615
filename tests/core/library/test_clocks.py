"""No order depends on the clock, which travel and flat batteries both change."""

import datetime
import os
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from escarmouche.library import backups
from escarmouche.library.backups import backup_folder, backups_of
from escarmouche.library.changes import Change, Stored
from escarmouche.library.storage import Library
from support.libraries import ORC, add, contents

NOON = datetime.datetime(2026, 3, 21, 12)


@pytest.fixture
def set_clock(monkeypatch):
    return lambda **gap: monkeypatch.setattr(
        backups, "now", lambda: NOON + datetime.timedelta(**gap)
    )


@pytest.mark.parametrize("hours", [6, 24 * 366, -24 * 9_000])
def test_the_last_backup_made_is_the_one_restored(cli, tmp_path, set_clock, hours):
    path = tmp_path / "library.sqlite"
    set_clock(hours=hours)
    add(path, "a")
    for minute, name in enumerate("bcde"):
        set_clock(minutes=-minute)
        add(path, name)
    path.write_bytes(b"junk" * 999)
    assert cli("--library", path, "restore").status == 0
    assert set(contents(path)) == set("abcde")


def test_a_clock_that_jumps_a_year_ahead_thins_nothing(tmp_path, set_clock):
    path = tmp_path / "library.sqlite"
    for day in range(5):
        set_clock(days=day)
        add(path, str(day))
    before = backups_of(path)
    set_clock(days=400)
    add(path, "late")
    assert backups_of(path)[1:] == before


def test_backups_with_no_number_go_by_their_file_and_before_the_others(tmp_path):
    path = tmp_path / "library.sqlite"
    add(path, "a")
    for name, written in (("21_180000", 0), ("21_120500", 300), ("01_090000_1", 9e6)):
        (file := backup_folder(path) / f"2026-03-{name}_closing.sqlite").touch()
        os.utime(file, (NOON.timestamp() + written,) * 2)
    newest, *older = backups_of(path)
    assert (newest.number, [each.made.hour for each in older]) == (1, [12, 18, 9])


def test_an_edit_is_later_than_the_version_that_it_changed(cli, tmp_path, monkeypatch):
    ahead, here, file = (tmp_path / name for name in ("ahead", "here", "file"))
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time: now() + 1e7)
        add(ahead, "a")
    cli("--library", ahead, "backup", file)
    cli("--library", here, "restore", file)
    with closing(Library(here)) as library:
        library.commit([Change("a", library.load("a"), Stored(replace(ORC, name="edited")))])
    assert cli("--library", here, "restore", file, "--json").json["kept"] == ["a"]
