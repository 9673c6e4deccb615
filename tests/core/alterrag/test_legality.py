from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction, Option, Role, Size, Status
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.figures import attack_dice, wound_levels
from escarmouche.alterrag.lists.formations import compact_cap
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.lists.limits import fewest_units, most_units
from escarmouche.alterrag.lists.unit_totals import muster
from escarmouche.alterrag.terms import VIOLATIONS
from escarmouche.common.language import set_language
from escarmouche.exchange.examples import example_documents
from support.builders import army, line, profile, unit

TROOP = profile()
HERO = profile("hero", 40, status="character")
CORE = unit(line(TROOP, 10))


def codes(*units, **terms):
    return {finding.code for finding in judge(army(*units, **terms)).violations}


def unit_codes(one, **terms):
    return {found.code for found in judge(army(one, **terms)).violations if found.unit == 0}


def figure(card, leader=False, options=(), **rulings):
    return muster(army(unit(line(card, leader=leader, options=options)), **rulings))[0].figures[0]


@pytest.mark.parametrize(
    ("budget", "least", "most"),
    [(500, 2, 4), (501, 2, 8), (1000, 2, 8), (1001, 4, 12), (1500, 4, 12), (1501, 6, 16)],
)
def test_number_of_units(budget, least, most):
    assert (fewest_units(budget), most_units(budget)) == (least, most)
    for count, code in ((least - 1, "too-few-units"), (most + 1, "too-many-units")):
        assert code in codes(*[CORE] * count, budget=budget)
    for count in (least, most):
        assert not codes(*[CORE] * count, budget=budget) & {"too-few-units", "too-many-units"}


@pytest.mark.parametrize(
    ("budget", "cost", "breach"), [(1000, 150, False), (1000, 149, True), (1001, 150, True)]
)
def test_core_share(budget, cost, breach):
    assert ("core-share" in codes(unit(line(profile(cost=cost))), budget=budget)) == breach


@pytest.mark.parametrize(
    ("budget", "cost", "breach"),
    [(1000, 300, False), (1000, 301, True), (2000, 600, False), (2000, 601, True)],
)
def test_independents_share(budget, cost, breach):
    assert (
        "independents-share" in codes(unit(line(replace(HERO, cost=cost))), budget=budget)
    ) == breach


@pytest.mark.parametrize(
    ("cost", "ruling", "breach"),
    [(10, "whole", False), (11, "whole", True), (11, "surcharge", False)],
)
def test_a_leader_counts_among_the_independents(cost, ruling, breach):
    led = unit(line(replace(HERO, cost=280)), line(profile(cost=cost), leader=True))
    assert ("independents-share" in codes(led, leader_share=ruling)) == breach


def test_shares_can_follow_the_points_spent():
    units = (unit(line(TROOP, 10), line(replace(HERO, cost=100))), CORE)
    assert codes(*units) == set()
    assert codes(*units, percent_base="spent") == {"independents-share"}


def test_budget():
    assert codes(CORE, CORE, budget=200) == set()
    assert codes(CORE, CORE, budget=199) == {"over-budget"}


def test_shock_and_support_against_core():
    shock, support = (unit(line(profile(role), 5), role=role) for role in ("shock", "support"))
    assert codes(CORE, CORE, shock, support) == set()
    assert "shock-support-outnumber-core" in codes(
        CORE, unit(line(TROOP, 10), role="support"), shock, support
    )


@pytest.mark.parametrize(("budget", "breach"), [(500, True), (501, False)])
def test_same_infantry(budget, breach):
    variant = profile("variant", troop_type="troop")
    units = unit(line(TROOP, 5), role="shock"), unit(line(variant, 5), role="support")
    assert ("infantry-type-limit" in codes(*units, budget=budget)) == breach


@pytest.mark.parametrize("kind", [{"cavalry": True}, {"rank": "creature"}, {"rank": "Créature"}])
def test_same_cavalry_or_creature(kind):
    riders = unit(line(profile("rider", **kind), 10))
    assert "cavalry-type-limit" in codes(riders, riders, budget=1000)
    assert "cavalry-type-limit" not in codes(riders, riders, budget=1001)
    assert "cavalry-type-limit" not in codes(riders, riders, cavalry_limit="shock-support")


def test_units_without_troops_have_their_own_counter():
    staff = unit(line(TROOP, leader=True), role="support", formation="dispersed")
    assert "infantry-type-limit" not in codes(staff, unit(line(TROOP, 5), role="shock"), budget=500)
    assert "infantry-type-limit" in codes(staff, staff, budget=500)


