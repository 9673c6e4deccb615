import os
import subprocess
import sys
import tarfile
import zipfile

import bundle
import file_types
import pytest
import run


@pytest.fixture
def dist(tmp_path):
    """As PyInstaller leaves it."""
    folder = tmp_path / ("dist" if os.name == "nt" else '100% "$`\\ dist')
    for name in ("escarmouche/escarmouche", "Escarmouche.app/Contents/MacOS/escarmouche"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).touch()
    return folder


def test_the_macos_archive_holds_a_normal_application(dist):
    with tarfile.open(bundle.pack("darwin", dist, lambda folder: folder.mkdir())) as archive:
        names = set(archive.getnames())
    assert "escarmouche/Escarmouche.app/Contents/MacOS/escarmouche" in names
    assert "escarmouche/licences" in names and "escarmouche/escarmouche" not in names
    properties = file_types.macos_properties()
    assert (properties["LSBackgroundOnly"], properties["CFBundleExecutable"]) == (
        False,
        "escarmouche",
    )


def test_on_windows_only_our_own_files_change_their_double_click(dist):
    with zipfile.ZipFile(bundle.pack("win32", dist, lambda _: None)) as archive:
        lines = archive.read("escarmouche/register-files.cmd").decode().split("\r\n")
    assert [line for line in lines if "/ve /d Escarmouche.File" in line] == [
        r'reg add "HKCU\Software\Classes\.escarmouche" /ve /d Escarmouche.File /f'
    ]
    assert any(r"\.rosz\OpenWithProgids" in line for line in lines)


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_menu_entry_survives_any_folder_name_and_takes_files(dist, tmp_path):
    bundle.pack("linux", dist, lambda _: None)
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
