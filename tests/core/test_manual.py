"""What the manual shows is promised to users, so each script and each command in it is run."""

import re
import shutil
from itertools import product

import pytest

from escarmouche import api
from escarmouche.cli.parser import build_parser
from escarmouche.documents.codec import encode
from support.files import DATA, ROOT, pdf_text
from support.tournament import event_of

DOCS = ROOT / "docs"
SCRIPTS = {
    f"{page.relative_to(DOCS).as_posix()} {number}": script
    for page in sorted(DOCS.rglob("*.md"))
    for number, script in enumerate(re.findall(r"(?s)```python(.*?)```", page.read_text("utf-8")))
}
# What stands for each capital word of a usage line, in the order in which it is looked up:
# after its flag, then in its command, then anywhere.
VALUES = {
    "--people ID": "Piorad",
    "--level L": "champion",
    "--event FILE": "event.json",
    "--encoding NAME": "utf-8",
    "--weapon NAME": "Épée",
    "--faction NAME": "profiles",
    "--map HEADING=COLUMN": "Nom=name",
    "--match NAME=PROFILE": "Gardes=Garde",
    "--career ID": "soldier",
    "backup FILE": "whole.escarmouche",
    "restore FILE": "kept.sqlite",
    "import FILE_OR_FOLDER...": "profiles.csv",
    "FILE": "legion.json",
    "FILE...": "legion.json",
    "FILE_OR_FOLDER...": "legion.json",
    "FOLDER": "out",
    "OUT": "out.file",
    "RACE": "dwarf",
    "CLASS": "warrior",
    "N": "2",
    "S": "7",
    "EVENT": "open.json",
    "EVENT...": "open.json",
    "ATTACKER": "edrindel.json",
    "DEFENDER": "orc.json",
    "LOCATION": "head",
    "ENCOUNTER": "ambush.json",
}


def usages(page):
    """The first cell of each row. A row that is only a flag belongs to `import`."""
    text = (DOCS / page).read_text("utf-8").replace("\\|", "/")
    cells = re.findall(r"(?m)^\| `([^`]+)` \|", text)
    return [
        f"import FILE_OR_FOLDER... {cell}" if cell.startswith("--") else cell
        for cell in cells
        if cell != "FILE..."
    ]


def calls(usage):
    """The bare command, then with each option and each of its values in turn."""
    bare = re.sub(r" \[.*?\]", "", usage)
    if "--version" in bare:
        return ["--version"]
    if bare.startswith("simulate"):
        bare += " --fights N"
    lines = [bare, *(f"{bare} {option}" for option in re.findall(r"\[(.*?)\]", usage))]
    return [
        " ".join(words)
        for line in lines
        for words in product(*(word.split("/") for word in line.split()))
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for path in DATA.glob("*.*"):
        shutil.copy(path, tmp_path)
    shutil.copy(DATA / "format-2" / "library.sqlite", tmp_path / "kept.sqlite")
    (tmp_path / "open.json").write_bytes(encode(event_of("ABCD")))
    (tmp_path / "rats.csv").write_text(
        "Name,M,WS,BS,S,T,W,I,A,Dex,Ld,Int,Cl,WP,Fel\nRat,4,25,0,1,1,1,30,1,0,10,10,10,10,0"
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_runs_as_printed(name, folder, capsys):
    exec(SCRIPTS[name], {})
    printed = capsys.readouterr().out
    if "scripts.md" in name:
        assert "legal []" in printed
        assert len(api.load("fight.json").turns) == 2
        assert "Ronark" in pdf_text((folder / "evening.pdf").read_bytes())
    else:
        assert "Attacked(" in printed


def test_each_function_of_the_manual_is_offered():
    for page in ("scripts.md", "fr/scripts.md"):
        shown = re.findall(r"(?m)^\| `(\w+)\(", (DOCS / page).read_text("utf-8"))
        assert set(shown) == set(api.__all__) - {"Document", "InputError"}


@pytest.mark.parametrize("call", [call for each in usages("commands.md") for call in calls(each)])
def test_a_command_runs_as_printed(call, folder, cli):
    words = call.split()
    arguments = [
        VALUES.get(f"{before} {word}") or VALUES.get(f"{words[0]} {word}") or VALUES.get(word, word)
        for before, word in zip(["", *words], words, strict=False)
    ]
    if words[-1] in ("creatures", "characters"):
        arguments[1] = "rats.csv"
    assert cli("import", "profiles.csv").status == 0
    assert cli("import", "edrindel.json").status == 0
    if words[0] == "history":
        arguments[1] = cli("list", "--json").json[0]["id"]
    result = cli(*arguments)
    assert (result.status, bool(result.out)) == (0, True), result.err
    if call != "--version":
        assert cli(*arguments, "--json").json is not None


def test_both_languages_show_every_command_and_flag():
    def shown(page):
        return set(
            re.findall(r"--[a-z-]+|(?<=^\| `)[a-z-]+", (DOCS / page).read_text("utf-8"), re.M)
        )

    commands = build_parser()._subparsers._group_actions[0].choices
    flags = {flag for each in commands.values() for flag in each._option_string_actions}
    assert {*commands, *flags} - {"-h", "--help", "-o", "--output"} <= shown("commands.md")
    assert shown("commands.md") == shown("fr/commands.md")
