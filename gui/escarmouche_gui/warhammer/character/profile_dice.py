"""The dice of a new character's profile and background, rolled or typed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from PySide6.QtCore import QModelIndex, QTimer, Signal
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.character import creation
from escarmouche.warhammer.character.creation import Draft, Outcome, Throw
from escarmouche.warhammer.character.wording import height_text, terms_text
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import ALIGNMENTS, LANGUAGES, PARENTAGES, PSYCHOLOGY
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import (
    action,
    column,
    label,
    panel,
    row,
    scrolling,
)
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.systems import keys

_DICE_COLUMN, _REROLL_COLUMN = 2, 4


@dataclass(frozen=True, slots=True)
class ThrowRow:
    throw: Throw
    faces: str
    result: str


def _result(throw: Throw, result: Outcome) -> str:
    if throw.key not in result.totals:
        return ""
    shown = {
        "height": height_text(result.height),
        "fate": result.fate,
        "skills": result.skill_count,
    }
    return str(shown.get(throw.key, result.totals[throw.key]))


class ProfileDice(QWidget):
    """`changed` takes the draft with the new dice. `finished` follows the last that is typed."""

    finished = Signal()

    def __init__(self, changed: Callable[[Draft], object], random: Random) -> None:
        super().__init__()
        self._changed, self._random, self._draft = changed, random, Draft()
        self.profile, self.background = self._table(tr("Profile")), self._table(tr("Background"))
        self.remarks = label("", "muted", wrap=True)
        self.background.setFixedHeight(228)
        beside = column(self.background, (scrolling(panel(column(self.remarks, None))), 1))
        self.setLayout(row((self.profile, 13), (beside, 12), spacing=10))

    def show_draft(self, draft: Draft) -> None:
        self._draft, result = draft, creation.outcome(draft)
        rows = [
            ThrowRow(throw, " ".join(map(str, draft.faces(throw) or ())), _result(throw, result))
            for throw in creation.throws(draft)
        ]
        self.profile.rows.set_rows(rows[: len(ALL_SCORES)])
        self.background.rows.set_rows(rows[len(ALL_SCORES) :])
        self.remarks.setText("\n".join(_remarks(draft, result)))

    def _table(self, name: str) -> Table:
        def has_dice(row: ThrowRow) -> bool:
            return row.throw.dice.count > 0

        columns: list[Field[ThrowRow]] = [
            Field(name, lambda row: str(row.throw.label)),
            Field(
                tr("Roll"),
                lambda row: str(row.throw.dice),
                width=62,
                centred=True,
                tone=lambda _: "muted",
            ),
            Field(
                tr("Your dice"),
                lambda row: row.faces,
                self._typed,
                width=70,
                centred=True,
                applies=has_dice,
                tone=lambda _: "accent",
            ),
            Field(tr("Result"), lambda row: row.result, width=56, centred=True, bold=True),
            Field(
                "",
                lambda _: "",
                width=28,
                glyph=lambda _: "dice-5-outline",
                tip=lambda _: tr("Roll this one"),
                applies=has_dice,
            ),
        ]

        def commit(place: Place, draft: Draft, _: str) -> None:
            self._changed(draft)
            QTimer.singleShot(0, table, lambda: self._ask_next(table, place[0]))

        table = Table(RowsModel(None, columns, commit), name)
        table.setEditTriggers(table.editTriggers() | Table.EditTrigger.CurrentChanged)

        def reroll(index: QModelIndex) -> None:
            if index.isValid():
                with refusing(table):
                    throw = table.rows.value((index.row(),)).throw
                    self._changed(creation.with_roll(self._draft, throw, self._random))

        table.clicked.connect(
            lambda index: reroll(index) if index.column() == _REROLL_COLUMN else None
        )
        table.chosen.connect(
            lambda: table.setCurrentIndex(table.currentIndex().siblingAtColumn(_DICE_COLUMN))
        )
        action(
            table,
            tr("Roll this one"),
            lambda: reroll(table.currentIndex()),
            "dice-5-outline",
            *keys("F5", macos=["Ctrl+R", "F5"]),
        )
        return table

    def _ask_next(self, table: Table, typed_row: int) -> None:
        """After Enter, go on to the next dice still to be thrown, or else to the name."""
        if not table.hasFocus() or table.currentIndex().row() != typed_row:
            return
        for each in (self.profile, self.background):
            for number in range(each.rows.rowCount()):
                if not each.rows.value((number,)).result:
                    each.setCurrentIndex(each.rows.index(number, _DICE_COLUMN))
                    return
        self.finished.emit()

    def _typed(self, row: ThrowRow, text: str) -> Draft:
        if not text:
            thrown = {key: seen for key, seen in self._draft.thrown.items() if key != row.throw.key}
            return replace(self._draft, thrown=thrown)
        return creation.with_faces(self._draft, row.throw, row.throw.dice.read(text))


def _remarks(draft: Draft, result: Outcome) -> Iterator[str]:
    raised = result.upbringing
    facts = (
        (tr("Parentage"), PARENTAGES[result.parentage or ""]),
        (tr("Age"), result.age),
        (tr("Alignment"), ALIGNMENTS[raised.alignment]),
        (tr("Languages"), terms_text(LANGUAGES, raised.languages)),
        (tr("Psychology"), terms_text(PSYCHOLOGY, raised.psychology)),
    )
    yield from (labelled(name, value) for name, value in facts if value)
    if result.parentage in ("elf-father", "human-father"):
        yield tr("A child of married parents has two names, one elven and one human.")
    if result.skill_count is not None and result.age_modifier is None:
        yield tr("No source gives the skills that this age adds: ask your game master.")
    if draft.rules.borrows_from:
        yield tr("Gnomes use the dwarfs' tables where they have none of their own.")
