"""The one way in: what was recognised, what it would change, and the choices to correct."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.common.progress import CancelledError, Progress
from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.corrections import corrected, lines_of
from escarmouche.exchange.decoding import WESTERN_ENCODINGS
from escarmouche.exchange.import_plan import documents_of, plan
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import DocumentSource, ListSource, Source, TableSource
from escarmouche.exchange.targets import aimed, holds_profiles, holds_terms, kinship_for
from escarmouche.operations.importing import import_step, prepared
from escarmouche.warhammer.campaign import Campaign
from escarmouche_gui.editing.campaigns import campaign_in_view
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.remarks import RemarkList
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.importing.lines_table import LinesTable
from escarmouche_gui.importing.list_panel import ListPanel
from escarmouche_gui.importing.panels import (
    DocumentPanel,
    Panel,
)
from escarmouche_gui.importing.table_panel import TablePanel
from escarmouche_gui.widgets.basics import (
    button,
    card,
    label,
    row,
    set_look,
    splitter,
)
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

_MOST_REMARKS = 500


@dataclass(frozen=True, slots=True)
class _Listed:
    name: str
    detail: str
    is_faulty: bool
    has_warnings: bool


def _listed(outcome: Outcome) -> _Listed:
    kinds = [str(kind_of(each).label) for each in outcome.documents.values()]
    return _Listed(
        outcome.source.origin or outcome.source.name,
        next(iter(kinds), outcome.source.purpose or tr("Nothing to add")),
        bool(outcome.faults),
        bool(outcome.warnings),
    )


def _planned(sources: Sequence[Source], held: Mapping[str, Document], _: Progress) -> list[Outcome]:
    return plan(sources, held)


def _panel_type(source: Source) -> type[Panel]:
    if isinstance(source, ListSource):
        return ListPanel
    if isinstance(source, DocumentSource) and source.merges:
        return DocumentPanel
    return (
        TablePanel if isinstance(source, TableSource) or holds_profiles(source) else DocumentPanel
    )


def _with_one_way(source: Source) -> Source:
    """Replacing a document leaves nothing to merge."""
    return replace(source, merges=False) if isinstance(source, DocumentSource) else source


class ImportDialog(Dialog):
    """`in_view` is the id of the faction or pack that the user was looking at, if any.

    `text` is what was pasted.
    """

    manual_page = "importing"

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        sources: Sequence[Source],
        done: Callable[[list[str], Outcome], object],
        *,
        in_view: str = "",
        edit_text: Callable[[str], object] | None = None,
        text: str = "",
    ) -> None:
        sources, stored = store.lengthy(partial(prepared, store.library, sources))
        super().__init__(parent, tr("Import preview"))
        self._store, self._done, self._stored = store, done, stored
        self._held = {key: each.document for key, each in self._stored.items()}
        campaign = campaign_in_view(Campaign, store, parent.window())
        sources = [
            replace(each, campaign=campaign) if isinstance(each, TableSource) else each
            for each in sources
        ]
        self._sources = [aimed(each, self._held, updates=True, in_view=in_view) for each in sources]
        self._outcomes: list[Outcome] = []
        self._panels: dict[type[Panel], Panel] = {}
        self._stack = QStackedWidget()
        name: Field[_Listed] = Field(
            "",
            lambda each: each.name,
            detail=lambda each: each.detail,
            glyph=lambda each: (
                "alert-circle"
                if each.is_faulty
                else "alert-outline"
                if each.has_warnings
                else "check"
            ),
            tone=lambda each: "bad" if each.is_faulty else "text",
        )
        self.files = Table(RowsModel(None, [name]), tr("Files"), headed=False)
        files = card((self.files, 1), margin=6)
        files.setFixedWidth(220)
        self.remarks = RemarkList(tr("Remarks"), tr("No other remark."))
        self.summary = label()
        self.commit = self.main_button(tr("Import"), self._commit, "check")
        encoding = setting("encoding", tr("Encoding"), Choice(options=WESTERN_ENCODINGS), width=150)
        self.encoding = Form(self._read_again, [encoding])
        replacing = setting(
            "replaces_namesake", tr("Replace the library's copy with this one"), Flag()
        )
        self.replacing = Form(lambda source, _: self._change(_with_one_way(source)), [replacing])
        merging = setting("merges", tr("Merge it with the library's copy"), Flag())
        self.merging = Form(
            lambda source, _: self._change(replace(source, replaces_namesake=False)), [merging]
        )
        dropping = setting("may_drop", tr("Drop what only the library's copy has"), Flag())
        self.dropping = Form(lambda source, _: self._change(source), [dropping])
        ticks = row(self.merging, self.replacing, self.dropping, None, spacing=16)
        remarks = card((row((self.remarks, 1), self.encoding), 1), ticks, margin=6)
        parts = splitter((self._stack, 400), (remarks, 130), grows=0, vertical=True)
        self.lines = LinesTable(self._correct)
        hint = label(tr("Double-click a line to correct it."), "muted")
        self._lines_card = card(label(tr("The text"), "heading"), (self.lines, 1), hint, margin=6)
        self._lines_card.setFixedWidth(340 if len(sources) == 1 else 240)
        edit = button(tr("Edit the text…"), lambda: self._leave_for(edit_text, text), "pencil")
        self.lay_out(
            (row(files, self._lines_card, (parts, 1)), 1),
            buttons=(edit, self.summary, None, self.cancel_button(), self.commit),
        )
        edit.setVisible(bool(edit_text and len(sources) == 1 and (text or sources[0].lines)))
        files.setVisible(len(sources) > 1)
        is_plain = all(_panel_type(source) is DocumentPanel for source in self._sources)
        self.fit(960 if is_plain else 1240, 620 if is_plain else 690)
        self.files.selected.connect(self._show)
        self._plan()
        if any(len(each.differences) > 2 and not each.merge for each in self._outcomes):
            parts.setSizes([230, 300])
        worth = [(bool(each.faults), bool(each.documents)) for each in self._outcomes]
        self.files.selection.select((worth.index(max(worth)),))
        self.commit.setFocus()

    def _leave_for(self, edit_text: Callable[[str], object] | None, text: str) -> None:
        self.reject()
        if edit_text:
            edit_text("\n".join(lines_of(self._sources[0])) or text)

    def _change(self, source: Source) -> None:
        self._sources[self.files.selection.place[0]] = source
        self._plan()
        self._show()

    def _read_again(self, source: Source, _: str) -> None:
        assert source.read_in is not None
        again = source.read_in(source.encoding)
        self._change(replace(again, origin=source.origin, target_id=source.target_id))

    def _correct(self, number: int, text: str) -> None:
        self._change(corrected(self._sources[self.files.selection.place[0]], number, text))

    def _plan(self) -> None:
        try:
            self._outcomes = self._store.lengthy(partial(_planned, list(self._sources), self._held))
        except CancelledError:  # what it shows would no longer be what it imports
            self.close()
            raise
        self.files.rows.set_rows(list(map(_listed, self._outcomes)))
        faults = sum(len(each.faults) for each in self._outcomes)
        ids = documents_of(self._outcomes).keys()
        if faults:
            text = tr_count(
                "{count} problem to correct first", "{count} problems to correct first", faults
            )
        else:
            counts = (
                (tr("Documents to add"), len(ids - self._held.keys())),
                (tr("Documents to update"), len(ids & self._held.keys())),
            )
            text = " · ".join(labelled(*each) for each in counts if each[1]) or tr("Nothing to add")
        merges = (each.merge for each in self._outcomes if each.merge and each.merge.has_ancestor)
        if clashes := sum(len(each.clashes) for each in merges):
            text += f" · {tr_count('{count} clash', '{count} clashes', clashes)}"
        self.summary.setText(text)
        set_look(self.summary, "bad" if faults else "good" if ids else "warning")
        self.commit.setEnabled(bool(ids) and not faults)

    def _show(self) -> None:
        for number in self.files.selection.numbers:
            outcome = self._outcomes[number]
            kind = _panel_type(outcome.source)
            if kind not in self._panels:
                self._panels[kind] = kind(self._change)
                self._panels[kind].held = self._held
                self._stack.addWidget(self._panels[kind])
            self._stack.setCurrentWidget(self._panels[kind])
            known = self._held | (documents_of(self._outcomes) if kind is ListPanel else {})
            factions = {key: each for key, each in known.items() if isinstance(each, Faction)}
            self._panels[kind].show_outcome(outcome, factions)
            self.lines.show_outcome(outcome)
            self._lines_card.setVisible(bool(outcome.source.lines))
            titles = [
                tr("Taken as a title, and left out: {text}", text=each)
                for each in outcome.source.titles
            ]
            self.encoding.show_value(outcome.source)
            self.encoding.setVisible(outcome.source.read_in is not None)
            # Factions and events have their own way to update, which keeps more.
            has_own_way = holds_profiles(outcome.source) or holds_terms(outcome.source)
            differences = outcome.differences if outcome.replaced or not has_own_way else []
            source = outcome.source
            may_merge = isinstance(source, DocumentSource) and kinship_for(source, self._held)
            self.merging.setVisible(bool(may_merge))
            if may_merge:
                self.merging.show_value(source)
            differences = [] if outcome.merge else differences
            self.replacing.show_value(outcome.source)
            self.replacing.setVisible(outcome.can_replace and not has_own_way)
            self.dropping.show_value(outcome.source)
            self.dropping.setVisible(bool(outcome.dropped))
            self.remarks.show_remarks(
                outcome.faults[:_MOST_REMARKS],
                outcome.warnings[:_MOST_REMARKS] + titles + differences,
            )

    def _commit(self) -> None:
        with refusing(self.commit):
            step = import_step(self._store.library, self._outcomes, self._stored)
            self._store.run(step, is_long=True)
            self.accept()
            self._done(
                [change.id for change in step.changes],
                next(each for each in self._outcomes if each.documents),
            )
