"""A catalogue's own rules, from its file to the verdict on a list."""

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue import hand_rules
from escarmouche.alterrag.catalogue.cards import lone_figure, weapon_text
from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.choosing import Choosing, profile_refusal
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.lists.supply import Supply
from escarmouche.alterrag.repairs.search import make_legal, spend_the_rest
from escarmouche.common.errors import InputError
from escarmouche.common.language import speaking
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.reading import read_file
from escarmouche.reports.alterrag.army_text import army_text
from support import imports
from support import ruled_catalogue as cat
from support.builders import army, line, unit
from support.files import pdf_pages, pdf_text


@pytest.fixture(scope="module")
def marsh(tmp_path_factory):
    return {each.name: each for each in cat.imported(tmp_path_factory.mktemp("marsh")).profiles}


def listed(*lines, **rulings):
    """Two legal core units of spears, with these lines in the first."""
    spear = lines[0][0]
    return army(unit(*lines), unit(line(spear, 10)), **rulings)


def codes(findings):
    return [each.code for each in findings if each.code != "profile-assumed"]


def said(made):
    judgement = judge(made)
    return " ".join(map(judgement.describe, (*judgement.violations, *judgement.warnings)))


def rows(made, place=(0, 0)):
    return {each.name: each for each in Choosing(made, place).rows}


def taking(made, name, number=1, place=(0, 0)):
    choosing = Choosing(made, place)
    return choosing.with_number(next(each for each in choosing.rows if each.name == name), number)[
        0
    ]


@pytest.mark.parametrize(
    ("name", "count", "ruling", "binds"),
    [
        ("Captain Rush", 2, "characters-and-options", True),
        ("Captain Rush", 2, "none", False),
        ("Fen archer", 7, "characters-and-options", False),
        ("Fen archer", 7, "all", True),
        ("Drowned man", 1, "characters-and-options", True),
        ("Drowned man", 1, "none", False),
    ],
)
def test_the_ruling_says_which_limits_bind(marsh, name, count, ruling, binds):
    made = listed(line(marsh["Reed spear"], 10), line(marsh[name], count), catalogue_limits=ruling)
    judgement = judge(made)
    assert codes(judgement.violations) == ["catalogue-limit"] * binds
    assert ("catalogue-limit" in codes(judgement.warnings)) != binds


def test_a_price_follows_the_rest_of_the_list(marsh):
    lines = line(marsh["Reed spear"], 10), line(marsh["Fen archer"], 5)
    assert judge(listed(*lines)).total == 200 + 5 * 14
    assert judge(listed(*lines, line(marsh["Captain Rush"]))).total == 200 + 5 * 12 + 50


def test_a_choice_takes_the_place_of_the_default(marsh):
    made = listed(line(marsh["Reed spear"], 10))
    assert (rows(made)["Wicker"].number, rows(made)["Oak"].number) == (1, 0)
    with pytest.raises(InputError, match="compulsory"):
        taking(made, "Wicker", 0)
    made = taking(made, "Oak")
    assert (rows(made)["Wicker"].number, rows(made)["Oak"].number) == (0, 1)
    assert (judge(made).total, judge(made).is_legal) == (220, True)


def test_a_counter_stops_at_its_maximum(marsh):
    made = taking(listed(line(marsh["Reed spear"], 10)), "Javelin", 2)
    assert (rows(made)["Javelin"].left, judge(made).total) == (1, 220)
    with pytest.raises(InputError, match="At most 3"):
        taking(made, "Javelin", 4)


def test_one_figure_steps_out_for_a_unique_option(marsh):
    made = taking(listed(line(marsh["Reed spear"], 10)), "Marsh horn")
    assert [(each.count, len(each.options)) for each in made.units[0].members] == [(9, 0), (1, 1)]
    assert str(rows(made, (1, 0))["Marsh horn"].refusal) == "At most 1 in the list, already taken"


def test_what_is_not_on_offer_says_what_it_needs(marsh):
    spears = line(marsh["Reed spear"], 10)
    with pytest.raises(InputError, match="Only with Mother Sedge"):
        taking(listed(spears), "Witch mark")
    made = taking(listed(spears, line(marsh["Mother Sedge"])), "Witch mark")
    assert judge(made).is_legal
    without_her = editing.with_members(made, 0, made.units[0].members[:1])
    assert codes(judge(without_her).violations) == ["option-limit"]
    assert str(profile_refusal(made, marsh["Mother Sedge"])).startswith("At most 1")
    assert profile_refusal(made, marsh["Captain Rush"]) is None


