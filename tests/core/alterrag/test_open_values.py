"""What a card shows is applied, and a verdict never rests on what it does not show."""

import json
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.alterrag.catalogue.cards import (
    equipment,
    figure_values,
    lone_figure,
    without_authors_notes,
)
from escarmouche.alterrag.catalogue.deduction import deduced
from escarmouche.alterrag.catalogue.entries import Text
from escarmouche.alterrag.catalogue.open_values import (
    answered,
    choices_for,
    open_topics,
    with_profiles_answered,
)
from escarmouche.alterrag.catalogue.profiles import Faction, Option
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army_wide import army_groups, keeping_choices, with_army_choice
from escarmouche.alterrag.lists.figures import wound_levels
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.lists.unit_totals import muster
from escarmouche.alterrag.repairs.search import make_legal, spend_the_rest
from escarmouche.alterrag.tournament.answering import after_answering
from escarmouche.alterrag.tournament.checking import judge_at
from escarmouche.alterrag.tournament.event import Event, with_faction
from escarmouche.exchange.answer_sheets import answer_sheet
from escarmouche.exchange.reading import read_file
from escarmouche.reports.alterrag.army_text import army_text
from support import ruled_catalogue as cat
from support.builders import army, line, profile, unit
from support.libraries import contents
from support.real_armies import ARMIES, figures, real, real_faction


def imported(name="Guard", cost=15, movement=10, **fields):
    card = profile(name, cost, movement=movement, assumed=("size", "rank"), **fields)
    return deduced(card, is_new=True)


def codes(made):
    return [each.code for each in judge(made).violations]


def shock(*lines, formation="standard"):
    return unit(*lines, role="shock", formation=formation)


GUARD, TIGER = imported(), imported("Tiger", 60, 15)
CORE = unit(line(GUARD, 10))


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (imported(), {"size": "normal", "status": "troop", "assumed": ()}),
        (imported(cost=30), {"assumed": ("size",)}),
        (imported(cost=90, status="character"), {"commander": False, "assumed": ()}),
        (imported(movement=None), {"assumed": ("size", "rank", "cavalry")}),
        (imported(abilities=("War-horse",)), {"cavalry": True, "size": "large", "assumed": ()}),
        (imported("Hog rider", 25, 12.5), {"cavalry": True, "assumed": ()}),
        (imported("Errant knight", 43, 17.5), {"cavalry": True}),
        (imported("Knight templar", 26), {"cavalry": False}),
        (imported(abilities=("Fear, Large size",)), {"size": "large", "assumed": ("rank",)}),
        (imported(abilities=("Énorme/1",)), {"size": "very-large"}),
        (imported("Porte-étendard"), {"status": "independent"}),
        (imported(power=3), {"status": "independent"}),
        (imported("Gong", abilities=("Leadership/10",)), {"assumed": ("status",)}),
        (imported(status="character", abilities=("LEadership/12,5",)), {"commander": True}),
        (imported(abilities=("Structure Points/5",)), {"rank": "war-machine", "structure": 5}),
        (imported("Centaur (1) [Brutish charge]"), {"troop_type": "Centaur"}),
    ],
)
def test_what_a_card_shows(card, expected):
    assert {key: getattr(card, key) for key in expected} == expected


def test_a_profile_from_an_older_import_is_judged_like_a_new_one():
    old = profile("Rider", 40, movement=20, assumed=("size", "rank"))
    assert muster(army(shock(line(old, 4))))[0].might == 8


@pytest.mark.parametrize(
    ("others", "status", "topics"),
    [
        ([shock(line(TIGER, 5))], "not-checked", ["size"]),
        ([unit(line(TIGER), role="support", formation="dispersed")], "legal", []),
        ([unit(line(TIGER), role="support", formation="dispersed")] * 2, "not-checked", ["kind"]),
        ([shock(line(TIGER, 21))], "illegal", []),
        # One unit is too small unless it is very large, and the other too big if it is.
        ([shock(line(TIGER), formation="dispersed"), shock(line(TIGER, 7))], "illegal", []),
    ],
)
def test_only_what_matters_is_asked(others, status, topics):
    judgement = judge(army(CORE, CORE, *others))
    assert judgement.status == status
    assert [each.topic for each in judgement.deciding_questions] == topics


