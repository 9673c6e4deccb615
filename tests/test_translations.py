import runpy
import tomllib
from string import Formatter

import pytest

from escarmouche_resources import RESOURCES
from support.files import ROOT

TOOL = runpy.run_path(str(ROOT / "packaging" / "translations.py"))
CATALOGUE = TOOL["updated_catalogue"]()


def placeholders(texts):
    texts = [texts] if isinstance(texts, str) else texts
    return [{name for _, name, _, _ in Formatter().parse(text) if name} for text in texts]


def test_every_text_has_its_french_with_the_same_placeholders():
    assert TOOL["untranslated"](CATALOGUE) == []
    assert [
        each.id
        for each in CATALOGUE
        if each.id and placeholders(each.id) != placeholders(each.string)
    ] == []


def test_the_compiled_catalogue_is_up_to_date():
    assert TOOL["PO_FILE"].with_suffix(".mo").read_bytes() == TOOL["compiled"](CATALOGUE)


def terms(table):
    if isinstance(table, dict) and table and table.keys() <= {"en", "fr"}:
        return [table]
    return (
        [term for value in table.values() for term in terms(value)]
        if isinstance(table, dict)
        else []
    )


@pytest.mark.parametrize("path", sorted(RESOURCES.rglob("*.toml")), ids=lambda path: path.stem)
def test_every_term_of_the_tables_has_both_languages(path):
    found = terms(tomllib.loads(path.read_text(encoding="utf-8")))
    assert [term for term in found if not (term.get("en") and term.get("fr"))] == []