def test_a_group_counts_its_options_together(marsh):
    made, witch = listed(line(marsh["Reed spear"], 10), line(marsh["Mother Sedge"])), (0, 1)
    made = taking(taking(made, "Peat lantern", 1, witch), "Eel ring", 1, witch)
    assert rows(made, witch)["Artefacts"].left == 0
    assert str(rows(made, witch)["Heron cloak"].refusal) == "At most 2, already taken"
    member = made.units[0].members[1]
    greedy = replace(member, options=(*member.options, Option("Heron cloak", 9)))
    assert "Artefacts: 3 taken" in said(editing.with_member(made, *witch, greedy))


def test_spells_come_from_the_library_and_spend_power(marsh):
    made, witch = listed(line(marsh["Reed spear"], 10), line(marsh["Mother Sedge"])), (0, 1)
    made = taking(made, "Sinking ground", 1, witch)
    assert (judge(made).total, codes(judge(made).warnings)) == (267, ["option-assumed"])
    assert "spends 6 POW, but has 4" in said(taking(made, "Marsh light", 1, witch))


def test_weapons_keep_their_strength_and_ranges(marsh):
    texts = [
        weapon_text(*lone_figure(marsh[name]).weapons) for name in ("Fen archer", "Elk lancer")
    ]
    assert texts == ["Bow: STR 3, 20/40/60\u00a0cm", "Lance: STR 9 when charging"]


def test_a_war_machine_comes_alone(marsh):
    assert editing.add_unit(army(), marsh["Bog ballista"]).units[0].members[0].count == 1


def test_a_list_stands_alone_as_a_file(marsh, tmp_path):
    made = listed(line(marsh["Reed spear"], 10), line(marsh["Mother Sedge"], 2))
    (path := tmp_path / "list.json").write_bytes(pretty_json(made))
    assert read_file(path).document == made
    assert codes(judge(read_file(path).document).violations) == ["catalogue-limit"]


def test_a_rule_that_is_not_evaluated_is_named(tmp_path):
    odd = cat.tag("modifier", type="multiply", field="points", value=2)
    source = read_file(cat.write_catalogue(tmp_path, "Odd", [cat.model("Twin", 10, odd)]))
    assert "multiply" in " ".join(source.warnings)
    made = listed(line(source.document.profiles[0], 10))
    assert ["multiply" in str(each.message) for each in judge(made).questions] == [True]


def test_prices_in_a_circle_leave_the_list_to_confirm(tmp_path):
    def dearer(other):
        rule = cat.when("increment", "points", 1, "atLeast", 50, other)
        return rule.replace('field="selections"', 'field="points"')

    models = [cat.model("Hen", 10, dearer("Egg")), cat.model("Egg", 10, dearer("Hen"))]
    hen, egg = cat.imported(tmp_path, "Farm", models).profiles
    judgement = judge(army(unit(line(hen, 10)), unit(line(egg, 10))))
    assert (judgement.total, judgement.status) == (220, "not-checked")


@pytest.mark.parametrize(("share", "found"), [(None, []), (12, []), (11, ["allies-share"])])
def test_allies_are_marked_and_can_be_capped(tmp_path, share, found):
    own, hills = cat.imported(tmp_path), cat.imported(tmp_path, "Hills", cat.HILLS)
    supply = Supply(own, [hills])
    made = replace(listed(line(supply.own[0], 10)), faction="Marsh", allies=share)
    judgement = judge(editing.add_unit(made, supply.allies["Hills"][0]))
    assert [each.figures[0].is_ally for each in judgement.units] == [False, False, True]
    assert codes(judgement.violations) == found


def fielded(made):
    names = {each.id: each.name for each in made.profiles}
    return {names[member.profile] for each in made.units for member in each.members}


def test_repairs_offer_nothing_hidden_or_free(marsh):
    made = listed(line(marsh["Reed spear"], 10), line(marsh["Drowned man"], 3))
    best = make_legal(made, marsh.values())[0].army
    ways = [each.army for each in spend_the_rest(best, marsh.values())]
    assert ways
    for each in (best, *ways):
        assert judge(each).is_legal
        assert not fielded(each) & {"Drowned man", "Will-o-wisp"}


