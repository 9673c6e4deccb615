"""`data/release-*` records how each release replayed its fights. Never edit it: add a folder.

A file of `states` lists, for the fight of the same name, the figures that each turn changed.
"""

import json

import pytest

from escarmouche.documents.codec import read_json
from escarmouche.documents.kinds import kind_of
from support.fight_figures import figures_of
from support.files import DATA

GONE = "(gone)"


@pytest.mark.parametrize("path", sorted(DATA.glob("release-*/states/*")), ids=lambda p: p.stem)
def test_a_stored_fight_replays_to_the_same_states(path):
    kept = DATA / path.parts[-3].replace("release", "format")
    files = (path.parents[1] / "fights" / path.name, kept / path.name)
    fight = read_json(next(filter(lambda p: p.exists(), files)).read_text("utf-8")).document
    kind, expected = kind_of(fight), {}
    states = kind.code.chronicle(fight).states
    for turn, (state, changes) in enumerate(
        zip(states, json.loads(path.read_bytes()), strict=True)
    ):
        expected |= changes
        figures = json.loads(json.dumps(figures_of(kind.id, state)))
        assert {key: figures.get(key, GONE) for key in expected} == expected, f"turn {turn}"
