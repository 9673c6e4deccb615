import csv
import json
from collections import Counter

import pypdfium2
import pytest
from PySide6.QtWidgets import QApplication, QComboBox

from escarmouche.alterrag.lists.fingerprint import fingerprint
from escarmouche.alterrag.tournament.verdicts import verdict_on
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.reading import read_file
from support.files import DATA, pdf_pages, pdf_text
from support.tournament import NAMES, PLAYERS, army_of, fill_folder


def verdicts(user):
    model = user.table("Desk").model()
    return {model.index(at, 0).data(): model.index(at, 5).data() for at in range(model.rowCount())}


def findings(user):
    rows = user.table("Findings").rows
    return " ".join(rows.value((at,)).text for at in range(rows.rowCount()))


def at_the_desk(user):
    user.drop_files(DATA / "event.json")
    user.page("Desk")
    user.click("Players…")
    QApplication.clipboard().setText(PLAYERS)
    user.press("Ctrl+V")
    user.click("Add")
    user.drop(folder := fill_folder(user.folder / "lists"))
    user.wait_for_work()
    return folder


def test_an_event_of_32_submissions_through_to_the_booklet(user):
    folder = at_the_desk(user)
    user.drop(folder)
    user.wait_for_work()
    assert sum(len(player.versions) for player in user.document.players) == 32
    found = verdicts(user)
    assert Counter(found.values()) == {
        "Legal": 27,
        "Illegal": 2,
        "To confirm": 2,
        "No list yet": 1,
    }
    assert [found[name] for name in NAMES[:5]] == [
        "Illegal",
        "Illegal",
        "Legal",
        "Legal",
        "To confirm",
    ]
    assert (found["Nils"], user.cell("Desk", "Paul (2)", "Faction")) == ("No list yet", "Collines")

    user.click_cell("Desk", NAMES[0])
    assert "AP: 15 → 12" in findings(user)
    user.click("Reply…")
    user.click("Français")
    user.click("Copy")
    assert "Une façon de la corriger" in QApplication.clipboard().text()
    user.click_cell("Desk", NAMES[2])
    assert "11 × Arbalétrier du pont: 198 AP (Support, Standard) → 9 ×" in findings(user)

    user.click_cell("Desk", NAMES[1])
    user.click("Exception…")
    user.click("Grant")
    assert "needs its reason" in user.refusal
    user.fill("Text", "Announced at 1200", then=None)
    user.click("Grant")
    user.click_cell("Desk", NAMES[6])
    user.menu("Enter by hand…")
    user.click("Accept the suggestions")
    user.click("Keep as a new version")
    user.restart()
    assert [verdicts(user)[NAMES[at]] for at in (1, 6)] == ["Accepted by exception", "Legal"]

    user.will_choose(path := user.folder / "pairings.csv")
    user.menu("Export to CSV…", user.find("Publish"))
    assert len(list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))) == 33
    user.menu("Check-in sheet…")
    user.wait_for_work()
    assert fingerprint(army_of(NAMES[3])) in pdf_text(user.save_preview())
    user.menu("Booklet of all the rosters…")
    user.wait_for_work()
    pages = pdf_pages(booklet := user.save_preview())
    marks = [
        (each.get_title(), each.get_dest().get_index())
        for each in pypdfium2.PdfDocument(booklet).get_toc()
    ]
    assert len(marks) == 31
    for title, page in marks[1:]:
        assert title.partition(" – ")[0] in pages[page]
    starts = {title.partition(" – ")[0]: page for title, page in marks}
    assert f"{fingerprint(army_of(NAMES[3]))} {starts[NAMES[3]] + 1}" in " ".join(pages[:2])
    assert "Announced at 1200" in pages[starts[NAMES[1]]]


def test_changing_the_terms_rechecks_everyone_and_every_player_gets_a_reply(user):
    at_the_desk(user)
    user.fill("Budget (AP)", "900")
    assert Counter(verdicts(user).values())["Legal"] == 4
    user.press("Ctrl+Z")
    user.page("Terms")
    ruling = user.editor.pages.page.findChildren(QComboBox)[0]
    user.pick(ruling.accessibleName(), ruling.itemText(1))
    user.page("Desk")
    user.click_cell("Desk", NAMES[3])
    assert "declares other rulings" in findings(user)
    user.will_choose(folder := user.folder / "replies")
    user.menu("Write all the replies…")
    user.wait_for_work()
    assert len(list(folder.iterdir())) == 32
    assert "not yet received" in (folder / "Nils.txt").read_text(encoding="utf-8")
    user.will_choose(path := user.folder / "terms.json")
    user.click("File for the players…")
    assert read_file(path).document == user.document.terms


