import json

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from escarmouche.common.vocabulary import Term
from escarmouche.documents.codec import encode
from escarmouche.exchange.reading import read_file
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.entries import GearEntry, SkillEntry
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.gear.items import Weapon
from escarmouche_gui.warhammer.library_tables import tables_of
from support.builders import character


def pack(name, damage, **fields):
    sabre = GearEntry(id="sabre", name=Term("Sabre"), weapon=Weapon(damage=damage))
    return UserTables(name=name, gear=(sabre,), **fields)


def sabre(user):
    entry = tables_of(user.window.store).gear.get("sabre")
    return entry and entry.weapon.damage


def test_packs_are_ordered_switched_off_and_renamed(user):
    user.bring(pack("North", 1))
    user.bring(pack("East", 2))
    assert sabre(user) == 2
    user.menu("Warhammer packs…")
    user.click_cell("Packs", 1, "Pack")
    user.press("Alt+Up")
    assert sabre(user) == 1
    user.edit_cell("Packs", 0, "Pack", "Aaa")
    assert sabre(user) == 1
    user.click_cell("Packs", 0, "On")
    assert sabre(user) == 2
    user.click_cell("Packs", 1, "Pack")
    user.press("Delete")
    assert sabre(user) is None
    user.click("Close")
    user.press("Ctrl+T")
    assert user.document.name == "Warhammer tables"


def test_each_entry_shows_its_pack(user):
    user.bring(pack("North", 1))
    user.bring(pack("East", 2))
    user.open("North")
    rows = user.table("Gear").rows
    source, entry = rows.cell(rows.index(len(user.table("Gear").items) - 1, len(rows.columns) - 1))
    assert (source.text(entry), source.detail(entry)) == ("North", "overridden by East")
    user.bring(character())
    user.page("Gear")
    user.fill("Find or name an item", "Sabre East")
    assert user.document.gear[0].weapon.damage == 2


def test_a_pack_is_exported_then_updated_in_place(user):
    user.bring(pack("North", 1))
    user.bring(pack("East", 2))
    user.menu("Warhammer packs…")
    user.click_cell("Packs", 1, "Pack")
    user.will_choose(path := user.folder / "north.json")
    user.click("Export…")
    path.write_bytes(encode(pack("North II", 3, key=read_file(path).document.key, edition=2)))
    user.click("Import or update…")
    assert user.find("Into").currentText() == "In place of “North”"
    user.click("Import")
    packs = user.window.store.packs(UserTables)
    assert [(each.name, each.edition) for each in packs] == [("North II", 2), ("East", 1)]


def test_own_entries_never_go_to_a_received_pack(user):
    user.bring(pack("A friend's", 1, key="friend"))
    user.press("Ctrl+T")
    assert (user.document.name, user.document.order) == ("Warhammer tables", 1)


@pytest.mark.parametrize(
    ("fault", "place"),
    [
        ({"effects": [{"effect": "vorpal"}]}, "gear[0].effects[0]"),
        ({"weight": -1}, "gear[0].weight"),
    ],
)
def test_a_faulty_update_is_refused_with_its_place(user, fault, place):
    user.bring(good := pack("North", 1, key="north"))
    data = json.loads(encode(replace(good, edition=2)))
    data["gear"][0] |= fault
    (path := user.folder / "update.json").write_text(json.dumps(data))
    user.drop(path)
    assert place in user.dialog.details.toPlainText()
    user.click("Close")
    assert [each.edition for each in user.window.store.packs(UserTables)] == [1]


def test_a_sheet_opens_whole_once_its_pack_is_gone(user):
    hardy = SkillEntry(id="x1", name=Term("Hardy"), effects=(ScoreChange("w", 2),))
    user.bring(pack("North", 1, skills=(hardy,)))
    user.bring(character())
    user.page("Skills")
    user.fill("Find or name a skill", "Hardy")
    user.open("North")
    user.menu("Move to the bin")
    user.restart()
    user.open("Hans")
    user.page("Skills")
    assert (user.cell("Skills", 0), derive(user.document)["w"]) == ("Hardy", 12)


def test_undo_follows_the_manager_and_stops_there(user):
    user.bring(pack("North", 1))
    user.open("Harbour Cup")
    user.fill("Name", "Cup")
    user.menu("Warhammer packs…")
    user.click_cell("Packs", 0, "On")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (sabre(user), user.document.name) == (1, "Cup")
    user.click_cell("Packs", 0, "On")
    user.click("Close")
    user.press("Ctrl+Z")
    assert (sabre(user), user.document.name) == (1, "Cup")


def test_of_two_versions_dropped_on_a_desk_the_later_is_imported(user):
    user.open("Harbour Cup")
    for edition in (3, 2):
        (user.folder / f"{edition}.json").write_bytes(
            encode(pack("North", edition, key="n", edition=edition))
        )
    user.drop_files(user.folder / "3.json", user.folder / "2.json")
    assert [each.edition for each in user.window.store.packs(UserTables)] == [3]


def test_a_row_far_down_a_table_of_wrapped_texts_is_brought_into_sight(user):
    user.press("Ctrl+T")
    user.page("Spells")
    user.click_cell("Spells", "Fire Ball")
    table = user.table("Spells")
    assert table.currentIndex().data() == "Fire Ball"
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()).center())


def test_the_bestiary_words_counts_and_specialities_in_french(user):
    user.menu("Français")
    user.press("Ctrl+B")
    user.click_cell("Bestiaire", "Bandit archer")
    shown = user.find("Compétences", QLineEdit).text() + user.find("Dotations", QLineEdit).text()
    assert "20 × Flèche" in shown and "secret-language" not in shown
