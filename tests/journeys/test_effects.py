from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.effects.kinds.extra_dice import ExtraDice
from escarmouche.warhammer.effects.kinds.natural_armour import NaturalArmour
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from support.builders import character
from support.files import document, pdf_text


def add_effect(user, title):
    user.menu(title, user.find("Add an effect").menu())


def test_a_sword_is_given_a_flame_and_it_is_printed(user):
    user.bring(document("ronark"))
    user.page("Gear")
    user.click_cell("Gear", 0)
    user.click("Effects…")
    add_effect(user, "Extra dice of damage")
    user.fill("Faces", "100")
    assert "from 2 to 20" in user.refusal
    user.fill("Faces", "6")
    user.click("Close")
    assert user.document.gear[0].effects == (ExtraDice(1, 6),)
    assert "D6 + D8+" in pdf_text(user.print_to_pdf()).replace("\u00a0", " ")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.document.gear[0].effects == ()


def test_a_characters_own_effect_changes_his_sheet(user):
    user.bring(document("ronark"))
    toughness = derive(user.document)["t"]
    user.page("Skills")
    user.click("Own effects…")
    add_effect(user, "Change to a score")
    user.pick("Characteristic", "Toughness")
    user.click("Close")
    assert user.document.effects == (ScoreChange("t", 1),)
    assert derive(user.document)["t"] == toughness + 1


def test_a_spell_is_put_in_force(user):
    user.bring(character(spells=(Spell(name="Aura", effects=(NaturalArmour(2),)),)))
    user.page("Magic")
    user.click_cell("Spells", 0, "In force")
    assert derive(user.document).armour["head"].points == 2
