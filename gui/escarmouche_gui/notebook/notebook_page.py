"""The list of a campaign's pages."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.text import shortened
from escarmouche.exchange.limits import MARKDOWN_SUFFIXES
from escarmouche.library.changes import Entry
from escarmouche.notebook.markup import plain_lines
from escarmouche.notebook.page import Page
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.notebook.files import export_markdown, take_markdown
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import button, column, row
from escarmouche_gui.widgets.callout import refusing


class NotebookPage(QWidget):
    """A page is only read once its row comes into sight."""

    def __init__(self, editor: Editor[Any]) -> None:
        super().__init__()
        self._editor, self._store = editor, editor.store
        self._read: dict[str, Page] = {}
        columns: list[Field[Entry]] = [
            Field(tr("Page"), lambda each: each.name, bold=True, detail=self._opening),
            Field(
                tr("Shared"),
                lambda each: self._page(each).shared,
                lambda each, is_shared: (each.id, is_shared),
                Flag(),
                width=90,
                hint=tr("The players may read it. Any other page is private."),
            ),
        ]
        advice = tr("No page yet. Make one, or drop Markdown files here.")
        rows = RowsModel(None, columns, self._share, identity=lambda each: each.id)
        self.table = Table(rows, tr("Pages"), advice)
        self.table.chosen.connect(self._open)
        bar = row(
            button(tr("New page"), self._add, "plus"),
            None,
            button(tr("Import Markdown…"), self._import, "tray-arrow-down"),
            button(tr("Export as Markdown…"), self._export, "tray-arrow-up"),
        )
        self.setLayout(column(bar, (self.table, 1), spacing=6))
        editor.watch_kind_in_sight(Page, self._show)
        self._show()

    def _page(self, entry: Entry) -> Page:
        if entry.id not in self._read:
            self._read[entry.id] = self._store.document(Page, entry.id) or Page(name=entry.name)
        return self._read[entry.id]

    def _opening(self, entry: Entry) -> str:
        return shortened(" ".join(plain_lines(self._page(entry).text[:400])), 140)

    def _show(self) -> None:
        self._read, key = {}, self._editor.document.key
        self.table.rows.set_rows([e for e in self._store.entries_of(Page) if e.campaign == key])
        self.table.refit()

    def _share(self, _: Place, tick: tuple[str, bool], __: str) -> None:
        changes = self._store.revised([tick[0]], lambda page: replace(page, shared=tick[1]))
        self._store.apply(Message("Share the page"), changes, owner=self._editor.document_id)

    def _open(self) -> None:
        for each in self.table.selection.values:
            self._store.open_requested.emit(each.id)

    def _add(self) -> None:
        with refusing(self):
            page = Page(name=tr("New page"), campaign=self._editor.document.key)
            self._store.add_and_open(Message("New page"), page)
            self._store.editor_awaited.emit(Editor.offer_naming)

    def _import(self) -> None:
        patterns = " ".join(f"*{each}" for each in MARKDOWN_SUFFIXES)
        take_markdown(self._editor, dialogs.ask_files(self, tr("Import"), f"Markdown ({patterns})"))

    def _export(self) -> None:
        pages = self._store.documents_of(Page, self._editor.document.key)
        export_markdown(self._editor, pages)
