"""What leaves the tournament day: paper, spreadsheets, a web page and T3's files."""

import datetime
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.audience import players_copy
from escarmouche.common.language import some_of, tr
from escarmouche.exchange import t3
from escarmouche.exchange.files import safe_stem
from escarmouche.reports.alterrag.day import results_grid
from escarmouche.reports.alterrag.day_page import results_page
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.table_files import add_table_exports
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button
from escarmouche_gui.widgets.callout import refusing


def print_round(editor: Editor[Event], number: int) -> None:
    from escarmouche.printing.alterrag.day import round_parts
    from escarmouche_gui.widgets.preview import preview_parts

    options = {"names": tr("Pairings by name"), "slips": tr("Result slips")}
    preview_parts(editor, partial(round_parts, editor.document, number), options)


def print_standings(editor: Editor[Event]) -> None:
    from escarmouche.printing.alterrag.day import standings_parts
    from escarmouche_gui.widgets.preview import preview_parts

    options = {"games": tr("Games of each player")}
    preview_parts(editor, partial(standings_parts, editor.document), options)


def export_button(editor: Editor[Event]) -> QPushButton:
    made = button(tr("Publish"), None, "share-variant-outline")
    menu = QMenu(made)
    made.setMenu(menu)

    def write(suffix: str, content: Callable[[Event], bytes]) -> None:
        event = editor.document
        name, filters = f"{safe_stem(event.name)}.{suffix}", f"{suffix.upper()} (*.{suffix})"
        with refusing(made):
            if path := dialogs.ask_save_path(made, tr("Export"), name, filters):
                editor.store.write_out(path, lambda: content(event))
                if suffix == "gep" and (strangers := t3.unknown_to_t3(event)):
                    summary = tr("These players did not come from T3, so they have the id 0.")
                    dialogs.Report(made, tr("Export"), summary, [some_of(strangers, 300)]).open()

    def grid() -> list[list[str | float | None]]:
        event = players_copy(editor.document)
        return results_grid(event, standings(event))

    page = partial(write, "html", lambda event: results_page(event).encode())
    action(menu, tr("Export a web page…"), page, "web")
    add_table_exports(menu, made, editor.store, lambda: editor.document.name, grid)
    menu.addSeparator()
    results = partial(write, "gep", lambda event: t3.as_gep(event, datetime.date.today()))
    action(menu, tr("Results for T3 (.gep)…"), results)
    action(menu, tr("Players for T3 (.gip)…"), partial(write, "gip", t3.as_gip))
    return made
