"""`data/release-*` records what each release offered. Never edit it: add a folder.

`names.json` is `public_names()`. A file of `states` lists, for the fight of the same name, the
figures that each turn changed. The fights were played by seeded random actions.
"""

import json
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from escarmouche.documents.codec import read_json
from escarmouche.documents.kinds import kind_of
from support.files import DATA
from support.released import broken_calls, figures_of, parameters

GONE = "(gone)"


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("release-*/names.json")), ids=lambda p: p.parts[-2]
)
def test_every_released_name_is_still_there_and_takes_the_same_calls(path):
    problems = []
    for name, old in json.loads(path.read_bytes()).items():
        try:
            value = resolve_name(name)
        except (ImportError, AttributeError):
            problems.append(f"{name} is gone")
            continue
        if old is not None:
            problems += [f"{name}: {each}" for each in broken_calls(old, parameters(value))]
    assert problems == []


@pytest.mark.parametrize(
    ("new", "problems"),
    [
        (["a", "b=", "c=", ":d=", ":e="], []),
        (["a", ":d="], ["b is gone", "the order has changed"]),
        (["b=", "a=", ":d="], ["the order has changed"]),
        (["a", "b", ":d=", ":e"], ["b is now required", "e is now required"]),
        (["/a", "b=", ":d="], ["a lost its name"]),
    ],
)
def test_a_broken_call_is_noticed(new, problems):
    assert broken_calls(["a", "b=", ":d="], new) == problems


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


def test_a_program_of_the_first_release_still_runs():
    program = """
from pathlib import Path
import escarmouche.warhammer.sheet
from escarmouche.alterrag import legality
from escarmouche.exchange.files import read_file
from escarmouche.exchange.kinds import KINDS, kind_of
from escarmouche.warhammer.character import *

ronark, legion = (read_file(Path(name)).document for name in ("ronark.json", "legion.json"))
assert isinstance(ronark, Character) and kind_of(ronark) is KINDS["warhammer-character"]
print(escarmouche.warhammer.sheet.derive(ronark)["ws"], legality.judge(legion).total)
print(kind_of(legion).facts(legion)["verdict"], kind_of(ronark).type.__name__)
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=DATA, text=True)
    assert output.split() == ["45", "990", "legal", "Character"]
