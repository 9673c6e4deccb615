"""What the menus do to whole documents: make, import, copy, bin and undo."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.settings import GAME_NAMES, Settings
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.content.packs import Pack
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.library.changes import Entry
from escarmouche.operations.documents import delete, revise_own_pack, set_binned
from escarmouche.operations.examples import example_changes, remove_examples
from escarmouche.warhammer.terms import TABLES
from escarmouche_gui.shell.export_commands import ExportCommands
from escarmouche_gui.shell.kinds import views_of
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.dialogs import Question, local_paths

if TYPE_CHECKING:
    from escarmouche.exchange.outcome import Outcome
    from escarmouche_gui.editing.editor import Editor
    from escarmouche_gui.importing.flow import ImportFlow


def _pack_type(kind: str) -> type[Pack]:
    found = KINDS[kind].type
    assert issubclass(found, Pack)
    return found


class LibraryCommands:
    def __init__(self, window: Workspace) -> None:
        self._window = window
        self._store = window.store
        self.out = ExportCommands(window)

    def create(self, kind: str) -> None:
        with self._window.reporting(tr("The document could not be made")):
            before = self._window.tabs.page
            if create := views_of(kind).of(kind).create:
                create(self._store, self._window)
            if self._window.tabs.page is not before:
                self._window.when_open(lambda editor: editor.offer_naming())

    def open_tables(self, kind: str, names: Vocabulary, table: str, entry: str = "") -> None:
        """The name is looked up only now, so that the start reads no game's terms."""
        from escarmouche_gui.editing.table_page import TablesEditor

        def show_entry(editor: "Editor[Any]") -> None:
            if isinstance(editor, TablesEditor):
                editor.show_entry(names[table], entry)

        with self._window.reporting(tr("The document cannot be opened")):
            own = revise_own_pack(self._store, _pack_type(kind), KINDS[kind].label)
            self._store.apply(KINDS[kind].label, [own])
            self._window.open(own.id)
            self._window.when_open(show_entry)

    def search(self) -> None:
        from escarmouche_gui.shell.search_dialog import SearchDialog

        SearchDialog(self._window).open()

    def manage_packs(self, kind: str) -> None:
        from escarmouche_gui.editing.packs_dialog import PacksDialog

        PacksDialog(self._store, self._window, _pack_type(kind)).open()

    def print_bloodlust_reference(self) -> None:
        from escarmouche_gui.bloodlust.campaign_editor import preview_reference

        preview_reference(self._store, self._window)

    def print_alterrag_reference(self) -> None:
        from escarmouche_gui.alterrag.battle.tables_editor import preview_reference

        preview_reference(self._store, self._window)

    def make_characters(self) -> None:
        from escarmouche_gui.warhammer.character.make_dialog import MakeDialog

        MakeDialog(self._store, self._window).open()

    def print_blank_sheet(self, game: str) -> None:
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.bloodlust import bearer
        from escarmouche.printing.warhammer import character
        from escarmouche_gui.widgets.preview import preview_parts

        blank = character.blank_blocks if game == "warhammer" else bearer.blank_blocks
        preview_parts(self._window, lambda _: [Part(tr("Character sheet"), blank)])

    def add_examples(self) -> None:
        with self._window.reporting(tr("The document could not be made")):
            games = self._window.settings.games or GAME_NAMES
            self._store.apply(
                Message("Add the examples"), example_changes(self._store.library, games)
            )
            self._window.focus_library()

    def remove_examples(self) -> None:
        with self._window.reporting(tr("Remove the examples")):
            self._store.run(remove_examples(self._store))
            self._window.focus_library()

    def _import(self, faction: str = "") -> "ImportFlow":
        from escarmouche_gui.importing.flow import ImportFlow

        return ImportFlow(
            self._window,
            self._store,
            self._show_imported,
            faction,
            self._window.settings.shows("warhammer"),
        )

    def import_into(self, faction: str, is_paste: bool) -> None:
        with self._window.reporting(tr("The import failed")):
            if is_paste:
                self._import(faction).take_text(QApplication.clipboard().text())
            else:
                self._import(faction).choose_files()

    def import_files(self) -> None:
        self.import_into("", False)

    def paste(self) -> None:
        """Files copied in a file manager, else the text. Profiles go to the faction in view."""
        editor, data = self._window.tabs.editor, QApplication.clipboard().mimeData()
        if data is not None and (paths := local_paths(data)):
            self.take_drop(paths, "")
        else:
            self.import_into(
                editor.document_id
                if editor and kind_of(editor.document).id == "alterrag-faction"
                else "",
                True,
            )

    def take_drop(
        self, paths: Sequence[Path], text: str, onto: "Editor[Any] | None" = None
    ) -> None:
        from escarmouche.library.restoring import is_library_file

        editor = onto or self._window.tabs.editor
        if len(paths) == 1 and is_library_file(paths[0]):
            self.restore_backup(paths[0])
            return
        if paths and editor and editor.take_files(paths):
            return
        with self._window.reporting(tr("The import failed")):
            if paths:
                self._import().take_paths(paths)
            else:
                self._import().take_text(text)

    def open_files(self, paths: Sequence[Path]) -> None:
        """As "Open with" or a double click asks."""
        from escarmouche.library.restoring import is_library_file

        finish_typing()
        whole = next(filter(is_library_file, paths), None)
        if others := [path for path in paths if path != whole]:
            with self._window.reporting(tr("The import failed")):
                self._import().take_paths(others, opens_at_once=True)
        if whole:
            self.restore_backup(whole)

    def _show_imported(self, ids: list[str], outcome: "Outcome") -> None:
        from escarmouche_gui.editing.table_page import TablesEditor

        def show_table(editor: "Editor[Any]") -> None:
            subject = getattr(outcome.source, "subject", "")
            if isinstance(editor, TablesEditor) and subject in TABLES:
                editor.show_entry(
                    TABLES[subject], next((str(e.name) for _, e in outcome.entries), "")
                )

        self._window.open(ids[0])
        self._window.when_open(show_table)
        self._window.focus_library()

    def restore_backup(self, file: Path | None = None) -> None:
        from escarmouche_gui.shell.restore_dialog import RestoreDialog

        window = self._window

        def adopt(settings: Settings) -> None:
            window.settings_changed.emit(msgspec.structs.asdict(settings))

        with window.reporting(tr("The document cannot be opened")):
            dialog = RestoreDialog(window, self._store, adopt, file)
            dialog.accepted.connect(window.focus_library)
            dialog.open()

    def open_library_file(self) -> None:
        from escarmouche.library.restoring import SUFFIX

        filters = f"Escarmouche (*{SUFFIX} *.sqlite);;{tr('All files')} (*)"
        for path in dialogs.ask_files(self._window, tr("Open a library file"), filters)[:1]:
            self.restore_backup(path)

    def duplicate(self) -> None:
        with self._window.reporting(tr("The document could not be made")):
            copies = [
                msgspec.structs.replace(document, name=tr("{name} (copy)", name=document.name))
                for document in self._store.documents_listed(self._window.targets)
            ]
            self._window.open(self._store.add(Message("Duplicate"), *copies, is_long=True)[0])
            if self._window.library.selected:  # unless its shelf is folded
                self._window.focus_library()

    def show_history(self) -> None:
        from escarmouche_gui.shell.history_dialog import HistoryDialog

        finish_typing()
        with self._window.reporting(tr("The document cannot be opened")):
            HistoryDialog(self._window, self._store, self._window.targets[0].id).open()

    def rename(self) -> None:
        target = self._window.targets[0]
        self._window.show_library()
        self._window.library.rename(target.id)

    def move_to_bin(self) -> None:
        self._set_binned(self._window.targets, binned=True)

    def restore(self) -> None:
        self._set_binned(self._window.targets, binned=False)

    def offer_to_restore(self, entry: Entry) -> None:
        def restore_and_open() -> None:
            self._set_binned([entry], binned=False)
            self._window.open(entry.id)

        text = tr("“{name}” is in the bin. Restore it to open it.", name=entry.name)
        question = Question(self._window, tr("Bin"), text, tr("Restore"), restore_and_open)
        question.explained_in("library").open()

    def _set_binned(self, entries: Sequence[Entry], *, binned: bool) -> None:
        with self._window.reporting(tr("Move to the bin") if binned else tr("Restore")):
            self._store.run(set_binned(self._store, [each.id for each in entries], binned=binned))
            self._window.focus_library()

    def empty_bin(self) -> None:
        ids = [entry.id for entry in self._store.entries if entry.binned]

        def empty() -> None:
            with self._window.reporting(tr("Empty the bin")):
                self._store.run(delete(self._store, ids))
                self._window.focus_library()

        text = tr_count(
            "{count} document will be deleted for good once you quit.",
            "{count} documents will be deleted for good once you quit.",
            len(ids),
        )
        doomed = self._store.library.readable(
            [each for each in self._store.entries if each.binned]
        )[0]
        if weapons := [name for each in doomed for name in each.heirlooms]:
            text += " " + tr("These god-weapons go with them: {names}.", names=", ".join(weapons))
        question = Question(self._window, tr("Empty the bin"), text, tr("Delete"), empty)
        question.explained_in("library").open()

    def undo(self) -> None:
        if (editor := self._window.tabs.editor) and editor.interrupt():
            return
        with self._window.reporting(tr("This cannot be undone")):
            self._store.undo(self._window.scope(self._store.history.next_undo))

    def redo(self) -> None:
        with self._window.reporting(tr("This cannot be redone")):
            self._store.redo(self._window.scope(self._store.history.next_redo))
