"""A sheet leaves and comes back, and its past can be read and brought back."""

import pytest
from msgspec.structs import replace

from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.trading import with_money
from support.builders import character
from support.computers import Computer, awarded, edited_by_hand
from support.files import pdf_text

HERO = character(name="Hans", race="human", gm_notes="A spy", purse=Purse(20), hair="brown")


def bought(sheet):
    sheet = awarded(with_money(sheet, -3 * 240), -100, bought="advance", subject="ws")
    return replace(sheet, advances={"ws": 10}, gear=(Item(name="Bow"),), fate=9, hair="black")


def meanwhile(user):
    sheet = awarded(with_money(user.document, 5 * 240))
    user.editor.edit_field(replace(sheet, hair="red"), "Experience")
    return user.document


@pytest.fixture
def player(cli, tmp_path):
    return Computer(cli, tmp_path, "player")


@pytest.mark.parametrize("is_alone", [False, True])
def test_a_sheet_comes_back_from_its_player_and_the_merge_is_undone_after_a_restart(
    user, player, is_alone
):
    user.bring(HERO)
    key = user.editor.document_id
    user.will_choose(sent := user.folder / "sent")
    if is_alone:
        user.click("Give to the player…")
    else:
        user.menu("Export for the players…")
    player.run("import", sent)
    player.edit(key, bought)
    before = meanwhile(user)

    user.drop(file := player.export())
    assert [user.cell("Changes", 0, each) for each in ("Here", "In the file")] == ["red", "black"]
    assert "WS 30 → 40" in " ".join(map(str, user.rows("Changes")))
    user.click_cell("Changes", 0, "Take")
    user.click_cell(
        "Changes",
        next(at for at, each in enumerate(user.rows("Changes")) if "Fate" in str(each)),
        "Take",
    )
    user.click("Import")
    after = user.document
    assert (balance(after), after.advances, after.purse) == (-50, {"ws": 10}, Purse(22))
    assert (after.hair, after.fate, after.gm_notes) == ("black", 0, "A spy")

    user.drop(file)
    assert "Nothing to add" in user.words()
    user.click("Cancel")
    user.restart()
    user.open("Hans")
    user.press("Ctrl+Z")
    assert user.document == before
    user.restart()
    user.open("Hans")
    user.press("Ctrl+Y")
    assert user.document == after

    user.menu("History…")
    assert "Redo: Merge" in user.cell("History", 0, "Change").replace("\u00a0", " ")
    user.click_cell("History", len(user.rows("History")) - 1)
    user.click("Bring it back")
    assert user.document == HERO


def test_another_computers_library_is_merged_and_its_clash_is_asked(user, player):
    user.bring(HERO)
    key = user.editor.document_id
    user.will_choose(whole := user.folder / "desk.escarmouche")
    user.menu("Save the whole library as one file…")
    player.take(whole)
    player.edit(key, bought)
    meanwhile(user)
    user.drop(player.save())
    assert user.cell("Documents", 0, "Effect") == "Is merged · 1 clash"
    user.click_cell("Changes", 0, "Take")
    user.click("Restore 1 document")
    assert (user.document.purse, user.document.hair) == (Purse(22), "black")


def test_a_file_that_was_given_another_name_by_hand_is_another_character(user):
    user.bring(HERO)
    user.will_choose(path := user.folder / "hans.json")
    user.press("Ctrl+E")
    user.drop_files(edited_by_hand(path, "greta.json", lambda data: data.update(name="Greta")))
    assert {"Hans", "Greta"} <= set(user.names)


def test_a_past_state_is_printed_without_its_secrets(user):
    user.bring(HERO)
    meanwhile(user)
    user.menu("History…")
    user.click_cell("History", 1)
    user.click("Print…")
    printed = pdf_text(user.save_preview())
    assert "brown" in printed and "spy" not in printed
    user.click("Close")
