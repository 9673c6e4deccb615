"""What is in each hand, and what shots use up."""

import pytest
from msgspec.structs import replace

from escarmouche.common.errors import InputError, RuleError
from escarmouche.documents.codec import encode, read_json
from escarmouche.warhammer.character.ammunition import in_pieces, shots_left
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.training import with_handling
from escarmouche.warhammer.content.catalogue import Tables, everyday_folk
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.attack import open_defences
from escarmouche.warhammer.fight.write_back import differences, written_back
from escarmouche.warhammer.gear.hands import hands_of, with_main_hand, with_off_hand
from escarmouche.warhammer.gear.items import Item
from support.builders import character
from support.fights import Bout, fighter, item

TABLES, MISS = Tables(), 100


def archer(*gear, **options):
    return Bout(fighter("a", gear=gear, i=60, **options), fighter("b", y=-4, facing="S", i=10))


def shoot(bout, *dice):
    return bout.until("a").do(do.Attack("a", "b"), *(dice or (MISS,)))


def test_a_shield_gives_nothing_while_both_hands_hold_a_weapon():
    gear = (item("sword"), item("two-handed-sword"), item("bow"), item("shield"))
    points = [
        derive(character(gear=with_main_hand(gear, place))).armour["head"].points
        for place in (0, 1, 2, None)
    ]
    assert points == [1, 0, 0, 1]
    bout = archer(*gear, a=2)
    assert "shield" in open_defences(bout.state, bout["a"])
    bout.do(do.Ready("a", 2))
    assert bout["a"].sheet.armour["head"].points == 0
    assert "shield" not in open_defences(bout.state, bout["a"])
    bout.do(do.Ready("a", 3, off_hand=True))
    assert (bout["a"].weapon, bout["a"].shield) == (0, 3)


def test_each_hand_holds_one_thing():
    gear = (item("sword"), item("dagger"), item("shield"), item("lantern"))
    assert hands_of(gear) == (0, 2)
    assert hands_of(with_off_hand(gear, 3)) == (0, 3)
    assert hands_of(with_off_hand(gear, 0)) == (1, 0)
    assert hands_of(with_off_hand(with_main_hand(gear, None), None)) == (None, None)
    assert derive(character(gear=with_off_hand(gear, 3))).armour["body"].points == 0


def test_a_weapon_in_the_off_hand_parries_and_strikes():
    gear = with_off_hand((item("sword"), item("buckler")), 1)
    skills = {"skills": ("specialist-weapon: parrying",)}
    bout = Bout(fighter("a", gear=gear, i=60, ws=40, a=2, sheet=skills), fighter("b", y=-1))
    assert open_defences(bout.state, bout["a"])["parry"] == (("ws", 40), ("weapon", 20))
    bout.do(do.Attack("a", "b", situations=("off-hand",)), MISS)
    assert bout.of(ev.Attacked)[0].item == 1


@pytest.mark.parametrize(
    ("skill", "chance"),
    [
        ("", 10),
        ("specialist-weapon: flail", 10),
        ("specialist-weapon: two-handed", 45),
        ("Specialist Weapon (Two-handed sword)", 45),
    ],
)
def test_a_specialist_weapon_without_its_skill_is_used_at_10(skill, chance):
    sheet = {"skills": (skill,) if skill else ()}
    hero = fighter("a", gear=[item("two-handed-sword")], ws=45, i=60, sheet=sheet)
    bout = Bout(hero, fighter("b", y=-1)).do(do.Attack("a", "b"), MISS)
    assert sum(amount for _, amount in bout.of(ev.Tested)[0].parts) == chance


def test_a_stored_sheet_keeps_its_figures_until_it_is_updated_and_a_file_is_read_right():
    old = character(gear=(replace(item("two-handed-sword"), handling=None), item("shield")))
    assert derive(old).armour["body"].points == 1
    assert derive(with_handling(old, TABLES)).armour["body"].points == 0
    assert derive(read_json(encode(old).decode()).document).armour["body"].points == 0
    plain = character(gear=(replace(item("bow"), handling=None), item("sword")))
    assert read_json(encode(plain).decode()).document == plain


@pytest.mark.parametrize(
    ("line", "shots"),
    [
        (item("arrows-5", 4), 20),
        (item("arrow", 7), 7),
        (Item(name="Flèches", count=12), 12),
        (Item(name="Carquois de 20 flèches"), 20),
        (Item(name="Silver arrows (3)", count=2), 6),
        (replace(item("arrow", 7), state="stored"), 0),
        (item("crossbow-bolt", 7), None),
        (item("quiver"), None),
    ],
)
def test_a_bow_counts_the_arrows_of_the_sheet(line, shots):
    assert shots_left((item("bow"), line), item("bow")) == shots
    assert in_pieces(line).load == line.load


def test_a_quiver_runs_out_and_the_sheet_shows_it():
    bout = archer(item("bow"), item("arrows-5"))
    sheet = bout["a"].entry.character
    shoot(shoot(bout))
    after = written_back(sheet, bout["a"])
    assert (after.gear[1].name, after.gear[1].count, after.gear[1].weight) == ("Arrow", 3, 2)
    assert differences(sheet, after) == "Arrow, count: 5 → 3"
    shoot(shoot(shoot(bout)))
    with pytest.raises(InputError, match="no ammunition left"):
        shoot(bout)
    assert written_back(sheet, bout["a"]).gear[1].count == 0


def test_a_repeater_sends_its_last_bolt_alone():
    bout = archer(item("repeating-crossbow"), item("crossbow-bolt"))
    assert len(shoot(bout).of(ev.Tested)) == 1


def test_a_pistol_needs_a_ball_and_powder():
    bout = shoot(archer(item("pistol"), item("firearm-balls-10"), item("gunpowder-1-shot")))
    assert [each.count for each in bout["a"].character.gear] == [1, 9, 0]
    with pytest.raises(InputError, match="no ammunition left"):
        bout.until("a").do(do.Reload("a"))


def test_what_is_thrown_leaves_the_hand_and_can_be_picked_up():
    bout = shoot(shoot(archer(item("javelin", 2))))
    sheet = bout["a"].entry.character
    assert (bout["a"].weapon, written_back(sheet, bout["a"]).gear[0].count) == (None, 0)
    with pytest.raises(RuleError, match="stand beside"):
        bout.do(do.Gather("a"))
    bout.do(do.Move("a", 0, -3, "N")).do(do.Gather("a"))
    assert (bout["a"].thrown, written_back(sheet, bout["a"]).gear[0].count) == ((), 2)


def test_foes_come_with_the_kit_that_their_name_implies():
    def made(key):
        return from_creature(TABLES.creatures[key], key, TABLES)

    shooter = derive(made("imperial-army-mercenary-crossbowman"))
    crossbow = shooter.character.gear[shooter.hands.main]
    assert (crossbow.source, shots_left(shooter.character.gear, crossbow)) == ("crossbow", 20)
    assert derive(made("warrior-of-chaos")).armour["body"].points == 3
    assert (made("orc").gear[0].weight, made("ogre").gear[0].weight) == (60, 40)
    bandit = made("bandit")
    assert (bandit.race, bandit.profile["ws"], bandit.is_player) == ("human", 43, False)
    assert "dodge-blow" in bandit.skills and len(everyday_folk()) >= 12
