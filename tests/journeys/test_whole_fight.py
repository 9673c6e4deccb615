"""Magic, monsters and maps on the board."""

import io
from random import Random

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import Caption, Wall
from escarmouche.warhammer.fight.magic.influences import Influence
from escarmouche_gui.board.tokens import SQUARE
from support.fights import caster, creature, encounter, fighter, launcher
from support.files import pdf_text
from support.maps import map_picture, universal_vtt
from support.user import LEFT, PLAIN

SEED = 5
CTRL = Qt.KeyboardModifier.ControlModifier


def log(user):
    return user.editor.log.toPlainText().replace("\u00a0", " ")


def drag(user, start, end=None):
    """Between two places, in squares. With no end, a click."""
    board = user.editor.board
    board.setFocus()
    first, last = (board.mapFromScene(QPointF(*each) * SQUARE) for each in (start, end or start))
    QTest.mousePress(board.viewport(), LEFT, PLAIN, first)
    QTest.mouseMove(board.viewport(), last)
    QTest.mouseRelease(board.viewport(), LEFT, PLAIN, last)
    user.settle()


def select(user, first, *others):
    user.click_token(first, Qt.MouseButton.RightButton)
    for each in others:
        QTest.mouseClick(user.editor.board.viewport(), LEFT, CTRL, user.token_point(each))
    user.settle()


def place(user, label, x, y):
    stance = user.editor.state[label].stance
    user.drag_token(label, x - stance.x, y - stance.y)
    assert user.editor.state[label].stance[2:4] == (x, y), user.refusal


def drop_map(user, name, content):
    (path := user.folder / name).write_bytes(content)
    user.drop(path)
    user.wait_for_work()


def fight(user, *fighters, **scene):
    user.bring(replace(encounter(*fighters), **scene))
    user.click("Start the fight")


def events(user, kind):
    return [each for turn in user.document.turns for each in turn.events if isinstance(each, kind)]


def prepare_the_crypt(user):
    """The example party in the west room, and the foes in the east one."""
    user.menu("New Warhammer encounter")
    drop_map(user, "Crypt 20x14.png", map_picture())
    user.click("Add the party")
    for count, name in ((3, "goblin"), (1, "troll"), (2, "skeleton")):
        user.fill("How many", str(count))
        user.fill("Character or creature", name)
    heroes = [each.label for each in user.document.fighters if each.character.is_player]
    squares = [(7, 3), (9, 4), (5, 4), (7, 6), (15, 3), (16, 4), (15, 5), (12, 3), (17, 9), (18, 9)]
    for each, square in zip(user.document.fighters, squares, strict=True):
        place(user, each.label, square[0], square[1] + 7 * (square[1] < 7))
    for each, square in zip(user.document.fighters, squares, strict=True):
        place(user, each.label, *square)
    user.press("L")
    drag(user, (10, 0.1), (10, 13.9))
    user.press("D")
    drag(user, (10, 4), (10, 5))
    user.press("F")
    drag(user, (10.5, 0.5), (19.5, 13.5))
    user.press("Esc")
    return heroes


def take_a_turn(user):
    """The wizard casts, the thief runs from a melee, and the others strike whom they can."""
    editor = user.editor
    if editor.prompt.question:
        return user.press("Return")
    if editor.bar.play.isVisible():
        return user.click("Play the foes")
    if not editor.state.acting:
        return user.click("Next round")
    label, turns = editor.state.acting[0], len(user.document.turns)
    select(user, label)
    if label == "Jasper" and editor.state.engagement(label).faces:
        return user.click("Flee")
    if label == "Ottilie":
        user.pick("Spell", "Fire Ball")
    user.press("T", "Return")
    if len(user.document.turns) == turns and not editor.prompt.question:
        user.click("Pass")
    return None


def test_the_example_party_meets_goblins_a_troll_and_skeletons(user):
    prepare_the_crypt(user)
    user.click("Start the fight")
    user.editor.random = Random(SEED)
    assert not events(user, ev.Tested)
    drag(user, (10, 4.5))
    user.press("V")
    drag(user, (10.5, 0.5), (19.5, 13.5))
    user.press("Esc")
    wanted = (
        "Fear (",
        "casts Fire Ball",
        "Fire Ball (",
        "Regeneration: Troll 1",
        "Jasper: Fleeing",
    )
    while not all(each in log(user) for each in wanted):
        assert user.editor.state.round < 12, [each for each in wanted if each not in log(user)]
        take_a_turn(user)
    state = user.editor.state
    assert not events(user, ev.WoundsSet | ev.Overruled)
    user.click("End the fight…")
    user.click("End the fight")
    sheets = {e.name.split()[0]: e for e in user.controller.store.documents_of(Character).values()}
    assert {name: each.wounds_lost for name, each in sheets.items()} == {
        name: state[name].lost for name in sheets
    }
    balls = len(events(user, ev.SpellBegun))
    assert (sheets["Ottilie"].magic_points, sheets["Ottilie"].gear[-1].count) == (
        15 - balls,
        12 - balls,
    )


