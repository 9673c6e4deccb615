"""Files that come back by a detour: through other hands, or through a text editor."""

import datetime

import pytest
from msgspec.structs import replace

from escarmouche.common.journal import noted
from escarmouche.documents.comparison import compared
from escarmouche.documents.merging import merged
from escarmouche.operations.documents import set_binned
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Purse
from support.builders import character
from support.computers import Computer, awarded, edited_by_hand

DAY = datetime.date(2026, 3, 1)
HERO = character(name="Hans", gm_notes="A spy", purse=Purse(20))


@pytest.fixture
def table(cli, tmp_path):
    master, one, other = (Computer(cli, tmp_path, name) for name in ("master", "one", "other"))
    return master, one, other, master.add(HERO)


def by_hand(path, **fields):
    return edited_by_hand(path, "edited.json", lambda data: data.update(fields))


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("first", ["export", "save"])
@pytest.mark.parametrize("second", ["export", "save"])
def test_a_players_copy_never_erases_a_secret_whatever_its_way(table, is_edited, first, second):
    master, one, other, key = table
    sent = master.export("--for-players")
    one.take(by_hand(sent, age=30) if is_edited else sent)
    one.edit(key, hair="red", gm_notes="Mine")
    other.take(getattr(one, first)())
    other.edit(key, eyes="blue")
    assert master.take(getattr(other, second)()) == []
    assert (master[key].gm_notes, master[key].hair, master[key].eyes) == ("A spy", "red", "blue")


@pytest.mark.parametrize("way", ["export", "save"])
def test_a_laptop_that_had_the_players_copy_gets_the_secrets_and_can_edit_them(table, way):
    master, laptop, _, key = table
    laptop.take(master.export("--for-players"))
    laptop.take(getattr(master, way)())
    assert laptop[key].gm_notes == "A spy"
    laptop.edit(key, gm_notes="A double agent")
    master.take(getattr(laptop, way)())
    assert master[key].gm_notes == "A double agent"


@pytest.mark.parametrize("detour", ["none", "his library", "our laptop"])
def test_what_two_edits_of_one_file_share_is_counted_once(table, detour):
    master, player, laptop, key = table
    sent = master.export()
    master.take(by_hand(sent, purse={"crowns": 17}, notes="Day 1"))
    master.take(by_hand(sent, eyes="blue"))
    again = by_hand(sent, purse={"crowns": 17}, notes="Day 1\nDay 2")
    if detour == "his library":
        player.take(again)
        again = player.export()
    elif detour == "our laptop":
        laptop.take(sent)
        laptop.take(master.save())
        master = laptop
    assert master.take(again) == []
    after = master[key]
    assert (after.purse, after.eyes, after.notes) == (Purse(17), "blue", "Day 1\nDay 2")


def test_two_edits_of_one_figure_clash_and_show_the_sheets_own_value(table):
    master, _, _, key = table
    sent = master.export()
    master.edit(key, purse=Purse(25))
    master.take(by_hand(sent, purse={"crowns": 17}))
    (clash,) = master.take(by_hand(sent, purse={"crowns": 15}))
    assert (clash["ours"], clash["theirs"]) == (str(Purse(22)), str(Purse(15)))


def test_a_player_who_once_edited_his_file_by_hand_still_merges(table):
    master, player, _, key = table
    player.take(master.export())
    player.edit(key, purse=Purse(17))
    master.take(by_hand(player.export(), hair="red"))
    player.edit(key, age=30)
    assert master.take(player.export()) == []
    assert (master[key].purse, master[key].hair, master[key].age) == (Purse(17), "red", 30)


def test_a_sheet_whose_original_is_in_the_bin_comes_back_once(table):
    master, player, _, key = table
    player.take(master.export())
    master.do(lambda held: set_binned(held, [key], binned=True))
    for age in (30, 31):
        player.edit(key, age=age)
        master.take(player.export())
    assert [each.age for each in master.documents.values()] == [31]


def test_a_line_that_both_sides_corrected_stays_one_line():
    base, ours, theirs = (
        awarded(HERO, amount, note=note)
        for amount, note in ((100, "Sesion"), (120, "Sesion"), (100, "Session"))
    )
    assert merged(base, ours, theirs).document == awarded(HERO, 120, note="Session")


def test_a_renamed_item_is_itself_but_another_item_is_not():
    def gear(*items):
        return merged(*(replace(HERO, gear=(each,)) for each in items)).document.gear

    arrows, bolts = Item(name="Arrow", count=10), Item(name="Bolt", count=10)
    assert gear(arrows, replace(arrows, count=7), bolts) == (replace(bolts, count=7),)
    ropes, torch = Item(name="Rope", count=2), Item(name="Torch")
    assert set(gear(Item(name="Rope"), ropes, torch)) == {ropes, torch}


def test_a_journal_line_that_another_would_replace_counts_as_dropped():
    ours, theirs = (noted(Campaign(name="C"), text, DAY) for text in ("A duel", "A feast"))
    assert any(each.drops_play for each in compared(ours, theirs))
