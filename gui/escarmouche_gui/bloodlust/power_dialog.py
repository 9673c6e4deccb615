"""Describing what a power does, for this weapon and for every later one."""

from escarmouche.bloodlust import forge
from escarmouche.bloodlust.catalogue import UserTables, entries
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.sheet_edits import with_powers
from escarmouche.bloodlust.wording import power_summary
from escarmouche.common.language import Message, tr
from escarmouche.common.values import replaced
from escarmouche.operations.bloodlust import keeping_entries
from escarmouche_gui.bloodlust.effect_fields import effect_lines, limit_fields
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.widgets.basics import button, card, label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import CheckBox
from escarmouche_gui.widgets.dialogs import Dialog


class PowerDialog(Dialog):
    manual_page = "bloodlust-weapons"

    def __init__(self, editor: Editor[Bearer], place: int) -> None:
        self._power = editor.document.powers[place]
        super().__init__(editor, self._power.name)
        self._editor, self._place = editor, place
        self._entry = entries("powers", editor.store.packs(UserTables)).get(self._power.entry)
        self._summary = label("", "muted", wrap=True)
        limits = [each.within("condition") for each in limit_fields()[2:]]
        self._form = Form(
            self._edit, *effect_lines(), limits, [attribute(Power, "note", tr("Note"))]
        )
        self._keep = CheckBox(tr("Keep this in my tables, for every weapon that takes the power"))
        self._keep.setChecked(True)
        self._done = button(tr("OK"), self._store, primary=True)
        self.lay_out(
            self._summary,
            card(self._form),
            self._keep,
            buttons=(None, self.cancel_button(), self._done),
        )
        self._keep.setHidden(self._entry is None)
        self.fit(860, 0)
        self._edit(self._power)

    def _edit(self, power: Power, _: str = "") -> None:
        self._power = power
        self._form.show_value(power)
        self._summary.setText(power_summary(self._editor.document, power))

    def _store(self) -> None:
        editor, store = self._editor, self._editor.store
        bearer = with_powers(
            editor.document, replaced(editor.document.powers, self._place, self._power)
        )
        with refusing(self._done):
            changes = store.replaced({editor.document_id: bearer})
            if (
                self._entry
                and self._keep.isChecked()
                and (entry := forge.described(self._entry, self._power)) != self._entry
            ):
                changes.append(keeping_entries(store, [entry]))
            store.apply(Message("Edit “{field}”", field=self._power.name), changes)
            self.accept()
