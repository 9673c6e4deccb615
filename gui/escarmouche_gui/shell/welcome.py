"""What the window shows while no document is open: where the user was, and how to start."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from escarmouche.common.language import tr
from escarmouche.common.settings import GAME_NAMES, Settings
from escarmouche.common.text import shortened
from escarmouche.library.changes import Entry
from escarmouche.library.glimpses import fight_in_progress, next_event, subtitles
from escarmouche.operations.examples import untouched_examples
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.games_page import crest, game_blurbs, start_card
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.menus import Menus
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.steps import Work

_MOST_RECENT, _ABREAST = 6, 3


def _opener(store: Store, entry: Entry, subtitle: str = "") -> QPushButton:
    text = " · ".join(filter(None, (shortened(entry.name, 30), shortened(subtitle, 26))))
    return button(text, partial(store.open_requested.emit, entry.id), KIND_VIEWS[entry.kind].glyph)


def _where_was_i(store: Store, recent: Sequence[str]) -> Work[dict[str, list[str]]]:
    groups = {tr("Recent documents"): list(recent)}
    groups[tr("Fight in progress")] = [fight_in_progress(store.library)]
    yield None
    groups[tr("Next event")] = [next_event(store.library, datetime.date.today())]
    yield None
    return groups


def _cards(store: Store, groups: Mapping[str, Sequence[str]]) -> Iterator[QFrame]:
    for title, ids in groups.items():
        if entries := [e for e in map(store.entry, ids) if e and not e.binned][:_MOST_RECENT]:
            about = subtitles(store.library, entries)
            openers = (_opener(store, each, about[each.id]) for each in entries)
            yield card(*openers, None, title=title, spacing=4)


def _starts(menus: Menus, settings: Settings) -> Iterator[QFrame]:
    firsts = {
        "warhammer": (tr("New character"), "warhammer-character"),
        "bloodlust": (tr("New bearer"), "bloodlust-character"),
        "alterrag": (tr("New list"), "alterrag-army"),
    }
    for game, (glyph, text) in game_blurbs().items():
        if settings.shows(game):
            verb, kind = firsts[game]
            yield start_card(
                glyph, GAME_NAMES[game], text, button(verb, menus.new[kind].trigger, primary=True)
            )
    text = tr("Bring in a spreadsheet, a player's file or a text. Drop it or paste it here.")
    yield start_card(
        "tray-arrow-down",
        tr("Your own files"),
        text,
        button(tr("Import…"), menus.import_files.trigger, primary=True),
    )


def welcome_page(
    store: Store, menus: Menus, settings: Settings, recent: Sequence[str]
) -> Work[QWidget]:
    """Each of its questions searches the whole library, so each has a step."""
    groups = yield from _where_was_i(store, recent)
    lessons = [*menus.walkthroughs] or [menus.manual]
    lessons += [menus.remove_examples] if untouched_examples(store) else []
    yield None
    buttons = (
        row(
            None, *(button(each.text(), each.trigger) for each in lessons[at : at + _ABREAST]), None
        )
        for at in range(0, len(lessons), _ABREAST)
    )
    advice = tr(
        "Or open a document on the left. There is no Save button: each edit is stored at once."
    )
    past = list(_cards(store, groups))
    top = label(tr("Where was I?") if recent else "Escarmouche", "title", centred=True)
    return panel(
        column(
            None,
            *([] if recent else [crest()]),
            top,
            row(None, *past[:1], column(*past[1:], None), None, spacing=14),
            row(None, *_starts(menus, settings), None, spacing=14),
            column(*buttons),
            label(advice, "muted", wrap=True, centred=True),
            None,
            spacing=14,
            margin=12,
        )
    )
