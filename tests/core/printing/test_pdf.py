import datetime
from functools import partial

import pypdfium2
import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists.army import Member
from escarmouche.common.language import set_language
from escarmouche.exchange.examples import example_documents
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import Layout, document_part, print_documents, print_parts
from escarmouche.printing.warhammer import party
from escarmouche.printing.warhammer.character import blank_blocks
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.rulings import Rulings
from support.builders import character
from support.files import document, pdf_pages, pdf_text


def printed(*documents):
    return pdf_text(print_documents(documents).content)


@pytest.mark.parametrize(
    "original",
    [*example_documents(), Campaign(name="Reik"), UserTables(name="Mine")],
    ids=lambda each: each.name,
)
def test_the_name_as_typed_and_the_notes_in_full(original):
    name = "Ronark <le Nain> & Борис &amp; <b>fils"
    notes = " ".join(f"mot{number}" for number in range(4000)) + "\n\n<i>fin</i>"
    text = pdf_text(
        print_documents([replace(original, name=name, notes=notes)], secrets=True).content
    )
    assert name in text
    assert set(notes.split()) <= set(text.split())


def test_a_missing_glyph_is_reported():
    result = print_documents([character(name="ש Hans\u202f!")])
    assert "ש" in result.warnings[0]
    assert "? Hans !" in pdf_text(result.content)


def test_the_sheet_shows_what_the_rules_derive():
    text = printed(document("ronark"))
    for expected in ("18 / 14 / 10 / 6 / 2 / −2", "28 / 14", "465 / 450", "0/1(-2)", "Dodge Blow"):
        assert expected in text


def test_the_longest_texts_and_largest_scores_still_print():
    long = "word " * 399 + "end"
    gear = tuple(Item(name=long, note=long) for _ in range(3))
    huge = character(
        long,
        {"a": 999, "w": 999, "i": 999},
        name=long,
        player=long,
        gear=gear,
        skills=tuple(f"{at}{long[1:]}" for at in range(4)),
        languages=(long,) * 9,
    )
    assert printed(huge).count("end") >= 22
    legion = document("legion")
    member = Member(
        profile="garde", options=tuple(Option(f"{at}{long[2:]}", 1) for at in range(12))
    )
    big = replace(legion.units[0], name=long, members=(member,) * 3)
    assert printed(replace(legion, name=long, player=long, units=(big,))).count("end") >= 39


def test_an_illegal_roster_prints_its_breaches_and_rulings():
    text = printed(document("faulty-horde"))
    for expected in (
        "Illegal: 8 breaches",
        "555 / 500 AP",
        "Might 9, but needs 10 to 40",
        "The agreed budget",
        "Marches du fleuve",
    ):
        assert expected in text


def test_the_roster_in_french():
    set_language("fr")
    text = printed(document("legion"))
    for expected in (
        "Liste légale",
        "990 / 1000 PA",
        "Garde du pont, meneur",
        "Puissance 17",
        "Bannière du gué",
    ):
        assert expected in text


def test_units_do_not_split_across_pages():
    legion = document("legion")
    for page in pdf_pages(
        print_documents([replace(legion, budget=9000, units=legion.units[:1] * 30)]).content
    ):
        assert page.count("Première garde") == page.count("Bannière du gué")


def test_a_unit_taller_than_a_page_repeats_its_headings():
    legion = document("legion")
    tall = replace(legion.units[0], members=legion.units[0].members[:1] * 60)
    pages = pdf_pages(print_documents([replace(legion, units=(tall,))]).content)
    holding = [page for page in pages if "16 × Garde du pont" in page]
    assert len(holding) > 1
    assert all("1. Première garde" in page and "MOV" in page for page in holding)


def test_identical_units_can_print_once():
    legion = document("legion")
    five = replace(legion, units=legion.units[3:] * 5)
    once = pdf_text(print_parts([document_part(five, group_identical=True)]).content)
    assert printed(five).count("10 × Arbalétrier") == 5
    assert once.count("10 × Arbalétrier") == 1
    assert "× 5" in once


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper(paper, size):
    pdf = pypdfium2.PdfDocument(print_documents([document("legion")], layout=Layout(paper)).content)
    assert tuple(map(round, pdf[0].get_size())) == size


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_page_counts(language, paper):
    set_language(language)
    campaign, heroes = Campaign(name="Reik"), [document("ronark"), document("edrindel")] * 3
    parts = {
        Part("", blank_blocks): 2,
        document_part(document("ronark")): 2,
        document_part(campaign): 1,
        Part("", partial(party.blocks, campaign, heroes)): 1,
    }
    assert [
        len(pdf_pages(print_parts([part], layout=Layout(paper)).content)) for part in parts
    ] == list(parts.values())


def test_an_empty_sheet_keeps_its_boxes_and_a_blank_one_has_no_figure():
    blank = pdf_text(print_parts([Part("", blank_blocks)]).content)
    for text in (printed(character()), blank):
        for box in ("CURRENT CAREER", "EXPERIENCE", "FATE", "INSANITY", "ENCUMBRANCE"):
            assert box in text
    assert not any(figure in blank for figure in (" 0 ", "20 /", "Right-handed"))


def test_the_reference_follows_the_rulings():
    assert "a D6 comes off" in printed(Campaign(name="Reik"))
    assert "The whole blow is stopped" in printed(
        Campaign(name="Reik", rulings=Rulings(parry="blocks"))
    )


@pytest.mark.parametrize("name", ["宮本 武蔵 さん", "刘备 關雲長", "이순신"])
def test_japanese_chinese_and_korean_names_are_printed(name):
    printed = print_documents([replace(document("ronark"), name=name)])
    assert name in pdf_text(printed.content)
    title = pypdfium2.PdfDocument(printed.content)[0].render(
        crop=(36, 776, 400, 36), grayscale=True
    )
    is_blank = min(bytes(title.buffer)) == 255
    assert is_blank <= any("no font" in each for each in printed.warnings)


def test_a_pdf_bears_the_day_that_it_was_made():
    first = datetime.date.today()
    made = pypdfium2.PdfDocument(print_documents([document("orc")]).content)
    day = datetime.date.fromisoformat(made.get_metadata_value("CreationDate")[2:10])
    assert first <= day <= datetime.date.today()
