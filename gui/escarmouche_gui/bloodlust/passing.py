"""Passing a god-weapon on, printing it or destroying it, from a sheet or from a campaign."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.common.language import labelled, tr
from escarmouche.common.values import Document
from escarmouche.operations.god_weapons import Whereabouts, destroy_weapon, kept_aside, pass_weapon
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import Part, action, button, column, menu_button, row, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Question


def others_around(editor: Editor[Any]) -> dict[str, Bearer]:
    """The living bearers of its campaign, or of the library if it has none. Heroes come first."""
    held = editor.store.documents_of(Bearer, editor.document.campaign_key or None).items()
    others = ((key, e) for key, e in held if key != editor.document_id and not e.dead)
    return dict(sorted(others, key=lambda each: not each[1].is_for_players))


class WeaponControls(QWidget):
    """`place` gives the weapon's place among those kept aside. Without it, it is his own."""

    def __init__(self, editor: Editor[Any], place: Callable[[], int] | None = None) -> None:
        super().__init__()
        self._editor = editor
        self._place: Callable[[], int | None] = place if place else lambda: None
        destroy = action(self, tr("Destroy the god-weapon…"), self._destroy, "fire")

        def follow(document: Any) -> None:
            has_one = bool(document.god_weapon if place is None else kept_aside(document))
            destroy.setEnabled(has_one)
            self.setEnabled(has_one)

        editor.watch(follow)
        self.setLayout(
            row(
                menu_button(tr("Give to"), self._fill_menu, "hand-extended-outline"),
                button(tr("Its page…"), self._preview, "printer"),
                tool(destroy),
                spacing=4,
            )
        )

    @property
    def _where(self) -> Whereabouts:
        return Whereabouts(self._editor.document_id, self._place())

    @property
    def _weapon(self) -> GodWeapon:
        document, place = self._editor.document, self._place()
        return (
            cast(GodWeapon, document.god_weapon) if place is None else kept_aside(document)[place]
        )

    def _fill_menu(self, menu: QMenu) -> None:
        for key, each in others_around(self._editor).items():
            text = (
                tr("{name}, who lays down {weapon}", name=each.name, weapon=each.god_weapon.name)
                if each.god_weapon
                else each.name
            )
            action(menu, text, partial(self.give, key), "account")
        if self._place() is None:
            menu.addSeparator()
            action(menu, tr("Nobody: lay it down"), partial(self.give, ""))
        elif menu.isEmpty():
            menu.addAction(tr("Nobody can take it.")).setEnabled(False)

    def give(self, taker_id: str) -> None:
        store = self._editor.store
        with refusing(self):
            store.run(pass_weapon(store, self._where, taker_id), self._editor.document_id)

    def _destroy(self) -> None:
        store, where = self._editor.store, self._where

        def destroy() -> None:
            with refusing(self._editor):
                store.run(destroy_weapon(store, where), self._editor.document_id)

        text = tr(
            "“{name}” will be destroyed, with its powers, its experience and its line of bearers.",
            name=self._weapon.name,
        )
        question = Question(self, tr("Destroy the god-weapon"), text, tr("Destroy"), destroy)
        question.explained_in("bloodlust-weapons").open()

    def _preview(self) -> None:
        from escarmouche.printing.bloodlust.weapon import weapon_parts
        from escarmouche_gui.widgets.preview import preview_shown

        holder = self._editor.document
        if self._place() is None:
            holder = replace(holder, gm_notes="", former_weapons=())
        else:  # asking for the page of a secret one is no accident
            holder = Campaign(
                name=holder.name, loose_weapons=(replace(self._weapon, secret=False),)
            )
        preview_shown(self, [holder], lambda shown, _: weapon_parts(shown), kind="god-weapon")


class KeptWeapons(QWidget):
    """Those that nobody bears."""

    def __init__(self, editor: Editor[Any], name: str, advice: str, *others: Part) -> None:
        super().__init__()

        def detail(god: GodWeapon) -> str:
            past = ", ".join(each.known_as for each in god.bearers)
            parts = (
                god.host,
                past and labelled(tr("Past bearers"), past),
                tr("unknown to the players") * god.secret,
            )
            return " · ".join(filter(None, parts))

        weapon: Field[GodWeapon] = Field(
            name,
            lambda god: god.name,
            bold=True,
            detail=detail,
            glyph=lambda _: "sword",
            tip=lambda god: "\n".join(each.name for each in god.powers),
        )
        self.table = Table(RowsModel(None, [weapon]), name, advice)
        self.controls = WeaponControls(editor, lambda: self.place)
        self.setLayout(
            column((self.table, 1), row(*others, self.controls, None, spacing=4), spacing=4)
        )
        self._count = 0
        editor.watch(self._show)

    @property
    def place(self) -> int:
        """The selected one, or else the latest."""
        return next(iter(self.table.selection.numbers), self._count - 1)

    def _show(self, document: Document) -> None:
        self._count = len(weapons := kept_aside(document))
        self.table.rows.set_rows(weapons)
