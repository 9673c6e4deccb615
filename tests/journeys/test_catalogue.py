"""A catalogue's rules in the window: checking an import, choosing options, writing rules."""

import shutil

import pytest
from PySide6.QtCore import Qt

from escarmouche.alterrag.catalogue.cards import texts_used
from escarmouche.alterrag.catalogue.profiles import Faction, Profile, Stock
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.tournament.event import Event, with_faction
from escarmouche.common.text import bare
from escarmouche.exchange.reading import read_file
from support import ruled_catalogue as cat
from support.files import pdf_text, sample

REAL_FILES = (
    "A-Confrontation [C5].gst",
    "AA-Miracles.cat",
    "AA-Spells.cat",
    "Acheron Undeads [C5].cat",
    "Alahan Lions [C5].cat",
)


def problems(user):
    rows = user.editor.problems.rows
    found = (rows.value((at,)) for at in range(rows.rowCount()))
    return [each.text for each in found if each.is_violation]


def option(user, name):
    rows = user.editor.pages.page.table.rows
    return next(row for at in range(rows.rowCount()) if (row := rows.value((at,))).name == name)


def import_real_files(user):
    user.drop(*(sample(f"confrontation/{name}") for name in REAL_FILES))
    user.wait_for_work()
    assert user.dialog.summary.text() == "Documents to add: 2"
    user.click("Import")


def test_five_real_files_become_a_legal_list_that_its_roster_explains(user):
    import_real_files(user)
    user.open("Alahan")
    user.click("New list from this faction")
    user.fill("Budget (AP)", "2000")
    for name, count in (
        ("guard of alahan", 30),
        ("lancer of alahan", 30),
        ("paladin of alahan (1)", 12),
        ("royal guardsman (1)", 10),
        ("arcer", 10),
        ("mounted knight", 5),
    ):
        user.fill("Find a profile", name)
        user.fill("Count", str(count))
    user.pick("Allies from", "Acheron Undeads [C5]")
    user.fill("Find a profile", "skeleton warrior")
    user.fill("Count", "20")
    user.click_cell("Units", "Guard of Alahan")
    user.fill("Find a profile", "meliador the celestial")
    user.page("Options")
    for name in ("torque of the lahnars", "freccia di mana", "guarigione minore"):
        user.fill("Find an option", name)
    user.click("Normal size")
    assert user.editor.verdict.text() == "Legal list"
    units = judge(user.document).units
    assert 1950 < judge(user.document).total <= 2000
    assert [unit.figures[0].is_ally for unit in units] == [False] * 6 + [True]
    assert [each.kind for each in units[0].figures[1].texts].count("spell") == 2

    user.restart()
    user.press("Ctrl+P")
    user.click("Text of the rules")
    printed = bare(pdf_text(user.save_preview()))
    used = texts_used(units)
    assert {"Torque of the Lahnars", "Freccia di Mana"} <= {each.name for each in used}
    assert not [each.name for each in used if bare(each.text)[:40] not in printed]
    for words in ("Ally: Acheron Undeads", "POW 7", "Bow: STR 3, 20/40/60 cm"):
        assert bare(words) in printed


def test_every_real_mystic_has_something_to_cast_and_no_plain_troop_does():
    for name in REAL_FILES[3:]:
        for card in read_file(sample(f"confrontation/{name}")).document.profiles:
            kinds = {text.kind for entry in card.rules for text in entry.texts}
            if card.power or card.faith or card.status == "troop":
                assert bool(kinds & {"spell", "miracle"}) == bool(card.power or card.faith), (
                    card.name
                )


def test_four_copies_of_a_unique_character_are_illegal_at_the_desk(user):
    import_real_files(user)
    faction = next(
        each
        for each in user.controller.store.documents_of(Faction).values()
        if "Acheron" in each.name
    )
    user.bring(with_faction(Event(name="Open", budget=2000, profiles=()), faction))
    user.page("Desk")
    user.drop(sample("../faults/four-gorgons.txt"))
    user.wait_for_work()
    assert user.cell("Desk", 0, "Verdict") == "Illegal"
    user.click_cell("Desk", 0)
    rows = user.table("Findings").rows
    found = " ".join(rows.value((at,)).text for at in range(rows.rowCount()))
    assert "The Gorgon: 4 in the list, but the catalogue allows at most 1." in found
    assert "Briareos cannot be taken" in found
    assert "Dislocated: the catalogue gives no price" in user.words()


