"""Work that the window does early, late or in another thread."""

import datetime
import io
import subprocess
import sys
import threading

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QSize, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QPushButton
from sqlalchemy import event

from escarmouche.common.language import Message
from escarmouche.exchange.maps import backdrop_from
from escarmouche.library import backups
from escarmouche.notebook.page import Page
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche_gui.alterrag.lists import army_editor
from escarmouche_gui.board import ground
from escarmouche_gui.importing import dialog
from escarmouche_gui.shell.warm_up import WarmUp
from escarmouche_gui.widgets.workers import started

LIST = "Night patrol (example)"


def test_warming_up_ends_by_itself(user, qtbot, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    warming = WarmUp(user.window, user.controller.settings)
    warming.begin()
    qtbot.waitUntil(lambda: not warming.isActive(), timeout=120_000)
    assert "escarmouche_gui.alterrag.battle.battle_editor" in sys.modules


def test_warming_up_leaves_the_editors_of_other_games_unloaded():
    script = """
import sys
from escarmouche_gui.shell.warm_up import _steps
list(_steps({"warhammer", "bloodlust"}))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "escarmouche_gui.alterrag.lists.army_editor" in loaded
    assert "escarmouche_gui.bloodlust.fight_editor" not in loaded and "networkx" not in loaded


def test_a_backup_made_ahead_spares_the_next_edit(user, monkeypatch):
    library = user.controller.store.library
    user.open(LIST)
    user.fill("Budget (AP)", "900")
    assert library.backup_ahead() is None
    before, later = backups.backups_of(library.path), backups.now() + datetime.timedelta(hours=1)
    monkeypatch.setattr(backups, "now", lambda: later)
    job = started(library.backup_ahead())
    user.fill("Budget (AP)", "800")
    job.result()
    made, *older = backups.backups_of(library.path)
    assert older == before and user.document.budget == 800
    assert backups.stamp_of(made.path) != backups.stamp_of(library.path)


def test_a_backup_that_failed_ahead_is_tried_again_and_reported(user, monkeypatch):
    library = user.controller.store.library
    user.open(LIST)
    user.fill("Budget (AP)", "900")
    later = backups.now() + datetime.timedelta(days=1)
    monkeypatch.setattr(backups, "now", lambda: later)
    folder = backups.backup_folder(library.path)
    folder.rename(folder.with_name("elsewhere"))
    folder.touch()
    library.backup_ahead()()
    user.fill("Budget (AP)", "800")
    assert "could not be made" in user.dialog.summary.text()


def test_a_slow_map_shows_once_it_has_been_read(user, monkeypatch):
    Image.new("RGB", (300, 300), "#ff00ff").save(picture := io.BytesIO(), "PNG")
    go, read = threading.Event(), ground._halvings
    monkeypatch.setattr(ground, "_halvings", lambda each: go.wait(30) and read(each))
    backdrop = replace(backdrop_from(picture.getvalue(), "200x200"), x=-100, y=-100)
    user.controller.store.add_and_open(
        Message("Import"), Encounter(name="Map", fighters=(), backdrop=backdrop)
    )
    user.settle()

    def is_shown():
        image = user.editor.board.grab().toImage()
        return any(image.pixelColor(40 + n, 43 + n).green() < 40 for n in range(9))

    assert not is_shown()
    go.set()
    user.wait_until(is_shown)


def test_on_a_low_screen_a_list_keeps_some_rows_of_each_table(user):
    user.screen = QSize(960, 540)
    user.restart()
    user.open(LIST)
    user.fill("Budget (AP)", "100")
    assert min(user.editor.tree.height(), user.editor.chooser.list.height()) > 100


def test_keys_typed_ahead_of_a_new_document_name_it(user):
    user.window.menus.new["alterrag-faction"].trigger()
    assert user.window.tabs.page.editor is None
    for key in "Elves":
        QTest.keyClick(user.window.windowHandle(), key)
    user.press("Return")
    assert user.document.name == "Elves"


def test_an_editor_leaves_the_focus_where_it_went_meanwhile(user):
    user.window.menus.new["alterrag-faction"].trigger()
    user.window.library.search.setFocus()
    user.settle()
    assert user.window.tabs.page.editor and user.window.library.search.hasFocus()


def test_a_slow_opening_shows_its_progress_and_can_be_cancelled(user, monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(army_editor, "army_groups", lambda _: go.wait(30) and [])
    user.window.open(next(e.id for e in user.controller.store.entries if e.name == LIST))
    page = user.window.tabs.page
    user.wait_until(lambda: page.findChild(QProgressBar) is not None)
    page.findChild(QPushButton).click()
    go.set()
    user.settle()
    assert user.tab_names == [] and user.dialog is None


def _cancel_when_asked(user, then):
    def cancel():
        if isinstance(user.dialog, QProgressDialog):
            user.dialog.findChild(QPushButton).click()
            timer.stop()
            then()

    timer = QTimer(user.window, interval=20, timeout=cancel)
    timer.start()


def test_an_import_that_is_cancelled_while_it_reads_the_library_changes_nothing(user, monkeypatch):
    go, before, prepared = threading.Event(), user.names, dialog.prepared
    monkeypatch.setattr(dialog, "prepared", lambda *given: go.wait(30) and prepared(*given))
    _cancel_when_asked(user, go.set)
    user.paste("Nom;PA\nGarde;12")
    assert go.is_set() and user.dialog is None and user.names == before


def test_many_documents_are_read_and_stored_in_another_thread(user):
    store, threads = user.controller.store, set()
    listen = lambda *_: threads.add(threading.current_thread())  # noqa: E731
    pages = [Page(name=f"Page {n:03}") for n in range(200)]
    event.listen(store.library._engine, "commit", listen)
    store.add(Message("Import"), *pages)
    assert set(pages) <= set(store.documents_of(Page).values())
    assert len(threads - {threading.main_thread()}) == 2
    store.undo(None)
    assert "Page 000" not in user.names
