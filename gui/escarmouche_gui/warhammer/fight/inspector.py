"""Looking over the selected foes of an encounter, and changing them all at once."""

from collections.abc import Callable
from dataclasses import replace as replace_field
from typing import Any

from msgspec.structs import replace

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.character.entry_wording import entry_summary
from escarmouche.warhammer.character.equipping import Belonging, belongings, deprived, given
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.wording import armour_text
from escarmouche.warhammer.content.entries import GearEntry, SpellEntry
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.scores import ALL_SCORES, Score
from escarmouche.warhammer.traits import trait_name, trait_note
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.dialog_undo import allow_undo
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.warhammer.gear_fields import GEAR_GLYPHS
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.notations import TRAITS
from escarmouche_gui.warhammer.scores_table import ScoreRow, ScoresTable
from escarmouche_gui.widgets.basics import button, card, column, label, row
from escarmouche_gui.widgets.dialogs import Dialog

_MOST_NAMED = 5


class Inspector(Dialog):
    """It shows the figures of the first. Each change is stored as it is made."""

    manual_page = "warhammer-fights"

    def __init__(self, editor: Editor[Encounter], labels: list[str]) -> None:
        title = ", ".join(labels[:_MOST_NAMED])[:90]
        super().__init__(editor, f"{title}…" if len(labels) > _MOST_NAMED else title)
        self._editor, self._labels = editor, labels
        self.scores = ScoresTable(self._set_score)
        self.form = Form(
            lambda change, name: self._change(Message("Edit “{field}”", field=name), change),
            [
                (
                    _for_all(
                        attribute(
                            Character,
                            "traits",
                            tr("Traits"),
                            TRAITS,
                            hint=tr("Separate with semicolons."),
                        )
                    ),
                    5,
                ),
                _for_all(
                    attribute(Character, "magic_points", tr("Magic points"), Number(), width=92)
                ),
            ],
        )
        self.facts = label("", "small", wrap=True)
        self.chooser = Chooser(tr("Find gear or a spell"), self._give)
        tables = tables_of(editor.store)
        entries: list[GearEntry | SpellEntry] = [*tables.gear.values(), *tables.spells.values()]
        self.chooser.offer(
            [Offer(each, str(each.name), entry_summary(each), rank=_rank(each)) for each in entries]
        )
        columns: list[Field[Belonging]] = [
            Field(
                tr("Gear and spells"),
                lambda each: each.name,
                detail=lambda each: each.summary,
                glyph=lambda each: GEAR_GLYPHS.get(each.kind, "auto-fix"),
            ),
            Field(
                tr("Held by"),
                lambda each: f"{each.holders} / {len(labels)}",
                width=80,
                centred=True,
            ),
        ]
        self.list = ListEditor(
            tr("Gear and spells"), columns, self._keep, tr("Nothing. Add some from the left.")
        )
        lists = row(self.chooser.pane(270), (column((self.list, 1), self.list.bar(), spacing=2), 1))
        self.lay_out(
            card(self.scores, self.form, self.facts),
            (card((lists, 1)), 1),
            buttons=(None, button(tr("Close"), self.accept, primary=True)),
        )
        self.fit(820, 640)
        self._show()
        self.chooser.setFocus()
        allow_undo(self, editor.store, editor.document_id, self._show)

    def _show(self) -> None:
        scene = self._editor.document
        if not (
            characters := [each.character for each in scene.fighters if each.label in self._labels]
        ):
            self.reject()
            return
        first = characters[0]
        sheet = derive(replace(first, rulings=scene.rulings))
        current = {key: sheet[key] for key in ALL_SCORES}
        self.scores.show_rows(
            [ScoreRow(tr("Profile"), first.profile, "profile"), ScoreRow(tr("Current"), current)]
        )
        self.form.show_value(first)
        facts = [
            armour_text(sheet.armour) or tr("No armour."),
            *map(str, sheet.warnings()),
        ]
        self.facts.setText(
            "\n".join(
                [*facts, *(f"{trait_name(each)}. {trait_note(each)}" for each in first.traits[:8])]
            )
        )
        self.list.show_items(tuple(belongings(characters)))

    def _change(self, gesture: Message, change: Callable[[Character], Character]) -> None:
        fighters = (
            replace(each, character=change(each.character)) if each.label in self._labels else each
            for each in self._editor.document.fighters
        )
        self._editor.edit(gesture, self._editor.changed(fighters=tuple(fighters)))
        self._show()

    def _set_score(self, _: str, score: Score, value: int) -> None:
        gesture = Message("Edit “{field}”", field=tr("Profile"))
        self._change(gesture, lambda each: replace(each, profile={**each.profile, score: value}))

    def _give(self, entry: GearEntry | SpellEntry) -> None:
        self._change(Message("Add {name}", name=entry.name), lambda each: given(each, entry))

    def _keep(self, gesture: Message, kept: tuple[Belonging, ...]) -> None:
        gone = [each.name for each in self.list.items if each not in kept]
        self._change(gesture, lambda each: deprived(each, gone))


def _for_all(field: Field[Any]) -> Field[Any]:
    """It yields the change, rather than one changed character."""
    put = field.put
    assert put is not None
    return replace_field(field, put=lambda _, value: lambda each: put(each, value))


def _rank(entry: GearEntry | SpellEntry) -> int:
    return 2 if isinstance(entry, SpellEntry) else 3 if entry.kind == "other" else 1
