"""Two lists side by side, with their differences marked."""

from dataclasses import dataclass

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.comparison import makeup, paired
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.lists.limits import Limit
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH
from escarmouche.reports.alterrag.army_text import unit_text
from escarmouche_gui.alterrag.lists.standing import LOOKS
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.theme import Tone


@dataclass(frozen=True, slots=True)
class Half:
    text: str
    detail: str = ""
    tone: Tone = "text"
    glyph: str = ""


def _unit(unit: MusteredUnit | None, other: MusteredUnit | None) -> Half:
    if unit is None:
        return Half(DASH, tone="faint")
    if other and makeup(unit) == makeup(other):
        return Half(*unit_text(unit), "muted", "equal")
    return Half(*unit_text(unit), "accent", "not-equal-variant")


def _verdict(judgement: Judgement) -> Half:
    def short(limit: Limit) -> str:
        return labelled(limit.label, f"{limit.value} ({limit.bounds})")

    details = " · ".join(map(short, judgement.standing.limits[:4]))
    glyph, tone = LOOKS[judgement.status]
    return Half(judgement.headline, details, tone, glyph)


class ComparisonTable(Table):
    def __init__(self, left: str, right: str) -> None:
        def half(title: str, side: int) -> Field[tuple[Half, Half]]:
            return Field(
                title,
                lambda row: row[side].text,
                bold=True,
                detail=lambda row: row[side].detail,
                tone=lambda row: row[side].tone,
                glyph=lambda row: row[side].glyph,
            )

        super().__init__(RowsModel(None, [half(left, 0), half(right, 1)]), tr("Comparison"))
        self.setSelectionMode(Table.SelectionMode.NoSelection)

    def show_lists(self, left: Army, right: Army, *, fill: bool = False) -> None:
        one, other = judge(left), judge(right)
        units = [(_unit(a, b), _unit(b, a)) for a, b in paired(one.units, other.units, fill=fill)]
        units.sort(key=lambda row: row[0].glyph == "equal")
        self.rows.set_rows([(_verdict(one), _verdict(other)), *units])


def compare(editor: Editor[Army]) -> None:
    others = {
        key: army
        for key, army in editor.store.documents_of(Army).items()
        if key != editor.document_id
    }
    dialog = Dialog(editor, tr("Compare with another list"))
    table = ComparisonTable(editor.document.name, tr("The other list"))
    table.advice = tr("There is no other list. Duplicate this one to try a variant.")

    def show(key: str, _: str = "") -> None:
        form.show_value(key)
        table.show_lists(editor.document, others[key], fill=True)

    names = Choice(options={key: army.name for key, army in others.items()})
    form = Form(show, [Field(tr("The other list"), str, lambda _, key: key, names)])
    dialog.lay_out(
        form, (card((table, 1), margin=6), 1), buttons=(None, button(tr("Close"), dialog.accept))
    )
    if others:
        show(min(others, key=lambda key: others[key].faction != editor.document.faction))
    dialog.resize(820, 620)
    dialog.open()