def all_answers(card):
    if not (topics := open_topics(card)):
        return [card]
    answers = list(choices_for(card, topics[0])) or [0, 40, 900]
    return [last for each in answers for last in all_answers(answered(card, topics[0], each))]


def random_list(random, cards):
    plain = [each for each in cards if not each.assumed and each.cost and not each.rules[0].hidden]
    troops = [each for each in plain if editing.comes_in_ranks(each) and each.cost < 20]
    units = [unit(figures(random.choice(troops).name, 14)) for _ in range(3)]
    doubtful = random.sample([each for each in cards if each.assumed], 2)
    for _ in range(random.randint(1, 3)):
        lines = [figures(random.choice(doubtful).name, random.choice([1, 1, 2, 3, 5]))]
        if random.random() < 0.3:
            lines.append(
                figures(random.choice(doubtful + plain).name, leader=random.random() < 0.7)
            )
        role, formation = (
            random.choice(["shock", "support"]),
            random.choice(["standard", "dispersed"]),
        )
        units.append(unit(*lines, role=role, formation=formation))
    return army(*units, budget=random.choice([1000, 1500]))


@pytest.mark.parametrize("name", ARMIES)
def test_no_verdict_changes_with_any_answer(name):
    random, seen = Random(name), set()
    for _ in range(60):
        made = random_list(random, real_faction(name).profiles)
        status = judge(made).status
        ways = list(product(*map(all_answers, made.profiles)))
        verdicts = {
            judge(replace(made, profiles=cards)).status
            for cards in random.sample(ways, min(len(ways), 40))
        }
        assert verdicts == {status} or status == "not-checked"
        assert "not-checked" not in verdicts
        seen.add(status)
    assert len(seen) > 1


def test_a_repair_holds_under_every_answer():
    made = army(
        CORE, unit(line(GUARD, 70)), unit(line(TIGER), role="support", formation="dispersed")
    )
    repairs = make_legal(made)
    assert repairs
    for repair in (*repairs, *spend_the_rest(repairs[0].army, [TIGER])):
        assert judge(repair.army).is_legal


def test_repairs_differ_and_spare_the_general():
    general = line(profile("General", 200, status="character", commander=True))
    troops = [unit(line(profile(f"Troop {n}", 15 + n), 20)) for n in range(4)]
    made = army(*troops, unit(line(GUARD, 20), general), budget=1500)
    repairs = make_legal(made)
    assert len(repairs) == 3
    assert len({frozenset(set(made.units) - set(each.army.units)) for each in repairs}) == 3
    assert all("General" in str(each.army.units) for each in repairs)


def test_a_character_is_unique_and_a_machine_is_never_core():
    hero = profile("Hero", 20, status="character")
    assert codes(army(unit(line(GUARD, 10), line(hero, 2)), CORE)) == ["catalogue-limit"]
    assert codes(army(unit(line(profile("Gun", rank="war-machine"), 10)), CORE)) == [
        "role-not-allowed"
    ]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([("shock", [("Errant knight", 3)])] * 2, ["cavalry-type-limit"]),
        ([("shock", [("Mounted knight of the lion", 4)])], []),
        ([("core", [("Standard-bearer of Alahan", 10)])], ["too-many-independents"]),
        ([("core", [("Ballista of the Lion", 10)])], ["role-not-allowed"]),
        (
            [("shock", [(f"Thallion rider ({each})", 3)]) for each in ("Judge", "Vigilante")],
            ["cavalry-type-limit"],
        ),
        ([("core", [("Griffin conscript", 20)])], []),
    ],
)
def test_real_units_at_1000(others, expected):
    core = unit(figures("Guard of Alahan", 10))
    units = (unit(*(figures(*each) for each in lines), role=role) for role, lines in others)
    assert codes(army(core, core, *units)) == expected


def with_lions(*lines):
    core = figures("Guard of Alahan", 10)
    return army(unit(core, *lines), unit(core))


def test_a_real_commander_heads_his_unit():
    made = with_lions(figures("Arkhos, templar commander"), figures("Guard of Alahan", leader=True))
    assert codes(made) == ["several-leaders"]


