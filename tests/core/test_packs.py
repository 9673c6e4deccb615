from msgspec.structs import replace

from escarmouche.common.references import keeping_key
from escarmouche.content.packs import in_force
from escarmouche.documents.codec import encode
from escarmouche.warhammer.content.catalogue import UserTables


def test_packs_of_the_first_release_keep_their_order_when_renamed():
    packs = {name: UserTables(name=name) for name in ("Bb", "Aa", "Cc")}
    packs["Aa"] = keeping_key(packs["Aa"], replace(packs["Aa"], name="Zz"))
    assert [each.name for each in in_force(packs)] == ["Zz", "Bb", "Cc"]


def test_the_import_command_updates_by_key_and_never_by_name(cli, tmp_path):
    library, path = ("--library", tmp_path / "library.sqlite"), tmp_path / "pack.json"

    def bring(**fields):
        path.write_bytes(encode(UserTables(name="Mine", **fields)))
        warnings = cli(*library, "import", path, "--json").json["warnings"]
        return len(cli(*library, "list", "--json").json), " ".join(warnings)

    assert [bring(), bring(), bring(key="k", edition=3)] == [(1, ""), (2, ""), (3, "")]
    count, warnings = bring(key="k", edition=2)
    assert count == 3 and "the library has version 3" in warnings
