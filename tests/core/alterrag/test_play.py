import re

import pytest

from escarmouche.alterrag.catalogue.rulebook import UserTables, known_number, needed_at
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import rules
from support.battles import TABLE, TROOP, Game, able
from support.builders import line, profile, unit


@pytest.mark.parametrize(
    ("distance", "independent", "expected"),
    [("short", False, 3), ("medium", True, 8), ("long", True, 11)],
)
def test_shot_difficulty(distance, independent, expected):
    assert rules.shot_difficulty(distance, independent=independent) == expected


def test_the_chain_of_command_eases_each_formation():
    difficulties = rules.FORMATION_DIFFICULTIES.values()
    assert [rules.commanded(each, chain_of_command=True) for each in difficulties] == [8, 5, 2]


@pytest.mark.parametrize(("faces", "total"), [("1", 0), ("2", 9), ("6 3", 16), ("61", 0)])
def test_the_tactical_roll(faces, total):
    assert f"for {total}." in Game().do(ev.RollTactics(score=7, faces=faces)).log


@pytest.mark.parametrize(
    ("kind", "difference", "options", "expected"),
    [
        ("attack", -2, {}, (True, "rolled")),
        ("attack", -3, {}, (True, None)),
        ("attack", -3, {"skill": "sixes"}, (True, "rolled")),
        ("wound", -6, {}, (True, "rolled")),
        ("wound", -7, {}, (True, None)),
        ("wound", 0, {"sacred_weapon": True}, (True, "automatic")),
        ("wound", 0, {"sacred_armour": True}, (False, "rolled")),
        ("wound", 0, {"sacred_weapon": True, "sacred_armour": True}, (False, "rolled")),
        ("wound", -7, {"sacred_weapon": True}, (True, None)),
        ("wound", -7, {"sacred_armour": True}, (False, None)),
    ],
)
def test_a_first_die_of_six(kind, difference, options, expected):
    assert rules.Throw(kind, difference, 4, **options).first_die(6) == expected


@pytest.mark.parametrize(
    ("given", "shared"), [((10, 5, 10), (3, 7)), ((5, 10, 10), (2, 3)), ((1, 20, 1), (0, 1))]
)
def test_shots_into_a_melee(given, shared):
    assert rules.shared_shots(*given) == shared


def test_a_six_that_falls_short_is_rolled_again_and_an_independent_is_harder_to_hit():
    game = Game(None, unit(line(TROOP, 9), line(TROOP, leader=True)))
    game.do(ev.Volley(target=1, target_line=1, shots=3, range="long", faces="665 21"), 7, 4, 1)
    assert "3 × (3 + D6) against 11" in game.log
    assert "Rolled 6+2 6+1 5. Hits: 1." in game.log


def test_a_unit_disperses_under_might_five_and_not_at_it():
    game = Game().do(ev.Lose(figures=5))
    assert game.state[0].formation == "standard"
    assert game.do(ev.Lose()).state[0].formation == "dispersed"
    assert game.state.destroyed_by(1) == 60
    game.refuses(ev.Lose(figures=5), "5 is more than the 4 still standing")
    game.refuses(ev.ChangeFormation(formation="standard"), "Might 4, but needs 10 to 40")


def test_a_change_of_formation_takes_a_test_and_the_turns_manoeuvre():
    game = Game(unit(line(TROOP, 9), line(TROOP, leader=True)))
    game.refuses(ev.Mark(unit=1, flag="chain", present=True), "needs a leader")
    game.refuses(ev.ChangeFormation(formation="dispersed"), "is not a formation")
    assert game.do(ev.ChangeFormation(formation="compact"), 4).state[0].formation == "standard"
    game.refuses(ev.ChangeFormation(formation="compact"), "one manoeuvre a turn")
    game.do(ev.NextTurn()).do(ev.Mark(flag="chain", present=True))
    assert game.do(ev.ChangeFormation(formation="compact"), 4).state[0].formation == "compact"
    assert "6.25 cm" in game.do(ev.NextTurn()).do(ev.Test(purpose="reform", difficulty=6), 2).log


