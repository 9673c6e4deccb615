import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.alterrag.play.record import Battle, chronicle_of
from support.battles import TROOP
from support.builders import army, line, unit
from support.fights import creature, encounter, fighter
from support.files import DATA


def test_derive_gives_what_the_command_shows(cli):
    assert (
        api.derive(api.load(DATA / "ronark.json"))
        == cli("show", DATA / "ronark.json", "--json").json
    )


def test_check_names_each_problem(cli):
    result = api.check(api.load(DATA / "faulty-horde.json"))
    expected = cli("check", DATA / "faulty-horde.json", "--json").json[0]["violations"]
    assert result["verdict"] == "illegal"
    assert [each["code"] for each in result["problems"]] == [each["code"] for each in expected]


def test_a_seed_repeats_an_action_and_a_choice_is_followed():
    defender = fighter("B", 0, 0, "S", options={"defence": "ask"})
    fight = api.begin(encounter(fighter("A", 0, 1, ws=100, i=50), defender))
    blow = {"action": "attack", "fighter": "A", "target": "B"}
    assert api.play(fight, blow, seed=4) == api.play(fight, blow, seed=4)
    logs = [" ".join(api.log(api.play(fight, blow, choices=each))) for each in ([], ["none"])]
    assert ["Parry (B)" in each for each in logs] == [True, False]
    with pytest.raises(api.InputError, match="no fighter called"):
        api.play(fight, blow | {"target": "C"})
    with pytest.raises(api.InputError, match=r"action\.target: This field is required"):
        api.play(fight, {"action": "attack", "fighter": "A"})


def test_a_battle_is_played_the_same_way():
    legion = api.load(DATA / "legion.json")
    battle = api.play(Battle(name="Ford", armies=(legion, legion)), {"is": "NextTurn"})
    assert "Turn" in " ".join(api.log(battle)) and len(battle.turns) == 1


def test_a_scripted_fight_tests_fear_even_for_a_side_with_real_dice():
    scene = encounter(fighter("A", 0, 1), creature("skeleton", 0, 0))
    scene = replace(scene, real_dice=tuple(each.side for each in scene.fighters))
    fight = api.begin(scene, seed=3)
    assert fight == api.begin(scene, seed=3)
    assert [each.purpose for each in fight.turns[0].answers] == ["fear"]


def test_a_number_of_the_rulebook_is_never_made_up_for_a_script():
    battle = Battle(name="Ford", armies=(army(unit(line(TROOP, 10))),) * 2)
    with pytest.raises(api.InputError, match="Answer from your rulebook"):
        api.play(battle, {"is": "Exchange", "target": 1})


def test_a_battle_plays_on_past_the_phases_with_nothing_to_choose():
    def phases(battle, count):
        for _ in range(count):
            battle = api.play_on(battle)
            yield chronicle_of(battle).state.phase

    battle = Battle(name="Ford", armies=(army(unit(line(TROOP, 10))),) * 2)
    assert list(phases(battle, 3)) == ["moves", "shots", "tactics"]
    battle = api.play(battle, {"is": "Engage", "target": 1})
    assert list(phases(battle, 4)) == ["moves", "shots", "melees", "tactics"]
    for _ in range(4):
        battle = api.play_on(battle)
    assert "A tie" in " ".join(api.log(battle))


def test_the_foes_play_on_until_a_hero_must_act():
    hero = fighter("A", 0, 1, i=5, w=30, sheet={"race": "human"}, options={"defence": "ask"})
    fight = api.begin(encounter(hero, creature("orc", 0, 0)), seed=1)
    fight = api.play_on(fight, seed=1, choices=["none"])
    assert (api.derive(fight)["acting"], len(fight.turns) > 1) == (["A"], True)
    assert api.play_on(fight) == fight


def test_a_script_may_go_back_to_an_earlier_fight_or_turn_to_another():
    def begun(wounds):
        hero = fighter("A", 0, 1, i=5, w=wounds, sheet={"race": "human"})
        return api.begin(encounter(hero, creature("orc", 0, 0)), seed=1)

    start, other = begun(30), begun(1)
    first = api.play_on(start, seed=1)
    assert api.play_on(start, seed=2) != first == api.play_on(start, seed=1)
    weak = api.play_on(other, seed=1)
    assert api.play_on(start, seed=1) == first and api.play_on(other, seed=1) == weak
