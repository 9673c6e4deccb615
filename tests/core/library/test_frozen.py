import datetime
from contextlib import closing

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.fingerprint import frozen
from escarmouche.common.errors import InputError
from escarmouche.library.changes import Change, Stored
from escarmouche.library.history import History, Step
from escarmouche.library.storage import Library
from support.files import document
from support.libraries import contents

DRAFT = replace(document("legion"), faction="Pont")
SUBMITTED = frozen(DRAFT, datetime.date(2026, 3, 21))


@pytest.fixture
def path(tmp_path):
    documents = {
        "draft": DRAFT,
        "sent": SUBMITTED,
        "f": Faction(name="Pont", profiles=DRAFT.profiles),
    }
    with closing(Library(tmp_path / "library.sqlite")) as library:
        library.commit([Change(key, None, Stored(each)) for key, each in documents.items()])
    return library.path


def test_new_prices_reach_a_draft_and_leave_its_submitted_copy(cli, path, tmp_path):
    (prices := tmp_path / "prices.csv").write_text("Nom;PA\nGarde du pont;16")
    flags = ("--faction", "Pont", "--update-lists")
    assert cli("--library", path, "import", prices, *flags).status == 0
    after = contents(path)
    assert (after["draft"].document.profiles[0].cost, after["sent"].document) == (16, SUBMITTED)


@pytest.mark.parametrize("edit", [{"budget": 5}, {"name": "Other"}, {"submitted": None}])
def test_the_library_refuses_any_change_to_a_submitted_list(path, edit):
    with closing(Library(path)) as library, pytest.raises(InputError, match="frozen"):
        library.commit([Change("sent", Stored(SUBMITTED), Stored(replace(SUBMITTED, **edit)))])
    assert contents(path)["sent"].document == SUBMITTED


def test_a_submitted_list_can_be_binned_and_its_restoration_undone(path):
    binned, older = Stored(SUBMITTED, binned=True), Stored(replace(SUBMITTED, budget=990))
    with closing(Library(path)) as library:
        history = History(library)
        history.apply(Step("bin", (Change("sent", Stored(SUBMITTED), binned),)))
        history.apply(Step("restore", (Change("sent", binned, older, restores=True),)))
        assert library.load("sent") == older
        history.undo(None)
        assert library.load("sent") == binned
