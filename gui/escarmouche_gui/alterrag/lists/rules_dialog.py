"""One profile's limits, groups, options, weapons and texts, written by hand."""

from collections.abc import Callable
from functools import partial

from escarmouche.alterrag.catalogue import hand_rules
from escarmouche.alterrag.catalogue.entries import Entry
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.catalogue.updates import edited_by_hand
from escarmouche.common.language import Message, tr
from escarmouche.common.values import replaced
from escarmouche_gui.alterrag.lists.rule_fields import dependence_field, rule_columns, weapon_fields
from escarmouche_gui.editing.dialog_undo import allow_undo
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.notes import NotesEdit
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action, button, card, label, row, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.systems import remove_keys


class RulesDialog(Dialog):
    """Each edit is stored at once. `at` is the profile's number in its faction."""

    def __init__(self, editor: Editor[Faction], at: int) -> None:
        profiles = editor.document.profiles
        super().__init__(editor, tr("Limits and options of “{name}”", name=profiles[at].name))
        self._editor, self._at = editor, at
        rows = RowsModel(
            None,
            rule_columns(),
            lambda _, edit, name: self._revise(edit, name),
            identity=lambda offer: offer.path,
        )
        self.table = Table(rows, tr("Limits and options"))
        self.remove = action(
            self.table, tr("Remove"), self._remove, "trash-can-outline", *remove_keys()
        )
        others = {each.id: each.name for each in profiles if each is not profiles[at]}
        for key, name in hand_rules.depended_on(profiles[at]).items():
            others.setdefault(key, name)
        self.details = Form(
            self._revise,
            weapon_fields(),
            [dependence_field(others, needs=True)],
            [dependence_field(others, needs=False)],
        )
        self.text = NotesEdit(tr("Text"), tr("What it does. This is printed."), self._write)
        self.name = label("", "heading", wrap=True)
        makers: dict[str, Callable[[str], Entry]] = {
            tr("Group"): partial(hand_rules.new_entry, kind="group"),
            tr("Option"): hand_rules.new_entry,
            tr("Weapon"): hand_rules.new_weapon,
            tr("Special rule"): hand_rules.new_rule,
        }
        adders = (
            button(name, partial(self._add, name, make), "plus") for name, make in makers.items()
        )
        advice = tr(
            "A new line goes into the selected group. "
            "What has the same minimum and maximum always comes with the figure."
        )
        tree = card(row(*adders, None, tool(self.remove), spacing=4), (self.table, 1))
        self.lay_out(
            label(advice, "muted", wrap=True),
            (row((tree, 2), (card(self.name, self.details, (self.text, 1)), 1)), 1),
            buttons=(None, button(tr("Close"), self.accept, primary=True)),
        )
        self.fit(1000, 580)
        self.table.selected.connect(self._show_details)
        self._show()
        self.table.selection.select((0,))
        allow_undo(self, editor.store, editor.document_id, self._show)

    @property
    def _current(self) -> Offer:
        return next(iter(self.table.selection.values), self._offers[0])

    def _show(self) -> None:
        self._profile = hand_rules.as_entries(self._editor.document.profiles[self._at])
        self._offers = list(Offer.of(self._profile.rules).walk())
        self.table.rows.set_rows(self._offers)
        self._show_details()

    def _show_details(self) -> None:
        offer = self._current
        self.name.setText(offer.name)
        self.details.show_value(offer)
        self.text.show_stored(next((each.text for each in offer.entry.texts), ""))
        self.text.setEnabled(not offer.is_group)
        self.remove.setEnabled(offer.above is not None)

    def _store(self, gesture: Message, profile: Profile, burst: object = None) -> None:
        faction = self._editor.document
        profiles = replaced(faction.profiles, self._at, profile)
        self._editor.edit(gesture, edited_by_hand(faction, profiles), burst)
        self._show()

    def _revise(self, edit: tuple[Offer, Entry], field_name: str, burst: object = None) -> None:
        gesture = Message("Edit “{field}”", field=field_name)
        self._store(gesture, hand_rules.revised(self._profile, *edit), burst)

    def _write(self, text: str, burst: object) -> None:
        offer = self._current
        self._revise((offer, hand_rules.with_text(offer.entry, text)), tr("Text"), burst)

    def _add(self, name: str, make: Callable[[str], Entry]) -> None:
        entry = make(name)
        with refusing(self):
            profile = hand_rules.with_entry(self._profile, self._current, entry)
            self._store(Message("Add {name}", name=name), profile)
            added = (at for at, each in enumerate(self._offers) if each.source.id == entry.id)
            self.table.selection.select((next(added, 0),))
            self.table.setFocus()
            self.table.edit(self.table.currentIndex())

    def _remove(self) -> None:
        at = self._offers.index(self._current)
        with refusing(self):
            gesture = Message("Remove from “{list}”", list=self.table.accessibleName())
            self._store(gesture, hand_rules.without(self._profile, self._current))
            self.table.selection.select_near(at)
