from random import Random

import pytest

from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.action_flow import BattleFlow
from escarmouche.alterrag.play.exchange import handfuls_due
from escarmouche.alterrag.play.state import opening_state
from escarmouche.common.referee import TableReferee
from support.battles import CARD, TROOP, Game, able
from support.builders import army, line, profile, unit


def due(game, action, book=lambda *_: None):
    table = BattleFlow(game.state, TableReferee(Random(), (), lambda _: True, book), "")
    return [
        [(each.dice, each.text.replace("\u00a0", " ")) for each in side]
        for side in handfuls_due(table, action)
    ]


def test_options_and_modifiers_of_both_sides_count():
    maces = unit(line(TROOP, 10, options=(Option("Mace: +2 STR", 0),)))
    game, blows = Game(maces), ev.Exchange(unit=0, target=1)
    assert "STR − RES = +2" in due(game, blows)[0][0][1]
    game.do(ev.Modify(unit=1, values={"res": 3, "def": -1, "att": 2, "dice": 1}))
    ((dice, own),), ((more, other),) = due(game, blows)
    assert ("ATT − DEF = +1" in own, "STR − RES = −1" in own) == (True, True)
    assert ("ATT − DEF = +2" in other, more) == (True, 2 * dice)
    assert game.do(ev.NextTurn()).state[1].ranks == Game().state[1].ranks


def test_a_lasting_modifier_stays():
    game = Game().do(ev.Modify(unit=0, values={"cou": 2}, lasting=True)).do(ev.NextTurn())
    assert game.state[0].ranks[0].figure.card.courage == CARD["courage"] + 2


@pytest.mark.parametrize(
    ("item", "abilities"),
    [
        ("Épée-hache", ["killing-blow"]),
        ("Sword-axe", ["killing-blow"]),
        ("Acquire both sacred weapon and armour", ["sacred-weapon", "sacred-armour"]),
    ],
)
def test_equipment_brings_its_abilities(item, abilities):
    for held in (line(able(item), 5), line(TROOP, 5, options=(Option(item, 1),))):
        assert all(map(Game(unit(held)).state[0].ranks[0].has, abilities))


def test_a_figure_fights_one_unit_in_an_exchange():
    game = Game()
    hero = profile("hero", status="character", **CARD)
    game.state = opening_state(
        [army(unit(line(TROOP, 10)), unit(line(TROOP, 10))), army(unit(line(hero, 1)))]
    )
    game.do(ev.Exchange(unit=0, target=2, dealt=0, returned=2))
    assert due(game, ev.Exchange(unit=1, target=2))[1] == []
    assert due(game, ev.Exchange(unit=0, target=2))[1][0][0] == 2
    assert due(game.do(ev.NextTurn()), ev.Exchange(unit=1, target=2))[1][0][0] == 2


def test_only_rerolls_give_more_wounds_than_dice():
    game = Game()
    dice = due(game, ev.Exchange(unit=0, target=1))[0][0][0]
    game.refuses(ev.Exchange(unit=0, target=1, dealt=dice + 1, returned=0), "more than the dice")
    game.refuses(
        ev.Exchange(unit=0, target=1, dealt=4 * dice + 1, forced=True), "more than the dice"
    )
    game.refuses(ev.Volley(unit=0, target=1, dealt=99), "more than the dice")
    game.refuses(ev.Volley(unit=0, target=1, returned=1), "on the target too")
    assert (
        game.do(ev.Exchange(unit=0, target=1, dealt=dice + 1, returned=0, forced=True))
        .state[1]
        .ranks[0]
        .fallen
    )


def test_a_unit_does_not_go_back_to_the_one_that_it_left():
    game = Game().do(ev.Engage(unit=0, target=1)).do(ev.LeaveMelee(unit=0))
    game.refuses(ev.Engage(unit=0, target=1, charge=True), "has just left")
    assert game.do(ev.NextTurn()).do(ev.Engage(unit=0, target=1)).state.melees


def test_a_push_gives_the_implacable_one_more_fight():
    game, blows = (
        Game(unit(line(able("Implacable/3"), 5))),
        ev.Exchange(unit=0, target=1, dealt=0, returned=0),
    )
    first = due(game, blows)[0][0][0]
    game.do(blows).do(ev.SettleMelee(melee=(0, 1), difficulty=0), 4).do(ev.Push(unit=0))
    assert (due(game, blows)[0][0][0], game.state.melees[0].outcome) == (3 * first, None)
    assert "implacable" not in game.do(blows).state[0].flags
    assert "implacable" not in game.do(ev.Push(unit=0)).state[0].flags


def test_a_hold_gives_command_points_and_is_relayed():
    game = Game()
    mage, dead = profile("mage", power=3, **CARD), profile("dead", undead=True, **CARD)
    game.state = opening_state(
        [army(unit(line(mage, 1)), unit(line(dead, 10))), army(unit(line(TROOP, 10)))]
    )
    game.do(ev.SetCommand(unit=1, points=2)).do(ev.SpendGems(unit=0, hold="dark", gems=2))
    game.refuses(ev.Relay(unit=0, target=2, hold="dark"), "no point of that hold")
    game.do(ev.Relay(unit=0, target=1, hold="dark"))
    assert [each.command_left for each in game.state.forces] == [0, 3, 0]
    assert game.do(ev.SpendCommand(unit=1)).state[1].command_left == 2
    game.refuses(ev.SpendCommand(unit=0), "no command point")
    assert game.do(ev.NextTurn()).state[1].command_left == 2


def test_a_routed_unit_rallies_or_does_not():
    game = Game().do(ev.Mark(flag="routed", present=True))
    assert "routed" in game.do(ev.Rally(passed=False)).state[0].flags
    assert "routed" not in game.do(ev.Rally()).state[0].flags
