"""Everyone in a campaign side by side, and giving to all of them, in any game."""

from collections.abc import Callable, Mapping, Sequence
from itertools import starmap
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, tr_count
from escarmouche.common.values import Document
from escarmouche.library.history import Step
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.membership import MembershipBar
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import Part, button, column, label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Question


class Member(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def character(self) -> Any: ...


M = TypeVar("M", bound=Member)


class PartyPage(QWidget, Generic[M]):
    """A game gives its columns and its ways to make a character, and then calls `lay_out`."""

    def __init__(
        self,
        editor: Editor[Any],
        kind: type[Document],
        columns: Sequence[Field[M]],
        makers: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self.editor, self._kind = editor, kind
        self.members: list[M] = []
        self.table = Table(
            RowsModel(None, columns, identity=lambda member: member.id),
            tr("Party"),
            tr("Nobody yet. Add a character, or drag one onto this campaign in the library."),
            several=True,
        )
        self.table.stretch_column(0)
        self.table.selected.connect(self._show_targets)
        self._membership = MembershipBar(editor, kind, self.table, lambda member: member.id, makers)
        self.targets = label("", "caption")

    def member(self, document_id: str, character: Any) -> M:
        raise NotImplementedError

    def is_playing(self, member: M) -> bool:
        """Whether he gets what is given to all."""
        return not member.character.npc

    def overspends(self, before: Any, after: Any) -> bool:
        raise NotImplementedError

    def lay_out(self, gifts: Part, others: QLayout) -> None:
        self.setLayout(
            column(self._membership, (self.table, 5), self.targets, gifts, (others, 5), spacing=6)
        )
        self.editor.watch_kind(self._kind, self.show_members)

    def show_members(self) -> None:
        held = self.editor.store.documents_of(self._kind, self.editor.document.key)
        self.members = sorted(
            starmap(self.member, held.items()), key=lambda each: not self.is_playing(each)
        )
        self.table.rows.set_rows(self.members)
        self._show_targets()

    def chosen(self) -> list[M]:
        return self.table.selection.values or list(filter(self.is_playing, self.members))

    def chosen_ids(self) -> list[str]:
        return [each.id for each in self.chosen()]

    def _show_targets(self) -> None:
        selected = len(self.table.selection.places)
        some = tr_count(
            "To the {count} selected character",
            "To each of the {count} selected characters",
            selected,
        )
        self.targets.setText(
            some if selected else tr("To each player character, unless you select some")
        )

    def give(self, gesture: Message, give: Callable[[Any], Any]) -> None:
        if not (targets := self.chosen()):
            raise InputError(Message("Select who is to receive it."))

        def apply() -> None:
            store = self.editor.store
            with refusing(self):
                store.apply(
                    gesture,
                    store.revised([each.id for each in targets], give),
                    owner=self.editor.document_id,
                )

        ruined = [
            e.character.name for e in targets if self.overspends(e.character, give(e.character))
        ]
        if ruined:
            text = tr("This takes more than they have from: {names}.", names=", ".join(ruined))
            Question(self, str(gesture), text, tr("Spend anyway"), apply).open()
        else:
            apply()


class SharedPurse(QWidget):
    """`held` is the campaign's field for it."""

    def __init__(
        self, editor: Editor[Any], held: Field[Any], share_out: Callable[[], Step], *others: Part
    ) -> None:
        super().__init__()
        self.form = editor.form([held])

        def share() -> None:
            with refusing(self.form):
                editor.store.run(share_out())

        self.setLayout(
            column(self.form, button(tr("Share it out"), share), *others, None, spacing=4)
        )
        self.setFixedWidth(200)
