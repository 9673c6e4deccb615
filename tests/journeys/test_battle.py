from PySide6.QtWidgets import QApplication

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.legality import judge
from escarmouche.exchange.files import export_to_folder
from escarmouche.exchange.reading import read_file
from support.files import DATA, document, pdf_text


def test_the_horde_is_repaired_and_plays_a_turn_against_the_legion(user, tmp_path):
    user.drop_files(DATA / "legion.json")
    user.drop_files(DATA / "faulty-horde.json")
    user.click_cell("Problems", "Might out of range")
    user.click("Repair…")
    user.click_cell("Changes", "Ramassis: add 1 × Garde du pont")
    user.click("Apply")
    assert user.document.units[0].members[0].count == 8
    user.press("Ctrl+Z")
    user.click("Make it legal…")
    user.click("Apply")
    assert judge(user.document).is_legal
    user.press("Ctrl+Z")
    assert user.document == document("faulty-horde")
    user.press("Ctrl+Y")
    user.click_cell("Units", "Garde du pont")
    user.press("-", "-")
    user.click("Spend the rest…")
    user.click("Apply")
    horde = user.document
    assert (judge(horde).is_legal, judge(horde).total > 485) == (True, True)

    user.menu("Play a battle…", user.editor)
    user.pick("Side B", "Légion du pont")
    user.click("Start the battle")
    user.click("Real dice B")
    user.click("Tactical roll")
    user.throw(1)
    assert "for 0." in user.editor.log.toPlainText()
    with user.within("Unit of side A"):
        user.edit_cell("Figures", 0, "Standing", "99")
        assert "No more can be given back" in user.refusal
        user.click("Lose a level")
    assert user.editor.scores[1].text() == "15"
    user.click("Next turn")
    battle = user.document
    assert "Turn 2" in pdf_text(user.print_to_pdf())
    assert read_file(export_to_folder([(battle, None)], tmp_path)[0][0]).document == battle
    user.open("Horde des roselières")
    assert user.document == horde


def test_a_list_is_benched_drawn_copied_compared_and_printed(user):
    legion = document("legion")
    user.bring(Faction(name=legion.faction, profiles=legion.profiles))
    user.open(legion.faction)
    user.page("Shelf")
    user.edit_cell("Shelf", "Garde du pont", "Owned", "20")
    user.drop_files(DATA / "faulty-horde.json")
    user.drop_files(DATA / "legion.json")
    assert (user.rows("Problems"), user.editor.verdict.text()) == (
        [["Not enough models"]],
        "Legal list",
    )
    user.click_cell("Units", "Première garde")
    user.page("Ranks")
    user.fill("Frontage", "4")
    assert user.editor.pages.page.measures.text().startswith("4 abreast, 10 × 12.5 cm.")
    user.click_cell("Units", "Lanciers")
    user.press("Ctrl+M")
    user.restart()
    assert judge(user.document).total == 990 - 298
    user.page("Bench")
    user.click_cell("Bench", "Lanciers")
    user.click("Field the unit")
    user.menu("Copy as BBCode", user.editor)
    assert "[b]4. Lanciers" in QApplication.clipboard().text()
    user.menu("Compare with another list…", user.editor)
    user.pick("The other list", "Horde des roselières")
    assert user.rows("Comparison")[0] == ["Legal list", "8 problems"]
    user.click("Close")
    user.menu("Print or PDF…")
    for option in ("Opponent's copy", "Text of the rules"):
        user.click(option)
    user.pick("Cards", "Cards of 63 × 88 mm")
    text = pdf_text(user.save_preview())
    assert [each in text for each in ("−2 DEF", "Bannière")] == [True, False]
    assert text.count("Lancier des") > 1


def test_the_tables_are_filled_in_once(user):
    user.drop_files(DATA / "legion.json")
    user.menu("Alter'Rag tables")
    user.click("Add a column")
    user.type("-9")
    user.press("Return")
    user.edit_cell("Attack table", 0, "Number needed", "5")
    user.page("Glossary")
    user.click("Add those of my lists")
    assert ["Bravoure", ""] in user.rows("Glossary")
    user.menu("New Alter'Rag battle…")
    user.click("Start the battle")
    user.click("Melees")
    user.click("It has the initiative")
    assert "Hit: 5+" in user.words()
