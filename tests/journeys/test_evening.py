"""A whole evening in one window: pages, a letter, two rooms, a fight, loot and a summary."""

from msgspec.structs import replace

from escarmouche.bloodlust import events as bloodlust
from escarmouche.common.language import Message
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight import actions as do
from support.canaries import CANARY, canaries, has_canary
from support.files import pdf_text
from support.notebook import click_map, click_words, link, picture, players_view


def their_board(user):
    board = players_view(user).board
    assert not has_canary(repr(([each.token for each in board.tokens.values()], board.ground)))
    return board


def campaign_of(user):
    return next(iter(user.controller.store.documents_of(Campaign).values()))


def sheet_of(user, label):
    name = user.editor.state[label].character.name
    return next(e for e in user.controller.store.documents_of(Character).values() if e.name == name)


def prepare(user):
    user.open("The Mill Road")
    user.page("Journal")
    user.fill("What happened", f"Odo is a {CANARY}")
    user.click_cell("Journal", 1, "Secret")
    user.page("Notebook")
    user.click("New page")
    user.fill("Name", f"Plot of the {CANARY}")
    user.editor.text.setFocus()
    link(user, "Clues")
    user.type(" lead to ")
    link(user, "Under the mill")
    click_words(user, "Clues")
    link(user, "Warning")
    click_words(user, "Warning")
    user.type("Keep out of the cellars.")


def test_a_whole_evening(user):
    prepare(user)
    user.click("Show to the players")
    user.click("Share and show")
    assert players_view(user).text.toPlainText() == "Keep out of the cellars."

    user.open("Plot of")
    user.click("Keep beside")
    click_words(user, "Under the mill", user.window.beside)
    user.edit_cell("Fighters", "Goblin 1", "Label", f"{CANARY} chief")
    user.click("Prepare the loot…")
    assert user.find("Where").currentText() == f"{CANARY} chief"
    user.fill("An item, or “12 GC”", "7 GC")
    user.click("Close")
    user.click("Explore")
    user.click("Show to the players")
    party = user.editor.board.chosen
    first = party[0]
    assert len(party) == 4 and set(their_board(user).tokens) == set(party)

    click_map(user, 4.5, 3.5)
    click_map(user, 6, 3.5)
    user.press("Right", "Right", "Right", "Right")
    assert all(user.editor.state[each].stance.x >= 6 for each in party)
    assert len(their_board(user).tokens) == 7
    assert [each.door for each in their_board(user).ground.walls if each.door] == ["open"]

    user.pick("Surprised side", "Surprised: Foes")
    user.click("Start the fight")
    foes = user.editor.state.fighters.keys() - set(party)
    user.editor.perform_all([do.SetWounds(first, 3), *(do.SetStatus(e, "dead") for e in foes)])
    user.click("End the fight…")
    user.click("End and walk on")
    lost = sheet_of(user, first).wounds_lost
    assert lost and user.editor.state.is_exploring

    purse = sheet_of(user, first).purse.total
    for _ in range(2):
        user.click("Loot…")
        user.click("Tick all")
        user.click("Hand over")
    assert "Tick some gear" in user.refusal
    user.click("Cancel")
    assert sheet_of(user, first).purse.total == purse + 7 * 240

    user.restart()
    user.click("Show to the players")
    click_map(user, 12.5, 5.5)
    click_map(user, 12.5, 7)
    assert (12, 9) in their_board(user).ground.fog
    click_map(user, 12.5, 7)
    click_map(user, 12.5, 9.5)
    assert (12, 9) not in their_board(user).ground.fog
    user.click("Loot…")
    user.pick("From", "Odo's chest")
    user.pick("To", "Shared purse")
    user.fill("Money", "40 GC", then="Tab")
    user.click("Hand over")
    assert [each.money for each in user.document.loot if each.place == "Odo's chest"] == [0]
    user.click("Leave the map…")
    user.click("Leave the map")
    assert sheet_of(user, first).wounds_lost == lost

    user.press("Ctrl+F")
    user.open("The Mill Road")
    user.page("Journal")
    user.click("Print the evening…")
    summary = user.save_preview()
    assert not has_canary(summary)
    for told in (
        "Wellentag 1 Nachexen 2512",
        "won in 1 round, against: Goblin × 3",
        "purse gets 40",
    ):
        assert told in pdf_text(summary)
    assert sum("fight" in each.text for each in campaign_of(user).journal) == 1


def test_the_screen_goes_from_a_portrait_to_a_bloodlust_fight_and_names_no_foe(user):
    villain = replace(canaries()["bloodlust-character"], name=CANARY, npc=True, portrait=picture())
    user.controller.store.add_and_open(Message("Import"), villain)
    user.settle()
    user.page("Identity")
    user.click("Show the portrait to the players")
    assert not players_view(user).picture.isNull()

    user.menu("New Bloodlust fight")
    user.editor.perform(
        bloodlust.Join(bloodlust.Fighter(label=CANARY, side="b", character=villain))
    )
    user.click("Show to the players")
    assert players_view(user).names.text().endswith(" 1")
    assert not has_canary(players_view(user).names.text())
    user.menu("Close the tab")
    assert user.window.screen_button.text() == "The players see: nothing"


def test_wounds_taken_on_the_way_mend_when_days_pass(user):
    user.open("Under the mill")
    user.click("Explore")
    user.editor.perform(do.SetWounds("Maëlys", 5))
    user.open("The Mill Road")
    user.page("Journal")
    user.click("Pass days…")
    user.fill("Days", "20")
    user.open("Under the mill (example) (explored)")
    user.click("Leave the map…")
    user.click("Leave the map")
    assert sheet_of(user, "Maëlys").wounds_lost == 0
