import pytest
from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, Qt

from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists.army import Member, Unit
from support.catalogues import catalogue, entry
from support.files import DATA, document, pdf_text, sample


def problems(user):
    return [] if user.editor.problems.isHidden() else [row[0] for row in user.rows("Problems")]


def unit_names(user):
    return [unit.name for unit in user.document.units]


@pytest.fixture
def legion(user):
    user.drop_files(DATA / "legion.json")
    return user


def test_a_real_catalogue_becomes_a_legal_printed_list(user):
    user.will_choose(sample("confrontation/Alahan Lions [C5].cat"))
    user.press("Ctrl+O")
    assert "Agent of the Chimera: Mov “1-”" in str(user.rows("Remarks"))
    user.click("Import")
    assert len(user.rows("Profiles")) == 58
    user.click("New list from this faction")
    for name in (
        "guard of alahan",
        "agonn the ardent",
        "paladin of doriman",
        "royal guardsman (1)",
        "reaper of alahan",
        "lancer",
    ):
        user.fill("Find a profile", name)
    user.fill("Count", "14")
    assert "1000 / 1000 AP To confirm" in pdf_text(user.print_to_pdf())
    assert "Royal guardsman (1): what size is it?" in user.words()
    user.click("Normal size")
    user.restart()
    assert user.editor.verdict.text() == "Legal list"
    assert "1000 / 1000 AP Legal list" in pdf_text(user.print_to_pdf())


def test_building_from_the_examples(user):
    user.open("Beacon Watch")
    user.press("Ctrl+L")
    assert problems(user) == ["Not enough core", "Too few units"]
    user.fill("Find a profile", "pikeman")
    user.fill("Find a profile", "halberdier")
    assert problems(user) == []
    user.click("Leader")
    assert user.rows("Units")[-1] == ["Quay halberdier, leader", "1", "1", "1", "2", "27"]
    user.page("Options")
    user.click("Type an option")
    user.type("Horn")
    user.press("Return")
    user.edit_cell("Options", 0, "AP", "13")
    assert user.rows("Units")[-1][3:] == ["2", "2", "40"]
    user.page("Unit")
    user.pick("Formation", "Dispersed")
    assert problems(user) == ["Formation not allowed"]
    user.pick("Army type", "Horde")
    user.fill("Find a profile", "ysolde")
    assert problems(user) == ["Several leaders"]
    user.restart()
    assert user.editor.verdict.text() == "1 problem"


def test_a_click_on_a_problem_selects_its_unit(user):
    user.drop_files(DATA / "faulty-horde.json")
    assert len(problems(user)) == 8
    user.click_cell("Problems", "Creature as leader")
    assert user.find("Unit name").text() == "Autres golems"


def test_limits_follow_the_budget_and_its_undo(legion):
    def limits():
        return [(gauge.bounds, gauge.is_met) for gauge in legion.editor.gauges.gauges]

    before = limits()
    legion.fill("Budget (AP)", "500")
    assert limits()[:4] == [
        ("max. 500", False),
        ("2 to 4", True),
        ("min. 75", True),
        ("max. 150", False),
    ]
    legion.press("Ctrl+Z")
    assert limits() == before
    legion.fill("Budget (AP)", "0")
    assert "from 1 to" in legion.refusal
    assert legion.find("Budget (AP)").text() == "1000"


def test_rulings_switch_per_list(legion):
    legion.page("Rulings")
    legion.pick("Characters' wound levels", "Troop value + 4")
    assert legion.cell("Units", "Aude", "Wounds") == "6"


def test_a_duplicated_unit_is_its_own(legion):
    legion.click_cell("Units", "Lanciers")
    legion.press("Ctrl+D", "+")
    assert [unit.members[0].count for unit in legion.document.units[2:4]] == [5, 6]
    legion.press("Del")
    assert legion.document == document("legion")


def test_what_is_being_typed_is_stored_before_a_button_acts(legion):
    legion.click_cell("Units", "Arbalétrier du pont")
    legion.fill("Count", "11", then=None)
    legion.click("One more")
    assert legion.document.units[3].members[0].count == 12
    legion.fill("Unit name", "Tireurs", then=None)
    legion.click("Move up")
    assert legion.document == legion.editor.document
    assert [[line.count for line in unit.members] for unit in legion.document.units][2:] == [
        [5, 1, 12]
    ]