@pytest.mark.parametrize(
    ("army_type", "role", "formation", "least", "most"),
    [
        ("regimental", "core", "standard", 10, 40),
        ("regimental", "core", "compact", 5, 9),
        ("regimental", "shock", "standard", 5, 20),
        ("regimental", "shock", "compact", 5, 9),
        ("regimental", "shock", "dispersed", 3, 12),
        ("regimental", "support", "standard", 5, 12),
        ("regimental", "support", "dispersed", 1, 6),
        ("horde", "core", "standard", 10, 40),
        ("horde", "core", "dispersed", 5, 20),
        ("horde", "shock", "standard", 5, 20),
        ("horde", "shock", "dispersed", 3, 12),
        ("horde", "support", "standard", 5, 12),
        ("horde", "support", "dispersed", 1, 6),
    ],
)
def test_might_ranges(army_type, role, formation, least, most):
    sized = {count: unit(line(TROOP, count), role=role, formation=formation) for count in range(45)}
    legal = [count for count, one in sized.items() if not unit_codes(one, army_type=army_type)]
    assert legal == list(range(least, most + 1))


@pytest.mark.parametrize(
    ("army_type", "role", "formation"),
    [
        ("horde", "core", "compact"),
        ("horde", "shock", "compact"),
        ("regimental", "support", "compact"),
        ("regimental", "core", "dispersed"),
    ],
)
def test_missing_formations_are_forbidden_and_not_judged_further(army_type, role, formation):
    one = unit(line(profile(discipline=0), 99), role=role, formation=formation)
    assert unit_codes(one, army_type=army_type) == {"formation-not-allowed"}


@pytest.mark.parametrize(("might", "legal"), [(4, False), (5, True), (11, True), (12, False)])
def test_compact_cap_uses_the_promoted_discipline(might, legal):
    one = unit(line(TROOP, might - 1), line(TROOP, leader=True), formation="compact")
    assert unit_codes(one) == (set() if legal else {"might-range"})


def test_compact_cap_on_might_or_fighters():
    big = profile(size="large")
    one = unit(line(big, 5), line(big, leader=True), formation="compact")
    assert unit_codes(one) == {"might-range"}
    assert unit_codes(one, compact_cap="fighters") == set()


@pytest.mark.parametrize("discipline", [0, None])
def test_compact_needs_discipline(discipline):
    chief = profile("chief", discipline=5, commander=True, status="character")
    one = unit(line(profile(discipline=discipline), 30), line(chief), formation="compact")
    assert unit_codes(one) == {"compact-discipline"}


@pytest.mark.parametrize(("discipline", "cap"), [(None, 6), (0, 6), (1, 3), (2, 6), (4, 12)])
def test_construct_cap(discipline, cap):
    chief = profile("chief", discipline=discipline, commander=True, status="character")
    one = army(
        unit(line(profile(construct=True, discipline=None), 4), line(chief), formation="compact")
    )
    assert compact_cap(muster(one)[0]).value == cap
    assert [found.code for found in judge(one).warnings] == ["compact-impossible"] * (cap == 3)


@pytest.mark.parametrize(
    ("troops", "independents", "expected"),
    [
        (3, 3, set()),
        (3, 4, {"independents-might"}),
        (15, 5, {"too-many-independents"}),
        (0, 4, set()),
    ],
)
def test_independents_in_a_unit(troops, independents, expected):
    lines = [line(TROOP, troops)] * bool(troops) + [line(HERO, independents)]
    assert unit_codes(unit(*lines, role="shock")) - {"might-range"} == expected


def test_heads_are_counted_by_figure():
    chief = profile("chief", commander=True, status="character")
    assert unit_codes(unit(line(TROOP, 10), line(chief, leader=True))) == set()
    assert unit_codes(unit(line(TROOP, 10), line(TROOP, 2, leader=True))) == {"several-leaders"}
    assert unit_codes(
        unit(line(TROOP, 10), line(profile("beast", rank="creature"), leader=True))
    ) == {"leader-creature"}


@pytest.mark.parametrize(
    ("own", "allowed"),
    [
        ("core", {"core", "support"}),
        ("shock", {"shock"}),
        ("support", {"support"}),
        (None, {"core", "shock", "support"}),
    ],
)
def test_roles(own, allowed):
    assert {
        role
        for role in get_args(Role)
        if not unit_codes(unit(line(profile(role=own), 10), role=role))
    } == allowed


