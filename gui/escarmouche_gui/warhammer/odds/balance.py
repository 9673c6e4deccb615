"""How many orcs? The risk against the number of copies of a creature, under one ruling or two."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.chances import Estimate, decimal_text, percent
from escarmouche.common.language import labelled, tr
from escarmouche.common.rulings import rulings_of
from escarmouche.reports.warhammer.chances import mean_rounds
from escarmouche.warhammer.simulation.balance import MOST_COPIES, bands, with_copies, with_ruling
from escarmouche.warhammer.simulation.trials import Setup, Tally
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.warhammer.odds.progress import RunBar
from escarmouche_gui.widgets.basics import card, column, row
from escarmouche_gui.widgets.chart import Chart, Series

_COPIES = Annotated[int, Meta(ge=1, le=MOST_COPIES)]
_FIGHTS = Annotated[int, Meta(ge=1, le=100_000)]


@dataclass(frozen=True, slots=True)
class _Choices:
    most: int
    band: str = "0"
    ruling: str | None = None
    fights: int = 300


@dataclass(frozen=True, slots=True)
class _Point:
    count: int
    reading: str
    defeat: Estimate
    death: Estimate
    rounds: float


def _risk_field(title: str, of: Callable[[_Point], Estimate]) -> Field[_Point]:
    return Field(
        title,
        lambda each: percent(of(each).share),
        width=90,
        centred=True,
        tip=lambda each: of(each).interval_text,
        meter=lambda each: of(each).share,
        judged=False,
    )


class BalancePage(QWidget):
    """The risks are those of the heroes, or else of the first side that the creature opposes."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self._bands = setup, bands(setup.encounter)
        self._choices = _Choices(min(MOST_COPIES, len(self._bands[0]) + 3))
        self._planned: list[tuple[int, str]] = []
        self._side = self._axis = ""
        creatures = {
            str(at): f"{band[0].character.name} ({band[0].side})"
            for at, band in enumerate(self._bands)
        }
        rulings = {
            "": tr("None"),
            **{key: str(each.name) for key, each in rulings_of("warhammer").items()},
        }
        self.form = Form(
            self._choose,
            [
                setting("band", tr("Creature"), Choice(options=creatures)),
                setting("most", tr("From 1 to"), Number(_COPIES), width=70),
                setting("ruling", tr("Ruling to compare"), Choice(options=rulings)),
                setting("fights", tr("Fights a point"), Number(_FIGHTS), width=100),
            ],
        )
        self.run = RunBar(tr("Draw the curve"), self._plan)
        self.chart = Chart(tr("Balance"))
        self.chart.advice = tr(
            "Pick a creature and draw the curve, to see the risk against 1, 2, 3… of them."
        )
        columns: list[Field[_Point]] = [
            Field(
                tr("Count"), lambda each: each.count, bold=True, detail=lambda each: each.reading
            ),
            _risk_field(tr("No victory"), lambda each: each.defeat),
            _risk_field(tr("A death"), lambda each: each.death),
            Field(tr("Rounds"), lambda each: decimal_text(each.rounds), width=60, centred=True),
        ]
        self.table = Table(RowsModel(None, columns), tr("Balance"))
        figures = card((self.table, 1), margin=6)
        figures.setFixedWidth(390)
        self.setLayout(column(self.form, self.run, (row((card((self.chart, 1)), 1), figures), 1)))
        self._choose(self._choices, "")
        self.run.advanced.connect(self._show)

    def _choose(self, choices: _Choices, _: str) -> None:
        self._choices = choices
        self.form.show_value(choices)

    def _plan(self) -> tuple[list[Setup], int]:
        chosen, encounter = self._choices, self._setup.encounter
        band = self._bands[int(chosen.band)]
        others = [
            each for each in encounter.fighters if not each.hidden and each.side != band[0].side
        ]
        heroes = [each for each in (*others, *band) if each.character.is_player]
        self._side = (heroes or others)[0].side
        self._axis = labelled(tr("Count"), band[0].character.name)
        readings = [("", encounter)]
        if ruling := chosen.ruling:
            named = rulings_of("warhammer")[ruling].readings.items()
            readings = [
                (str(each.name), with_ruling(encounter, ruling, key)) for key, each in named
            ]
        points = [(count, *each) for count in range(1, chosen.most + 1) for each in readings]
        self._planned = [(count, name) for count, name, _ in points]
        return [
            replace(self._setup, encounter=with_copies(each, band, count))
            for count, _, each in points
        ], chosen.fights

    def _point(self, count: int, reading: str, tally: Tally) -> _Point:
        defeats = Estimate(tally.fights - tally.wins[self._side], tally.fights)
        return _Point(
            count,
            reading,
            defeats,
            Estimate(tally.bereaved[self._side], tally.fights),
            mean_rounds(tally),
        )

    def _show(self) -> None:
        points = [
            self._point(*planned, tally)
            for planned, tally in zip(self._planned, self.run.tallies, strict=True)
            if tally.fights
        ]
        self.table.rows.set_rows(points)
        series = []
        for reading in dict.fromkeys(each.reading for each in points):
            for name, title in (
                ("defeat", tr("{side}: no victory", side=self._side)),
                ("death", tr("{side}: at least one death", side=self._side)),
            ):
                estimates = {
                    each.count: getattr(each, name) for each in points if each.reading == reading
                }
                series.append(
                    Series(
                        f"{title} ({reading})" if reading else title,
                        {count: each.share for count, each in estimates.items()},
                        {count: each.interval for count, each in estimates.items()},
                    )
                )
        self.chart.show_series(series, self._axis)
