import json
import os
import shutil
import subprocess
import sys

import pytest

from escarmouche.common.settings import data_folder
from escarmouche.documents.codec import read_json
from support.catalogues import catalogue, entry
from support.files import DATA, pdf_text, raw


def holds(actual, expected):
    """Whether the answer has all that is expected. It may have more keys."""
    if isinstance(expected, dict):
        return all(holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def program(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


@pytest.mark.parametrize(
    "call",
    [
        "show ronark.json",
        "show edrindel.json",
        "show ambush.json",
        "show axel.json",
        "show legion.json",
        "check legion.json",
        "check faulty-horde.json",
    ],
)
def test_expected_answers(cli, call):
    command, name = call.split()
    result = cli(command, DATA / name, "--json")
    assert holds(result.json, raw("expected")[call])
    assert result.status == ("faulty" in name)
    assert cli(command, DATA / name).status == result.status
    assert not data_folder().exists()


def test_roll_repeats_with_a_seed_and_gives_valid_files(cli):
    first, again, other = (
        cli("roll", "--race", "half-elf", "--count", 5, "--seed", seed, "--json").json
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert [read_json(json.dumps(each)).document.race for each in first] == ["half-elf"] * 5


def test_check_reports_on_every_file_and_unreadable_wins(cli, tmp_path):
    for name in ("legion", "faulty-horde", "ronark"):
        shutil.copy(DATA / f"{name}.json", tmp_path)
    (tmp_path / "cut.json").write_text('{"kind": ')
    result = cli("check", tmp_path, "--json")
    assert [each["verdict"] for each in result.json] == [
        "not-checked",
        "illegal",
        "legal",
        "not-checked",
    ]
    assert result.status == 2
    assert "cut.json" in result.err


def test_import_list_export(cli, tmp_path):
    assert cli("list", "--json").json == []
    assert (
        cli("import", DATA / "legion.json", DATA / "legion.json", "--json").json["documents"]
        == ["Légion du pont"] * 2
    )
    assert [each["kind"] for each in cli("list", "--json").json] == ["alterrag-army"] * 2
    files = cli("export", tmp_path / "out", "--json").json
    assert len(files) == 2
    assert cli("show", files[0], "--json").out == cli("show", DATA / "legion.json", "--json").out


def test_import_is_all_or_nothing_and_a_dry_run_adds_nothing(cli, tmp_path):
    assert cli("import", DATA / "ronark.json", tmp_path / "absent.json").status == 2
    profiles = cli("import", catalogue(tmp_path, entry()), "--dry-run", "--json").json["profiles"]
    assert holds(profiles, [{"name": "Guard", "cost": 15, "def": 3, "aim": None}])
    assert cli("list", "--json").json == []


def test_pdf_holds_every_file(cli, tmp_path):
    assert (
        cli("pdf", DATA / "ronark.json", DATA / "legion.json", "-o", tmp_path / "a.pdf").status == 0
    )
    text = pdf_text((tmp_path / "a.pdf").read_bytes())
    assert "Ronark" in text
    assert "Légion du pont" in text
    assert "No such file" in cli("pdf", DATA / "ronark.json", "-o", tmp_path / "no" / "a.pdf").err


def test_french_by_flag_and_by_system(cli, monkeypatch):
    assert "Encombrement" in cli("--lang", "fr", "show", DATA / "ronark.json").out
    monkeypatch.setenv("LANGUAGE", "fr_BE")
    wrong = cli("roll", "--race", "troll")
    assert (wrong.status, "choix invalide" in wrong.err) == (2, True)
    assert "afficher cette aide" in cli("--help").out


def test_commands_import_no_qt_and_write_utf8_in_any_locale():
    result = program(
        "-X",
        "importtime",
        "-m",
        "escarmouche_gui",
        "show",
        DATA / "legion.json",
        "--json",
        PYTHONIOENCODING="ascii",
    )
    assert json.loads(result.stdout.decode())["name"] == "Légion du pont"
    assert not any(heavy in result.stderr for heavy in (b"PySide6", b"sqlalchemy", b"reportlab"))


def test_the_window_starts_and_quits_without_the_heavy_libraries():
    start = ("-X", "importtime", "-m", "escarmouche_gui", "--quit-after-start")
    assert program(*start).returncode == 0
    again = program(*start)
    assert again.returncode == 0
    assert not any(heavy in again.stderr for heavy in (b" alembic", b"reportlab", b"qtawesome"))


def test_fix_gives_a_legal_file_first_or_says_that_it_found_none(cli, tmp_path):
    result = cli("fix", DATA / "faulty-horde.json", "--json")
    (repaired := tmp_path / "repaired.json").write_text(json.dumps(result.json[0]["army"]))
    assert (result.status, cli("check", repaired).status) == (0, 0)
    assert "Ramassis" in result.json[0]["description"]
    assert cli("fix", repaired, "--json").json == []
    repaired.write_text(json.dumps(raw("faulty-horde") | {"budget": 10}))
    assert "No fully legal repair" in cli("fix", repaired).err
    assert cli("fix", DATA / "ronark.json").status == 2
