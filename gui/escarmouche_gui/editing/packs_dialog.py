"""The packs of one game: their order, their switches, and their files."""

from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.values import fresh_key
from escarmouche.content.packs import Pack, for_sharing, in_order, on_top, reordered
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.files import exchange_file, safe_stem
from escarmouche.library.changes import Change, Stored
from escarmouche_gui.editing.dialog_undo import allow_undo
from escarmouche_gui.editing.editor import editor_in_view
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Flag, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import button, card, label
from escarmouche_gui.widgets.callout import refusing


class _Row(NamedTuple):
    """A pack of ours has no id until it is switched on, which adds it to the library."""

    id: str
    pack: Pack


def _contents(pack: Pack) -> str:
    tables = (getattr(pack, name) for name in pack.__struct_fields__)
    count = sum(len(table) for table in tables if isinstance(table, tuple))
    entries = tr_count("{count} entry", "{count} entries", count)
    return f"{entries} · {tr('imported')}" if pack.received else entries


def _columns() -> list[Field[Any]]:
    fields = [
        attribute(Pack, "enabled", tr("On"), Flag(), width=56),
        attribute(
            Pack,
            "name",
            tr("Pack"),
            bold=True,
            detail=_contents,
            tone=lambda pack: "text" if pack.enabled else "muted",
        ),
        attribute(Pack, "edition", tr("Version"), Number(), width=80),
    ]
    return [
        each.through(lambda row: row.pack, lambda row, pack: _Row(row.id, pack)) for each in fields
    ]


class PacksDialog(dialogs.Dialog):
    """The top row wins. Each change is stored as it is made."""

    manual_page = "packs"

    def __init__(self, store: Store, parent: QWidget, kind: type[Pack]) -> None:
        super().__init__(parent, tr("Packs"))
        self._store, self._kind = store, kind
        self._bundled = kind_of(kind(name="-")).code.bundled()
        # So that undo, in the open document, takes back what is done here.
        self._owner = editor.document_id if (editor := editor_in_view(parent)) else None
        allow_undo(self, store, self._owner, self._show)
        self.list = ListEditor(
            tr("Packs"),
            _columns(),
            self._keep,
            tr("No pack yet. Make one for your own entries, or import a friend's."),
            ordered=True,
        )
        self._for_one = (
            button(tr("Open"), self._open, "table-edit"),
            button(tr("Export…"), self._export, "tray-arrow-up"),
        )
        advice = tr(
            "A pack adds entries to the tables, or replaces them. Where two packs have the same "
            "entry, the higher one wins. Sheets and fights keep their own copies."
        )
        self.lay_out(
            label(advice, "muted", wrap=True),
            (card((self.list, 1), self.list.bar(*self._for_one)), 1),
            buttons=(
                button(tr("New pack"), self._add, "plus"),
                button(tr("Import or update…"), self._import, "tray-arrow-down"),
                None,
                button(tr("Close"), self.accept, primary=True),
            ),
        )
        self.fit(620, 460)
        self.list.selected.connect(self._enable)
        store.changed.connect(self._show)
        self._show()
        self.list.selection.select_near(0)

    def _show(self) -> None:
        packs = in_order(self._store.documents_of(self._kind))
        keys = {each.key for each in packs.values()}
        shelved = [_Row("", each) for each in self._bundled if each.key not in keys]
        self.list.show_items((*(_Row(*each) for each in reversed(packs.items())), *shelved))
        self._enable()

    def _enable(self) -> None:
        for each in self._for_one:
            each.setEnabled([bool(row.id) for row in self.list.selection.values] == [True])

    def _keep(self, gesture: Message, rows: tuple[_Row, ...]) -> None:
        """A pack that is removed goes to the bin."""
        before: dict[str, Pack] = {row.id: row.pack for row in self.list.items if row.id}
        wanted = [Change.adding(row.pack) for row in rows if not row.id and row.pack.enabled]
        rows = tuple(row for row in rows if row.id)
        after = {row.id: Stored(row.pack) for row in rows}
        if list(after) != [key for key in before if key in after]:
            packs = reordered([row.pack for row in reversed(rows)])
            after = dict(zip(reversed(after), map(Stored, packs), strict=True))
        changes = [
            Change(key, Stored(pack), after.get(key, Stored(pack, binned=True)))
            for key, pack in before.items()
        ]
        self._store.apply(gesture, [*changes, *wanted], owner=self._owner)

    def _add(self) -> None:
        pack = self._kind(name=tr("New pack"), key=fresh_key())
        with refusing(self.list):
            added = Change.adding(on_top(pack, (row.pack for row in self.list.items)))
            self._store.apply(Message("New pack"), [added], owner=self._owner)
            self.list.selection.select((0,))
            self.list.setFocus()
            self.list.edit(self.list.model().index(0, 1))

    def _open(self) -> None:
        document_id = self.list.selection.values[0].id
        self.accept()
        self._store.open_requested.emit(document_id)

    def _import(self) -> None:
        self.accept()
        self._store.import_requested.emit("", False)

    def _export(self) -> None:
        """It takes a key first, by which the next edition will find this one."""
        document_id, pack = self.list.selection.values[0]
        name = f"{safe_stem(pack.name)}.json"
        with refusing(self.list):
            if path := dialogs.ask_save_path(self, tr("Export"), name, "Escarmouche (*.json)"):
                keyed = replace(pack, key=pack.key or pack.first_key())
                self._store.apply(
                    Message("Export"), [Change(document_id, Stored(pack), Stored(keyed))]
                )
                self._store.write_out(path, lambda: exchange_file(for_sharing(keyed)))
