"""Documents that leave, change on both sides, and come back."""

import datetime
import json
from collections import defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.common.journal import noted
from escarmouche.documents.merging import merged
from escarmouche.operations.documents import delete, set_binned
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.trading import with_money
from support.builders import character
from support.computers import Computer, awarded, edited_by_hand
from support.fights import encounter, fighter
from support.files import document

DAY = datetime.date(2026, 3, 1)
HERO = character(
    name="Hans",
    race="human",
    player="Anne",
    gm_notes="A spy",
    purse=Purse(20),
    gear=(Item(name="Arrow", count=10), Item(name="Rope")),
)


def crowns(count):
    return lambda sheet: with_money(sheet, 240 * count)


@pytest.fixture
def pair(cli, tmp_path):
    return Computer(cli, tmp_path, "master"), Computer(cli, tmp_path, "player")


@pytest.fixture(params=["whole", "for the players", "library"])
def story(pair, request):
    """Both have the sheet. `send` makes the player's file."""
    master, player = pair
    key = master.add(HERO)
    if request.param == "library":
        player.take(master.save())
        return master, player, key, player.save
    player.run("import", master.export(*["--for-players"][: request.param != "whole"]))
    return master, player, key, player.export


def test_an_award_and_an_advance_are_both_kept_and_money_adds_up(story):
    master, player, key, send = story
    master.edit(key, lambda old: crowns(5)(awarded(old)))
    player.edit(
        key,
        lambda old: replace(
            crowns(-3)(awarded(old, -100, bought="advance", subject="ws")), advances={"ws": 10}
        ),
    )
    file = send()
    assert master.take(file) == []
    sheet = master[key]
    assert [each.amount for each in sheet.experience] == [50, -100]
    assert (sheet.purse, sheet.advances, sheet.gm_notes) == (Purse(22), {"ws": 10}, "A spy")
    states = master.run("history", key)
    master.take(file)
    assert (master[key], master.run("history", key)) == (sheet, states)
    assert "WS 30 → 40" in states[0]["description"]
    player.edit(key, crowns(-1))
    master.take(send())
    assert master[key] == replace(sheet, purse=Purse(21))


def test_a_clash_keeps_ours_and_names_both_values(story):
    master, player, key, send = story
    master.edit(key, hair="red", gear=HERO.gear[:1])
    player.edit(key, hair="black", eyes="blue", gear=(HERO.gear[0], Item(name="Rope", count=2)))
    assert master.take(send()) == [
        {"document": "Hans", "field": "hair", "ours": "red", "theirs": "black"},
        {"document": "Hans", "field": "gear[1]", "ours": "removed", "theirs": "changed"},
    ]
    assert master[key] == replace(HERO, hair="red", eyes="blue", gear=HERO.gear[:1])


def test_a_merge_that_was_undone_can_be_made_again(story):
    master, player, key, send = story
    player.edit(key, crowns(-3))
    master.take(file := send())
    master.undo()
    assert master[key] == HERO
    master.take(file)
    assert master[key].purse == Purse(17)


def test_an_older_file_takes_nothing_back(story):
    master, player, key, send = story
    player.edit(key, crowns(-3))
    older = send()
    player.edit(key, crowns(-4))
    master.take(send())
    master.take(older)
    assert master[key].purse == Purse(13)


def test_a_players_copy_has_no_past_and_never_touches_a_secret(pair):
    master, player = pair
    key = master.add(replace(HERO, notes="Once a thief"))
    master.edit(key, notes="")
    text = (file := master.export("--for-players")).read_text("utf-8")
    assert "thief" not in text and "spy" not in text
    player.run("import", file)
    for note in ("Mine", "Mine again"):
        player.edit(key, gm_notes=note, notes=note)
        assert master.take(player.export()) == []
        assert (master[key].gm_notes, master[key].notes) == ("A spy", note)


def test_secret_lines_keep_their_place_in_a_journal(pair):
    master, player = pair
    key = master.add(noted(noted(Campaign(name="Ford"), "One", DAY), "Hush", DAY, secret=True))
    player.run("import", master.export("--for-players"))
    player.edit(key, lambda old: noted(old, "Two", DAY))
    master.take(player.export())
    assert [each.text for each in master[key].journal] == ["One", "Hush", "Two"]


