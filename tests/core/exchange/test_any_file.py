"""Whatever is done to a file, a reader gives something storable or our own located error."""

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from escarmouche.common.errors import InputError
from escarmouche.documents.codec import decode, encode
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.spreadsheets.writing import as_csv, as_xlsx, entry_grid, profile_grid
from escarmouche.reports.alterrag.army_text import army_text
from escarmouche.warhammer.content.catalogue import shipped
from support.catalogues import LINKED, ROSTER
from support.files import DATA, document

SCORES = "M WS BS S T W I A Dex Ld Int Cl WP Fel\n4 33 25 3 4 7 20 1 29 29 18 29 29 -\n"


def zipped(content):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(zipfile.ZipInfo("inner.cat"), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


SEEDS = {
    **{
        name: (DATA / name).read_bytes()
        for name in ("profiles.csv", "profiles.ods", "profiles.xls", "legion.json")
    },
    "xlsx": as_xlsx(profile_grid(document("legion").profiles)),
    **{
        table: as_csv(entry_grid(list(shipped(table).values())[::12], table))
        for table in ("gear", "careers", "creatures")
    },
    "catalogue": LINKED.encode(),
    "catz": zipped(LINKED),
    "roster": ROSTER.encode(),
    "list": army_text(document("legion"), "markdown").encode(),
    "typed": b"12 Garde @ 180.0 Pts\n  Cor [5]\n1 Aude @ 85.0 Pts\nTotal: 270",
    "book": b"Garde.\n10 - 3 - 3/5 - 3/6 - -4/3\nTIR=3 Arc, FOR 3\nChampion elite. Grande taille."
    b"\n15 PA",
    "block": f"Orc\n{SCORES}Skills: Dodge Blow".encode(),
}
PIECES = [
    *(bytes([byte]) for byte in b'0 9-,;"/\n[(<+.\0\xe9'),
    b"",
    b"99999999",
    b"NaN",
    "²".encode(),
]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(PIECES)), max_size=4)


@pytest.mark.parametrize("name", SEEDS)
@given(EDITS, st.just(1.0) | st.floats(0, 1))
def test_damaged_files(tmp_path, name, edits, kept):
    content = SEEDS[name]
    for where, length, piece in edits:
        at = int(where * len(content))
        content = content[:at] + piece + content[at + length :]
    (path := tmp_path / "file").write_bytes(content[: int(kept * len(content))])
    try:
        read = read_file(path).document
    except InputError as error:
        assert error.places[0] == str(path)
    else:
        assert decode(encode(read)) == read


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: zipped(b" " * (100 * 2**20 + 1)), "at most 100 MB"),
        (lambda: zipped(zipped(zipped(LINKED))), "only two deep"),
        (lambda: zipped(LINKED)[:-30], "damaged"),
        (lambda: b"<a>" * 500 + b"</a>" * 500, "more than 100 deep"),
        (lambda: b"<a>" * 2_000_001, "more than 2000000 tags"),
        (lambda: "<!DOCTYPE a [<!ENTITY b 'c'>]><roster/>".encode("utf-16"), "DTD"),
    ],
)
def test_limits(tmp_path, make, words):
    (path := tmp_path / "file").write_bytes(make())
    with pytest.raises(InputError, match=words):
        read_file(path)
