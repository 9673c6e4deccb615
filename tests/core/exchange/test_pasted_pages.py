"""Texts as wikis, books, e-mails and other programs really give them."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest

from escarmouche.alterrag.tournament.event import Event, Submission
from escarmouche.alterrag.tournament.verdicts import verdict_on
from escarmouche.common.errors import InputError
from escarmouche.exchange.recognition import sources_in_text
from escarmouche.exchange.spreadsheets.rows import read_rows
from support.files import document
from support.imports import made

NAMES = ["M", "WS", "BS", "S", "T", "W", "I", "A", "Dex", "Ld", "Int", "Cl", "WP", "Fel"]
VALUES = ["4", "41", "25", "3", "3", "6", "30", "1", "29", "29", "29", "29", "29", "29"]
SCORES = f"{' '.join(NAMES)}\n{' '.join(VALUES)}"


def source(text):
    return sources_in_text(text)[0]


def rows(text, *keys):
    records = read_rows(source(text))
    assert records.faults == []
    return [tuple(values.get(key) or None for key in keys) for _, values in records.rows]


@pytest.mark.parametrize(
    "lists",
    [
        "Skills\nDisarm\nDodge Blow\nTrappings\nShield\nSword",
        "Compétences :\n\nDisarm\nDodge Blow\n\nDotations :\nShield\nSword",
        "**Skills**\n- Disarm\n- Dodge Blow\n**Trappings**\n* Shield\n* Sword",
        "Skills:\nDisarm,\nDodge Blow.\nTrappings: Shield,\nSword",
    ],
)
def test_lists_under_a_stat_block_and_the_name_that_follows_them(lists):
    found = rows(
        f"Toll keeper\n{SCORES}\n{lists}\nHis wife\n{SCORES}", "name", "skills", "trappings"
    )
    assert found == [
        ("Toll keeper", ["disarm", "dodge-blow"], ["shield", "sword"]),
        ("His wife", None, None),
    ]


@pytest.mark.parametrize("heading", ["### Profile", "Caractéristiques", "**Stats**", "Profil :"])
def test_a_heading_over_the_scores_is_no_name(heading):
    assert rows(f"## Bea\n\n{heading}\n\n{SCORES}", "name", "note") == [("Bea", None)]


@pytest.mark.parametrize(
    ("line", "race"),
    [
        ("Dwarf mercenary", "Dwarf"),
        ("Owes an elf ten crowns.", None),
        ("Déteste chaque nain du village voisin", None),
    ],
)
def test_a_race_is_never_taken_from_a_sentence(line, race):
    assert rows(f"Bea\n{line}\n{SCORES}", "race") == [(race,)]


@pytest.mark.parametrize("between", ["\n", " :\n", "\n\n"])
def test_scores_on_the_lines_under_their_names(between):
    pairs = "\n".join(f"{name}{between}{value}" for name, value in zip(NAMES, VALUES, strict=True))
    assert rows(f"Eel\n{pairs}\nPike\n{pairs}", "name", "ws") == [("Eel", 41), ("Pike", 41)]


def table(**cells):
    values = {"Name": "Eel", **dict(zip(NAMES, VALUES, strict=True))} | cells
    values = {key: value for key, value in values.items() if value is not None}
    return read_rows(source(f"{','.join(values)}\n{','.join(values.values())}"))


def test_an_empty_score_is_never_silent():
    assert str(*table(W="").faults) == "row 2, W: This cannot be left empty."
    assert table(BS="").warnings == ["Eel: Empty cells, taken as 0: BS."]
    assert table(BS="-").warnings == []


def test_a_table_without_names_says_so():
    assert "No column was found for: Name" in str(*table(Name=None, Notes="Shy").faults)


@pytest.mark.parametrize("page", ["(page 12)", "(p. 12)", "(cf. p. 12-13)"])
def test_page_references_are_no_abilities(page):
    text = (
        f"Guetteur.\n10 - 3 - 3/5 - 3/6 - 4/3\nFeinte. {page}\nVisée {page}.\nRégulier Lion.\n15 PA"
    )
    assert rows(text, "abilities") == [(["Feinte", "Visée"],)]


def test_sections_and_bare_costs():
    written = source("Ost\nCHARACTERS\nAude (85)\nTroupes :\n10 x Garde (150)").written
    assert [(each.name, each.count, each.cost) for each in written.lines] == [
        ("Aude", 1, 85),
        ("Garde", 10, 150),
    ]
    assert written.unread == ()


def test_an_email_is_checked_with_a_remark():
    legion = document("legion")
    event = Event(name="Cup", budget=300, profiles=legion.profiles)
    body = "10 x Garde du pont (150 PA)\n10 x Garde du pont (150 PA)"

    def verdict(text):
        return verdict_on(Submission(file="mail.txt", written=source(text).written), event)

    polite = verdict(f"Bonjour,\nVoici ma liste.\n{body}\nÀ samedi,\nLe joueur")
    assert polite.status == verdict(body).status != "not-checked"
    assert any("Le joueur" in each for each in polite.notes)
    assert verdict(f"{body}\nAude la prévôte").status == "not-checked"


def roster(captain=90, currency="pts"):
    def costs(value):
        return [{"name": currency, "typeId": "c", "value": value}]

    axe = {"name": "Axe", "customName": "Biter", "type": "upgrade", "costs": costs(10)}
    model = {
        "name": "Reeve",
        "type": "model",
        "number": 1,
        "costs": costs(captain),
        "selections": [axe],
        "customNotes": "On the left.",
    }
    return {
        "name": "Watch",
        "customNotes": "Two dice.",
        "costs": costs(100),
        "forces": [{"selections": [model]}],
    }


def as_xml(data, element=None):
    element = Element("roster") if element is None else element
    for key, value in data.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for each in value:
                as_xml(each, SubElement(holder, key[:-1]))
        elif key == "customNotes":
            SubElement(element, key).text = value
        else:
            element.set(key, str(value))
    return tostring(element, "unicode")


@pytest.mark.parametrize("written", [as_xml, lambda data: json.dumps({"roster": data})])
@pytest.mark.parametrize("captain", [90, 100])
def test_a_roster_keeps_its_notes_and_its_total(written, captain):
    found = source(written(roster(captain))).written
    assert [each.cost for each in found.lines] == [100]
    assert made(written(roster(captain))).notes == "Two dice.\nReeve: On the left.\nAxe: Biter"


def test_json_that_holds_no_roster_is_refused():
    with pytest.raises(InputError, match="no roster"):
        source('{"roster": [1]}')


def test_a_lone_currency_of_another_name_is_pointed_out():
    assert any(
        "only cost is “CP”" in each for each in source(as_xml(roster(currency="CP"))).warnings
    )
    assert not any("only cost" in each for each in source(as_xml(roster())).warnings)


def test_a_models_weapons_are_not_troops():
    def card(name, kind, *columns):
        cells = "".join(f'<characteristic name="{each}">3</characteristic>' for each in columns)
        body = f"<characteristics>{cells}</characteristics>"
        return f'<profile id="{name}" name="{name}" typeName="{kind}">{body}</profile>'

    cards = (
        card("Scout", "Unit", "M", "T")
        + card("Club", "Arme", "S", "AP")
        + card("Dart", "Arme", "S", "AP")
    )
    cards = f"<profiles>{cards}</profiles>"
    entry = f'<selectionEntry id="s" name="Scout" type="model">{cards}</selectionEntry>'
    text = f'<catalogue id="c" name="Folk"><selectionEntries>{entry}</selectionEntries></catalogue>'
    assert rows(text, "name") == [("Scout",)]
