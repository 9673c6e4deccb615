"""Pages, their links and their files; the search; the journal and the calendar."""

import datetime
import json
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.journal import carried_over, noted
from escarmouche.exchange.markdown_files import Vault, read_page, read_pages
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.library.newcomers import additions
from escarmouche.library.storage import Library
from escarmouche.notebook.markup import DICE, plain_lines, references, standard
from escarmouche.notebook.page import Page, Picture
from escarmouche.operations.documents import rename, set_binned
from escarmouche.operations.warhammer import pass_days
from escarmouche.printing.pdf import print_documents
from escarmouche.warhammer.calendar import ImperialDate, months
from escarmouche.warhammer.campaign import Campaign, Journey, days_of, with_today
from escarmouche.warhammer.character.careers import with_entry
from escarmouche.warhammer.character.record import LedgerEntry
from escarmouche.warhammer.character.resting import Rest
from escarmouche.warhammer.gear.items import Item
from support.builders import character
from support.files import pdf_text
from support.notebook import picture

TODAY = datetime.date(2026, 3, 21)


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as opened:
        yield opened


def holding(library, *documents):
    library.commit(changes := additions(library, documents))
    return [each.id for each in changes]


def run(library, operation, *arguments, **options):
    contents = Contents(library)
    contents.commit(operation(contents, *arguments, **options))


def test_code_and_escapes_hold_no_link():
    text = '`[[a]]` \\[[b]] [[c|d]]\n```\n[[e]]\n```\n[f](g(1).md) ![h](<i j.png> "k")'
    found = [(each.label, each.name or each.address) for each in references(text)]
    assert found == [("d", "c"), ("f", "g(1).md"), ("h", "i j.png")]


def test_only_whole_dice_are_dice():
    assert DICE.findall("2D6+1, d100 (3d4−2) 2D6x R2D2 D0 add6") == ["2D6+1", "d100", "3d4−2"]


def test_a_renaming_reaches_private_pages_and_leaves_the_words_of_shared_ones(library):
    text = "[[odo]], [[Odo]] and [[Odo|the miller]]"
    odo, other, private, shared = holding(
        library,
        character(name="Odo", campaign="a"),
        character(name="Odo", campaign="b"),
        Page(name="Private", text=text, campaign="a"),
        Page(name="Shared", text=text, campaign="a", shared=True),
    )
    run(library, rename, odo, "Odo the cultist")
    lines = [next(plain_lines(library.load(each).document.text)) for each in (private, shared)]
    assert lines == ["odo, Odo the cultist and the miller", "odo, Odo and the miller"]
    assert Contents(library).mentions(odo) == [private, shared]
    assert Contents(library).mentions(other) == []


def test_the_players_copy_of_a_page_holds_only_what_they_see():
    pictures = tuple(Picture(name=name, content=picture()) for name in ("true-face.jpg", "cut.jpg"))
    text = '[[Johannes|A stranger]] ![the cultist](true-face.jpg "his face")'
    page = Page(name="Letter", text=text, pictures=pictures, shared=True)
    copy = players_copy(page)
    assert copy.text == f"A stranger ![]({copy.pictures[0].name})" and len(copy.pictures) == 1
    assert "face" not in copy.text
    assert copy.with_secrets_of(page) == page
    assert players_copy(replace(page, shared=False)) == Page(name="Private page")


@pytest.mark.parametrize("address", ["../out.png", "{out}", "file://{out}", "https://x.test/a.png"])
def test_a_markdown_file_takes_no_picture_from_outside_its_folder(address, tmp_path):
    (out := tmp_path / "out.png").write_bytes(picture(format="PNG"))
    (path := tmp_path / "notes" / "Inn.md").parent.mkdir()
    path.write_text(text := f"![]({address.format(out=out.as_posix())})", "utf-8")
    reading = read_page(path)
    assert reading.document == Page(name="Inn", text=text)
    assert "folder that you give" in reading.warnings[0]


def test_a_page_past_its_limit_is_refused_by_name(tmp_path):
    (path := tmp_path / "Long.md").write_text("[[" * 500_001)
    with pytest.raises(InputError, match=r"Long\.md.*1000000"):
        read_page(path)


def test_a_page_is_imported_printed_and_found_by_the_commands(cli, tmp_path):
    text = "# Rooms\n\nThe **Épée** of <b>Odo</b>, at last.\n\n1. one\n   - two\n"
    (tmp_path / "Inn.md").write_text(text + "\n|a|b|\n|-|-|\n|c|d|\n\n> ![](sign.jpg)\n", "utf-8")
    (tmp_path / "sign.jpg").write_bytes(picture())
    at = ("--library", tmp_path / "library.sqlite")
    assert cli(*at, "import", tmp_path / "Inn.md").status == 0
    (hit,) = cli(*at, "search", "epee", "ROOMS", "--json").json
    assert hit.keys() == {"id", "kind", "name", "excerpt"}
    assert (hit["kind"], hit["name"]) == ("page", "Inn")
    assert hit["excerpt"] == "The Épée of <b>Odo</b>, at last."
    assert cli(*at, "export", tmp_path / "given", "--for-players", "--json").json == []
    (file,) = cli(*at, "export", tmp_path / "kept", "--json").json
    assert len(api.load(file).pictures) == 1
    assert cli("pdf", file, "-o", out := tmp_path / "inn.pdf", "--secrets").status == 0
    assert "The Épée of <b>Odo</b>, at last. 1. one • two" in pdf_text(out.read_bytes())


