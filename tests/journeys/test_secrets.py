"""Every way out of the window is tried on documents that have a canary in each secret."""

import io
import zipfile

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox

from escarmouche import api
from escarmouche.common.language import Message
from escarmouche.documents.kinds import KINDS
from escarmouche.warhammer.fight.log.players_view import names_in_sight
from escarmouche_gui.widgets.preview import Preview
from support.canaries import CANARY, canaries, has_canary
from support.files import pdf_text

SECRETS = "With my secrets"
PRINT, PHONE = "Print or PDF…", "Save for a phone…"
# For each kind, a page to show and then the command or the button.
ROUTES = {
    "warhammer-character": ["Give to the player…", "Export for the players…", PHONE],
    "warhammer-campaign": ["Print the rules…", "Export for the players…"],
    "warhammer-encounter": ["Print the map to scale…"],
    "warhammer-fight": ["Print the map to scale…", "Save the log as text…"],
    "bloodlust-character": ["Give to the player…", PHONE],
    "bloodlust-campaign": ["Print the rules…", "Print the reference…"],
    "bloodlust-fight": ["Save the log as text…"],
    "alterrag-army": [
        "Copy as text",
        "Copy as Markdown",
        "Copy as BBCode",
        "Submit…",
        PHONE,
        "Print for the tournament…",
    ],
    "alterrag-faction": ["Export to CSV…", "Export to xlsx…"],
    "alterrag-tables": ["Print the Alter'Rag reference…"],
    "alterrag-battle": ["Save the log as text…"],
    "alterrag-season": ["Export a web page…", "Export to CSV…"],
    "alterrag-event": [
        "File for the players…",
        f"Terms/{PRINT}",
        "Desk/Booklet of all the rosters…",
        "Desk/Check-in sheet…",
        "Desk/Write all the replies…",
        "Desk/Export to CSV…",
        f"Standings/{PRINT}",
        "Standings/Export a web page…",
    ],
}


def open_canary(user, kind):
    user.controller.store.add_and_open(Message("Import"), canaries()[kind])
    user.settle()


def outputs(user, route, out):
    """All that it writes or copies. In a preview, everything is ticked but the secrets."""
    page, _, name = route.rpartition("/")
    if page:
        user.page(page)
    user.will_choose(out)
    QApplication.clipboard().clear()
    try:
        user.menu(name)
    except StopIteration:
        user.click(name)
    user.wait_for_work()
    if isinstance(preview := user.dialog, Preview):
        found = [preview.printed.content]
        for box in preview.findChildren(QComboBox):
            box.setCurrentIndex(box.count() - 1)
        for box in preview.findChildren(QCheckBox):
            if box.text() not in (SECRETS, "With what the fog hides"):
                box.click()
                found.append(preview.printed.content)
        user.click("Close")
        return found
    if user.dialog:
        user.click("Submit")
    files = [each.read_bytes() for each in (*out.glob("*"), out) if each.is_file()]
    for content in list(files):
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            files += map(archive.read, archive.namelist())
    return [*files, *filter(None, [QApplication.clipboard().text()])]


@pytest.mark.parametrize("kind", KINDS)
def test_no_canary_leaves_the_window(user, kind):
    open_canary(user, kind)
    for number, route in enumerate((PRINT, *ROUTES.get(kind, ()))):
        found = outputs(user, route, user.folder / f"out{number}.csv")
        assert found, route
        assert not any(map(has_canary, found)), route


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"alterrag-event"}))
def test_one_tick_prints_the_secrets(user, kind):
    open_canary(user, kind)
    user.press("Ctrl+P")
    user.wait_for_work()
    user.click(SECRETS)
    user.wait_for_work()
    assert has_canary(user.save_preview())


def test_the_rooms_screen_has_no_canary(user):
    open_canary(user, "alterrag-event")
    user.click("Room screen")
    shown = repr(user.editor.room.listings)
    user.editor.room.close()
    assert "Loïc" in shown and not has_canary(shown)


def seen_by_the_players(user):
    screen = user.editor.players
    tokens = [each.token for each in screen.board.tokens.values()]
    assert not has_canary(repr((tokens, screen.timeline.beats, screen.board.ground)))
    return sorted(screen.board.tokens)


def test_the_game_master_names_a_villain_in_mid_fight(user):
    open_canary(user, "warhammer-fight")
    user.click("Show to the players")
    assert seen_by_the_players(user) == ["Hans", "Human 1"]
    villain = f"Johannes, {CANARY}"
    assert user.editor.board.tokens[villain].token.public_name == "Human 1"
    user.editor.timeline.picked.emit(villain)
    user.page("State")
    assert user.find("Name for the players").text() == "Human 1"
    user.fill("Name for the players", "The merchant")
    assert seen_by_the_players(user) == ["Hans", "The merchant"]
    user.click("Tell his name")
    assert villain in user.editor.players.board.tokens
    user.menu("Take back the last action")
    user.restart()
    assert names_in_sight(user.editor.state)[villain] == "The merchant"


def test_a_sheet_goes_to_its_player_without_the_game_masters_note(user):
    user.bring(replace(canaries()["bloodlust-character"], gm_notes=""))
    user.page("Notes")
    user.fill("Notes", "Owes 3 crowns", then=None)
    user.fill("Game master's note", "Is a spy", then=None)
    user.will_choose(path := user.folder / "given.json")
    user.click("Give to the player…")
    assert (api.load(path).notes, api.load(path).gm_notes) == ("Owes 3 crowns", "")
    assert user.document.gm_notes == "Is a spy"
    assert "spy" not in pdf_text(user.print_to_pdf())


def test_a_larger_map_and_its_fog_are_taken_back_together_or_not_at_all(user):
    open_canary(user, "warhammer-fight")
    Image.new("RGB", (1400, 1400), "tan").save(path := user.folder / "Inn 20x20.png")
    for is_edited_since in (False, True):
        user.drop(path)
        user.wait_for_work()
        assert (19, 19) in user.editor.state.fog
        user.restart()
        if is_edited_since:
            user.editor.edit_field(replace(user.document, notes="Later"), "Notes")
        user.menu("Take back the last action")
        assert (
            bool(user.document.backdrop) == ((19, 19) in user.editor.state.fog) == is_edited_since
        )
    assert "changed the map" in user.refusal
