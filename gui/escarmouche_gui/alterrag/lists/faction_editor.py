"""A faction's profiles, edited in a table."""

from dataclasses import replace as replace_field
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS
from escarmouche.alterrag.catalogue.differences import key_label
from escarmouche.alterrag.catalogue.hand_rules import duplicated
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.catalogue.updates import edited_by_hand
from escarmouche.alterrag.lists.findings import questions_on
from escarmouche.alterrag.terms import ARMY_TYPES, CARD_VALUES, TRAITS
from escarmouche.common.language import Message, labelled, tr, tr_count
from escarmouche.common.values import fresh_key
from escarmouche.exchange.files import safe_stem
from escarmouche_gui.alterrag.lists.army_editor import start_list
from escarmouche_gui.alterrag.lists.card_form import CardForm
from escarmouche_gui.alterrag.lists.open_values_dialog import OpenValuesDialog
from escarmouche_gui.alterrag.lists.profile_fields import profile_fields
from escarmouche_gui.alterrag.lists.rules_dialog import RulesDialog
from escarmouche_gui.alterrag.lists.shelf_page import shelf_page
from escarmouche_gui.alterrag.search_box import search_box
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.table_files import data_button
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, card, column, label, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.systems import key_text

if TYPE_CHECKING:
    from escarmouche.exchange.spreadsheets.writing import Grid

_COLUMNS = ("name", "cost", *CARD_FIELDS, "status", "size", "rank", "role")


class FactionEditor(Editor[Faction]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        fields = profile_fields()
        fields["name"] = replace_field(fields["name"], detail=self._own_mark)
        self.table = ListEditor(
            tr("Profiles"),
            [fields[key] for key in _COLUMNS],
            lambda gesture, profiles: self.edit(gesture, edited_by_hand(self.document, profiles)),
            tr(
                "No profile. Add one, or paste cells from a spreadsheet with {keys}.",
                keys=key_text("Ctrl+V"),
            ),
            searched=lambda profile: " ".join((profile.name, *profile.abilities)),
        )
        self.table.allow_sorting()
        self.table.stretch_column(0)
        self.search = search_box(self.table, tr("Search the profiles"))
        copy = action(self.table, tr("Duplicate"), self._duplicate, "content-copy", "Ctrl+D")
        self.table.row_actions.insert(0, copy)
        self.count = label("", "muted")
        self.check = button("", lambda: OpenValuesDialog(self).open(), "help-circle-outline")
        self.rules = button(tr("Limits and options…"), self._edit_rules, "format-list-group")
        self.doubts = button("", self._select_doubtful, "help-circle-outline")

        each = {key: field.for_each() for key, field in fields.items()}
        flag = {key: replace_field(each[key], width=118) for key in TRAITS}
        self.details = Form(
            self.table.replace_selected,
            [
                *map(each.__getitem__, ("status", "size", "rank", "role", "type", "base")),
                flag["cavalry"],
                flag["construct"],
            ],
            [
                (each["abilities"], 4),
                (each["options"], 3),
                *map(each.__getitem__, ("might", "flight", "pow", "faith")),
                flag["undead"],
                flag["commander"],
            ],
        )
        self.details_title = label("", "heading", wrap=True)
        self.unread = label("", "warning", wrap=True)
        army_type = attribute(
            Faction, "army_type", tr("Army type"), Choice.of(ARMY_TYPES), width=180
        )
        add = button(tr("Type the cards…"), self._add, "plus")
        profiles = panel(
            column(
                self.table.bar(self.search, add, self.check, self.doubts, self.count),
                (self.table, 1),
                row((self.details_title, 1), (self.unread, 1), self.rules),
                self.details,
                spacing=6,
            )
        )
        pages = Pages(
            {
                tr("Profiles"): lambda: profiles,
                tr("Shelf"): lambda: shelf_page(self),
                tr("Notes"): self.notes,
            }
        )
        start = button(
            tr("New list from this faction"), self._start_list, "flag-variant", primary=True
        )
        data = data_button(store, lambda: self.document.name, self._grid, document_id)
        if menu := data.menu():
            menu.addSeparator()
            action(
                menu,
                tr("Export the answers…"),
                partial(self._export_answers, data),
                "share-variant-outline",
            )
        type_form = self.form([army_type], captions=False)
        header = row((self.title(), 1), type_form, data, start)
        header.setAlignment(type_form, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(header, (card(pages, margin=8), 1), margin=10))
        self.first_focus = self.search
        self.table.selected.connect(self._show_selection)
        self.watch(self._show)

    def _show(self, faction: Faction) -> None:
        self.table.show_items(faction.profiles)
        self.count.setText(tr_count("{count} profile", "{count} profiles", len(faction.profiles)))
        doubtful = len(self._doubtful())
        assumed = len(questions_on(faction.profiles))
        self.check.setText(tr("Open values ({count})…", count=assumed))
        self.check.setVisible(assumed > 0)
        self.doubts.setText(tr("Select those to check ({count})", count=doubtful))
        self.doubts.setVisible(doubtful > 0)
        self._show_selection()

    def _show_selection(self) -> None:
        profiles: tuple[Profile, ...] = tuple(self.table.selection.values)
        self.details.show_value(profiles)
        self.rules.setVisible(len(profiles) == 1)
        unread = profiles[0].unread if len(profiles) == 1 else {}
        texts = [f"{CARD_VALUES[key]} {text}" for key, text in unread.items()]
        self.unread.setText(labelled(tr("Not understood in the source"), " · ".join(texts)))
        self.unread.setVisible(bool(texts))
        if len(profiles) > 1:
            title = tr("{count} profiles: a value set here goes to them all", count=len(profiles))
        else:
            title = (
                profiles[0].name if profiles else tr("Select one profile or several to set more")
            )
        self.details_title.setText(title)

    def _doubtful(self) -> list[int]:
        return [at for at, card in enumerate(self.document.profiles) if card.unread]

    def _select_doubtful(self) -> None:
        self.search.clear()
        self.table.selection.select(*((at,) for at in self._doubtful()))

    def _edit_rules(self) -> None:
        RulesDialog(self, self.table.selection.numbers[0]).open()

    def _add(self) -> None:
        self.search.clear()
        CardForm(self).open()

    def _duplicate(self) -> None:
        copies = [
            duplicated(profile, tr("{name} (copy)", name=profile.name))
            for profile in self.table.selection.values
        ]
        first = len(self.document.profiles)
        if self.attempt(
            Message("Duplicate"), edited_by_hand(self.document, (*self.document.profiles, *copies))
        ):
            self.table.selection.select(*((first + at,) for at in range(len(copies))))

    def _export_answers(self, owner: QWidget) -> None:
        from escarmouche.exchange.answer_sheets import answer_sheet

        name = f"{safe_stem(labelled(tr('Answers'), self.document.name))}.json"
        with refusing(owner):
            content = answer_sheet(self.document)
            if path := dialogs.ask_save_path(self, tr("Export"), name, "Escarmouche (*.json)"):
                self.store.write_out(path, lambda: content)

    def _grid(self) -> "Grid":
        from escarmouche.exchange.spreadsheets.writing import profile_grid

        return profile_grid(self.document.profiles)

    def _own_mark(self, profile: Profile) -> str:
        keys = [key_label(key) for key in self.document.by_hand.get(profile.id, ()) if key != "id"]
        return labelled(tr("Set by hand"), ", ".join(keys)) if keys else ""

    def _start_list(self) -> None:
        with refusing(self):
            start_list(self.store, self.document)


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(Message("New faction"), Faction(name=tr("New faction"), key=fresh_key()))
