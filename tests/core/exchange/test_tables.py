import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from xlsxwriter import Workbook

from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.common.errors import InputError
from escarmouche.common.language import set_language
from escarmouche.common.vocabulary import Term
from escarmouche.exchange.import_plan import only_document
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.recognition import sources_in
from escarmouche.exchange.spreadsheets.writing import (
    as_csv,
    as_xlsx,
    entry_grid,
    profile_grid,
    write_table,
)
from escarmouche.warhammer.content.catalogue import shipped
from support.files import DATA, sample
from support.imports import made, pasted

ROWS = list(csv.reader((DATA / "profiles.csv").read_text(encoding="utf-8").splitlines()))


def clean():
    return read_file(DATA / "profiles.csv")


def text_of(rows, separator=";"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def test_a_clean_table():
    guard, bowman, aude, golem = clean().document.profiles
    assert clean().warnings == ()
    assert (guard.cost, guard.attack, guard.strength, guard.rank, guard.aim) == (
        15,
        3,
        5,
        "regular",
        None,
    )
    assert (bowman.movement, bowman.discipline, bowman.size) == (12.5, 0, "normal")
    assert (aude.status, aude.abilities) == ("character", ("Commandement/15", "Contre-attaque"))
    assert (golem.size, golem.fear, golem.courage, golem.discipline, golem.construct) == (
        "large",
        6,
        None,
        None,
        True,
    )


HABITS = {
    "plain": lambda rows: rows,
    "title": lambda rows: [["Mon armée"], [], ["version 2", "mars"], *rows],
    "empty rows": lambda rows: [row for each in rows for row in (each, [""] * len(each), [])],
    "reversed": lambda rows: [row[::-1] for row in rows],
    "margin": lambda rows: [["", *row, ""] for row in rows],
    "spaces": lambda rows: [[f" {cell}\u00a0 " for cell in row] for row in rows],
    "dashes": lambda rows: [[cell or "–" for cell in row] for row in rows],
    "decimal commas": lambda rows: [
        [cell.replace("12.5", "12,50") for cell in row] for row in rows
    ],
    "capitals": lambda rows: [[row[0], *map(str.upper, row[1:-1]), row[-1]] for row in rows],
    "headings again": lambda rows: [*rows[:3], rows[0], *rows[3:]],
    "English": lambda rows: [
        [
            "name",
            "Cost (AP)",
            "Mov",
            "Initiative",
            "Atk-Str",
            "Def-Res",
            "Aim",
            "Courage",
            "Fear",
            "Dis.",
            "size",
            "rank",
            "status",
            "Abilities",
        ],
        *rows[1:],
    ],
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("separator", ",;\t|")
def test_habits_change_nothing(tmp_path, habit, separator):
    (path := tmp_path / "profiles.txt").write_bytes(
        text_of(HABITS[habit](ROWS), separator).encode()
    )
    assert read_file(path) == clean()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_change_nothing(tmp_path, encoding):
    (path := tmp_path / "profiles.csv").write_bytes(text_of(ROWS).encode(encoding))
    reading = read_file(path)
    assert reading.document == clean().document
    named = [each for each in reading.warnings if "check the accents" in each]
    assert len(named) == (not encoding.startswith("utf"))


def test_the_command_takes_an_encoding(cli, tmp_path):
    (path := tmp_path / "profiles.csv").write_bytes("Nom;PA\nŒil;12".encode("mac-roman"))
    result = cli("import", path, "--encoding", "macroman", "--dry-run", "--json").json
    assert result["profiles"][0]["name"] == "Œil"
    assert "accents" not in " ".join(result["warnings"])
    assert (
        "line 2: The text is cut off, or is not in utf-8"
        in cli("import", path, "--encoding", "utf-8").err
    )
    assert "no encoding" in cli("import", path, "--encoding", "zlib").err


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_workbooks_saved_by_libreoffice(suffix):
    assert read_file(DATA / f"profiles.{suffix}") == clean()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Nom,PA,MOU,INI\nA,15,10,3\nB,15,12,5,3", "row 3: This row has 5 cells for 4"),
        ("Nom,PA,MOU,INI\nA,15,10,3\nB,15,12,5,", "row 3: This row has 5 cells for 4"),
        ("Titre\nNom;PA\n\nA;douze", "row 4, PA: Expected a whole number"),
        ("Nom;PA\nA;12,5", "row 2, PA: Expected a whole number"),
        ("Nom;PA\nA;1.000", "thousands or decimals"),
        ("Nom;PA;INI\nA;;3", "row 2, AP: This cannot be left empty"),
        ("Nom;PA;ATT/FOR\nA;1;03-mai", "turned this value into a date"),
        ("Nom;PA;ATT/FOR\nA;1;35", "two numbers"),
        ("Nom;PA;Coût\nA;1;2", "row 2, Coût: Another column"),
        ("Nom;PA;Taille\nA;1;Balèze", "row 2, Taille: Expected one of: Small"),
        ('Nom;PA\n"A;1\nB;2', "row 2: A quote opens"),
        ('Nom;PA;INI\n"A;1;2\n"B;2;3', "row 2: A quote opens"),
        ("Nom;MOU\nA;1", "No column was found for: AP"),
        ("Nom;PA", "no row"),
        ("Nom;PA;FOI\nA;1;01/02/2002", "into a date"),
        ("Nom;PA;ATT\nA;1;2\nNom;ATT;PA", "row 3: The headings come again"),
        ("Nom;PA\n" + "A;1\n" * 20_001, "at most 20000 rows"),
        ("Nom;CC;CT;F;E;Ag;Int\nA;1;1;1;1;1;1", "second-edition"),
    ],
    ids=lambda text: text[:40],
)
def test_an_ambiguous_table_names_the_cause_and_the_row(text, words):
    with pytest.raises(InputError, match=words):
        made(text)


