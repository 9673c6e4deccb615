"""A bearer's skills, each rolled by a click on its total."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import (
    UserTables,
    entries,
    new_skill,
    starting_skills,
)
from escarmouche.bloodlust.character import Bearer, Skill
from escarmouche.bloodlust.notions import COMBAT_SKILLS, CombatSkill
from escarmouche.bloodlust.sheet_edits import with_tick
from escarmouche.bloodlust.sheet_rolls import of_combat_skill, of_other_skill
from escarmouche.bloodlust.terms import CHARACTERISTICS, OTHER_SKILLS, SKILLS
from escarmouche.common.language import Message, tr
from escarmouche.common.sums import Parts, total
from escarmouche.reports.bloodlust.bearer import chance_text
from escarmouche_gui.bloodlust.fields import VALUE
from escarmouche_gui.bloodlust.roll_bar import RollBar
from escarmouche_gui.editing import views
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Flag, Number, Suggested
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.widgets.basics import button, column, panel, row


def _total(parts: Callable[[Any], Parts]) -> Field[Any]:
    return Field(
        tr("Roll"),
        lambda row: chance_text(total(parts(row))),
        width=76,
        bold=True,
        glyph=lambda _: "dice-multiple-outline",
        tip=lambda row: sheet.parts_text(parts(row)),
    )


def _roll_from(table: views.Table, roll: Callable[[int], object]) -> None:
    """By a click on the total, or by Enter on any cell that is not typed in."""

    def clicked(index: QModelIndex) -> None:
        if table.rows.columns[index.column()].glyph:
            roll(index.row())

    table.clicked.connect(clicked)
    table.chosen.connect(lambda: QGuiApplication.mouseButtons() or roll(table.currentIndex().row()))


def skills_page(editor: Editor[Bearer], rolls: RollBar) -> QWidget:
    columns: list[Field[tuple[CombatSkill, Bearer]]] = [
        Field(
            tr("Combat"),
            lambda row: f"{SKILLS[row[0]]} ({CHARACTERISTICS[sheet.GOVERNING[row[0]]]})",
        ),
        Field(
            tr("Base"),
            lambda row: row[1].skills.get(row[0], 0),
            lambda row, value: editor.changed(skills={**row[1].skills, row[0]: value}),
            VALUE,
            width=54,
        ),
        _total(lambda row: sheet.skill(row[1], row[0])),
        Field(
            tr("XP"),
            lambda row: row[0] in row[1].ticks,
            lambda row, is_ticked: with_tick(row[1], row[0], is_ticked),
            Flag(),
            width=40,
            hint=tr("Ticked by a critical or a fumble."),
        ),
    ]
    combat = views.Table(
        RowsModel(None, columns, lambda _, bearer, name: editor.edit_field(bearer, name)),
        tr("Combat skills"),
    )
    editor.watch(lambda bearer: combat.rows.set_rows([(key, bearer) for key in COMBAT_SKILLS]))
    field = partial(attribute, Skill)

    def store_others(gesture: Message, skills: tuple[Skill, ...]) -> None:
        """One that he has only through his god-weapon is not stored until it is changed."""
        bearer = editor.document
        lent = sheet.all_other_skills(bearer)[len(bearer.other_skills) :]
        editor.edit(gesture, editor.changed(other_skills=tuple(e for e in skills if e not in lent)))

    others = ListEditor(
        tr("Other skills"),
        [
            field("name", tr("Other skills"), Suggested(vocabulary=OTHER_SKILLS)),
            field("characteristic", "", Choice.of(CHARACTERISTICS), width=54),
            field("value", tr("Base"), Number(), width=54),
            _total(lambda each: sheet.other_skill_parts(editor.document, each)),
            field("ticked", tr("XP"), width=40, hint=tr("Ticked by a critical or a fumble.")),
        ],
        store_others,
        tr("No skill yet. Pick one on the right, or type any name there and press Enter."),
        ordered=True,
    )
    editor.watch(lambda bearer: others.show_items(sheet.all_other_skills(bearer)))
    editor.watch(lambda _: others.refit())
    chooser = Chooser(
        tr("Find or name a skill"),
        lambda skill: others.append(Message("Add {name}", name=OTHER_SKILLS[skill.name]), skill),
        typed=lambda text: Skill(name=text, characteristic="vo"),
    )
    chooser.offer([Offer(new_skill(key), OTHER_SKILLS[key]) for key in OTHER_SKILLS])
    _roll_from(combat, lambda at: rolls.roll(partial(of_combat_skill, key=COMBAT_SKILLS[at])))
    _roll_from(others, lambda at: rolls.roll(partial(of_other_skill, place=at)))
    complete = button(
        tr("Add his people's skills"),
        lambda: editor.attempt(
            Message("Add his people's skills"),
            editor.changed(other_skills=(*editor.document.other_skills, *_missing(editor))),
        ),
        "plus",
    )
    editor.watch(lambda _: complete.setHidden(not _missing(editor)))
    return panel(
        row(
            (combat, 5),
            (column((others, 1), others.bar(complete)), 6),
            chooser.pane(190),
            spacing=14,
        )
    )


def _missing(editor: Editor[Bearer]) -> list[Skill]:
    bearer, peoples = editor.document, entries("peoples", editor.store.packs(UserTables)).values()
    people = next((each for each in peoples if bearer.people in (each.id, str(each.name))), None)
    held = {each.name for each in bearer.other_skills}
    return [
        new_skill(key, value) for key, value in starting_skills(people).items() if key not in held
    ]