def test_a_player_builds_under_the_event_and_submits(user):
    user.drop_files(DATA / "event.json")
    user.click("Build a list")
    assert not user.find("Budget (AP)").isEnabled()
    for name in ("garde", "garde", "arbal"):
        user.fill("Find a profile", name)
    user.menu("Submit…")
    user.will_choose(folder := user.folder / "out")
    user.click("Submit")
    assert "player's name" in user.refusal
    user.fill("Player", "Zoé", then="Tab")
    user.click("Submit")
    file, pdf = sorted(folder.iterdir())
    army = read_file(file).document
    assert (read_file(pdf).document, army.event) == (army, "Tournoi du gué")
    assert fingerprint(army) in file.name and fingerprint(army) in pdf_text(pdf.read_bytes())
    user.open("New list [")
    user.fill("Find a profile", "golem")
    assert "frozen" in user.refusal
    user.click("Make a copy to edit")
    user.fill("Find a profile", "golem")
    assert len(user.document.units) == 3

    user.page("Tournoi du gué")
    user.fill("Budget (AP)", "800")
    user.page("New list (copy)")
    user.click("Update from the event")
    assert user.document.budget == 800


def test_the_desk_asks_whose_list_it_is(user):
    user.drop_files(DATA / "event.json")
    user.page("Desk")
    user.click("Players…")
    user.fill("Text", "Martin", then=None)
    user.click("Add")
    (path := user.folder / "martin durand.json").write_bytes(pretty_json(army_of("")))
    user.drop(path)
    user.wait_for_work()
    assert verdicts(user)["Martin"] == "No list yet"
    user.click_cell("Desk", "martin durand")
    user.click("Whose list is this?")
    user.fill("Find a player", "martin")
    assert verdicts(user) == {"Martin": "Legal"}


@pytest.mark.parametrize(
    ("typed", "stored", "refusal"),
    [
        ("16/01/2027", "2027-01-16", ""),
        ("16.1.27", "2027-01-16", ""),
        ("1er mars 2027", "2027-03-01", ""),
        ("January 16th, 2027", "2027-01-16", ""),
        ("03/04/2027", "2027-05-09", "Type 2027-04-03 or 2027-03-04"),
        ("31/02/2027", "2027-05-09", "is not a date"),
    ],
)
def test_a_date_is_read_as_people_type_it(user, typed, stored, refusal):
    user.drop_files(DATA / "event.json")
    user.fill("Date", "2027-05-09")
    user.fill("Date", typed)
    assert (str(user.document.date), bool(user.refusal)) == (stored, bool(refusal))
    assert refusal in user.refusal


def test_the_desk_reads_an_export_a_roster_a_spreadsheet_and_an_e_mail(user):
    guards = {"name": "Garde du pont", "type": "model", "number": 10}
    guards["costs"] = [{"name": "pts", "typeId": "c", "value": 150}]
    files = {
        "Ada.txt": "++ Army (Marches du fleuve) [150pts] ++\n+ Core +\n10x Garde du pont [150pts]",
        "Ben.json": json.dumps({"roster": {"name": "Guet", "forces": [{"selections": [guards]}]}}),
        "Cléo.csv": "Ma liste\n\nProfil;Nombre;Coût\nGarde du pont;10;150",
        "Dan.txt": "Bonjour,\n10 x Garde du pont (150 PA)\nMerci,\nDan",
    }
    user.drop_files(DATA / "event.json")
    user.page("Desk")
    user.click("Players…")
    QApplication.clipboard().setText("Ada\nBen\nCléo\nDan")
    user.press("Ctrl+V")
    user.click("Add")
    for name, text in files.items():
        (user.folder / name).write_text(text, encoding="utf-8")
    user.drop(*(user.folder / name for name in files))
    user.wait_for_work()
    # One unit without a leader is no legal army, but each list was read and judged.
    assert verdicts(user) == dict.fromkeys(("Ada", "Ben", "Cléo", "Dan"), "Illegal")
    for player in user.document.players:
        assert verdict_on(player.versions[-1], user.document).army.units[0].members[0].count == 10
