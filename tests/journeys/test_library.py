import json

from PySide6.QtCore import Qt, QTimer
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLineEdit

from escarmouche.alterrag.lists.editing import add_unit
from escarmouche.alterrag.lists.legality import judge
from escarmouche.common.settings import load_settings
from escarmouche.exchange.reading import read_file
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets.printer import page_image, send_to_printer
from escarmouche_gui.widgets.theme import DARK
from support.files import DATA, document, pdf_pages

MAELYS = "Maëlys Fernbrook (example)"


def test_search_is_blind_to_accents_and_enter_opens(user):
    user.press("Ctrl+F")
    user.type("maelys")
    assert [row[0] for row in user.rows("Library")] == ["The Mill Road (example)", MAELYS]
    user.press("Return")
    assert user.document.name == MAELYS


def test_duplicate_rename_bin_restart_restore(user):
    user.open(MAELYS)
    user.press("Ctrl+Shift+D", "F2")
    user.type("Zoé <b> & co")
    user.press("Return")
    assert user.window.tabs.tabText(1) == "Zoé <b> && co"
    user.press("Del")
    assert "Zoé <b> & co" not in user.names
    assert user.window.tabs.count() == 1
    user.press("Ctrl+Z")
    assert "Zoé <b> & co" in user.names
    user.press("Ctrl+Shift+Z")
    user.restart()
    assert [row[0] for row in user.rows("Library")][-2:] == ["Bin", "Zoé <b> & co"]
    user.open("Zoé")
    user.press("Return")
    user.click("Restore")
    assert user.document.name == "Zoé <b> & co"


def test_emptying_the_bin_asks_first(user):
    user.open(MAELYS)
    user.press("Del")
    user.menu("Empty the bin…")
    user.click("Cancel")
    assert any(entry.binned for entry in user.controller.store.entries)
    user.menu("Empty the bin…")
    user.click("Delete")
    assert not any(entry.binned for entry in user.controller.store.entries)


def test_tabs_and_layout_come_back(user):
    for name in ("Night patrol", MAELYS, "Mire Host", MAELYS):
        user.open(name)
    user.window.library.parentWidget().setSizes([260, 1105])
    width = user.window.library.width()
    user.restart()
    assert [each[:4] for each in user.tab_names] == ["Nigh", "Maël", "Mire"]
    assert user.document.name == MAELYS
    assert user.window.library.width() == width
    assert len(user.window.findChildren(Editor)) == 1
    user.press("Ctrl+Tab")
    assert user.document.name.startswith("Mire")
    assert user.editor.isVisible()
    user.open("Night patrol")
    assert (user.document.name[:5], user.window.tabs.count()) == ("Night", 3)
    assert user.editor.width() == user.window.tabs.currentWidget().viewport().width()


def test_dropped_files_come_in_as_one_step_and_export_whole(user):
    before = user.names
    user.drop_files(DATA / "ronark.json", DATA / "legion.json")
    user.will_choose(path := user.folder / "out.json")
    user.press("Ctrl+E")
    assert read_file(path).document == document("ronark")
    user.press("Ctrl+Z")
    assert user.names == before


def test_a_bad_file_is_named_and_changes_nothing(user):
    before = user.names
    (bad := user.folder / "bad.json").write_text(
        json.dumps({"kind": "alterrag-army", "version": 1, "name": 3})
    )
    user.drop_files(DATA / "ronark.json", bad)
    assert "bad.json, name: Expected a text" in user.dialog.details.toPlainText()
    assert user.names == before


def test_the_whole_library_exports(user):
    user.will_choose(folder := user.folder / "all")
    user.menu("Export every document to a folder…")
    assert sorted(read_file(path).document.name for path in folder.iterdir()) == sorted(user.names)


def test_language_and_theme_switch_at_once_and_keep_the_history(user):
    user.open(MAELYS)
    user.fill("Name", "Maëlys")
    light = page_image(user.print_to_pdf(), 0, 1)
    user.menu("Dark")
    assert user.window.palette().window().color().name() == DARK.window
    assert page_image(user.print_to_pdf(), 0, 1) == light
    user.menu("Français")
    assert user.cell("Équipement", 0) == "Épée"
    assert (load_settings().language, load_settings().theme) == ("fr", "dark")
    user.press("Ctrl+Z")
    assert user.document.name == MAELYS


def test_the_preview_reaches_a_printer(user):
    user.open(MAELYS)
    user.click_cell("Library", "Night patrol", modifier=Qt.KeyboardModifier.ControlModifier)
    user.press("Ctrl+P")
    printer = QPrinter()
    printer.setOutputFileName(str(path := user.folder / "spool.pdf"))
    send_to_printer(user.dialog.printed.content, printer)
    assert len(pdf_pages(path.read_bytes())) == user.dialog.pages.count > 1


def test_an_edit_that_cannot_be_written_is_not_claimed(user):
    user.open(MAELYS)
    user.edit_cell("Gear", 0, "Count", "2")  # the day's backup opens the file anew
    with user.controller.store.library._engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA query_only = 1")
    user.fill("Name", "Other")
    assert "read-only" in user.refusal
    assert user.editor.name_edit.text() == user.document.name == MAELYS


def test_a_file_is_chosen_in_the_real_file_dialog(user):
    def choose():
        user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(DATA / "ronark.json"))
        user.dialog.accept()

    QTimer.singleShot(0, choose)
    user.press("Ctrl+O")
    user.wait_for_work()
    user.click("Import")
    assert "Ronark" in user.names


def test_the_example_encounter_is_up_to_date_with_its_sheets(user):
    user.open("The ruined mill")
    assert user.editor.update_button.isHidden()


def test_an_example_list_cannot_field_its_named_character_twice(user):
    user.open("Night patrol")
    captain = next(each for each in user.document.profiles if each.status == "character")
    assert user.editor.update_button.isHidden()
    judgement = judge(add_unit(user.document, captain))
    assert any("2 in the list" in judgement.describe(each) for each in judgement.violations)


def test_folds_stay_with_their_shelves_when_a_campaign_goes_to_the_bin(user):
    tree = user.window.library.tree

    def folded():
        rows = (tree.model().index(at, 0) for at in range(tree.model().rowCount()))
        return [each.data() for each in rows if not tree.isExpanded(each)]

    tree.collapse(tree.model().index(2, 0))
    before = folded()
    tree.selection.select((0,))
    user.window.focus_library()
    user.menu("Move to the bin")
    assert folded() == before and len(before) == 1


def test_the_focus_goes_from_a_closed_tab_to_the_one_that_shows(user):
    for _ in range(2):
        user.press("Ctrl+Shift+N")
    user.press("Ctrl+W")
    assert user.editor.text.hasFocus()
