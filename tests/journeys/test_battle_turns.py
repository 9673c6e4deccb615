from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.rulebook import UserTables
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.play.record import Battle
from escarmouche.exchange.reading import read_file
from support.files import DATA, document, pdf_text, sample

LIONS = {
    "Guard of Alahan": 30,
    "Arcer of Alahan": 30,
    "Lancer of Alahan": 30,
    "Paladin of Alahan (1)": 12,
    "Royal guardsman (1)": 8,
    "Mounted knight of the lion": 5,
    "Reaper of Alahan": 6,
    "Meliador the celestial": 1,
}
UNDEAD = {
    "Skeleton warrior": 40,
    "Ghoul of Acheron": 20,
    "Zombie of Acheron": 30,
    "Black paladin": 10,
    "Centaur of Acheron": 10,
    "Wolfen zombie (1) [STR 13]": 6,
    "Morbid angel": 10,
    "The Gorgon": 1,
}


def real_list(name, counts):
    faction = read_file(sample(f"confrontation/{name} [C5].cat")).document
    cards = [next(each for each in faction.profiles if each.name == key) for key in counts]
    units = (
        Unit(
            role="core",
            formation="standard",
            frontage=5,
            members=(Member(profile=card.id, count=counts[card.name]),),
        )
        for card in cards
    )
    return Army(
        name=name, budget=2000, army_type="regimental", profiles=tuple(cards), units=tuple(units)
    )


def start(user, one, other):
    user.bring(Battle(name="Ford", armies=(one, other)))
    user.editor.random = Random(2)


def start_the_real_battle(user):
    start(user, real_list("Alahan Lions", LIONS), real_list("Acheron Undeads", UNDEAD))


def act(user, unit, target, button):
    """Three clicks. Gives the number of questions that followed."""
    for label in filter(None, (unit, target)):
        user.click_cell(f"Side {label[0]}", f"{label}.")
    user.click(button)
    asked = 0
    while question := user.editor.prompt.question:
        asked += 1
        if user.editor.prompt.faces.isVisible():
            user.throw(6)
        else:
            user.click("1" if question.blank.purpose == "reroll-worth" else "4")
    return asked


def test_two_turns_between_the_lions_and_acheron(user):
    start_the_real_battle(user)
    for side in user.editor.sides:
        assert (side.rows.rowCount(), side.verticalScrollBar().maximum()) == (8, 0)
    questions = []
    for turn in (1, 2):
        act(user, "A1", None, "Tactical roll")
        act(user, "B8", None, "Dark hold +1")
        assert (
            user.cell("Figures", 0, "Gems"),
            "POW 6" in user.editor.card.lines.rows.value((0,)).card,
        ) == (str(6 - turn), True)
        user.click("Moves")
        if turn == 1:
            act(user, "A6", "B3", "Charge it")
            act(user, "B2", "A1", "Charge it")
        user.click("Shots")
        asked = act(user, "A2", "B1", "Short (20 cm)")
        assert user.editor.state[1].acted == {"shots"}
        user.click("Melees")
        asked += act(user, "A1", "B2", "Fight an exchange")
        if turn == 1:
            act(user, "A6", None, "Fight an exchange")
        questions.append(asked)
        user.click("Morale")
        user.restart()
        user.editor.random = Random(2)
        assert len(user.editor.state.melees) == 2 or turn == 2
        for melee in user.editor.state.melees:
            act(user, None, None, f"Settle melee {melee.number}")
        user.click("Next turn")
        assert user.editor.notice.isHidden()
    assert (questions[0] > 0, questions[1]) == (True, 0)
    log = user.editor.log.toPlainText()
    for expected in ("10 × (3 + D6) against 3", "Ghoul of Acheron: Ambidextrous", "Turn 3"):
        assert expected in log

    user.page("Objectives")
    user.click("Add an objective")
    user.type("The ford")
    user.press("Return")
    user.edit_cell("Objectives", 0, "Points", "900")
    user.pick_cell("Objectives", 0, "Held by", "B")
    user.click("End the battle…")
    user.click("End the battle")
    assert user.document.scores[1] == 900 + user.editor.state.destroyed_by(1)
    user.press("Ctrl+P")
    user.click("With the dice")
    text = pdf_text(user.save_preview())
    for expected in ("Acheron Undeads wins", "The ford", "B8. The Gorgon", "Turn 2"):
        assert expected in text


@pytest.fixture
def legions(user):
    start(user, document("legion"), document("legion"))
    return user


def test_real_dice_are_counted_and_a_roll_survives_a_restart(legions):
    user = legions
    user.click("Real dice A")
    user.page("Shots")
    user.click_cell("Side A", "A4.")
    user.click_cell("Side B", "B1.")
    assert "Out of phase" in user.words()
    user.click("Medium")
    user.throw(11)
    assert "from 0 to 10" in user.refusal
    user.throw(6)
    assert "STR of a missile weapon" in user.editor.prompt.text.text()
    user.restart()
    user.fill("Your dice", "7")
    user.press("Return")
    user.click("3")
    assert "throw 6D6 for 3+" in user.editor.prompt.text.text()
    user.throw(4)
    assert user.cell("Side B", "B1.", "Figures") == "13 / 17"
    user.restart()
    assert user.editor.prompt.question is None
    (tables,) = user.controller.store.packs(UserTables)
    assert [(each.topic, each.value) for each in tables.numbers] == [
        ("missile", 7),
        ("wound-needed", 3),
    ]
    user.menu("Alter'Rag tables")
    user.page("Remembered numbers")
    assert user.rows("Remembered numbers")[1] == ["Needed to wound, by STR − RES (+1)", "3"]


def test_a_character_loses_one_level_and_only_legal_actions_are_offered(legions):
    user = legions
    user.click_cell("Side A", "A1.")
    user.click_cell("Figures", "Aude")
    user.click("Lose a level")
    assert (user.cell("Figures", "Aude", "Levels"), user.cell("Figures", "Aude", "Standing")) == (
        "3",
        "1",
    )
    user.click_cell("Side A", "A2.")
    user.page("Moves")
    offered = [each.text() for each in user.editor.pane._buttons if each.isVisible()]
    assert offered == ["Formation: Standard", "Reform or reorient"]
    user.page("Shots")
    user.click_cell("Side B", "B4.")
    user.click("Short")
    assert "has no AIM" in user.refusal
    user.click("Swap the unit and its target")
    assert user.editor.pane.who.text().startswith("B4.")


def test_a_stored_battle_goes_on(user):
    stored = read_file(DATA / "format-1" / "alterrag-battle.json").document
    user.bring(replace(stored, ended=False))
    before = len(user.document.turns)
    user.page("Melees")
    act(user, "A1", "B1", "Fight an exchange")
    assert (len(user.document.turns), len(user.editor.state.melees)) == (before + 1, 1)
