import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.repairs.search import make_legal, repairs_for, spend_the_rest
from support.builders import army, line, profile, unit
from support.files import document

CARDS = [
    profile("spear", 12, role="core"),
    profile("rabble", 7, discipline=0),
    profile("bow", 18, role="support"),
    profile("rider", 45, role="shock", size="large", cavalry=True),
    profile("golem", 60, rank="creature", size="large", construct=True, discipline=None),
    profile("mage", 70, status="independent"),
    profile("lord", 120, status="character", commander=True),
]


def any_army(seed):
    random = Random(seed)

    def member():
        card = random.choice(CARDS)
        if random.random() < 0.2:
            return line(card, leader=True, options=(Option("Banner", 9),) * random.randint(0, 1))
        return line(card, random.randint(1, 16 if card.status == "troop" else 2))

    units = (
        unit(
            *(member() for _ in range(random.randint(0, 3))),
            role=random.choice(["core", "core", "shock", "support"]),
            formation=random.choice(["compact", "standard", "dispersed"]),
        )
        for _ in range(random.randint(0, 6))
    )
    made = army(
        *units,
        budget=random.choice([500, 1000, 2000]),
        army_type=random.choice(["horde", "regimental"]),
        percent_base=random.choice(["budget", "spent"]),
    )
    numbered = tuple(replace(each, name=f"U{at}") for at, each in enumerate(made.units))
    return replace(made, profiles=tuple(CARDS), units=numbered)


def figures(listed):
    counts = Counter()
    for each in listed.units:
        for member in each.members:
            counts[member.profile] += member.count
    return counts


def check_honest(before, repair):
    after = judge(repair.army)
    assert replace(repair.army, units=before.units) == before
    assert Counter(each.code for each in repair.left) == Counter(
        each.code for each in after.violations
    )
    assert repair.total == after.total
    assert not list(repair.army.contradictions())


def check_does_what_it_says(before, repair):
    text, expected = str(repair.steps[0]), figures(before)
    subject = next((each for each in before.units if text.startswith(f"{each.name}:")), None)
    result = next(
        (each for each in repair.army.units if subject and each.name == subject.name), None
    )
    if found := re.search(r"(add|Add a unit of|remove) (\d+) × (\w+)", text):
        expected[found[3]] += int(found[2]) * (-1 if found[1] == "remove" else 1)
    elif "remove the unit" in text:
        expected -= figures(replace(before, units=(subject,)))
    assert figures(repair.army) == +expected
    if found := re.search(r"field as “(\w+)”", text):
        assert result.role == found[1].lower()
    if found := re.search(r"formation (?:to )?“(\w+)”", text):
        assert result.formation == found[1].lower()
    if "leader" in text and "remove" not in text:
        leaders = [sum(each.leader for each in one.members) for one in (subject, result)]
        assert (leaders[1] > leaders[0]) == ("promote" in text) and leaders[0] != leaders[1]
    if "merge" in text or "split" in text:
        assert len(repair.army.units) - len(before.units) == (1 if "split" in text else -1)


@given(st.integers())
@settings(max_examples=40)
def test_every_repair_offered_does_what_it_says(seed):
    listed = any_army(seed)
    violations = judge(listed).violations
    for finding in violations:

        def extent(found, code=finding.code):
            same = [each for each in found if each.code == code]
            return len(same), sum(each.gap for each in same)

        for repair in repairs_for(listed, finding):
            check_honest(listed, repair)
            check_does_what_it_says(listed, repair)
            assert extent(judge(repair.army).violations) < extent(violations)


@pytest.mark.parametrize("seed", range(12))
def test_a_broken_list_is_made_legal_and_then_filled(seed):
    listed = any_army(seed)
    best = make_legal(listed)[0]
    check_honest(listed, best)
    assert judge(best.army).is_legal
    for way in spend_the_rest(best.army):
        check_honest(best.army, way)
        assert not way.left
        assert best.total < way.total <= listed.budget


def test_a_search_that_runs_out_goes_on_from_its_nearest_list():
    listed = replace(
        any_army(1), budget=2000, units=sum((any_army(seed).units for seed in range(5)), ())
    )
    assert len(judge(listed).violations) > 20
    assert not make_legal(listed)[0].left


def test_one_missing_figure_takes_one_change():
    listed = army(unit(line(CARDS[0], 9)), unit(line(CARDS[0], 10)), army_type="horde")
    assert {each.description for each in make_legal(listed)[:2]} == {
        "1. spear: add 1 × spear.",
        "1. spear: change formation to “Dispersed”.",
    }


def test_a_legal_list_needs_no_repair_and_a_hopeless_one_gets_no_legal_one():
    assert make_legal(document("legion")) == []
    assert all(each.left for each in make_legal(replace(document("legion"), budget=20)))


def test_a_repair_brings_a_copy_of_the_factions_profile():
    best = make_legal(army(), CARDS)[0]
    assert judge(best.army).is_legal
    assert {card.id for card in best.army.profiles} == set(figures(best.army))
