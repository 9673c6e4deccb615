from functools import partial

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.rulebook import Column, Definition, UserTables, glossary
from escarmouche.alterrag.lists import layout
from escarmouche.alterrag.lists.unit_totals import muster
from escarmouche.common.language import set_language
from escarmouche.printing.alterrag import unit_cards
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import Layout, document_part, print_documents, print_parts
from escarmouche.reports.alterrag.army_text import army_text
from support.builders import army, line, profile, unit
from support.files import document, pdf_pages, pdf_text


def outputs(listed, **options):
    texts = [army_text(listed, markup, **options) for markup in ("text", "markdown", "bbcode")]
    parts = (
        document_part(listed, **options),
        Part("", partial(unit_cards.blocks, listed, **options)),
    )
    return texts + [pdf_text(print_parts([part]).content) for part in parts]


def test_every_export_shows_the_same_units_and_options():
    for text in outputs(document("legion")):
        for expected in ("Première garde", "16 × Garde du pont", "Bannière du gué", "337 AP"):
            assert expected in text.replace("\u00a0", " ")


def test_the_opponents_copy_gives_no_option_away():
    for text in outputs(replace(document("legion"), notes="Hold the ford"), opponent=True):
        assert "Première garde" in text
        assert not any(secret in text for secret in ("Bannière", "337", "97", "ford"))


def test_a_share_missed_by_one_point_is_told_in_points():
    mage = unit(line(profile("mage", 601, status="independent")), role="support")
    assert "Independents: 601 (max. 600)" in army_text(army(mage, budget=2000))


def test_users_text_stays_text():
    listed = replace(document("faulty-horde"), name="[b]*x*<i>")
    assert army_text(listed, "markdown").startswith(r"# \[b\]\*x\*\<i\>")
    assert army_text(listed, "bbcode").startswith("[b][u][\u200bb]*x*<i>[/u]")
    assert "Breaches" in army_text(listed)


def test_the_glossary_holds_just_the_abilities_used():
    own = [Definition(name="bravoure", text="Brave."), Definition(name="Vol", text="Flies.")]
    entries = {each.name: each.text for each in glossary(muster(document("legion")), own)}
    assert ("Vol" in entries, entries["Bravoure"]) == (False, "Brave.")
    assert "−2 DEF" in entries["Contre-attaque"]


def test_a_formation_has_equal_ranks_and_two_that_shoot():
    listed = document("legion")
    guards = replace(listed.units[0], frontage=5, leader_file=5)
    stands = layout.stands(muster(replace(listed, units=(guards,)))[0])
    assert layout.footprint(stands) == (125, 100)
    assert [(each.x, each.y) for each in stands if each.figure.is_head] == [(100, 0)]
    assert sum(each.may_shoot for each in stands) == 10


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_reference_is_one_page(language, paper):
    set_language(language)
    columns = tuple(Column(start=start, needed=4) for start in range(-8, 8))
    printed = print_documents(
        [UserTables(name="Mine", attack=columns, wound=columns)], layout=Layout(paper)
    )
    assert (len(pdf_pages(printed.content)), printed.warnings) == (1, ())