@pytest.fixture
def marsh(user):
    user.drop_files(cat.write_catalogue(user.folder, "Hills", cat.HILLS))
    user.drop_files(cat.write_catalogue(user.folder, "Marsh", cat.MARSH))
    return user


def test_only_the_open_value_that_is_shown_is_settled(marsh):
    marsh.click("Open values (2)…")
    marsh.click("Large")
    marsh.fill("Price in AP", "7")
    marsh.click("Close")
    cards = {each.name: each for each in marsh.document.profiles}
    assert (cards["Bog ballista"].size, cards["Will-o-wisp"].cost) == ("large", 7)
    marsh.press("Ctrl+Z")
    assert marsh.editor.check.text() == "Open values (1)…"


def test_a_clubs_answers_travel_as_a_small_file(marsh):
    marsh.click("Open values (2)…")
    marsh.click("Large")
    marsh.click("Close")
    marsh.will_choose(path := marsh.folder / "answers.json")
    marsh.menu("Export the answers…", marsh.editor)
    marsh.press("Ctrl+Z")
    marsh.drop_files(path)
    assert {each.name: each.size for each in marsh.document.profiles}["Bog ballista"] == "large"


def test_the_organiser_answers_once_for_every_list(user):
    cards = cat.imported(user.folder, "Hills", cat.HILLS)
    user.bring(with_faction(Event(name="Open", budget=1000), cards))
    user.page("Desk")
    for number in range(8):
        text = f"Player: P{number}\n20 x Hill slinger (core)\n3 x Hill troll (shock, dispersed)"
        (user.folder / f"{number}.txt").write_text(text, encoding="utf-8")
    user.drop(*user.folder.glob("*.txt"))
    user.wait_for_work()
    user.restart()
    user.wait_until(lambda: [row[-1] for row in user.rows("Desk")] == ["To confirm"] * 8)
    user.click_cell("Desk", 3)
    user.click("Large")
    user.wait_until(lambda: [row[-1] for row in user.rows("Desk")] == ["Legal"] * 8)


def test_the_downloaded_folder_becomes_a_legal_griffin_list(user):
    user.window.resize(1366, 768)
    shutil.copytree(
        sample("confrontation"), folder := user.folder / "C5-main", copy_function=shutil.copyfile
    )
    folder.chmod(0o755)
    (folder / "README.md").write_text("# C5\n10 armies, 3 files", encoding="utf-8")
    user.drop(folder)
    user.wait_for_work()
    user.click("Import")
    user.open("Akkylannie")
    user.click("New list from this faction")
    user.fill("Budget (AP)", "2000")
    user.pick("Crusades", "Temple of North")
    for name, count in (
        ("griffin conscript", 25),
        ("arkhos", 0),
        ("griffin spearman", 24),
        ("veteran of the crusades", 16),
        ("griffin templar", 15),
        ("griffin fusiler", 12),
        ("thallion rider (judge)", 6),
        ("praetorian", 10),
        ("bombard", 0),
        ("cannon servant (1)", 2),
    ):
        user.fill("Find a profile", name)
        if count:
            user.fill("Count", str(count))
    questions = 0
    while user.editor.verdict.text() == "To confirm" and questions < 5:
        user.click("Normal size")
        questions += 1
    assert (user.editor.verdict.text(), questions) == ("Legal list", 2)
    army, tree = user.document, user.editor.tree
    assert (army.choices, len(army.units)) == (("Temple of North",), 8)
    assert 1950 < judge(army).total <= 2000
    assert "Temple of North" not in str(army.units)
    tree.scrollToTop()
    rows = [tree.visualRect(tree.model().index(at, 0)) for at in range(8)]
    assert all(tree.viewport().rect().contains(each) for each in rows)
    assert "Temple of storms" in user.index("Units", "Griffin spearman", "AP").data(
        Qt.ItemDataRole.ToolTipRole
    )
    printed = bare(pdf_text(user.print_to_pdf()))
    for words in ("Crusades: Temple of North", "Rifle: STR 6, 25/50/75", "STR 10, 25/35/45"):
        assert bare(words) in printed


def test_a_pinned_unit_survives_a_repair(marsh):
    marsh.click("New list from this faction")
    for name in ("reed", "fen archer"):
        marsh.fill("Find a profile", name)
        marsh.fill("Count", "30")
    marsh.menu("Pin or unpin: repairs leave a pinned unit alone", marsh.editor)
    marsh.fill("Budget (AP)", "600")
    marsh.click("Make it legal…")
    marsh.wait_for_work()
    marsh.click("Apply")
    assert [unit.members[0].count for unit in marsh.document.units] == [18, 30]


