"""Guided creation: pick a race, throw the dice or type them, and name the result."""

from dataclasses import dataclass, replace
from random import Random

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtWidgets import QButtonGroup, QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.dice import Dice
from escarmouche.common.language import Message, labelled, tr, tr_count
from escarmouche.common.values import Count
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character import creation
from escarmouche.warhammer.character.creation import Draft, Outcome, Throw
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.character.scores import ALL_SCORES
from escarmouche.warhammer.character.skills import skill_name
from escarmouche.warhammer.character.wording import height_text, terms_text
from escarmouche.warhammer.terms import ALIGNMENTS, LANGUAGES, PARENTAGES, PSYCHOLOGY, RACES, SEXES
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import (
    action,
    button,
    card,
    column,
    label,
    panel,
    row,
    scrolling,
)
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.controls import prompted_edit
from escarmouche_gui.widgets.dialogs import Dialog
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


def _summary(draft: Draft, result: Outcome) -> str:
    raised = result.upbringing
    facts = (
        (tr("Parentage"), PARENTAGES[result.parentage or ""]),
        (tr("Age"), result.age),
        (tr("Alignment"), ALIGNMENTS[raised.alignment]),
        (tr("Languages"), terms_text(LANGUAGES, raised.languages)),
        (tr("Psychology"), terms_text(PSYCHOLOGY, raised.psychology)),
        (tr("Skills"), ", ".join(map(skill_name, result.skills))),
    )
    lines = [labelled(name, value) for name, value in facts if value]
    if result.parentage in ("elf-father", "human-father"):
        lines.append(tr("A child of married parents has two names, one elven and one human."))
    if result.skill_count is not None and result.age_modifier is None:
        lines.append(tr("No source gives the skills that this age adds: ask your game master."))
    if not draft.rules.height:
        lines.append(tr("No source gives this race's height, age or fate: type them on the sheet."))
    return "\n".join(lines)


