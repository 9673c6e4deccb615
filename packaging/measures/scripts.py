"""Each function offered to scripts, on the largest document of each kind in two libraries."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import perf_counter

from escarmouche import api
from escarmouche.library.storage import Library
from escarmouche_gui.shell.application import AppController
from measures.full_libraries import full_library
from measures.growth import fight_of
from measures.timing import Figure, ratio

_WORST_SHOWN = 2


def _calls(document: api.Document, folder: Path) -> dict[str, Callable[[], object]]:
    return {
        "save": partial(api.save, document, folder / "saved.json"),
        "load": partial(api.load, folder / "saved.json"),
        "derive": partial(api.derive, document),
        "check": partial(api.check, document),
        "begin": partial(api.begin, document, seed=1),
        "play_on": partial(api.play_on, document, seed=1),
        "log": partial(api.log, document),
        "print_pdf": partial(api.print_pdf, [document], folder / "printed.pdf"),
        "save_for_phone": partial(api.save_for_phone, [document], folder / "phone.html"),
    }


def _timed(folder: Path, *, is_large: bool) -> Iterator[Figure]:
    path, ids = full_library(folder, is_large=is_large)
    with closing(Library(path)) as library:
        for kind, key in ids.items():
            for name, call in _calls(library.load(key).document, folder).items():
                start = perf_counter()
                with suppress(api.InputError):  # it is not for this kind
                    call()
                    size = "large" if is_large else "small"
                    yield Figure(f"api.{name}, on a {size} {kind}", perf_counter() - start, "s")


def _player(rounds: int) -> Callable[[], None]:
    """Many actions, as a script plays them: the first replays the fight."""
    start = fight_of(rounds)
    action = {"action": "setdefence", "fighter": start.fighters[0].label, "policy": "ask"}

    def play() -> None:
        fight = start
        for _ in range(200):
            fight = api.play(fight, action, seed=1)

    return play


def figures(_: AppController) -> Iterator[Figure]:
    for is_large in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            found = list(_timed(Path(folder), is_large=is_large))
        yield from sorted(found, key=lambda each: -each.value)[:_WORST_SHOWN]
    yield ratio(
        "200 calls of api.play after 300 rounds, against 30", _player(300), _player(30), 5, runs=3
    )
