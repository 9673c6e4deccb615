"""The editor that the campaigns of every game share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.values import Document
from escarmouche.library.changes import Change, Stored
from escarmouche.notebook.page import Page
from escarmouche.operations.campaigns import ruling_changes
from escarmouche_gui.editing.editor import Editor, ruling_fields
from escarmouche_gui.editing.store import Store
from escarmouche_gui.notebook.files import take_markdown
from escarmouche_gui.notebook.journal_page import JournalPage
from escarmouche_gui.notebook.notebook_page import NotebookPage
from escarmouche_gui.widgets.basics import Part, button, card, column, label, panel, row, scrolling
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.pages import Pages

if TYPE_CHECKING:
    from escarmouche.printing import blocks as printed


class CampaignEditor(Editor[Any]):
    """A game gives the kind of its characters, its party page, and its controls for time."""

    def __init__(
        self,
        store: Store,
        document_id: str,
        game: str,
        character: type[Document],
        party: Callable[[Editor[Any]], QWidget],
        time: Callable[[Editor[Any]], Sequence[Part]],
    ) -> None:
        super().__init__(store, document_id)
        self._game, self._character = game, character
        self.pages = Pages(
            {
                tr("Party"): lambda: party(self),
                tr("Notebook"): lambda: NotebookPage(self),
                tr("Journal"): lambda: JournalPage(self, *time(self)),
                tr("Rulings"): self._rulings_page,
                tr("Notes"): self.notes,
            }
        )
        self.align = button("", self._align, "update")
        header = row(
            (self.title(), 1),
            self.align,
            button(tr("Print for the table…"), self._preview_papers, "printer"),
            button(tr("Print the rules…"), self.preview_rules, "printer"),
        )
        self.setLayout(column(header, (card(self.pages, margin=8), 1), margin=10))
        self.watch_kind(character, self._show_strays)

    def take_files(self, paths: Sequence[Path]) -> bool:
        return self.pages.title == tr("Notebook") and take_markdown(self, paths)

    def manual_page(self) -> str:
        return {tr("Notebook"): "notebook", tr("Journal"): "evening"}.get(self.pages.title, "")

    def _rulings_page(self) -> QWidget:
        fields = ruling_fields(self._game, type(self.document.rulings))
        form = self.form(*(fields[at : at + 2] for at in range(0, len(fields), 2)))
        if layout := form.layout():
            layout.setSpacing(22)
        advice = label(
            tr(
                "The house text can be read in several ways here. Your choices apply to every "
                "member."
            ),
            "muted",
            wrap=True,
        )
        return scrolling(panel(column(advice, form, None, spacing=16, margin=6)))

    def edit(self, label: Message, document: Any, burst: object = None) -> None:
        if document.rulings == self.document.rulings:
            super().edit(label, document, burst)
        else:
            own = Change(self.document_id, self.stored, Stored(document))
            self.store.apply(label, [own, *ruling_changes(self.store, document)])

    def _show_strays(self) -> None:
        """An imported member keeps the rulings of its file until the user says otherwise."""
        strays = len(ruling_changes(self.store, self.document))
        self.align.setText(
            tr_count(
                "Apply the rulings to {count} member",
                "Apply the rulings to {count} members",
                strays,
            )
        )
        self.align.setVisible(strays > 0)

    def _align(self) -> None:
        with refusing(self.align):
            self.store.apply(
                Message("Apply the rulings"),
                ruling_changes(self.store, self.document),
                owner=self.document_id,
            )

    def foes_parts(self) -> list["printed.Part"]:
        """The game master's own pages, in a game that prepares its foes."""
        return []

    def party_parts(
        self, campaign: Any, members: Sequence[Any], ticked: set[str]
    ) -> list["printed.Part"]:
        """The party's summary, which comes before any sheet."""
        raise NotImplementedError

    def print_options(self) -> dict[str, str]:
        return {
            "npcs": tr("Non-players too"),
            "sheets": tr("With their sheets"),
            "journal": tr("With the journal"),
        }

    def preview(self) -> bool:
        from escarmouche.operations.importing import sheet_ancestries
        from escarmouche.printing.pdf import document_part
        from escarmouche_gui.widgets.preview import preview_shown

        def parts(shown: list[Any], ticked: set[str]) -> list["printed.Part"]:
            campaign, *members = shown
            lineage = dict(zip(map(id, members), ancestries, strict=True))
            members = [each for each in members if "npcs" in ticked or each.is_for_players]
            sheets = (
                document_part(each, lineage[id(each)]) for each in members if "sheets" in ticked
            )
            return [*self.party_parts(campaign, members, ticked), *sheets]

        held = self.store.documents_of(self._character, self.document.key)
        ancestries = sheet_ancestries(
            self.store.library, list(filter(None, map(self.store.entry, held)))
        )
        preview_shown(self, [self.document, *held.values()], parts, self.print_options())
        return True

    def _preview_papers(self) -> None:
        """The heroes' sheets, the shared pages and the foes' cards, with no note of his."""
        from escarmouche.operations.importing import sheet_ancestries
        from escarmouche.printing.pdf import document_part
        from escarmouche_gui.widgets.preview import preview_parts

        store, key = self.store, self.document.key
        held = store.documents_of(self._character, key) | store.documents_of(Page, key)
        given = {at: players_copy(each) for at, each in held.items() if each.is_for_players}
        with refusing(self.name_edit):
            ancestries = sheet_ancestries(
                store.library, list(filter(None, map(store.entry, given)))
            )
            parts = [*map(document_part, given.values(), ancestries), *self.foes_parts()]
            if not parts:
                raise InputError(Message("There is nothing to print."))
            preview_parts(self, lambda _: parts, kind="evening")

    def preview_rules(self) -> None:
        from escarmouche_gui.widgets.preview import preview_documents

        preview_documents(self, [self.document])
