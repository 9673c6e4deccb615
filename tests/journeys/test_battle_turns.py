from contextlib import nullcontext
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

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
    """Gives the number of questions that followed."""
    for label in filter(None, (unit, target)):
        user.click_cell(f"Side {label[0]}", f"{label}.")
    if button == "Fight the exchange":
        act(user, unit, None, "It has the initiative")
    with (
        user.within(f"Unit of side {unit[0]}")
        if unit and "exchange" not in button
        else nullcontext()
    ):
        user.click(button)
    asked = 0
    while question := user.editor.prompt.question:
        asked += 1
        if user.editor.prompt.faces.isVisible():
            user.throw(6)
        else:
            user.click("1" if question.blank.purpose == "reroll-worth" else "4")
    return asked


def enter_the_tables(user):
    """These numbers are made up."""
    user.click("Enter your book's tables…")
    for table in ("Attack table", "Wound table"):
        for column, needed in (("≤−12", 6), ("−3", 5), ("0", 4), ("+3", 3)):
            user.edit_cell("Tables", table, column, str(needed))
    user.click("Keep")


def tell(user, *numbers):
    for number in numbers:
        assert QApplication.focusWidget().accessibleName() == "Wounds scored"
        user.type(str(number))
        user.press("Return")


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
            "POW 6" in user.editor.facing.panes[1].card.lines.rows.value((0,)).card,
        ) == (str(6 - turn), True)
        user.click("Moves")
        if turn == 1:
            act(user, "A6", "B3", "Charge B3")
            act(user, "B2", "A1", "Charge A1")
        user.click("Shots")
        user.click_cell("Side A", "A2.")
        user.click_cell("Side B", "B1.")
        user.pick("Range", "Short (20 cm)")
        asked = act(user, "A2", None, "Shoot at B1")
        assert user.editor.state[1].acted == {"shots"}
        user.click("Melees")
        asked += act(user, "A1", "B2", "Fight the exchange")
        if turn == 1:
            act(user, "A6", None, "Fight the exchange")
        questions.append(asked)
        user.click("Morale")
        user.restart()
        user.editor.random = Random(2)
        assert len(user.editor.state.melees) == 2 or turn == 2
        for _ in user.editor.state.melees:
            act(user, None, None, user.editor.facing.go.text())
        user.click("Next turn")
        assert user.editor.notice.isHidden()
    assert (questions[0] > 0, questions[1]) == (True, 0)
    assert "Rolled" not in user.editor.log.toPlainText().rpartition("Melees")[2]
    user.click("Show the working")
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


def test_two_turns_of_lions_against_griffins_with_real_dice(user):
    griffins = {"Griffin conscript": 20, "Griffin templar": 10, "Griffin fusiler": 10}
    start(user, real_list("Alahan Lions", LIONS), real_list("Akkylannie Griffins", griffins))
    enter_the_tables(user)
    for side in "AB":
        user.click(f"Real dice {side}")
    for turn in (1, 2):
        user.click("Moves")
        if turn == 1:
            act(user, "A4", "B1", "Charge B1")
        user.click("Shots")
        user.click_cell("Side A", "A1.")
        act(user, "B3", None, "Shoot at A1")
        tell(user, 2)
        user.click("Melees")
        act(user, "A4", None, "It has the initiative")
        paladins, conscripts = (each.throws for each in user.editor.facing.panes)
        assert "Sacred weapon" in paladins.text() and "5D6" in conscripts.text()
        user.type("3")
        assert "2D6" in conscripts.text()
        user.press("Return")
        tell(user, 1)
        assert user.editor.log.toPlainText().splitlines()[-1] == (
            "A4. Paladin of Alahan (1): 1 figure lost. B1. Griffin conscript: 3 figures lost. "
            "As things stand, morale is tested by A4."
        )
        user.click("Morale")
        user.click("Settle melee 1")
        user.click("Passed")
        user.click("Next turn")
    assert [user.cell(f"Side {e[0]}", e, "Figures") for e in ("A1", "A4", "B1")] == [
        "26 / 30",
        "10 / 12",
        "14 / 20",
    ]


def test_more_wounds_than_dice_are_refused_in_place(legions):
    user = legions
    for name in ("Real dice A", "Real dice B", "Melees"):
        user.click(name)
    act(user, "A2", "B2", "It has the initiative")
    turns = user.document.turns
    tell(user, 99)
    assert "more than the dice thrown" in user.refusal
    tell(user, "two")
    assert ("“two”" in user.refusal, user.document.turns) == (True, turns)


def test_a_number_is_forgotten_by_undo_and_queried_if_it_does_not_fit(legions):
    user = legions

    def numbers():
        return [
            (e.topic, e.value)
            for pack in user.controller.store.packs(UserTables)
            for e in pack.numbers
        ]

    user.click("Melees")
    act(user, "A2", "B2", "Fight the exchange")
    given = numbers()
    user.press("Ctrl+Z")
    assert (("attack-needed", 4) in given, numbers()) == (True, [])
    user.press("Ctrl+Y")
    with user.within("Unit of side A"):
        user.fill("± ATT", "5")
    user.click("Fight the exchange")
    user.restart()
    user.click("6")
    assert "does not fit with the 4" in user.words()
    user.click("Cancel")
    assert numbers() == given


def test_a_charge_after_a_change_of_formation_takes_an_override(legions):
    user = legions
    user.click("Moves")
    user.click_cell("Side A", "A2.")
    places = [each.geometry() for each in user.editor.facing.panes[0]._buttons]
    act(user, "A2", "B1", "› Standard")
    act(user, "A2", None, "Charge B1")
    assert "has replaced its move" in user.refusal
    user.click("Do it anyway")
    assert len(user.editor.state.melees) == 1
    assert [each.geometry() for each in user.editor.facing.panes[0]._buttons] == places


def test_a_character_loses_one_level_and_only_legal_actions_are_offered(legions):
    user = legions
    with user.within("Unit of side A"):
        user.click_cell("Figures", "Aude")
        user.click("Lose a level")
        assert [user.cell("Figures", "Aude", each) for each in ("Levels", "Standing")] == ["3", "1"]
    user.click_cell("Side A", "A2.")
    user.click("Moves")
    buttons = user.editor.facing.panes[0]._buttons
    assert [each.text() for each in buttons if each.isEnabled()] == [
        "Charge B1",
        "Engage B1",
        "› Standard",
        "Reform, turn",
    ]
    user.click("Shots")
    assert not buttons[0].isEnabled()


def test_a_stored_battle_goes_on(user):
    stored = read_file(DATA / "format-1" / "alterrag-battle.json").document
    user.bring(replace(stored, ended=False))
    before = len(user.document.turns)
    user.click("Melees")
    act(user, "A1", "B1", "Fight the exchange")
    assert (len(user.document.turns), len(user.editor.state.melees)) == (before + 3, 1)
