"""Whatever is imported or restored, a value goes only if the preview has named it."""

import datetime
import io
import shutil
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from escarmouche import api
from escarmouche.common.errors import InputError
from escarmouche.common.journal import JournalEntry
from escarmouche.common.settings import Settings
from escarmouche.common.vocabulary import Term
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.sources import DocumentSource
from escarmouche.exchange.targets import aimed
from escarmouche.library import restoring
from escarmouche.library.backups import backup_folder, backups_of, make_backup
from escarmouche.library.changes import Change, Stored
from escarmouche.library.faults import MovedError
from escarmouche.library.newcomers import additions
from escarmouche.library.storage import Library
from escarmouche.operations.importing import import_step
from escarmouche.operations.restoring import differences
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.fight.board.battle_map import Backdrop
from escarmouche.warhammer.gear.items import Item
from support.builders import character
from support.fights import encounter, fighter
from support.files import DATA
from support.libraries import ORC, add, contents
from support.tournament import event_of

TODAY = datetime.date(2026, 3, 21)
FIGHT = api.load(DATA / "release-1" / "fights" / "warhammer-played.json")
# Each value that must not vanish in silence is one of these words, which all start with "#".
WORDS = st.lists(st.sampled_from([f"#{each}" for each in "abcdef"]), unique=True, max_size=5)
WORD = st.sampled_from(["", "#x", "#y"])
NAMES, KEYS = st.sampled_from(["One", "ONE", "Two"]), st.sampled_from(["k1", "k2"])


def _event(name, key, players, rounds, notes):
    games = [f"{players[0]} {players[1]} {at} 1" for at in range(rounds * (len(players) > 1))]
    return replace(event_of(players, *games), name=name, key=key, notes=notes)


def _campaign(name, key, lines, notes):
    entries = (JournalEntry(day=1, date=TODAY, text=each, secret=each == "#a") for each in lines)
    return Campaign(name=name, key=key, journal=tuple(entries), notes=notes)


def _pack(name, key, edition, names):
    gear = tuple(GearEntry(id=each[1], name=Term(each)) for each in names)
    return UserTables(name=name, key=key, edition=edition, gear=gear)


def _sheet(name, key, names, notes, secret):
    gear = tuple(Item(name=each) for each in names)
    return character(name=name, campaign=key, gear=gear, notes=notes, gm_notes=secret)


DOCUMENTS = st.one_of(
    st.builds(_event, NAMES, KEYS | st.just(""), WORDS, st.integers(0, 3), WORD),
    st.builds(_campaign, NAMES, KEYS, WORDS, WORD),
    st.builds(_pack, NAMES, KEYS, st.integers(1, 3), WORDS),
    st.builds(_sheet, NAMES, KEYS, WORDS, WORD, WORD),
    st.integers(0, 4).map(lambda count: replace(FIGHT, turns=FIGHT.turns[:count])),
)
STEPS = st.one_of(
    st.tuples(st.lists(DOCUMENTS, min_size=1, max_size=3), st.booleans(), st.booleans()),
    st.tuples(st.lists(DOCUMENTS, min_size=1, max_size=2), st.just(True), st.booleans()),
    st.sampled_from(["save", "restore", "restore --overwrite"]),
)


def words_in(data):
    if isinstance(data, str):
        return {data} if data.startswith("#") else set()
    if isinstance(data, dict):
        return words_in(list(data.values()))
    return set().union(*map(words_in, data)) if isinstance(data, list | tuple) else set()


def check_losses(change, preview, *, was_told):
    old, new = change.before.document, change.after.document
    for word in words_in(msgspec.to_builtins(old)) - words_in(msgspec.to_builtins(new)):
        assert word in preview
    for field, name in {
        "players": "Players",
        "rounds": "Rounds",
        "journal": "Journal",
        "turns": "Actions played",
    }.items():
        if len(getattr(new, field, ())) < len(getattr(old, field, ())):
            assert was_told and f"{name}: " in preview
    if getattr(new, "edition", 0) < getattr(old, "edition", 0):
        assert f"Version: {old.edition} → {new.edition}" in preview


