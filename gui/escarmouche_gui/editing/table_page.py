"""An editable table of any game: the shipped entries, with those of the packs over them."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import msgspec
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.text import sort_key
from escarmouche.common.values import Name
from escarmouche.common.vocabulary import Term, Vocabulary
from escarmouche.content.entries import Entry, merged, own_among
from escarmouche.content.packs import Pack, in_order, pack_names
from escarmouche.documents.kinds import kind_of
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.packs_dialog import PacksDialog
from escarmouche_gui.widgets.basics import action, button, card, column, label, row, set_look
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.pages import Pages


@dataclass(frozen=True, slots=True)
class Layout:
    columns: Sequence[Field[Any]]
    details: Sequence[Sequence[Slot]] = ()
    by_name: bool = False


def doubted(key: str, field: Field[Any]) -> Field[Any]:
    """Marked while the entry only assumes it. Setting it, even to the same value, confirms it."""
    put = field.put
    assert put is not None
    return replace(
        field,
        put=lambda entry, value: msgspec.structs.replace(
            put(entry, value), assumed=tuple(each for each in entry.assumed if each != key)
        ),
        detail=lambda entry: tr("assumed") if key in entry.assumed else "",
        tone=lambda entry: "warning" if key in entry.assumed else "text",
    )


def name_field(**options: Any) -> Field[Any]:
    return term_field("name", tr("Name"), Text(Name), **options)


def term_field(name: str, label: str, input: Text | None = None, **options: Any) -> Field[Any]:
    """A name held in both languages, edited in the current one."""

    def put(row: Any, text: str) -> Any:
        term: Term = getattr(row, name)
        return msgspec.structs.replace(row, **{name: term.renamed(text)})

    return Field(label, lambda row: str(getattr(row, name)), put, input or Text(), **options)


class TablePage(QWidget):
    """Editing an entry from elsewhere gives this pack its own version. Removing that resets it.

    `blank` is what a new entry starts from. Without one, the table has fixed rows.
    """

    def __init__(
        self,
        editor: Editor[Any],
        table: str,
        title: str,
        shipped: Mapping[str, Entry],
        layout: Layout,
        blank: Entry | None,
    ) -> None:
        super().__init__()
        self._editor, self._table, self._shipped = editor, table, shipped
        self._by_name = layout.by_name
        self._given, self._own = shipped, set[str]()
        self._pack_names: dict[str, str] = {}
        self._overriders: dict[str, str] = {}
        columns = [*layout.columns, self._source_field()]
        self.list = ListEditor(
            title,
            columns,
            self._store,
            searched=lambda entry: " ".join(
                (entry.name.en, entry.name.fr, *(each.text(entry) for each in columns))
            ),
        )
        self.list.allow_sorting()
        assert self.list.proxy is not None
        self.search = SearchEdit(self.list)
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(self.list.proxy.search)
        self.buttons = row()
        self.list.row_actions.pop()  # the button says what removing means here
        if blank is not None:
            self.buttons.addWidget(
                button(tr("Add an entry"), lambda: self._append(blank, tr("New entry")), "plus")
            )
            self.list.row_actions.append(
                action(self.list, tr("Duplicate"), self._duplicate, "content-copy", "Ctrl+D")
            )
        self.reset = button("", self.list.remove)
        bar = self.list.bar(self.search, self.buttons)
        bar.addWidget(self.reset)
        self.body = column(bar, (self.list, 1), self.list.details(*layout.details), spacing=6)
        self.setLayout(self.body)
        self.list.selected.connect(self._show_reset)
        editor.watch_kind(type(editor.document), self._show)

    def _source_field(self) -> Field[Entry]:
        def source(entry: Entry) -> str:
            shipped = tr("House rules") if entry.origin == "house" else tr("Base game")
            return self._pack_names.get(entry.id, shipped)

        def overrider(entry: Entry) -> str:
            name = self._overriders.get(entry.id) if entry.id in self._own else None
            return tr("overridden by {name}", name=name) if name else ""

        return Field(
            tr("Source"),
            source,
            width=132,
            detail=overrider,
            tone=lambda entry: "accent" if entry.id in self._own else "muted",
            bold=lambda entry: entry.id in self._own,
        )

    def _store(self, gesture: Message, entries: tuple[Entry, ...]) -> None:
        if len(entries) < len(self.list.items):
            gesture = Message(
                "{label}: {value}",
                label=self.reset.text(),
                value=self.list.selection.values[0].name,
            )
        # An entry of this pack stays in it even if another pack has the very same.
        given = {key: each for key, each in self._given.items() if key not in self._own}
        own = own_among(entries, {**self._shipped, **given})
        self._editor.edit(gesture, self._editor.changed(**{self._table: own}))

    def _show(self) -> None:
        editor, table = self._editor, self._table
        pack, packs = editor.document, in_order(editor.store.documents_of(type(editor.document)))
        others = [each for key, each in packs.items() if each.enabled and key != editor.document_id]
        above = takewhile(lambda key: key != editor.document_id, reversed(packs))
        self._overriders = pack_names(
            [packs[key] for key in above if packs[key].enabled][::-1], table
        )
        self._pack_names = pack_names([*others, pack], table)
        self._own = {entry.id for entry in getattr(pack, table)}
        self._given = given = merged(
            self._shipped, (entry for each in others for entry in getattr(each, table))
        )
        entries = list(merged(given, getattr(pack, table)).values())
        if self._by_name:  # by the given names, so that renaming an entry does not move its row
            entries.sort(
                key=lambda each: (
                    (0, sort_key(str(given[each.id].name))) if each.id in given else (1, "")
                )
            )
        self.list.show_items(tuple(entries))
        self.list.refit()
        self._show_reset()

    def _show_reset(self) -> None:
        own = [entry for entry in self.list.selection.values if entry.id in self._own]
        self.reset.setText(
            tr("Delete") if any(entry.id not in self._given for entry in own) else tr("Reset")
        )
        self.reset.setEnabled(bool(own))

    def _duplicate(self) -> None:
        for entry in self.list.selection.values[:1]:
            self._append(entry, tr("{name} (copy)", name=entry.name))

    def _append(self, entry: Entry, name: str) -> None:
        self.search.clear()
        new = msgspec.structs.replace(entry, id=uuid.uuid4().hex[:12], name=Term(name))
        self.list.append(Message("Add an entry"), new, then_edit=True)


class TablesEditor(Editor[Any]):
    def show_entry(self, table: str, name: str) -> None:
        """By the table's title. With no name, the page stays as it was left."""
        page = self.pages.show_page(table)
        for each in (page, *page.findChildren(TablePage)) if name else ():
            if isinstance(each, TablePage):
                each.search.clear()
                places = (at for at, entry in enumerate(each.list.items) if str(entry.name) == name)
                each.list.selection.select(*((at,) for at in places))

    def show_field(self, field: str) -> None:
        if (title := Vocabulary(kind_of(self.document).game, "table")[field]) in self.pages.titles:
            self.pages.show_page(title)

    def lay_out(self, builders: Mapping[str, Callable[[], QWidget]], remark: str = "") -> None:
        self.pages = Pages({**builders, tr("Notes"): self.notes})
        advice = label("", "muted", wrap=True)
        packs = button(
            tr("Packs…"),
            lambda: PacksDialog(self.store, self, type(self.document)).open(),
            "package-variant",
        )
        heading = row((self.title(), 1), (advice, 1), packs)
        self.setLayout(column(heading, (card(self.pages, margin=8), 1), margin=10))

        def advise(pack: Pack) -> None:
            text = remark or tr("Sheets keep their own copies, so no edit here changes one.")
            if pack.received:
                text = tr("Updating this pack will replace any edit made here.")
            if not pack.enabled:
                text = tr("This pack is switched off, so its entries will not be on offer.")
            advice.setText(text)
            set_look(advice, "warning" if pack.received or not pack.enabled else "muted")

        self.watch(advise)
