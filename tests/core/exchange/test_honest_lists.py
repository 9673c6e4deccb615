"""Lists as players send them, and catalogues as they are downloaded."""

import json
import zipfile
from random import Random

import pytest

from escarmouche import api
from escarmouche.alterrag.catalogue.deduction import deduced
from escarmouche.alterrag.catalogue.entries import POINTS
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.lists.outfits import appraise
from escarmouche.alterrag.tournament.event import Event, Player, Submission, with_faction
from escarmouche.alterrag.tournament.verdicts import fielded_faction, verdict_on
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.recognition import sources_in_text
from escarmouche.reports.alterrag.event import reply
from support import ruled_catalogue
from support.builders import army, profile, unit
from support.files import DATA
from support.real_armies import ARMIES, figures, real_faction

MARSH = DATA / "marsh"
TOWN = with_faction(
    Event(name="Open", budget=1000),
    Faction(name="Town", profiles=(profile("Halberdier", 11), profile("Archer", 12))),
)


def sent(text):
    return Submission(file="list.txt", written=sources_in_text(text)[0].written)


@pytest.mark.parametrize(
    ("name", "verdict", "total"),
    [
        ("nr-over-budget.txt", "illegal", 214),
        ("typed-implied-child.txt", "illegal", 214),
        ("nr-nested-option.txt", "legal", 195),
        ("bs-nested-option.txt", "legal", 194),
        ("nr-two-word-currency.txt", "legal", 180),
        ("bs-counted-option.txt", "legal", 188),
        ("roster-counted-option.json", "legal", 188),
        ("bs-comma-name.txt", "legal", 189),
        ("bs-plural-unit.txt", "legal", 180),
    ],
)
def test_an_export_is_judged_at_its_own_total(cli, name, verdict, total):
    (found,) = json.loads(
        cli("check", MARSH / name, "--event", MARSH / "marsh-event.json", "--json").out
    )
    assert (found["verdict"], found["total"]) == (verdict, total)


def test_new_recruits_title_and_total_are_read():
    written = sent((MARSH / "nr-hyphen-faction.txt").read_text("utf-8")).written
    assert (written.faction, written.name, written.budget, written.total) == (
        "Marsh-Folk",
        "Dawn patrol",
        200,
        140,
    )


@pytest.mark.parametrize("total", [170, 195])
def test_another_total_than_the_senders_is_to_confirm(total):
    text = (MARSH / "nr-two-word-currency.txt").read_text("utf-8").replace("180", str(total))
    verdict = verdict_on(sent(text), api.load(MARSH / "marsh-event.json"))
    assert (verdict.status, f"{total} AP" in verdict.doubt) == ("not-checked", True)


def test_a_limit_on_a_model_or_unit_binds():
    event = with_faction(
        Event(name="Cup", budget=200), read_file(MARSH / "scope-model-or-unit.cat").document
    )
    verdict = verdict_on(sent((MARSH / "scope-model-or-unit-list.txt").read_text("utf-8")), event)
    assert [each.code for each in verdict.breaches] == ["option-limit"]


def test_a_second_currency_is_no_price():
    assert judge(read_file(MARSH / "second-currency.ros").document).total == 60


def test_a_short_windows_file_keeps_its_accents_and_its_spaces():
    assert read_file(MARSH / "geant-cp1252.csv").document.profiles[0].name == "Géant"
    assert read_file(MARSH / "nbsp-list-cp1252.txt").document.budget == 1000


def test_a_script_hears_of_a_misspelt_key():
    with pytest.warns(UserWarning, match="option"):
        found = api.check(api.load(MARSH / "misspelt-key.json"))
    assert (found["verdict"], "option" in found["warnings"][0]) == ("not-checked", True)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("20 Halberdier + meneur", [19, 1]),
        ("20 Halberdier + meneur : 230 PA", [19, 1]),
        ("20 Halberdier + meneur : 241 PA", [20, 1]),
        ("20 Halberdier (220 PA) + meneur (10 PA)", [19, 1]),
        ("20 Halberdier + 1 meneur", [20, 1]),
        ("20 Halberdier dont 1 meneur @ 230", [19, 1]),
        ("20 x Halberdier (including a leader): 230 pts", [19, 1]),
    ],
)
def test_a_leader_is_read_on_his_units_line(text, counts):
    verdict = verdict_on(sent(f"Ma liste\n{text}\n6 Archer (soutien) : 72 PA"), TOWN)
    halberds, archers = verdict.army.units
    assert [(each.count, each.leader) for each in halberds.members] == list(
        zip(counts, (False, True), strict=True)
    )
    assert (verdict.status, archers.role) == ("legal", "support")