def test_dragging_and_its_keys(legion):
    legion.drag_row(legion.index("Units", "Arbalétriers"), "Units", QModelIndex(), 0)
    assert unit_names(legion)[:2] == ["Arbalétriers", "Première garde"]
    legion.drag_row(legion.index("Units", "Aude"), "Units", legion.index("Units", "Arbalétriers"))
    assert [member.profile for member in legion.document.units[0].members] == [
        "arbaletrier",
        "prevot",
    ]
    legion.drag_row(legion.index("Units", "Aude"), "Units", QModelIndex(), 1)
    assert legion.document.units[1].members[0].options[0].cost == 12
    legion.table("Units").setFocus()
    legion.click_cell("Units", 3)
    legion.press("Alt+Down")
    assert unit_names(legion)[1] == "Première garde"
    assert legion.document.units[1].members[0].profile == "prevot"
    legion.drag_row(
        legion.index("Find a profile", "Garde"), "Units", legion.index("Units", "Seconde")
    )
    assert legion.document.units[2].members[0].count == 11


def test_many_profiles_are_set_at_once_and_a_list_follows_only_when_asked(user):
    user.drop_files(
        catalogue(user.folder, entry("Knight", cells={"Mov": "1-"}), entry("Rider"), entry("Guard"))
    )
    user.click("New list from this faction")
    user.fill("Find a profile", "knight")
    assert "Knight: what size is it?" in user.words()
    user.page("River")
    user.edit_cell("Profiles", "Knight", "MOV", "12,5")
    user.click_cell("Profiles", "Rider", modifier=Qt.KeyboardModifier.ShiftModifier)
    user.pick("Size", "Large")
    user.pick("Rank", "Elite")
    user.click("Cavalry")
    knight, rider, guard = user.document.profiles
    assert (knight.movement, knight.unread, knight.assumed) == (12.5, {}, ())
    assert (rider.size, rider.rank, rider.cavalry, guard.assumed) == (
        "large",
        "elite",
        True,
        (),
    )
    user.page("New list")
    assert user.cell("Units", 0, "Might") == "10"
    user.click("Update from the faction")
    assert user.cell("Units", 0, "Might") == "20"


def test_cards_are_typed_one_after_the_other(user):
    user.menu("New faction")
    user.click("Type the cards…")
    for card in (
        ("Épéiste", "12 10 3 3/5 3/6 - 4/0 Bravery, Target/2", "reg"),
        ("Aude", "85 12,5 5 6/7 6/8 - -7/6 Leadership/12,5", "Champion elite"),
        ("Elk rider", "48 20 4 5/8 4/9 3 6/5 ", "vet"),
    ):
        for text, key in zip(card, ("Tab", "Tab", "Return"), strict=True):
            user.type(text)
            user.press(key)
    user.type("Oaf")
    user.press("Tab")
    user.type("9 10 3 three ")
    user.press("Return")
    assert "two numbers" in user.refusal
    assert user.find("ATT/STR").hasFocus()
    user.click("Close")
    sword, aude, rider = user.document.profiles
    assert (sword.name, sword.cost, sword.resilience, sword.discipline) == ("Épéiste", 12, 6, 0)
    assert (sword.rank, sword.abilities, sword.assumed) == ("regular", ("Bravery", "Target/2"), ())
    assert (aude.movement, aude.fear, aude.status, aude.commander) == (12.5, 7, "character", True)
    assert (rider.aim, rider.cavalry, rider.size, rider.assumed) == (3, True, "large", ())


def test_a_list_of_200_units_over_2000_profiles_is_searched_edited_and_undone(user):
    profiles = tuple(
        Profile(id=str(n), name=f"Troop {n}", cost=10, discipline=3) for n in range(2_000)
    )
    units = tuple(
        Unit(role="core", formation="standard", members=(Member(profile=str(n), count=15),))
        for n in range(200)
    )
    user.bring(Faction(name="Host", profiles=profiles))
    user.bring(
        replace(document("legion"), faction="Host", profiles=profiles[:200], units=units, bench=())
    )
    user.fill("Find a profile", "troop 1999")
    assert user.document.units[200].members[0].profile == "1999"
    user.press("Ctrl+Z")
    assert user.document.units == units
