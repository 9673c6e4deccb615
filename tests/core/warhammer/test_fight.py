import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.dice import swapped
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.referee import TableReferee, UnansweredError, overridden
from escarmouche.common.sums import total
from escarmouche.common.vocabulary import Term
from escarmouche.documents.codec import encode, read_json
from escarmouche.exchange.examples import example_documents
from escarmouche.warhammer.character.entry_wording import injury_details
from escarmouche.warhammer.character.resting import Rest, rested
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack
from escarmouche.warhammer.fight.board.grid import FACINGS
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.attack_plan import plan_attack
from escarmouche.warhammer.fight.deciding import play
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import Turn, begun, chronicle_of
from escarmouche.warhammer.fight.write_back import written_back
from escarmouche.warhammer.injuries import Handicap, Injury, injuries_from
from escarmouche.warhammer.rulings import Rulings
from support.builders import armour, character
from support.fights import SWORD, Bout, encounter, fighter, launcher

BODY, ARM, HEAD, LEG = 6, 2, 1, 9  # rolls that hit there: 06 reads as 60
BLOW = Attack("a", "b")
MAIMED = Injury(name=Term("Arm"), location="left-arm", handicap=Handicap(arm_useless=True))
MAIL, PLATE = armour("mail"), armour("plate")


def duel(a=None, b=None, facing="S", y=-1, **rulings):
    """`a` acts first, with `b` in front of him."""
    return Bout(
        fighter("a", **{"i": 60, **(a or {})}),
        fighter("b", 0, y, facing, **{"w": 200, **(b or {})}),
        **rulings,
    )


def defending(policy, **more):
    return {"options": {"defence": policy}, **more}


@pytest.mark.parametrize(
    ("roll", "location"),
    [
        (7, "body"),
        (10, "head"),
        (51, "head"),
        (61, "right-arm"),
        (19, "left-leg"),
        (100, "left-leg"),
    ],
)
def test_locations(roll, location):
    assert hit_arithmetic.location_at(swapped(roll)) == location


@pytest.mark.parametrize(
    ("material", "face", "wounds"),
    [("leather", 1, 0), ("leather", 2, 1), ("leather", 3, 3), ("studded", 3, 2), ("studded", 4, 4)],
)
def test_leather(material, face, wounds):
    assert duel(b={"gear": [armour(material)]}).do(BLOW, BODY, face)["b"].lost == wounds


def test_no_wound_no_critical():
    bout = duel({"s": 2}, {"t": 5, "w": 5, "gear": [PLATE]}).do(BLOW, BODY, 1)
    assert (bout["b"].lost, bout.of(ev.CriticalTaken)) == (0, [])


@pytest.mark.parametrize(("dice", "wounds"), [((8, 45, 8), 17), ((8, 46), 9)])
def test_one_extra_die_at_most(dice, wounds):
    mighty = {"s": 4, "ws": 45, "sheet": {"skills": ("strike-mighty-blow",)}}
    bout = duel(mighty, {"gear": [MAIL]}).do(replace(BLOW, aim="body"), 35, *dice)
    assert bout["b"].lost == wounds


@pytest.mark.parametrize(
    ("ruling", "wounds", "sums"),
    [
        ("net", 8, "8 − 3 (T) − 1 (armour) = 4, doubled."),
        ("gross", 12, "Doubled: 16 − 3 (T) − 1 (armour) = 12."),
    ],
)
def test_unopposed(ruling, wounds, sums):
    bout = duel(b=defending("parry", gear=[SWORD, MAIL]), facing="N", double_damage=ruling).do(
        BLOW, BODY, 5
    )
    assert bout["b"].lost == wounds
    assert sums in bout.log


@pytest.mark.parametrize(
    ("aim", "chance"), [("head", 25), ("left-arm", 25), ("body", 35), (None, 45)]
)
def test_aiming(aim, chance):
    assert total(plan_attack(duel({"ws": 45}).state, replace(BLOW, aim=aim)).chance) == chance


