"""The simulator, side by side with that of the first release, which git must hold."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from shutil import unpack_archive

from msgspec.structs import replace

from escarmouche.documents.codec import encode
from escarmouche.exchange.examples import example_documents
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche_gui.shell.application import AppController
from measures.chances import four_against_six
from measures.timing import Figure, ratio

_FIRST_RELEASE = "822e3c9"


def with_a_wizard_and_a_troll(plain: Encounter) -> Encounter:
    """In place of one hero and one orc."""
    wizard = next(
        each for each in example_documents() if isinstance(each, Character) and each.spells
    )
    troll = from_creature(Tables().creatures["troll"], "Troll", Tables())
    first, *others, last = plain.fighters
    return replace(
        plain,
        fighters=(replace(first, character=wizard), *others, replace(last, character=troll, y=-1)),
    )


def _simulate(tree: Path, path: Path) -> None:
    folders = os.pathsep.join(str(tree / each) for each in ("core", "gui", "resources"))
    command = [sys.executable, "-m", "escarmouche_gui", "simulate", str(path), "--cores", "2"]
    subprocess.run(
        command, env=os.environ | {"PYTHONPATH": folders}, capture_output=True, check=True
    )


def figures(_: AppController) -> Iterator[Figure]:
    root, plain = Path(__file__).parents[2], four_against_six()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(
            ["git", "archive", "-o", folder / "old.zip", _FIRST_RELEASE], cwd=root, check=True
        )
        unpack_archive(folder / "old.zip", folder / "old")
        for tree in (root / "core", root / "gui", folder / "old"):
            compileall.compile_dir(tree, quiet=2)  # as an installation does
        # The first release reads it too, and ignores the fields that it does not know.
        (folder / "plain.json").write_text(json.dumps(json.loads(encode(plain)) | {"version": 1}))
        (folder / "magic.json").write_bytes(encode(with_a_wizard_and_a_troll(plain)))
        old = partial(_simulate, folder / "old", folder / "plain.json")
        for title, file, target in (
            ("2,000 plain fights, against the first release", "plain.json", 1),
            ("With a wizard and a troll, against those plain fights", "magic.json", 1.5),
        ):
            yield ratio(title, partial(_simulate, root, folder / file), old, target, runs=5)
