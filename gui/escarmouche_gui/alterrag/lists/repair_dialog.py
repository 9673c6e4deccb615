"""Repairs or purchases to pick from, each with a preview of the list that it gives."""

from collections.abc import Callable, Sequence

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.repairs.search import Repair
from escarmouche.common.language import Message, tr
from escarmouche_gui.alterrag.lists.comparison import ComparisonTable
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import card, label, row
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.waiting import in_background


class RepairDialog(Dialog):
    def __init__(
        self, editor: Editor[Army], title: Message, remark: str, repairs: Sequence[Repair]
    ) -> None:
        super().__init__(editor, str(title))
        self._editor, self._gesture, self._before = editor, title, editor.document
        field: Field[Repair] = Field(
            "",
            lambda repair: "\n".join(map(str, repair.steps)),
            detail=lambda repair: repair.outcome,
            glyph=lambda repair: "check-circle-outline" if repair.is_legal else "wrench-outline",
            tone=lambda repair: "good" if repair.is_legal else "text",
        )
        self.choices = Table(
            RowsModel(None, [field]), tr("Changes"), tr("Nothing to offer."), headed=False
        )
        self.choices.rows.set_rows(repairs)
        self.preview = ComparisonTable(tr("Now"), tr("After"))
        self.remark = label(remark, "muted", wrap=True)
        apply = self.main_button(tr("Apply"), self._apply, "check")
        apply.setEnabled(bool(repairs))
        self.lay_out(
            self.remark,
            (
                row((card((self.choices, 1), margin=6), 2), (card((self.preview, 1), margin=6), 3)),
                1,
            ),
            buttons=(None, self.cancel_button(), apply),
        )
        self.resize(1040, 600)
        self.choices.selected.connect(self._show_preview)
        self.choices.chosen.connect(self._apply)
        if repairs:
            self.choices.selection.select((0,))

    def _show_preview(self) -> None:
        for repair in self.choices.selection.values:
            self.preview.show_lists(self._before, repair.army)

    def _apply(self) -> None:
        for repair in self.choices.selection.values:
            if self._editor.attempt(self._gesture, repair.army):
                self.accept()


def offer(
    editor: Editor[Army],
    title: Message,
    search: Callable[[], list[Repair]],
    remark: Callable[[list[Repair]], str],
) -> None:
    """The search runs off the window's thread."""
    if (repairs := in_background(editor, str(title), search)) is not None:
        RepairDialog(editor, title, remark(repairs), repairs).open()
