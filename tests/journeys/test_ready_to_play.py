from msgspec.structs import replace

from escarmouche.common.language import Message
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.fight.actions import NextRound
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.events import StatusChanged
from escarmouche.warhammer.fight.record import Turn, begun
from support.files import DATA, pdf_pages, pdf_text


def party(user):
    return list(user.controller.store.documents_of(Character, campaign(user).key).values())


def campaign(user):
    return next(iter(user.controller.store.documents_of(Campaign).values()))


def open_member(user, career):
    user.open(next(each.name for each in party(user) if each.career and each.career.id == career))


def test_four_sheets_in_five_clicks_each_then_the_apprentice_becomes_a_wizard(user):
    for career, expected in (
        ("Troll Slayer", "Two-handed axe"),
        ("Thief", "Silent Move Urban"),
        ("Initiate", "Theology"),
        ("Wizard’s Apprentice", "MAGIC POINTS"),
    ):
        user.menu("New Warhammer character…")  # two clicks
        user.click_cell("Find a career", career)
        user.click("Create and print")
        user.wait_for_work()
        printed = user.save_preview()
        assert len(pdf_pages(printed)) == 2
        assert all(text in pdf_text(printed) for text in (user.document.name, career, expected))
        assert (user.document.race == "dwarf") == (career == "Troll Slayer")
    points = user.document.power_level
    user.page("Career")
    user.fill("XP", "200")
    user.click("Career map…")
    user.click("Wizard 1")
    user.click("Enter: Wizard 1…")
    user.click_cell("Skills and trappings", 0, "Take")
    user.edit_cell("Rolls and choices", "Magic points", "Your dice", "4 4 4 1")
    user.click("Enter this career")
    made = user.document
    assert (made.career.id, made.skills[-1]) == ("wizard-1", "cast-spells: battle-1")
    assert (made.power_level, balance(made)) == (points + 13, 0)


def test_each_step_of_creation_can_be_chosen_typed_or_rolled_again(user):
    user.press("Ctrl+N")
    user.click_cell("Find a career", "Warrior")
    user.click("Roll all")
    user.page(steps := "Career and belongings")
    user.edit_cell(steps, "Career", "Your dice", "101")
    assert "cannot show 101" in user.refusal
    user.edit_cell(steps, "Career", "Your dice", "85")
    user.edit_cell(steps, "Crowns", "Your dice", "6 6 5")
    user.edit_cell(steps, "Eyes", "Result", "purple")
    names = set()
    for _ in range(8):
        user.click_cell(steps, "First name", 4)
        names.add(user.cell(steps, "First name", "Result"))
    user.click("Create")
    made = user.document
    assert (made.career.id, made.purse.crowns, made.eyes) == ("soldier", 17, "purple")
    assert len(names) > 1


def test_the_map_finds_the_cheapest_path_and_shows_a_typed_name_whole(user):
    open_member(user, "thief")
    user.page("Career")
    user.click("Career map…")
    user.click_cell("Find or name a career", "Wizard 2")
    assert "Wizard’s Apprentice → Wizard 1 → Wizard 2: 400 XP" in user.dialog.cost.text()
    user.click("Necromancer 1")
    assert "Wizard 2 → Necromancer 1: 500 XP" in user.dialog.cost.text()
    user.fill("Find or name a career", "Sorcier niveau 12", then=None)
    assert user.dialog.name.text() == "Sorcier niveau 12"


def test_a_band_of_six_with_a_past(user):
    user.open("The Mill Road")
    user.menu("Make non-player characters…")
    user.pick("Career", "Mercenary Captain")
    user.pick("Started as", "Soldier")
    user.click("Create")
    band = [each for each in party(user) if each.npc]
    assert {tuple(career.id for career in each.careers) for each in band} == {
        ("soldier", "mercenary-sergeant", "mercenary-captain")
    }
    assert len(band) == 6 and all(each.gear[0].weapon for each in band)


def test_a_wizard_learns_casts_meditates_and_prints_his_cards(user):
    open_member(user, "wizard-1")
    user.page("Magic")
    user.fill("Magic points", "7")
    user.fill("Find or name a spell", "aura of protection", then=None)
    user.click("Add")
    user.click("Cast…")
    user.fill("Your 2D6", "6 2", then="Tab")
    user.click("Cast")
    assert "fails" in user.dialog.outcome.text()
    user.fill("MP", "1", then="Tab")
    user.fill("Your 2D6", "2", then="Tab")
    user.click("Cast")
    user.click("Close")
    assert user.editor.derived.body.armour["head"].points == 2
    user.click("Meditate…")
    user.click("Meditate")
    user.click("Close")
    assert user.document.magic_points == user.document.power_level
    user.fill("Find or name a spell", "zone of silence", then=None)
    user.click("Learn (50 XP)")
    assert balance(user.document) == 150
    user.press("Ctrl+P")
    user.click("With spell cards")
    user.wait_for_work()
    assert "Zone of Silence" in pdf_pages(user.save_preview())[2]
    user.page("Tests")
    assert len(user.rows("Results")) == 3