def test_nothing_is_left_out_in_silence():
    outcome = pasted("Nom;PA;INI;Couleur\nInfanterie;;;\nA;1;2;rouge\nB;2\nTotal;3;;")
    assert [each.new.name for each in outcome.revisions] == ["A", "B"]
    for words in (
        "Row 2 (“Infanterie”)",
        "Row 4 has 2 cells",
        "Row 5 (“Total”)",
        "left out: Couleur",
    ):
        assert words in " ".join(outcome.warnings)


def test_a_type_column_may_hold_statuses_and_cells_may_have_no_headings():
    assert made("Nom;PA;Type\nA;1;Personnage").profiles[0].status == "character"
    assert made("Nom;PA;Type\nA;1;Lancier").profiles[0].troop_type == "Lancier"
    assert made("Garde\t15\nArcher\t9", mapping=("name", "cost")).profiles[0].cost == 15


TEXTS = st.lists(st.sampled_from([*"=+-@'\",é<", "a b", "SUM(A1)"]), max_size=4).map(
    lambda parts: "".join(parts) + "x"
)
VALUES = st.none() | st.integers(0, 20)
PROFILES = st.builds(
    Profile,
    id=TEXTS,
    name=TEXTS,
    cost=st.integers(0, 5_000),
    size=st.sampled_from(["small", "large"]),
    rank=st.sampled_from([None, "elite", "Titan"]),
    role=st.sampled_from([None, "core"]),
    base=st.sampled_from([None, "large"]),
    cavalry=st.booleans(),
    movement=VALUES | st.sampled_from([12.5, 1.125]),
    flight=VALUES,
    attack=VALUES | st.just(-1),
    courage=VALUES,
    fear=VALUES,
    abilities=st.lists(TEXTS | st.just("Construct"), max_size=2).map(tuple),
    options=st.lists(st.builds(Option, TEXTS.map("o{}".format), st.integers(0, 9)), max_size=2).map(
        tuple
    ),
    unread=st.sampled_from([{}, {"mov": "1-"}]),
)


