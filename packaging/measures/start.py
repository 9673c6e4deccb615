"""Starting the program, and its memory while documents come and go."""

import compileall
import gc
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from importlib.resources import files
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from escarmouche.common.values import CampaignDocument
from escarmouche.exchange.examples import example_documents
from escarmouche.library.changes import Change
from escarmouche.library.storage import Library

if TYPE_CHECKING:
    from escarmouche_gui.shell.application import AppController
    from measures.timing import Figure

_BARE = """
import sqlalchemy.orm
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
class Window(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, application.quit)
application = QApplication([])
window = Window()
window.show()
application.exec()
"""


def library_of(folder: Path, count: int) -> Path:
    """Copies of the examples, of every kind in turn."""
    examples = [each for each in example_documents() if not isinstance(each, CampaignDocument)]
    copies = (
        replace(each, name=f"{each.name} {n}")
        for n, each in enumerate(islice(cycle(examples), count))
    )
    with closing(Library(folder / f"{count}.sqlite")) as library:
        library.commit([Change.adding(each) for each in copies])
    return library.path


def _resident() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def browse(library: Path) -> list[float]:
    """The megabytes held after each 100 documents opened and closed."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    from escarmouche_gui.shell.application import AppController

    controller, sizes = AppController(QApplication([]), library), []
    ids = sorted(entry.id for entry in controller.store.entries)
    for number, key in enumerate(ids[:300], 1):
        controller.window.open(key)
        assert controller.window.tabs.editor
        QApplication.processEvents()
        controller.window.tabs.close_tab(0)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        if number % 100 == 0:
            gc.collect()
            sizes.append(_resident())
    controller.close()
    return sizes


def figures(controller: "AppController") -> Iterator["Figure"]:
    from measures.timing import Figure, ratio

    def run(*arguments: object) -> None:
        subprocess.run([sys.executable, *map(str, arguments)], check=True)

    # As an installation does, and as the bare script's libraries are.
    for package in ("escarmouche", "escarmouche_gui"):
        compileall.compile_dir(str(files(package)), quiet=1)
    libraries = [library_of(controller.store.library.path.parent, count) for count in (500, 5_000)]
    small, large = (
        partial(run, "-m", "escarmouche_gui", "--library", each, "--quit-after-start")
        for each in libraries
    )
    yield ratio(
        "Start with 500 documents, against a bare script",
        small,
        partial(run, "-c", _BARE),
        1.3,
        runs=15,
    )
    yield ratio("Start with 5,000 documents against 500", large, small, 1.3, runs=15)
    if sys.platform == "linux":
        first, _, last = json.loads(
            subprocess.check_output([sys.executable, __file__, libraries[0]])
        )
        yield Figure("Memory after 300 documents opened and closed", last, "MB", 200, "resident")
        yield Figure(
            "Its growth over the last 200", last - first, "MB", 2, "2 MB is the allocator's play"
        )


if __name__ == "__main__":
    print(json.dumps(browse(Path(sys.argv[1]))))
