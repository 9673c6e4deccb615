"""F1 on each screen, and the manual's pictures and walkthroughs."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QTabBar

import escarmouche_gui
from escarmouche.common.language import LANGUAGES, speaking
from escarmouche.documents.kinds import KINDS
from escarmouche.library.changes import Change, Stored
from escarmouche.library.storage import Library
from escarmouche_gui.shell.manual import Manual, page_file
from escarmouche_gui.shell.manual_pages import PAGES
from escarmouche_gui.widgets.dialogs import Report
from support.files import DATA, add_newer_kinds


def page_of_f1(user):
    user.press("F1")
    manual = user.dialog
    assert isinstance(manual, Manual)
    (page,) = manual.pages.selection.values
    user.click("Close")
    return page


@pytest.fixture
def full(user):
    def move_in():
        shutil.copy(DATA / "format-1" / "library.sqlite", user.library)
        with closing(Library(user.library)) as library:
            binned = library.load("warhammer-campaign")
            library.commit([Change("warhammer-campaign", binned, Stored(binned.document))])
            add_newer_kinds(library)

    user.restart(move_in)
    user.will_choose(None)
    return user


# For each kind, its own page, then those of the tabs that have another.
NOTEBOOK = {"Notebook": "notebook", "Journal": "evening"}
EDITORS = {
    "warhammer-character": (
        "warhammer-characters",
        {"Career": "warhammer-careers", "Magic": "warhammer-magic"},
    ),
    "warhammer-encounter": ("warhammer-fights", {}),
    "warhammer-fight": ("warhammer-fights", {}),
    "warhammer-campaign": ("warhammer-campaigns", NOTEBOOK),
    "warhammer-tables": (
        "warhammer-campaigns",
        {"Careers": "warhammer-careers", "Spells": "warhammer-magic", "Notes": "packs"},
    ),
    "bloodlust-character": ("bloodlust", {"God-weapon": "bloodlust-weapons"}),
    "bloodlust-fight": ("bloodlust-fights", {}),
    "bloodlust-campaign": ("bloodlust", {"Rulings": "bloodlust-fights", **NOTEBOOK}),
    "bloodlust-tables": ("bloodlust", {"Powers": "bloodlust-weapons"}),
    "alterrag-army": ("alterrag-lists", {"Rulings": "alterrag-rules"}),
    "alterrag-faction": ("alterrag-lists", {}),
    "alterrag-event": (
        "alterrag-events",
        dict.fromkeys(("Check-in", "Rounds", "Standings"), "alterrag-day"),
    ),
    "alterrag-season": ("alterrag-season", {}),
    "alterrag-battle": ("alterrag-battles", {}),
    "alterrag-tables": ("alterrag-battles", {}),
    "page": ("notebook", {}),
}


def test_f1_on_every_tab_of_every_editor(full):
    for kind in KINDS:
        full.open(f"Tout rempli : {kind}")
        own, others = EDITORS[kind]
        found = {}
        for bar in [each for each in full.editor.findChildren(QTabBar) if each.isVisible()]:
            for title in map(bar.tabText, range(bar.count())):
                full.page(title)
                found[title] = page_of_f1(full)
        assert found == dict.fromkeys(found, own) | others
        assert found or page_of_f1(full) == own


def test_f1_in_the_dialogs_of_the_menus_ignores_the_document_behind(user):
    assert page_of_f1(user) == "library"
    user.open("Varka")
    for command, page in {
        "New Warhammer character…": "warhammer-characters",
        "New Alter'Rag battle…": "alterrag-battles",
        "Make non-player characters…": "warhammer-campaigns",
        "Restore from a backup…": "backups",
        "Warhammer packs…": "packs",
        "Odds of a blow…": "odds",
        "Odds by tactic…": "odds",
        "Odds of the dice…": "odds",
        "Print or PDF…": "library",
        "About Escarmouche": "installing",
    }.items():
        user.menu(command)
        user.wait_for_work()
        assert page_of_f1(user) == page, command
        user.press("Esc")
    user.drop(DATA / "profiles.csv")
    user.wait_for_work()
    assert page_of_f1(user) == "importing"


@pytest.mark.parametrize(
    ("kind", "tab", "command", "page"),
    [
        ("warhammer-character", "Gear", "Buy…", "warhammer-characters"),
        ("warhammer-character", "Gear", "Give…", "warhammer-campaigns"),
        ("warhammer-character", "Career", "Career map…", "warhammer-careers"),
        ("warhammer-character", "Magic", "Cast…", "warhammer-magic"),
        ("warhammer-fight", "Action", "Damage…", "warhammer-perils"),
        ("warhammer-fight", "Action", "Settings…", "warhammer-fights"),
        ("warhammer-fight", "Action", "Odds…", "odds"),
        ("alterrag-army", "Unit", "Submit…", "alterrag-events"),
        ("alterrag-army", "Unit", "Make it legal…", "alterrag-lists"),
        ("alterrag-faction", "Profiles", "Open values (1)…", "alterrag-lists"),
        ("alterrag-event", "Check-in", "Players…", "alterrag-day"),
    ],
)
def test_f1_in_an_editors_dialog(full, kind, tab, command, page):
    full.open(f"Tout rempli : {kind}")
    full.page(tab)
    buttons = full.editor.findChildren(QPushButton)
    if any(each.text() == command and each.isVisible() for each in buttons):
        full.click(command)
    else:
        full.menu(command, full.editor)
    full.wait_for_work()
    assert full.dialog and page_of_f1(full) == page


def test_f1_in_the_simulator_and_with_a_map_tool_in_hand(user):
    user.open("The ruined mill")
    user.click("Simulate…")
    assert page_of_f1(user) == "odds"
    user.click("Close")
    for is_fighting in (False, True):
        if is_fighting:
            user.click("Start the fight")
        user.editor.board.toggle_tool("wall")
        assert page_of_f1(user) == "warhammer-maps"
        user.editor.board.toggle_tool("wall")
        assert page_of_f1(user) == "warhammer-fights"


def test_a_dialog_that_names_no_page_takes_that_of_the_one_under_it(user):
    user.menu("Restore from a backup…")
    Report(user.dialog, "Title", "Summary", []).open()
    user.settle()
    assert page_of_f1(user) == "backups"


def test_f1_in_the_windows_for_a_second_screen(user, qtbot):
    def page_in(window):
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        QTest.keyClick(window, Qt.Key.Key_F1)
        user.settle()
        (page,) = user.dialog.pages.selection.values
        user.click("Close")
        window.close()
        return page

    user.open("The ruined mill")
    user.click("Start the fight")
    user.click("Show to the players")
    players = user.window.screen_button.screen_window
    user.open("Harbour Cup")
    assert page_in(players) == "evening"
    user.page("Rounds")
    user.click("Room screen")
    assert page_in(user.editor.room) == "alterrag-day"


def test_f1_while_the_library_is_missing(user):
    found = []

    def ask():
        rescue = user.dialog
        user.settle()
        try:
            found.append(page_of_f1(user))
        finally:
            rescue.accept()

    def delete():
        user.library.unlink()
        QTimer.singleShot(0, ask)

    user.drop_files(DATA / "ronark.json")
    user.restart(meanwhile=delete)
    assert found == ["backups"]


def test_every_page_that_a_window_names_is_in_the_manual():
    sources = Path(escarmouche_gui.__file__).parent.rglob("*.py")
    named = {
        page
        for path in sources
        for page in re.findall(
            r'(?:manual_page = |explained_in\()"(.+?)"', path.read_text(encoding="utf-8")
        )
    }
    assert named and named <= set(PAGES)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("page", PAGES[:5])
def test_a_walkthroughs_pictures_and_links_are_there(qapp, page, language):
    with speaking(language):
        file = page_file(page)
    targets = re.findall(r"\]\((.+?)\)", file.read_text(encoding="utf-8"))
    pictures = [file.parent / each for each in targets if each.endswith(".png")]
    assert pictures and all((file.parent / each.partition("#")[0]).is_file() for each in targets)
    assert all(each.stat().st_size < 100_000 for each in pictures)


def test_a_walkthrough_stays_open_beside_a_dialog_and_its_pictures_fit(user):
    user.click("Your first character")
    manual = user.window.menus.help.apart
    assert manual.pages.selection.values == ["first-character"]
    user.click("New character")
    assert manual.isVisible() and manual.parent() is None and not manual.isModal()
    text = manual.text
    for width in (700, 1_200):
        manual.resize(width, 600)
        user.settle()
        shapes = [each.charFormat().toImageFormat() for each in text.picture_places()]
        assert len(shapes) == 2 and text.horizontalScrollBar().maximum() == 0
        for shape in shapes:
            kind = QTextDocument.ResourceType.ImageResource
            assert text.document().resource(kind, QUrl(shape.name())).width() == shape.width()
            assert 0 < text.viewport().width() - shape.width() < 50


def test_any_page_can_be_kept_open_and_there_is_only_one(user):
    user.click("Your first list")
    user.open("Night patrol")
    user.press("F1")
    user.click("Keep open while I work")
    (manual,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, Manual))
    assert user.dialog is None and manual.pages.selection.values == ["alterrag-lists"]


def test_a_field_keeps_its_text_and_the_focus_over_a_look_at_the_manual(user, qtbot):
    user.click("Your first tournament")
    manual = user.window.menus.help.apart
    user.menu("New event")
    for typed, stored in (("Club", "Club"), (" cup", "Club cup")):
        user.type(typed)
        manual.activateWindow()
        qtbot.waitUntil(manual.isActiveWindow)
        assert user.document.name == stored
        user.settle()
