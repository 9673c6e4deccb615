"""A character's skills: picked from the table, typed, or bought with experience."""

import datetime
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.values import Name
from escarmouche.warhammer.character.career_gifts import career_skills
from escarmouche.warhammer.character.careers import STANDARD_COST, buy_skill
from escarmouche.warhammer.character.entry_wording import skill_effect, skill_summary
from escarmouche.warhammer.character.finishing import entry_of_skill
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import (
    identify_skill,
    skill_id,
    skill_name,
    skill_table,
    with_current_rules,
    with_skills,
)
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.effects.any_effect import described
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.warhammer.character.spending import spend
from escarmouche_gui.warhammer.effects_editor import EffectsDialog
from escarmouche_gui.warhammer.finishing_dialog import book_button, offer_to_finish
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, column, label, row
from escarmouche_gui.widgets.callout import refusing


class SkillsPage(QWidget):
    def __init__(self, editor: Editor[Character], show_tests: Callable[[], object]) -> None:
        super().__init__()
        self._editor, self._show_tests = editor, show_tests
        self.chooser = Chooser(tr("Find or name a skill"), self._add, typed=self._identify)
        skill: Field[str] = Field(
            tr("Skills"),
            lambda skill: skill_name(skill, self._held),
            lambda _, text: self._identify(text),
            Text(Name),
            detail=lambda skill: skill_effect(self._held.get(skill_id(skill))),
        )
        self.table = ListEditor(
            tr("Skills"),
            [skill],
            lambda gesture, skills: editor.edit(
                gesture, with_skills(editor.document, skills, self._tables.skills)
            ),
            tr("No skill yet. Pick one on the left, or type any name there and press Enter."),
            ordered=True,
        )
        self.advice = label("", "small", wrap=True)
        self.update_button = button(tr("Update from the tables"), self._update_rules, "update")
        buy = button(tr("Buy ({cost} XP)", cost=STANDARD_COST), self._buy)
        self.own_effects = label("", "muted", wrap=True)
        own = row(button(tr("Own effects…"), self._edit_effects, "flare"), (self.own_effects, 1))
        use = button(tr("Use"), self._use, "dice-5-outline")
        self.table.follow_selection(use, lambda _: None)
        book = book_button(editor, self.table, lambda skill: entry_of_skill(skill, self._tables))
        bar = self.table.bar(use, book, self.update_button, (self.advice, 9))
        held = column((self.table, 1), bar, own, spacing=2)
        self.setLayout(row(self.chooser.pane(260, buy), (held, 1)))
        self.chooser.feed(self.table.rows)
        editor.watch_kind(UserTables, self._load_tables)
        editor.watch(self._show)

    def _identify(self, text: str) -> str:
        return identify_skill(text, self._held | self._tables.skills)

    def _load_tables(self) -> None:
        self._tables = tables_of(self._editor.store)
        self._show(self._editor.document)

    def _show(self, character: Character) -> None:
        self._held = skill_table(character)
        self.table.show_items(character.skills)
        self.table.refit()
        of_career = career_skills(character.career, self._tables)
        entries, packs = self._tables.skills, self._tables.pack_names("skills")
        self.chooser.offer(
            [
                Offer(
                    key,
                    skill_name(key, entries),
                    " · ".join(
                        filter(
                            None,
                            (
                                tr("of the career") if key in of_career else "",
                                skill_summary(entries[key]) if key in entries else "",
                            ),
                        )
                    ),
                    rank=-(key in of_career and key not in character.skills),
                    pack=packs.get(key, ""),
                )
                for key in dict.fromkeys((*entries, *of_career))
            ]
        )
        self.own_effects.setText(described(character.effects))
        count = character.starting_skills
        self.advice.setText(
            "" if count is None else tr("Starting skills rolled: {count}", count=count)
        )
        self.update_button.setHidden(with_current_rules(character, entries) == character)

    def _use(self) -> None:
        """It recalls what the skill does, beside the tests."""
        skill = self.table.selection.values[0]

        def go_on(finished: SkillEntry | None) -> None:
            words = skill_effect(finished or self._held.get(skill_id(skill)) or entry)
            self._show_tests()
            self._editor.store.announced.emit(labelled(skill_name(skill, self._held), words))

        offer_to_finish(self._editor, entry := entry_of_skill(skill, self._tables), go_on)

    def _edit_effects(self) -> None:
        editor = self._editor
        EffectsDialog(
            self,
            editor.document.name,
            lambda: editor.document.effects,
            lambda effects: editor.edit_field(editor.changed(effects=effects), tr("Own effects")),
        ).open()

    def _add(self, skill: str) -> None:
        self.table.append(Message("Add {name}", name=skill_name(skill, self._tables.skills)), skill)

    def _buy(self) -> None:
        if (offer := self.chooser.current) is None:
            return
        with refusing(self.chooser.search):
            purchase = buy_skill(
                self._editor.document, offer.value, self._tables, datetime.date.today()
            )
            spend(
                self._editor,
                Message("Buy {name}", name=skill_name(offer.value, self._tables.skills)),
                purchase,
            )

    def _update_rules(self) -> None:
        self._editor.attempt(
            Message("Update from the tables"),
            with_current_rules(self._editor.document, self._tables.skills),
        )
