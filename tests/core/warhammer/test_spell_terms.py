"""Ranges and durations, as people write them on a sheet."""

import pytest

from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.character.spell_terms import terms_of


@pytest.mark.parametrize(
    ("text", "yards"),
    [
        ("48 yards", 48),
        ("2 400 mètres", 2_400),
        ("2\u202f400 m", 2_400),
        ("2,400 yards", 2_400),
        ("1 km", 1_000),
        ("1,5 kilomètre", 1_500),
        ("1 mile", 1_760),
        ("In sight", None),
    ],
)
def test_a_range(text, yards):
    assert terms_of(Spell(name="Own", range=text)).yards == yards


@pytest.mark.parametrize(
    ("text", "sides", "rounds"),
    [("D6 × 10 turns", 6, 60), ("2D4x3 rounds", 4, 3), ("one round", 0, 1), ("Un tour", 0, 6)],
)
def test_a_duration(text, sides, rounds):
    length = terms_of(Spell(name="Own", duration=text)).length
    assert (length.dice.count and length.dice.sides, length.rounds) == (sides, rounds)