def test_a_missing_price_is_asked(cli, tmp_path):
    api.save(with_lions(figures("The red lioness (2nd) [foot]")), path := tmp_path / "list.json")
    (found,) = json.loads(cli("check", path, "--json").out)
    assert found["verdict"] == "not-checked"
    assert [each["field"] for each in found["questions"]] == ["cost"]


def test_spells_stay_within_a_magicians_power_and_paths():
    def sardar(*names):
        options = tuple(each for each in real("Sardar the pure").options if each.name in names)
        assert len(options) == len(names)
        return with_lions(figures("Sardar the pure", options=options))

    assert judge(sardar("Freccia di Mana")).is_legal
    assert codes(sardar("Danza Macabra")) == ["option-limit"]
    assert "but has 10" in str(
        judge(sardar("Evoca Elementale Maggiore", "Evoca Marionette", "Danza Macabra"))
        .violations[0]
        .message
    )


def test_every_real_shooter_but_the_crews_prints_a_range():
    for card in real_faction("Akkylannie Griffins").profiles:
        if card.aim is not None and "servant" not in card.name:
            assert " cm" in " ".join(equipment(lone_figure(card))).replace("\u00a0", " "), card.name
    assert wound_levels(lone_figure(real("Griffin bombard"))).value == 5
    assert "Sacred weapons" in lone_figure(real("Paladin of Alahan (1)")).card.abilities


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Sword: +1 INI", ("4*", "5")),
        ("Masse FOR +2", ("3", "7*")),
        ("Axe (+1 INI/−1 STR)", ("4*", "4*")),
        ("Lance: +2 STR when charging", ("3", "5")),
    ],
)
def test_an_option_changes_the_value_that_it_names(name, expected):
    card = profile(initiative=3, strength=5)
    values = figure_values(muster(army(unit(line(card, options=(Option(name, 1),)))))[0].figures[0])
    assert (values["ini"], values["str"]) == expected


def test_a_catalogues_own_notes_are_no_rules():
    assert without_authors_notes(Text(name="_ ATTENTION: BUGS", text="Many")) is None
    assert without_authors_notes(Text(name="Mandate", text="TODO")) is None
    assert (
        without_authors_notes(Text(name="Censer", text="TODO: check\nIt burns.")).text
        == "It burns."
    )


def griffins():
    return army(unit(figures("Griffin spearman", 10)), unit(figures("Griffin duellist", 10)))


def test_a_crusade_is_the_armys_and_survives_its_text(tmp_path, cli):
    (group,) = army_groups(griffins().profiles)
    made = with_army_choice(griffins(), group, "Temple of North")
    assert (judge(griffins()).total, judge(made).total) == (200, 220)
    (path := tmp_path / "list.txt").write_text(army_text(made), encoding="utf-8")
    api.save(
        with_faction(Event(name="Open", budget=1000), real_faction(ARMIES[1])), tmp_path / "e.json"
    )
    (found,) = json.loads(cli("check", path, "--event", tmp_path / "e.json", "--json").out)
    assert (found["verdict"], found["total"]) == ("legal", 220)


def test_a_crusade_that_one_unit_named_stays_when_it_is_benched():
    named = replace(griffins().units[0].members[0], options=(Option("Temple of North", 0),))
    made = editing.with_member(griffins(), 0, 0, named)
    assert judge(keeping_choices(made, editing.benched(made, 0))).total == 110


def test_the_organisers_answer_outranks_a_players():
    made = army(CORE, CORE, shock(line(TIGER, 7)))
    (question,) = judge(made).questions
    his = after_answering({"list": made}, question, "large")["list"]
    for event in (
        Event(name="Open", budget=1000),
        with_faction(Event(name="Open", budget=1000), Faction(name="Dirz", profiles=made.profiles)),
    ):
        assert judge_at(event, made).status == "not-checked"
        terms = after_answering({"event": event}, question, "very-large")["event"].terms
        assert [each.code for each in judge_at(terms, his).violations] == ["might-range"]


def test_an_event_sets_the_roles_and_the_armys_type():
    faction = Faction(name="Town", profiles=(replace(GUARD, role="core"),))
    event = with_faction(Event(name="Open", budget=1000), faction)
    assert judge_at(event, army(CORE, CORE)).is_legal
    horde = judge_at(event, army(CORE, CORE, army_type="horde"))
    assert [each.code for each in horde.violations] == ["army-type"]


