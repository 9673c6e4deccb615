"""A character's skills: picked from the table or typed."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.values import Name
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.tables import identify_skill, shipped_skills, skill_name
from escarmouche_gui.widgets.basics import button, column, label, panel, row
from escarmouche_gui.widgets.chooser import Chooser, Offer
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.fields import Field
from escarmouche_gui.widgets.inputs import Text
from escarmouche_gui.widgets.list_editor import ListEditor


class SkillsPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self.chooser = Chooser(tr("Find or name a skill"), self._add, typed=identify_skill)
        self.chooser.offer([Offer(key, str(entry.name)) for key, entry in shipped_skills().items()])
        skill: Field[str] = Field(
            tr("Skills"), skill_name, lambda _, text: identify_skill(text), Text(Name)
        )
        self.table = ListEditor(
            tr("Skills"),
            [skill],
            lambda gesture, skills: editor.edit(gesture, editor.changed(skills=skills)),
            tr("No skill yet. Pick one on the left, or type any name there and press Enter."),
            ordered=True,
        )
        self.advice = label("", "small", wrap=True)
        left = panel(
            column(
                (self.chooser, 1), button(tr("Add"), self.chooser.choose_current, "plus"), spacing=4
            )
        )
        left.setFixedWidth(260)
        self.setLayout(
            row(left, (column((self.table, 1), self.table.bar((self.advice, 9)), spacing=2), 1))
        )
        editor.watch(self._show)

    def _add(self, skill: str) -> None:
        self.table.append(Message("Add {name}", name=skill_name(skill)), skill)

    def _show(self, character: Character) -> None:
        self.table.show_items(character.skills)
        count = character.starting_skills
        self.advice.setText(
            "" if count is None else tr("Starting skills rolled: {count}", count=count)
        )
