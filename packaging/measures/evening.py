"""A search in a very large library, a long page, and a step on a map of many walls."""

import datetime
from collections.abc import Iterator
from itertools import count, cycle
from random import Random

from msgspec import convert, to_builtins
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Message
from escarmouche.notebook.page import Page
from escarmouche.warhammer.character.ready import Wish, roll_ready
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.actions import Walk
from escarmouche.warhammer.fight.board.battle_map import Wall
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import explored
from escarmouche_gui.notebook.page_editor import PageEditor
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.shell.search_dialog import SearchDialog
from escarmouche_gui.warhammer.fight.fight_editor import WarhammerFightEditor
from measures.board import noise_backdrop
from measures.start import library_of
from measures.timing import BLINK, FRAME, Figure, against_a_switch, window_on


def _prose(random: Random, words: list[str], paragraphs: int) -> str:
    """A few words are common and most are rare, as in a real text."""
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    chosen = iter(random.choices(words, weights, k=60 * paragraphs))
    return "\n\n".join(" ".join(next(chosen) for _ in range(60)) + "." for _ in range(paragraphs))


def _search(controller: AppController) -> Iterator[Figure]:
    (folder := controller.store.library.path.parent / "evening").mkdir()
    large, random = window_on(library_of(folder, 5_000)), Random(1)
    words = [
        "".join(random.choices("aéioubcdlmnrst", k=random.randint(2, 9))) for _ in range(9_000)
    ]
    pages = (Page(name=f"{words[n]} {n}", text=_prose(random, words, 8)) for n in range(2_000))
    large.store.add(Message("Import"), *pages)
    (dialog := SearchDialog(large.window)).open()
    while dialog.is_reading:
        QTest.qWait(50)
    phrases = ["sword", *(f"{words[n]} {words[40 * n]}" for n in range(1, 5))]
    typed = cycle(each[:length] for each in phrases for length in range(1, len(each) + 1))
    name = "A key in a search among 5,000 documents and 2,000 pages"
    yield against_a_switch(name, lambda: dialog.query.setText(next(typed)), 2, 60)
    dialog.reject()

    def reopen() -> None:
        (again := SearchDialog(large.window)).open()
        while again.is_reading:
            QApplication.processEvents()
        again.reject()

    yield against_a_switch("Opening that search", reopen, BLINK, 10)
    large.store.add_and_open(Message("Import"), Page(name="Long", text=_prose(random, words, 150)))
    editor = large.window.tabs.editor
    assert isinstance(editor, PageEditor)
    text = editor.text
    yield against_a_switch(
        "A key in a page of 9,000 words", lambda: QTest.keyClicks(text, "a"), FRAME
    )

    def store() -> None:
        text.insertPlainText("a")
        text.flush()

    yield against_a_switch("Storing that page", store, BLINK, 10)
    large.close()


def _cellars() -> Encounter:
    """A corridor runs east between rows of rooms, each with a gap toward it."""
    hero = roll_ready("dwarf", Wish(), Tables(), Random(1), datetime.date.today())
    party = tuple(
        Fighter(label=f"Hero {n}", side="a", x=-23 + n // 2, y=n % 2, facing="E", character=hero)
        for n in range(4)
    )
    rows, columns = (-24, -16, -8, 0, 2, 10, 18, 26), range(-24, 32, 4)
    walls = [Wall(x + at, y, x + at + 1, y) for x in columns for y in rows for at in (0, 1, 3)]
    walls += [Wall(x, y + at, x, y + at + 4) for x in columns for y in rows if y for at in (0, 4)]
    drawn = convert(to_builtins(walls), tuple[Wall, ...])  # with decimals, as a file has them
    return Encounter(name="Cellars", fighters=party, walls=drawn, backdrop=noise_backdrop())


def figures(controller: AppController) -> Iterator[Figure]:
    yield from _search(controller)
    controller.store.add_and_open(Message("Import"), fight := explored(_cellars()))
    editor, steps = controller.window.tabs.editor, count(-22)
    assert isinstance(editor, WarhammerFightEditor)

    def step() -> None:
        editor.perform(Walk(editor.board.chosen, next(steps), 0))

    yield against_a_switch(f"A step of four with sight, among {len(fight.walls)} walls", step, 2)
    assert len(editor.document.turns) > 40
    controller.window.tabs.close_tab(controller.window.tabs.document_ids.index(editor.document_id))
