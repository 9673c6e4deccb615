"""An editable table of any game: the shipped entries, with the user's own over them."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.text import sort_key
from escarmouche.common.values import Document, Name
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import Entry, merged, own_among
from escarmouche.library.storage import Change
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import action, button, card, column, label, row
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


def origin_field() -> Field[Entry]:
    return Field(
        tr("Source"),
        lambda entry: {"house": tr("House rules"), "base": tr("Base game"), "user": tr("Yours")}[
            entry.origin
        ],
        width=98,
        tone=lambda entry: "accent" if entry.origin == "user" else "muted",
        bold=lambda entry: entry.origin == "user",
    )


def term_field(name: str, label: str, input: Text | None = None, **options: Any) -> Field[Any]:
    """A name held in both languages, edited in the current one."""

    def put(row: Any, text: str) -> Any:
        term: Term = getattr(row, name)
        return msgspec.structs.replace(row, **{name: term.renamed(text)})

    return Field(label, lambda row: str(getattr(row, name)), put, input or Text(), **options)


class TablePage(QWidget):
    """Editing a shipped entry makes the user's own version of it, and removing that resets it.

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
        self._editor, self._table, self._shipped, self._by_name = (
            editor,
            table,
            shipped,
            layout.by_name,
        )
        self.list = ListEditor(
            title,
            layout.columns,
            self._store,
            searched=lambda entry: " ".join(
                (entry.name.en, entry.name.fr, *(each.text(entry) for each in layout.columns))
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
        editor.watch(self._show)

    def _store(self, gesture: Message, entries: tuple[Entry, ...]) -> None:
        if len(entries) < len(self.list.items):
            gesture = Message(
                "{label}: {value}",
                label=self.reset.text(),
                value=self.list.selection.values[0].name,
            )
        self._editor.edit(
            gesture, self._editor.changed(**{self._table: own_among(entries, self._shipped)})
        )

    def _show(self, own: Document) -> None:
        given = self._shipped
        entries = list(merged(given, getattr(own, self._table)).values())
        if self._by_name:  # by the shipped names, so that renaming an entry does not move its row
            entries.sort(
                key=lambda each: (
                    (0, sort_key(str(given[each.id].name))) if each.id in given else (1, "")
                )
            )
        self.list.show_items(tuple(entries))
        self._show_reset()

    def _show_reset(self) -> None:
        own = [entry for entry in self.list.selection.values if entry.origin == "user"]
        self.reset.setText(
            tr("Delete") if any(entry.id not in self._shipped for entry in own) else tr("Reset")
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
    def lay_out(self, builders: Mapping[str, Callable[[], QWidget]], remark: str = "") -> None:
        self.pages = Pages({**builders, tr("Notes"): self.notes})
        advice = label(
            remark or tr("Sheets keep their own copies, so no edit here changes one."), "muted"
        )
        self.setLayout(
            column(row((self.title(), 1), advice), (card(self.pages, margin=8), 1), margin=10)
        )


def tables_id(store: Store, kind: type[Document], name: Message) -> str:
    """The document for the user's entries, made on first use."""
    if entries := store.entries_of(kind):
        return entries[-1].id
    store.apply(name, [change := Change.seeding(kind(name=str(name)))])
    return change.id
