import datetime
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import set_language
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer import trading
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character import magic
from escarmouche.warhammer.character.careers import ledger_text
from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.character.resting import Rest, day_of_care, rest_report, rested
from escarmouche.warhammer.character.score_tests import circumstances_of, score_tests
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import with_current_rules, with_skills
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.injuries import Handicap, Injury
from support.builders import character

TABLES, TODAY = Tables(), datetime.date(2026, 3, 21)


def skilled(*skills):
    return with_skills(character(scores={"fel": 30, "dex": 40, "int": 35}), skills, TABLES.skills)


def chances(made, *keys, **options):
    tests = score_tests(derive(made), **options)
    return [tests[key].chance.value for key in keys]


def wizard(points, *spells):
    known = tuple(magic.spell_from(TABLES.spells[key]) for key in spells)
    return character(magic_points=points, power_level=20, spells=known)


def test_skills_count_in_their_tests():
    actor = skilled("acting", "charm", "seduction", "etiquette")
    assert chances(actor, "bluff", "bargain", "fel", "risk") == [55, 40, 30, 50]
    assert chances(actor, "bluff", "fel", circumstances={"other-sex", "high-society"}) == [75, 40]
    assert circumstances_of(derive(actor)) == ["other-sex", "entertaining", "high-society"]


def test_the_game_masters_figure_and_further_purchases():
    thief = skilled("pick-lock", "pick-lock", "pick-lock", "bribery", "gamble")
    figures = {"pick-lock": 15, "bribe": 45, "gamble": 20}
    assert chances(thief, *figures, figures=figures) == [45, 75, 37]


def test_an_older_sheet_gains_its_bonuses_only_on_request():
    old = character(scores={"fel": 30}, skills=("charm",))
    assert [chances(each, "bluff") for each in (old, with_current_rules(old, TABLES.skills))] == [
        [30],
        [40],
    ]


@pytest.mark.parametrize(
    ("points", "roll", "works"), [(12, 12, True), (11, 12, False), (7, 7, True), (7, 8, False)]
)
def test_casting_is_paid_either_way(points, roll, works):
    casting = magic.cast(wizard(points, "hammerhand"), 0, 2, roll)
    made = casting.character
    assert (casting.works, made.magic_points, made.spells[0].in_force) == (works, points - 2, works)


def test_a_spell_cannot_cost_more_than_is_left():
    with pytest.raises(InputError, match="2 magic points, of 1 left"):
        magic.cast(wizard(1, "hammerhand"), 0, 2, 2)


def test_a_new_aura_ends_the_one_before():
    made = wizard(20, "aura-of-resistance", "aura-of-protection", "fire-ball")
    for index in range(3):
        made = magic.cast(made, index, 1, 2).character
    assert [each.in_force for each in made.spells] == [False, True, False]
    assert derive(made).armour["head"].points == 2
    assert magic.with_points_back(made, 99).magic_points == 20


def test_learning_costs_experience_and_warns():
    purchase = magic.learn_spell(
        skilled("cast-spells: battle-1"), TABLES.spells["fire-ball"], TODAY
    )
    made = purchase.character
    assert (purchase.cost, purchase.warnings, made.spells[0].source) == (200, (), "fire-ball")
    assert ledger_text(made, made.experience[0]) == "Spell: Fire Ball"
    assert (
        len(magic.learn_spell(replace(made, skills=()), TABLES.spells["fire-ball"], TODAY).warnings)
        == 2
    )


def test_a_spell_follows_the_language_where_it_was_not_edited():
    spell = replace(magic.spell_from(TABLES.spells["marsh-lights"]), ingredients="a candle")
    set_language("fr")
    shown = magic.as_shown(spell)
    assert (shown.name, shown.level, shown.ingredients) == ("Feux follets", "Mineure", "a candle")
    assert [magic.usual_cost(Spell(name="a", cost=text)) for text in ("12/boule", "2D6", "")] == [
        12,
        None,
        None,
    ]


def test_days_heal_and_end_what_should_end():
    made = wizard(20, "hammerhand", "magic-alarm")
    made = magic.cast(magic.cast(made, 0, 2, 2).character, 1, 2, 2).character
    hurt = replace(made, profile={**made.profile, "w": 10}, wounds_lost=5)
    after = rested(hurt, Rest(3))
    assert (after.wounds_lost, after.magic_points) == (2, 20)
    assert [each.in_force for each in after.spells] == [False, True]
    assert list(rest_report(hurt, after)) == ["regains 3 W", "regains 4 MP", "Hammerhand ends"]


def test_heavy_wounds_and_injuries_wait_for_care():
    lame = Injury(name=Term("Sprain"), handicap=Handicap(halved=("m",)))
    hurt = character(
        scores={"w": 10}, wounds_lost=9, injuries=(lame, replace(lame, permanent=True))
    )
    assert rested(hurt, Rest(30)) == hurt
    assert rested(hurt, Rest(30, care=True)) == hurt  # the healer failed each day
    assert rested(hurt, Rest(30, care=True), treated_on=28).wounds_lost == 6
    assert day_of_care(hurt, Rest(30, care=True, healer_int=0), Random(1)) is None
    assert day_of_care(hurt, Rest(30, care=True, healer_int=100), Random(1)) == 1
    after = rested(hurt, Rest(30, care=True), treated_on=1)
    assert (after.wounds_lost, [each.hampers for each in after.injuries]) == (0, [False, True])


def test_gear_and_money_change_hands_whole():
    dagger, mail = (TABLES.gear[key].as_item() for key in ("dagger", "mail-shirt"))
    giver = character(gear=(replace(dagger, count=3), mail), purse=Purse(2))
    left, got = trading.exchanged(giver, character(gear=(dagger,)), {0: 2, 1: 1}, 252)
    assert (left.gear, left.purse) == ((dagger,), Purse(0, 19))
    assert got.gear == (replace(dagger, count=3), replace(mail, state="carried"))
    for lot, money, to in (
        ({0: 4}, 0, giver),
        ({}, 481, giver),
        ({0: 1}, 0, Campaign(name="Reik")),
    ):
        with pytest.raises(InputError, match="only"):
            trading.exchanged(giver, to, lot, money)


def test_clothes_weigh_only_when_carried():
    cloak = TABLES.gear["cloak"].as_item()
    assert (cloak.load, replace(cloak, state="carried").load) == (0, cloak.weight)
    assert cloak.weight > 0 and TABLES.gear["cart"].as_item().load == 0
