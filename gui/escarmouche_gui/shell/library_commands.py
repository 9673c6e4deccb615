"""What the menus do to whole documents."""

import datetime
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtWidgets import QApplication

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.progress import Progress, counted, let_go
from escarmouche.common.settings import GAME_NAMES, Settings
from escarmouche.common.values import CampaignDocument, Document
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.content.packs import Pack
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.exchange.files import (
    exchange_file,
    export_to_folder,
    others_beside,
    safe_stem,
)
from escarmouche.library.changes import Entry
from escarmouche.operations.documents import delete, revise_own_pack, set_binned
from escarmouche.operations.examples import example_changes, remove_examples
from escarmouche.warhammer.terms import TABLES
from escarmouche_gui.shell.kinds import views_of
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.dialogs import Question, Report, local_paths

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

    def _documents(self, entries: Sequence[Entry]) -> list[Document]:
        return [self._store.library.load(entry.id).document for entry in entries]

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
                editor.pages.show_page(TABLES[subject])

        self._window.open(ids[0])
        self._window.when_open(show_table)
        self._window.focus_library()

    @property
    def _outside_the_bin(self) -> list[Entry]:
        return [entry for entry in self._store.entries if not entry.binned]

    def _with_members(self, targets: Sequence[Entry]) -> list[Entry]:
        """A campaign goes with its members."""
        keys = {
            each.campaign for each in targets if issubclass(KINDS[each.kind].type, CampaignDocument)
        }
        return [
            each
            for each in self._store.entries
            if each in targets or (each.campaign in keys and not each.binned)
        ]

    def export(self) -> None:
        from escarmouche.library.past import sent_out

        entries = self._with_members(self._window.targets)
        if len(entries) != 1:
            self._export_to_folder(entries)
            return
        with self._window.reporting(tr("The export failed")):
            document = self._documents(entries)[0]
            name, filters = f"{safe_stem(document.name)}.json", "Escarmouche (*.json)"
            if path := dialogs.ask_save_path(self._window, tr("Export"), name, filters):
                ancestry = sent_out(self._store.library, [entries[0].id]).get(entries[0].id)
                self._store.write_out(path, lambda: exchange_file(document, ancestry))
                if any(each.versions for each in getattr(document, "players", ())):
                    summary = tr(
                        "This file holds every player's list. To send only the terms, use “File "
                        "for the players”."
                    )
                    report = Report(self._window, tr("Export"), summary, [path])
                    report.explained_in("library").open()

    def export_all(self) -> None:
        self._export_to_folder(self._outside_the_bin)

    def export_for_players(self) -> None:
        """The selected campaigns with their heroes, the selected sheets and lists, or else all."""
        entries = self._with_members(self._window.targets) or self._outside_the_bin
        self._export_to_folder(entries, for_players=True)

    def _export_to_folder(self, entries: Sequence[Entry], *, for_players: bool = False) -> None:
        from escarmouche.operations.importing import to_export

        library = self._store.library

        def has_some(progress: Progress) -> bool:
            read = (library.readable([each])[0] for each in counted(entries, progress))
            return any(each.is_for_players for each in chain.from_iterable(read))

        def write(folder: Path, progress: Progress) -> tuple[list[Path], list[InputError]]:
            documents, faults = to_export(
                library, entries, for_players=for_players, progress=progress
            )
            written, too_large = export_to_folder(documents, folder, progress)
            let_go(documents)
            return written, faults + too_large

        with self._window.reporting(tr("The export failed")):
            if for_players and not self._store.lengthy(has_some):
                raise InputError(Message("Select a campaign, a hero, a list or a shared page."))
            if folder := dialogs.ask_folder(self._window, tr("Export")):
                written, faults = self._store.lengthy(partial(write, folder), tr("Export"))
                self._store.announced.emit(tr("Written: {path}", path=folder))
                if faults:
                    summary = tr("These were left out. All the others are written.")
                    report = Report(self._window, tr("Export"), summary, faults)
                    report.explained_in("backups").open()
                elif for_players and (others := others_beside(written, folder)):
                    summary = tr("Do not send the whole folder.")
                    Report(self._window, tr("Export"), summary, others).open()

    def restore_backup(self, file: Path | None = None) -> None:
        from escarmouche_gui.shell.restore_dialog import RestoreDialog

        window = self._window

        def adopt(settings: Settings) -> None:
            window.settings_changed.emit(msgspec.structs.asdict(settings))

        with window.reporting(tr("The document cannot be opened")):
            dialog = RestoreDialog(window, self._store, adopt, file)
            dialog.accepted.connect(window.focus_library)
            dialog.open()

    def save_library(self) -> None:
        from escarmouche.library.restoring import SUFFIX, save_whole

        window, name = self._window, f"{tr('Library')} {datetime.date.today()}{SUFFIX}"
        with window.reporting(tr("The export failed")):
            if path := dialogs.ask_save_path(
                window, tr("Save the whole library"), name, f"Escarmouche (*{SUFFIX})"
            ):
                save = partial(save_whole, self._store.library, path, window.settings)
                self._store.lengthy(lambda _: save(), tr("Export"), may_cancel=False)
                self._store.announced.emit(tr("Written: {path}", path=path))

    def open_library_file(self) -> None:
        from escarmouche.library.restoring import SUFFIX

        filters = f"Escarmouche (*{SUFFIX} *.sqlite);;{tr('All files')} (*)"
        for path in dialogs.ask_files(self._window, tr("Open a library file"), filters)[:1]:
            self.restore_backup(path)

    def preview(self) -> None:
        from escarmouche.operations.importing import sheet_ancestries
        from escarmouche_gui.widgets.preview import preview_documents

        with self._window.reporting(tr("The document cannot be opened")):
            editor, targets = self._window.tabs.editor, self._window.targets
            if not (
                editor
                and [entry.id for entry in targets] == [editor.document_id]
                and editor.preview()
            ):
                ancestries = sheet_ancestries(self._store.library, targets)
                preview_documents(self._window, self._documents(targets), ancestries)

    def save_for_phone(self) -> None:
        """A campaign gives its heroes."""
        from escarmouche.alterrag.catalogue.rulebook import UserTables
        from escarmouche.reports.phone import phone_page

        targets, title = self._window.targets, tr("Save for a phone")
        with self._window.reporting(tr("The export failed")):
            fit = [
                e for e in self._with_members(targets) if e.kind.endswith(("-character", "-army"))
            ]
            pairs = zip(fit, self._documents(fit), strict=True)
            if not (
                documents := [
                    each for entry, each in pairs if entry in targets or each.is_for_players
                ]
            ):
                raise InputError(Message("Only sheets and lists are written for a phone."))
            name = f"{safe_stem(targets[0].name)}.html"
            if path := dialogs.ask_save_path(self._window, title, name, "HTML (*.html)"):
                own = [each for pack in self._store.packs(UserTables) for each in pack.glossary]
                self._store.write_out(path, lambda: phone_page(documents, own=own).encode())

    def duplicate(self) -> None:
        with self._window.reporting(tr("The document could not be made")):
            copies = [
                msgspec.structs.replace(document, name=tr("{name} (copy)", name=document.name))
                for document in self._documents(self._window.targets)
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
