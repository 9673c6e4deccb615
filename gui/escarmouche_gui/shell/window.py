"""The main window: the library on the left, documents in tabs."""

from contextlib import suppress

import msgspec
from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.settings import Settings
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.library.changes import Entry
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.games_page import games_page
from escarmouche_gui.shell.kinds import views_of
from escarmouche_gui.shell.library_commands import LibraryCommands
from escarmouche_gui.shell.library_pane import LibraryPane
from escarmouche_gui.shell.mentions import MentionsButton
from escarmouche_gui.shell.menus import Menus
from escarmouche_gui.shell.notices import Notices, UnsavedDialog
from escarmouche_gui.shell.players_screen import ScreenButton
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets.basics import column, panel, splitter
from escarmouche_gui.widgets.callout import dismiss, is_refusing
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.dialogs import Report, local_paths
from escarmouche_gui.widgets.drops import copy_all_drops
from escarmouche_gui.widgets.small_screens import Scroller, room_for
from escarmouche_gui.widgets.steps import Steps, Work
from escarmouche_gui.widgets.theme import dress

_BESIDE_WIDTH, _ROOM_FOR_THREE = 330, 1_700
_MOST_REMEMBERED = 20


class Layout(msgspec.Struct, kw_only=True):
    geometry: bytes = b""
    panes: bytes = b""
    tabs: list[str] = msgspec.field(default_factory=list)
    current: str | None = None
    is_library_folded: bool = False
    beside: str = ""
    recent: list[str] = msgspec.field(default_factory=list)
    # Whether each shelf that the user has folded or unfolded is open.
    shelves: dict[str, bool] = msgspec.field(default_factory=dict)


_PAUSE_MS = 150


