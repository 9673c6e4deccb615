from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.recruiting import Ground, RecruitOptions, recruits
from escarmouche.warhammer.fight.options import open_actions
from support.fights import Bout, fighter
from support.files import document


def test_only_what_a_fighter_can_do_is_offered():
    bout = Bout(fighter("a", i=50), fighter("b", y=1, i=20, sheet={"fate": 1}))
    assert open_actions(bout.state, "a") == {do.Wait, do.Pass, do.Flee, do.Leave}
    bout.do(do.SetCondition("b", "prone", True))
    assert open_actions(bout.state, "b") == {do.Treat, do.Leave}
    bout.do(do.SetStatus("b", "dead"))
    assert open_actions(bout.state, "b") == {do.SpendFate, do.Leave}


def test_only_one_recruit_stands_for_a_sheet_and_each_has_a_square():
    hero, empty = document("ronark"), Ground([], [], frozenset({(0, 1)}), (0, 0))
    (first,) = recruits(hero, RecruitOptions(), empty, "id")
    ground = Ground([first], [first.stance], empty.obstacles, (0, 0))
    everyone = (first, *recruits(hero, RecruitOptions(count=2), ground, "id"))
    assert [(each.label, each.sheet, each.side) for each in everyone] == [
        ("Ronark", "id", "Heroes"),
        ("Ronark 2", "", "Heroes"),
        ("Ronark 3", "", "Heroes"),
    ]
    assert len({(each.x, each.y) for each in everyone} - empty.obstacles) == 3
