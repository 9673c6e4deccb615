"""Completing a spell, a skill or an item from the user's own book."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.vocabulary import Term
from escarmouche.operations import own_book
from escarmouche.warhammer.character.finishing import Finishable, is_unfinished
from escarmouche.warhammer.character.remedies import healing_dice
from escarmouche.warhammer.content.entries import GearEntry, SpellEntry
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.effects.kinds.healing import Healing
from escarmouche.warhammer.gear.money import Price, money_text, read_money
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Parsed
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.warhammer.effects_editor import EffectsDialog
from escarmouche_gui.warhammer.notations import DICE
from escarmouche_gui.warhammer.spell_fields import targeting_fields
from escarmouche_gui.widgets.basics import button, card, label, row, set_look
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

Need = Literal["price", "healing"]
_PRICE = Parsed(
    kind=Price | None,
    format=lambda price: "" if price is None else money_text(price),
    parse=lambda text: read_money(text) if text else None,
)


def _confirmed(entry: Finishable, field: str, **changes: object) -> Finishable:
    """What he has typed is no longer assumed."""
    return replace(entry, assumed=tuple(e for e in entry.assumed if e != field), **changes)


def _fields(entry: Finishable, need: Need | None) -> list[list[Any]]:
    page = attribute(type(entry), "page", tr("Page"), width=70)
    words: Field[Finishable] = Field(
        tr("Its words"),
        lambda each: str(each.note),
        lambda each, text: _confirmed(each, "note", note=Term(text)),
    )
    price: Field[GearEntry] = Field(
        tr("Price"),
        lambda each: each.price if each.has_price else None,
        lambda each, sous: each if sous is None else _confirmed(each, "price", price=sous),
        _PRICE,
        width=130,
    )
    heals: Field[GearEntry] = Field(
        tr("Wounds healed"),
        lambda each: next((e.dice for e in each.effects if isinstance(e, Healing)), ""),
        lambda each, dice: replace(
            each,
            effects=(*(e for e in each.effects if not isinstance(e, Healing)), Healing(dice)),
        ),
        DICE,
        width=110,
    )
    if isinstance(entry, SpellEntry):
        return [[page, words], targeting_fields()]
    if need:
        return [[price if need == "price" else heals, page, words]]
    return [[page, words, *([price] if isinstance(entry, GearEntry) else [])]]


class FinishingDialog(Dialog):
    """`then` takes the entry once it is stored. It cannot be stored without what is `needed`."""

    manual_page = "warhammer-characters"

    def __init__(
        self,
        editor: Editor[Any],
        entry: Finishable,
        then: Callable[[Any], object] = lambda _: None,
        needed: Need | None = None,
        over: QWidget | None = None,
    ) -> None:
        super().__init__(over or editor, tr("“{name}”, from your book", name=entry.name))
        self._editor, self._then, self._needed = editor, then, needed
        self._names = {key: e.name for key, e in own_book.holders(editor.store, entry).items()}
        self._agreed = set(self._names)
        self.form = Form(lambda edited, _: self._show(edited), *_fields(entry, needed))
        self._effects = label("", "muted", wrap=True)
        effects = row(button(tr("Effects…"), self._edit_effects, "flare"), (self._effects, 1))
        columns: list[Field[tuple[str, bool]]] = [
            Field(tr("Sheet"), lambda each: self._names[each[0]]),
            Field(tr("Update"), lambda each: each[1], lambda each, _: each[0], Flag(), width=100),
        ]
        self.sheets = Table(RowsModel(None, columns, self._toggle), tr("Sheets"))
        sheets = card((self.sheets, 1), margin=6)
        advice = tr("Our sources leave this out. What you type goes to your own pack.")
        self.skip = self.cancel_button()
        self.lay_out(
            label(advice, "muted", wrap=True),
            card(self.form, effects),
            (sheets, 1),
            buttons=(None, self.skip, self.main_button(tr("Keep"), self._keep)),
        )
        sheets.setHidden(not self._names)
        self.fit(640, 440 if self._names else 260)
        self._show(entry)

    def _show(self, entry: Finishable) -> None:
        self.entry = entry
        self.form.show_value(entry)
        self._effects.setText(described(entry.effects) or tr("No effect to compute."))
        self.sheets.rows.set_rows([(key, key in self._agreed) for key in self._names])

    def _toggle(self, _: Place, key: str, __: str) -> None:
        self._agreed ^= {key}
        self._show(self.entry)

    def _edit_effects(self) -> None:
        EffectsDialog(
            self,
            str(self.entry.name),
            lambda: self.entry.effects,
            lambda effects: self._show(replace(self.entry, effects=effects)),
        ).open()

    def _keep(self) -> None:
        entry, store = self.entry, self._editor.store
        with refusing(self.form):
            if self._needed == "price" and isinstance(entry, GearEntry) and not entry.has_price:
                raise InputError(Message("Type its price. It may be 0."))
            if self._needed == "healing" and not healing_dice(entry.effects):
                raise InputError(Message("Type the wounds that it heals, such as D6."))
            agreed = [key for key in self._names if key in self._agreed]
            store.run(own_book.finish(store, entry, agreed), self._editor.document_id)
            self.accept()
            self._then(entry)


def offer_to_finish(
    editor: Editor[Any],
    entry: Finishable,
    then: Callable[[Any], object],
    over: QWidget | None = None,
) -> None:
    """At its first use. `then` takes the finished entry, or None, and goes on with that use."""
    if not is_unfinished(entry) or own_book.was_offered(editor.store, entry):
        then(None)
        return
    with refusing(editor):
        own_book.note_offer(editor.store, entry)
    dialog = FinishingDialog(editor, entry, then, over=over)
    dialog.skip.setText(tr("Not now"))
    dialog.rejected.connect(lambda: then(None))
    dialog.open()


def book_button(
    editor: Editor[Any], rows: ListEditor, entry: Callable[[Any], Finishable]
) -> QWidget:
    """For the selected row, whether or not it was offered before."""
    made = button(
        tr("From my book…"),
        lambda: FinishingDialog(editor, entry(rows.selection.values[0])).open(),
    )
    set_look(made, "tight")
    rows.follow_selection(made, lambda _: None)
    return made
