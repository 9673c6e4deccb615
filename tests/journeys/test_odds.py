from PySide6.QtWidgets import QPushButton

from support.files import DATA


def finished(user, qtbot):
    qtbot.waitUntil(
        lambda: (
            not any(
                each.isVisible() and each.text() == "Cancel"
                for each in user.dialog.findChildren(QPushButton)
            )
        ),
        timeout=120_000,
    )


def test_weapons_aims_and_defences_are_compared_with_exact_fractions(user):
    user.drop_files(DATA / "ronark.json", DATA / "orc.json")
    user.menu("Odds of a blow…")
    user.pick("Defender", "Orque")
    user.pick("Compare", "Defences")
    user.click_cell("Comparison", "Parry")
    assert user.rows("Exact chances")[0] == ["0", "58.4\u00a0%", "18689/32000"]
    user.pick("Compare", "Aims, or ranges")
    assert user.cell("Comparison", "Head", "To hit") == "25.0\u00a0%"
    user.pick("Weapon", "Bare hands")
    assert user.cell("Comparison", "Anywhere", "To hit") == "25.0\u00a0%"
    assert len(user.dialog.chart.series) == 7


def test_the_two_other_games(user):
    user.menu("Odds by tactic…")
    before = user.rows("Comparison")
    user.pick("Defence", "Dodge")
    assert len(before) == 4 and user.rows("Comparison") != before
    user.click("Close")
    user.menu("Odds of the dice…")
    assert "Type the number needed" in user.dialog.chart.advice
    user.fill("Dice", "2")
    user.fill("Needed to hit", "4")
    assert [row[2] for row in user.rows("Exact chances")] == ["1/4", "1/2", "1/4"]


def test_hovering_shows_the_odds(user):
    user.drop_files(DATA / "ambush.json")
    user.click("Start the fight")
    user.press("T")
    assert "48 % to hit\nWounds 40.6" in user.editor.board.sighting.text
    assert "Critical: 12.0\u00a0% (1–4)" in user.editor.board.sighting.text


def test_a_simulation_is_cancelled_run_again_and_one_fight_stepped_through(user, qtbot):
    user.drop_files(DATA / "ambush.json")
    user.click("Simulate…")
    user.click("Cancel")
    assert user.dialog.outcome.run.tallies[0].fights < 2_000
    user.fill("Fights", "60", then="Tab")
    user.fill("Seed", "7", then="Tab")
    user.click("Simulate")
    finished(user, qtbot)
    assert [row[0] for row in user.rows("Wins")] == ["héros", "orques", "A draw"]
    user.page("Balance")
    user.fill("From 1 to", "2", then="Tab")
    user.fill("Fights a point", "25", then="Tab")
    user.pick("Ruling to compare", user.find("Ruling to compare").itemText(1))
    user.click("Draw the curve")
    finished(user, qtbot)
    assert [row[0] for row in user.rows("Balance")] == ["1", "1", "2", "2"]
    user.page("Outcome")
    user.click_cell("Risks", "Edrindel", "Death")
    user.click("Open this fight on the board")
    assert user.editor.state["Edrindel"].lost == 0
    start = user.editor.log.toPlainText()
    user.press("Alt+Right")
    assert len(user.editor.log.toPlainText()) > len(start)
    user.press("Alt+End")
    assert user.editor.state["Edrindel"].status in ("dead", "dying")
    user.press("Alt+Home")
    assert user.editor.log.toPlainText() == start


def test_an_encounter_with_one_side_is_explained(user):
    user.menu("New Warhammer encounter")
    user.click("Simulate…")
    assert "two sides" in user.dialog.details.toPlainText()
