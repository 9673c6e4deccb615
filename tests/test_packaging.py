import os
import re
import subprocess
import sys
import tarfile
import tomllib

import bundle
import file_types
import installer
import licences
import pytest
import run
from PySide6 import QtCore


@pytest.fixture
def dist(tmp_path):
    """As PyInstaller leaves it."""
    folder = tmp_path / ("dist" if os.name == "nt" else '100% "$`\\ dist')
    for name in ("escarmouche/escarmouche", "Escarmouche.app/Contents/MacOS/escarmouche"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).touch()
    (tmp_path / "licences").mkdir()
    return folder


@pytest.mark.skipif(os.name == "nt", reason="it makes a symbolic link")
def test_the_macos_disk_image_holds_a_normal_application(dist, monkeypatch):
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    image = bundle.pack("macos", dist, dist.parent / "licences")
    ((program, *_, folder, made),) = commands
    assert (program, made) == ("hdiutil", image) and image.endswith(".dmg")
    names = {each.name for each in folder.iterdir()}
    assert names == {"Escarmouche.app", "Applications", "licences", "NOTICE.md"}
    properties = file_types.macos_properties()
    assert not properties["LSBackgroundOnly"] and properties["CFBundleExecutable"] == "escarmouche"


def test_on_windows_only_our_own_files_change_their_double_click():
    lines = [line.split()[2:] for line in file_types.nsis_lines().splitlines()]
    assert [suffix for suffix, is_own in lines if is_own == "1"] == ["escarmouche"]
    assert {"rosz", "dd2vtt", "gip", "jpg"} < {suffix for suffix, _ in lines}


@pytest.mark.skipif(not installer.find_nsis(), reason="NSIS is not installed")
def test_the_installer_compiles_in_both_languages_and_asks_for_no_rights(tmp_path):
    (program := tmp_path / "escarmouche").mkdir()
    with pytest.raises(SystemExit, match="Build the bundle on Windows first"):
        installer.make_installer(program)
    (program / "escarmouche.exe").touch()
    assert b'level="asInvoker"' in installer.make_installer(program).read_bytes()


def test_a_bundle_gets_the_licences_that_qt_and_the_icons_only_name(tmp_path):
    licences.write_licences(tmp_path, [QtCore.__file__, tarfile.__file__, bundle.ICON])
    qt = tmp_path / "PySide6_Essentials"
    assert "LESSER GENERAL PUBLIC" in (qt / "LGPL-3.0.txt").read_text("utf-8")
    assert (qt / "GPL-3.0.txt").is_file()
    assert (tmp_path / "Material Design Icons" / "Apache-2.0.txt").is_file()
    assert "python 3." in (tmp_path / "INDEX.txt").read_text("utf-8").lower()


def test_a_file_that_no_licence_covers_stops_the_build(tmp_path):
    (stray := tmp_path / "stray.dll").touch()
    with pytest.raises(SystemExit, match=r"No licence was found for:\s+.*stray.dll"):
        licences.owners_of([stray])


def test_the_changelog_opens_on_this_version():
    headings = re.findall(r"^## (.*)", (run.ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert headings[0] == project["version"]


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_menu_entry_survives_any_folder_name_and_takes_files(dist, tmp_path):
    bundle.pack("linux", dist, tmp_path / "licences")
    script = dist / "escarmouche" / "add-to-menu.sh"
    subprocess.run([script], env={"HOME": str(tmp_path), "PATH": os.defpath}, check=True)
    entry = (tmp_path / ".local/share/applications/escarmouche.desktop").read_text("utf-8")
    fields = dict(line.partition("=")[::2] for line in entry.splitlines())
    assert "100%% " in fields["Exec"] and "application/json;" in fields["MimeType"]
    words = fields["Exec"].replace("\\\\", "\\").replace("%%", "%")
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {words}"], text=True)
    assert printed.splitlines() == ["env", str(script.with_name("escarmouche")), "%F"]


@pytest.mark.parametrize(("version", "is_pinned"), [("", True), ("15.1", True), ("13.6", False)])
def test_an_older_mac_installs_the_qt_that_it_can_run(version, is_pinned):
    assert ("--constraint" in run.pins(version)) == is_pinned


def test_too_old_a_mac_is_told_what_it_needs(capsys):
    with pytest.raises(SystemExit):
        run.pins("11.7")
    assert "macOS 12" in capsys.readouterr().err
