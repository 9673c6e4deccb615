"""What leaves the desk: replies, the booklet, the check-in sheet and tables for pairing tools."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from escarmouche.alterrag.tournament.desk import player_labels
from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.common.language import Language, current_language, tr
from escarmouche.common.progress import Progress, counted
from escarmouche.exchange.files import write_in_folder
from escarmouche.reports.alterrag.event import players_by_name, players_grid, reply
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.table_files import add_table_exports
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.text_box import TextBox
from escarmouche_gui.widgets.waiting import in_background, with_progress


class ReplyDialog(Dialog):
    def __init__(self, parent: QWidget, event: Event, player: Player, language: Language) -> None:
        super().__init__(parent, tr("Reply"))
        self._reply, self._language = partial(reply, event, player), language
        self.text = TextBox()
        self.text.setAccessibleName(tr("Reply"))
        self._languages = {
            "fr": button("Français", partial(self.show_reply, "fr")),
            "en": button("English", partial(self.show_reply, "en")),
        }
        for each in self._languages.values():
            each.setCheckable(True)
        copy = self.main_button(tr("Copy"), self._copy, "content-copy")
        self.lay_out(
            (self.text, 1),
            buttons=(*self._languages.values(), None, button(tr("Close"), self.reject), copy),
        )
        self.fit(720, 520)
        copy.setFocus()

    def show_reply(self, language: Language | None = None) -> None:
        parent = self if self.isVisible() else self.parentWidget() or self
        text = in_background(
            parent, tr("Looking for a repair…"), partial(self._reply, language or self._language)
        )
        if text is not None:
            self._language = language or self._language
            self.text.setPlainText(text)
            self.open()
        for key, each in self._languages.items():
            each.setChecked(key == self._language)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
        self.accept()


def publish_button(editor: Editor[Event]) -> QPushButton:
    made = button(tr("Publish"), None, "share-variant-outline")
    menu = QMenu(made)
    booklet, sheet = (partial(preview_players, editor, booklet=each) for each in (True, False))
    action(menu, tr("Booklet of all the rosters…"), booklet, "book-open-variant")
    action(menu, tr("Check-in sheet…"), sheet, "clipboard-check-outline")
    replies = partial(_write_replies, editor, made)
    action(menu, tr("Write all the replies…"), replies, "email-multiple-outline")
    menu.addSeparator()
    add_table_exports(
        menu,
        made,
        editor.store,
        lambda: editor.document.name,
        lambda: players_grid(players_by_name(editor.document)),
    )
    made.setMenu(menu)
    return made


def preview_players(editor: Editor[Event], *, booklet: bool) -> None:
    """The booklet of their rosters, or else the check-in sheet."""
    from escarmouche.printing.alterrag.event import booklet_parts, check_in_parts
    from escarmouche_gui.widgets.preview import preview_parts

    event, parts = editor.document, booklet_parts if booklet else check_in_parts
    entrants = with_progress(editor, tr("Checking the lists…"), partial(players_by_name, event))
    if entrants is not None:
        preview_parts(editor, lambda _: parts(event, entrants))


def _write_replies(editor: Editor[Event], owner: QWidget) -> None:
    event, mine = editor.document, current_language()

    def write(folder: Path, progress: Progress) -> list[Path]:
        players = list(zip(player_labels(event.players), event.players, strict=True))
        texts = [
            (name, reply(event, each, each.language or mine).encode())
            for name, each in counted(players, progress)
        ]
        return write_in_folder(folder, texts, ".txt")

    with refusing(owner):
        folder = dialogs.ask_folder(owner, tr("Write all the replies…"))
        if folder and with_progress(owner, tr("Writing the replies…"), partial(write, folder)):
            editor.store.announced.emit(tr("Written: {path}", path=folder))