@given(
    st.lists(PROFILES, min_size=1, max_size=3, unique_by=lambda card: card.id),
    st.sampled_from(["csv", "xlsx"]),
    st.sampled_from(["en", "fr"]),
)
def test_profiles_read_back_the_same(tmp_path, profiles, suffix, language):
    set_language(language)
    write_table(path := tmp_path / f"out.{suffix}", profile_grid(profiles))
    set_language("en")
    assert read_file(path).document.profiles == tuple(profiles)


@pytest.mark.parametrize("name", ["Alahan Lions", "Acheron Undeads"])
def test_real_profiles_read_back_the_same(tmp_path, name):
    profiles = read_file(sample(f"confrontation/{name} [C5].cat")).document.profiles
    write_table(path := tmp_path / "out.xlsx", profile_grid(profiles))
    cards = tuple(replace(each, rules=(), category="", faction="") for each in profiles)
    assert read_file(path).document.profiles == cards


@pytest.mark.parametrize("table", ["gear", "careers", "creatures"])
@pytest.mark.parametrize(("suffix", "language"), [("csv", "fr"), ("xlsx", "en")])
def test_warhammer_tables_read_back_the_same(tmp_path, table, suffix, language):
    set_language(language)
    own = [
        replace(
            each,
            id=f"my-{each.id}",
            name=Term(f"={each.id}"),
            note=Term(),
            origin="user",
            **({"attack": Term("Bite")} if table == "creatures" else {}),
        )
        for each in shipped(table).values()
    ]
    write_table(
        path := tmp_path / f"out.{suffix}", entry_grid([*shipped(table).values(), *own], table)
    )
    assert getattr(read_file(path).document, table) == tuple(own)


def test_warhammer_tables_as_people_type_them():
    (axe, bow, coif) = made(
        "Objet;Enc;Prix;Dégâts;FE;Matière;Protège\nHachereau;40;3 co;+1;;;\n"
        "Arc de corne;20;9/6;;4;;\nCamail fin;30;20;;;Mailles;Tête"
    ).gear
    assert (axe.weapon.damage, axe.price, bow.missile.strength, bow.price) == (1, 720, 4, 114)
    assert (coif.armour.material, coif.armour.covers) == ("mail", ("head",))
    scores = "Nom;M;CC;CT;F;E;B;I;A;Dex;Cd;Int;Cl;FM;Soc\n"
    assert made(scores + "Passeur;;+10;;+1;;+2;;;;;;;;").careers[0].scheme == {
        "ws": 10,
        "s": 1,
        "w": 2,
    }
    assert (
        made(scores + "Vouivre;6;33%;-;5;5;17;30;2;0;14;14;14;14;-").creatures[0].profile["ws"]
        == 33
    )


def test_text_never_becomes_a_formula():
    grid = [["=1+1", "+A1", "-A1", "@SUM", -3]]
    assert as_csv(grid).decode("utf-8-sig").strip() == "'=1+1,'+A1,'-A1,'@SUM,-3"
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(as_xlsx(grid))).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda sheet: sheet.write("XFD1048576", 1), "at most 20000 rows"),
        (
            lambda sheet: sheet.write_formula("C2", "=Z1", None, "#REF!"),
            "C2: This cell holds a formula",
        ),
    ],
)
def test_workbooks_that_would_be_misread(tmp_path, write, words):
    with Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Nom", "PA", "INI"])
        sheet.write_row(1, 0, ["A", 1])
        write(sheet)
    with pytest.raises(InputError, match=words):
        read_file(path)


def test_merged_cells_and_subtotals(tmp_path):
    with Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(
            (["Nom", "PA", "Taille", "PEUR"], ["A", 1], ["B", 2, None, -6], ["Sous-total", 3])
        ):
            sheet.write_row(at, 0, row)
        sheet.merge_range("C2:C3", "Grande taille")
    assert [(card.size, card.fear) for card in read_file(path).document.profiles] == [
        ("large", None),
        ("large", 6),
    ]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_an_older_encoding_is_chosen_and_never_guessed(tmp_path, encoding):
    (path := tmp_path / "profiles.csv").write_bytes(text_of(ROWS).encode(encoding))
    assert "--encoding" in sources_in(path)[0].warnings[0]
    assert only_document(sources_in(path, encoding=encoding)).document == clean().document
