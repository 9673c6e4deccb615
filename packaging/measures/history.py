"""What keeping every change costs, in time and on the disk."""

import datetime
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec.structs import replace
from PIL import Image

from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.exchange.examples import example_documents
from escarmouche.library import journal
from escarmouche.library.changes import Change, Gesture, Stored
from escarmouche.library.storage import Library
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.board.backdrops import backdrop_from
from escarmouche.warhammer.trading import with_money
from escarmouche_gui.shell.application import AppController
from measures.growth import fight_of
from measures.timing import Figure, ratio, window_on


def _without_history() -> AbstractContextManager[object]:
    return patch.object(journal, "record", lambda *_: None)


def _heroes() -> list[Character]:
    return [each for each in example_documents() if isinstance(each, Character)][:4]


def _edit(controller: AppController, earlier_changes: int) -> Callable[[], object]:
    library, hero = controller.store.library, _heroes()[0]
    (key,) = controller.store.add(Message("Import"), hero)
    for _ in range(earlier_changes // 1_000):
        states = [library.load(key), *(Stored(with_money(hero, n + 1)) for n in range(999))]
        after = [*states[1:], states[0]]
        library.commit([Change(key, *pair) for pair in zip(states, after, strict=True)])
    controller.window.open(key)
    editor, numbers = controller.window.tabs.editor, count()
    assert editor is not None
    return lambda: editor.edit(Message("Money"), with_money(editor.document, next(numbers) + 1))


def _size_after_a_year(path: Path) -> int:
    """Each week has a fight of six rounds and 60 edits to sheets. Every fourth has a new map."""
    random, played, steps = Random(1), fight_of(6), count()
    with closing(Library(path)) as library:
        held: dict[str, Stored] = {}

        def put(key: str, document: Document) -> None:
            gesture = Gesture(step=f"{next(steps):032}", label=Message("Money"), owner=key)
            library.commit([Change(key, held.get(key), Stored(document))], gesture)
            held[key] = Stored(document)

        heroes, now = _heroes(), datetime.datetime.now()
        for week in range(52):
            if week % 4 == 0:
                noise = Image.frombytes("RGB", (160, 120), random.randbytes(160 * 120 * 3))
                noise.resize((1600, 1200)).save(picture := io.BytesIO(), "JPEG")
                played = replace(played, backdrop=backdrop_from(picture.getvalue(), ""))
            day = now - datetime.timedelta(weeks=51 - week)
            with patch.object(journal, "time") as clock:
                clock.time = day.timestamp
                for turns in range(1, len(played.turns) + 1):
                    put(f"fight {week}", replace(played, turns=played.turns[:turns]))
                for at in [0, 1, 2, 3] * 15:
                    heroes[at] = with_money(heroes[at], random.randint(1, 500))
                    put(f"hero {at}", heroes[at])
            library.thin_history(day.date())
    return path.stat().st_size


def figures(controller: AppController) -> Iterator[Figure]:
    folder = controller.store.library.path.parent
    young, old = window_on(folder / "young.sqlite"), window_on(folder / "old.sqlite")
    edit, late_edit = _edit(young, 0), _edit(old, 50_000)

    def bare_edit() -> None:
        with _without_history():
            edit()

    yield ratio("An edit to a sheet, against one with no history", edit, bare_edit, 1.2, 100)
    yield ratio("The same after 50,000 changes", late_edit, bare_edit, 1.2, 100)
    young.close()
    old.close()
    sizes = []
    for name, keeping in (("kept", nullcontext()), ("bare", _without_history())):
        with keeping:
            sizes.append(_size_after_a_year(folder / f"{name}.sqlite") / 2**20)
    remark = f"{sizes[0]:.1f} against {sizes[1]:.1f} MB"
    yield Figure(
        "A year's library, against one with no history", sizes[0] / sizes[1], "×", 2, remark
    )
