"""What the user may choose of the pages, and what makes them read as finished."""

import datetime
from random import Random

import pypdfium2
import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.common.audience import players_copy
from escarmouche.common.language import speaking, tr
from escarmouche.exchange.attachments import attached_files
from escarmouche.exchange.examples import example_documents
from escarmouche.exchange.submissions import submissions_in
from escarmouche.printing import half_sheets
from escarmouche.printing.alterrag.list_parts import list_parts
from escarmouche.printing.blocks import Part
from escarmouche.printing.bloodlust.bearer import blank_blocks
from escarmouche.printing.pdf import Layout, document_part, print_documents, print_parts
from escarmouche.reports.outlines import titles_of
from escarmouche.warhammer.character.magic import with_spell
from escarmouche.warhammer.character.ready import Wish, roll_ready
from escarmouche.warhammer.content.catalogue import Tables
from support.builders import character
from support.canaries import canaries
from support.fights import item
from support.files import DATA, document, pdf_pages, pdf_text


def printed(*documents, **options):
    return pdf_text(print_documents(documents, **options).content)


def test_a_french_sheet_has_no_mark_of_a_draft():
    tables, day = Tables(), datetime.date(2027, 1, 2)
    with speaking("fr"):
        made = roll_ready("human", Wish(path=(tables.careers["wizard-1"],)), tables, Random(1), day)
        made = with_spell(replace(made, sex="female", spells=()), tables.spells["fire-ball"])
        text = printed(replace(made, skills=("very-strong",), gear=(item("bow", 0),)))
        assert tr("Submitted on {date}", date=day).endswith("02/01/2027")
    assert not any(each in text for each in ("supposé", "Est fort", "0 ×"))
    assert all(
        each in text for each in ("Humaine · Sorcière niveau 1", "Droitière", "(hors d’usage)")
    )
    assert text.count("D10") == 1


def test_a_dagger_is_explained_at_the_foot_of_the_page():
    guessed = next(e for e in Tables().gear.values() if "weight" in e.assumed and e.weight)
    assert "No source confirms" in printed(character(gear=(guessed.as_item(),)))
    assert "†" not in printed(character(gear=(item("sword"),)))


def test_double_sided_gives_each_sheet_its_own_leaf():
    party = [document("axel"), document("ronark"), document("axel")]
    pages = pdf_pages(print_documents(party, layout=Layout(double_sided=True)).content)
    assert [bool(each.strip()) for each in pages] == [True, False, True, True, True]


def test_sections_can_be_left_out_and_large_print_loses_no_word():
    hero = document("ronark")
    assert "gear" in document_part(hero).optional()
    assert "Purse and experience" not in printed(
        hero, layout=Layout(hidden=frozenset({"accounts"}))
    )
    large = print_documents([hero], layout=Layout(large=True)).content
    assert set(printed(hero).split()) <= set(pdf_text(large).split())
    width, height = pypdfium2.PdfDocument(large).get_page_size(0)
    assert width > height


def test_two_half_sheets_share_a_page_and_a_long_one_goes_on():
    pair = [document("ronark"), document("axel")]
    assert len(pdf_pages(print_parts([half_sheets.part(pair * 2)]).content)) == 2
    long = replace(pair[0], notes="word " * 3_000 + "end")
    assert "word end" in pdf_text(print_parts([half_sheets.part([long])]).content)


def test_a_blank_bloodlust_sheet_has_no_figure():
    text = pdf_text(print_parts([Part("Blank", blank_blocks)]).content)
    assert "God-weapon" in text and "%" not in text


@pytest.mark.parametrize("name", ["ronark", "axel"])
def test_a_sheets_pdf_carries_its_players_copy_even_with_the_secrets(name, tmp_path):
    sheet = replace(document(name), gm_notes="A spy")
    api.print_pdf([sheet], path := tmp_path / "sheet.pdf", secrets=True)
    assert api.load(path) == players_copy(sheet)


def test_each_example_unit_has_one_card():
    for army in (each for each in example_documents() if hasattr(each, "units")):
        text = pdf_text(print_parts(list_parts(army, cards="63x88")[1:]).content)
        assert "(1/" not in text and f"{len(army.units)}. " in text


@pytest.mark.parametrize("kind", ["alterrag-battle", "bloodlust-fight"])
def test_the_dice_of_a_battle_print_on_request(kind):
    fight = api.load(DATA / "format-2" / f"{kind}.json")
    assert 2 * len(printed(fight)) < len(printed(fight, dice=True))


def test_the_first_pages_do_not_wait_for_the_others():
    made = []

    def blocks(page):
        for number in range(10_000):
            made.append(number)
            yield page.text(number)

    assert not print_parts([Part("Long", blocks)], last_page=2).is_whole
    assert len(made) < 200


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_kind_prints_in_large_type(paper):
    for each in (*canaries().values(), *example_documents()):
        made = print_documents([each], layout=Layout(paper, large=True), secrets=True, rules=True)
        assert "Escarmouche" in pdf_text(made.content), each.name


def test_half_sheets_carry_their_players_copies():
    sheets = [replace(document(name), gm_notes="Hidden") for name in ("ronark", "axel")]
    files = attached_files(print_parts([half_sheets.part(sheets)]).content)
    assert len(files) == 2 and not any(b"Hidden" in each for each in files.values())


def test_a_sheet_with_few_sections_takes_one_side():
    hero = document("ronark")
    layout = Layout(hidden=frozenset(titles_of(hero)))
    assert len(pdf_pages(print_documents([hero], layout=layout).content)) == 1
    assert len(pdf_pages(print_documents([hero]).content)) == 2


def test_the_list_in_a_pdf_is_checked_without_the_sheets_beside_it(tmp_path):
    api.print_pdf([document("ronark"), document("legion")], path := tmp_path / "both.pdf")
    ((submission, _),) = submissions_in(path, path.name)
    assert submission.army.name == document("legion").name