def test_a_file_edited_by_hand_merges_and_its_next_edit_is_not_counted_twice(pair):
    master, _ = pair
    key = master.add(HERO)
    file = master.export()
    master.edit(key, crowns(5))
    first = edited_by_hand(file, "a.json", lambda data: data["purse"].update(crowns=17))
    second = edited_by_hand(first, "b.json", lambda data: data.update(name="Jean"))
    third = edited_by_hand(file, "c.json", lambda data: data["purse"].update(crowns=15))
    assert [master.take(each) for each in (first, first, second)] == [[], [], []]
    assert (master[key].name, master[key].purse) == ("Jean", Purse(22))
    assert [each["field"] for each in master.take(third)] == ["purse"]
    assert (master[key].name, master[key].purse) == ("Jean", Purse(22))


@pytest.mark.parametrize("lacking", [["ancestors"], ["uid", "ancestors"]])
def test_without_an_ancestor_nothing_is_taken_unasked(pair, lacking):
    master, _ = pair
    key = master.add(HERO)

    def change(data):
        data["hair"] = "black"
        for name in lacking:
            del data[name]

    clashes = master.take(edited_by_hand(master.export(), "old.json", change))
    assert ([each["field"] for each in clashes], master.documents) == (["hair"], {key: HERO})


def test_a_namesake_with_another_identity_is_somebody_else(pair):
    master, player = pair
    master.add(HERO), player.add(replace(HERO, hair="black"))
    master.take(player.export())
    assert sorted(each.hair for each in master.documents.values()) == ["", "black"]


def test_two_files_with_one_identity_never_overwrite_each_other(pair, cli):
    master, player = pair
    master.add(HERO)
    one, other = (
        edited_by_hand(
            master.export(), f"{name}.json", lambda data, name=name: data.update(name=name)
        )
        for name in "AB"
    )
    player.run("import", one, other, "--merge")
    assert sorted(each.name for each in player.documents.values()) == ["A", "B"]
    refused = cli("--library", master.path, "import", one, other, "--merge")
    assert (refused.status, "one at a time" in refused.err) == (2, True)
    player.run("export", folder := player.path.with_name("both"))
    assert len({json.loads(each.read_bytes())["uid"] for each in folder.iterdir()}) == 2


@pytest.mark.parametrize("way", ["export", "save"])
def test_a_fight_goes_on_or_stays_two(pair, way):
    master, player = pair
    key = master.add(api.begin(encounter(fighter("A", 0, 1), fighter("B", 0, 0))))

    def passing(label):
        return lambda fight: api.play(fight, {"action": "pass", "fighter": label})

    player.take(getattr(master, way)())
    master.edit(key, notes="Rain")
    player.edit(key, passing("A"))
    master.take(getattr(player, way)())
    assert (len(master[key].turns), master[key].notes) == (2, "Rain")
    master.edit(key, passing("B"))
    player.edit(key, lambda fight: api.play(fight, {"action": "endround"}))
    for _ in range(2):
        master.take(getattr(player, way)())
        assert sorted(each.name for each in master.documents.values()) == [
            "Test",
            "Test (other copy)",
        ]


@pytest.mark.parametrize("for_good", [False, True])
def test_a_deletion_travels_but_gives_way_to_an_edit(pair, for_good):
    one, other = pair
    keys = [one.add(replace(HERO, name=name)) for name in ("Gone", "Edited")]
    other.take(one.save())
    before = other.save()
    one.do(lambda held: set_binned(held, keys, binned=True))
    if for_good:
        one.do(lambda held: delete(held, keys))
    one.take(before)
    assert one.documents == {}
    other.edit(keys[1], hair="red")
    sent = one.save(), other.save()
    other.take(sent[0]), one.take(sent[1])
    assert one.documents == other.documents == {keys[1]: replace(HERO, name="Edited", hair="red")}


