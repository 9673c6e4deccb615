from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from escarmouche.warhammer.character.record import Character
from support.fights import encounter, fighter, launcher
from support.files import DATA, document, pdf_text

RIGHT = Qt.MouseButton.RightButton


def beats(user):
    return [(beat.caption, beat.label, beat.stage) for beat in user.editor.timeline.beats]


def log(user):
    return user.editor.log.toPlainText()


def labels(user):
    return [each.label for each in user.document.fighters]


@pytest.fixture
def ambush(user):
    user.drop_files(DATA / "ambush.json")
    user.click("Start the fight")
    return user


def test_the_texts_example_is_prepared_and_played_to_its_end(user):
    user.drop_files(DATA / "edrindel.json", DATA / "orc.json")
    user.menu("New Warhammer encounter")
    for name in ("edrindel", "orque", "troll"):
        user.fill("Character or creature", name)
    user.edit_cell("Fighters", "Orque", "Label", "Orc")
    user.pick("Defence", "None")
    user.click("Minion")
    user.click_cell("Fighters", "Troll")
    user.pick("Defence", "Ask each time")
    hero = user.editor.state["Edrindel"].stance
    for name, dx, dy in (("Troll 1", -1, -2), ("Orc", 1, -1)):
        stance = user.editor.state[name].stance
        user.drag_token(name, hero.x + dx - stance.x, hero.y + dy - stance.y)
    user.page("Settings, notes")
    user.click("Test fear and the like when due")
    for side in ("Heroes", "Foes"):
        user.click_cell("Dice by side", side, "Real dice")
    # The text's troll has I 30, where the bestiary's has 10.
    scene = user.document
    troll = scene.fighters[2]
    quick = replace(troll.character, profile=troll.character.profile | {"i": 30})
    user.bring(replace(scene, fighters=(*scene.fighters[:2], replace(troll, character=quick))))
    user.click("Start the fight")
    assert [beat[:2] for beat in beats(user)] == [
        ("65", "Edrindel"),
        ("43", "Edrindel"),
        ("30", "Orc"),
        ("30", "Troll 1"),
        ("21", "Edrindel"),
        ("20", "Troll 1"),
        ("10", "Troll 1"),
    ]

    user.click_token("Troll 1")
    user.throw(6, 9)
    assert "A D8 cannot show 9" in user.refusal
    assert len(user.document.turns) == 1
    user.throw(7)
    user.click("Parry (33 %)")
    user.throw(20, 2)
    assert ("30", "Troll 1", "defended") in beats(user)
    assert "3 (S) + 7 (D8) − 2 (parry) = 8" in log(user)
    user.press("T", "Return")
    user.throw(99)

    user.restart()
    assert (user.editor.state.phase, user.editor.state.acting) == (30, ["Orc"])
    user.click_token("Edrindel")
    user.throw(6, 4)
    user.press("Return")  # the first defence on offer
    user.throw(99)
    assert ("21", "Edrindel", "defended") in beats(user)
    user.click_token("Edrindel")
    user.throw(6, 1, 2)  # no attack is left to parry with
    user.press("P", "Space")
    user.throw(4)  # the troll regenerates

    assert (user.editor.state.round, user.editor.state["Edrindel"].wounds) == (2, 6)
    while user.editor.state.acting != ["Edrindel"]:
        user.press("P" if user.editor.state.acting else "Space")
    user.pick("Aim or manoeuvre", "Head −20")
    user.click_token("Orc")
    user.throw(28, 8, 48, 3)
    assert user.editor.state["Orc"].status == "out"
    user.click_token("Troll 1", RIGHT)
    user.click("Flee")
    assert "Click the square" in user.editor.bar.hint.text()
    user.click("Flee")
    user.throw(99)  # Edrindel's free blow
    user.press("Shift+Space")
    assert "No two sides" in user.editor.bar.hint.text()
    user.press("Ctrl+P")
    user.click("With my secrets")
    assert "Edrindel strikes Orc (Épée, aimed: head)" in pdf_text(user.save_preview())
    user.click("End the fight…")
    user.click("End the fight")
    user.open("Edrindel")
    assert user.document.wounds_lost == 6


def test_engagements_follow_a_drag_and_an_occupied_square_is_refused(ambush):
    board, before = ambush.editor.board, ambush.document
    assert (board.selected, board.overlay.unopposed) == ("Edrindel", ("Orque 3", "Orque 4"))
    ambush.drag_token("Edrindel", 0, -2, release=False)
    assert (board.overlay.faced, board.overlay.unopposed) == (("Orque 1", "Orque 2", "Orque 6"), ())
    ambush.restart()
    ambush.drag_token("Edrindel", 1, 0)
    assert "taken by Orque 3" in ambush.refusal
    assert ambush.document == before


def test_undo_all_then_redo_all_gives_the_same_states_and_dice(ambush):
    ambush.editor.board.setFocus()
    states = [ambush.editor.state]
    for keys in (
        ["Shift+Right"],
        ["T", "Return"],
        ["PgDown", "Up"],
        ["Del"],
        ["PgUp", "PgDown", "W"],
    ):
        ambush.press(*keys)
        states += [ambush.editor.state] if ambush.editor.state != states[-1] else []
    final, text = ambush.document, log(ambush)
    assert len(states) == len(final.turns) >= 5
    for state in states[-2::-1]:
        ambush.press("Ctrl+Z")
        assert ambush.editor.state == state
    for state in states[1:]:
        ambush.press("Ctrl+Y")
        assert ambush.editor.state == state
    assert (ambush.document, log(ambush)) == (final, text)


