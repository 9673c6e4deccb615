import datetime
from functools import partial
from random import Random

import pytest

from escarmouche.common.distances import set_unit
from escarmouche.common.language import set_language
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import Layout, print_documents, print_parts
from escarmouche.printing.warhammer import spell_cards
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.magic import spell_from
from escarmouche.warhammer.character.ready import Wish, roll_ready
from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.content.catalogue import Tables
from support.builders import character
from support.files import pdf_pages, pdf_text

TABLES = Tables()


def printed(made):
    return pdf_text(print_documents([made]).content)


@pytest.mark.parametrize(
    "path",
    [
        ["outlaw"],
        ["noble"],
        ["thief: burglar"],
        ["wizards-apprentice", "wizard-1", "wizard-2"],
        ["outlaw", "outlaw-chief", "demagogue"],
    ],
)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_ready_character_takes_two_pages(path, paper):
    set_language("fr")
    wish = Wish(path=tuple(TABLES.careers[key] for key in path))
    made = roll_ready("half-elf", wish, TABLES, Random(2), datetime.date(2026, 3, 21))
    assert len(pdf_pages(print_documents([made], layout=Layout(paper)).content)) == 2


def test_skills_and_traits_come_with_their_effects_and_empty_sections_go():
    text = printed(from_creature(TABLES.creatures["troll"], "Grud", TABLES))
    assert "Regeneration Regains D6 W a round" in text
    assert not [title for title in ("Companions", "SPELL", "MISSILES") if title in text]
    assert "Plays a part" in printed(character(skills=("acting",)))


def test_words_stay_whole_in_narrow_columns():
    spell = Spell(name="Boule", level="Mineure", cost="1/boule", range="incommensurable")
    assert "Mineure 1/boule incommensurable" in printed(character(spells=(spell,)))


@pytest.mark.parametrize(
    ("language", "unit", "said", "unsaid"),
    [
        ("fr", "language", "30 m", "YD"),
        ("en", "language", "30 yards", "KM/H"),
        ("en", "metres", "30 m ", "YD"),
    ],
)
def test_a_sheet_has_one_unit(language, unit, said, unsaid):
    set_language(language)
    set_unit(unit)
    text = printed(character("dwarf"))
    assert (said in text, unsaid in text) == (True, False)


def test_every_spell_has_a_card():
    spells = [spell_from(each) for each in TABLES.spells.values()]
    cards = print_parts([Part("Spells", partial(spell_cards.blocks, spells))])
    text = pdf_text(cards.content)
    assert (text.count("LEVEL"), "Fire Ball" in text, cards.warnings) == (155, True, ())
