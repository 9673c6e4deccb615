import json
from pathlib import Path

import pypdfium2
import pytest

from escarmouche import api
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.reading import read_file
from escarmouche.library.changes import Change, Stored

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
SAMPLES = ROOT.parent / "shared" / "samples"


def document(name):
    return read_file(DATA / f"{name}.json").document


def raw(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def sample(name):
    """Other people's files are not part of the project."""
    path = SAMPLES / name
    if not path.exists():
        pytest.skip("the third-party samples are absent")
    return path


def pdf_pages(content):
    pages = pypdfium2.PdfDocument(content)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def pdf_text(content):
    return " ".join(pdf_pages(content))


NEWER_KINDS = ("alterrag-season", "page")
# Those that the kept libraries of formats 1 and 2 hold.
OLDER_KINDS = [kind for kind in KINDS if kind not in NEWER_KINDS]


def add_newer_kinds(library):
    files = ((kind, api.load(DATA / "format-3" / f"{kind}.json")) for kind in NEWER_KINDS)
    library.commit([Change(kind, None, Stored(each)) for kind, each in files])