def test_an_override_is_logged_and_the_log_exports(user):
    user.bring(
        replace(encounter(fighter("a", i=60), fighter("b", 0, -1, "S", w=99)), real_dice=("a",))
    )
    user.click("Start the fight")
    user.click_token("b")
    user.throw(90)
    user.press("Ctrl+R")
    user.edit_cell("Rolls and results", "To hit", "Value", "6")
    user.click("Override")
    user.throw(5)
    assert user.editor.state["b"].lost == 5
    user.will_choose(path := user.folder / "log.txt")
    user.click("Save the log with my secrets…")
    assert "To hit (a) is 6 instead of 90" in path.read_text(encoding="utf-8")
    user.page("State")
    user.fill("Wounds left", "50")
    assert log(user).endswith("Override by the game master:\nb has 50 wounds left.")
    user.restart()
    user.click("Take back the last action")
    assert user.editor.state["b"].lost == 5


def test_five_orcs_keep_their_labels(user):
    user.menu("New Warhammer encounter")
    user.fill("How many", "5")
    user.fill("Character or creature", "orc")
    user.click_token("Orc 2")
    user.press("Del")
    user.fill("Character or creature", "orc")
    user.restart()
    assert labels(user) == ["Orc 1", "Orc 3", "Orc 4", "Orc 5", "Orc 6"]
    user.click("Start the fight")
    assert "two sides" in user.refusal


def test_obstacles_by_keyboard_block_a_move(user):
    user.bring(encounter(fighter("a"), fighter("b", 4, 0)))
    user.click_token("a")
    user.press("O", "Left", "Return", "Esc", "Right")
    assert user.document.obstacles == ((1, 0),)
    assert "obstacle" in user.refusal


def test_reinforcements_join_mid_round(ambush):
    ambush.editor.random = Random(1)
    ambush.click("Add fighters…")
    ambush.fill("Character or creature", "troll")
    assert [beat[0] for beat in beats(ambush) if beat[1] == "Troll 1"] == ["10", "6", "2"]
    assert ambush.editor.state["Troll 1"].stance.side == "orques"


def test_a_hero_starts_the_next_fight_as_he_ended_the_last(user):
    archer = fighter(
        "Hans", i=60, gear=[launcher("bow", 6, ammunition=20)], options={"sheet": "elsewhere"}
    )
    user.bring(archer.character)
    user.bring(replace(encounter(archer, fighter("b", 0, -1, "S", s=5)), real_dice=("Hans", "b")))
    user.click("Start the fight")
    user.click_token("b")
    user.throw(100)
    user.click_token("Hans")
    user.throw(2, 2, 4)
    user.click("End the fight…")
    assert "bow, ammunition: 20 → 19" in user.dialog.table.rows.value((0,)).summary
    user.click("End the fight")
    user.page("Test")
    user.click("Start the fight")
    hans = user.editor.state["Hans"]
    assert (hans.lost, hans.loadings[0].ammunition, hans.character.injuries[0].critical) == (
        4,
        19,
        4,
    )
    assert all(
        not each.wounds_lost
        for each in user.controller.store.documents_of(Character).values()
        if each.name != "Hans"
    )


def test_the_players_see_nothing_of_a_hidden_fighter_or_of_enemies_figures(user):
    scene = document("ambush")
    lurker = fighter("Lurker", 20, 20, side="third", i=99, options={"hidden": True})
    hurt = replace(scene.fighters[1], character=replace(scene.fighters[1].character, wounds_lost=3))
    pictures = []
    for fighters in (scene.fighters, (lurker, scene.fighters[0], hurt, *scene.fighters[2:])):
        user.bring(replace(scene, fighters=fighters))
        user.click("Start the fight")
        user.click("Show to the players")
        pictures.append(user.editor.players.grab().toImage())
        user.editor.players.window().close()
    assert pictures[0] == pictures[1]


def test_undo_first_calls_off_a_question_and_buttons_leave_the_keys_to_the_board(user):
    user.bring(
        replace(encounter(fighter("a", i=60, a=2), fighter("b", 0, -1, "S", i=1)), real_dice=("a",))
    )
    user.click("Start the fight")
    user.click("Pass")
    assert user.editor.board.hasFocus()
    user.click_token("b")
    user.throw(6)
    assert "a strikes b" in user.editor.prompt.context.text()
    user.press("Ctrl+Z")
    assert (user.editor.prompt.question, len(user.document.turns)) == (None, 2)
    user.click("Settings…")
    user.press("Esc")
    assert user.dialog is None


def test_a_hero_who_is_set_dead_is_dead_on_his_sheet_and_in_the_next_fight(user):
    hero = fighter("Hans", i=60, options={"sheet": "elsewhere"})
    user.bring(hero.character)
    user.bring(encounter(hero, fighter("b", 0, -1, "S")))
    user.click("Start the fight")
    user.page("State")
    user.pick("State", "Dead")
    user.click("End the fight…")
    assert user.dialog.table.rows.value((0,)).summary == "Dead"
    user.click("End the fight")
    user.page("Test")
    user.click("Start the fight")
    assert user.editor.state["Hans"].status == "dead"
    user.open("Hans")
    assert user.document.dead and "is dead" in user.words()
