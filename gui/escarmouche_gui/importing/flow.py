"""From files, a drop or the clipboard to the preview."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.pictures import PICTURE_SUFFIXES
from escarmouche.common.progress import Progress
from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.recognition import sources_among, sources_in_text
from escarmouche.exchange.sources import DocumentSource, Source
from escarmouche.exchange.targets import is_plain
from escarmouche.operations.importing import import_step, prepared
from escarmouche_gui.editing.store import Store
from escarmouche_gui.importing.dialog import ImportDialog
from escarmouche_gui.importing.pictures import ask_about_pictures
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.dialogs import Dialog, Report
from escarmouche_gui.widgets.text_box import TextBox
from escarmouche_gui.widgets.waiting import in_background, with_progress

_MOST_OPENED = 10
_SUFFIXES = (
    "json csv tsv txt md xlsx xls ods cat catz gst gstz bsr ros rosz gip gep zip pdf dd2vtt uvtt"
    " jpg jpeg png webp"
)


def _read_all(paths: Sequence[Path], progress: Progress) -> tuple[list[Source], list[InputError]]:
    found = list(sources_among(paths, progress=progress))
    errors = [each for each in found if isinstance(each, InputError)]
    return [each for each in found if isinstance(each, Source)], errors


class ImportFlow:
    """`done` takes the ids of the documents that were stored, and the first one's outcome."""

    def __init__(
        self,
        window: QWidget,
        store: Store,
        done: Callable[[list[str], Outcome], object],
        faction: str,
        has_maps: bool = True,
    ) -> None:
        self._window, self._store, self._has_maps = window, store, has_maps
        self._dialog: Callable[..., Any] = partial(
            ImportDialog, window, store, done=done, in_view=faction, edit_text=self.edit_text
        )

    def choose_files(self) -> None:
        patterns = " ".join(f"*.{suffix}" for suffix in _SUFFIXES.split())
        filters = f"{tr('Documents, tables and catalogues')} ({patterns});;{tr('All files')} (*)"
        if paths := dialogs.ask_files(self._window, tr("Import"), filters):
            self.take_paths(paths)

    def take_paths(self, paths: Sequence[Path], *, opens_at_once: bool = False) -> None:
        """With `opens_at_once`, the preview is only for files that leave something to decide."""
        if all(each.suffix.lower() in PICTURE_SUFFIXES for each in paths):
            ask_about_pictures(self._window, self._store, paths, has_maps=self._has_maps)
        elif result := with_progress(
            self._window, tr("Reading the files…"), partial(_read_all, paths)
        ):
            sources, errors = result
            if errors:
                Report(
                    self._window, tr("The import failed"), tr("Nothing was changed."), errors
                ).explained_in("importing").open()
            elif not (opens_at_once and self._open_at_once(sources)):
                self._dialog(sources).open()

    def _open_at_once(self, sources: Sequence[Source]) -> bool:
        """Our own files, each either new to the library or in it just as it is."""
        sources, stored = self._store.lengthy(partial(prepared, self._store.library, sources))
        library = {key: each.document for key, each in stored.items()}
        if not all(is_plain(each, library) for each in sources):
            return False
        held, new = [], list[DocumentSource]()
        for source in (each for each in sources if isinstance(each, DocumentSource)):
            if same := [key for key, each in library.items() if each == source.document]:
                held.append(same[0])
            elif all(source.document != each.document for each in new):
                new.append(source)
        step = import_step(self._store.library, plan(new, library), stored)
        self._store.run(step, is_long=True)
        for key in (*held, *(each.id for each in step.changes))[:_MOST_OPENED]:
            self._store.open_requested.emit(key)
        return True

    def take_text(self, text: str) -> None:
        """A text that cannot be read opens for correction, under the reason."""
        if not text.strip():
            self.edit_text(text)
            return
        try:
            sources = in_background(
                self._window, tr("Reading the text…"), lambda: sources_in_text(text)
            )
        except InputError as error:
            self.edit_text(text, str(error))
            return
        if sources:
            self._dialog(sources, text=text).open()

    def edit_text(self, text: str, problem: str = "") -> None:
        dialog = Dialog(self._window, tr("Paste a text"))
        box = TextBox(text)
        box.setAccessibleName(tr("Text"))
        box.setPlaceholderText(
            tr(
                "Cells from a spreadsheet, profiles from an army book, an army list or a "
                "Warhammer stat block."
            )
        )

        def read() -> None:
            typed = box.toPlainText()
            dialog.accept()
            self.take_text(typed)

        dialog.lay_out(
            *([label(problem, "bad", wrap=True)] if problem else []),
            (box, 1),
            buttons=(None, dialog.cancel_button(), dialog.main_button(tr("Preview"), read)),
        )
        dialog.fit(760, 520)
        dialog.explained_in("importing").open()
        box.setFocus()
