"""A faction's open values, to answer ahead of any list."""

from escarmouche.alterrag.catalogue.cards import card_traits, lone_figure
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.findings import Question, questions_on
from escarmouche.common.language import tr
from escarmouche_gui.alterrag.lists.card_view import CardView
from escarmouche_gui.alterrag.lists.questions import QuestionBar
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, label
from escarmouche_gui.widgets.dialogs import Dialog


class OpenValuesDialog(Dialog):
    manual_page = "alterrag-lists"

    def __init__(self, editor: Editor[Faction]) -> None:
        super().__init__(editor, tr("Open values"))
        self._editor = editor
        field: Field[Question] = Field(
            "",
            lambda each: str(each.message),
            detail=lambda each: ", ".join(
                (tr("{cost} AP", cost=each.profile.cost), *card_traits(each.profile))
            ),
        )
        self.table = Table(
            RowsModel(None, [field]), tr("Questions"), tr("No value is open."), headed=False
        )
        self.card, self.bar = CardView(compact=True), QuestionBar(editor)
        advice = tr(
            "The cards do not show these values. You need not answer now: a list asks when its "
            "verdict depends on one. Each answer is kept for the faction."
        )
        self.lay_out(
            label(advice, "muted", wrap=True),
            (card((self.table, 1), self.card, self.bar), 1),
            buttons=(None, button(tr("Close"), self.accept)),
        )
        self.fit(760, 620)
        self.table.selected.connect(self._show_question)
        self.bar.answered.connect(self._show)
        self._show()

    def _show(self) -> None:
        at = next(iter(self.table.selection.numbers), 0)
        self.table.rows.set_rows(questions_on(self._editor.document.profiles))
        self.table.selection.select_near(at)
        self._show_question()

    def _show_question(self) -> None:
        selected = self.table.selection.values
        self.bar.show_questions(selected)
        self.card.setVisible(bool(selected))
        for question in selected:
            self.card.show_figure(lone_figure(question.profile))
