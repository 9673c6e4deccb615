import pytest
from msgspec.structs import replace

from escarmouche.bloodlust.character import Campaign
from escarmouche.common.language import set_language
from escarmouche.printing.pdf import Layout, print_documents
from support.files import DATA, document, pdf_pages, pdf_text


def ladder(user, name="Axel"):
    return [
        (rung.rank, rung.stage) for rung in user.editor.ladder.rungs if rung.text.startswith(name)
    ]


def enlist(user, *names):
    user.menu("New Bloodlust fight")
    for name in names:
        user.click("Add fighters…")
        if user.editor.state.fighters:
            user.pick("Side", "Foes")
        user.fill("Character", name)


def test_the_texts_example(user):
    axel = document("axel")
    user.bring(
        replace(
            axel,
            name="Foe",
            characteristics=axel.characteristics | {"ra": 6},
            skills={"normal": 50},
        )
    )
    user.drop_files(DATA / "axel.json")
    assert user.cell("Weapons", 0, "Normal attack").endswith("12 · F")
    for name, value in (("Attacks", "3"), ("Defences", "2"), ("Parry %", "-50")):
        user.fill(name, value)
    user.page("Skills")
    user.edit_cell("Combat skills", "Normal", "Base", "60")
    enlist(user, "axel", "foe")
    user.pick_cell("Fighters", "Foe", "Defence", "—")
    user.click("Settings…")
    for side in ("Heroes", "Foes"):
        user.click_cell("Dice by side", side, "Real dice")
    user.click("Close")
    assert ladder(user) == [(12, "coming"), (7, "coming"), (2, "coming")]

    user.click("Start the round")
    user.click("Next")
    user.throw(34)
    user.restart()
    assert (user.editor.state["Foe"].life, ladder(user, "Foe")) == (18, [(8, "now")])
    user.press("F5")
    user.throw(23)
    user.click("Dodge (5 %)")
    user.throw(91)
    assert "(rank −3, lost to a fumble)" in (log := user.editor.log.toPlainText())
    assert "(rank −8, lost to a fumble)" in log
    axel = user.editor.state["Axel"]
    assert (user.editor.state.round, axel.carried, axel.flags, ladder(user)[0]) == (
        2,
        -8,
        {"down"},
        (4, "coming"),
    )
    user.press("Ctrl+Z")
    assert ladder(user) == [(12, "done"), (7, "coming"), (2, "coming")]
    user.press("Ctrl+Y")
    user.press("Ctrl+P")
    user.click("With the dice")
    user.click("With my secrets")
    assert "Axel starts the next round at −8" in pdf_text(user.save_preview())
    user.click("End the fight…")
    user.click("End the fight")
    user.open("Axel")
    assert (user.document.life_lost, user.document.ticks) == (5, ("dodge", "ra"))


def test_a_forbidden_declaration_is_refused_with_the_reason(user):
    enlist(user, "varka", "varka")
    before = user.document
    user.page("Shot, power")
    user.pick("Power", "Winter breath")
    assert "only parry or dodge" in user.refusal
    assert user.document == before
    user.page("Manoeuvres")
    user.fill("Impale with no.", "1")
    assert "yours to rule" in user.editor.panel.cautions.text()
    user.pick_cell("Fighters", 1, "Action", "Brutal attack")
    assert "Impaling takes a normal or a quick attack" in user.refusal
    user.page("State")
    user.click("Roll a haemorrhage")
    assert user.editor.state["Varka of the Piorads (example) 2"].haemorrhages


def test_a_bearer_is_made_in_a_campaign_and_printed(user):
    user.menu("New Bloodlust campaign")
    user.page("Rulings")
    user.pick("Drawing a weapon", "As written")
    user.menu("New Bloodlust character…")
    user.fill("Name", "Ulf", then="Tab")
    user.click("Piorad")
    user.click("Blank sheet")
    user.fill("FO", "15")
    user.fill("Find or name a weapon", "greatsword")
    assert user.cell("Weapons", 0, "Brutal attack") == "40\u00a0% · −2 · K"
    user.page("God-weapon")
    user.click("Take up a god-weapon")
    user.fill("Find or name a power", "Haste")
    user.click("Describe…")
    user.fill("Initiative", "3", then="Tab")
    user.click("OK")
    assert [user.editor.stats[name].figure.text() for name in ("Initiative", "Armour")] == [
        "11",
        "5",
    ]
    assert user.document.rulings.drawing == "literal"
    text = pdf_text(user.print_to_pdf())
    for expected in ("Ulf", "Piorad", "Greatsword", "Haste"):
        assert expected in text
    user.open("New Bloodlust campaign")
    user.page("Party")
    assert user.cell("Party", "Ulf", "Life") == "24 / 24"
    user.click_cell("Party", "Ulf")
    user.click("Take out of the campaign")
    assert user.rows("Party") == []


def test_an_edited_damage_table_reaches_the_reference_and_new_fights(user):
    user.menu("Bloodlust tables")
    user.page("Damage")
    user.edit_cell("Damage", "RU 8", "O", "777")
    user.menu("Print the reference…")
    assert "44 777 52" in pdf_text(user.save_preview())
    user.menu("New Bloodlust fight")
    assert user.editor.state.damage["8"].cells["O"] == 777


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_reference_is_one_page(language, paper):
    set_language(language)
    printed = print_documents([Campaign(name="Tanaephis")], layout=Layout(paper))
    assert (len(pdf_pages(printed.content)), printed.warnings) == (1, ())