def test_options_are_ticked_counted_and_refused_in_place(marsh):
    marsh.click("New list from this faction")
    marsh.fill("Find a profile", "reed")
    marsh.page("Options")
    names = [row[1] for row in marsh.rows("Options")]
    marsh.click_cell("Options", names.index("Oak"), 0)
    marsh.click_cell("Options", names.index("Javelin"), 1)
    marsh.press("+", "+")
    assert (marsh.cell("Units", 0, "AP"), option(marsh, "Javelin").left) == ("140", 1)
    marsh.fill("Find an option", "witch")
    assert "Only with Mother Sedge" in marsh.refusal
    marsh.fill("Find a profile", "mother")
    marsh.fill("Find an option", "lantern")
    assert "It lights the way home." in marsh.words()
    marsh.fill("Find an option", "sinking")
    assert marsh.editor.pages.page.allowance.text() == "POW 3 / 4"
    marsh.fill("Find a profile", "mother")
    assert "Mother Sedge: 2 in the list, but the catalogue allows at most 1." in problems(marsh)
    marsh.press("Ctrl+Z", "Ctrl+P")
    marsh.pick("Cards", "Cards of 70 × 120 mm")
    assert "The target cannot charge." in pdf_text(marsh.save_preview())


def test_allies_are_marked_and_capped(marsh):
    marsh.click("New list from this faction")
    marsh.fill("Find a profile", "reed")
    marsh.pick("Allies from", "Hills")
    marsh.fill("Find a profile", "slinger")
    marsh.fill("Allies (%)", "10")
    marsh.restart()
    assert problems(marsh)[0].startswith("Allies: 120 (max. 100).")
    assert "Ally: Hills" in pdf_text(marsh.print_to_pdf())


def test_the_picker_can_keep_to_what_is_owned(user):
    cards = tuple(Profile(id=name, name=name, cost=10) for name in ("Pike", "Sling"))
    user.bring(Faction(name="Town", profiles=cards, shelf={"Sling": Stock(owned=12)}))
    user.click("New list from this faction")
    user.click("Only what I own")
    assert [row[0] for row in user.rows("Find a profile")] == ["Troops", "Sling"]


def test_limits_groups_and_weapons_are_written_by_hand(user):
    cards = (
        Profile(id="ranger", name="Ranger", cost=20, status="character"),
        Profile(id="wolf", name="Wolf", cost=10),
    )
    user.bring(Faction(name="Woods", profiles=cards))
    user.click_cell("Profiles", "Ranger")
    user.click("Limits and options…")
    table = "Limits and options"

    def add(kind, name):
        user.click(kind)
        user.type(name)
        user.press("Return")

    add("Weapon", "Longbow")
    user.fill("STR", "4")
    user.fill("Ranges (cm)", "25-50-75")
    add("Special rule", "Tracker")
    user.fill("Text", "Woods do not slow him.", then=None)
    add("Group", "Trinkets")
    for name, price in (("Horn", "3"), ("Whistle", "5"), ("Mistake", "1")):
        add("Option", name)
        user.edit_cell(table, name, "AP", price)
    user.click("Remove")
    user.click_cell(table, "Whistle", "Name")
    user.pick("Only in a list with", "Wolf")
    user.edit_cell(table, "Trinkets", "Min.", "1")
    user.click_cell(table, "Horn", "Default")
    user.click("Close")

    user.click("New list from this faction")
    user.fill("Find a profile", "ranger")
    assert user.cell("Units", 0, "AP") == "23"
    user.page("Options")
    assert str(option(user, "Whistle").refusal) == "Only with Wolf"
    user.press("Ctrl+P")
    user.click("Text of the rules")
    printed = pdf_text(user.save_preview())
    assert "Longbow: STR 4, 25/50/75" in printed
    assert "Woods do not slow him." in printed
    assert "Mistake" not in str(user.document)


def test_a_limit_for_each_slice_follows_the_budget(user):
    user.bring(
        Faction(
            name="Woods", profiles=(Profile(id="r", name="Ranger", cost=20, status="character"),)
        )
    )
    user.click_cell("Profiles", "Ranger")
    user.click("Limits and options…")
    user.edit_cell("Limits and options", "Ranger", "Per … AP", "500")
    user.click("Close")
    user.click("New list from this faction")
    for _ in range(3):
        user.fill("Find a profile", "ranger")
    assert "Ranger: 3 in the list, but the catalogue allows at most 2." in problems(user)
    user.fill("Budget (AP)", "1001")
    assert "catalogue" not in str(problems(user))
