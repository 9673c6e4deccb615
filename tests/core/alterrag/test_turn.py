import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.rulebook import Known, UserTables, known_number, with_number
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts
from escarmouche.alterrag.play.applying import apply
from escarmouche.alterrag.play.commanding import open_formations
from escarmouche.alterrag.play.gems import gems_of
from escarmouche.alterrag.play.guidance import cautions
from escarmouche.alterrag.play.narration import narrate
from escarmouche.alterrag.play.record import decide
from escarmouche.alterrag.play.state import opening_state
from escarmouche.common.errors import InputError
from escarmouche.common.referee import Referee
from support.battles import CARD, TABLE, TROOP, Game, able
from support.builders import army, line, profile, unit

# Each throw takes the number needed, then its dice.
MISS = (4, 1, 1)


def abreast(card, count=10, frontage=2):
    cards, made = unit(line(card, count))
    return cards, replace(made, frontage=frontage)


def fallen(game):
    return [each.ranks[0].fallen for each in game.state.forces]


def test_two_ranks_shoot_unless_the_unit_is_dispersed():
    ranked, loose = abreast(TROOP, 30, 5), unit(line(TROOP, 30), formation="dispersed")
    assert [fronts.shooters(each) for each in Game(ranked, loose).state.forces] == [
        {0: 10},
        {0: 30},
    ]


def test_a_volley_goes_through_to_the_targets_losses():
    game = Game(abreast(TROOP)).do(ev.Volley(target=1), 3, 4, 5, 2, 7, 3, 3, 2, 6, 5, 1)
    assert "4 × (3 + D6) against 6" in game.log
    assert "3D6, STR − RES = +2" in game.log
    assert (fallen(game), game.state[0].acted) == ([0, 3], {"shots"})
    game.refuses(ev.Volley(target=1, shots=11), "Only 10 of its figures")
    game.refuses(ev.Volley(target=0), "same side")


def test_a_missing_number_is_asked_for_and_never_invented():
    Game().refuses(ev.Exchange(target=1), "Needed to attack, by ATT − DEF (0), 7 if")


def three_units():
    game = Game()
    game.state = opening_state([army(*[abreast(TROOP)] * 2), army(*[abreast(TROOP)] * 2)])
    return game


def test_shots_into_a_stored_melee_wound_friends_too():
    game = three_units().do(ev.Engage(unit=1, target=2))
    assert fallen(game.do(ev.Volley(target=2), 1, 1, 5, 1, 5, 4, 4)) == [0, 1, 0, 0]


def test_melees_are_kept_apart_until_a_unit_joins_them():
    game = three_units().do(ev.Engage(unit=0, target=2)).do(ev.Engage(unit=1, target=3))
    game.do(ev.SettleMelee(melee=(1, 3))).refuses(
        ev.SettleMelee(melee=(1, 3)), "already been settled"
    )
    assert [(each.units, each.outcome) for each in game.state.melees] == [
        ((0, 2), None),
        ((1, 3), (10, 10)),
    ]
    assert [str(each) for each in cautions(game.state, ev.NextTurn())] == [
        "Melee 1 was not settled."
    ]
    assert [each.units for each in game.do(ev.NextTurn()).do(ev.Engage(target=3)).state.melees] == [
        (0, 1, 2, 3)
    ]
    game.do(ev.LeaveMelee(unit=0)).do(ev.Test(unit=1, purpose="disengage"), 4, 5)
    assert game.state.melees == ()


def test_a_routed_unit_leaves_its_melee():
    game = Game(abreast(TROOP, 20)).do(ev.Engage(target=1)).do(ev.SettleMelee(melee=(0, 1)), 9, 2)
    assert (game.state.melees, game.state[1].flags) == ((), {"routed"})


def test_the_slain_do_not_strike_back():
    game = Game(abreast(TROOP), abreast(TROOP)).do(ev.Exchange(target=1), 4, 4, 1, 4, 5, 4, 5, 4, 4)
    assert (fallen(game), len(game.state.melees)) == ([1, 1], 1)
    assert re.findall(r"(\d)D6, ATT", game.log) == ["2", "1"]


BOTH_SLAIN = (4, 4, 4, 4, 5, 5)


@pytest.mark.parametrize(
    ("ability", "asked", "dice", "lost"),
    [
        ("Bravery", True, (), 0),
        ("Ambidextrous", False, BOTH_SLAIN, 2),
        ("Counter-attack", False, (), 0),
        ("Counter-attack", True, BOTH_SLAIN, 2),
        ("Counter atack", True, BOTH_SLAIN, 2),
        ("Possessed", False, BOTH_SLAIN, 2),
    ],
)
def test_who_strikes_although_slain(ability, asked, dice, lost):
    game = Game(abreast(TROOP), abreast(able(ability)))
    game.do(ev.Exchange(target=1, counter_attack=asked), *BOTH_SLAIN, *dice)
    assert fallen(game) == [lost, 2]
    assert ("ATT − DEF = +2" in game.log) == (ability.startswith("Counter") and asked)


