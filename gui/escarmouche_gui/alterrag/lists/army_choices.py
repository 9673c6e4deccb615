"""The choices that a list makes once for all its figures, in its header."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.army_wide import ArmyGroup, chosen_in, with_army_choice
from escarmouche.common.language import tr
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.widgets.basics import row


def _field(group: ArmyGroup) -> Field[Army]:
    names = ({} if group.default else {"": tr("None")}) | {name: name for name in group.choices}
    return Field(
        group.name,
        lambda army: chosen_in(army, group),
        lambda army, name: with_army_choice(army, group, name or ""),
        Choice(options=names),
        width=160,
        hint=tr("Chosen once for the whole army. It may change prices and what is on offer."),
    )


class ArmyChoices(QWidget):
    def __init__(self, editor: Editor[Army]) -> None:
        super().__init__()
        self._editor, self._row = editor, row()
        self._groups: Sequence[ArmyGroup] = ()
        self._form: Form | None = None
        self.setLayout(self._row)
        self.hide()

    def show_choices(self, army: Army, groups: Sequence[ArmyGroup]) -> None:
        if list(groups) != list(self._groups):
            self._groups = groups
            if self._form:
                self._form.hide()
                self._form.deleteLater()
            self._form = Form(self._editor.edit_field, list(map(_field, groups)))
            self._row.addWidget(self._form)
            self.setVisible(bool(groups))
        if self._form:
            self._form.show_value(army)