def test_a_list_with_no_prices_is_read():
    text = (
        "Town 1000 AP\n1. A (Core, Standard)\n10 x Halberdier\n2. B (Core, Standard)\n10 x Archer"
    )
    assert verdict_on(sent(text), TOWN).status == "legal"


def test_one_reply_names_every_unread_line_and_says_what_to_do():
    submission = sent("Ma liste\n20 Halberdeir\n10 Archr\n10 Goblin\net des trucs\n5 Halberdier")
    text = reply(TOWN, player := Player(name="Zoé", versions=(submission,)), "en")
    assert all(
        each in text for each in ("Halberdeir", "Archr", "Goblin", "des trucs", "To mend it")
    )
    assert fielded_faction(TOWN, player) == "Town"


def test_a_compulsory_choice_that_is_not_written_takes_its_free_default():
    event = with_faction(Event(name="Open", budget=1000), real_faction(ARMIES[1]))
    assert (
        verdict_on(sent("10 Veteran of the crusades\n20 Griffin conscript"), event).status
        == "legal"
    )


def test_figures_share_out_the_choices_of_a_group():
    event = with_faction(Event(name="Open", budget=1000), real_faction(ARMIES[1]))
    text = "++ Army ++\n10x Griffin conscript [110pts]: 6x Sword: +1 INI, 4x Mace: +2 STR"
    members = verdict_on(sent(text), event).army.units[0].members
    assert [(each.count, each.options[0].name) for each in members] == [
        (6, "Sword: +1 INI"),
        (4, "Mace: +2 STR"),
    ]


def price_of(pick):
    return sum(each.total * each.costs.get(POINTS, 0) for each in pick.walk())


def named(pick):
    count = f"{pick.total}x " * (pick.total > 1)
    return count + pick.offer.name + f" [{price_of(pick)} pts]" * bool(price_of(pick))


def in_brackets(pick):
    inner = ", ".join(map(in_brackets, pick.children))
    return named(pick) + f" ({inner})" * bool(inner)


def new_recruit_text(root):
    options = ", ".join(map(in_brackets, root.children))
    return f"# ++ Army ++ [{price_of(root)} pts]\n## Characters\n{named(root)}: {options}"


def battlescribe_text(root):
    def lines(pick, depth):
        leaves = ", ".join(named(each) for each in pick.children if not each.children)
        yield ". " * depth + named(pick) + f": {leaves}" * bool(leaves)
        for each in (each for each in pick.children if each.children):
            yield from lines(each, depth + 1)

    return "\n".join((f"++ Army [{price_of(root)}pts] ++", *lines(root, 0)))


def roster_text(root):
    def selection(pick, kind="upgrade"):
        cost = {"name": "pts", "value": pick.total * pick.costs.get(POINTS, 0)}
        inner = list(map(selection, pick.children))
        return {
            "name": pick.offer.name,
            "number": pick.total,
            "type": kind,
            "costs": [cost],
            "selections": inner,
        }

    return json.dumps({"roster": {"forces": [{"selections": [selection(root, "model")]}]}})


@pytest.mark.parametrize("write", [new_recruit_text, battlescribe_text, roster_text])
@pytest.mark.parametrize("name", ARMIES)
def test_real_options_come_back_from_an_export(name, write):
    faction, random = real_faction(name), Random(name)
    event = with_faction(Event(name="Open", budget=1000), faction)
    for card in random.sample(
        [each for each in faction.profiles if each.cost and each.options], 20
    ):
        offered = option_list(card)
        nested = [
            option for offer, option in offered.options.items() if offer.holder is not offered.root
        ]
        options = offered.completed((random.choice(nested or card.options),))
        made = army(unit(figures(card.name, options=options)))
        root = appraise(made).picks[0, 0]
        verdict = verdict_on(sent(write(root)), event)
        assert (verdict.doubt, verdict.judgement.total) == ("", judge(made).total), write(root)
        assert not [each for each in verdict.breaches if each.code.startswith("profile")], write(
            root
        )
        back = appraise(verdict.army).picks[0, 0]
        assert sorted(each.offer.name for each in back.walk()) == sorted(
            each.offer.name for each in root.walk()
        )


