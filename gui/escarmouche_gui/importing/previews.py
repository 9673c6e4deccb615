"""The tables of the preview: the rows as they were read, and the cells that they came from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from msgspec import to_builtins
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH, shortened
from escarmouche.common.values import replaced
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import Row, Subject, TableSource, Values
from escarmouche.exchange.spreadsheets.headers import layout_of
from escarmouche.exchange.spreadsheets.warhammer_columns import flattened
from escarmouche.exchange.spreadsheets.writing import cell_text, cells_of
from escarmouche.reports.alterrag.updates import STATES, entry_state, revision_text
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import skill_names
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import RACES
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import column
from escarmouche_gui.widgets.theme import Tone

_LOOKS: dict[str, tuple[str, Tone]] = {
    "changed": ("pencil-outline", "accent"),
    "new": ("plus-circle-outline", "good"),
    "gone": ("minus-circle-outline", "warning"),
    "same": ("equal", "muted"),
}
# The columns of each preview, with their widths. Other values go under the name.
_SHOWN: dict[Subject, dict[str, int]] = {
    "profiles": dict.fromkeys(("cost", *CARD_FIELDS), 36),
    "creatures": dict.fromkeys(ALL_SCORES, 32),
    "characters": dict.fromkeys(ALL_SCORES, 32),
    "careers": dict.fromkeys(ALL_SCORES, 32),
    "gear": {"kind": 130, "weight": 100, "price": 100},
}
_UNSHOWN = ("name", "id", "assumed")


@dataclass(frozen=True, eq=False)
class _Previewed:
    """Its texts are made only if its row comes into sight."""

    subject: Subject
    state: str
    values: Callable[[], Values]
    change: Callable[[], str] = str

    @cached_property
    def cells(self) -> dict[str, str]:
        values = self.values()
        doubts = values.get("assumed", ()) if self.subject == "profiles" else ()
        cells = cells_of(layout_of(self.subject), values)
        if "options" in cells:
            cells["options"] = f"({len(values['options'])})"
        return {
            key: cell_text(cell)
            for key, cell in cells.items()
            if key in _SHOWN[self.subject] or (values.get(key) and key not in doubts)
        }

    @cached_property
    def detail(self) -> str:
        if change := self.change():
            return change
        layout, facts = layout_of(self.subject), []
        for key, text in self.cells.items():
            if key not in _SHOWN[self.subject] and key not in _UNSHOWN:
                is_plain = key in ("status", "size", "rank", "role", "abilities", "class", "race")
                name = layout.label(key)
                facts.append(
                    text if is_plain else name if text == tr("yes") else labelled(name, text)
                )
        if self.subject == "characters":
            return "\n".join(shortened(each, 400) for each in facts)
        return shortened(" · ".join(facts), 130)


def _sheet_values(sheet: Character) -> Values:
    return {
        **dict(sheet.profile.items()),
        "name": sheet.name,
        "race": RACES[sheet.race] if sheet.race != sheet.name else "",
        "careers": ", ".join(str(each.name) for each in sheet.careers),
        "skills": skill_names(sheet),
        "trappings": [
            *(
                f"{each.count} × {each.name}" if each.count > 1 else each.name
                for each in sheet.gear
            ),
            *([money_text(sheet.purse.total)] if sheet.purse.total else []),
        ],
        "spells": ", ".join(each.name for each in sheet.spells),
        "magic_points": sheet.magic_points,
        "note": " ".join(sheet.notes.split()),
    }


def _previewed(outcome: Outcome, subject: Subject) -> list[_Previewed]:
    if subject == "profiles":
        return [
            _Previewed(
                subject,
                each.state,
                partial(to_builtins, each.new or each.old),
                partial(revision_text, each),
            )
            for each in outcome.revisions
        ]
    if subject == "characters":
        sheets = (each for each in outcome.documents.values() if isinstance(each, Character))
        return [_Previewed(subject, "new", partial(_sheet_values, sheet)) for sheet in sheets]
    return [
        _Previewed(subject, entry_state(old, new), partial(flattened, new, subject))
        for old, new in outcome.entries
    ]


class _Rebuilt(QWidget):
    """Holds a table that is made anew whenever its columns change."""

    def __init__(self) -> None:
        super().__init__()
        self._shape: object = None
        self._table: Table | None = None
        self._box = column()
        self.setLayout(self._box)

    def table(self, shape: object, make: Callable[[], Table]) -> Table:
        if self._table is None or shape != self._shape:
            if self._table:
                self._table.hide()
                self._table.deleteLater()
            self._shape, self._table = shape, make()
            self._box.addWidget(self._table)
            self._table.show()
        return self._table


class Preview(_Rebuilt):
    def show_outcome(self, outcome: Outcome, subject: Subject) -> None:
        layout = layout_of(subject)

        def value(key: str, width: int) -> Field[_Previewed]:
            return Field(
                layout.label(key), lambda row: row.cells[key] or DASH, width=width, centred=True
            )

        def make() -> Table:
            name: Field[_Previewed] = Field(
                layout.label("name"),
                lambda row: row.cells["name"],
                bold=True,
                detail=lambda row: row.detail,
            )
            state: Field[_Previewed] = Field(
                "",
                lambda row: str(STATES[row.state]),
                width=100,
                glyph=lambda row: _LOOKS[row.state][0],
                tone=lambda row: _LOOKS[row.state][1],
            )
            values = (value(*each) for each in _SHOWN[subject].items())
            advice = tr("Nothing can be read yet. Say what the columns hold, or correct the cells.")
            return Table(RowsModel(None, [state, name, *values]), tr("Preview"), advice)

        rows = sorted(_previewed(outcome, subject), key=lambda row: list(_LOOKS).index(row.state))
        self.table(subject, make).rows.set_rows(rows)


class Cells(_Rebuilt):
    def __init__(self, change: Callable[[int, Row], object]) -> None:
        super().__init__()
        self._change = change

    def show_source(self, source: TableSource) -> None:
        def cell(at: int, heading: str) -> Field[Row]:
            longest = max((len(row.cells[at]) for row in source.rows[:200]), default=0)
            return Field(
                heading,
                lambda row: row.cells[at],
                lambda row, text: replace(
                    row, cells=replaced(row.cells, at, " ".join(text.split())), fault=None
                ),
                width=min(320, 24 + 7 * max(longest, len(heading))),
                tone=lambda row: "faint" if not row.included else "bad" if row.fault else "text",
            )

        def make() -> Table:
            columns: list[Field[Any]] = [
                setting("included", tr("Take"), Flag(), width=56),
                Field(
                    tr("Row"),
                    lambda row: row.number or "",
                    width=46,
                    centred=True,
                    tone=lambda _: "muted",
                ),
                *(cell(*each) for each in enumerate(source.headings)),
            ]
            rows = RowsModel(None, columns, lambda place, row, _: self._change(place[0], row))
            return Table(rows, tr("Cells"))

        self.table((source.origin, source.headings), make).rows.set_rows(source.rows)
