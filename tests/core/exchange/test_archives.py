import io
import zipfile

import pytest

from escarmouche.exchange import archives, recognition
from support.files import DATA

ORC = (DATA / "orc.json").read_bytes()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


@pytest.mark.parametrize("command", ["import", "check", "show"])
@pytest.mark.parametrize(("size", "files"), [(30 * 2**20, 1), (1, 50)])
def test_archives_within_an_archive_share_its_limits(
    cli, tmp_path, monkeypatch, command, size, files
):
    inner = zipped({f"{n}.txt": b" " * size for n in range(files)})
    (path := tmp_path / "all.zip").write_bytes(zipped({f"{n}.zip": inner for n in range(200)}))
    monkeypatch.setattr(recognition, "decoded", lambda _: pytest.fail("a member was read"))
    result = cli(command, path)
    assert (result.status, "at most 100 MB and 2000 files" in result.err) == (2, True)


def test_files_imported_together_share_the_limit(cli, tmp_path):
    (folder := tmp_path / "files").mkdir()
    for number in range(3):
        (folder / f"{number}.zip").write_bytes(zipped({"a.json": ORC, ".pad": b" " * 40 * 2**20}))
    assert cli("import", folder / "0.zip", "--dry-run").status == 0
    assert "2.zip: An archive unpacks to at most" in cli("import", folder, "--dry-run").err


@pytest.mark.parametrize(
    "written", ["Élite à Côme".encode("cp850"), "E\u0301lite a\u0300 Co\u0302me".encode()]
)
def test_names_are_read_as_windows_and_macos_write_them(written):
    content = zipped({"x" * len(written): ORC}).replace(b"x" * len(written), written)
    assert list(archives.unpacked(content)) == ["Élite à Côme"]


def test_what_a_system_leaves_in_a_folder_or_an_archive_is_skipped(cli, tmp_path):
    files = {"orc.json": ORC} | dict.fromkeys(["Desktop.ini", "~$x.xlsx", "Thumbs.db"], b"\0\1")
    (folder := tmp_path / "files").mkdir()
    for name, content in {**files, "all.zip": zipped(files)}.items():
        (folder / name).write_bytes(content)
    assert len(cli("import", folder, "--json").json["documents"]) == 2