def test_a_spell_shows_its_range_and_its_area_and_one_out_of_range_can_be_forced(user):
    foes = (
        creature("goblin", 0, -6),
        creature("goblin", 1, -6, label="near"),
        creature("orc", 0, -26),
    )
    fight(user, caster("fire-ball", "aura-of-resistance"), *foes, real_dice=("mage", "foes"))
    board = user.editor.board
    user.pick("Spell", "Fire Ball")
    user.press("T")
    assert list(board.overlay.reaches.values()) == [24]
    assert (board.sighting.area, board.sighting.within) == (2, ("goblin", "near"))
    assert "5.0 on average" in board.sighting.text
    user.click_token("orc")
    assert "out of reach, 52 yards" in user.refusal
    user.click("Do it anyway")
    user.throw(1, 99)
    assert (user.editor.state["orc"].lost, "Override by the game master" in log(user)) == (0, True)
    user.press("Shift+Space")
    user.pick("Spell", "Aura of Resistance")
    user.click("On himself")
    assert user.editor.state["mage"].sheet.armour["head"].points == 1


def test_a_selection_takes_a_test_a_fall_and_an_invented_condition(user):
    fight(
        user,
        fighter("a", i=60, w=99),
        fighter("b", 3, side="a", w=99),
        fighter("c", 6),
        real_dice=("a",),
    )
    select(user, "a", "b")
    user.page("Sheet, tests")
    user.fill("Modifier to the test", "-10")
    user.click("Cool")
    user.throw(20, 21)
    assert log(user).endswith("Cool (b): 30 (Cl) − 10 (modifier) = 20. Rolled 21: failure.")
    user.press("H")
    user.pick("Cause", "Fall")
    user.fill("Height in yards", "3")
    user.throw(2, 6, 1)  # both landings in one form, then the grip of the one who is hurt
    assert [user.editor.state[each].lost for each in "abc"] == [4, 0, 0]

    def conditions(name):
        user.page("State")
        menu = user.find("Conditions").menu()
        menu.aboutToShow.emit()
        user.menu(name, menu)

    conditions("New condition…")
    user.click("Apply")
    assert "cannot be left empty" in user.refusal
    user.fill("Name", "Drunk <b>", then="Tab")
    user.fill("Rounds", "2", then="Tab")
    user.click("Effects…")
    user.menu("Change to a score", user.dialog)
    user.click("Close")
    user.click("Apply")
    assert [user.editor.state[each].sheet["s"] for each in "abc"] == [4, 4, 3]
    assert "Drunk <b> (until round 2 ends)" in user.words()
    conditions("Drunk <b>")
    assert not user.editor.state["b"].influences
    user.press("Ctrl+Z")
    assert user.editor.state["a"].influences and user.editor.state["b"].influences
    select(user, "c")
    conditions("Drunk <b>")
    conditions("Prone")
    assert (user.editor.state["c"].sheet["s"], user.editor.state["c"].conditions[0].kind) == (
        4,
        "prone",
    )


def test_real_dice_for_a_fear_test_are_asked_before_the_first_round(user):
    fight(user, fighter("a", i=60), creature("ogre", 0, -4), real_dice=("a",))
    assert "Before the fight" in user.words()
    user.press("Space")
    user.throw(90)
    assert user.editor.state.acting == ["ogre"]
    user.press("Ctrl+R")
    user.edit_cell("Rolls and results", "Fear", "Value", "5")
    user.click("Override")
    assert user.editor.state.acting == ["a"]