def test_situation_and_bare_hands():
    bout = duel({"gear": [], "ws": 50, "s": 6}, {"gear": [MAIL]})
    bout.do(replace(BLOW, situations=("charge",), modifier=-5), BODY, 5)
    assert (
        "To hit (a): 50 (WS) − 20 (bare hands) + 10 (charge) − 5 (modifier) = 35. Rolled 6: "
        "success." in bout.log
    )
    assert bout["b"].lost == 6 - 3 + 5 - 3 - 2


def test_sixth_sense():
    wary = defending("parry", int=45, ws=40, sheet={"skills": ("sixth-sense",)})
    bout = duel(b=wary, facing="N").do(BLOW, BODY, 5, 25, 30, 2)
    assert (total(bout.of(ev.Tested)[-1].parts), bout["b"].lost) == (30, 6)
    assert duel(b=wary, facing="N").do(BLOW, BODY, 5, 26)["b"].lost == 10


@pytest.mark.parametrize(
    ("ruling", "dice", "wounds"), [("d6", (6,), 1), ("d8", (7,), 0), ("blocks", (), 0)]
)
def test_parry(ruling, dice, wounds):
    assert duel(b=defending("parry"), parry=ruling).do(BLOW, BODY, 7, 30, *dice)["b"].lost == wounds


@pytest.mark.parametrize(("rulings", "lost"), [({}, 1), ({"shield_parry": "all-attacks"}, 3)])
def test_what_a_shield_parry_costs(rulings, lost):
    bout = duel(b=defending("shield", a=3, gear=[armour("shield")]), **rulings)
    bout.do(BLOW, BODY, 7, 50, 1)
    assert [slot.use for slot in bout["b"].slots] == ["defended"] * lost + ["open"] * (3 - lost)
    assert bout["b"].lost == 5


def test_a_dodge_comes_once():
    bout = duel({"a": 2, "i": 90}, defending("ask", a=3, sheet={"skills": ("dodge-blow",)})).do(
        BLOW, BODY, 7, "dodge", 30
    )
    assert bout["b"].lost == 0
    with pytest.raises(InputError, match="not one of: parry, none"):
        bout.do(BLOW, BODY, 7, "dodge")


def test_defending_with_no_attack_left():
    def spent(ruling):
        return duel({"i": 10}, defending("parry"), spent_defence=ruling).until("a")

    assert spent("never").do(BLOW, BODY, 7)["b"].lost == 7
    bout = spent("borrow").do(BLOW, BODY, 7, 30, 6).do(do.NextRound())
    assert (bout["b"].lost, bout["b"].slots[0].use, bout.state.acting) == (1, "lost", ["a"])


def band(full, lost, wounds, **rulings):
    found = hit_arithmetic.critical_due(full, lost, wounds, Rulings(**rulings))
    return found and found[0]


def test_fifths():
    assert [band(18, 0, wounds) for wounds in (7, 8, 9, 12, 16, 19, 20)] == [
        None,
        1,
        1,
        5,
        9,
        9,
        13,
    ]
    assert [band(full, 0, full) for full in (4, 5, 6, 11, 16, 20)] == [9, 13, 5, 5, 9, 13]
    assert (
        band(18, 0, 9, fifths="entered"),
        band(18, 9, 1, criticals="every-hit"),
        band(18, 20, 1),
    ) == (5, 1, 13)


def test_one_critical_for_each_new_mark():
    bout, blow = (
        duel({"a": 3, "s": 5, "i": 99}, {"w": 18, "t": 5, "i": 1}),
        replace(BLOW, aim="left-arm"),
    )
    numbers = [
        [each.number for each in bout.do(blow, 1, *dice).of(ev.CriticalTaken)]
        for dice in ((8, 1, 1, 3), (1,), (2, 1))
    ]
    assert numbers == [[3], [], [5]]
    bout = duel({"s": 19}, {"w": 18}).do(BLOW, ARM, 1, 2)
    assert [each.number for each in bout.of(ev.CriticalTaken)] == [10]


