import pytest
from msgspec.structs import replace

from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.language import speaking
from escarmouche.warhammer.character.magic import spell_from
from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.content.entries import Targeting
from escarmouche.warhammer.effects.kinds.harm import Harm
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.attack_plan import plan_attack
from escarmouche.warhammer.fight.write_back import written_back
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.odds.duel import Duel, duel_odds
from support.builders import armour
from support.effects import wounds_of
from support.fights import Bout, caster, creature, fighter

PASS, FAIL, BODY = 1, 100, 6
AT_B = do.Cast("mage", 0, "b")


def foe(label="b", x=0, y=-5, **more):
    return fighter(label, x, y, "S", side="foes", **{"w": 100, **more})


@pytest.mark.parametrize(
    ("more", "dice", "wounds"),
    [
        ({"gear": [armour("plate")]}, (7, FAIL), 7),
        ({}, (7, 30), 4),
        ({"sheet": {"traits": ("flammable",)}}, (1, 3, FAIL), 4),
    ],
)
def test_a_fire_ball_ignores_armour_and_an_i_test_halves_it(more, dice, wounds):
    bout = Bout(caster("fire-ball"), foe(**more)).do(AT_B, *dice)
    assert (bout["b"].burnt, bout["mage"].magic_points, bout.state.acting) == (wounds, 19, ["b"])


def test_a_fire_ball_gives_a_troll_its_critical():
    bout = Bout(caster("fire-ball"), creature("troll", 0, -5, label="b")).do(AT_B, 10, FAIL, 60, 1)
    assert (bout["b"].lost, bout.of(ev.CriticalTaken)[0].location) == (9, "body")


def test_each_ball_hits_so_many_of_a_group_and_nobody_else():
    others = foe("c", 1), foe("d", 2), foe("far", 3), replace(foe("friend", -1), side="mage")
    bout = Bout(caster("fire-ball", level=2), foe(), *others)
    bout.do(replace(AT_B, count=2), 3, *(1, FAIL) * 3, 1, 1, FAIL)
    assert [bout[each].lost for each in ("b", "c", "d", "far", "friend")] == [2, 1, 1, 0, 0]
    assert bout["mage"].magic_points == 18


@pytest.mark.parametrize(("dice", "outcome"), [((5, 1, FAIL), "cast"), ((6,), "failed")])
def test_under_twelve_points_it_takes_a_roll_and_is_paid_either_way(dice, outcome):
    bout = Bout(caster("fire-ball", points=5), foe()).do(AT_B, *dice)
    assert (bout.of(ev.SpellEnded)[0].outcome, bout["mage"].magic_points) == (outcome, 4)


def test_it_goes_off_on_his_last_phase_and_he_counts_as_prone_until_then():
    bout = Bout(caster("fire-ball", a=3), foe(y=-1)).do(AT_B)
    assert plan_attack(bout.state, do.Attack("b", "mage")).doubled == "prone"
    bout.do(do.Pass("b"), 1, FAIL)
    assert (bout["b"].lost, bout["mage"].influences, bout.state.phase) == (1, {}, None)


def test_a_caster_who_falls_loses_his_spell():
    bout = Bout(caster("fire-ball", a=3), foe()).do(AT_B).do(do.SetStatus("mage", "out"))
    assert bout.do(do.EndRound()).of(ev.SpellEnded)[0].outcome == "lost"


@pytest.mark.parametrize(
    ("bout", "words"),
    [
        (lambda: Bout(caster("lightning-bolt", points=1), foe()), "2 magic points, of 1"),
        (lambda: Bout(caster("fire-ball"), foe(y=-25)), "out of reach, 50 yards"),
        (lambda: Bout(caster("sleep"), foe(y=-2)), "out of reach"),
        (lambda: Bout(caster("fire-ball"), foe(), scene={"obstacles": ((0, -2),)}), "hides b"),
        (lambda: Bout(caster("fire-ball", a=2), foe(i=1)).do(do.Pass("mage")), "whole round"),
    ],
)
def test_what_is_refused(bout, words):
    with pytest.raises(RuleError, match=words):
        bout().do(AT_B)


def test_a_forced_spell_takes_what_points_there_are():
    bout = Bout(caster("steal-mind", points=3), foe(y=-50)).do(
        replace(AT_B, forced=True), 3, FAIL, 1
    )
    assert (bout["mage"].magic_points, bout["b"].is_prone(bout.state.now)) == (0, True)


def test_an_ingredient_that_he_counts_is_used_up_and_the_sheet_follows():
    bout = Bout(caster("fire-ball", gear=[Item(name="Balls of sulphur")]), foe()).do(AT_B, 1, FAIL)
    sheet = written_back(bout["mage"].entry.character, bout["mage"])
    assert (sheet.magic_points, sheet.gear[0].count) == (19, 0)
    with pytest.raises(RuleError, match="none at hand"):
        bout.do(do.EndRound()).do(AT_B)


