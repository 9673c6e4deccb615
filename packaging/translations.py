"""Bring the French catalogue in step with the code, and compile it.

Run it after adding a text, fill in the empty entries of the .po file, and run it again.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
PO_FILE = ROOT / "resources/escarmouche_resources/locale/fr/LC_MESSAGES/escarmouche.po"
# The functions that take texts, and how many each takes.
TEXT_ARGUMENTS = {"tr": 1, "Message": 1, "tr_count": 2}


def texts_in(source: Path) -> Iterator[str | tuple[str, ...]]:
    """Babel's own extractor misses calls inside f-strings on Python 3.11."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            arguments = node.args[: TEXT_ARGUMENTS.get(node.func.id, 0)]
            texts = tuple(str(each.value) for each in arguments if isinstance(each, ast.Constant))
            if texts:
                yield texts if len(texts) > 1 else texts[0]


def updated_catalogue() -> Catalog:
    """The texts now in the code, each with the translation that the .po file has for it."""
    with PO_FILE.open("rb") as file:
        known = read_po(file)
    catalogue = Catalog(locale="fr", header_comment="# French texts of Escarmouche.", fuzzy=False)
    catalogue.creation_date = catalogue.revision_date = known.creation_date
    catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    catalogue.project = "Escarmouche"
    catalogue.version = catalogue.msgid_bugs_address = ""
    catalogue.last_translator = catalogue.language_team = "Escarmouche"
    for source in sorted([*ROOT.glob("core/**/*.py"), *ROOT.glob("gui/**/*.py")]):
        for text in texts_in(source):
            previous = known.get(text)
            catalogue.add(text, previous.string if previous else None).flags.clear()
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(entry.id)
        for entry in catalogue
        if entry.id and not (entry.string and all(entry.string))
    ]


def main() -> int:
    catalogue = updated_catalogue()
    with PO_FILE.open("wb") as file:
        write_po(file, catalogue, width=100, sort_output=True)
    PO_FILE.with_suffix(".mo").write_bytes(compiled(catalogue))
    missing = untranslated(catalogue)
    for text in missing:
        print("untranslated:", text)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