def critical(roll, number, *dice, b=None):
    """A duel after a blow that gives `b` this critical."""
    wounds = 4 * ((number - 1) // 4 + 2)
    return duel({"s": wounds + 2}, {"w": 20, **(b or {})}).do(
        BLOW, roll, 1, (number - 1) % 4 + 1, *dice
    )


def test_death_insanity_and_fate():
    bout = critical(HEAD, 15, b={"sheet": {"fate": 1}})
    assert (bout["b"].status, bout["b"].insanity_gained) == ("dead", 1)
    assert (bout.do(do.SpendFate("b"))["b"].status, bout["b"].fate) == ("out", 0)
    assert critical(HEAD, 15, b={"sheet": {"npc": True}})["b"].insanity_gained == 0


def test_the_dying_die_unless_treated():
    bout = critical(HEAD, 12, 1).do(do.NextRound())
    assert bout["b"].status == "dying"
    assert bout.until("a").do(do.Pass("a")).do(do.NextRound())["b"].status == "dead"
    assert critical(HEAD, 12, 1).do(do.Treat("b", forced=True))["b"].status == "out"


def test_bleeding_gives_no_critical_and_ends_the_fight_at_the_last_mark():
    bout = critical(ARM, 11)
    assert (bout["b"].weapon, bout["b"].bleeding) == (None, ("1",))
    while bout["b"].status == "fighting":
        bout.do(do.Pass(bout.state.acting[0]) if bout.state.acting else do.NextRound())
        assert not bout.of(ev.CriticalTaken)
    assert (bout["b"].wounds, bout.state.round) == (0, 5)


@pytest.mark.parametrize(("is_tended", "status"), [(False, "dead"), (True, "out")])
def test_one_who_bleeds_past_the_last_mark_dies_a_round_later(is_tended, status):
    bout = critical(LEG, 11).until_the_end().do(do.NextRound(), 4).until_the_end()
    bout.do(do.NextRound(), 1).until_the_end()
    assert (bout["b"].wounds, bout["b"].status) == (-1, "dying")
    if is_tended:
        bout.do(do.Treat("b", forced=True))
    assert bout.do(do.NextRound(), *[1] * (not is_tended))["b"].status == status


def test_a_useless_arm_means_the_off_hand():
    bout = critical(ARM, 4).do(do.Ready("b", 0))
    assert total(plan_attack(bout.state, Attack("b", "a")).chance) == 20


def test_timed_states_last_whole_rounds():
    bout = critical(HEAD, 5, 2)
    assert bout.until("b").state.round == 3


def test_the_prone_are_hit_without_a_roll_and_doubly():
    bout = critical(HEAD, 6, 1, b={"w": 20}).do(do.SetWounds("b", 20)).until("a")
    assert bout.do(BLOW, 60, 1, 1)["b"].status == "out"
    assert bout.of(ev.Damaged)[0].wounds == 2 * (14 + 1 - 3)


def test_a_failed_test_and_a_lasting_injury_change_the_next_round():
    bout = critical(LEG, 5, 31, 2, 99)
    assert bout["b"].suffers(bout.state.now) == {"down", "parry_only"}
    assert (bout["b"].weapon, bout.do(do.NextRound())["b"].slots[0].phase) == (None, 15)


def test_a_minion_is_out_at_zero_without_a_critical():
    bout = duel(b={"w": 7, "options": {"minion": True}}).do(BLOW, BODY, 7)
    assert (bout["b"].status, bout.of(ev.CriticalTaken)) == ("out", [])


def text_example():
    return Bout(
        fighter("E", i=65, a=3, w=200, options={"defence": "ask"}),
        fighter("orc", 1, -1, "SW", side="foes"),
        fighter(
            "troll",
            -1,
            -2,
            "S",
            side="foes",
            a=3,
            w=200,
            sheet={"size": "large"},
            options={"defence": "ask"},
        ),
    )


def test_the_order_of_the_texts_example():
    bout, order = text_example(), []
    while acting := bout.state.acting:
        order.append((bout.state.phase, *acting))
        for label in acting:
            bout.do(do.Pass(label))
    assert order == [
        (65, "E"),
        (43, "E"),
        (30, "orc", "troll"),
        (21, "E"),
        (20, "troll"),
        (10, "troll"),
    ]


def test_a_parry_cancels_the_next_attack():
    bout = text_example().do(Attack("E", "troll"), BODY, 1, "parry", 99)
    assert [slot.phase for slot in bout["troll"].slots if slot.use == "open"] == [20, 10]
    bout.until("orc").do(Attack("orc", "E"), BODY, 1, "parry", 99)
    assert (bout.state.phase, bout.state.acting) == (20, ["troll"])
    assert not bout.do(Attack("troll", "E"), BODY, 1).of(ev.Spent)[1:]


def test_tied_fighters_all_strike_even_once_felled():
    frail = {"w": 1, "side": "them", "options": {"minion": True, "defence": "parry"}}
    bout = Bout(
        fighter("a", w=200), fighter("b", 0, -1, "S", **frail), fighter("c", 1, -1, "SW", **frail)
    )
    bout.do(BLOW, BODY, 7)
    assert (bout["b"].status, bout.state.acting) == ("out", ["b", "c"])
    bout.do(Attack("b", "a"), BODY, 2).do(Attack("c", "a"), BODY, 3)
    assert (bout["a"].lost, bout.state.phase) == (5, None)


def test_joining_waiting_and_fleeing_mid_round():
    bout = duel().do(do.Wait("a"))
    assert (bout.state.phase, bout["a"].slots[0].phase) == (30, 29)
    bout.do(do.Join((fighter("c", 5, 5, i=60, a=2),)))
    assert ([slot.use for slot in bout["c"].slots], bout.state.acting) == (
        ["lost", "open"],
        ["b", "c"],
    )
    assert bout.do(do.Flee("c")).do(do.Leave("b")).state.acting == ["a"]


def test_the_hidden_take_no_part_until_revealed():
    bout = duel(b={"options": {"hidden": True}})
    assert (bout["b"].slots, bout.state.engagement("a").faces) == ((), ())
    assert bout.do(do.Reveal("b")).do(do.Pass("a")).state.acting == ["b"]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Attack("b", "a"), "does not act"),
        (Attack("a", "far"), "out of reach, 10 yards"),
        (Attack("a", "rear"), "behind"),
        (do.Move("a", 0, -1, "N"), "taken by b"),
        (do.NextRound(), "not over"),
        (do.Reload("a"), "no unloaded weapon"),
        (do.SpendFate("a"), "fate point saves"),
    ],
)
def test_refusals(action, words):
    bout = Bout(
        fighter("a", i=60), fighter("b", 0, -1), fighter("far", 5, 0), fighter("rear", 0, 1)
    )
    with pytest.raises(InputError, match=words):
        bout.do(action)


