"""Gestures that must not cost the user anything that he has made."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.common.language import Message
from escarmouche.operations.documents import set_binned
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from support.builders import character
from support.fights import encounter, fighter
from support.files import document
from support.libraries import add
from support.tournament import event_of

PLAYED = replace(event_of("ABCD", "A B 3 1, C D 2 2"), key="2026")


def offer(user, brought):
    api.save(brought, path := user.folder / "offered.json")
    user.drop(path)


def test_terms_update_their_own_event_and_no_other(user):
    user.bring(PLAYED)
    offer(user, replace(PLAYED.terms, budget=1500))
    assert user.rows("Remarks") == [["Budget (AP): 1000 → 1500"]]
    user.click("Import")
    assert user.document == replace(PLAYED, budget=1500)
    user.bring(replace(PLAYED.terms, key="2027"))
    assert user.names.count("Open") == 2 and not user.document.players


def test_rounds_go_only_once_they_are_named_and_given_up(user):
    user.bring(PLAYED)
    offer(user, replace(PLAYED, rounds=()))
    assert "Rounds: 1 would go" in str(user.rows("Remarks"))
    user.click("Replace the library's copy with this one")
    assert not user.dialog.commit.isEnabled()
    user.click("Drop what only the library's copy has")
    user.click("Import")
    assert (user.document.rounds, user.names.count("Open")) == ((), 1)


@pytest.mark.parametrize("body", ["'{\"kind\": '", "CAST(x'ff00fe' AS TEXT)"])
def test_a_damaged_document_holds_nothing_back(user, body):
    def damage():
        with closing(sqlite3.connect(user.library)) as connection, connection:
            connection.execute(f"UPDATE documents SET body = {body} WHERE name LIKE 'Oszan%'")

    user.restart(damage)
    user.will_choose(out := user.folder / "out")
    user.menu("Export every document to a folder…")
    assert "Oszan" in user.dialog.details.toPlainText()
    assert len(list(out.iterdir())) == len(user.names) - 1
    user.click("Close")
    user.open("Oszan")
    user.click("Close")
    user.menu("Move to the bin")
    user.menu("Empty the bin…")
    user.click("Delete")
    assert not any("Oszan" in each.name for each in user.controller.store.entries)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert "Oszan (example)" in user.names


def test_a_library_that_is_overwritten_in_place_gets_the_notice(user):
    add(other := user.folder / "other.sqlite", "Stranger")
    user.bring(document("axel"))
    names = user.names
    user.library.write_bytes(other.read_bytes())
    user.fill("Name", "Axel the Bold")
    assert "taken the library's place" in user.notice and user.names == names
    user.click("Write my library there again")
    user.fill("Name", "Axel the Bold")
    user.restart()
    assert len(user.names) == len(names) and "Axel the Bold" in user.names


def test_a_fight_never_wounds_a_namesake(user):
    store, hans = user.controller.store, character(campaign="a")
    own, *_ = store.add(
        Message("Import"), hans, character(campaign="b"), Campaign(name="A", key="a")
    )
    scene = encounter(replace(fighter("Hans"), character=hans, sheet=own), fighter("B", 0, 1))
    fight = api.play(api.begin(scene), {"action": "setwounds", "fighter": "Hans", "left": 6})
    store.run(set_binned(store, [own], binned=True))
    for linked in (own, "an id of another library"):
        fighters = (replace(fight.fighters[0], sheet=linked), fight.fighters[1])
        user.bring(replace(fight, name=linked, fighters=fighters))
        user.click("End the fight…")
        user.click("End the fight")
        assert list(store.documents_of(Character, "b").values()) == [character(campaign="b")]


def test_a_god_weapon_that_is_given_up_is_kept(user):
    user.open("Oszan")
    held = user.document.god_weapon
    user.page("God-weapon")
    user.choose("Give to", "Nobody: lay it down")
    user.restart()
    user.page("God-weapon")
    assert user.document.god_weapon is None
    user.choose("Pick up a loose one", held.name)
    user.page("Identity")
    user.pick("Campaign", "No campaign")
    user.page("God-weapon")
    user.choose("Give to", "Nobody: lay it down")
    assert user.cell("Former god-weapons", 0) == held.name
    user.click("Take it up again")
    assert (user.document.god_weapon, user.document.former_weapons) == (held, ())


def test_undo_is_for_the_sheet_in_view(user):
    user.bring(document("axel"))
    user.fill("FO", "3")
    user.open("Oszan")
    user.fill("FO", "4")
    user.open("Axel")
    user.press("Ctrl+Z")
    assert user.document == document("axel")
    user.open("Oszan")
    assert user.document.characteristics["fo"] == 4
    user.press("Ctrl+Z")
    user.open("Axel")
    user.press("Ctrl+Shift+Z")
    assert user.document.characteristics["fo"] == 3


def test_cancelling_an_overspend_goes_back_to_the_offer(user):
    user.open("Thrandin")
    before = user.document
    user.page("Career")
    user.click("Career map…")
    user.click_cell("Find or name a career", "Wizard")
    user.click(user.dialog.enter.text())
    user.click("Tick all")
    ticked = user.dialog.purchase
    user.click("Enter this career")
    user.click("Cancel")
    assert (user.dialog.purchase, user.document) == (ticked, before)
    user.click("Enter this career")
    user.click("Spend anyway")
    assert user.dialog is None and user.document == ticked.character
