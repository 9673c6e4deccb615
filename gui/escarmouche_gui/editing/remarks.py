"""A list of problems and warnings."""

from collections.abc import Iterable

from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table


class RemarkList(Table):
    def __init__(self, name: str, advice: str) -> None:
        text: Field[tuple[bool, str]] = Field(
            "",
            lambda row: row[1],
            glyph=lambda row: "alert-circle" if row[0] else "alert-outline",
            tone=lambda row: "bad" if row[0] else "text",
        )
        super().__init__(RowsModel(None, [text]), name, advice, headed=False)

    def show_remarks(self, problems: Iterable[object], warnings: Iterable[object] = ()) -> None:
        self.rows.set_rows(
            [*((True, str(each)) for each in problems), *((False, str(each)) for each in warnings)]
        )
