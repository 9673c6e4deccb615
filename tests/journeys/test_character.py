import pytest
from PySide6.QtCore import QModelIndex, Qt

from support.files import DATA, pdf_text


@pytest.fixture
def ronark(user):
    user.drop_files(DATA / "ronark.json")
    return user


def test_a_half_elf_from_real_and_rolled_dice_is_kept_and_printed(user):
    user.press("Ctrl+N")
    user.click("Half-elf")
    user.pick("Sex", "Female")
    user.click("With insanity")
    user.edit_cell("Profile", "Movement", "Your dice", "9")
    assert "A D3 cannot show 9" in user.refusal
    user.edit_cell("Profile", "Movement", "Your dice", "3")
    user.type("7 3")  # Enter went on to the next dice
    user.press("Return")
    user.edit_cell("Background", "Parents", "Your dice", "31")
    user.edit_cell("Background", "Father", "Your dice", "40")
    user.edit_cell("Background", "Height", "Your dice", "30")
    user.click_cell("Profile", "Cool", 4)
    cool = int(user.cell("Profile", "Cool", "Result"))
    assert "rolls to go" in user.dialog.progress.text()
    user.click("Roll the rest")
    user.fill("Name", "Aëlis <la Rousse>")
    made = user.document
    assert (made.profile["m"], made.profile["ws"], made.profile["cl"]) == (5, 35, cool)
    assert (made.parentage, made.alignment, made.height) == ("elf-father", "good", 190)
    assert 1 <= made.insanity <= 3

    user.click_cell("Gear", 0)
    user.press("Ctrl+A", "Del")
    user.fill("Find or name an item", "sword")
    user.fill("Find or name an item", "mail shirt")
    user.click_cell("Gear", "Mail shirt", "Mithril")
    user.fill("Find or name an item", "Lucky stone")
    user.edit_cell("Gear", "Lucky stone", "Weight", "2,5")
    assert user.editor.derived.load.figure == "74.5"
    assert user.editor.derived.body.armour["body"].points == 2
    user.page("Skills")
    user.fill("Find or name a skill", "dodge")
    user.page("Notes")
    user.fill("Notes", "Owes 3 crowns.", then=None)
    user.restart()
    assert "dodge-blow" in user.document.skills
    text = pdf_text(user.print_to_pdf())
    for expected in ("Aëlis <la Rousse>", "Mail shirt (mithril)", "Dodge Blow", "Owes 3 crowns."):
        assert expected in text


@pytest.mark.parametrize("race", ["Human", "Elf", "Dwarf", "Gnome", "Halfling"])
def test_roll_all(user, race):
    user.press("Ctrl+N")
    user.click(race)
    user.click("Roll all")
    shown = user.dialog.character
    user.click("Create")
    assert (user.document, shown.race, len(shown.careers)) == (shown, race.lower(), 1)


def test_scores_follow_gear_and_undo(ronark):
    assert ronark.cell("Profile", "Current", "WS") == "45"
    assert "Overload: −10" in ronark.index("Profile", "Current", "WS").data(
        Qt.ItemDataRole.ToolTipRole
    )
    ronark.click_cell("Gear", "Tonnelet")
    ronark.press("Del")
    assert ronark.cell("Profile", "Current", "WS") == "55"
    ronark.edit_cell("Profile", "Advances", "A", "+2")
    assert ronark.editor.derived.phases.figure.text() == "28 / 18 / 8"
    assert ronark.editor.derived.opponents.figure.text() == "4"
    ronark.press("Ctrl+Z", "Ctrl+Z")
    assert ronark.cell("Profile", "Current", "WS") == "45"
    ronark.press("Ctrl+Y")
    assert len(ronark.document.gear) == 4


def test_wrong_values_are_refused_in_place(ronark):
    before = ronark.document
    ronark.edit_cell("Profile", "Starting", "WS", "abc")
    assert "a whole number from 0 to 999" in ronark.refusal
    assert ronark.cell("Profile", "Starting", "WS") == "45"
    assert not ronark.index("Gear", "Calotte", "Mithril").flags() & Qt.ItemFlag.ItemIsUserCheckable
    ronark.fill("Name", "")
    assert "cannot be left empty" in ronark.refusal
    assert ronark.editor.name_edit.text() == "Ronark"
    assert ronark.document == before


def test_typed_gear_can_become_armour(ronark):
    ronark.fill("Find or name an item", "Bucket")
    ronark.pick("Kind", "Armour")
    ronark.pick("Material", "Plate")
    ronark.click("Head")
    assert ronark.editor.derived.body.armour["head"].points == 2
    assert "Head: leather" in ronark.editor.derived.warnings.text()
    ronark.edit_cell("Gear", "Bucket", "Where", "Stored")
    assert ronark.editor.derived.body.armour["head"].points == 0


def test_identity(ronark):
    ronark.page("Identity")
    ronark.fill("Race", "Elfe", then="Tab")
    ronark.fill("Languages", "khazalid; Goblin cant", then="Tab")
    ronark.fill("Age", "77", then=None)
    ronark.press("Ctrl+W")
    ronark.open("Ronark")
    made = ronark.document
    assert (made.race, made.languages, made.age) == ("elf", ("khazalid", "Goblin cant"), 77)
    assert ronark.editor.derived.resistances["disease"].figure.text() == "70 %"


def test_a_note_being_typed_survives_a_move_and_gear_can_be_dragged_in(ronark):
    ronark.click_cell("Gear", "Plastron")
    ronark.fill("Note", "dented", then=None)
    ronark.click("Move up")
    assert ronark.document.gear[1].note == "dented"
    ronark.click_cell("Find or name an item", "Dagger")
    ronark.drag_row(ronark.index("Find or name an item", "Dagger"), "Gear", QModelIndex())
    assert ronark.document.gear[-1].source == "dagger"


def test_gear_added_at_the_bottom_stays_in_sight_when_its_form_opens(user):
    user.open("Jasper Kümmel (example)")
    table = user.table("Gear")
    for name in ("Lantern", "Rope", "Blanket", "Kettle", "Sword", "Mail shirt", "Shield"):
        table.selection.select()
        user.settle()
        user.fill("Find or name an item", name)
        assert table.visualRect(table.currentIndex()).bottom() < table.viewport().height()
