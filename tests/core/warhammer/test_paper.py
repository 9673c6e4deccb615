"""Copying a paper sheet, and taking a purchase back."""

import datetime
from dataclasses import replace as changed

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.exchange.warhammer_names.pasted import pasted_sheet
from escarmouche.warhammer.character import careers, magic
from escarmouche.warhammer.character.paper import PaperSheet, blank_character, copied, remarks
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import with_skills
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.scores import ALL_SCORES
from support.builders import character
from support.fights import item

TABLES, TODAY = Tables(), datetime.date(2027, 1, 1)
SCORES = dict(zip(ALL_SCORES, (4, 55, 48, 4, 4, 12, 50, 2, 35, 40, 33, 41, 30, 29), strict=True))


def paper(*skills, gear=(), **rows):
    rest = with_skills(replace(blank_character(), gear=gear), skills, TABLES.skills)
    return PaperSheet("Kurt", rest=rest, **rows)


@given(
    st.fixed_dictionaries(
        {key: st.integers(1, 9 if top < 20 else 90) for key, top in SCORES.items()}
    ),
    st.sets(st.sampled_from(["very-strong", "very-resilient", "fleet-footed"])),
    st.lists(st.sampled_from(["mail-coat", "shield", "sword", "blanket", "halberd"]), max_size=4),
)
def test_current_scores_come_out_as_typed(current, skills, keys):
    sheet = derive(copied(paper(*skills, gear=tuple(map(item, keys)), current=current), TODAY))
    assert {key: sheet[key] for key in ALL_SCORES} == current


def test_starting_and_current_scores_give_the_advances():
    starting = SCORES | {"ws": 35, "s": 2, "t": 4}
    typed = paper("very-strong", "very-resilient", starting=starting, current=SCORES)
    made = copied(typed, TODAY)
    assert (made.advances, made.profile["ws"], made.profile["t"]) == ({"ws": 20, "s": 1}, 35, 3)
    assert [str(each)[:13] for each in remarks(typed, made)] == ["T starts at 3"]


def test_starting_scores_alone_stay_as_typed_and_nothing_is_charged():
    typed = paper(
        "very-strong", starting=SCORES, advances={"ws": 10}, experience=140, wounds_left=7
    )
    path = tuple(TABLES.careers[key] for key in ("outlaw", "outlaw-chief"))
    made = copied(replace_rest(typed, careers=path), TODAY)
    assert (made.profile, derive(made)["ws"], derive(made).wounds) == (SCORES, 65, 7)
    assert (careers.balance(made), made.career_class, made.gear) == (140, "warrior", ())


def replace_rest(typed, **fields):
    return changed(typed, rest=replace(typed.rest, **fields))


def test_a_missing_score_is_named():
    with pytest.raises(InputError, match="missing: Fellowship"):
        copied(paper(current=dict.fromkeys(ALL_SCORES[:-1], 3)), TODAY)


def test_removing_a_ledger_line_takes_back_what_it_bought():
    start = character(careers=(TABLES.careers["soldier"],), career_class="warrior")
    made = careers.buy_skill(start, "very-strong", TABLES, TODAY).character
    made = careers.buy_advance(made, "ws", TODAY).character
    made = magic.learn_spell(made, TABLES.spells["fire-ball"], TODAY).character
    made = careers.enter_career(made, TABLES.careers["thief"], TABLES, TODAY, Picker(1)).character
    assert careers.without_entries(made, [0, 1, 2, 3]) == start
    assert careers.without_entries(made, [0]).skills == ()


def test_an_overload_never_raises_the_starting_scores():
    current = dict(
        zip(ALL_SCORES, (4, 45, 35, 3, 4, 9, 40, 1, 30, 30, 30, 30, 30, 30), strict=True)
    )
    kit = [item(key) for key in ("sword", "mail-shirt", "shield", "pot-helmet", "crossbow")]
    for gear, remark in ((kit, "Crossbow"), ([*kit, item("sleeved-mail-coat", 3)], "overloaded")):
        paper = PaperSheet(
            "Klaus", current=current, rest=replace(blank_character(), gear=tuple(gear))
        )
        made = copied(paper, datetime.date(2026, 1, 1))
        assert made.profile == current
        assert remark in " ".join(map(str, remarks(paper, made)))


def test_a_pasted_block_keeps_its_advances_its_level_and_its_charges():
    paper, _ = pasted_sheet(
        "Father Konrad Weiss - Human Cleric of Sigmar, level 2 (ex-Initiate)\n"
        "M WS BS S T W I A Dex Ld Int Cl WP Fel\n"
        "Starter 4 32 30 3 3 7 30 1 30 30 30 30 30 30\n"
        "Advance +10\n"
        "Current 4 42 30 3 3 7 30 1 30 30 30 30 30 30\n"
        "Trappings: Sword +1, pistol with powder and shot for 8 shots, epee a 2 mains",
        Tables(),
    )
    made = copied(paper, datetime.date(2026, 1, 1))
    assert (made.name, made.race, made.career.id) == ("Father Konrad Weiss", "human", "cleric-2")
    assert (made.profile["ws"], made.advances) == (32, {"ws": 10})
    assert [(each.source, each.count) for each in made.gear] == [
        ("sword", 1),
        ("pistol", 1),
        ("gunpowder-1-shot", 8),
        ("firearm-ball", 8),
        ("two-handed-sword", 1),
    ]
