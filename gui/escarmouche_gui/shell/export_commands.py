"""What the menus write out or print."""

import datetime
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.progress import Progress, counted, let_go
from escarmouche.common.values import CampaignDocument
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.files import (
    exchange_file,
    export_to_folder,
    others_beside,
    safe_stem,
)
from escarmouche.library.changes import Entry
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.dialogs import Report


class ExportCommands:
    def __init__(self, window: Workspace) -> None:
        self._window = window
        self._store = window.store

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
            document = self._store.documents_listed(entries)[0]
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
                preview_documents(self._window, self._store.documents_listed(targets), ancestries)

    def save_for_phone(self) -> None:
        """A campaign gives its heroes."""
        from escarmouche.alterrag.catalogue.rulebook import UserTables
        from escarmouche.reports.phone import phone_page

        targets, title = self._window.targets, tr("Save for a phone")
        with self._window.reporting(tr("The export failed")):
            fit = [
                e for e in self._with_members(targets) if e.kind.endswith(("-character", "-army"))
            ]
            pairs = zip(fit, self._store.documents_listed(fit), strict=True)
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