@pytest.mark.parametrize(
    ("size", "cost", "status", "leader", "expected"),
    [
        ("normal", 29, "troop", False, (29, 1, 1)),
        ("normal", 30, "troop", False, (30, 2, 1)),
        ("normal", 49, "troop", False, (49, 2, 1)),
        ("normal", 50, "troop", False, (50, 2, 2)),
        ("large", 49, "troop", False, (49, 1, 2)),
        ("large", 50, "troop", False, (50, 2, 2)),
        ("large", 99, "troop", False, (99, 2, 2)),
        ("large", 100, "troop", False, (100, 2, 3)),
        ("very-large", 200, "troop", False, (200, 2, 3)),
        ("gigantic", 200, "independent", False, (200, 2, 5)),
        ("normal", 25, "troop", True, (35, 1, 2)),
        ("normal", 45, "troop", True, (55, 2, 2)),
        ("large", 45, "troop", True, (55, 1, 3)),
        ("large", 95, "troop", True, (105, 2, 3)),
        ("normal", 45, "independent", True, (55, 2, 2)),
        ("normal", 40, "character", True, (55, 2, 3)),
    ],
)
def test_cost_dice_and_wounds(size, cost, status, leader, expected):
    one = figure(profile(cost=cost, size=size, status=status), leader)
    assert (one.cost, attack_dice(one).value, wound_levels(one).value) == expected


def test_options_count_in_the_thresholds():
    assert attack_dice(figure(profile(cost=25), options=(Option("Axe", 5),))).value == 2


@pytest.mark.parametrize(
    ("ruling", "levels"),
    [("plus-2", [3, 4, 5, 6]), ("plus-4", [5, 6, 7, 8]), ("flat-4", [4, 4, 4, 4])],
)
def test_character_wounds(ruling, levels):
    cases = (("normal", 49), ("normal", 50), ("large", 100), ("colossal", 100))
    heroes = (
        figure(replace(HERO, size=size, cost=cost), character_wounds=ruling) for size, cost in cases
    )
    assert [wound_levels(hero).value for hero in heroes] == levels


def test_a_leader_gains_courage_or_fear_but_a_dash_stays():
    brave = figure(profile(courage=4), leader=True).card
    dreadful = figure(profile(fear=6, discipline=None), leader=True).card
    assert (brave.courage, brave.discipline) == (5, 4)
    assert (dreadful.courage, dreadful.fear, dreadful.discipline) == (None, 7, None)


PROFILES = st.sampled_from(
    [
        TROOP,
        HERO,
        profile("rider", 45, cavalry=True, size="large"),
        profile("golem", 55, construct=True, discipline=None, rank="creature"),
    ]
)
UNITS = st.builds(
    lambda lines, role, formation: unit(*lines, role=role, formation=formation),
    st.lists(st.builds(line, PROFILES, st.integers(1, 15), leader=st.booleans()), max_size=3),
    st.sampled_from(get_args(Role)),
    st.sampled_from(["compact", "standard", "dispersed"]),
)


@given(st.lists(UNITS, max_size=8), st.integers(1, 3000))
def test_the_order_of_units_changes_nothing_and_every_finding_has_words(units, budget):
    forward, backward = judge(army(*units, budget=budget)), judge(army(*units[::-1], budget=budget))
    assert forward.total == backward.total
    assert sorted(each.code for each in forward.violations) == sorted(
        each.code for each in backward.violations
    )
    for finding in forward.violations + forward.warnings:
        assert finding.code in VIOLATIONS
        assert "{" not in forward.describe(finding)


@given(st.integers(1, 30))
def test_promoting_then_demoting_gives_the_unit_back(count):
    plain = army(unit(line(TROOP, count)))
    led = editing.set_leader(plain, 0, 0, leader=True)
    assert judge(led).total == judge(plain).total + 10
    assert editing.set_leader(led, 0, len(led.units[0].members) - 1, leader=False) == plain


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_example_factions_use_every_size_role_and_status(language):
    set_language(language)
    factions = [each for each in example_documents() if isinstance(each, Faction)]
    cards = [card for faction in factions for card in faction.profiles]
    assert {faction.army_type for faction in factions} == {"regimental", "horde"}
    assert all(len(faction.profiles) >= 12 and "(ex" in faction.name for faction in factions)
    for field, kind in (("size", Size), ("role", Role), ("status", Status)):
        assert {getattr(card, field) for card in cards} >= set(get_args(kind))
