import datetime
import re

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from escarmouche.common.language import speaking
from escarmouche.common.settings import GAME_NAMES, Settings
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche_gui.shell.manual import page_file
from escarmouche_gui.shell.manual_pages import for_games_played
from support.files import pdf_text
from support.tournament import event_of
from support.user import User

OTHERS = {
    "warhammer": "Bloodlust|Alter.Rag",
    "bloodlust": "Warhammer|Alter.Rag",
    "alterrag": "Warhammer|Bloodlust",
}


@pytest.fixture
def newcomer(qapp, qtbot, tmp_path, monkeypatch):
    person = User(qapp, qtbot, tmp_path, monkeypatch, games=())
    yield person
    person.leave()


def all_in_sight(user):
    commands = (each.text() for each in user.window.findChildren(QAction) if not each.isCheckable())
    return " ".join((user.words(), *commands, str(user.rows("Library")))).replace("&", "")


@pytest.mark.parametrize(
    ("game", "gestures"),
    [
        ("warhammer", ("New character", "Create")),
        ("bloodlust", ("New bearer", "Create")),
        ("alterrag", ("New list",)),
    ],
)
def test_from_the_first_start_to_paper_without_meeting_another_game(newcomer, game, gestures):
    user = newcomer
    user.restart()
    assert "Which games do you play?" in user.words() and user.names == []
    user.click(f"I play {GAME_NAMES[game]}")
    user.click("Start")
    assert {KINDS[e.kind].game for e in user.controller.store.entries} - {"page"} == {game}
    assert not re.search(OTHERS[game], all_in_sight(user))
    for name in gestures:
        user.click(name)
    assert user.document.name in pdf_text(user.print_to_pdf())
    user.press("F1")
    assert not re.search(OTHERS[game], str(user.rows("Contents")))


def test_a_game_is_hidden_and_shown_and_its_documents_still_open(user):
    user.open("Varka")
    user.fill("FO", "16")
    user.menu("Bloodlust")
    assert sum(each.startswith(("Varka", "Oszan")) for each in user.names) == 2
    assert "Bloodlust tables" not in all_in_sight(user)
    user.restart()
    user.open("Varka")
    user.press("F1")
    assert user.rows("Contents")[-1] == ["Bloodlust bearers"]
    user.click("Close")
    user.menu("Alter'Rag 2")
    user.menu("Alter'Rag 2")
    assert user.names.count("Night patrol (example)") == 1


def test_the_examples_go_in_one_click_but_not_the_users_work(user):
    user.open("Varka")
    user.fill("FO", "16")
    user.press("Ctrl+W")
    user.click("Remove the examples")
    kinds = {KINDS[e.kind].game for e in user.controller.store.entries if not e.binned}
    assert kinds == {"bloodlust"} and "Oszan (example)" in user.names
    user.press("Ctrl+Z")
    assert "Night patrol (example)" in user.names


def test_a_faction_in_use_stays_and_no_example_is_added_twice(user):
    everything = user.names
    user.open("Night patrol")
    user.fill("Budget (AP)", "750")
    user.menu("Remove the examples")
    assert user.names == ["Beacon Watch (example)", "Night patrol (example)"]
    user.menu("Add the examples")
    user.menu("Add the examples")
    assert user.names == everything


def test_closing_tabs_is_no_visit(user):
    for name in ("Varka", "Thrandin", "Oszan", "Night patrol"):
        user.open(name)
    user.press(*["Ctrl+W"] * 4)
    store = user.controller.store
    assert [store.entry(key).name[:5] for key in user.window._recent] == [
        "Night",
        "Oszan",
        "Thran",
        "Varka",
    ]


def test_the_welcome_page_says_where_i_was(user):
    user.bring(
        replace(event_of("AB"), name="Tomorrow", date=datetime.date.today() + datetime.timedelta(1))
    )
    user.open("Ambush at the ford")
    user.press("F5", "Ctrl+W", "Ctrl+W")
    user.restart()
    assert all(each in user.words() for each in ("Where was I?", "Fight in progress", "Next event"))
    user.click("Ambush at the ford (example)")
    assert user.editor.state.phase


def test_the_library_remembers_its_folds_and_tells_documents_apart(user):
    def is_open():
        return user.window.library.tree.isExpanded(user.index("Library", "The Salt Road"))

    user.open("Varka")
    user.window.library.tree.collapse(user.index("Library", "The Salt Road"))
    user.fill("Search the library", "osz", then=None)
    assert is_open()
    user.press("Escape")
    assert not is_open()
    user.restart()
    assert not is_open()
    user.open("Night patrol")
    user.fill("Budget (AP)", "750")
    tip = user.index("Library", "Night patrol").data(Qt.ItemDataRole.ToolTipRole)
    assert "Beacon Watch (example) · 750" in tip
    user.open("Thrandin")
    assert str(user.document.careers[-1].name) in user.index("Library", "Thrandin").data(
        Qt.ItemDataRole.ToolTipRole
    )


@pytest.mark.parametrize(
    ("use", "kind"), [("A map for a fight", "warhammer-encounter"), ("A handout", "page")]
)
def test_a_picture_becomes_a_map_or_a_handout(user, use, kind):
    Image.new("RGB", (700, 500), "tan").save(path := user.folder / "Cellar.JPG", "JPEG")
    user.window.commands.open_files([path])
    user.settle()
    user.click(use)
    assert (kind_of(user.document).id, user.document.name) == (kind, "Cellar")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_general_pages_of_the_manual_name_no_other_game(game, language):
    settings, others = Settings(games=(game,)), set(GAME_NAMES.values()) - {GAME_NAMES[game]}
    for page in (
        "library",
        "history",
        "backups",
        "secrets",
        "importing",
        "packs",
        "odds",
        "glossary",
    ):
        with speaking(language):
            text = for_games_played(page_file(page).read_text(encoding="utf-8"), settings)
        assert "<!--" not in text and text.startswith("# ")
        assert [each for each in others if each in text.replace("’", "'")] == [], page


def test_a_mark_limits_a_section_a_row_or_a_paragraph():
    page = (
        "# A\n\n| h |\n| one <!-- bloodlust --> |\n| two <!-- warhammer alterrag --> |\n\n"
        "Three\nlines. <!-- bloodlust -->\n\n"
        "## B <!-- warhammer -->\n\n### C\n\nFour\n\n## D\n\nFive"
    )
    shown = for_games_played(page, Settings(games=("alterrag",)))
    assert shown == "# A\n\n| h |\n| two |\n\n## D\n\nFive"
