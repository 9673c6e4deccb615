"""Checking a folder of lists, and printing their booklet."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pypdfium2
from msgspec.structs import replace

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.tournament.desk import received
from escarmouche.alterrag.tournament.event import Event
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.examples import example_documents
from escarmouche.exchange.submissions import read_submissions
from escarmouche.printing.alterrag.event import booklet_parts
from escarmouche.printing.pdf import print_parts
from escarmouche.reports.alterrag.event import players_by_name
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, memory_ratio, ratio


def _folder(home: Path, army: Army, count: int) -> Path:
    (folder := home / f"lists-{count}").mkdir()
    for n in range(count):
        (folder / f"{n}.json").write_bytes(pretty_json(replace(army, player=f"Player {n}")))
    return folder


def _booklet(event: Event) -> bytes:
    return print_parts(booklet_parts(event, players_by_name(event))).content


def figures(controller: AppController) -> Iterator[Figure]:
    home = controller.store.library.path.parent
    army = next(each for each in example_documents() if isinstance(each, Army))
    event = Event(name="Benchmark", budget=army.budget, profiles=army.profiles)
    (terms := home / "event.json").write_bytes(pretty_json(event))
    folders = [_folder(home, army, count) for count in (320, 32)]
    many, few = (
        partial(
            subprocess.run,
            [sys.executable, "-m", "escarmouche_gui", "check", folder, "--event", terms],
            stdout=subprocess.DEVNULL,
            check=True,
        )
        for folder in folders
    )
    yield ratio("Checking 320 lists against 32, from the command line", many, few, 3)
    thick, thin = (partial(_booklet, received(event, read_submissions([each]))) for each in folders)
    pages = [len(pypdfium2.PdfDocument(each())) for each in (thick, thin)]
    name, target = (
        f"A booklet of {pages[0]} pages against {pages[1]}",
        round(pages[0] / pages[1], 1),
    )
    yield ratio(f"{name}, in time", thick, thin, target, runs=3)
    yield memory_ratio(f"{name}, in memory", thick, thin, target)