@pytest.mark.parametrize(("die", "standing"), [(5, 2), (1, 3)])
def test_disengaging_slays_the_surrounded_whatever_their_wounds(die, standing):
    game = Game(unit(line(profile(size="colossal"), 3)))
    game.do(ev.Test(purpose="disengage", difficulty=4, trapped=(1,)), die)
    assert game.state[0].ranks[0].standing == standing


def test_a_charged_compact_unit_doubles_and_the_loser_rolls_morale():
    game = Game(unit(line(TROOP, 9), formation="compact")).do(ev.Mark(flag="charge", present=True))
    assert game.state[0].melee_might == 18
    game.do(ev.SettleMelee(melee=(0, 1), difficulty=6), 3)
    assert (game.state[1].might, game.state[1].flags, game.state[0].melee_might) == (
        9,
        {"routed"},
        9,
    )
    assert "A tie" in game.do(ev.SettleMelee(melee=(0, 1))).log


def test_a_compact_unit_may_roll_morale_on_discipline():
    game = Game(unit(line(TROOP, 9), formation="compact"))
    assert "passed" in game.do(ev.SettleMelee(melee=(0, 1), difficulty=6), 3).log


def test_the_possessed_count_until_morale_but_only_if_slain_in_melee():
    game = Game(unit(line(able("Possédé"), 11))).do(ev.Lose()).do(ev.Lose(figures=7, in_melee=True))
    assert (game.state[0].might, game.state[0].formation) == (10, "standard")
    assert "A tie" in game.do(ev.SettleMelee(melee=(0, 1))).log
    assert (game.state[0].might, game.state[0].formation) == (3, "dispersed")


ONE_BLOW = {"target": 1, "fighters": 1, "answering": 0}


def test_a_reroll_is_not_rerolled():
    game = Game().do(ev.Exchange(target=1, fighters=3, answering=0), 4, 6, 4, 3, 6, 0, 4, 1, 1)
    assert "Successes: 2. Rerolled 6. Successful rerolls: 1." in game.log
    game.refuses(ev.RollTactics(score=3, faces="3 3"), "Dice left over: 1")
    game.refuses(ev.RollTactics(score=3, faces="7"), "from 1 to 6")


def test_a_killing_blow_reads_rerolls_one_column_right():
    assert [needed_at(TABLE, each) for each in (-10, -3, 1, 9)] == [None, 6, 4, 3]
    tables = UserTables(name="Mine", wound=TABLE)
    assert [known_number(tables, each, "0") for each in ("wound-needed", "killing-blow")] == [4, 3]
    game = Game(unit(line(able("Killing blow"), 10)))
    game.do(ev.Exchange(**ONE_BLOW), 4, 4, 4, 3, 6, 3, 1)
    assert "Needs 4+, and 3+ on a reroll" in game.log
    assert "Successful rerolls: 1." in game.log


@pytest.mark.parametrize(
    ("abilities", "difference"),
    [(["Contre-attaque"], "+2"), (["Counter attack", "Ambidextre"], "0")],
)
def test_striking_without_the_initiative(abilities, difference):
    game = Game(None, unit(line(able(*abilities), 10)))
    game.do(ev.Exchange(target=1, fighters=1, answering=1, counter_attack=True), 4, 2, 4, 2)
    assert re.findall(r"ATT − DEF = (\S+)\.", game.log) == [difference, "0"]


def test_implacable_fights_only_once_more():
    again = ev.Exchange(**ONE_BLOW, implacable=True)
    Game().refuses(again, "no Implacable")
    game = Game(unit(line(able("Implacable/2"), 10))).do(again, 4, 1, 2)
    game.refuses(again, "no further combat")


@pytest.mark.parametrize("action", [ev.Allocate(), ev.Shoot(), ev.Strike(), ev.UseAbility()])
def test_the_actions_of_stored_turns_say_what_replaces_them(action):
    Game().refuses(action, "Use a volley or an exchange")