def test_a_clubs_answers_have_no_figures_and_survive_an_update(tmp_path, cli):
    def bring(path, *flags):
        assert cli("--library", tmp_path / "l.sqlite", "import", path, *flags).status == 0
        (held,) = contents(tmp_path / "l.sqlite").values()
        return held.document.profiles[1]

    faction = cat.imported(tmp_path, "Hills", cat.HILLS)
    question = judge(army(shock(line(faction.profiles[1], 5)))).questions[0]
    sheet = answer_sheet(after_answering({"it": faction}, question, "large")["it"])
    assert json.loads(sheet)["profiles"] == [
        {"id": "Hill troll card", "name": "Hill troll", "size": "large"}
    ]
    (tmp_path / "answers.json").write_bytes(sheet)
    assert bring(tmp_path / "Hills.cat").assumed == ("size",)
    assert bring(tmp_path / "answers.json").size == "large"
    dearer = cat.write_catalogue(tmp_path, "Hills", [cat.HILLS[0], cat.model("Hill troll", 60)])
    troll = bring(dearer, "--replace")
    assert (troll.cost, troll.size, troll.assumed) == (60, "large", ())


def test_a_collective_option_is_for_all_or_none(tmp_path):
    trooper = cat.model("Trooper", 10, cat.option("Pike", 1, cat.ONE, collective="true"))
    (card,) = cat.imported(
        tmp_path, "Town", [cat.option("Squad", 0, trooper, kind="unit")]
    ).profiles
    armed = line(card, 10, options=card.options)
    assert codes(army(unit(armed), unit(line(card, 10)))) == []
    assert codes(army(unit(armed, line(card, 2)), unit(armed))) == ["option-limit"]


def test_a_condition_on_nothing_in_particular_never_holds(tmp_path):
    dearer = cat.when("increment", "points", 5, "atLeast", 1, "")
    (card,) = cat.imported(tmp_path, "Town", [cat.model("Trooper", 10, dearer)]).profiles
    assert judge(army(unit(line(card, 10)))).total == 100


def test_an_unread_price_rule_leaves_even_an_excess_to_confirm(tmp_path):
    half = cat.tag("modifier", type="divide", field="points", value=2)
    (card,) = read_file(
        cat.write_catalogue(tmp_path, "Odd", [cat.model("Twin", 20, half)])
    ).document.profiles
    made = army(unit(line(card, 30)), unit(line(card, 30)))
    assert judge(made).status == "not-checked"
    settled = after_answering({"it": made}, judge(made).questions[0], "ignore")["it"]
    assert codes(settled) == ["over-budget"]


@pytest.mark.parametrize("name", ["Goblin knight on rat", "Razorback lancer", "Horse eater"])
def test_a_slow_figure_whose_name_suggests_a_mount_is_asked_about(name):
    assert "kind" in open_topics(imported(name, movement=12.5))


def test_a_musician_may_be_known_by_his_ability():
    assert imported("Goblin horn", abilities=("Musician",)).status == "independent"


def test_an_organisers_answer_outlasts_a_refresh_of_the_faction():
    faction = Faction(name="Wood", profiles=(imported("Hunter", 40),))
    event = with_faction(Event(name="Open", budget=1000), faction)
    event = replace(event, profiles=(answered(event.profiles[0], "size", "large"),))
    (card,) = with_faction(event, faction).profiles
    assert (card.size, "size" in card.assumed) == ("large", False)


def test_a_clubs_answers_reach_an_event(cli, tmp_path):
    faction = Faction(name="Wood", profiles=(imported("Hunter", 40),))
    api.save(faction, tmp_path / "wood.json")
    api.save(with_faction(Event(name="Open", budget=1000), faction), tmp_path / "open.json")
    known = with_profiles_answered(faction, [answered(faction.profiles[0], "size", "large")])
    (tmp_path / "answers.json").write_bytes(answer_sheet(known))
    for name in ("wood", "open", "answers"):
        assert cli("import", tmp_path / f"{name}.json").status == 0
    cli("export", tmp_path / "out")
    assert api.load(tmp_path / "out" / "Open.json").profiles[0].size == "large"
