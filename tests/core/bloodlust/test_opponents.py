import pytest
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import opponents, rolls, sheet
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.declaration import first_declaration
from escarmouche.common.sums import total
from support.bloodlust import Tracker, bearer


def test_each_animal_has_the_totals_of_its_row():
    assert len(shipped("animals")) == 20
    for entry in shipped("animals").values():
        made = opponents.animal(entry)
        body = made.weapons[0]
        assert {key: total(sheet.skill(made, key, body)) for key in entry.chances} == entry.chances
        assert total(sheet.attack_rank(made, body, "normal")) == entry.initiative
        assert rolls.column_at(total(sheet.attack_column(made, body, "normal"))) == entry.column


def test_an_animal_makes_its_best_attack_and_dodges():
    wolf = opponents.animal(shipped("animals")["wolf"])
    said = first_declaration(wolf)
    assert (sheet.life(wolf), said.tactic, said.parries, said.dodges) == (20, "quick", 0, 1)


@pytest.mark.parametrize(
    ("weapon", "held"),
    [
        ("", ["Long sword", "Targe"]),
        ("lance", ["Lance"]),
        ("mace", ["Mace", "Targe"]),
        ("bow", ["Bow", "Long sword", "Targe"]),
    ],
)
def test_a_quick_fighter(weapon, held):
    made = opponents.quick_fighter(
        shipped("peoples")["piorad"], shipped("levels")["veteran"], weapon=weapon
    )
    assert (made.name, made.characteristics["fo"], made.skills["brutal"], made.armour) == (
        "Piorad veteran",
        15,
        55,
        5,
    )
    assert [each.name for each in made.weapons] == held


def test_a_sheet_added_twice_is_a_template():
    hurt = replace(bearer(), life_lost=9)
    first = opponents.enlisted(hurt, "id", "Foes", 1, ())
    more = opponents.enlisted(hurt, "id", "Foes", 2, first)
    assert [(each.label, each.sheet, each.character.life_lost) for each in first + more] == [
        ("Axel", "id", 9),
        ("Axel 2", "", 0),
        ("Axel 3", "", 0),
    ]
    assert (opponents.copied_names(more), opponents.copied_names(first + more)) == ({"Axel"}, set())


def test_the_dead_do_not_act():
    assert Tracker(bearer(life_lost=46)).ranks() == []
    assert Tracker(bearer()).do(ev.SetLife("a", 0)).ranks() == []