def as_json(element):
    values = {**element.attrib, **({"$text": element.text} if (element.text or "").strip() else {})}
    return values | {part.tag: list(map(as_json, part)) for part in element}


def test_a_json_catalogue_is_read_as_its_xml_twin(tmp_path):
    root = markup.parse((MARSH / "marsh.cat").read_text("utf-8"))
    (path := tmp_path / "marsh.json").write_text(json.dumps({"catalogue": as_json(root)}), "utf-8")
    assert read_file(path).document == read_file(MARSH / "marsh.cat").document


def test_a_download_imports_as_it_comes(tmp_path, cli):
    files = {
        "marsh.cat": (MARSH / "marsh.cat").read_bytes(),
        "README.md": b"# Marsh",
        "index.xml": b"<dataIndex/>",
        "logo.png": b"\0\1",
    }
    (folder := tmp_path / "main").mkdir()
    with zipfile.ZipFile(tmp_path / "marsh.bsr", "w") as archive:
        for name, content in files.items():
            archive.writestr(f"main/{name}", content)
            (folder / name).write_bytes(content)
    for path in (folder, tmp_path / "marsh.bsr"):
        found = json.loads(
            cli("--library", tmp_path / "l.sqlite", "import", path, "--dry-run", "--json").out
        )
        assert found["documents"] == ["Marsh-Folk"]
        assert sum("Passed over" in each for each in found["warnings"]) == 3


def judged(text, *cards):
    faction = Faction(name="Town", profiles=(*TOWN.profiles, *cards))
    return verdict_on(sent(text), with_faction(TOWN, faction))


TROOPS = "20 Halberdier\n20 Archer\n"
AUDE = profile("Aude", 95, status="character")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (f"General: Aude\n{TROOPS}", "not-checked"),
        (f"Aude\n{TROOPS}", "not-checked"),
        (f"Aude\n{TROOPS}1 Aude", "legal"),
        (f"Town\nPlayer: Anne\n{TROOPS}Aude\nBrand", "not-checked"),
    ],
)
def test_a_figure_without_a_count_is_never_dropped_from_a_legal_list(text, status):
    assert judged(text, AUDE).status == status


def test_a_role_that_an_open_size_decides_is_asked_about():
    ogre = deduced(profile("Ogre", 40, movement=10, assumed=("size",)), is_new=True)
    verdict = judged("20 Halberdier\n6 Ogre\n1 Aude (support)", ogre, AUDE)
    assert (verdict.status, [each.topic for each in verdict.questions]) == ("not-checked", ["size"])


def test_musicians_join_the_troops_above_them():
    drummer = profile("Drummer", 13, status="independent")
    verdict = judged("20 Halberdier\n1 Drummer\n20 Archer\n1 Drummer", drummer)
    assert (verdict.status, len(verdict.army.units)) == ("legal", 2)


@pytest.mark.parametrize(
    ("names", "status", "units"),
    [
        (["Halberdier"] * 20 + ["Archer"] * 20, "legal", 2),
        (["Halberdier", "Archer"] * 20, "legal", 2),
        (["Halberdier"] * 50 + ["Archer"] * 20, "not-checked", 2),
        (["Halberdier"] * 30, "not-checked", 1),
        (["Halberdier"] * 40 + ["Archer"] * 50, "illegal", 2),
    ],
)
def test_single_figures_of_an_export_make_units_that_are_not_held_against_it(names, status, units):
    verdict = judged("\n".join(["++ Army (Town) ++", "+ Troops +", *names]))
    assert (verdict.status, len(verdict.army.units)) == (status, units)


@pytest.mark.parametrize("option", ["Marsh hron [0]", "Cor des marais [5]"])
def test_an_option_that_the_faction_lacks_is_to_confirm(tmp_path, option):
    event = with_faction(Event(name="Open", budget=1000), ruled_catalogue.imported(tmp_path))
    verdict = verdict_on(sent(f"20 Reed spear\n19 Reed spear\n1 Mother Sedge\n{option}"), event)
    assert (verdict.status, "has no option" in verdict.reason) == ("not-checked", True)
