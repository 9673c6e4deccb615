"""Where a list stands: a gauge for each limit, and its problems."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QFrame

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.legality import Judgement
from escarmouche.alterrag.lists.limits import Standing
from escarmouche.alterrag.terms import VIOLATIONS
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.verdicts import Status
from escarmouche.common.language import tr
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import row
from escarmouche_gui.widgets.gauge import Gauge
from escarmouche_gui.widgets.theme import Tone

LOOKS: dict[Status, tuple[str, Tone]] = {
    "legal": ("check-circle-outline", "good"),
    "excepted": ("check-decagram-outline", "accent"),
    "illegal": ("alert-circle", "bad"),
    "not-checked": ("help-circle-outline", "warning"),
    "checking": ("timer-sand", "muted"),
    "missing": ("clock-outline", "muted"),
}


def allies_field(struct: type[Army | Event]) -> Field[Any]:
    hint = tr("The share of the budget that other factions may cost. Empty: no limit.")
    if struct is Event:
        hint = tr("The share of the budget that other factions may cost. Empty: no allies.")
    return attribute(struct, "allies", tr("Allies (%)"), Number(), width=64, hint=hint)


class LimitGauges(QFrame):
    """The last one, for allies, only shows where a share is set."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.gauges: list[Gauge] = []
        self._row = row(spacing=18, margin=9)
        self.setLayout(self._row)

    def show_standing(self, standing: Standing) -> None:
        for limit in standing.limits[len(self.gauges) :]:
            self.gauges.append(Gauge(str(limit.label)))
            self._row.addWidget(self.gauges[-1])
        for at, gauge in enumerate(self.gauges):
            gauge.setHidden(at >= len(standing.limits))
        for gauge, limit in zip(self.gauges, standing.limits, strict=False):
            gauge.show_value(
                limit.value,
                [bound for bound in (limit.least, limit.most) if bound is not None],
                str(limit.value),
                str(limit.bounds),
                is_met=limit.is_met,
                why=str(limit.rule),
            )


@dataclass(frozen=True, slots=True)
class Problem:
    finding: Finding
    text: str
    is_violation: bool


class ProblemList(Table):
    def __init__(self) -> None:
        field: Field[Problem] = Field(
            "",
            lambda problem: VIOLATIONS[problem.finding.code],
            bold=True,
            detail=lambda problem: problem.text,
            glyph=lambda problem: "alert-circle" if problem.is_violation else "information-outline",
            tone=lambda problem: "bad" if problem.is_violation else "warning",
        )
        super().__init__(
            RowsModel(None, [field]),
            tr("Problems"),
            tr("No problem: this list is legal."),
            headed=False,
        )

    def show_judgement(self, judgement: Judgement, shortages: Iterable[Finding] = ()) -> None:
        self.rows.set_rows(
            [
                Problem(finding, judgement.describe(finding), findings is judgement.violations)
                for findings in (judgement.violations, judgement.warnings, shortages)
                for finding in findings
            ]
        )
