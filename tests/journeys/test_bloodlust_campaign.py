from random import Random

from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.ready import Recipe
from escarmouche.bloodlust.terms import TABLES
from escarmouche.documents.comparison import compared
from escarmouche.documents.kinds import kind_of
from escarmouche.documents.merging import merged
from support.files import pdf_text


def bearers(user):
    return {each.name: each for each in user.controller.store.documents_of(Bearer).values()}


def campaign(user):
    return next(iter(user.controller.store.documents_of(Campaign).values()))


def a_new_fight(user, foes=2):
    user.open("The Salt Road")
    user.menu("New Bloodlust fight")
    user.click("Add the party")
    for _ in range(foes):
        user.click("Add fighters…")
        user.fill("Character", "thunk veteran")


def start(user):
    user.click("Start the round")
    if user.dialog:
        user.click("Later")


def test_three_bearers_a_death_and_a_foe_who_strikes_with_the_weapon(user, monkeypatch):
    user.menu("New Bloodlust campaign")
    before, clicks, click = set(bearers(user)), [], user.click
    monkeypatch.setattr(user, "click", lambda name: (clicks.append(name), click(name)))
    user.choose("Add a character", "New Bloodlust character…")
    user.dialog._make(Recipe(1, 1, host="long-sword"))
    for people, level, last in (
        ("Piorad", "Champion", "Create, then another"),
        ("Thunk", "Veteran", "Create, then another"),
        ("Alweg", "Recruit", "Create"),
    ):
        user.click(people)
        user.click(level)
        user.click(last)
    assert len(clicks) + 2 <= 12
    made = {each.people: each for name, each in bearers(user).items() if name not in before}
    hero = made["piorad"]
    assert len({each.god_weapon.name for each in made.values()}) == 3
    user.open(hero.name)
    user.page("God-weapon")
    user.fill("Find or name a power", "extra damage")
    user.fill("Columns of damage", "3", then="Tab")
    user.click("Keep")

    user.menu("New Bloodlust fight")
    user.click("Add the party")
    user.click("Add fighters…")
    user.fill("Character", "vorozion champion")
    foe = "Vorozion champion 1"
    user.click_cell("Fighters", hero.name)
    user.page("State")
    user.click("Dead")
    user.click_cell("Fighters", foe)
    user.choose("God-weapon", f"Pick up {hero.god_weapon.name}")
    for people in ("thunk", "alweg"):
        user.pick_cell("Fighters", made[people].name, "Defence", "—")
        user.pick_cell("Fighters", made[people].name, "Action", "No attack")
    user.editor.random.randint = lambda low, high: min(high, 2)
    user.editor.random.randrange = lambda *_: 1
    user.editor.perform(
        ev.Declare(foe, replace(user.editor.state[foe].said, drawing=0, tactic="quick", attacks=1))
    )
    start(user)
    while "(magic)" not in user.editor.log.toPlainText().rpartition("Column")[2]:
        assert user.editor.state.round == 1
        user.press("Return" if user.editor.prompt.isVisible() else "F5")

    user.click("End the fight…")
    assert f"{hero.god_weapon.name} passes to {foe}." in user.words()
    user.click("End the fight")
    assert user.cell("Summary", foe, "Blows landed") == "1"
    assert (bearers(user)[hero.name].dead, bearers(user)[hero.name].god_weapon) == (True, None)
    user.open(foe)
    user.page("God-weapon")
    user.click("Its page…")
    text = pdf_text(user.save_preview())
    for expected in (hero.god_weapon.name, "Extra damage", hero.name, "Died", foe, "Bears it now"):
        assert expected in text


