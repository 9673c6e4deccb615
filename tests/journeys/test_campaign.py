import pytest
from PIL import Image

from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from support.builders import character
from support.files import DATA, pdf_pages, pdf_text


def members(user):
    found = user.controller.store.documents_of(Character).values()
    campaigns = user.controller.store.documents_of(Campaign).values()
    key = next(each.key for each in campaigns if each.name == "New campaign")
    return {each.name: each for each in found if each.campaign == key}


@pytest.fixture
def party(user):
    user.drop_files(DATA / "ronark.json", DATA / "edrindel.json")
    user.menu("New Warhammer campaign")
    for name in ("Ronark", "Edrindel"):
        user.click_cell("Library", name)
        user.drag_row(user.index("Library", name), "Library", user.index("Library", "New campaign"))
    user.open("New campaign")
    return user


def test_a_dwarf_from_creation_through_two_careers_to_paper_and_back(user):
    user.press("Ctrl+N")
    user.click("Dwarf")
    user.click_cell("Find a career", "Tunnel Fighter")
    user.click("Roll all")
    user.page("Career and belongings")
    user.edit_cell("Career and belongings", "Free advance", "Result", "Weapon Skill")
    user.fill("Name", "Borri")
    start = user.document.profile
    user.click_cell("Gear", 0)
    user.press("Ctrl+A", "Del")
    user.page("Skills")
    user.click_cell("Skills", 0)
    user.press("Ctrl+A", "Del")
    user.page("Career")
    user.fill("XP", "300", then="Tab")
    user.type("The mine")
    user.press("Return")
    user.click("S +1")
    user.click("Career map…")
    user.fill("Find or name a career", "giant slayer", then=None)
    user.click("Go straight there…")
    assert "not among the exits" in user.dialog.warnings.text()
    user.click("Enter this career")
    user.page("Skills")
    user.fill("Find or name a skill", "very resilient", then=None)
    user.click("Buy (100 XP)")
    assert (balance(user.document), user.cell("Profile", "Current", "T")) == (
        0,
        str(start["t"] + 1),
    )

    user.page("Gear")
    user.fill("Crowns", "1000")
    user.fill("Find or name an item", "mail shirt", then=None)
    user.click("Buy…")
    user.click("Mithril")
    assert "800\u00a0GC to 1200\u00a0GC" in user.dialog.remark.text()
    user.fill("Price of one", "900 co 5 pa", then=None)
    user.click("Buy")
    assert (
        user.document.purse.crowns,
        user.document.purse.pistoles,
        user.document.gear[0].load,
    ) == (99, 15, 12)

    user.page("Health")
    user.fill("Wounds left", "2")
    user.fill("Find a critical or name an injury", "left leg 5")
    assert user.cell("Profile", "Current", "I") == str(-(-start["i"] // 2))
    Image.new("RGB", (3000, 4000), "brown").save(photo := user.folder / "photo.png")
    user.will_choose(photo)
    user.page("Identity")
    user.click("Portrait…")
    assert user.editor.thumbnail.picture.height() == 512

    borri, printed = user.document, user.print_to_pdf()
    assert len(pdf_pages(printed)) == 2
    for expected in (
        "Giant Slayer",
        "Tunnel Fighter",
        "Mail shirt (mithril)",
        "Leg sprained",
        "Very Resilient",
    ):
        assert expected in pdf_text(printed)
    user.will_choose(path := user.folder / "borri.json")
    user.press("Ctrl+E")
    user.drop(path)
    user.click("Merge it with the library's copy")
    user.click("Import")
    assert user.names.count("Borri") == 2
    assert user.document == borri
    user.page("Health")
    user.click_cell("Injuries", 0, "Treated")
    assert user.cell("Profile", "Current", "I") == str(start["i"])


def test_overspending_asks_first_and_undo_never_counts_twice(user):
    user.drop_files(DATA / "ronark.json")
    before = user.document
    user.page("Career")
    user.click("Cl +10")
    user.click("Cancel")
    user.page("Gear")
    user.fill("Find or name an item", "crossbow", then=None)
    user.click("Buy…")
    user.click("Buy")
    assert "short" in user.dialog.text.text()
    user.click("Cancel")
    user.fill("Price of one", "plenty", then=None)
    user.click("Buy")
    assert "Type a sum" in user.refusal
    user.click("Cancel")
    assert user.document == before
    user.page("Career")
    user.click("Cl +10")
    user.click("Spend anyway")
    user.press("Ctrl+Z", "Ctrl+Y", "Ctrl+Z", "Ctrl+Y")
    assert (balance(user.document), user.document.advances["cl"]) == (-100, 10)
    assert "100 XP more were spent" in user.editor.derived.warnings.text()


def test_tests_at_a_click(user):
    user.drop_files(DATA / "ronark.json")
    user.page("Tests")
    user.fill("Modifier", "-10")
    for roll in ("45", "46"):
        user.fill("Your D100", roll, then=None)
        user.click_cell("Standard tests", "Terror")
    assert user.rows("Results") == [
        ["Terror: failed, 46 against 45"],
        ["Terror: passed, 45 against 45"],
    ]
    user.click("Add D6 insanity points")
    assert 1 <= user.document.insanity <= 6


def test_a_file_that_is_no_picture_is_refused(user):
    user.drop_files(DATA / "ronark.json")
    user.page("Identity")
    user.will_choose(DATA / "orc.json")
    user.click("Portrait…")
    assert "not a picture" in user.refusal
    assert not user.document.portrait


def test_spells_and_companions(user):
    user.drop_files(DATA / "edrindel.json")
    user.page("Magic")
    user.fill("Magic points", "12")
    user.fill("Find or name a spell", "Glow worm")
    user.page("Companions")
    user.fill("Find or name one", "war dog")
    user.edit_cell("Companions", 0, "WS", "50")
    text = pdf_text(user.print_to_pdf())
    assert "Glow" in text
    assert "War Dog 6 50 0" in text


def test_the_party_is_paid_together_and_undone_together(party):
    party.fill("XP", "150")
    party.click_cell("Party", "Ronark")
    party.fill("Sum, as 5 GC 2 SS", "5 co 2 pa")
    assert [row[-2:] for row in party.rows("Party")] == [
        ["150", "0\u00a0GC"],
        ["150", "5\u00a0GC 2\u00a0SS"],
    ]
    party.press("Ctrl+Z", "Ctrl+Z")
    assert [balance(each) for each in members(party).values()] == [0, 0]
    text = pdf_text(party.print_to_pdf())
    assert "Ronark" in text
    assert "Edrindel" in text


def test_a_ruling_reaches_every_member_and_the_campaign_travels_as_a_folder(party):
    assert party.cell("Party", "Ronark", "WS") == "45"
    party.page("Rulings")
    party.pick("Overload slices", "Each full 50")
    party.page("Party")
    assert party.cell("Party", "Ronark", "WS") == "55"
    party.will_choose(folder := party.folder / "out")
    party.press("Ctrl+E")
    party.drop(folder)
    assert "Nothing to add" in party.words()
    for at in range(len(party.rows("Files"))):
        party.click_cell("Files", at)
        party.click("Merge it with the library's copy")
    party.click("Import")
    assert [row[0] for row in party.rows("Library")][:8] == [
        "New campaign",
        "Heroes",
        "Edrindel",
        "Ronark",
    ] * 2


def test_the_library_tells_heroes_from_npcs(party):
    party.menu("Make non-player characters…")
    party.pick("Race or creature", "Orc")
    party.click("Create")
    rows = [row[0] for row in party.rows("Library")]
    assert rows[:5] == ["New campaign", "Heroes", "Edrindel", "Ronark", "NPCs"]
    party.open(rows[5])
    assert party.document.npc
    assert party.window.library.selected[0].name == rows[5]
    party.press("Up")
    assert party.window.library.selected[0].name == "Ronark"


def test_make_n_from_the_bestiary_then_wound_one(party):
    party.menu("Make non-player characters…")
    party.pick("Race or creature", "Orc")
    party.click("Create")
    party.page("Health")
    party.fill("Wounds left", "1")
    assert [members(party)[f"Orc {number}"].wounds_lost for number in (1, 2, 3)] == [6, 0, 0]
    party.menu("Bestiary")
    party.click_cell("Bestiary", "Orc")
    assert party.cell("Bestiary", "Orc", "W") == "7"
    party.click("Print cards…")
    assert pdf_text(party.save_preview()).count("M WS BS") == 1


def test_tables_are_overridden_reset_and_deleted_without_harming_a_sheet(user):
    user.menu("Tables")
    user.edit_cell("Gear", "Dagger", "Weight", "7")
    assert user.cell("Gear", "Dagger", "Source") == "Warhammer tables"
    user.click("Add an entry")
    user.type("Rune axe")
    user.press("Return")
    user.pick("Kind", "Melee weapon")
    user.fill("Damage", "+3")
    user.restart()
    user.open("Maëlys")
    user.fill("Find or name an item", "rune axe")
    user.menu("Tables")
    user.click_cell("Gear", "Rune axe")
    user.click("Delete")
    user.click_cell("Gear", "Dagger")
    user.click("Reset")
    assert (user.cell("Gear", "Dagger", "Weight"), user.document.gear) == ("10", ())
    user.open("Maëlys")
    assert user.document.gear[-1].weapon.damage == 3


def test_careers_and_criticals_are_editable(user):
    user.menu("Tables")
    user.page("Careers")
    user.edit_cell("Careers", "Soldier", "Class", "Warrior")
    user.fill("Skills", "Dodge Blow, Drill")
    assert (user.document.careers[0].skills, user.document.careers[0].assumed) == (
        ("dodge-blow", "Drill"),
        (),
    )
    user.page("Criticals")
    user.click_cell("Criticals", "Arm 2")
    user.fill("Bleeding", "lots")
    assert "dice such as" in user.refusal
    user.fill("Changes until treated", "WS -10, Dex -20")
    assert user.document.criticals[0].effects.lasting.changes == {"ws": -10, "dex": -20}


def test_a_career_filled_in_later_reaches_the_sheet_for_free(user):
    user.drop_files(DATA / "edrindel.json")
    user.page("Career")
    user.click("Choose a career…")
    user.fill("Find or name a career", "hunter")
    user.click("Enter this career")
    had = len(user.document.skills)
    user.menu("Tables")
    user.page("Careers")
    user.click_cell("Careers", "Hunter")
    user.fill("Skills", "Follow Trail, Dowsing, Specialist Weapon (net, sling)")
    user.page("Edrindel")
    user.click("Update from the tables")
    assert user.document.skills[had:] == ("dowsing", "specialist-weapon: net, sling")
    assert (len(user.document.careers), balance(user.document)) == (1, 0)


def test_a_gift_under_a_later_edit_says_what_to_undo_first(party):
    party.fill("XP", "10")
    party.open("Ronark")
    party.fill("Name", "Ronark II")
    party.page("New campaign")
    party.press("Ctrl+Z")
    assert "Ronark II: Undo “Edit “Name”” there first" in party.dialog.details.toPlainText()


def test_creation_never_gives_another_career_than_the_one_searched_for(user):
    user.press("Ctrl+N")
    user.fill("Find a career", "zzz", then=None)
    user.click("Create")
    assert "No career matches" in user.refusal and user.dialog
    user.fill("Find a career", "cleric", then=None)
    user.click("Roll all")
    user.click("Create")
    assert [each.id for each in user.document.careers] == ["initiate", "cleric-1"]


def test_a_skill_that_he_has_is_not_bought_again(user):
    user.bring(before := character(name="Hans", skills=("very-strong",)))
    user.page("Skills")
    user.fill("Find or name a skill", "very strong", then=None)
    user.click("Buy (100 XP)")
    assert "already has" in user.refusal and user.document == before