def test_tests_know_the_skills_and_their_results_are_kept(user):
    user.drop_files(DATA / "ronark.json")
    user.page("Skills")
    user.fill("Find or name a skill", "etiquette")
    user.fill("Find or name a skill", "bribery")
    user.page("Tests")
    user.click_cell("Standard tests", "Bribe")
    user.type("45")
    user.press("Return")
    user.editor.pages.page.situation.menu().aboutToShow.emit()
    user.menu("In high society")
    assert user.cell("Standard tests", "Bribe", "Chance") == "85"
    user.fill("Your D100", "85", then=None)
    user.click_cell("Standard tests", "Bribe")
    user.fill("Any dice, as 2D6+1", "lots")
    assert "neither a number nor dice" in user.refusal
    user.fill("Any dice, as 2D6+1", "3d1+2")
    user.restart()
    user.page("Tests")
    assert user.rows("Results") == [["3D1+2 = 5"], ["Bribe: passed, 85 against 85"]]


def test_the_example_party_takes_a_group_test_and_shares_its_purse(user):
    before = [each.purse.total for each in party(user)]
    assert [bool(each.career) for each in party(user)] == [True] * 4
    user.open("The Mill Road")
    user.click("Group test")
    assert len(user.rows("Results")) == 4
    user.pick("Test", "Hide")
    user.click("Group test")
    assert "watcher" in user.refusal
    user.click("Share it out")
    assert [each.purse.total - 720 for each in party(user)] == before
    assert campaign(user).purse.total == 0


def test_buying_selling_and_giving(user):
    open_member(user, "troll-slayer")
    purse = user.document.purse.total
    user.fill("Find or name an item", "club", then=None)
    user.click("Buy…")
    user.click("Shared purse")
    user.click("Buy")
    assert (campaign(user).purse.total, user.document.purse.total) == (12 * 240 - 24, purse)
    user.click_cell("Gear", "Club")
    user.click("Sell…")
    user.fill("Price of one", "1 SS", then="Tab")
    user.click("Sell")
    assert user.document.purse.total == purse + 12
    before = party(user)
    user.click_cell("Gear", "Two-handed axe")
    user.click("Give…")
    user.pick("To", "Maëlys Fernbrook (example)")
    user.fill("Money", "500", then="Tab")
    user.click("Hand over")
    assert "has only" in user.refusal
    user.fill("Money", "1", then="Tab")
    user.click("Hand over")
    hero = next(each for each in party(user) if each.race == "half-elf")
    assert (hero.gear[-1].source, hero.purse.total) == ("two-handed-axe", 240)
    user.press("Ctrl+Z")
    assert party(user) == before


def test_the_fallen_of_a_fight_are_looted(user):
    store = user.controller.store
    fight = begun(next(iter(store.documents_of(Encounter).values())))
    fallen = Turn(action=NextRound(), events=(StatusChanged("Orc 1", "dead"),))
    store.add(Message("Start the fight"), replace(fight, turns=(*fight.turns, fallen)))
    open_member(user, "thief")
    had = len(user.document.gear)
    user.click("Loot…")
    user.pick("From", f"The fallen of “{fight.name}”")
    user.click("Tick all")
    taken = [row[1] for row in user.rows("Gear")]
    user.click("Hand over")
    assert "Hand axe" in taken and len(user.document.gear) > had


def test_days_pass_in_the_journal_and_notes_print_on_request(user):
    open_member(user, "troll-slayer")
    user.page("Health")
    user.fill("Wounds left", "1")
    lost = user.document.wounds_lost
    user.open("The Mill Road")
    user.page("Notes")
    user.fill("Notes", "The miller lies.", then=None)
    user.page("Journal")
    user.fill("What happened", "We fled.")
    user.click("Pass days…")
    user.fill("Days", "3", then="Tab")
    user.click("Somebody treats the wounded")
    user.fill("Healer's Int", "100", then="Tab")
    user.click("Let them pass")
    assert max(each.wounds_lost for each in party(user)) == lost - 3
    assert [(each.day, each.text[:12]) for each in campaign(user).journal[1:]] == [
        (1, "We fled."),
        (4, "3 days pass."),
        (4, "Thrandin Thr"),
    ]
    for option, has_notes in (("With their sheets", False), ("With my secrets", True)):
        user.press("Ctrl+P")
        if not has_notes:  # the second time, it is remembered
            user.click("With the journal")
        user.click(option)
        user.wait_for_work()
        text = pdf_text(user.save_preview())
        assert ("We fled." in text, "The miller lies." in text) == (True, has_notes)


def test_the_supplements_are_off_until_ticked(user):
    user.menu("Warhammer packs…")
    assert not user.controller.store.documents_of(UserTables)
    user.click_cell("Packs", 0, "On")
    user.click("Close")
    open_member(user, "wizard-1")
    user.page("Career")
    user.click("Career map…")
    user.click_cell("Find or name a career", "Augur")
    assert "Initiate → Augur" in user.dialog.cost.text()


def test_distances_follow_the_setting(user):
    user.menu("Metres")
    open_member(user, "troll-slayer")
    assert "Night vision: 30 m" in user.editor.subtitle.text()
