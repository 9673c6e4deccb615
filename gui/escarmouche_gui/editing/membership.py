"""Bringing characters into a campaign and taking them out, from its party page."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.common.language import tr
from escarmouche.common.values import Document
from escarmouche.operations.campaigns import change_campaign
from escarmouche_gui.editing.chooser import choose_several
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action, menu_button, row, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.systems import remove_keys

_MOST_IN_A_MENU = 25


class MembershipBar(QWidget):
    """`id_of` reads a row of the party table. `makers` are the game's ways to make a character."""

    def __init__(
        self,
        editor: Editor[Any],
        kind: type[Document],
        party: Table,
        id_of: Callable[[Any], str],
        makers: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self._editor, self._kind, self._makers = editor, kind, makers

        def selected() -> list[str]:
            return [id_of(each) for each in party.selection.values]

        def open_selected() -> None:
            for character_id in selected()[:1]:
                editor.store.open_requested.emit(character_id)

        leave = action(
            party,
            tr("Take out of the campaign"),
            lambda: self._move(selected(), ""),
            "account-minus-outline",
            *remove_keys(),
        )
        leave.setEnabled(False)
        party.selected.connect(lambda: leave.setEnabled(bool(selected())))
        party.chosen.connect(open_selected)
        add = menu_button(tr("Add a character"), self._fill_menu, "plus")
        self.setLayout(row(add, None, tool(leave)))

    def _move(self, ids: list[str], campaign_id: str) -> None:
        store = self._editor.store
        with refusing(self):
            store.run(change_campaign(store, ids, campaign_id), self._editor.document_id)

    def _fill_menu(self, menu: QMenu) -> None:
        campaign = self._editor.document
        for text, make in self._makers.items():
            action(menu, text, make)
        menu.addSeparator()
        join = partial(self._move, campaign_id=self._editor.document_id)
        entries = self._editor.store.entries_of(self._kind)
        others = {each.id: each.name for each in entries if each.campaign != campaign.key}
        for key, name in islice(others.items(), _MOST_IN_A_MENU):
            action(menu, name, partial(join, [key]), "account")
        if len(others) > 1:
            menu.addSeparator()
            several = partial(choose_several, self, tr("Add a character"), others, join)
            action(menu, tr("Several at once…"), several)
