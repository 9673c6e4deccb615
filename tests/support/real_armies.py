"""The fans' Confrontation catalogues, if they lie beside the checkout."""

from functools import cache

from msgspec.structs import replace

from escarmouche.alterrag.lists.editing import new_member
from escarmouche.exchange.reading import read_file
from support.files import sample

ARMIES = ("Acheron Undeads", "Akkylannie Griffins", "Alahan Lions", "Daikinee Elves")


@cache
def real_faction(name):
    return read_file(sample(f"confrontation/{name} [C5].cat")).document


def real(name):
    return next(
        card for each in ARMIES for card in real_faction(each).profiles if card.name == name
    )


def figures(name, count=1, **fields):
    """A line for the builders, with the options that the editor would give it."""
    card = real(name)
    return card, replace(new_member(card, count), **fields)
