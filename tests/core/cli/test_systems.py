"""What differs between the shells and the files of each system."""

import errno
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from escarmouche.cli.main import run
from escarmouche.common.errors import InputError
from escarmouche.exchange.files import system_fault, write_file
from support.files import DATA

PROGRAM = [sys.executable, "-m", "escarmouche_gui"]


def test_the_version_is_printed(cli):
    result = cli("--version")
    assert (result.status, result.out) == (0, f"Escarmouche {version('escarmouche')}\n")


def test_files_in_place_of_a_command_go_to_the_window(cli, tmp_path, monkeypatch):
    def opened(*arguments):
        return run(arguments, lambda library, *others: (library.name, *others))

    monkeypatch.chdir(tmp_path)
    for name in ("mine", "list"):
        Path(name).touch()
    assert opened("--library", "l") == ("l", False)
    assert opened("a.json", "--library", "l", "list", "--quit-after-start") == (
        "l",
        True,
        Path("a.json"),
        Path("list"),
    )
    assert opened("mine")[2:] == (Path("mine"),)
    assert cli("list").out == "The library is empty.\n"
    assert "invalid choice" in cli("chek", "a.json").err


def test_patterns_that_the_shell_left_find_their_files(cli, tmp_path):
    (folder := tmp_path / "lists [2026]").mkdir()
    for name in ("b.json", "a.json", "~$a.json", "c.txt"):
        shutil.copy(DATA / "legion.json", folder / name)
    found = cli("check", folder / "*.json", "--json").json
    assert [Path(each["file"]).name for each in found] == ["a.json", "b.json"]
    assert len(cli("import", folder / "?.*", "--json").json["documents"]) == 3
    missing = cli("check", folder / "*.ros")
    assert missing.status == 2 and "*.ros: No " in missing.err


def test_redirected_output_is_utf8_whatever_the_code_page():
    command = [*PROGRAM, "--lang", "fr", "show", DATA / "ronark.json"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "é" in output.decode() and b"\\u" not in output


def test_a_closed_pipe_ends_quietly():
    command = [*PROGRAM, "roll", "--race", "elf", "--count", "500"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 2)


def test_a_program_with_no_console_still_runs_its_command(tmp_path, monkeypatch):
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert run(["pdf", str(DATA / "orc.json"), "-o", str(tmp_path / "a.pdf"), "--json"], None) == 0


def test_on_windows_a_refused_file_is_taken_to_be_open_elsewhere(tmp_path, monkeypatch):
    (path := tmp_path / "a.xlsx").touch()
    monkeypatch.setattr(sys, "platform", "win32")
    refusal = OSError(errno.EACCES, "")
    assert "Close it there" in str(system_fault(refusal, path))
    assert "Permission denied" in str(system_fault(refusal, tmp_path / "new.xlsx"))


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_exporting_over_an_open_file_says_to_close_it(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(b"old")
    with path.open("rb"), pytest.raises(InputError, match="Close it there"):
        write_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.glob("*.*")] == [b"old"]