def imported(library, documents, replaces, may_drop):
    """As the window and the command both do it."""
    stored = library.documents(*(kind.type for kind in KINDS.values()))
    held = {key: each.document for key, each in stored.items()}
    choices = {"replaces_namesake": replaces, "may_drop": may_drop}
    sources = [DocumentSource(name=each.name, document=each, **choices) for each in documents]
    outcomes = plan([aimed(each, held, updates=replaces) for each in sources], held)
    if any(each.faults for each in outcomes):
        return [], ""
    preview = " ".join(text for each in outcomes for text in each.differences)
    return import_step(library, outcomes, stored).changes, preview


@given(st.lists(DOCUMENTS, min_size=4, max_size=8), st.lists(STEPS, min_size=6, max_size=14))
def test_no_value_goes_that_the_preview_did_not_name(first, steps):
    with tempfile.TemporaryDirectory() as name, closing(Library(Path(name, "a.sqlite"))) as library:
        library.commit(additions(library, first))
        for step in ("save", *steps):
            if step == "save":
                restoring.save_whole(library, Path(name, "whole"), Settings())
                continue
            if isinstance(step, str):
                was_told = step.endswith("overwrite")
                found = differences(
                    library, restoring.read_snapshot(Path(name, "whole")), overwrites=was_told
                )
                chosen = [each for each in found if each.is_advised]
                changes = [each.change for each in chosen]
                preview = " ".join(text for each in chosen for text in each.details)
            else:
                (changes, preview), was_told = imported(library, *step), step[2]
            assert max(Counter(each.id for each in changes).values(), default=1) == 1
            for change in (each for each in changes if each.before):
                check_losses(change, preview, was_told=was_told)
            library.commit(changes)


def picture(colour):
    Image.new("RGB", (64, 64), colour).save(content := io.BytesIO(), "JPEG")
    return content.getvalue()


def mapped(colour, **fields):
    backdrop = Backdrop(picture=picture(colour), width=4, height=4)
    return replace(encounter(fighter("A"), fighter("B", 0, 1)), backdrop=backdrop, **fields)


def store(path, document):
    with closing(Library(path)) as library:
        old = library.load("it") if library.entries() else None
        library.commit([Change("it", old, Stored(document))])


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("is_cut", [False, True])
@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_backup_that_lost_its_picture_never_erases_ours(tmp_path, cli, is_cut, colour):
    store(path := tmp_path / "library.sqlite", mapped("red", notes="Old"))
    # Wine lacks the call with which Python copies a file's dates.
    stick = shutil.copytree(backup_folder(path), tmp_path / "stick", copy_function=shutil.copyfile)
    copied = stick / backups_of(path)[0].path.name
    for each in (tmp_path / "stick" / "pictures").iterdir():
        each.write_bytes(each.read_bytes()[:200]) if is_cut else each.unlink()
    store(path, mapped(colour, notes="New"))
    shutil.rmtree(backup_folder(path))
    # The history would lend the older picture, until it is thinned out.
    sql(path, f"DELETE FROM assets WHERE hash != '{sha256(picture(colour)).hexdigest()}'")
    result = cli("--library", path, "restore", copied)
    assert contents(path)["it"].document == mapped(colour, notes="Old")
    assert ("picture is missing" in result.err) == (colour == "blue")
    elsewhere = cli("--library", other := tmp_path / "other.sqlite", "restore", copied)
    assert "A picture is missing or damaged in: Test" in elsewhere.err
    api.save(contents(other)["it"].document, tmp_path / "again.json")
    assert api.load(tmp_path / "again.json").notes == "Old"


