"""Every line of a typed text is accounted for, and can be corrected."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from escarmouche.common.values import replaced
from escarmouche.exchange.corrections import corrected
from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.recognition import sources_in_text
from support.imports import pasted

HEAD = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
VALUES = "4 41 25 3 3 6 30 1 29 29 29 29 29 29"
TEXTS = {
    "stat block": f"Bea\n{HEAD}\n{VALUES}\nSkills: Wit.\n\nTom\n{HEAD}\n{VALUES}\nGear: Sword.",
    "list": "Patrol\nBudget: 500\n12 × Guard 120 AP\nBanner [10]\n6 × Archer 90 AP\nTotal: 330",
    "army book": "Guard\n10 - 2 - 3/4 - 4/6 - 3/4\nBravoure. Régulier. Taille normale. 12 PA",
    "export": "++ Army (Lions) [120pts] ++\n+ Core +\n12x Guard [120pts]\n++ Total: [120pts] ++",
}


def source(text):
    return sources_in_text(text)[0]


def account(text):
    return [(each.number, str(each.meaning), each.doubtful) for each in source(text).lines]


@pytest.mark.parametrize("kind", TEXTS)
def test_a_clean_text_has_every_line_understood(kind):
    lines = TEXTS[kind].split("\n")
    found = source(TEXTS[kind]).lines
    assert [(each.number, each.text) for each in found] == [
        each for each in enumerate(lines, 1) if each[1]
    ]
    assert not any(each.doubtful for each in found)


@given(st.sampled_from(list(TEXTS)), st.data())
def test_a_stray_line_is_kept_or_reported_wherever_it_falls(kind, data):
    lines = TEXTS[kind].split("\n")
    at = data.draw(st.integers(0, len(lines)).filter(lambda at: lines[at : at + 1] != [VALUES]))
    outcome = pasted("\n".join([*lines[:at], "Zork zork", *lines[at:]]))
    said = repr(outcome.documents) + " ".join(map(str, (*outcome.warnings, *outcome.faults)))
    assert "Zork zork" in said


def test_advances_count_only_through_a_current_profile():
    advances = "Advances - +10 - - - +2 - - - - - - - -"
    start = f"Bea\n{HEAD}\nStarting {VALUES}\n{advances}"
    assert account(start)[-1] == (4, "Not understood", True)
    assert account(f"{start}\nCurrent {VALUES}")[3] == (4, "Profile", False)


def test_words_beside_inline_scores_name_the_block_or_are_reported():
    scores = " ".join(map("".join, zip(HEAD.split(), VALUES.split(), strict=True)))
    outcome = pasted(f"Goblin {scores} smelly")
    assert next(iter(outcome.documents.values())).name == "Goblin"
    assert outcome.warnings[0].startswith("Lines that were not understood: 1 (Goblin")


def test_words_after_a_leader_and_troops_after_a_verdict_are_reported():
    text = "9 × Guard 90 AP\n1 × Guard, leader, hat 15 AP\nBreaches\nToo few.\n6 × Archer 90 AP"
    assert [number for number, _, doubtful in account(text) if doubtful] == [2, 5]


def test_the_titles_above_a_table_are_named():
    assert source("Lions;2024\n\nName;Cost\nGuard;12").titles == ("Lions 2024",)


def test_a_corrected_list_keeps_the_choices_made():
    read = source(TEXTS["list"].replace("6 × Archer 90 AP", "some archers"))
    chosen = replace(read, target_id="", written=structs.replace(read.written, name="Mine"))
    again = corrected(chosen, 5, "6 × Archer 90 AP")
    assert (again.written.name, again.target_id, again.written.unread) == ("Mine", "", ())
    assert [each.name for each in again.written.lines] == ["Guard", "Archer"]


def test_a_corrected_block_keeps_the_cells_that_were_edited():
    read = source(TEXTS["stat block"])
    first, second = read.rows
    rows = (
        replace(first, cells=replaced(first.cells, 0, "Beatrix")),
        replace(second, included=False),
    )
    again = corrected(replace(read, rows=rows), 4, "Skills: Disarm. Spells: Sleep")
    (sheet,) = plan([again], {})[0].documents.values()
    assert (sheet.name, sheet.skills, sheet.spells[0].source) == ("Beatrix", ("disarm",), "sleep")


@pytest.mark.parametrize(
    ("line", "meaning", "doubtful"),
    [
        (
            "12 × Guard 2 120 AP",
            "12 × Guard, for 2120 AP. If 2 is part of the name, write a colon after it",
            True,
        ),
        (
            "3 × Ogre 2 120 AP each",
            "3 × Ogre, for 6360 AP. If 2 is part of the name, write a colon after it",
            True,
        ),
        (
            "3 × Ogre (old) 2 120 AP",
            "3 × Ogre (old), for 2120 AP. If 2 is part of the name, write a colon after it",
            True,
        ),
        ("3 × Ogre 2: 120 AP each", "3 × Ogre 2, for 360 AP", False),
        ("Guard 2 x8 120 AP", "8 × Guard 2, for 120 AP", False),
        ("12 × Guard 2: 120 AP", "12 × Guard 2, for 120 AP", False),
        ("12 × Guard 2 96 AP", "12 × Guard 2, for 96 AP", False),
        ("12 × Guard 1000 120 AP", "12 × Guard 1000, for 120 AP", False),
        ("12 × Guard: 2 120 AP", "12 × Guard, for 2120 AP", False),
        ("12 × Guard (2 120 AP)", "12 × Guard, for 2120 AP", False),
    ],
)
def test_a_number_between_a_name_and_its_cost_is_not_guessed_in_silence(line, meaning, doubtful):
    assert account(f"Patrol\n{line}\n6 × Archer 90 AP")[1] == (2, meaning, doubtful)