class MainWindow(Workspace):
    painted = Signal()

    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(store, settings)
        self.setWindowTitle("Escarmouche")
        self.setAcceptDrops(True)
        dress(self)
        self.commands = LibraryCommands(self)
        self.menus = Menus(self, self.commands)
        self.targets_changed.connect(self.menus.update)
        self.library = LibraryPane(store, self.menus.library_buttons(), self.menus.table_buttons())
        self.menus.add_library_keys(self.library.tree)
        self.tabs.setCornerWidget(self.menus.corner_buttons())
        self.tabs.setCornerWidget(self.menus.fold_button(), Qt.Corner.TopLeftCorner)
        self._pages = QStackedWidget()
        self._welcome = Scroller(QWidget())
        self._pages.addWidget(self._welcome)
        self._pages.addWidget(self.tabs)
        self._desk = splitter((self._pages, 1100), grows=0)
        self._panes = splitter((self.library, 236), (self._desk, 1100), grows=1)
        self._panes.setHandleWidth(1)
        self.notices = Notices(store, self.commands.out.save_library)
        self.setCentralWidget(panel(column(self.notices, (self._panes, 1), spacing=0)))
        self.statusBar().setSizeGripEnabled(False)
        self.screen_button = ScreenButton(store.stage)
        for each in (MentionsButton(self), self.screen_button):
            each.setFixedHeight(self.fontMetrics().height())  # or the bar would grow, even unseen
            self.statusBar().addPermanentWidget(each)
            each.hide()
        self._recent: list[str] = []
        self._tab_count, self._has_been_painted = 0, False
        self._has_folded_for_beside = False
        self.greeting: Steps | None = None
        self._restore()

        self._remembering = QTimer(self, singleShot=True, interval=1_000)
        self._remembering.timeout.connect(self._store_layout)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.library.chosen.connect(self._open_entry)
        self.library.tree.selected.connect(self.menus.update)
        store.open_requested.connect(self.open)
        store.beside_requested.connect(self._move_beside)
        store.entries_changed.connect(self._follow_beside)
        # It searches the whole library, so it waits for a pause in the edits.
        self._welcoming = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._welcoming.timeout.connect(self._fill_welcome)
        store.entries_changed.connect(self._welcoming.start)
        self.library.folded.connect(self._remembering.start)
        store.entry_requested.connect(self._open_table_entry)
        store.import_requested.connect(self._import_into)
        store.odds_requested.connect(self._open_odds)
        store.changed.connect(self.menus.update)
        store.backup_failed.connect(self._report_backup_fault)
        store.announced.connect(self.statusBar().showMessage)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)
        self._tab_changed()
        if page := self.tabs.page:
            page.take_focus()
        else:
            self.library.search.setFocus()

    def remember(self) -> None:
        finish_typing()
        self._store_layout()

    def _move_beside(self, page_id: str) -> None:
        """On a small screen, the library makes room for it."""
        with self.reporting(tr("The document cannot be opened")):
            self._keep_beside(page_id)
            if page_id in self.tabs.document_ids:
                self.tabs.close_tab(self.tabs.document_ids.index(page_id))
            if self.width() < _ROOM_FOR_THREE and not self.library.isHidden():
                self._has_folded_for_beside = True
                self.show_library(False)
            self._remembering.start()

    def _keep_beside(self, page_id: str) -> None:
        from escarmouche_gui.notebook.page_editor import PageEditor

        editor = PageEditor(self.store, page_id, self._put_beside_away)
        self._close_beside()
        self.beside = editor
        self._desk.addWidget(editor)
        self._desk.setSizes([self.width() - _BESIDE_WIDTH, _BESIDE_WIDTH])

    def _close_beside(self) -> None:
        if editor := self.beside:
            self.beside = None
            editor.hide()
            editor.setParent(self)
            editor.deleteLater()
            self.targets_changed.emit()

    def _put_beside_away(self) -> None:
        """The library comes back, if it had only made room."""
        self._close_beside()
        if self._has_folded_for_beside:
            self._has_folded_for_beside = False
            self.show_library()

    def _follow_beside(self) -> None:
        entry = self.beside and self.store.entry(self.beside.document_id)
        if not entry or entry.binned:
            self._close_beside()

    def _open_table_entry(self, game: str, table: str, name: str) -> None:
        self.commands.open_tables(f"{game}-tables", Vocabulary(game, "table"), table, name)

    def _import_into(self, faction: str, is_paste: bool) -> None:
        self.commands.import_into(faction, is_paste)

    def _open_odds(self, game: str) -> None:
        with self.reporting(tr("Odds")):
            views_of(game).open_odds(self.store, self, self.tabs.editor)

    def _report_backup_fault(self, error: InputError) -> None:
        summary = tr("Your edit is stored, but today's backup could not be made.")
        Report(self, tr("Backups"), summary, [error]).explained_in("backups").open()

    def _open_entry(self, entry: Entry) -> None:
        if entry.binned:
            self.commands.offer_to_restore(entry)
        elif self.library.search.hasFocus():
            self.open(entry.id)
        else:
            with self.reporting(tr("The document cannot be opened")):
                self.tabs.open(entry.id)
            self.focus_library()

    def _tab_changed(self) -> None:
        key = self.tabs.current_id
        self._pages.setCurrentIndex(1 if key else 0)
        was_open, self._tab_count = self._tab_count, self.tabs.count()
        if key and self._tab_count >= was_open:  # one that a closed tab uncovers is not visited
            self._recent = [*dict.fromkeys((key, *self._recent))][:_MOST_REMEMBERED]
        if was_open and not key:
            self._welcome.hold(QWidget())  # rather than show where the user was before
        self._fill_welcome()
        if key and not self._library_has_focus:
            self.library.select(key)
        dismiss(self)
        self.menus.update()
        self._remembering.start()

    @property
    def _is_first_start(self) -> bool:
        return not (self.settings.games or self.store.entries)

    def _fill_welcome(self) -> None:
        """Only while it shows."""
        self.menuBar().setVisible(not self._is_first_start)
        if self.greeting:
            self.greeting.abandon()
            self.greeting = None
        if self.tabs.count():
            return
        self.show_library()
        self.library.setHidden(self._is_first_start)
        if self._is_first_start:
            self._welcome.hold(games_page(self.games_chosen.emit))
            return
        self.greeting = Steps(self, self._greet())
        if self._has_been_painted:
            self.greeting.start()

    def _greet(self) -> Work[None]:
        from escarmouche_gui.shell.welcome import welcome_page

        with suppress(InputError):  # a library that cannot be read says so elsewhere
            page = yield from welcome_page(self.store, self.menus, self.settings, self._recent)
            self._welcome.hold(page)

    def _restore(self) -> None:
        try:
            layout = msgspec.json.decode(
                self.store.library.preference("layout") or "{}", type=Layout
            )
        except msgspec.DecodeError:
            layout = Layout()
        self._recent = layout.recent
        self.library.fill(layout.shelves)
        if not self.restoreGeometry(QByteArray(layout.geometry)):
            self.resize(QSize(1366, 800).boundedTo(room_for(self)))
        self._panes.restoreState(QByteArray(layout.panes))
        entries = filter(None, map(self.store.entry, dict.fromkeys(layout.tabs)))
        self.tabs.restore([each for each in entries if not each.binned], layout.current)
        if (beside := self.store.entry(layout.beside)) and not beside.binned:
            with suppress(InputError):  # a damaged page must not stop the start
                self._keep_beside(beside.id)
        if layout.is_library_folded:
            self.show_library(False)

    def _store_layout(self) -> None:
        self._remembering.stop()
        layout = Layout(
            geometry=bytes(self.saveGeometry().data()),
            panes=bytes(self._panes.saveState().data()),
            tabs=self.tabs.document_ids,
            current=self.tabs.current_id,
            is_library_folded=self.library.isHidden() and not self._is_first_start,
            beside=self.beside.document_id if self.beside else "",
            recent=self._recent,
            shelves=self.library.open_shelves,
        )
        with suppress(InputError):  # a read-only library can still be read and closed
            text = msgspec.json.encode(layout).decode()
            if text != self.store.library.preference("layout"):
                self.store.library.set_preference("layout", text)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Nothing that was typed goes with the window unannounced."""
        if not self.isVisible():
            return
        dismiss(self)
        self.remember()
        is_field_refused = is_refusing(self)
        self.store.retry_unsaved()
        if self.store.unsaved.drafts and not self.findChild(UnsavedDialog):
            UnsavedDialog(self, self.store, tr("Quit without it"), self._close_soon).open()
        event.setAccepted(not (is_field_refused or self.store.unsaved.drafts))
        if event.isAccepted():
            self.screen_button.close_screen()

    def _close_soon(self) -> None:
        QTimer.singleShot(0, self, self.close)

    def leave(self) -> None:
        """Close without a question: the store keeps any unsaved text."""
        self.screen_button.close_screen()
        self.store.stage.recent.clear()  # some are of this window's editors
        if self.isVisible():
            self.remember()
            self.hide()
        self.close()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        copy_all_drops(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.greeting and not self._has_been_painted:  # the library is shown first
            self.greeting.start()
        self._has_been_painted = True
        self.painted.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            with suppress(InputError):  # a command may have written meanwhile
                self.store.reload()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if local_paths(data) or (data.hasText() and not data.hasUrls() and not event.source()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths, text = local_paths(event.mimeData()), event.mimeData().text()
        under = self.childAt(event.position().toPoint())
        onto = self.beside if self.beside and under and self.beside.isAncestorOf(under) else None
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that the program that they came from is not kept waiting.
        QTimer.singleShot(0, self, lambda: self.commands.take_drop(paths, text, onto))