def test_a_click_charges_a_drag_turns_and_a_shot_leaves_the_zoom_alone(user):
    archer = fighter("b", 4, 4, side="a", i=50, gear=[launcher("bow", 6, ammunition=9)])
    fight(user, fighter("a", i=60), archer, fighter("c", 3, 0, w=99), real_dice=("a",))
    board = user.editor.board
    seen = board.viewportTransform()
    user.press("T")
    assert "charge" in board.sighting.text and board.sighting.ends.x == 2
    user.click_token("c")
    user.throw(99)
    assert "10 (charge)" in log(user)
    user.click_token("c")
    assert board.viewportTransform().m11() == seen.m11()
    user.throw(99)
    assert board.viewportTransform() == seen
    user.drag_token("b", -2, 0)
    assert [user.editor.state[each].stance.facing for each in "ab"] == ["E", "W"]


def test_the_foes_are_played_up_to_a_players_choice_and_undone_at_once(user):
    hero = fighter("hero", i=1, w=99, options={"defence": "ask"})
    orcs = [creature("orc", x, -3, label=f"orc {x}") for x in (0, 1)]
    fight(user, hero, *orcs, real_dice=("foes",))
    user.press("A")
    user.throw(6, 1)
    user.click("Take the blow")
    user.throw(99)
    assert (user.editor.state.acting, user.editor.state["hero"].lost) == (["hero"], 1)
    user.press("Ctrl+Z")
    assert len(user.document.turns) == 1
    user.press("A", "Esc")
    assert (user.editor.prompt.question, user.editor.burst) == (None, None)


def test_foes_are_equipped_together_and_the_party_comes_once(user):
    user.menu("New Warhammer encounter")
    user.click("Add the party")
    user.click("Add the party")
    assert "whole party" in user.refusal
    user.fill("How many", "3")
    user.fill("Character or creature", "goblin")
    user.click("Inspect…")
    for name in ("spear", "shield", "fire ball"):
        user.fill("Find gear or a spell", name)
    user.click_cell("Gear and spells", "Hand weapon")
    user.press("Del")
    user.edit_cell("Profile", 0, "WS", "40")
    user.fill("Traits", "Frenzy; Hatred (elves)", then="Tab")
    user.click("Close")
    goblins = [each.character for each in user.document.fighters[4:]]
    assert {tuple(item.name for item in each.gear) for each in goblins} == {("Spear", "Shield")}
    assert {(e.profile["ws"], e.traits, len(e.spells)) for e in goblins} == {
        (40, ("frenzy", "hatred: elves"), 1)
    }
    user.click_cell("Fighters", "Ottilie")
    user.click("Inspect…")
    assert user.document.name.startswith("Ottilie")


def test_a_map_is_aligned_drawn_on_measured_and_printed(user):
    user.bring(encounter(fighter("a", 2, 2), fighter("b", 4, 4)))
    drop_map(user, "cut.png", map_picture()[:5_000])
    assert "damaged" in user.dialog.details.toPlainText()
    user.click("Close")
    drop_map(user, "inn.png", map_picture(side=61))
    user.press("G")
    drag(user, (6, 6), (10.5, 10.5))
    assert (user.document.backdrop.width, user.editor.board.tool) == (20, None)
    user.press("O")
    drag(user, (6.5, 8.5), (10.5, 8.5))
    assert len(user.document.obstacles) == 5
    user.press("L")
    drag(user, (10, 0.2), (10, 7))
    drag(user, (1, 12), (5, 12))
    drag(user, (3, 12))
    user.press("D")
    drag(user, (10, 4), (10, 5))
    assert set(user.document.walls) == {
        Wall(10, 0, 10, 4),
        Wall(10, 4, 10, 5, "closed"),
        Wall(10, 5, 10, 7),
    }
    user.press("N")
    drag(user, (14.2, 2.2))
    user.fill("Text", "Altar & <i>")
    assert user.document.captions == (Caption(14.5, 2.5, "Altar & <i>"),)
    user.press("M")
    drag(user, (0.5, 0.5), (3.5, 4.5))
    assert user.editor.board.stroke.tool == "ruler"
    user.menu("Size and place…")
    user.fill("Squares across", "10", then="Tab")
    user.click("Close")
    assert user.document.backdrop.height == 7
    user.press("Ctrl+Z")
    user.restart()
    user.menu("Print the map to scale…")
    assert "Sheet 6: row 2, column 3" in pdf_text(user.save_preview())


def test_walls_and_fog_are_drawn_by_keyboard(user):
    user.bring(encounter(fighter("a"), fighter("b", 4, 0)))
    user.click_token("a")
    user.press("L", "Return", "Down", "Down", "Return", "F", "Return", "Right", "Return")
    assert (user.document.walls, user.document.fog) == ((Wall(2, 0, 2, 2),), ((2, 0, 2),))


