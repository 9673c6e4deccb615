"""A party that comes from paper, and whose sheets follow what happens to it."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.magic import spell_from
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import Tables, UserTables
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.battle_map import MapChange
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche_gui.board.tokens import SQUARE
from support.builders import character
from support.fights import creature, encounter, fighter
from support.files import pdf_text
from support.maps import universal_vtt
from support.user import LEFT, PLAIN

SCORES = (4, 58, 61, 5, 4, 16, 70, 2, 35, 42, 38, 44, 31, 29)
CAREERS = ("outlaw", "merc", "mercenary ser")
SKILLS = (
    *("dodge", "disarm", "strike to stun", "strike mighty", "very strong", "heal w"),
    *("ride (horse", "read", "street", "set trap", "silent move rural", "scale"),
)
GEAR = (
    *("sword", "bow", "3 arrows", "shield", "mail shirt", "pot helmet", "dagger"),
    *("healing potion", "Grandmother's locket", "Rope"),
)
HIT, MISS, RIGHT = 1, 99, Qt.MouseButton.RightButton


def log(user):
    return user.editor.log.toPlainText().replace("\u00a0", " ")


def sheet_named(user, name):
    sheets = user.controller.store.documents_of(Character).values()
    return next(each for each in sheets if each.name == name)


def own_pack(user):
    return user.controller.store.packs(UserTables)[-1]


def choose_in_menu(user, button, start):
    menu = user.find(button).menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith(start)).trigger()
    user.settle()


def start_fight(user, *fighters, **scene):
    user.bring(replace(encounter(*fighters), **scene))
    user.click("Start the fight")


def copy_the_veteran(user):
    """Gives the number of gestures. A typed value, with the key that ends it, counts one."""
    gestures = []

    def value(text, key="Return"):
        gestures.append(text)
        user.type(str(text))
        user.press(key)

    def key(chord):
        gestures.append(chord)
        user.press(chord)

    def click(name):
        gestures.append(name)
        QTest.mouseClick(user.find(name), LEFT)
        user.settle()

    key("Ctrl+N")
    click("Copy a paper sheet…")
    value("Gunther", "Tab")
    click("Current: Movement")
    for score in SCORES:
        value(score)
    for names in (CAREERS, SKILLS, GEAR):
        for name in names:
            value(name)
        if names != GEAR:
            key("Return")
    key("Ctrl+Return")
    return len(gestures)


def test_a_veteran_is_copied_empties_his_quiver_stuns_is_healed_and_his_sheet_shows_it(user):
    assert copy_the_veteran(user) <= 50
    copied = user.document
    assert tuple(derive(copied)[each] for each in ALL_SCORES) == SCORES
    assert [each.key for each in copied.careers] == ["outlaw", "mercenary", "mercenary-sergeant"]
    assert all(each.partition(": ")[0] in Tables().skills for each in copied.skills)
    assert (len(copied.skills), len(copied.gear)) == (12, 10)
    assert (balance(copied), copied.experience) == (0, ())
    user.click_cell("Gear", "Bow", "Hand 1")
    assert derive(user.document).armour["right-leg"].points == 0  # the shield is set aside

    user.menu("New Warhammer encounter")
    (path := user.folder / "Toll house.dd2vtt").write_text(universal_vtt())
    user.drop(path)
    user.wait_for_work()
    user.fill("Character or creature", "Gunther")
    user.fill("Character or creature", "bandit", then=None)
    for _ in range(2):
        user.click_cell("Character or creature", "Bandit", 1)
    for label, x, y in (("Gunther", 2, 7), ("Bandit 1", 8, 7), ("Bandit 2", 8, 9)):
        stance = user.editor.state[label].stance
        user.drag_token(label, x - stance.x, y - stance.y)
    user.pick("Surprised side", "Foes")
    user.page("Settings, notes")
    for side in ("Heroes", "Foes"):
        user.click_cell("Dice by side", side, "Real dice")
    user.click("Start the fight")

    for _ in range(3):
        user.click_token("Gunther", RIGHT)
        user.click_token("Bandit 2")
        user.throw(MISS)
        user.press("Shift+Space")
    user.click_token("Bandit 2")
    assert "no ammunition left" in user.refusal and "Arrow: 0 left" in log(user)

    user.pick("In hand", "Sword")
    user.pick("Aim or manoeuvre", "Stun")
    user.editor.board.aim_at("Bandit 1")
    assert "Stun: " in user.editor.board.sighting.text
    user.click_token("Bandit 1")
    user.throw(HIT, 6, HIT)
    assert "asked only once" in user.editor.prompt.text.text()
    user.throw(20)
    assert "stunned" in user.editor.state["Bandit 1"].influences
    assert own_pack(user).figures == {"stun-rounds": 20}

    while user.editor.state.acting != ["Bandit 2"]:
        user.press("P")
    user.click_token("Gunther")
    user.throw(HIT, 6)
    if user.editor.prompt.question:
        user.click("Take the blow")
    lost = user.editor.state["Gunther"].lost
    assert lost > 0
    user.press("Shift+Space")
    choose_in_menu(user, "Heal", "Healing potion → Gunther")
    user.fill("Wounds healed", "D6", then="Tab")
    user.click("Keep")
    user.throw(1)
    user.page("Everyone")
    assert user.rows("Everyone")[1][2].startswith("Stunned")
    user.click("End the fight…")
    user.click("End the fight")

    user.open("Gunther")
    assert (user.cell("Gear", "Arrow", "Count"), user.cell("Gear", "Healing", "Count")) == (
        "0",
        "0",
    )
    assert user.document.wounds_lost == lost - 1
    assert "Arrow (none left)" in pdf_text(user.print_to_pdf())


def test_a_stat_block_fills_the_form_and_escape_loses_nothing(user):
    user.press("Ctrl+N")
    user.click("Copy a paper sheet…")
    user.click("Paste a stat block…")
    user.dialog.findChild(QPlainTextEdit).setPlainText(
        "Brunhild, Dwarf Soldier\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n"
        "3 55 30 4 4 9 30 2 24 66 29 66 66 24\nSkills: Very Strong\nPossessions: Full Plate Armour"
    )
    user.click("Fill the form")
    user.press("Escape")
    user.click("Cancel")
    user.click("Create")
    sheet = derive(user.document)
    assert (sheet["s"], sheet.armour["body"].points, user.document.is_player) == (4, 2, True)


def test_a_whole_row_goes_in_one_box_and_a_missing_score_creates_nothing(user):
    user.press("Ctrl+N")
    user.click("Copy a paper sheet…")
    user.fill("Name", "Anna")
    user.fill("Starting: Movement", "4 30 x")
    assert "“x”" in user.refusal
    user.fill("Starting: Movement", " ".join(map(str, SCORES[:-1])))
    user.click("Create")
    assert "Fellowship" in user.refusal and "Anna" not in user.names


def test_a_price_is_asked_once(user):
    user.bring(character(purse=Purse(9)))
    for _ in range(2):
        user.fill("Find or name an item", "Telescope", then=None)
        user.click("Buy…")
        if not user.document.gear:
            user.click("Keep")
            assert "Type its price" in user.refusal
            user.fill("Price", "2 GC")
        user.click("Buy")
    assert (user.document.purse.crowns, own_pack(user).gear[0].price) == (5, 480)


def test_a_spell_is_finished_at_its_first_use_for_the_sheets_that_agree(user):
    spells = (spell_from(Tables().spells["cure-severe-wound"]),)
    for name in ("Other", "Odo"):
        user.bring(character(name=name, spells=spells, magic_points=30, wounds_lost=6))
    user.page("Magic")
    user.click("Cast…")
    user.fill("Page", "163", then="Tab")
    user.fill("Its words", "Mends bones.", then="Tab")
    user.click("Effects…")
    choose_in_menu(user, "Add an effect", "Healing")
    user.click("Close")
    user.click_cell("Sheets", "Other", "Update")
    user.click("Keep")
    user.fill("Your healing dice", "4", then="Tab")
    user.click("Cast")
    odo = user.document
    assert (odo.wounds_lost, odo.magic_points, odo.spells[0].in_force) == (2, 20, False)
    assert odo.spells[0].effect == "Mends bones. (p.\u00a0163)"
    assert sheet_named(user, "Other").spells == spells


def test_a_skill_is_offered_once_and_its_words_reach_the_sheet(user):
    user.bring(character(skills=("swim", "Falconry")))
    user.page("Skills")
    user.click_cell("Skills", "Falconry")
    user.click("Use")
    user.click("Not now")
    user.page("Skills")
    user.click("Use")
    assert user.dialog is None and user.editor.pages.title == "Tests"
    user.page("Skills")
    user.click("From my book…")
    user.fill("Its words", "Flies a hawk.")
    assert user.document.skill_rules[0].note.en == "Flies a hawk."


def test_a_comrade_heals_after_the_fight_once(user):
    user.bring(character(name="Ilse", skills=("surgery",), scores={"int": 50}))
    user.bring(character(name="Kurt", scores={"w": 12}, wounds_lost=5))
    user.page("Health")
    user.click("Heal…")
    user.fill("Your test dice", "50", then="Tab")
    user.fill("Your healing dice", "3")
    assert user.document.wounds_lost == 2
    user.click("Heal")
    assert "already seen to" in user.refusal


def test_a_fight_is_looted_once(user):
    user.bring(character(name="Kurt"))
    foe = fighter("b", y=-1, sheet={"npc": True, "purse": Purse(5)})
    start_fight(user, fighter("a"), foe)
    user.editor.perform(do.SetStatus("b", "dead"))
    user.open("Kurt")
    for _ in range(2):
        user.click("Loot…")
        user.click("Tick all")
        user.click("Hand over")
    assert (user.document.purse.crowns, [each.weight for each in user.document.gear]) == (5, [60])
    assert user.rows("Gear") == []


def test_the_players_see_what_frightens_before_one_form_asks_for_all_their_rolls(user):
    heroes = [fighter(name, x=x, side="heroes") for x, name in enumerate(("Ada", "Bo", "Cy"))]
    fog = ((-5, -3, 10),)
    start_fight(user, *heroes, creature("skeleton", y=-3), real_dice=("heroes",), fog=fog)
    user.editor.show_button.click()
    user.editor.perform(do.Remap(MapChange(revealed=fog)))
    assert len(user.editor.players.board.tokens) == 4
    user.editor.players.window().close()
    user.settle()
    user.editor.prompt.ask_again()
    assert "Skeleton" in user.editor.prompt.context.text()
    user.throw(1, 101)
    assert "D100" in user.refusal
    user.throw(100, 1)
    assert [bool(user.editor.state[each].influences) for each in ("Ada", "Bo", "Cy")] == [0, 1, 0]


def test_one_who_flees_runs_to_the_square_that_is_clicked(user):
    start_fight(user, fighter("a", i=60), fighter("b", y=-3))
    user.click("Flee")
    board = user.editor.board
    QTest.mouseClick(board.viewport(), LEFT, PLAIN, board.mapFromScene(QPointF(2.5, 0.5) * SQUARE))
    assert user.editor.state["a"].stance[2:4] == (2, 0)


def test_playing_the_foes_can_be_stopped_and_is_undone_as_one(user, monkeypatch):
    monkeypatch.setattr("escarmouche_gui.fights.editor._SECONDS_AT_A_TIME", 0)
    orcs = [creature("orc", x, -9, label=f"Orc {x}") for x in range(30)]
    start_fight(user, fighter("a", i=1), *orcs)
    user.waits_for_play = False
    user.press("A")
    user.click("Stop")
    played = len(user.document.turns)
    user.settle()
    assert 1 < played == len(user.document.turns) and user.editor.state.acting != ["a"]
    user.press("Ctrl+Z")
    assert len(user.document.turns) == 1


def test_a_pasted_character_joins_the_campaign_in_view(user):
    user.bring(Campaign(name="Reik"))
    key = user.document.key
    user.paste(
        "Hans, Human Soldier\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n"
        "4 35 30 3 3 7 30 1 29 29 29 29 29 29"
    )
    user.click("Import")
    assert user.document.campaign == key


def test_the_paper_form_reads_everyday_words_and_keeps_the_last_one(user):
    user.press("Ctrl+N")
    user.type("clerc")
    assert user.dialog.careers.search.text() == "clerc"
    user.click("Copy a paper sheet…")
    user.fill("Name", "Hilda")
    user.fill("Race", "Naine")
    user.fill("Current: Movement", " ".join(map(str, SCORES)))
    for text in ("knife", "staff", "ring", "mail sh"):
        user.fill("Type an item, or “20 arrows”", text)
    assert "kept as text: ring." in user.words()
    user.type("20 arrows")
    user.press("Ctrl+Return")
    assert user.document.race == "dwarf"
    sources = [each.source for each in user.document.gear]
    assert sources == ["dagger", "quarterstaff", "", "mail-shirt", "arrow"]
