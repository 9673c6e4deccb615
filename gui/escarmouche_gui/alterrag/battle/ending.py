"""Ending a battle with its scores, which go back to its event if it has one."""

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.play.record import Battle
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.tournament.rounds import Scores, round_name
from escarmouche.common.language import tr
from escarmouche.common.text import shortened
from escarmouche.common.values import Measure, replaced
from escarmouche.operations.alterrag import end_battle, score_changes
from escarmouche.reports.alterrag.battle import final_scores
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.widgets.basics import label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog


class EndBattle(Dialog):
    def __init__(self, editor: Editor[Battle], state: State) -> None:
        super().__init__(editor, tr("End the battle"))
        self._editor, battle = editor, editor.document
        self._scores = final_scores(battle, state)

        def score(side: int, army: Army) -> Field[Scores]:
            return Field(
                f"{'AB'[side]}. {shortened(army.player or army.name, 30)}",
                lambda scores: scores[side],
                lambda scores, value: replaced(scores, side, value),
                Number(Measure),
            )

        self._form = Form(self._take, [score(*each) for each in enumerate(battle.armies)])
        self._form.show_value(self._scores)
        advice = tr(
            "These are the points that each side has destroyed, and its objectives. "
            "Correct them if your scenario counts otherwise."
        )
        if seat := battle.seat:
            place = {"event": shortened(seat.event), "round": round_name(seat.round)}
            fate = (
                tr("The score goes to {event} ({round}).", **place)
                if score_changes(editor.store, seat, self._scores)
                else tr(
                    "This game is no longer in {event} ({round}), so its score stays here.", **place
                )
            )
            advice = f"{advice}\n{fate}"
        end = self.main_button(tr("End the battle"), self._end, "flag-checkered")
        self.lay_out(
            self._form, label(advice, "muted", wrap=True), buttons=(None, self.cancel_button(), end)
        )
        self.setMinimumWidth(460)

    def _take(self, scores: Scores, _: str) -> None:
        self._scores = scores
        self._form.show_value(scores)

    def _end(self) -> None:
        store = self._editor.store
        with refusing(self._form):
            store.run(end_battle(store, self._editor.document_id, self._scores))
            self.accept()
