import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtWidgets import QApplication

from escarmouche.cli.crashes import log_file
from escarmouche.common.language import LANGUAGES, speaking
from escarmouche.common.settings import load_settings, settings_file
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.manual import page_file
from escarmouche_gui.shell.manual_pages import PAGES
from escarmouche_gui.shell.rescue import report_crash
from escarmouche_gui.widgets.basics import action
from support.files import DATA


def test_a_deleted_character_comes_back_from_a_backup_and_later_work_stays(user):
    user.drop_files(DATA / "ronark.json")
    user.restart()
    user.open("Ronark")
    user.press("Del")
    user.menu("Empty the bin…")
    user.click("Delete")
    user.drop_files(DATA / "legion.json")
    user.restart()
    user.menu("Restore from a backup…")
    assert user.rows("Documents") == []
    user.click_cell("Backups", 1)
    assert [row[1:] for row in user.rows("Documents")] == [
        ["Ronark", "Is added"],
        ["Légion du pont", "Not in it: stays"],
    ]
    user.click("Restore 1 document")
    assert {"Ronark", "Légion du pont"} <= set(user.names)
    user.press("Ctrl+Z")
    assert "Ronark" not in user.names


def test_a_damaged_library_offers_its_backup_at_the_start(user):
    user.drop_files(DATA / "ronark.json")
    before = user.names

    def damage():
        user.library.write_bytes(b"junk" * 999)
        QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())

    user.restart(meanwhile=damage)
    assert user.names == before
    assert next(user.folder.glob("*.damaged-*")).read_bytes() == b"junk" * 999


def test_the_library_and_its_settings_move_as_one_file(user):
    user.drop_files(DATA / "ronark.json")
    user.menu("Dark")
    user.will_choose(file := user.folder / "all.escarmouche")
    user.menu("Save the whole library as one file…")
    user.menu("Light")
    user.library = user.folder / "other.sqlite"
    user.restart()
    user.drop(file)
    user.click(user.dialog.restore.text())
    assert "Ronark" in user.names and load_settings().theme == "dark"


def test_a_command_beside_the_window_is_never_overwritten(user, cli):
    user.drop_files(DATA / "legion.json")
    cli("--library", user.library, "backup", file := user.folder / "before")
    user.fill("Budget (AP)", "1500")
    cli("--library", user.library, "restore", file, "--overwrite")
    user.fill("Name", "Renamed")
    assert "changed or removed since" in user.refusal
    assert (user.editor.document.budget, user.document.name) == (1000, "Légion du pont")


def test_an_unexpected_error_is_shown_and_logged_and_work_goes_on(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", report_crash)
    action(user.window, "Divide", lambda: 1 / 0).trigger()
    user.settle()
    assert "ZeroDivisionError" in user.dialog.details.toPlainText()
    assert "ZeroDivisionError" in log_file().read_text(encoding="utf-8")
    user.click("Close")
    user.drop_files(DATA / "ronark.json")
    assert "Ronark" in user.names


def test_a_cut_off_document_or_settings_file_does_not_stop_the_start(user):
    user.open("Night")

    def damage():
        with closing(sqlite3.connect(user.library)) as connection, connection:
            connection.execute(
                "UPDATE documents SET body = substr(body, 1, 99) WHERE name LIKE 'Night%'"
            )
        settings_file().parent.mkdir(exist_ok=True)
        settings_file().write_text("{")

    user.restart(meanwhile=damage)
    user.open("Night")
    assert "damaged" in user.dialog.details.toPlainText()
    user.click("Close")
    user.open("Out of the mire")
    assert user.document.budget == 1000


def test_f1_opens_the_page_for_the_screen(user):
    user.open("Night")
    user.press("F1")
    assert user.dialog.text.toPlainText().startswith("Alter'Rag lists")
    user.click("Close")
    user.menu("Odds of a blow…")
    user.press("F1")
    assert user.dialog.text.toPlainText().startswith("Odds")
    user.click("Close")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_of_the_manual_is_in_both_languages(language):
    assert {view.page for view in KIND_VIEWS.values()} <= set(PAGES)
    with speaking(language):
        assert {page_file(page).parent.name == "fr" for page in PAGES} == {language == "fr"}


def test_a_missing_library_offers_its_backup(user):
    user.drop_files(DATA / "ronark.json")

    def delete():
        user.library.unlink()
        QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())

    user.restart(meanwhile=delete)
    assert user.names.count("Ronark") == user.names.count("Night patrol (example)") == 1


def test_a_move_doubles_no_example_or_table_and_an_older_file_spares_later_work(user):
    user.open("Night patrol")
    user.fill("Budget (AP)", "1500")
    user.menu("Bestiary")
    names = user.names
    user.will_choose(file := user.folder / "all.escarmouche")
    user.menu("Save the whole library as one file…")
    user.library = user.folder / "elsewhere.sqlite"
    user.restart()
    user.menu("Bestiary")
    user.menu("Open a library file…")
    user.click(f"Restore {len(names)} documents")
    assert user.names == names
    user.open("Night patrol")
    assert user.document.budget == 1500
    user.fill("Budget (AP)", "2000")
    user.will_choose(file)
    user.menu("Open a library file…")
    assert user.rows("Documents")[0][2] == "Newer here: stays as it is"
    user.click("Restore 0 documents")
    assert user.document.budget == 2000


def test_the_manual_goes_back_from_a_link(user):
    user.press("F1")
    user.dialog.text.anchorClicked.emit(QUrl("backups.md#another-computer"))
    assert user.dialog.text.toPlainText().startswith("Backups")
    user.press("Alt+Left")
    assert user.dialog.text.toPlainText().startswith("The library")
