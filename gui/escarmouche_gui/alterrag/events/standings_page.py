"""The standings, beside the scoring that gives them."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import get_args

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.terms import CRITERIA, CRITERION_RULES, OUTCOMES
from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import TieBreak, round_name
from escarmouche.alterrag.tournament.standings import FIGURES, Criterion, Record, standings
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.language import labelled, tr
from escarmouche.reports.alterrag import day
from escarmouche_gui.alterrag.events.day_outputs import export_button, print_standings
from escarmouche_gui.alterrag.events.scoring_panel import ScoringPanel
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, label, row

_CRITERIA: list[Criterion] = [each for each in ("points", *get_args(TieBreak)) if each in FIGURES]
_FIRST_FIGURE = 3


@dataclass(frozen=True, slots=True)
class _Row:
    record: Record
    why: str
    games: str
    faction: str


def _games(record: Record, labels: dict[str, str]) -> str:
    lines = []
    for each in record.results:
        words = (OUTCOMES[each.outcome], day.scores_text(each), labels.get(each.opponent, ""))
        lines.append(labelled(round_name(each.round), " · ".join(filter(None, words))))
    return "\n".join(lines)


def _columns() -> list[Field[_Row]]:
    def figure(key: Criterion) -> Field[_Row]:
        def extras(each: _Row) -> str:
            amount = each.record.extras if key == "points" else 0
            return tr("with {extra}", extra=day.figure_text(amount, "difference")) if amount else ""

        return Field(
            CRITERIA[key],
            lambda each: day.figure_text(FIGURES[key](each.record), key),
            width=70 if len(CRITERIA[key]) < 12 else 118,
            centred=True,
            bold=key == "points",
            detail=extras,
            hint="" if key == "points" else CRITERION_RULES[key],
            tip=lambda each: each.why,
        )

    def detail(each: _Row) -> str:
        return " · ".join(filter(None, (each.faction, each.record.player.club)))

    return [
        Field(
            tr("Place"),
            lambda each: each.record.rank,
            width=48,
            centred=True,
            bold=True,
            tip=lambda each: each.why,
        ),
        Field(
            tr("Player"),
            lambda each: day.player_text(each.record),
            bold=True,
            detail=detail,
            tone=lambda each: "muted" if each.record.player.dropped else "text",
            tip=lambda each: each.why,
        ),
        Field(
            tr("W–D–L"),
            lambda each: day.tally_text(each.record),
            width=72,
            centred=True,
            tip=lambda each: each.games,
        ),
        *map(figure, _CRITERIA),
    ]


class StandingsPage(QWidget):
    def __init__(self, editor: Editor[Event]) -> None:
        super().__init__()
        self._editor = editor
        rows = RowsModel(None, _columns(), identity=lambda each: each.record.id)
        self.table = Table(rows, tr("Standings"), tr("Add the players on the Check-in page."))
        self.title, self.why = label("", "heading"), label("", "muted", wrap=True)
        paper = button(tr("Print…"), self.preview, "printer-outline")
        bar = row(self.title, None, paper, export_button(editor), spacing=6)
        side = card((ScoringPanel(editor), 1))
        side.setFixedWidth(310)
        self.setLayout(row((card(bar, (self.table, 1), self.why, margin=8), 1), side))
        self.table.selected.connect(self._explain)
        editor.watch_in_sight(self, self._show)

    def preview(self) -> None:
        print_standings(self._editor)

    def _show(self, event: Event) -> None:
        records, labels = standings(event), labels_by_id(event)
        self.title.setText(day.standings_title(event))
        self.table.rows.set_rows(
            [
                _Row(
                    each,
                    day.why_above(each, below),
                    _games(each, labels),
                    fielded_faction(event, each.player),
                )
                for each, below in zip_longest(records, records[1:])
            ]
        )
        counted, header = day.counted_criteria(event), self.table.horizontalHeader()
        for at, key in enumerate(_CRITERIA, _FIRST_FIGURE):
            header.setSectionHidden(at, key not in counted)
        for place, key in enumerate(counted, _FIRST_FIGURE):
            header.moveSection(header.visualIndex(_FIRST_FIGURE + _CRITERIA.index(key)), place)
        self._explain()

    def _explain(self) -> None:
        advice = tr("Point at a player, or select one, to see what puts him above the next.")
        self.why.setText(next((each.why for each in self.table.selection.values), "") or advice)