def test_a_dead_bearers_weapon_lies_loose_and_goes_to_another(user):
    varka = bearers(user)["Varka of the Piorads (example)"]
    user.open("Varka")
    user.page("Identity")
    user.click("Dead")
    user.open("The Salt Road")
    assert user.rows("Loose god-weapons") == [[varka.god_weapon.name]]
    user.click("Destroy the god-weapon…")
    assert varka.god_weapon.name in user.words()
    user.click("Cancel")
    assert not any("Varka" in each for each in user.offers("Give to"))
    user.choose("Give to", next(each for each in user.offers("Give to") if "Oszan" in each))
    god = bearers(user)["Oszan (example)"].god_weapon
    assert (god.powers, god.bearers[-1].name) == (varka.god_weapon.powers, varka.name)
    assert campaign(user).journal[-1].text == f"{god.name} passes to Oszan (example)."
    user.press("Ctrl+Z")
    assert campaign(user).loose_weapons[0].name == god.name
    user.menu("New Bloodlust fight")
    user.click("Add the party")
    assert "Varka of the Piorads (example)" not in user.editor.state.fighters


def test_the_party_is_healed_paid_rewarded_and_printed(user):
    user.open("The Salt Road")
    old = bearers(user)["Varka of the Piorads (example)"]
    user.fill("Life regained", "-6")
    user.fill("Life regained", "2")
    user.pick("Experience for", "To the god-weapon")
    user.fill("XP", "3")
    user.fill("Shared purse", "100")
    user.click("Share it out")
    user.click("Roll Control")
    assert "Varka of the Piorads (example) – Control" in str(user.rows("Results"))
    user.click("A new day")
    new, count = bearers(user)["Varka of the Piorads (example)"], len(user.rows("Party"))
    assert (
        new.life_lost - old.life_lost,
        new.god_weapon.experience - old.god_weapon.experience,
    ) == (4, 3)
    assert (new.money, campaign(user).money, campaign(user).day) == (100 // count, 100 % count, 2)
    user.open("Varka")
    user.page("Money and gear")
    user.fill("Name something that he carries", "Rope")
    user.click_cell("Gear", "Rope")
    user.choose("Hand over", "Oszan (example)")
    user.open("The Salt Road")
    user.press("Ctrl+P")
    user.click("With their god-weapons")
    text = pdf_text(user.save_preview())
    assert all(
        each in text for each in ("Party summary", "Rope", "Its bearers", new.god_weapon.name)
    )


def test_sheets_are_read_at_round_one_and_heroes_spread_over_the_foes(user):
    a_new_fight(user)
    state = user.editor.state
    assert {each.said.targets[0] for each in state.fighters.values() if each.entry.sheet} == set(
        state.foes_of("Varka of the Piorads (example)")
    )
    user.open("Varka")
    user.page("Identity")
    user.fill("Life left", "3")
    user.open("New fight")
    start(user)
    assert user.editor.state["Varka of the Piorads (example)"].life == 3
    user.click("End the fight…")
    user.click_cell("Summary", "Varka", "Dead")
    user.click("End the fight")
    assert (
        sheet.life_left(bearers(user)["Varka of the Piorads (example)"]),
        len(campaign(user).loose_weapons),
    ) == (3, 1)


def test_real_dice_are_set_once_and_a_cancelled_question_keeps_its_die(user):
    user.open("The Salt Road")
    user.click("Players throw real dice")
    a_new_fight(user)
    assert user.document.real_dice == ("Heroes",)
    user.click_cell("Fighters", "Varka")
    assert "Armour" in user.editor.panel.bar.chances.text()
    user.click("Roll Control")
    user.throw(30)
    assert "Rolled 30: critical success" in user.editor.log.toPlainText()
    user.choose("Further targets", next(iter(user.offers("Further targets"))))
    assert len(user.editor.state["Varka of the Piorads (example)"].said.targets) == 2
    for each in [e.label for e in user.editor.state.fighters.values() if e.entry.sheet]:
        user.pick_cell("Fighters", each, "Action", "No attack")
    user.editor.random = Random(4)
    start(user)
    for _ in range(40):
        if not user.editor.prompt.question:
            user.press("F5")
    hit = user.editor.asked.attempt.answers
    assert hit[0].how == "rolled"
    user.press("Escape", "F5")
    assert user.editor.asked.attempt.answers == hit
    user.restart()
    assert user.editor.asked.attempt.answers == hit


def test_the_bestiary_is_that_of_the_game_in_view(user):
    user.open("Ambush at the ford")
    user.press("Ctrl+B")
    assert (kind_of(user.document).id, user.editor.pages.title) == (
        "bloodlust-tables",
        TABLES["animals"],
    )


def test_no_weapon_goes_unnamed(user):
    varka = bearers(user)["Varka of the Piorads (example)"]
    assert any(
        e.drops_play and varka.god_weapon.name in e.text
        for e in compared(varka, replace(varka, god_weapon=None))
    )
    user.open("Varka")
    user.menu("Move to the bin")
    user.menu("Empty the bin…")
    assert varka.god_weapon.name in user.words()


VARKA, OSZAN = "Varka of the Piorads (example)", "Oszan (example)"


def weapons(user):
    held = (*bearers(user).values(), campaign(user))
    return sorted(name for each in held for name in each.heirlooms)


def end_the_fight(user):
    user.open("New fight")
    user.click("End the fight…")
    user.click("End the fight")


def test_a_hero_who_leaves_comes_back_as_himself_and_a_copy_has_its_own_weapon(user):
    a_new_fight(user)
    user.editor.perform(ev.SetLife(VARKA, 4))
    user.editor.perform(ev.Leave(VARKA))
    user.click("Add the party")
    assert user.editor.state[VARKA].life == 4
    user.click("Add fighters…")
    user.fill("Character", "varka")
    assert len({each.name for each in user.editor.state.god_weapons.values()}) == 4
    user.editor.perform(ev.SetDead(VARKA))
    end_the_fight(user)
    assert bearers(user)[VARKA].dead


def test_the_fight_moves_a_weapon_from_wherever_the_sheets_have_put_it(user):
    a_new_fight(user)
    before, name = weapons(user), bearers(user)[VARKA].god_weapon.name
    user.editor.perform(ev.PassWeapon(VARKA, "Thunk veteran 1"))
    user.open("Varka")
    user.page("God-weapon")
    user.choose("Give to", next(each for each in user.offers("Give to") if "Oszan" in each))
    user.page("Identity")
    user.fill("Life left", "3")
    user.open("New fight")
    start(user)
    state = user.editor.state
    assert (state[VARKA].life, [e.name for e in state.god_weapons.values()].count(name)) == (3, 1)
    end_the_fight(user)
    assert (bearers(user)["Thunk veteran 1"].god_weapon.name, weapons(user)) == (name, before)


def test_an_older_sheet_neither_destroys_nor_changes_the_weapon_that_came_since(user):
    old = bearers(user)[OSZAN]
    user.open("Varka")
    user.page("God-weapon")
    user.choose("Give to", next(each for each in user.offers("Give to") if "Oszan" in each))
    new = bearers(user)[OSZAN]
    merge = merged(old, new, replace(old, god_weapon=replace(old.god_weapon, experience=4)))
    assert (merge.document, len(merge.clashes)) == (new, 1)
    user.open("Oszan")
    user.menu("History…")
    user.click_cell(user.dialog.states.accessibleName(), user.dialog.states.rows.rowCount() - 1)
    user.click("Bring it back")
    assert f"“{new.god_weapon.name}” would go" in user.words()
    assert f"“{old.god_weapon.name}” would be here, and also" in user.words()


def test_the_players_print_of_a_fight_knows_a_foe_by_his_people(user):
    user.open("Oszan")
    user.page("Identity")
    user.click("Non-player character")
    weapon = user.document.god_weapon.name
    a_new_fight(user, foes=0)
    user.click("Add fighters…")
    user.fill("Character", "oszan")
    start(user)
    while user.editor.state.phase:
        user.press("Return" if user.editor.prompt.isVisible() else "F5")
    user.editor.perform(ev.PassWeapon(OSZAN))
    user.press("Ctrl+P")
    user.click("With the dice")
    text = pdf_text(user.save_preview())
    assert [each in text for each in ("Oszan", weapon, "Vorozion 1", "Rolled")] == [
        False,
        False,
        True,
        True,
    ]
