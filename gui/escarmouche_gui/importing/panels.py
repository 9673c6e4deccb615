"""What the panels of the import preview share, and the panel of a document that is ready."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.language import tr
from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import (
    Source,
)
from escarmouche.exchange.targets import holds_terms, same_pack_id
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.proposals import ProposalTable
from escarmouche_gui.widgets.basics import card, column, label, row
from escarmouche_gui.widgets.text_box import TextBox
from escarmouche_gui.widgets.waiting import in_background


class Panel(QWidget):
    """`change` takes the source with a choice corrected, and the panel is then shown again."""

    def __init__(self, change: Callable[[Source], object]) -> None:
        super().__init__()
        self.change = change
        self.source: Any = None
        self.factions: Mapping[str, Faction] = {}
        self.held: Mapping[str, Document] = {}
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        self.source, self.factions = outcome.source, factions

    def faction_choice(self, none: str) -> Choice:
        return Choice(
            options=lambda: {"": none, **{key: each.name for key, each in self.factions.items()}}
        )


def _text_of(document: Document) -> str:
    return "\n".join(islice(kind_of(document).lines(document), 300)).strip()


class DocumentPanel(Panel):
    def build(self) -> None:
        self.name, self.kind = label("", "heading", wrap=True), label("", "muted")
        self.text = TextBox(read_only=True)
        self.text.setAccessibleName(tr("Preview"))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setStyleSheet("font-family: monospace; font-size: 12px; border: none")
        is_an_update = setting(
            "target_id",
            tr("Into"),
            Choice(options=self._targets),
            applies=lambda _: len(self._targets()) > 1,
        )
        self.form = Form(lambda source, _: self.change(source), [is_an_update])
        self.proposals = ProposalTable(lambda keys: self.change(replace(self.source, turned=keys)))
        heading = row((self.name, 1), self.kind)
        self.setLayout(column(self.form, (card(heading, (self.text, 1), (self.proposals, 1)), 1)))

    def _targets(self) -> dict[str, str]:
        """An event's newer terms may replace those of another, and a pack its other edition."""
        if key := same_pack_id(self.source, self.held):
            return {"": tr("A new pack"), key: tr("In place of “{name}”", name=self.held[key].name)}
        replacing = {
            key: tr("The terms of “{name}”", name=each.name)
            for key, each in self.held.items()
            if isinstance(each, Event) and holds_terms(self.source)
        }
        return {"": tr("A new event"), **replacing}

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        super().show_outcome(outcome, factions)
        self.form.show_value(outcome.source)
        merge = outcome.merge if outcome.merge and outcome.merge.proposals else None
        self.form.setVisible(outcome.merge is None)
        self.proposals.setVisible(merge is not None)
        self.text.setVisible(merge is None)
        if merge:
            self.proposals.show_merge(merge)
        document = next(iter(outcome.documents.values()), merge and merge.document)
        self.name.setText(outcome.source.name)
        nothing = outcome.source.purpose or tr("Nothing to add")
        self.kind.setText(str(kind_of(document).label) if document else nothing)
        text = document and in_background(self, tr("Import preview"), partial(_text_of, document))
        self.text.setPlainText(text or "")
