"""The preview of a table, with the mapping of its columns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import get_args

from PySide6.QtWidgets import QTabWidget

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.legality import judge
from escarmouche.common.language import tr
from escarmouche.common.text import is_blank, shortened
from escarmouche.common.values import Name, replaced
from escarmouche.exchange.outcome import AffectedList, Outcome
from escarmouche.exchange.sources import (
    Row,
    Source,
    Subject,
    TableSource,
)
from escarmouche.exchange.spreadsheets.headers import layout_of, read_as
from escarmouche.exchange.targets import holds_profiles
from escarmouche.reports.alterrag.updates import entry_state, standing_text, tally
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Text
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.importing.panels import Panel
from escarmouche_gui.importing.previews import Cells, Preview
from escarmouche_gui.widgets.basics import card, column, label, row


@dataclass(frozen=True, slots=True)
class _Mapped:
    heading: str
    samples: str
    key: str


class TablePanel(Panel):
    def build(self) -> None:
        subjects = {key: str(layout_of(key).title) for key in get_args(Subject)}

        def is_update(source: Source) -> bool:
            return holds_profiles(source) and source.target_id in self.factions

        def is_named(source: Source) -> bool:
            return (
                isinstance(source, TableSource) and holds_profiles(source) and not is_update(source)
            )

        self.form = Form(
            lambda source, _: self.change(source),
            [
                Field(
                    tr("Read as"),
                    lambda source: source.subject,
                    read_as,
                    Choice(options=subjects),
                    applies=lambda source: isinstance(source, TableSource),
                ),
                setting(
                    "target_id",
                    tr("Into"),
                    self.faction_choice(tr("A new faction")),
                    applies=holds_profiles,
                ),
                setting("name", tr("Faction's name"), Text(Name), applies=is_named),
                setting("keep_by_hand", tr("Keep what I set by hand"), Flag(), applies=is_update),
                setting("remove_gone", tr("Remove those that are gone"), Flag(), applies=is_update),
            ],
        )
        meanings = Choice(options=self._meanings)
        self.mapping = Table(
            RowsModel(
                None,
                [
                    Field(
                        tr("Column"),
                        lambda each: each.heading,
                        bold=True,
                        detail=lambda each: each.samples,
                    ),
                    setting(
                        "key",
                        tr("Holds"),
                        meanings,
                        width=124,
                        tone=lambda each: "accent" if each.key else "warning",
                    ),
                ],
                self._map,
            ),
            tr("Columns"),
        )
        self._mapping_card = card((self.mapping, 1), margin=6)
        self._mapping_card.setFixedWidth(280)
        self.preview, self.cells, self.lists = Preview(), Cells(self._edit_row), self._lists()
        self.tally = label("", "muted")
        self.tabs = QTabWidget()
        self.tabs.addTab(self.preview, tr("Preview"))
        self.tabs.addTab(self.cells, tr("Cells"))
        self.tabs.addTab(self.lists, "")
        self.tabs.setCornerWidget(self.tally)
        self.setLayout(
            column(self.form, (row(self._mapping_card, (card(self.tabs, margin=6), 1)), 1))
        )

    def _meanings(self) -> dict[str, str]:
        layout = layout_of(getattr(self.source, "subject", "profiles"))
        return {"": tr("Left out"), **{key: layout.label(key) for key in layout.columns}}

    def _lists(self) -> Table:
        def accept(_: Place, accepted: frozenset[str], __: str) -> None:
            self.change(replace(self.source, accepted_lists=accepted))

        def toggled(row: tuple[AffectedList, bool], on: bool) -> frozenset[str]:
            others: frozenset[str] = self.source.accepted_lists - {row[0].id}
            return others | {row[0].id} if on else others

        def gone(row: tuple[AffectedList, bool]) -> str:
            names = ", ".join(row[0].gone)
            return names and tr("It keeps its own copy of: {names}", names=names)

        columns: list[Field[tuple[AffectedList, bool]]] = [
            Field(tr("Update"), lambda row: row[1], toggled, Flag(), width=84),
            Field(tr("List"), lambda row: row[0].before.name, bold=True, detail=gone),
            Field(tr("Now"), lambda row: standing_text(row[0].before), width=200),
            Field(
                tr("After"),
                lambda row: standing_text(row[0].after),
                width=200,
                tone=lambda row: "good" if judge(row[0].after).is_legal else "bad",
            ),
        ]
        return Table(
            RowsModel(None, columns, accept), tr("Lists concerned"), tr("No list is concerned.")
        )

    def _map(self, place: Place, mapped: _Mapped, _: str) -> None:
        """A meaning moves to the column that was just given it."""
        others = tuple("" if key == mapped.key else key for key in self.source.mapping)
        self.change(replace(self.source, mapping=replaced(others, place[0], mapped.key or "")))

    def _edit_row(self, number: int, edited: Row) -> None:
        self.change(replace(self.source, rows=replaced(self.source.rows, number, edited)))

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        super().show_outcome(outcome, factions)
        source = outcome.source
        self.form.show_value(source)
        # A typed text's columns are of our own making, and its lines take their place.
        self._mapping_card.setVisible(isinstance(source, TableSource) and not source.lines)
        self.tabs.setTabVisible(1, isinstance(source, TableSource))
        if isinstance(source, TableSource):
            self.mapping.rows.set_rows(
                [
                    _Mapped(heading, _samples(source, at), source.mapping[at])
                    for at, heading in enumerate(source.headings)
                ]
            )
            self.cells.show_source(source)
        self.preview.show_outcome(outcome, getattr(source, "subject", "profiles"))
        states: list[str] = [each.state for each in outcome.revisions] or [
            entry_state(*each) for each in outcome.entries
        ]
        self.tally.setText(tally(states))
        self.tabs.setTabText(2, tr("Lists concerned ({count})", count=len(outcome.lists)))
        self.tabs.setTabVisible(2, bool(outcome.faction))
        self.lists.rows.set_rows(
            [(each, each.id in source.accepted_lists) for each in outcome.lists]
        )


def _samples(source: TableSource, at: int) -> str:
    cells = (row.cells[at] for row in source.rows if row.included and not is_blank(row.cells[at]))
    return shortened(" · ".join(islice(cells, 3)), 24)
