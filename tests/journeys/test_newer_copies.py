from msgspec.structs import replace

from escarmouche.documents.codec import encode
from support.files import document


def test_a_players_newer_sheet_replaces_the_old_one_in_its_campaign(user):
    user.open("Oszan")
    old, names = user.document, user.names
    (path := user.folder / "oszan.json").write_bytes(encode(replace(old, campaign="", life_lost=4)))
    user.drop(path)
    assert "Life lost: 0 → 4" in str(user.rows("Remarks"))
    user.click("Replace the library's copy with this one")
    assert user.dialog.summary.text() == "Documents to update: 1"
    user.click("Import")
    assert (user.document, user.names) == (replace(old, life_lost=4), names)
    user.press("Ctrl+Z")
    assert user.document == old


def test_the_command_keeps_both_unless_told_to_replace(cli, tmp_path):
    library, path = ("--library", tmp_path / "l.sqlite"), tmp_path / "axel.json"

    def brought(lost, *flags):
        path.write_bytes(encode(replace(document("axel"), life_lost=lost)))
        return cli(*library, "import", path, *flags)

    brought(0)
    assert "→" in brought(3, "--replace").out
    assert len(cli(*library, "list", "--json").json) == 1
    assert "Both are kept" in brought(5).out
    assert "2 documents called" in brought(6, "--replace").err