def test_spending_keeps_to_what_is_owned(marsh):
    owned = {marsh["Reed spear"].id: 22, marsh["Captain Rush"].id: 1}
    ways = spend_the_rest(listed(line(marsh["Reed spear"], 10)), marsh.values(), owned)
    assert set().union(*(fielded(each.army) for each in ways)) == {"Reed spear", "Captain Rush"}
    counts = [sum(m.count for each in way.army.units for m in each.members) for way in ways]
    assert max(counts) <= 23


def test_a_list_far_over_its_budget_is_brought_near_it(marsh):
    spears, lancers = line(marsh["Reed spear"], 40), line(marsh["Elk lancer"], 30)
    made = army(*[unit(spears)] * 6, *[unit(lancers)] * 2, budget=2000)
    best = make_legal(made, marsh.values())[0]
    assert (judge(made).total, best.left) == (4800, ())
    assert 1900 <= best.total <= 2000


@pytest.mark.parametrize("size", ["63x88", "70x120"])
def test_the_command_prints_each_text_once_and_then_cards(marsh, cli, tmp_path, size):
    lines = line(marsh["Reed spear"], 10), line(marsh["Mother Sedge"]), line(marsh["Fen archer"])
    made = taking(taking(listed(*lines), "Peat lantern", 1, (0, 1)), "Marsh light", 1, (0, 1))
    (path := tmp_path / "list.json").write_bytes(pretty_json(made))

    def printed(*flags):
        assert cli("pdf", path, *flags, "-o", tmp_path / "list.pdf").status == 0
        return (tmp_path / "list.pdf").read_bytes()

    texts = ("Water does not slow it.", "It lights the way home.", "The target walks towards it.")
    plain, explained = pdf_text(printed()), pdf_text(printed("--rules"))
    assert "Bow: STR 3, 20/40/60" in plain
    assert [(plain.count(each), explained.count(each)) for each in texts] == [(0, 1)] * 3
    assert "cannot charge" not in explained
    cards = " ".join(pdf_pages(printed("--cards", "--card-size", size))[1:])
    for words in ("POW 4", "Peat lantern", "Difficulty", "The target walks towards it."):
        assert words in cards


def test_only_a_model_with_power_of_its_own_is_offered_spells(tmp_path):
    amulet = cat.option("Amulet", 5, cat.ONE, cat.power(-1))
    (guard,) = cat.imported(tmp_path, "Town", [cat.model("Guard", 10, amulet)]).profiles
    assert [each.name for each in guard.options] == ["Amulet"]


def test_a_magician_with_nothing_to_cast_is_pointed_out(tmp_path):
    path = cat.write_catalogue(tmp_path, "Marsh", cat.MARSH)
    (tmp_path / "spells.cat").unlink()
    assert "no spell or miracle" in (warnings := str(read_file(path).warnings))
    assert "Mother Sedge" in warnings


def test_a_catalogue_without_its_linked_files_updates_prices_but_strips_nothing(tmp_path):
    faction = cat.imported(tmp_path)
    text = (tmp_path / "Marsh.cat").read_text().replace('value="60"', 'value="65"')
    witch = imports.made(text, {"old": faction}, target_id="old").profiles[-1]
    assert (witch.cost, witch.options) == (65, faction.profiles[-1].options)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_copied_text_keeps_its_allies_and_their_cap(tmp_path, language):
    own, hills = cat.imported(tmp_path), cat.imported(tmp_path, "Hills", cat.HILLS)
    supply = Supply(own, [hills])
    before = replace(listed(line(supply.own[0], 10)), faction="Marsh", allies=11)
    with speaking(language):
        text = army_text(editing.add_unit(before, supply.allies["Hills"][0]))
    after = imports.made(text, {"own": own, "hills": hills})
    assert (after.allies, codes(judge(after).violations)) == (11, ["allies-share"])


def test_a_list_follows_an_option_that_is_renamed(marsh):
    spear = marsh["Reed spear"]
    before = taking(listed(line(spear, 10)), "Oak")
    oak = rows(before)["Oak"].offer
    dearer = hand_rules.with_price(hand_rules.renamed(oak.entry, "Ash"), 4)
    after = editing.with_profiles_from(before, {spear.id: hand_rules.revised(spear, oak, dearer)})
    assert (after.units[0].members[0].options, judge(after).total) == ((Option("Ash", 4),), 240)


def test_a_minimum_above_its_maximum_is_refused():
    with pytest.raises(InputError, match=r"minimum \(3\) cannot exceed the maximum \(1\)"):
        hand_rules.with_bound(hand_rules.new_entry("Kit", "group"), "min", "parent", 3)