def shooting(weapon, gear=(), y=-3, a=None, **rulings):
    return duel({"gear": [weapon], "bs": 40, **(a or {})}, {"gear": gear, "i": 0}, y=y, **rulings)


@pytest.mark.parametrize(
    ("weapon", "squares", "worn", "rulings", "wounds"),
    [
        (launcher("bow", 7, short=32, long=64, extreme=300), 33, MAIL, {}, 5),
        (launcher("bow", 7, short=32, long=64, extreme=300), 33, PLATE, {}, 0),
        (
            launcher("bow", 7, short=32, long=64, extreme=300),
            33,
            PLATE,
            {"plate_vs_missiles": "armour-only"},
            4,
        ),
        (launcher("crossbow", 8, short=32, long=64, extreme=300), 32, PLATE, {}, 6),
    ],
)
def test_missile_damage(weapon, squares, worn, rulings, wounds):
    assert shooting(weapon, [worn], -squares, **rulings).do(BLOW, BODY, 4)["b"].lost == wounds


@pytest.mark.parametrize(
    ("weapon", "dice", "wounds", "whole"),
    [
        (launcher("bow", 6), (40, 3), 14, True),
        (launcher("bow", 6), (41,), 11, False),
        (launcher("crossbow", 8), (41,), 13, True),
    ],
)
def test_a_natural_eight_may_break_a_bow(weapon, dice, wounds, whole):
    bout = shooting(weapon).do(BLOW, BODY, 8, *dice)
    assert (bout["b"].lost, bout["a"].character.gear[0].count) == (wounds, whole)
    assert whole or not any("ready" in line for line in bout.log)


