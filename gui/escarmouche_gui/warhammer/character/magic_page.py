"""A character's spells: learnt from the table or typed, and cast."""

import datetime
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character import magic
from escarmouche.warhammer.character.finishing import entry_of_spell
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.entries import SpellEntry
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.warhammer.character.casting_dialogs import CastDialog, MeditationDialog
from escarmouche_gui.warhammer.character.spending import spend
from escarmouche_gui.warhammer.effects_editor import EffectsRow
from escarmouche_gui.warhammer.finishing_dialog import book_button
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.spell_fields import targeting_fields
from escarmouche_gui.widgets.basics import button, column, row, tip


def _text(name: str, label: str, **options: Any) -> Field[Spell]:
    """Shown in the user's language while it is still the table's."""
    field = attribute(Spell, name, label, **options)
    return replace(field, get=lambda spell: getattr(magic.as_shown(spell), name))


def _about(spell: Spell) -> str:
    shown = magic.as_shown(spell)
    parts = (magic.range_text(shown.range), shown.duration, magic.effect_text(shown))
    return " · ".join(filter(None, parts))


class MagicPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._editor = editor
        self.chooser = Chooser(
            tr("Find or name a spell"),
            self._add,
            typed=lambda name: SpellEntry(id="", name=Term(name)),
        )
        points = editor.form(
            [
                attribute(Character, "magic_points", tr("Magic points"), Number(), width=92),
                attribute(Character, "power_level", tr("Power level"), Number(), width=104),
            ]
        )
        hint = tr("While this is ticked, the spell's effects count for its caster.")
        self.table = editor.list_editor(
            "spells",
            tr("Spells"),
            [
                _text("name", tr("Spell"), bold=True, detail=_about),
                _text("level", tr("Level"), width=62, centred=True),
                attribute(Spell, "cost", tr("MP"), width=44, centred=True, hint=tr("Magic points")),
                attribute(
                    Spell, "in_force", tr("In force"), width=62, hint=hint, applies=magic.goes_on
                ),
            ],
            tr("No spell. Pick one on the left, or type any name there and press Enter."),
        )
        details = self.table.details(
            [
                _text("range", tr("Range")),
                _text("duration", tr("Duration")),
                _text("ingredients", tr("Ingredients")),
                (_text("effect", tr("Effect")), 2),
            ],
            targeting_fields(),
        )
        self.learn = button("", self._learn)
        self.learn.setToolTip(tip(tr("No source confirms this cost in experience.")))
        self.cast = button(tr("Cast…"), self._cast, "auto-fix", primary=True)
        self.meditate = button(tr("Meditate…"), lambda: MeditationDialog(editor).open())
        top = row(points, None, column(None, row(self.meditate, self.cast, spacing=4)))
        effects = EffectsRow(self.table, lambda spell: spell.name, with_words=False)
        book = book_button(editor, self.table, lambda spell: entry_of_spell(spell, self._tables))
        held = column(top, (self.table, 1), self.table.bar(effects, book), spacing=4)
        lists = row(self.chooser.pane(236, self.learn), (held, 1))
        self.setLayout(column((lists, 1), details, spacing=4))
        self.chooser.feed(self.table.rows)
        self.chooser.list.selected.connect(self._enable)
        self.table.selected.connect(self._enable)
        editor.watch_kind(UserTables, self._load_tables)
        editor.watch(self._show)

    def _load_tables(self) -> None:
        self._tables = tables_of(self._editor.store)
        self._show(self._editor.document)

    def _show(self, character: Character) -> None:
        """The spells that he can cast come first."""
        packs = self._tables.pack_names("spells")
        self.chooser.offer(
            [
                Offer(
                    each,
                    str(each.name),
                    magic.spell_summary(each),
                    rank=each.level - 10_000 * magic.is_opened_by(each, character.skills),
                    pack=packs.get(key, ""),
                )
                for key, each in self._tables.spells.items()
            ]
        )
        self._enable()

    def _enable(self) -> None:
        offer = self.chooser.current
        cost = magic.learning_cost(offer.value) if offer else 0
        self.learn.setText(tr("Learn ({cost} XP)", cost=cost))
        self.learn.setEnabled(offer is not None)
        self.cast.setEnabled(bool(self._editor.document.spells))
        self.meditate.setEnabled(magic.points_spent(self._editor.document) > 0)

    def _add(self, entry: SpellEntry) -> None:
        self.table.append(Message("Add {name}", name=entry.name), magic.spell_from(entry))

    def _learn(self) -> None:
        if offer := self.chooser.current:
            purchase = magic.learn_spell(self._editor.document, offer.value, datetime.date.today())
            spend(self._editor, Message("Spell: {name}", name=offer.value.name), purchase)

    def _cast(self) -> None:
        CastDialog(self._editor, next(iter(self.table.selection.numbers), 0)).open_and_offer()
