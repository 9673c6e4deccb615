"""An encounter played many times: who wins, how long it takes, and what the heroes risk."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from msgspec import Meta, structs
from PySide6.QtWidgets import QWidget

from escarmouche.common.chances import Estimate, decimal_text, percent
from escarmouche.common.language import Message, tr
from escarmouche.common.text import DASH
from escarmouche.common.values import Name
from escarmouche.reports.warhammer.chances import (
    NOT_MODELLED,
    RISK_NAMES,
    draws_remark,
    heroes_of,
    mean_rounds,
)
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.injuries import Critical
from escarmouche.warhammer.simulation import MOST_FIGHTS
from escarmouche.warhammer.simulation.trials import (
    DRAW,
    Setup,
    Simulator,
    fresh_seed,
    hindrances,
    sides_of,
)
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number, Text
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.fights.stepper import Stepper
from escarmouche_gui.warhammer.odds.balance import BalancePage
from escarmouche_gui.warhammer.odds.progress import RunBar
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.chart import Chart, Series
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.pages import Pages

_FIGHTS = Annotated[int, Meta(ge=1, le=MOST_FIGHTS)]


@dataclass(frozen=True, slots=True)
class _Choices:
    seed: str
    fights: int = 2_000
    number: int = 1
    stops_early: bool = True


@dataclass(frozen=True, slots=True)
class _Share:
    name: str
    estimates: tuple[Estimate, ...]


class OutcomePage(QWidget):
    def __init__(self, setup: Setup, watch: Callable[[Setup, int], object]) -> None:
        super().__init__()
        self._setup, self._choices = setup, _Choices(setup.seed)
        self.run = RunBar(tr("Simulate"), self._plan)
        self._forms = [
            Form(
                self._choose,
                [
                    setting("fights", tr("Fights"), Number(_FIGHTS), width=84),
                    setting(
                        "seed",
                        tr("Seed"),
                        Text(Name),
                        width=100,
                        hint=tr("the same seed gives the same dice"),
                    ),
                    setting(
                        "stops_early",
                        tr("Stop when precise enough"),
                        Flag(),
                        hint=tr("Once the chance to win is known within about 2 points."),
                    ),
                ],
            ),
            Form(
                self._choose,
                [setting("number", tr("Fight number"), Number(_FIGHTS), width=84)],
                captions=False,
            ),
        ]

        def share(at: int, title: str, width: int = 0) -> Field[_Share]:
            return Field(
                title,
                lambda each: (
                    percent(each.estimates[at].share) if each.estimates[at].trials else DASH
                ),
                width=width,
                centred=True,
                meter=lambda each: each.estimates[at].share,
                judged=False,
                tip=lambda each: each.estimates[at].interval_text,
            )

        wins: list[Field[_Share]] = [
            Field(tr("Side"), lambda each: each.name, bold=True, width=150),
            share(0, tr("Chance to win")),
            Field(
                tr("95 % interval"),
                lambda each: each.estimates[0].interval_text,
                width=110,
                centred=True,
                tone=lambda _: "muted",
            ),
        ]
        self.draws = label("", "small", wrap=True)
        self.wins = Table(RowsModel(None, wins), tr("Wins"))
        risks = (share(at, str(name), width=128) for at, name in enumerate(RISK_NAMES.values()))
        self.risks = Table(
            RowsModel(None, [Field(tr("Name"), lambda each: each.name, bold=True), *risks]),
            tr("Risks"),
        )
        self.rounds, self.length = Chart(tr("Rounds"), bars=True), label("", "heading")
        self.watch = button(
            tr("Open this fight on the board"),
            lambda: watch(self.run.setups[0], self._choices.number),
            "sword-cross",
        )
        advice = label(
            tr("Click a result or a risk to pick the first fight where it happened."), "muted"
        )
        self.setLayout(
            column(
                row(self._forms[0], (column(None, self.run), 1)),
                (
                    row(
                        (card((self.wins, 1), self.draws), 1),
                        (card(self.length, (self.rounds, 1)), 1),
                    ),
                    1,
                ),
                (card((self.risks, 1)), 1),
                row(advice, None, self._forms[1], self.watch),
            )
        )
        self._choose(self._choices, "")
        self.run.advanced.connect(self._show)
        for table, pick in ((self.wins, self._pick_win), (self.risks, self._pick_risk)):
            table.selectionModel().currentChanged.connect(pick)

    def _plan(self) -> tuple[list[Setup], int]:
        return [structs.replace(self._setup, seed=self._choices.seed)], self._choices.fights

    def _choose(self, choices: _Choices, _: str) -> None:
        self._choices, self.run.stops_early = choices, choices.stops_early
        for form in self._forms:
            form.show_value(choices)

    def _pick(self, key: object) -> None:
        self._choose(
            replace(self._choices, number=self.run.tallies[0].first.get(key, self._choices.number)),
            "",
        )

    def _pick_win(self) -> None:
        self._pick([*sides_of(self._setup.encounter), DRAW][self.wins.currentIndex().row()])

    def _pick_risk(self) -> None:
        index = self.risks.currentIndex()
        hero = heroes_of(self._setup.encounter)[index.row()]
        self._pick((hero.label, list(RISK_NAMES)[max(0, index.column() - 1)]))

    def _show(self) -> None:
        tally, encounter = self.run.tallies[0], self._setup.encounter
        of = partial(Estimate, trials=tally.fights)
        self.wins.rows.set_rows(
            [
                _Share(side or tr("A draw"), (of(tally.wins[side]),))
                for side in (*sides_of(encounter), DRAW)
            ]
        )
        self.risks.rows.set_rows(
            [
                _Share(each.label, tuple(of(tally.risks[each.label, risk]) for risk in RISK_NAMES))
                for each in heroes_of(encounter)
            ]
        )
        self.draws.setText(draws_remark(tally))
        self.length.setText(
            tr("Length: {mean} rounds on average", mean=decimal_text(mean_rounds(tally)))
            if tally.fights
            else tr("Rounds")
        )
        lengths = {length: count / tally.fights for length, count in tally.rounds.items()}
        self.rounds.show_series([Series(tr("Fights"), lengths)], tr("Rounds"))


class SimulationDialog(Dialog):
    manual_page = "odds"

    def __init__(
        self, store: Store, parent: QWidget, encounter: Encounter, criticals: tuple[Critical, ...]
    ) -> None:
        """An encounter that gives no fight raises an InputError."""
        reasons = hindrances(encounter)
        super().__init__(parent, tr("Simulation of “{name}”", name=encounter.name))
        self._store = store
        setup = Setup(encounter, fresh_seed(), criticals)
        self.outcome = OutcomePage(setup, self._watch)
        self.pages = Pages(
            {tr("Outcome"): lambda: self.outcome, tr("Balance"): partial(BalancePage, setup)}
        )
        warnings = [label(" ".join(map(str, reasons[:6])), "warning", wrap=True)] if reasons else []
        limits = panel(column(label(str(NOT_MODELLED), "small", wrap=True)))
        self.lay_out(
            *warnings, (self.pages, 1), buttons=((limits, 1), button(tr("Close"), self.accept))
        )
        self.fit(1180, 700)
        self.outcome.run.start()

    def done(self, result: int) -> None:
        for run in self.findChildren(RunBar):
            run.stop()
        super().done(result)

    def _watch(self, setup: Setup, number: int) -> None:
        name = tr(
            "{name}, simulated fight {number}", name=setup.encounter.name[:1_000], number=number
        )
        with refusing(self.outcome.watch):
            fight = Simulator(setup).fight(number, name)
            self._store.add_and_open(Message("Open this fight on the board"), fight)
            self.accept()
            self._store.editor_awaited.emit(_rewind)


def _rewind(editor: QWidget) -> None:
    for stepper in editor.findChildren(Stepper):
        stepper.slider.setValue(1)
