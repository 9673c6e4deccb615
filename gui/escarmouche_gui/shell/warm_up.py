"""Loading code and tables while the user looks at the window, so that no first click waits.

It is done in short steps on the window's thread. Another thread would hold Python's lock against
each of the window's calls, and make every paint slow.
"""

import gc
from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from msgspec.json import Decoder
from PySide6.QtCore import QObject, QTimer

from escarmouche.common.settings import GAME_NAMES, Settings
from escarmouche.common.vocabulary import shipped_table
from escarmouche.documents.kinds import KINDS
from escarmouche_resources import RESOURCES

_PAUSE_BEFORE_MS = 200
# The lower layers come first, so that no import brings many others with it.
_LIBRARIES = (
    *(
        "PIL.Image",
        "reportlab.lib.utils",
        "reportlab.pdfgen.canvas",
        "reportlab.lib.styles",
        "reportlab.platypus",
    ),
    *("pypdfium2_raw", "pypdfium2", "markdown_it", "jinja2", "icepool", "xlsxwriter"),
)
_CORE = (
    *("common", "content", *GAME_NAMES, "notebook", "reports", "documents", "exchange"),
    *("printing", "operations"),
)
_WINDOW = ("widgets", "editing", "board", "fights", "importing", "notebook", *GAME_NAMES, "shell")


def _imports(name: str, hidden: set[str]) -> Iterator[object]:
    if hidden.isdisjoint(name.split(".")):
        yield (module := import_module(name))
        for each in iter_modules(getattr(module, "__path__", ()), f"{name}."):
            yield from _imports(each.name, hidden)


def _steps(hidden: set[str]) -> Iterator[object]:
    yield from map(import_module, _LIBRARIES)
    for package, parts in (("escarmouche", _CORE), ("escarmouche_gui", _WINDOW)):
        for part in parts:
            yield from _imports(f"{package}.{part}", hidden)
            gc.freeze()  # or each collection would go through all this code again
    for game in set(GAME_NAMES) - hidden:
        for path in (RESOURCES / game).rglob("*.toml"):
            yield shipped_table(path.relative_to(RESOURCES).as_posix())
    yield shipped_table("fields.toml")
    for kind in (each for each in KINDS.values() if each.game not in hidden):
        yield Decoder(kind.type)  # msgspec keeps what it learns of a type
    if "warhammer" not in hidden:
        from escarmouche.warhammer.content.catalogue import ENTRY_TYPES, shipped

        yield from map(shipped, ENTRY_TYPES)
    from escarmouche.printing.typefaces import register_fonts

    yield register_fonts()
    gc.freeze()


class WarmUp(QTimer):
    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self._steps = _steps(set[str](GAME_NAMES).difference(settings.games or GAME_NAMES))
        self.timeout.connect(self._step)

    def begin(self) -> None:
        self.start(_PAUSE_BEFORE_MS)

    def _step(self) -> None:
        self.setInterval(0)
        try:
            next(self._steps)
        except StopIteration:
            self.stop()