def test_a_damaged_picture_is_mended_in_the_library_and_in_the_backups(tmp_path, cli):
    store(path := tmp_path / "library.sqlite", mapped("red"))
    (kept,) = (backup_folder(path) / "pictures").iterdir()
    kept.write_bytes(b"cut")
    store(path, mapped("red", notes="New"))
    assert kept.read_bytes() == picture("red")
    sql(path, "UPDATE assets SET content = substr(content, 1, 99)")
    cli("--library", path, "restore")
    assert contents(path)["it"].document == mapped("red", notes="New")


def test_a_fight_keeps_its_earlier_maps_once_each_for_its_history(tmp_path):
    fight = api.begin(mapped("red"))
    store(path := tmp_path / "library.sqlite", fight)
    for colour in ("blue", "red", "blue", "tan"):
        store(path, replace(fight, backdrop=mapped(colour).backdrop))
    kept = sorted(each for (each,) in sql(path, "SELECT content FROM assets"))
    assert kept == sorted(map(picture, ("red", "blue", "tan")))


def test_an_upgrade_clears_the_pictures_that_format_2_left_behind(tmp_path):
    shutil.copy(DATA / "format-2" / "library.sqlite", path := tmp_path / "library.sqlite")
    used = sql(path, "SELECT hash FROM assets ORDER BY hash")
    sql(path, "INSERT INTO assets VALUES ('old', x'00')")
    sql(path, "INSERT INTO asset_uses VALUES ('warhammer-fight', 'old')")
    Library(path).close()
    assert len(used) > 2 and sql(path, "SELECT hash FROM assets ORDER BY hash") == used


def test_what_a_kill_left_of_a_backup_is_cleared(tmp_path):
    add(path := tmp_path / "library.sqlite", "A")
    for name in (".1f.tmp", ".1f.tmp-journal"):
        (backup_folder(path) / name).write_bytes(b"half")
    add(path, "B")
    assert not list(backup_folder(path).glob(".*"))


@pytest.mark.parametrize(
    "other", ["another", "an older copy", "a copy edited elsewhere", "no library"]
)
def test_a_file_copied_over_the_open_library_is_noticed_and_loses_nothing(tmp_path, other):
    add(path := tmp_path / "library.sqlite", "A")
    copy = tmp_path / "other.sqlite"
    if "copy" in other:
        shutil.copy(path, copy)
    for name in () if other == "an older copy" else "XYZ":
        add(copy, name)
    if other == "no library":
        copy.write_bytes(b"Not a library. " * 500)
    with closing(Library(path)) as library:
        library.commit([Change("B", None, Stored(ORC))])
        add(path, "By a command")
        library.commit([Change("C", None, Stored(ORC))])
        path.write_bytes(copy.read_bytes())
        with pytest.raises(MovedError, match="taken the library's place"):
            library.commit([Change("D", None, Stored(ORC))])
        assert path.read_bytes() == copy.read_bytes()
        library.recover_from_move(keep_open_one=True)
        library.commit([Change("D", None, Stored(ORC))])
    assert set(contents(path)) == {"A", "B", "By a command", "C", "D"}
    assert [each.read_bytes() for each in tmp_path.glob("*.replaced-*")] == [copy.read_bytes()]


def test_restore_mends_a_library_whose_index_is_corrupt(tmp_path, cli):
    add(path := tmp_path / "library.sqlite", "Anna", "Bert")
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'ix_documents_listing'")
    content, start = path.read_bytes(), (page - 1) * 4096
    index = content[start : start + 4096].replace(b"Anna", b"Anne")
    path.write_bytes(content[:start] + index + content[start + 4096 :])
    with pytest.raises(InputError, match="damaged"):
        Library(path)
    assert cli("--library", path, "restore").status == 0
    assert set(contents(path)) == {"Anna", "Bert"}


def test_a_document_that_the_last_backup_has_damaged_comes_from_an_older_one(tmp_path, cli):
    store(path := tmp_path / "library.sqlite", mapped("red"))
    sql(path, "UPDATE documents SET body = '{'")
    make_backup(path, "restore")
    cli("--library", path, "restore")
    assert contents(path)["it"].document == mapped("red")