def test_a_page_is_read_from_the_fewest_fields(cli, tmp_path):
    data = {"kind": "page", "version": 1, "name": "Note", "text": "See [[Odo]]"}
    (path := tmp_path / "note.json").write_text(json.dumps(data))
    assert api.load(path) == Page(name="Note", text="See [[Odo]]")


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("CŒUR", ["Cœur brisé", "Inn"]),
        ("esquive", ["Hans"]),
        ("dodge lantern", ["Hans"]),
        ("spy", ["Hans"]),
        ("bridge", ["Ford"]),
        ("spy OR bridge", []),
        ("NOT coeur", ["Inn"]),
        ('name: "coeur* -(^', []),
        ('"', []),
        ("binned", []),
    ],
)
def test_a_search_reads_every_kind_of_word_and_knows_no_operator(query, names, library, cli):
    hero = character(skills=("dodge-blow",), gear=(Item(name="Lantern"),), gm_notes="A spy")
    *_, binned = holding(
        library,
        hero,
        noted(Campaign(name="Ford"), "The bridge burns", TODAY),
        Page(name="Inn", text="Not a coeur in sight"),
        Page(name="Cœur brisé"),
        Page(name="Binned"),
    )
    assert cli("--library", library.path, "search", "binned", "--json").json
    run(library, set_binned, [binned], binned=True)
    found = cli("--library", library.path, "search", query, "--json").json
    assert [each["name"] for each in found] == names


def test_a_damaged_index_is_made_again(library, cli):
    holding(library, Page(name="Inn"))
    library.path.with_name("library.sqlite-search").write_bytes(b"rubbish" * 1_000)
    for _ in range(2):
        assert len(cli("--library", library.path, "search", "inn", "--json").json) == 1


def test_the_imperial_year():
    first = ImperialDate()
    assert (sum(months().values()), str(first)) == (400, "Wellentag 1 Nachexen 2512")
    assert [str(first.plus(days)) for days in (-1, 64, 65, 66, 400)] == [
        "Hexenstag 2512",
        "Wellentag 33 Jahrdrung 2512",
        "Mitterfruhl 2512",
        "Aubentag 1 Pflugzeit 2512",
        "Marktag 1 Nachexen 2513",
    ]
    campaign = with_today(Campaign(name="C", day=30), ImperialDate(month="Sonnstill", day=9))
    assert str(campaign.today) == "Sonnstill 2512"
    with pytest.raises(InputError, match="no 33 Nachexen"):
        with_today(Campaign(name="C"), ImperialDate(day=33))


def test_a_journey_goes_at_the_slowest_heros_pace(library):
    """M 3 covers 2.5 miles an hour. The dead and the non-players set no pace."""
    campaign = Campaign(name="Road")
    party = [
        character(name=name, scores={"m": m}, campaign=campaign.key, **more)
        for name, m, more in (
            ("A", 5, {}),
            ("B", 3, {}),
            ("C", 1, {"npc": True}),
            ("D", 1, {"dead": True}),
        )
    ]
    assert [days_of(Journey(miles, 8), party) for miles in (20, 20.1, 60)] == [1, 2, 3]
    key, *_ = holding(library, campaign, *party)
    run(library, pass_days, key, Rest(), TODAY, Random(1), Journey(60, 4))
    later = library.load(key).document
    assert (later.day, later.journal[0].text) == (7, "A journey of 60 miles takes 6 days.")


def test_one_award_makes_one_line_that_names_only_heroes(library):
    campaign = Campaign(name="Road")
    members = [
        character(name=name, campaign=campaign.key, npc=name == "Spy") for name in ("A", "B", "Spy")
    ]
    key, *ids = holding(library, campaign, *members)
    award = LedgerEntry(date=TODAY, amount=50)
    run(
        library,
        lambda contents: Step("", contents.revised(ids, lambda each: with_entry(each, award))),
    )
    assert [each.text for each in library.load(key).document.journal] == [
        "A gains 50 XP. B gains 50 XP."
    ]


def test_an_undo_passes_over_later_lines_but_not_over_other_changes():
    start = Campaign(name="Road")
    one = noted(replace(start, day=2), "one", TODAY)
    two = noted(one, "two", TODAY)
    undone = carried_over(one, start, two)
    assert (undone.day, [each.text for each in undone.journal]) == (1, ["two"])
    assert carried_over(start, one, undone) == two
    assert carried_over(one, start, replace(two, day=9)) is None


def test_what_other_notebooks_hide_stays_with_the_game_master():
    text = "---\nsecret: one\n---\nSeen %%two%% and <!-- three --> \\<!-- four --> seen"
    for form in (text, standard(text)):
        copy = players_copy(Page(name="Note", text=form, shared=True))
        assert copy.text.split() == ["Seen", "and", "seen"]


def test_a_folder_gives_its_pictures_and_tells_its_namesakes_apart(tmp_path):
    texts = {"One/Index": "", "Two/Index": "", "Two/Scene": "[back](Index.md) [[Index]] ![[a.jpg]]"}
    for name, text in texts.items():
        (path := tmp_path / f"{name}.md").parent.mkdir(exist_ok=True)
        path.write_text(text)
    (tmp_path / "One" / "a.jpg").write_bytes(picture())
    pages, warnings = read_pages(Vault([tmp_path]), lambda *_: None)
    assert ([each.name for each in pages], warnings) == (
        ["Index (One)", "Index (Two)", "Scene"],
        [],
    )
    assert [each.name for each in references(pages[2].text)] == ["Index (Two)", "Index (Two)", ""]
    assert len(pages[2].pictures) == 1


def test_the_deepest_list_prints_whole():
    text = "".join(f"{'  ' * depth}- item{depth}\n" for depth in range(30)) + "\nAfter"
    printed = pdf_text(print_documents([Page(name="Deep", text=text, shared=True)]).content)
    assert "item29" in printed and "After" in printed