def shots_by_round(weapon, attacks, rounds, loaded=True):
    bout, shots = shooting(weapon, a={"a": attacks, "options": {"loaded": loaded}}), [0] * rounds
    while bout.until("a").state.round <= rounds:
        volley = (
            2 if weapon.missile.type == "repeater" and bout["a"].loadings[0].magazine > 1 else 1
        )
        for action, dice in ((BLOW, [100] * volley), (do.Reload("a"), []), (do.Pass("a"), [])):
            with suppress(InputError):
                shots[bout.state.round - 1] += len(bout.do(action, *dice).of(ev.Tested))
                break
    return shots


def test_rates_of_fire():
    assert [shots_by_round(launcher("bow", 6), attacks, 1)[0] for attacks in (1, 2, 3, 4)] == [
        1,
        1,
        2,
        3,
    ]
    assert shots_by_round(launcher("crossbow", 8), 3, 4, loaded=False) == [1, 2, 1, 2]
    assert shots_by_round(launcher("crossbow", 8), 1, 4, loaded=False) == [0, 1, 0, 1]
    assert shots_by_round(launcher("repeater", 6), 3, 6) == [4, 2, 4, 0, 0, 4]
    assert shots_by_round(launcher("repeater", 6, ammunition=3), 3, 2) == [3, 0]
    assert shots_by_round(launcher("other", 3, reload=2), 2, 4) == [1, 0, 1, 0]


def test_an_archer_who_passes_his_first_phase_still_shoots_twice():
    bout = shooting(launcher("bow", 6), a={"a": 3}).do(do.Pass("a")).do(BLOW, 100).do(BLOW, 100)
    assert bout["a"].shots == 2


@pytest.mark.parametrize(
    ("bout", "words"),
    [
        (lambda: shooting(launcher("bow", 6, short=None)), "no ranges"),
        (lambda: shooting(launcher("bow", 6, short=2)), "out of reach"),
        (lambda: shooting(launcher("bow", 6), a={"sheet": {"injuries": (MAIMED,)}}), "two arms"),
        (lambda: duel(facing="S", y=1), "behind"),
    ],
)
def test_a_refused_attack_can_be_forced(bout, words):
    with pytest.raises(RuleError, match=words):
        bout().do(BLOW)
    forced = bout().do(replace(BLOW, forced=True), 100)
    assert (len(forced.of(ev.Overruled)), len(forced.of(ev.Tested))) == (1, 1)


def test_write_back_adds_to_what_the_sheet_has_become():
    bout = shooting(launcher("bow", 6, ammunition=20)).do(BLOW, 100).do(do.SetWounds("a", 6))
    sheet = replace(
        bout["a"].entry.character, wounds_lost=1, gear=(SWORD, launcher("bow", 6, ammunition=30))
    )
    after = written_back(sheet, bout["a"])
    assert (after.wounds_lost, after.gear[1].missile.ammunition) == (5, 29)


