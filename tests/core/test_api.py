import pytest

from escarmouche import api
from support.fights import encounter, fighter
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
    from escarmouche.alterrag.play.record import Battle

    legion = api.load(DATA / "legion.json")
    battle = api.play(Battle(name="Ford", armies=(legion, legion)), {"is": "NextTurn"})
    assert "Turn" in " ".join(api.log(battle)) and len(battle.turns) == 1
