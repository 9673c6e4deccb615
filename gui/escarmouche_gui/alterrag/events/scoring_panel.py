"""The organiser's own points for a game, and order of tie-breaks."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.alterrag.catalogue.entries import Amount
from escarmouche.alterrag.terms import CRITERIA, CRITERION_RULES, OUTCOMES
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import Band, Scoring, TieBreak, with_second_score
from escarmouche.common.language import Message, tr
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.widgets.basics import action, button, column, label


class ScoringPanel(QWidget):
    def __init__(self, editor: Editor[Event]) -> None:
        super().__init__()
        self._editor = editor
        outcomes = (
            attribute(Scoring, key, OUTCOMES[key], Number()) for key in ("win", "draw", "loss")
        )
        points = editor.form([each.within("scoring") for each in outcomes])
        bye: Field[Scoring] = Field(
            OUTCOMES["bye"],
            lambda scoring: scoring.bye_points,
            lambda scoring, points: replace(scoring, bye=points),
            Number(Amount | None),
            width=64,
            hint=tr("Also for a win by forfeit. Empty it to go back to the usual value."),
        )
        second: Field[Scoring] = Field(
            tr("Name of a second score"),
            lambda scoring: scoring.second,
            with_second_score,
            hint=tr("It is typed after the first: 12 8 450 300."),
        )
        others = editor.form([each.within("scoring") for each in (bye, second)])
        titles = {"start": tr("From a gap of"), "winner": tr("Winner"), "loser": tr("Loser")}
        self.scale = ListEditor(
            tr("Scale"),
            [attribute(Band, key, title, Number()) for key, title in titles.items()],
            partial(self._store, "scale"),
            tr("Add steps to give points by the gap between the scores."),
        )
        name: Field[str] = Field("", CRITERIA.__getitem__, detail=CRITERION_RULES.__getitem__)
        self.tie_breaks = ListEditor(
            tr("Tie-breaks"),
            [name],
            partial(self._store, "tie_breaks"),
            tr("Players with equal points share a rank."),
            ordered=True,
        )
        self.tie_breaks.horizontalHeader().hide()
        self.add = button(tr("Tie-break"), None, "plus")
        menu = QMenu(self.add)
        self.add.setMenu(menu)
        self._adders = {
            key: action(
                menu, CRITERIA[key], partial(self.tie_breaks.append, Message("Tie-breaks"), key)
            )
            for key in get_args(TieBreak)
        }
        self.remark = label(tr("These serve for gaps below the scale."), "small", wrap=True)
        self.setLayout(
            column(
                label(tr("Points for a game"), "heading"),
                points,
                self.remark,
                others,
                self.scale.bar(button(tr("Step of a scale"), self._add_band, "plus")),
                (self.scale, 2),
                label(tr("Tie-breaks"), "heading"),
                self.tie_breaks.bar(self.add),
                (self.tie_breaks, 3),
                spacing=4,
            )
        )
        editor.watch(self._show)

    def _show(self, event: Event) -> None:
        self.scale.show_items(event.scoring.scale)
        self.tie_breaks.show_items(event.scoring.tie_breaks)
        self.remark.setVisible(bool(event.scoring.scale))
        for key, adder in self._adders.items():
            adder.setEnabled(key not in event.scoring.tie_breaks)
            adder.setVisible(key != "second" or bool(event.scoring.second))

    def _store(self, field: str, gesture: Message, items: tuple[object, ...]) -> None:
        scoring = replace(self._editor.document.scoring, **{field: items})
        self._editor.edit(gesture, self._editor.changed(scoring=scoring))

    def _add_band(self) -> None:
        """A scale starts with a draw. Each later step repeats the last, to be corrected."""
        scoring = self._editor.document.scoring
        band = Band(start=0, winner=scoring.draw, loser=scoring.draw)
        if scoring.scale:
            band = replace(scoring.scale[-1], start=min(1_000_000, scoring.scale[-1].start + 1))
        self.scale.append(Message("Scale"), band, then_edit=True)