def test_a_slain_possessed_unit_strikes_once():
    game = Game(unit(line(able("Possédé"), 2)), abreast(TROOP)).do(
        ev.Lose(figures=2, in_melee=True)
    )
    game.do(ev.Exchange(target=1, answering=0), *MISS)
    game.refuses(ev.Exchange(target=1), "only one exchange")


def test_only_a_dispersed_unit_takes_more_wounds_than_are_in_contact():
    for formation, lost in (("standard", 1), ("dispersed", 2)):
        game = Game(abreast(TROOP), unit(line(TROOP, 10), formation=formation))
        assert fallen(game.do(ev.Exchange(target=1, answering=1), *BOTH_SLAIN)) == [0, lost]


def test_an_implacable_exchange_has_its_own_dice():
    game = Game(abreast(able("Implacable/2")))
    game.do(ev.Exchange(target=1, answering=0, implacable=True), *MISS, 1, 1)
    assert "4D6" in game.log


def test_only_gems_that_a_unit_has_become_hold():
    Game().refuses(ev.SpendGems(gems=50), "Nobody in this unit has gems")
    game = Game(unit(line(profile("mage", power=4, abilities=("Adepte des Ténèbres",), **CARD))))
    game.refuses(ev.SpendGems(hold="light"), "Nobody in this unit has gems")
    game.do(ev.SpendGems(hold="dark", gems=3))
    assert (game.state[0].holds, gems_of(game.state[0].ranks[0])) == ((("dark", 3),), 1)
    game.refuses(ev.SpendGems(hold="dark", gems=2), "only 1 gems")
    assert game.do(ev.SetGems(gems=9)).do(ev.NextTurn()).state[0].holds == ()
    assert gems_of(game.state[0].ranks[0]) == 9


def test_only_legal_formations_are_open():
    assert open_formations(Game(unit(line(TROOP, 9), line(TROOP, leader=True))).state, 0) == [
        "compact"
    ]


def test_phases_guide_and_never_block():
    game, shot = Game(abreast(TROOP)), ev.Volley(target=1, shots=1)
    assert "belongs to Shots" in str(*cautions(game.state, shot))
    game.do(shot, 1).do(ev.SetPhase(phase="shots"))
    assert "already shot" in str(*cautions(game.state, shot))
    assert (game.do(ev.NextTurn()).state.phase, game.state[0].acted) == ("tactics", set())


def test_an_answer_holds_for_its_difference_and_between_two_that_agree():
    tables = UserTables(name="Own")
    for case, value in (("−1", 5), ("+2", 3), ("+5", 3)):
        tables = with_number(tables, Known(topic="attack-needed", case=case, value=value))
    found = [known_number(tables, "attack-needed", case) for case in ("−2", "−1", "0", "+3", "+6")]
    assert found == [None, 5, None, 3, None]
    assert known_number(replace(tables, wound=TABLE), "killing-blow", "0") == 3


class AnyBook(Referee):
    def look_up(self, topic, case, text, low, high):
        return self._random.randint(max(low, 1), min(high, 6))


@given(st.integers())
def test_any_battle_keeps_its_melees_two_sided(seed):
    random = Random(seed)
    abilities = ("Possédé", "Ambidextre", "Implacable/1", "Contre-attaque", "Arme sacrée")
    cards = [
        profile(str(at), abilities=tuple(random.sample(abilities, 2)), **CARD) for at in range(4)
    ]
    units = [unit(line(each, random.randint(1, 6)), line(each, leader=True)) for each in cards]
    state = opening_state([army(*units[:2]), army(*units[2:])])
    for _ in range(40):
        pair = {"unit": random.randrange(4), "target": random.randrange(4)}
        action = random.choice(
            [
                ev.Volley(**pair),
                ev.Exchange(**pair, counter_attack=True, implacable=random.random() < 0.2),
                ev.Engage(**pair, charge=True),
                ev.NextTurn(),
                *(ev.SettleMelee(melee=each.units) for each in state.melees),
            ]
        )
        with suppress(InputError):
            for event in decide(state, action, AnyBook(random)):
                assert all("{" not in each.text for each in narrate(state, event))
                state = apply(state, event)
        for melee in state.melees:
            assert {state[at].side for at in melee.units if state[at].is_present} == {0, 1}
