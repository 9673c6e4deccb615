from PySide6.QtWidgets import QApplication, QLineEdit

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.legality import judge
from escarmouche.exchange.files import export_to_folder
from escarmouche.exchange.reading import read_file
from escarmouche_gui.alterrag.battle.helper_panel import HelperPanel
from escarmouche_gui.alterrag.battle.helpers import helpers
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
    user.click_cell("Side B", "B1.")
    user.page("Tactics")
    user.fill("Your dice", "1")
    assert "for 0." in user.editor.log.toPlainText()
    user.page("Formation")
    user.click("Roll the dice")
    assert "is not a formation" in user.refusal
    user.click_cell("Side B", "B4.")
    user.page("Shot")
    user.fill("Shots", "2")
    user.fill("Your dice", "2")
    user.throw(4)
    assert "Rolled 2 4. Hits: 1." in user.editor.log.toPlainText()
    user.click_cell("Side A", "A1.")
    user.page("Losses")
    user.fill("Figures lost", "99")
    user.click("Apply")
    assert "99 is more than" in user.refusal
    user.fill("Figures lost", "1")
    user.click("Apply")
    assert user.editor.scores[1].text() == "Has destroyed 15 AP"

    user.restart()
    user.click_cell("Side A", "A1.", "Melee")
    user.click_cell("Side B", "B3.", "Melee")
    user.click("Charges or is charged")
    assert user.cell("Side B", "B3.", "Might") == "12 × 2"
    user.page("Attack")
    user.fill("Fighters", "2")
    user.fill("Needed", "4")
    user.fill("Your dice", "6 2 5")
    assert "Successes: 1.\nRerolled 5. Successful rerolls: 1." in user.editor.log.toPlainText()
    user.page("End of melee")
    user.fill("Morale difficulty", "7")
    user.fill("Your dice", "1")
    user.click("Garde du pont")
    assert (user.editor.state[0].flags, user.editor.state.destroyed_by(1)) == ({"routed"}, 30)
    assert "Tick the units" in user.editor.panel.refusal.text()
    user.press("Ctrl+Z")
    assert user.editor.state[0].flags == set()
    user.press("Ctrl+Y")
    user.click("Next turn")
    battle = user.document
    assert "Turn 2" in pdf_text(user.print_to_pdf())
    assert read_file(export_to_folder([battle], tmp_path)[0]).document == battle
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
    assert user.editor.formation.measures.text().startswith("4 abreast, 10 × 12.5 cm.")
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
    user.page("Attack")
    assert "Needs 5+" in user.editor.panel.forecast.text()


def test_a_figure_being_typed_does_not_follow_into_the_next_helper(user):
    user.drop_files(DATA / "format-1" / "alterrag-battle.json")
    panel = user.editor.findChild(HelperPanel)
    user.click_cell("Side A", 1)
    titles = [panel.tabs.tabText(at) for at in range(panel.tabs.count())]
    user.page(titles[-1])
    for title in titles:
        for box in panel.form.findChildren(QLineEdit)[:1]:
            box.setFocus()
            user.press("Ctrl+A")
            user.type("1")
        user.page(title)
        assert panel.draft == helpers()[title](panel._actor).draft