def test_a_resisted_spell_lasts_its_rounds():
    assert not Bout(caster("steal-mind"), foe()).do(AT_B, 30)["b"].influences
    bout = Bout(caster("steal-mind"), foe()).do(AT_B, 31, 2)
    assert [bool(bout.do(do.EndRound())["b"].influences) for _ in range(3)] == [True, True, False]


def test_the_mindless_are_beyond_fear_and_the_others_then_test_for_it():
    bout = Bout(
        caster("cause-fear", "fire-ball"),
        foe(),
        foe("c", 1, sheet={"traits": ("immune-to-psychology",)}),
        dice=[],
    )
    bout.do(AT_B, FAIL, 9, FAIL)
    assert ("fear" in bout["b"].influences, bout["c"].influences) == (True, {})


def test_one_aura_at_a_time_and_the_last_stays_on_the_sheet():
    first = replace(spell_from(Tables().spells["aura-of-resistance"]), in_force=True)
    bout = Bout(caster(first, "aura-of-protection"), foe())
    assert bout["mage"].sheet.armour["head"].points == 1
    assert bout.do(do.Cast("mage", 1))["mage"].sheet.armour["head"].points == 2
    sheet = written_back(bout["mage"].entry.character, bout["mage"])
    assert ([each.in_force for each in sheet.spells], derive(sheet).armour["head"].points) == (
        [False, True],
        2,
    )


def test_hammerhand_lasts_until_he_is_wounded():
    bout = Bout(caster("hammerhand"), foe(y=-1)).do(do.Cast("mage", 0), 2)
    assert "until round 121 ends" in " ".join(bout.log)
    assert (bout["mage"].sheet["s"], bout["mage"].sheet["a"]) == (6, 2)
    assert bout.do(do.Attack("b", "mage"), BODY, 1)["mage"].sheet["s"] == 3


def test_healing_stops_at_full_wounds():
    bout = Bout(caster("cure-light-injury"), foe(y=-1, sheet={"wounds_lost": 2})).do(AT_B, 5)
    assert (bout["b"].lost, bout["b"].influences) == (0, {})


def test_a_spell_whose_effect_we_lack_is_paid_and_leaves_a_named_timed_condition():
    own = Spell(name="Itch", cost="2", range="12 m", duration="D4 rounds", effect="He scratches.")
    bout = Bout(caster(own), foe()).do(AT_B, 3)
    assert bout.log[-2] == "b: Itch, until round 4 ends. He scratches."
    assert bout["mage"].magic_points == 18


def test_a_users_own_spell_works_from_its_effects():
    own = Spell(
        name="Frost", effects=(Harm("D6", "nothing"),), aim=Targeting(who="one", resisted="wp")
    )
    with pytest.raises(InputError, match="no cost"):
        Bout(caster(own), foe()).do(AT_B)
    assert Bout(caster(own), foe()).do(replace(AT_B, cost=3), FAIL, 4)["b"].lost == 4


@pytest.mark.parametrize(
    "typed", [Spell(name="?", source="fire-ball"), Spell(name="boule de feu", cost="1/boule")]
)
def test_a_spell_that_only_names_its_entry_takes_the_rest_from_it(typed):
    assert Bout(caster(typed), foe()).do(AT_B, 2, FAIL)["b"].lost == 2


def test_every_spell_reads_the_same_in_both_languages():
    def read(entry):
        return terms_of(spell_from(entry))[3:-1]

    for entry in Tables().spells.values():
        with speaking("fr"):
            french = read(entry)
        assert read(entry) == french, entry.id


@pytest.mark.parametrize(
    ("spell", "points"),
    [
        ("fire-ball", 7),
        ("lightning-bolt", 20),
        (
            Spell(
                name="?", cost="1", effects=(Harm("D6"),), aim=Targeting(who="one", resisted="wp")
            ),
            20,
        ),
    ],
)
def test_the_odds_of_a_spell_are_those_of_the_fight(spell, points):
    mage = caster(spell, points=points)
    target = foe(gear=[armour("mail")], sheet={"traits": ("flammable",)})
    odds = duel_odds(Duel(mage.character, target.character, spell=0))
    assert odds.wounds == wounds_of(Bout(mage, target).state, AT_B)


def test_a_spell_is_not_wasted_on_a_corpse_or_turned_on_its_caster():
    with pytest.raises(InputError, match="b is dead"):
        Bout(caster("cure-light-injury"), foe()).do(do.SetStatus("b", "dead")).do(AT_B)
    with pytest.raises(RuleError, match="his own spell"):
        Bout(caster("fire-ball"), foe()).do(do.Cast("mage", 0))


def test_the_log_has_the_dice_of_a_duration_and_what_the_spell_leaves():
    assert Bout(caster("steal-mind"), foe()).do(AT_B, FAIL, 2).log[-3:-1] == [
        "Rounds it lasts (mage): 2 (D6).",
        "b: Steal Mind, until round 3 ends. Can do nothing, counts as prone.",
    ]
