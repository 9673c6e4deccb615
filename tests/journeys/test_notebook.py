"""Writing pages, linking them, finding them again, and showing some to the players."""

from random import Random

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Message
from escarmouche.notebook.page import Page, Picture
from escarmouche_gui.shell.mentions import MentionsButton
from support.notebook import card_of, click_words, link, picture, players_view, search


@pytest.fixture
def writer(user):
    """On a new page of a new campaign."""
    user.menu("New Warhammer campaign")
    user.fill("Name", "Ford")
    user.page("Notebook")
    user.click("New page")
    user.fill("Name", "Inn")
    user.editor.text.setFocus()
    return user


def stored(user):
    user.editor.text.flush()
    return user.document.text


def add(user, page):
    user.controller.store.add_and_open(Message("Import"), page)
    user.settle()


def test_a_page_is_typed_as_it_looks_and_stored_as_markdown(writer):
    user = writer
    user.type("# Rooms")
    user.press("Return")
    user.type("The ")
    user.press("Ctrl+B")
    user.type("cellar")
    user.press("Ctrl+B")
    user.type(" is *wet*.")
    user.press("Return")
    user.type("- Rats")
    user.press("Return")
    user.type("Ale")
    user.press("Return", "Return")
    user.menu("Insert a table")
    for cell in ("Who", "Pays", "Odo", "2D6+1 | none"):
        user.type(cell)
        user.press("Return")
    user.press("Return")
    user.type("Done")
    text = stored(user)
    assert text.startswith("# Rooms\n\nThe **cellar** is \\*wet\\*.\n\n- Rats\n- Ale\n")
    assert "|Odo|2D6+1 \\| none|\n\nDone" in text
    seen = user.editor.text.toPlainText().split()
    user.restart()
    assert (stored(user), user.editor.text.toPlainText().split()) == (text, seen)

    user.editor.random = Random(1)
    click_words(user, "2D6+1")
    assert "2D6+1" in user.editor.result.text() and "8" in user.editor.result.text()
    user.press("Ctrl+Z")
    assert user.document.text != text and "Done" not in user.editor.text.toPlainText()


def test_a_link_follows_a_renaming_and_says_when_its_target_is_gone(writer):
    user = writer
    link(user, "Cellar")
    user.type(" holds an ")
    link(user, "Ogre")
    user.type(".")
    assert "WS\u00a033" in card_of(user, "Ogre")
    click_words(user, "Cellar")
    assert user.document.name == "Cellar"
    mentions = user.window.findChild(MentionsButton)
    user.wait_until(mentions.isVisible)
    assert mentions.text() == "Mentioned on 1 page"
    user.fill("Name", "Crypt")
    user.open("Inn")
    assert user.editor.text.toPlainText() == "Crypt holds an Ogre."
    click_words(user, "Ogre")
    assert user.editor.pages.page.list.selection.values[0].id == "ogre"

    user.open("Crypt")
    user.menu("Move to the bin")
    user.open("Inn")
    assert "in the bin" in card_of(user, "Crypt")
    user.menu("Empty the bin…")
    user.click("Delete")
    user.open("Inn")
    click_words(user, "Crypt")
    assert "has been deleted" in user.editor.result.text()
    assert user.editor.text.toPlainText() == "Crypt holds an Ogre."


def test_a_text_loads_no_file_but_a_dropped_picture_stays(user):
    (outside := user.folder / "outside.png").write_bytes(picture("red", format="PNG"))
    text = f"![]({outside.as_posix()}) ![]({outside.as_uri()}) <img src='{outside.as_uri()}'>"
    add(user, Page(name="Trap", text=text))
    data = QMimeData()
    data.setHtml(f"<p>Pasted <b>words</b> <img src='{outside.as_uri()}'></p>")
    user.editor.text.insertFromMimeData(data)

    def has_red():
        shot = user.editor.text.grab().toImage()
        points = ((x, y) for x in range(0, shot.width(), 9) for y in range(0, shot.height(), 9))
        return any((c := shot.pixelColor(*at)).red() > 240 and c.green() < 20 for at in points)

    assert "Pasted **words**" in stored(user) and not has_red()
    user.drop(outside)
    user.restart()
    assert len(user.document.pictures) == 1 and has_red()


def test_a_picture_goes_with_what_is_copied_to_another_page(user):
    sign = Picture(name="sign.jpg", content=picture())
    add(user, Page(name="One", text="A sign ![](sign.jpg) and [[Two]]", pictures=(sign,)))
    user.press("Ctrl+A", "Ctrl+C")
    add(user, Page(name="Two"))
    user.press("Ctrl+V")
    assert stored(user) == "A sign ![](sign.jpg) and [[Two]]\n"
    assert user.document.pictures == (sign,)
    QApplication.clipboard().setImage(QImage.fromData(picture("blue")))
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert len(user.document.pictures) == 2


