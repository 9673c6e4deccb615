"""When the library takes no more, the window says why and nothing typed is lost."""

import os
import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

from escarmouche.library.backups import backups_of
from escarmouche.library.changes import Change, Stored
from escarmouche.library.restoring import read_snapshot
from escarmouche.library.storage import Library
from support.libraries import add, contents

can_move_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows locks an open file")


@pytest.fixture
def typist(user):
    """Has typed notes on a full disk."""
    user.open("Night patrol")
    user.page("Notes")
    user.fill_the_disk()
    user.fill("Notes", "Ambush at dawn", then="Tab")
    return user


def test_closing_with_unsaved_notes_asks_and_offers_a_file(typist):
    assert typist.window.statusBar().currentMessage() == "Not stored: The disk is full."
    assert "“Notes” of “Night patrol (example)” is not stored" in typist.notice
    typist.press("Ctrl+Q")
    typist.click("Cancel")
    assert typist.window.isVisible()
    typist.press("Ctrl+Q")
    typist.click("Copy")
    assert "Ambush at dawn" in QApplication.clipboard().text()
    typist.will_choose(typist.folder / "nowhere" / "notes.txt")
    typist.click("Save it as a file…")
    assert typist.refusal and typist.window.isVisible()
    typist.will_choose(file := typist.folder / "notes.txt")
    typist.type("")  # as the next real click does, this takes the refusal away
    typist.click("Save it as a file…")
    assert "Ambush at dawn" in file.read_text(encoding="utf-8")
    assert not typist.window.isVisible()


def test_unsaved_notes_outlive_their_tab_and_their_window(typist):
    typist.press("Ctrl+W")
    typist.menu("Dark")
    typist.open("Night patrol")
    typist.page("Notes")
    assert typist.find("Notes", QPlainTextEdit).toPlainText() == "Ambush at dawn"
    typist.fill_the_disk(False)
    typist.click("Try again")
    assert (typist.document.notes, typist.notice) == ("Ambush at dawn", "")


def test_closing_stores_the_notes_if_there_is_room_again(typist):
    typist.fill_the_disk(False)
    typist.press("Ctrl+Q")
    assert not typist.window.isVisible()
    assert typist.document.notes == "Ambush at dawn"


def test_a_field_refused_on_closing_holds_the_window_once(user):
    user.open("Night patrol")
    user.fill_the_disk()
    user.fill("Name", "Renamed", then="")
    assert not user.window.close() and "disk is full" in user.refusal
    assert user.window.close()


def test_notes_typed_over_those_of_another_program_are_kept_apart(user):
    user.open("Night patrol")
    user.page("Notes")
    with closing(Library(user.library)) as other:
        old = other.load(key := user.editor.document_id)
        other.commit([Change(key, old, Stored(replace(old.document, notes="Theirs")))])
    user.fill("Notes", "Mine", then="Tab")
    user.click("Try again")
    assert user.document.notes == user.find("Notes", QPlainTextEdit).toPlainText() == "Theirs"
    user.click("Keep it elsewhere…")
    assert "Mine" in user.dialog.text.toPlainText()
    user.click("Discard it")
    assert user.notice == ""


def test_a_gesture_with_no_handler_of_its_own_is_refused_too(user):
    user.menu("New Bloodlust campaign")
    before = user.names
    user.fill_the_disk()
    user.choose("Add a character", "New Bloodlust character…")
    user.click("Create")
    assert "disk is full" in user.refusal and user.names == before


def test_the_ranks_of_an_empty_list_ask_for_a_unit(user):
    user.press("Ctrl+L")
    user.page("Notes")
    user.find("Notes", QPlainTextEdit).setFocus()
    user.page("Ranks")
    shown = [
        each.text() for each in user.editor.pages.page.findChildren(QLabel) if each.isVisible()
    ]
    assert shown == ["Select a unit."]


@can_move_open_files
def test_a_library_moved_away_is_written_again(user):
    user.open("Night patrol")
    user.fill("Budget (AP)", "1500")
    user.library.rename(user.folder / "elsewhere")
    user.fill("Budget (AP)", "2000")
    assert "moved or deleted" in user.refusal and str(user.library) in user.notice
    assert not user.library.exists()
    user.click("Write my library there again")
    user.fill("Name", "Back")
    user.restart()
    assert (user.document.name, user.document.budget, user.notice) == ("Back", 1500, "")


@can_move_open_files
@pytest.mark.parametrize("choice", ["Use the new file", "Write my library there again"])
def test_a_library_replaced_by_another_loses_neither(user, choice):
    user.open("Night patrol")
    user.fill("Name", "Mine")
    add(other := user.folder / "other.sqlite", "Theirs")
    other.replace(user.library)
    user.fill("Budget (AP)", "2000")
    assert "Another file has taken" in user.notice
    user.click(choice)
    if choice == "Use the new file":
        kept = read_snapshot(backups_of(user.library)[0].path).documents.values()
        assert (user.names, "Mine" in [entry.name for entry, _ in kept]) == (["Theirs"], True)
    else:
        aside = next(user.folder.glob("*.replaced-*"))
        assert ("Mine" in user.names, list(contents(aside))) == (True, ["Theirs"])
    user.press("Ctrl+L")
    assert "New list" in user.names


@can_move_open_files
def test_quitting_after_the_folder_was_deleted_leaves_a_whole_backup(tmp_path):
    add(path := tmp_path / "gone" / "library.sqlite", "a")
    with closing(Library(path)) as library:
        library.commit([Change("b", None, library.load("a"))])
        shutil.rmtree(path.parent)
    assert set(read_snapshot(backups_of(path)[0].path).documents) == {"a", "b"}


def test_the_window_points_out_a_library_that_goes_with_the_store_python(user):
    user.library = user.folder / "Packages" / "Python" / "LocalCache" / "library.sqlite"
    user.restart()
    assert "Microsoft Store" in user.notice
    user.click("Close")
    assert user.notice == ""