def test_any_one_change_can_be_refused():
    theirs = replace(crowns(90)(HERO), hair="black", gear=(*HERO.gear, Item(name="Bow")))
    merge = merged(HERO, HERO, theirs)
    assert (merge.document, [each.key for each in merge.proposals]) == (
        theirs,
        ["hair", "gear[+2]", "purse"],
    )
    assert merged(HERO, HERO, theirs, {"purse"}).document == replace(theirs, purse=HERO.purse)
    assert merged(HERO, HERO, theirs, {"hair", "gear[+2]", "purse"}).document == HERO


def test_a_count_that_cannot_add_up_is_a_clash_and_notes_join():
    def used(count, notes):
        return replace(HERO, gear=(Item(name="Arrow", count=count),), notes=notes)

    merge = merged(used(10, "One\n"), used(3, "One\nTwo"), used(4, "One\nThree"))
    assert (merge.document, len(merge.clashes)) == (used(3, "One\nTwo\nThree"), 1)
    assert merged(used(10, ""), used(7, ""), used(7, "")).document == used(4, "")


def test_units_are_followed_through_a_removal_and_keep_the_profiles_that_they_use():
    base = document("legion")
    first, *others, last = base.units
    dropped = {each.profile for each in last.members}
    ours = replace(
        base,
        units=(first, *others),
        profiles=tuple(each for each in base.profiles if each.id not in dropped),
    )
    larger = replace(
        others[0], members=(replace(others[0].members[0], count=12), *others[0].members[1:])
    )
    theirs = replace(base, units=(larger, *others[1:], last, replace(last, role="core")))
    merge = merged(base, ours, theirs)
    assert (merge.clashes, merge.document.profiles) == ([], base.profiles)
    assert merge.document.units == (larger, *others[1:], replace(last, role="core"))


def random_edit(random, number, expected):
    """Counters and lines must all be kept. The hair is where clashes happen."""
    kind = random.choice(["money", "wounds", "award", "gear", "arrows", "skill", "hair"])
    expected[kind].append(number)
    return {
        "money": crowns(number),
        "wounds": lambda old: replace(old, wounds_lost=old.wounds_lost + 1),
        "award": awarded,
        "gear": lambda old: replace(old, gear=(*old.gear, Item(name=f"Item {number}"))),
        "arrows": lambda old: replace(
            old, gear=(replace(old.gear[0], count=old.gear[0].count + number), *old.gear[1:])
        ),
        "skill": lambda old: replace(old, skills=(*old.skills, f"Skill {number}")),
        "hair": lambda old: replace(old, hair=f"Hair {number}"),
    }[kind]


@pytest.mark.parametrize("seed", range(8))
def test_two_libraries_end_equal_with_every_edit_kept_or_reported(pair, seed):
    random, key = Random(seed), pair[0].add(HERO)
    pair[1].take(pair[0].export())
    expected, files, accounted = defaultdict(list), ([], []), set()

    def take(side, path):
        for clash in pair[side].take(path):
            assert clash["field"] == "hair"
            accounted.update((clash["ours"], clash["theirs"]))

    for number in range(1, 40):
        side, luck = random.randrange(2), random.random()
        if luck < 0.45:
            old = pair[side][key].hair
            pair[side].edit(key, random_edit(random, number, expected))
            if pair[side][key].hair != old:  # its owner knowingly replaced it
                accounted.add(old)
        elif luck < 0.7:
            files[1 - side].append(random.choice([pair[side].export, pair[side].save])())
        elif files[side]:
            take(side, random.choice(files[side][-3:]))
    take(0, pair[1].export())
    take(1, pair[0].save())
    sheet = pair[0][key]
    assert pair[0].documents == pair[1].documents == {key: sheet}
    assert sheet.purse == Purse(20 + sum(expected["money"]))
    assert (sheet.wounds_lost, len(sheet.experience)) == (
        len(expected["wounds"]),
        len(expected["award"]),
    )
    assert sheet.gear[0].count == 10 + sum(expected["arrows"])
    assert sorted(each.name for each in sheet.gear[2:]) == sorted(
        f"Item {each}" for each in expected["gear"]
    )
    assert sorted(sheet.skills) == sorted(f"Skill {each}" for each in expected["skill"])
    assert {f"Hair {each}" for each in expected["hair"]} <= {sheet.hair, *accounted}
