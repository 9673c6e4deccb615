"""Lists as players write them in e-mails and on forums."""

import pytest

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.exchange.recognition import sources_in_text
from support.builders import profile
from support.imports import made, pasted

BOTH = [(12, "Guard", 180), (1, "Aude", 95)]


def lines(written):
    return [(each.count, each.name, each.cost) for each in written.lines]


@pytest.mark.parametrize(
    "text",
    [
        "Watch\nTroops (180 AP)\n- 12 Guard (180 AP)\nPersonnages (95 PA)\n- Aude (95 PA)",
        "Watch 500 AP\n12 Guard 180 AP\nSous-total : 180 PA\nAude 95 AP\nReste : 225 PA",
        "Watch\n1. 12 Guard (180 AP)\n2. Aude (95 AP)",
        "Watch\n1. Guard x 12 - 180\n2. Aude - 95",
        "Unité 1 : 12 Guard (180 PA)\nUnité 2 : Aude (95 PA)",
        "12 Guard : 12 x 15 = 180 PA\n1 Aude ..... 95",
        "12 Guard à 15 PA = 180 PA\nAude : 95 PA",
        "12 Guard (15 PA chacun)\nAude 95 PA",
        "> 12 Guard 180 AP\n> Aude 95 AP",
        "12 Guard 180 AP\nAude 95 AP\n\nOn 12 March, Jo wrote:\n> 8 Archer 144 AP",
        "De : Jo\nEnvoyé : 12 mars\nObjet : Ma liste 500 PA\nVoici ma liste pour le 15 mars :\n"
        "12 Guard 180 PA\nAude 95 PA\nA+\nJo\n06 00 00 00 00\nEnvoyé de mon téléphone",
        "[b]++ Army (Lions) ++[/b]\n[b]Guard [180pts]:[/b] 12x Guard\n[b]Aude [95pts][/b]",
        "Lions - Watch - [275 pts]\n# ++ Army ++ [275 pts]\n## Troops [180 pts]\nGuard [180 pts]:\n"
        "• 12x Guard [180 pts]\n## Heroes [95 pts]\nAude [95 pts]\nCreated with it",
        "++ Army (Lions) ++\n12x Guard [180pts]\n. Profiles:\n. . Guard: Mov:10\nAude [95pts]",
        "Qty,Unit,Points,Options\n12,Guard,180,Banner\n1,Aude,95,",
    ],
)
def test_the_same_list_however_it_is_written(text):
    written = sources_in_text(text)[0].written
    assert (lines(written), written.unread, written.notes) == (BOTH, (), "")


def test_a_priced_first_line_is_a_title_only_with_a_round_budget():
    assert made("Watch 500 AP\n12 Guard 180 AP").budget == 500
    assert lines(sources_in_text("Aude 95 AP\n12 Guard 180 AP")[0].written) == BOTH[::-1]


def test_a_title_that_names_a_profile_is_pointed_out():
    library = {"faction": Faction(name="Ford", profiles=(profile("Aude"), profile("Guard", 15)))}
    assert "taken as the list's name" in pasted("Aude\n12 Guard 180 AP", library).warnings[0]


def test_a_price_that_its_figures_cannot_share_is_pointed_out():
    assert "so it counts 10" in pasted("Watch\n10 Guard @ 15").warnings[0]


def test_several_units_on_one_line_are_not_guessed():
    written = sources_in_text("2 x 6 Guard (180 AP)\n1 Aude 95 AP")[0].written
    assert (lines(written), written.unread) == (BOTH[1:], ("1 (2 x 6 Guard (180 AP))",))


def test_an_export_s_lone_models_are_figures_that_share_its_price():
    text = "++ Army (Lions) ++\nGuard [22pts]\n. Guard: Sword\n. Guard: Spear"
    assert lines(sources_in_text(text)[0].written) == [(1, "Guard", 11)] * 2


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2/4 - 3/2\nTIR 3\nVisée.", (3, None, "")),
        ("2/4 - 3 - 3/2\nVisée.", (3, None, "")),
        ("2/4 - 3/2\nPOU 5\nVisée.", (None, 5, "")),
        ("2/4 - 3/2\nAspects : 1/1/0\nVisée.", (None, None, "1/1/0")),
    ],
)
def test_an_army_book_s_aim_power_and_faith(text, values):
    (card,) = made(f"Archer.\n10 - 3 - 2/3 - {text}\n18 PA").profiles
    assert ((card.aim, card.power, card.faith), card.abilities) == (values, ("Visée",))