def test_real_dice_are_asked_one_by_one_and_an_override_keeps_the_rest():
    state, known = duel().state, []
    for purpose, value in (("hit", BODY), ("damage", 5)):
        with pytest.raises(UnansweredError) as asked:
            play(state, BLOW, TableReferee(Random(0), known, lambda _: True))
        assert asked.value.question.blank.purpose == purpose
        known.append(replace(asked.value.question.blank, value=value))
    referee = TableReferee(Random(0), known, lambda _: True)
    assert play(state, BLOW, referee).state["b"].lost == 5
    changed = [*referee.answers[:-1], overridden(referee.answers[-1], 9)]
    assert play(state, BLOW, TableReferee(Random(0), changed, lambda _: True)).state["b"].lost == 9
    with pytest.raises(InputError, match="from 1 to 8"):
        overridden(known[1], 9)


def random_action(state, random):
    labels = list(state.fighters)
    who, other = random.choice(state.acting or labels), random.choice(labels)
    here = state[other].stance
    return random.choice(
        [
            *[Attack(who, other, random.choice([None, "head", "right-arm"]), modifier=40)] * 9,
            *[
                do.Move(
                    who,
                    here.x + random.randint(-1, 1),
                    here.y + random.randint(-1, 1),
                    random.choice(FACINGS),
                )
            ]
            * 2,
            *(kind(who) for kind in (do.Pass, do.Wait, do.Reload)),
            *(kind(other) for kind in (do.Reveal, do.Treat, do.SpendFate)),
            do.Ready(who, random.randrange(4)),
            do.NextRound(),
        ]
    )


@given(st.integers())
def test_any_fight_replays_from_its_file_to_the_same_state(seed):
    random = Random(seed)
    scene = next(each for each in example_documents() if isinstance(each, Encounter))
    fight = begun(
        replace(scene, fighters=tuple(replace(each, defence="parry") for each in scene.fighters))
    )
    state, turns = chronicle_of(fight).state, list(fight.turns)
    for _ in range(120):
        action, referee = random_action(state, random), TableReferee(random, (), lambda _: False)
        with suppress(InputError):
            flow = play(state, action, referee)
            state = flow.state
            turns.append(
                Turn(action=action, answers=tuple(referee.answers), events=tuple(flow.events))
            )
        assert (state.phase is None) != bool(state.acting)
    reading = read_json(encode(replace(fight, turns=tuple(turns))).decode())
    chronicle = chronicle_of(reading.document)
    assert (chronicle.state, reading.warnings) == (state, ())
    assert not any("{" in line.text for line in chronicle.log)


def test_a_log_that_does_not_add_up_is_refused():
    data = json.loads(encode(begun(encounter(fighter("a")))))
    data["turns"][0]["events"][1]["fighter"] = "nobody"
    with pytest.raises(InputError, match=r"turns\[0\]: This turn does not follow"):
        read_json(json.dumps(data))


@pytest.mark.parametrize("number", [11, 12, 14])
def test_a_lost_foot_or_leg_halves_m_for_good(number):
    injuries = injuries_from(Tables().criticals[f"leg-{number}"], "left-leg")
    sheet = rested(character(injuries=injuries), Rest(care=True))
    assert ([each.permanent for each in injuries], derive(sheet)["m"]) == ([True], 2)


@pytest.mark.parametrize(("roll", "words"), [(30, "cannot act"), (31, "cannot walk")])
def test_a_hurt_spine_is_listed_once_and_keeps_him_down_in_the_next_fight(roll, words):
    hurt = critical(BODY, 12, roll)["b"]
    sheet = written_back(hurt.entry.character, hurt)
    (injury,) = sheet.injuries
    assert words in injury_details(injury) and "99" not in injury_details(injury)

    def acts(sheet):
        return "b" in Bout(replace(fighter("b"), character=sheet)).state.acting

    assert not acts(sheet)
    assert acts(rested(sheet, Rest(care=True), treated_on=1))
    tended = critical(BODY, 12, roll).do(do.Treat("b", forced=True))["b"]
    assert acts(written_back(tended.entry.character, tended))
