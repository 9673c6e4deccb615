from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from escarmouche.bloodlust.catalogue import UserTables, entries
from support.files import pdf_text

SHIFT = Qt.KeyboardModifier.ShiftModifier


class Steady(Random):
    """Every die shows 4, which passes any test."""

    def randint(self, low, high):
        return min(high, 4)

    def randrange(self, *bounds):
        return bounds[0] + 3 if len(bounds) > 1 else 3

    def random(self):
        return 0.035


def forge_a_flaming_sword(user):
    user.open("The Salt Road")
    user.menu("New Bloodlust character…")
    user.fill("Name", "Ulf", then="Tab")
    user.click("Piorad")
    user.click("Blank sheet")
    user.fill("Find or name a weapon", "long sword")
    user.page("God-weapon")
    user.click("Take up a god-weapon")
    user.fill("Find or name a power", "flame jet")
    user.pick("Its blow's column", "K")
    user.fill("Uses a day (0: no limit)", "2", then="Tab")
    user.click("Keep")


def play_the_round(user):
    user.click("Start the round")
    while user.editor.state.phase:
        if user.editor.prompt.isVisible():
            user.press("Return")
        else:
            user.press("F5")


def test_from_a_new_bearer_to_his_sheet_after_two_rounds(user):
    forge_a_flaming_sword(user)
    user.open("Tuuli")
    user.page("Identity")
    user.click("Non-player character")

    # Six clicks: two in the menu, one for each button, and one in each of the two fields.
    user.menu("New Bloodlust fight")
    user.click("Add the party")
    user.click("Add fighters…")
    user.fill("How many", "5", then="Tab")
    user.fill("Character", "chagar")
    state = user.editor.state
    assert [len(state.foes_of(each)) for each in ("Ulf", "Chagar 5")] == [5, 3]
    assert len({each.said.targets for each in state.fighters.values()}) == 6

    user.editor.random = Steady()
    user.click_cell("Fighters", "Chagar 1")
    user.click_cell("Fighters", "Chagar 5", modifier=SHIFT)
    user.pick_cell("Fighters", "Chagar 2", "Defence", "—")
    user.pick_cell("Fighters", "Oszan", "Manoeuvre", "Mounted charge")
    user.pick_cell("Fighters", "Ulf", "Manoeuvre", "Sweep")
    assert [user.cell("Fighters", at, "Defence") for at in range(2, 8)] == [
        "Parry, dodge",
        *"—————",
    ]
    play_the_round(user)
    user.pick_cell("Fighters", "Ulf", "Action", "Flame jet")
    user.pick_cell("Fighters", "Ulf", "Target", "Chagar 5")
    before = user.editor.state["Chagar 5"].life
    play_the_round(user)
    log = user.editor.log.toPlainText()
    for expected in (
        "1 (charge)",
        "Ulf: sweep › Chagar 3",
        "Ulf: Flame jet › Chagar 5",
    ):
        assert expected in log
    assert (user.editor.state.round, before - user.editor.state["Chagar 5"].life) == (3, 14)

    lost = user.editor.state["Ulf"].lost
    user.click("End the fight…")
    assert not any("Chagar" in each.name for each in user.editor.write_backs())
    user.click("End the fight")
    user.open("Ulf")
    assert (user.document.life_lost, user.document.powers[0].used) == (lost, 1)
    text = pdf_text(user.print_to_pdf())
    for expected in ("Flame jet", "column K", "Craft (Piorad)", f"{24 - lost} / 24"):
        assert expected in text.replace("\u00a0", " ")


def test_a_description_is_kept_for_the_next_weapon(user):
    forge_a_flaming_sword(user)
    own = entries("powers", user.controller.store.packs(UserTables))["exotic-flame-jet"]
    assert (own.effect.column, own.effect.uses) == ("K", 2)
    user.menu("Bloodlust tables")
    user.page("Powers")
    user.fill("Search", "flame jet")
    user.click_cell("Powers", 0)
    user.fill("Bonus to other skills", "équitation +20, stealth 10")
    assert user.document.powers[0].effect.other_skills == {"riding": 20, "stealth": 10}
    user.fill("Least chances", "ridng 50")
    assert "No skill is called “ridng”" in user.refusal


def test_the_forge_explains_its_limits(user):
    forge_a_flaming_sword(user)
    page = user.editor.pages.page
    user.fill("Find or name a power", "town fighting")
    assert "10 over its 100 points" in user.words()
    user.fill("Find or name a power", "town fighting")
    assert "no principal power twice" in user.refusal
    user.fill("Find or name a power", "does not work on men")
    assert ("over its" in user.words(), user.document.powers[1].cost) == (False, 30)
    user.click("Remove its condition")
    user.click("Remove")
    page.random = Random(3)
    user.pick("Table", "Limitations")
    user.click("Draw one")
    assert "Rolled 31 / 13" in user.words()
    assert [row[0] for row in user.rows("Find or name a power")] == [
        "Heightened desire: Violence",
        "Sacrifice",
    ]
    user.click("Add")
    user.click("Later")
    user.click("Draw the rest")
    assert page.gauge.figure == "100"


def test_rolls_from_the_sheet_and_the_moons_of_the_campaign(user):
    user.open("The Salt Road")
    user.page("Party")
    user.pick(
        "State of the moons", "1: Prestige\u00a0+1, Sex\u00a0−1, Violence\u00a0+1, Riding\u00a0−10"
    )
    user.open("Varka")
    user.editor.rolls.random.randint = lambda *_: 30
    user.click("Roll: Control")
    assert "Control: critical success, 30 against 60" in user.words()
    user.pick("Difficulty", "Difficulty +25")
    user.page("Skills")
    user.click_cell("Other skills", "Riding", "Roll")
    assert "30 against 55" in user.words()
    user.page("Desires, renown")
    assert (user.cell("Desires", "Violence", "Total"), user.document.ticks) == ("10", ("ag",))
    user.click("Clear the ticks")
    user.page("Rolls")
    assert (len(user.rows("Results")), user.document.other_skills[0].ticked) == (2, False)


def test_a_sheet_used_as_a_template_is_left_alone(user):
    user.open("Ambush at the ford")
    user.click("Add fighters…")
    user.pick("Side", "Side 3")
    user.fill("Character", "oszan")
    user.click_cell("Fighters", "Oszan (example)")
    user.click_cell("Fighters", "Tuuli", modifier=SHIFT)
    user.page("State")
    user.fill("Life left", "0")
    assert not any(rung.text.startswith("Tuuli") for rung in user.editor.ladder.rungs)
    assert [each.name for each in user.editor.write_backs()] == ["Tuuli (example)"]
    user.press("Ctrl+Z")
    assert user.editor.write_backs() == []


def test_a_refusal_shows_when_the_choice_is_made_by_keyboard(user):
    user.open("Ambush at the ford")
    user.page("Shot, power")
    user.find("Power").setFocus()
    user.press("Down")
    assert "only parry or dodge" in user.refusal
    user.find("Power").showPopup()
    user.settle()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(user.window.windowHandle(), key)
        user.settle()
    assert "only parry or dodge" in user.refusal


def test_fighters_who_differ_show_no_value_until_one_is_given_to_all(user):
    user.open("Ambush at the ford")
    user.click_cell("Fighters", "Varka")
    user.click_cell("Fighters", "Oszan", modifier=SHIFT)
    assert user.find("Attacks").placeholderText() == "several values"
    user.read_every_cell()
    user.fill("Attacks", "2")
    assert "Oszan (example): He has at most 1 attacks" in user.refusal
