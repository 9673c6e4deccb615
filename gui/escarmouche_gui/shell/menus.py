"""The window's actions, its menu bar and its buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolButton, QWidget

from escarmouche.alterrag.terms import TABLES as ALTERRAG_TABLES
from escarmouche.bloodlust.terms import TABLES as BLOODLUST_TABLES
from escarmouche.common.language import labelled, tr
from escarmouche.common.settings import GAME_NAMES
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.warhammer.terms import TABLES
from escarmouche_gui.shell.help import Help
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.library_commands import LibraryCommands
from escarmouche_gui.shell.manual_pages import is_shown
from escarmouche_gui.shell.settings_menu import fill_settings_menu
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets.basics import (
    action,
    button,
    literal,
    panel,
    row,
    tip,
    tool,
)
from escarmouche_gui.widgets.dialogs import Report
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.systems import Keys, keys, remove_keys, runs_on

Key = QKeySequence.StandardKey


_ICONS_AFTER_MS = 300
# For each game: the names of its tables, the one that opens first, and its bestiary.
_TABLES = {
    "warhammer": (TABLES, "gear", "creatures"),
    "bloodlust": (BLOODLUST_TABLES, "peoples", "animals"),
    "alterrag": (ALTERRAG_TABLES, "attack", ""),
}


class Menus(QObject):
    def __init__(self, window: Workspace, commands: LibraryCommands) -> None:
        super().__init__(window)
        self._window, self._commands = window, commands
        # Icons that only menus show are drawn once the window is up.
        self._glyphs: dict[QAction, str] = {}
        QTimer.singleShot(_ICONS_AFTER_MS, self, self._draw_icons)
        self.help = Help(window)
        do, add = self._commands, self._action
        self.new = {
            kind: add(str(view.new), partial(do.create, kind), view.glyph, view.keys)
            for kind, view in KIND_VIEWS.items()
            if view.new and window.settings.shows(KINDS[kind].game)
        }
        self.bestiary = add(
            tr("Bestiary"), partial(self._open_tables, is_bestiary=True), "paw", "Ctrl+B"
        )
        self.tables = add(tr("Tables"), self._open_tables, "table-edit", "Ctrl+T")
        self.bestiary.setVisible(window.settings.shows("page"))
        self.import_files = add(tr("Import…"), do.import_files, "tray-arrow-down", Key.Open)
        self.paste = add(
            tr("Paste to import…"), do.paste, "content-paste", "Ctrl+Shift+V", "Ctrl+V"
        )
        self.export = add(tr("Export…"), do.out.export, "tray-arrow-up", "Ctrl+E")
        self.print = add(tr("Print or PDF…"), do.out.preview, "printer", "Ctrl+P")
        self.phone = add(tr("Save for a phone…"), do.out.save_for_phone, "cellphone")
        self.undo = add(tr("Undo"), do.undo, "undo", Key.Undo)
        self.redo = add(
            tr("Redo"),
            do.redo,
            "redo",
            *keys(
                "Ctrl+Shift+Z", "Ctrl+Y", windows=["Ctrl+Y", "Ctrl+Shift+Z"], macos=["Ctrl+Shift+Z"]
            ),
        )
        self.duplicate = add(tr("Duplicate"), do.duplicate, "content-copy", "Ctrl+Shift+D")
        self.history = add(tr("History…"), do.show_history, "history", "Ctrl+Shift+H")
        self.rename = add(tr("Rename"), do.rename, "rename-box")
        self.bin = add(tr("Move to the bin"), do.move_to_bin, "trash-can-outline")
        self.restore = add(tr("Restore"), do.restore, "restore")
        self.empty_bin = add(tr("Empty the bin…"), do.empty_bin, "delete-sweep-outline")
        self.manual = add(
            tr("Manual"),
            self.help.open_manual,
            "help-circle-outline",
            *keys("F1", macos=["Ctrl+?", "F1"]),
        )
        self.walkthroughs = [
            add(title, partial(self.help.open_apart, page), "school-outline")
            for page, title in (
                ("first-character", tr("Your first character")),
                ("first-fight", tr("Your first fight")),
                ("first-evening", tr("Your first evening")),
                ("first-list", tr("Your first list")),
                ("first-tournament", tr("Your first tournament")),
            )
            if is_shown(page, window.settings)
        ]
        self.remove_examples = add(tr("Remove the examples"), do.remove_examples)
        self.show_library = add(
            tr("Show the library"),
            lambda: window.show_library(self.show_library.isChecked()),
            "dock-left",
            *keys("F9", macos=["Ctrl+Meta+S"]),
        )
        self.show_library.setCheckable(True)
        self.close_tab = add(
            tr("Close the tab"),
            lambda: window.tabs.close_tab(window.tabs.currentIndex()),
            "",
            *keys("Ctrl+W", windows=["Ctrl+W", "Ctrl+F4"]),
        )
        self.document_actions = [
            self.rename,
            self.duplicate,
            self.history,
            self.export,
            self.print,
            self.phone,
            self.bin,
            self.restore,
        ]
        self._fill_menu_bar()

    def add_library_keys(self, tree: QWidget) -> None:
        """Not on the actions, as a key of the macOS menu bar would act in editors too."""
        tree.addActions(self.document_actions)
        for command, chords in ((self.rename, ["F2"]), (self.bin, remove_keys())):
            shortcut = QShortcut(tree)
            shortcut.setKeys([QKeySequence(each) for each in chords])
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(command.trigger)

    def _action(
        self, text: str, slot: Callable[[], object], glyph: str = "", *keys: Keys
    ) -> QAction:
        made = action(self._window, text, slot, "", *keys)
        if glyph:
            self._glyphs[made] = glyph
        return made

    def _draw_icons(self, *commands: QAction) -> None:
        for command in commands or list(self._glyphs):
            command.setIcon(icon(self._glyphs.pop(command)))

    def _tool(self, command: QAction, *, named: bool = False) -> QToolButton:
        self._draw_icons(command)
        return tool(command, named=named)

    def _open_tables(self, game: str = "", *, is_bestiary: bool = False) -> None:
        """With no game given, those of the one in view."""
        editor = self._window.tabs.editor
        played = filter(self._window.settings.shows, _TABLES)
        wanted = (game, kind_of(editor.document).game if editor else "", *played, *_TABLES)
        game = next(each for each in wanted if each in _TABLES and _TABLES[each][1 + is_bestiary])
        names, first, bestiary = _TABLES[game]
        self._commands.open_tables(f"{game}-tables", names, bestiary if is_bestiary else first)

    def _menu(self, title: str, *groups: list[QAction]) -> QMenu:
        menu = self._window.menuBar().addMenu(title)
        menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        for group in groups:
            menu.addSeparator()
            menu.addActions(group)
        return menu

    def _fill_menu_bar(self) -> None:
        window, add = self._window, self._action
        leave = add(tr("Exit") if runs_on("windows") else tr("Quit"), window.close, "", "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        about = add(tr("About Escarmouche"), self._about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self._menu(
            tr("&File"),
            [
                *self.new.values(),
                add(tr("Add the examples"), self._commands.add_examples),
                self.remove_examples,
            ],
            [
                self.import_files,
                self.paste,
                self.export,
                add(tr("Export every document to a folder…"), self._commands.out.export_all),
                add(tr("Export for the players…"), self._commands.out.export_for_players),
            ],
            [
                add(tr("Restore from a backup…"), self._commands.restore_backup, "history"),
                add(tr("Save the whole library as one file…"), self._commands.out.save_library),
                add(tr("Open a library file…"), self._commands.open_library_file),
            ],
            [self.print, self.phone],
            [self.close_tab, leave],
        )
        self._menu(
            tr("&Edit"),
            [self.undo, self.redo, self.history],
            [self.rename, self.duplicate],
            [self.bin, self.restore, self.empty_bin],
            [
                add(tr("Search everything…"), self._commands.search, "text-search", "Ctrl+K"),
                add(tr("Search the library"), self._search, "magnify", Key.Find),
            ],
        )
        fillers = (self._fill_warhammer_menu, self._fill_bloodlust_menu, self._fill_alterrag_menu)
        for game, fill in zip(GAME_NAMES, fillers, strict=True):
            if window.settings.shows(game):
                fill()
        fill_settings_menu(window, self._menu(tr("&Settings")))
        self._fill_window_menu()
        self._menu(tr("&Help"), [self.manual], self.walkthroughs, [about])

    def _fill_warhammer_menu(self) -> None:
        add = self._action
        self._menu(
            "&Warhammer",
            [
                add(
                    tr("Bestiary"), partial(self._open_tables, "warhammer", is_bestiary=True), "paw"
                ),
                add(tr("Tables"), partial(self._open_tables, "warhammer"), "table-edit"),
                self._packs("warhammer", tr("Warhammer packs…")),
            ],
            [self._odds("warhammer", tr("Odds of a blow…"))],
            [
                add(
                    tr("Make non-player characters…"),
                    self._commands.make_characters,
                    "account-multiple-plus",
                )
            ],
            [
                add(
                    tr("Print a blank sheet…"),
                    partial(self._commands.print_blank_sheet, "warhammer"),
                    "printer",
                )
            ],
        )

    def _fill_bloodlust_menu(self) -> None:
        add = self._action
        self._menu(
            "&Bloodlust",
            [self.new["bloodlust-character"], self.new["bloodlust-fight"]],
            [self._odds("bloodlust", tr("Odds by tactic…"))],
            [
                add(tr("Bloodlust tables"), partial(self._open_tables, "bloodlust"), "table-edit"),
                self._packs("bloodlust", tr("Bloodlust packs…")),
            ],
            [
                add(
                    tr("Print a blank Bloodlust sheet…"),
                    partial(self._commands.print_blank_sheet, "bloodlust"),
                    "printer",
                ),
                add(
                    tr("Print the reference…"), self._commands.print_bloodlust_reference, "printer"
                ),
            ],
        )

    def _fill_alterrag_menu(self) -> None:
        add = self._action
        self._menu(
            "A&lter'Rag",
            [
                self.new[f"alterrag-{kind}"]
                for kind in ("army", "faction", "event", "season", "battle")
            ],
            [self._odds("alterrag", tr("Odds of the dice…"))],
            [
                add(tr("Alter'Rag tables"), partial(self._open_tables, "alterrag"), "table-edit"),
                self._packs("alterrag", tr("Alter'Rag packs…")),
            ],
            [
                add(
                    tr("Print the Alter'Rag reference…"),
                    self._commands.print_alterrag_reference,
                    "printer",
                )
            ],
        )

    def _fill_window_menu(self) -> None:
        window, add = self._window, self._action
        steps = (
            (tr("Next tab"), 1, keys("Ctrl+Tab", macos=["Meta+Tab"])),
            (tr("Previous tab"), -1, keys("Ctrl+Shift+Tab", macos=["Meta+Shift+Tab"])),
        )
        menu = self._menu(
            tr("Wi&ndow"),
            [self.show_library],
            [
                add(
                    tr("Blank the players' screen"),
                    partial(window.store.stage.show, None),
                    "monitor-off",
                    "F8",
                )
            ],
            [add(text, partial(window.tabs.step, by), "", *chords) for text, by, chords in steps],
        )
        if runs_on("macos"):
            menu.addSeparator()
            menu.addAction(add(tr("Minimise"), window.showMinimized, "", "Ctrl+M"))

    def _packs(self, game: str, text: str) -> QAction:
        manage = partial(self._commands.manage_packs, f"{game}-tables")
        return self._action(text, manage, "package-variant")

    def _odds(self, game: str, text: str) -> QAction:
        return self._action(
            text, partial(self._window.store.odds_requested.emit, game), "chart-line"
        )

    def _search(self) -> None:
        self._window.show_library()
        self._window.library.search.setFocus()
        self._window.library.search.selectAll()

    def _about(self) -> None:
        from importlib.metadata import version

        details = [
            tr("The games belong to their publishers, and the house rules to their authors."),
            tr("Escarmouche is an unofficial tool, made with Qt, which is used under the LGPL."),
            labelled(tr("Library"), self._window.store.library.path),
        ]
        summary = tr("Version {version}", version=version("escarmouche"))
        Report(self._window, "Escarmouche", summary, details).explained_in("installing").open()

    def library_buttons(self) -> QHBoxLayout:
        new = button(tr("New"), None, "plus", primary=True)
        menu = QMenu(new)
        menu.addActions(list(self.new.values()))
        new.setMenu(menu)
        return row(
            new, button(tr("Import…"), self.import_files.trigger, "tray-arrow-down"), spacing=6
        )

    def table_buttons(self) -> QHBoxLayout:
        shown = (each for each in (self.bestiary, self.tables) if each.isVisible())
        return row(*(self._tool(each, named=True) for each in shown), None)

    def fold_button(self) -> QWidget:
        fold = self._tool(self.show_library)
        fold.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return panel(row(fold, margin=2))

    def corner_buttons(self) -> QWidget:
        buttons = (self._tool(self.undo), self._tool(self.redo), self._tool(self.print, named=True))
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the focus says what they act on
        for each in buttons[:2]:  # else each new "Undo: …" has Qt paint the whole editor again
            each.setFixedSize(each.sizeHint())
        return panel(row(*buttons, spacing=2, margin=2))

    def update(self) -> None:
        window = self._window
        targets, history = window.targets, window.store.history
        for command in (self.export, self.print, self.phone, self.duplicate):
            command.setEnabled(bool(targets))
        for command in (self.rename, self.history):
            command.setEnabled(len(targets) == 1)
        self.bin.setEnabled(any(not entry.binned for entry in targets))
        self.restore.setEnabled(any(entry.binned for entry in targets))
        self.empty_bin.setEnabled(window.store.has_binned)
        self.show_library.setChecked(not window.library.isHidden())
        self.close_tab.setEnabled(window.tabs.count() > 0)
        for command, verb, step in (
            (self.undo, tr("Undo"), history.next_undo(window.scope(history.next_undo))),
            (self.redo, tr("Redo"), history.next_redo(window.scope(history.next_redo))),
        ):
            text = labelled(verb, step.label) if step else verb
            command.setEnabled(step is not None)
            command.setText(literal(text if len(text) < 70 else f"{text[:69]}…"))
            command.setToolTip(tip(text))
