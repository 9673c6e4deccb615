"""What holds on every screen, checked on a document of each kind with every field filled."""

import shutil
from contextlib import closing

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QTabBar

from escarmouche.common.language import set_language
from escarmouche.documents.kinds import KINDS
from escarmouche.library.changes import Change, Stored
from escarmouche.library.storage import Library
from escarmouche_gui.editing.editor import Editor
from support.files import DATA, add_newer_kinds
from support.screens import faults, skipped_by_tab


def faults_on_each_page(user, within):
    found = faults(user.front, user.screen) + skipped_by_tab(user.front)
    for bar in [each for each in within.findChildren(QTabBar) if each.isVisible()]:
        for index in range(bar.count()):
            bar.setCurrentIndex(index)
            user.settle()
            found += faults(user.front, user.screen) + skipped_by_tab(user.front)
    return sorted(set(found))


@pytest.fixture(params=["en", "fr"])
def user_of_full_library(request, user, monkeypatch):
    def move_in():
        shutil.copy(DATA / "format-1" / "library.sqlite", user.library)
        with closing(Library(user.library)) as library:
            binned = library.load("warhammer-campaign")
            library.commit([Change("warhammer-campaign", binned, Stored(binned.document))])
            add_newer_kinds(library)
        monkeypatch.setenv("LANGUAGE", request.param)
        set_language(request.param)

    user.restart(move_in)
    return user


def test_every_editor_fits_a_small_screen_and_names_its_controls(user_of_full_library):
    user, found = user_of_full_library, {}
    for kind in KINDS:
        user.open(f"Tout rempli : {kind}")
        assert user.editor.document_id == kind
        found[kind] = faults_on_each_page(user, user.editor)
    assert not [f"{kind}: {fault}" for kind, each in found.items() for fault in each]
    least = [each.minimumSizeHint().height() for each in user.window.findChildren(Editor)]
    assert max(least) + user.window.height() - user.editor.height() <= 700


def test_at_twice_the_size_every_editor_and_dialog_stays_on_the_screen(user_of_full_library):
    user = user_of_full_library
    user.screen = QSize(960, 540)
    user.restart()
    for kind in KINDS:
        user.open(f"Tout rempli : {kind}")
        assert faults_on_each_page(user, user.editor) == []
        assert user.editor.size() == user.editor.size().expandedTo(user.editor.minimumSizeHint())
    asking = [each for each in user.window.actions() if each.text().endswith("…")]
    user.will_choose(None)
    for command in asking:
        command.trigger()
        user.wait_for_work()
        if user.dialog:
            assert faults_on_each_page(user, user.dialog) == [], command.text()
            user.dialog.reject()
            user.settle()


def test_the_library_folds_away_and_comes_back_for_a_search(user):
    user.open("Night patrol")
    user.click("Show the library")
    user.restart()
    assert user.window.library.isHidden() and user.editor.width() > 1_300
    user.press("Ctrl+F")
    assert user.window.library.search.hasFocus()


def test_the_key_that_duplicates_removes_nothing(user):
    user.open("Maëlys")
    before = user.document
    user.click_cell("Gear", 0)
    user.press("Ctrl+D")
    assert user.document == before


def test_typing_in_a_new_dialog_replaces_its_first_value(user):
    user.open("Maëlys")
    user.fill("Find or name an item", "Sword", then=None)
    user.click("Buy…")
    user.type("5")
    assert user.find("Count", QLineEdit).text() == "5"
    user.click("Cancel")
    user.menu("Make non-player characters…")
    user.type("5")
    assert user.find("How many", QLineEdit).text() == "5"
