"""Which sides throw their own dice."""

from collections.abc import Callable, Iterable
from typing import Any

from escarmouche.common.language import tr
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table


def dice_by_side(editor: Editor[Any], sides: Callable[[], Iterable[str]]) -> Table:
    """For a document with `real_dice`."""

    def put(row: tuple[str, bool], real: bool) -> object:
        others = [side for side in editor.document.real_dice if side != row[0]]
        return editor.changed(real_dice=(*others, row[0]) if real else tuple(others))

    columns: list[Field[tuple[str, bool]]] = [
        Field(tr("Side"), lambda row: row[0]),
        Field(
            tr("Real dice"),
            lambda row: row[1],
            put,
            Flag(),
            width=90,
            hint=tr("The program asks for this side's dice instead of rolling."),
        ),
    ]
    table = Table(
        RowsModel(None, columns, lambda _, document, name: editor.edit_field(document, name)),
        tr("Dice by side"),
    )
    editor.watch(
        lambda document: table.rows.set_rows(
            [(side, side in document.real_dice) for side in dict.fromkeys(sides())]
        )
    )
    return table