def test_a_folder_of_markdown_becomes_pages_and_goes_out_the_same_way(writer):
    user, folder = writer, writer.folder / "vault"
    (folder / "img").mkdir(parents=True)
    (folder / "img" / "a map.png").write_bytes(picture(format="PNG"))
    (folder / "Été.md").write_bytes(b"Vers [l'hiver](Hiver.md) ![[img/a map.png]]")
    (folder / "Hiver.md").write_bytes(b"[[\xc3\x89t\xc3\xa9|before]] ![](../outside.png)")
    user.open("Ford")
    user.drop(folder)
    assert "folder that you give" in user.dialog.details.toPlainText()
    user.click("Close")
    assert [row[0] for row in user.rows("Pages")] == ["Été", "Hiver", "Inn"]
    user.will_choose(out := user.folder / "out")
    user.click("Export as Markdown…")
    (saved,) = (out / "pictures").iterdir()
    expected = f"Vers [[Hiver\\|l'hiver]] ![](pictures/{saved.name})"
    assert (out / "Été.md").read_text("utf-8") == expected
    user.drop(out)
    user.click("Close")
    assert len(user.rows("Pages")) == 3


def test_a_search_goes_to_the_passage_and_finds_commands(writer):
    user = writer
    user.type("First line")
    user.press("Return")
    user.type("Le Cœur de l'ÉPÉE dort ici")
    assert search(user, "epee coeur")[0] == ["Inn", "Page"]
    user.press("Return")
    assert user.editor.text.textCursor().selectedText() == "Cœur"

    user.open("Maëlys")
    user.page("Notes")
    user.fill("Game master's note", "Serves the Violet Hand", then=None)
    user.menu("Close the tab")
    search(user, "violet")
    user.press("Return")
    assert QApplication.focusWidget().textCursor().selectedText() == "Violet"
    search(user, "sulphur")
    user.press("Return")
    assert user.table("Gear").selection.values

    assert search(user, "new faction")[0][0] == "New faction"
    user.press("Return")
    assert user.document.name == "New faction"


def test_only_a_shared_page_reaches_the_players_screen(writer):
    user = writer
    user.type("Come at dusk")
    user.click("Show to the players")
    user.click("Cancel")
    assert user.window.screen_button.isHidden()
    user.click("Show to the players")
    user.click("Share and show")
    assert players_view(user).text.toPlainText() == "Come at dusk"
    assert user.window.screen_button.text() == "The players see: Inn"
    user.click("Shared")
    assert user.window.screen_button.text() == "The players see: nothing"
    assert players_view(user).picture.isNull()


def test_a_page_stays_beside_another_document_and_has_its_own_undo(writer):
    user = writer
    user.click("Keep beside")
    user.press("Ctrl+F")
    user.open("Maëlys")
    user.fill("Name", "Maë")
    user.restart()
    user.window.beside.text.setFocus()
    user.type("A note")
    user.press("Ctrl+Z")
    assert (user.window.beside.document.text, user.document.name) == ("", "Maë")
    user.click("Close the page")
    assert user.window.beside is None


def test_the_journal_writes_itself_and_each_sheet_keeps_its_own_undo(user):
    def buy(hero):
        user.open(hero)
        user.fill("Find or name an item", "Dagger", then=None)
        user.click("Buy…")
        user.press("Return")
        if user.dialog:
            user.click("Buy anyway")

    def journal():
        user.open("The Mill Road")
        user.page("Journal")
        return [each.text for each in user.document.journal[1:]]

    heroes = [e.name for e in user.controller.store.entries if e.kind == "warhammer-character"]
    buy(heroes[0])
    buy(heroes[1])
    assert [each.partition(" buys Dagger for ")[0] for each in journal()] == heroes[:2]
    user.restart()
    user.open(heroes[0])
    user.press("Ctrl+Z")
    assert [each.partition(" buys")[0] for each in journal()] == heroes[1:2]

    user.pick("Month", "Vorhexen")
    user.fill("Date", "32")
    user.click("Travel…")
    user.fill("Miles", "40", then="Tab")
    user.click("Let them pass")
    assert "A journey of 40 miles takes" in journal()[1]
    assert user.document.today.year == 2513


def test_a_page_that_is_only_read_is_never_written(user):
    user.open("The cellars")
    key, page = user.editor.document_id, user.document
    user.click("Keep beside")
    user.menu("New faction")
    user.window.beside.text.flush()
    assert user.controller.store.document(Page, key) == page


def test_tab_nests_an_item_and_undo_goes_back_by_a_paragraph(writer):
    user = writer
    user.type("- one")
    user.press("Return", "Tab")
    user.type("two")
    assert stored(user) == "- one\n  - two\n"
    user.press("Ctrl+Z")
    assert user.document.text == "- one\n"


def test_enter_in_the_title_leads_on_to_the_text(user):
    user.press("Ctrl+Shift+N")
    user.type("Tavern")
    user.press("Return")
    user.type("A book.")
    user.editor.text.flush()
    assert (user.document.name, user.document.text.strip()) == ("Tavern", "A book.")