def players_picture(user):
    user.click("Show to the players")
    return user.editor.players.grab().toImage()


def test_the_players_see_only_the_rooms_that_are_revealed(user):
    pictures, hero = [], fighter("a", 5, 4, i=60)
    secrets = Caption(5.5, 7.5, "Trap", secret=True), Caption(15.5, 7.5, "Altar")
    for x, captions, others in ((12, (), ()), (16, secrets, (creature("orc", 17, 9),))):
        user.bring(replace(encounter(hero, creature("goblin", x, 4), *others), captions=captions))
        user.click("Start the fight")
        drop_map(user, "Inn.dd2vtt", universal_vtt().encode())
        user.menu("Lay fog everywhere", user.editor)
        user.editor.board.setFocus()
        user.press("V")
        drag(user, (2.5, 2.5))
        pictures.append(players_picture(user))
    assert pictures[0] == pictures[1] and set(user.editor.players.board.tokens) == {"a"}
    user.press("Esc")
    user.drag_token("a", 6, 0)
    assert "closed door" in user.refusal
    drag(user, (10, 4.5))
    user.drag_token("a", 6, 0)
    user.menu("Lift all the fog", user.editor)
    assert players_picture(user) != pictures[0]
    assert set(user.editor.players.board.tokens) == {"a", "Goblin 1", "Orc 1"}
    user.restart()
    assert (user.editor.state["a"].stance.x, user.editor.board.ground.backdrop.width) == (11, 20)


def test_a_universal_vtt_file_alone_becomes_an_encounter_and_a_portrait_shows_on_its_token(user):
    (path := user.folder / "Inn.uvtt").write_text(universal_vtt())
    user.drop_files(path)
    assert (user.document.name, len(user.document.walls)) == ("Inn", 9)
    Image.new("RGB", (60, 80), "#00ff00").save(face := io.BytesIO(), "JPEG")
    user.bring(encounter(fighter("a 1", sheet={"portrait": face.getvalue()})))
    shown = user.editor.board.viewport().grab().toImage().pixelColor(user.token_point("a 1"))
    assert shown.green() > 240 > 20 > shown.red()


def test_a_spell_that_a_user_makes_on_a_sheet_works_in_a_fight(user):
    user.bring(replace(caster().character, name="Hans"))
    user.page("Magic")
    user.fill("Find or name a spell", "Frostbite")
    user.pick("Falls on", "A group")
    user.pick("Resisted by", "WP test")
    user.click("Effects…")
    user.menu("Direct damage", user.dialog)
    user.fill("Dice", "2d4", then="Tab")
    user.pick("Stopped by", "nothing")
    user.click("Close")
    mage, foes = (
        replace(caster(), character=user.document),
        (creature("orc", 0, -4), creature("goblin", 1, -4)),
    )
    fight(user, mage, *foes, real_dice=("mage", "foes"))
    user.pick("Spell", "Frostbite")
    user.click_token("orc")
    user.throw(99, 1, 2)
    assert [user.editor.state[each].lost for each in ("orc", "goblin")] == [2, 0]


def test_the_players_do_not_see_a_condition_that_is_invented_for_a_foe(user):
    fight(user, caster("fire-ball"), creature("orc", 0, -3))
    before, spy = players_picture(user), Influence(key="own: Spy", name=Term("Spy"))
    user.editor.perform(do.Affect(("orc",), spy))
    assert players_picture(user) == before
    assert "Spy" not in user.editor.players.board.tokens["Orc 1"].toolTip()
    user.pick("Spell", "Fire Ball")
    user.press("Esc")
    assert user.editor.panel.spells.terms is None


def test_the_keys_go_back_to_the_board_after_the_foes_have_played(user):
    user.open("The ruined mill")
    user.click("Start the fight")
    user.editor.random.seed(1)
    bar, focused = user.editor.bar, []
    for _ in range(8):
        if user.editor.prompt.question:
            user.press("Return")
        elif bar.play.isVisible():
            bar.play.setFocus()  # as a real click does
            user.click("Play the foes")
            focused += [] if user.editor.prompt.question else [user.editor.board.hasFocus()]
        elif len(user.editor.state.sides_left) > 1:
            user.click("Next round" if bar.next_round.isVisible() else "Pass")
    assert set(focused) == {True}