class CreationDialog(Dialog):
    manual_page = "warhammer-characters"

    def __init__(self, store: Store, parent: QWidget, campaign: Campaign | None = None) -> None:
        super().__init__(parent, tr("New Warhammer character"))
        self._store, self._campaign = store, campaign
        self._random = Random()
        self.draft = Draft()
        self.races = {race: button(RACES[race]) for race in races()}
        group = QButtonGroup(self)
        for race, choice in self.races.items():
            choice.setCheckable(True)
            choice.setChecked(race == self.draft.race)
            choice.toggled.connect(
                lambda on, race=race: self._show(replace(self.draft, race=race)) if on else None
            )
            group.addButton(choice)
        self.options = Form(lambda draft, _: self._show(draft), *self._option_fields())
        self.profile, self.background = self._table(tr("Profile")), self._table(tr("Background"))
        self.summary = label(wrap=True)
        self.name = prompted_edit(tr("Name"))
        self.progress = label("", "muted")
        self.roll_rest = button(tr("Roll the rest"), self._roll_rest)
        self.roll_all = button(tr("Roll all"), self._roll_all, "dice-multiple", primary=True)
        self.finish = self.main_button(tr("Create"), self._create)
        race_card = card(*self.races.values(), self.options, None, title=tr("1. Race"), spacing=4)
        race_card.setFixedWidth(200)
        advice = label(
            tr("Or type your real dice, face by face or as their sum."), "muted", wrap=True
        )
        outcome = scrolling(panel(column(self.summary, None, margin=4)))
        self.background.setFixedHeight(228)
        dice_card = card(
            row(label(tr("2. Dice"), "heading"), self.roll_all, self.roll_rest, (advice, 1)),
            (
                row((self.profile, 1), (column(self.background, (outcome, 1)), 1), spacing=16),
                1,
            ),
        )
        self.lay_out(
            (row(race_card, (dice_card, 1)), 1),
            buttons=(
                label(tr("3. Name"), "heading"),
                (self.name, 2),
                (self.progress, 1),
                self.cancel_button(),
                self.finish,
            ),
        )
        self.resize(1080, 620)
        self._show(self.draft)

    def _option_fields(self) -> list[list[Field[Draft]]]:
        def ages() -> dict[str, str]:
            dice = {str(key): Dice.parse(formula) for key, formula in self.draft.rules.age.items()}
            names = {"young": tr("Young"), "old": tr("Old")}
            return {key: f"{names[key]} ({formula})" for key, formula in dice.items()}

        def skills() -> dict[str, str]:
            choice = creation.outcome(self.draft).skill_choice
            return {str(at): skill_name(skill) for at, skill in enumerate(choice)}

        def is_half_elf(draft: Draft) -> bool:
            return draft.race == "half-elf"

        second_skill: Field[Draft] = Field(
            tr("Elven skill"),
            lambda draft: str(draft.chosen_skill),
            lambda draft, at: replace(draft, chosen_skill=int(at)),
            Choice(options=skills),
            applies=lambda _: bool(skills()),
        )
        return [
            [setting("sex", tr("Sex"), Choice.of(SEXES))],
            [
                setting(
                    "age_formula", tr("Age"), Choice(options=ages), applies=lambda _: bool(ages())
                )
            ],
            [setting("least_age", tr("Reroll an age under"), Number(Count), applies=is_half_elf)],
            [setting("with_insanity", tr("Starts with insanity"), Flag(), applies=is_half_elf)],
            [second_skill],
        ]

    def _table(self, name: str) -> Table:
        def has_dice(row: ThrowRow) -> bool:
            return row.throw.dice.count > 0

        columns: list[Field[ThrowRow]] = [
            Field(name, lambda row: str(row.throw.label)),
            Field(
                tr("Roll"),
                lambda row: str(row.throw.dice),
                width=72,
                centred=True,
                tone=lambda _: "muted",
            ),
            Field(
                tr("Your dice"),
                lambda row: row.faces,
                self._typed,
                width=92,
                centred=True,
                applies=has_dice,
                tone=lambda _: "accent",
            ),
            Field(tr("Result"), lambda row: row.result, width=58, centred=True, bold=True),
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
            self._show(draft)
            QTimer.singleShot(0, table, lambda: self._ask_next(table, place[0]))

        table = Table(RowsModel(None, columns, commit), name)
        table.setEditTriggers(table.editTriggers() | Table.EditTrigger.CurrentChanged)

        def reroll(index: QModelIndex) -> None:
            if index.isValid():
                with refusing(table):
                    throw = table.rows.value((index.row(),)).throw
                    self._show(creation.with_roll(self.draft, throw, self._random))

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
        self.name.setFocus()

    def _typed(self, row: ThrowRow, text: str) -> Draft:
        if not text:
            thrown = {key: seen for key, seen in self.draft.thrown.items() if key != row.throw.key}
            return replace(self.draft, thrown=thrown)
        return creation.with_faces(self.draft, row.throw, row.throw.dice.read(text))

    def _roll_all(self) -> None:
        self.draft = replace(self.draft, thrown={})
        self._roll_rest()

    def _roll_rest(self) -> None:
        with refusing(self.roll_all):
            self._show(creation.completed(self.draft, self._random))
            self.name.setFocus()

    def _show(self, draft: Draft) -> None:
        self.draft = draft
        dismiss(self)
        result = creation.outcome(draft)
        rows = [
            ThrowRow(throw, " ".join(map(str, draft.faces(throw) or ())), _result(throw, result))
            for throw in creation.throws(draft)
        ]
        self.profile.rows.set_rows(rows[: len(ALL_SCORES)])
        self.background.rows.set_rows(rows[len(ALL_SCORES) :])
        self.options.show_value(draft)
        self.summary.setText(_summary(draft, result))
        missing = len(creation.missing_throws(draft))
        self.progress.setText(
            tr_count("{count} roll to go", "{count} rolls to go", missing) if missing else ""
        )
        self.finish.setEnabled(not missing)
        self.roll_rest.setEnabled(missing > 0)

    def _create(self) -> None:
        with refusing(self.name):
            character = creation.create(
                self.draft, self.name.text().strip() or RACES[self.draft.race]
            )
            self._store.add_and_open(
                Message("New Warhammer character"), joined(character, self._campaign)
            )
            self.accept()
