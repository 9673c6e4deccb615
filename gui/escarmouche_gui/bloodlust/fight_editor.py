"""The Bloodlust round tracker."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import UserTables
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.narration import declaration_text
from escarmouche.bloodlust.record import ENGINE, Fight, new_fight, opening_state, written_back
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import FLAGS, PARTS
from escarmouche.common.campaigns import joined
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import free_label, signed
from escarmouche_gui.bloodlust.declaration_panel import DeclarationPanel
from escarmouche_gui.bloodlust.ladder_view import LadderView, side_of
from escarmouche_gui.editing.campaigns import campaign_in_view
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.fights.dice_sides import dice_by_side
from escarmouche_gui.fights.editor import EndableFightEditor
from escarmouche_gui.fights.ending_dialog import WriteBack
from escarmouche_gui.fights.sheets import write_backs
from escarmouche_gui.widgets.basics import action, button, card, column, label, row
from escarmouche_gui.widgets.controls import prompted_edit
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.systems import keys

# A fighter, his declaration and what weighs on him.
FighterRow = tuple[Combatant, str, str]


class BloodlustFightEditor(EndableFightEditor[State]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id, ENGINE)
        self._settings_dialog: Dialog | None = None
        columns: list[Field[FighterRow]] = [
            Field(
                tr("Fighters"),
                lambda row: f"{row[0].label} ({row[0].entry.side})",
                bold=True,
                detail=lambda row: row[1],
                tone=lambda row: "text" if row[0].can_fight else "muted",
                side=lambda row: side_of(self.state, row[0].label),
            ),
            Field(
                tr("Life"),
                lambda row: f"{row[0].life} / {sheet.life(row[0].character)}",
                width=108,
                centred=True,
                bold=True,
                detail=lambda row: row[2],
                tone=lambda row: "bad" if row[2] else "text",
                meter=lambda row: row[0].life / max(1, sheet.life(row[0].character)),
            ),
        ]
        self.fighters = Table(
            RowsModel(None, columns, identity=lambda row: row[0].label),
            tr("Fighters"),
            tr("Nobody yet. Add fighters from their sheets."),
        )
        self.panel, self.ladder = DeclarationPanel(self), LadderView()
        self.round = label("", "heading")
        advance = action(
            self,
            tr("Next"),
            lambda: self.perform(ev.Advance()),
            "",
            *keys("F5", macos=["Ctrl+Return", "F5"]),
        )
        advance.setShortcutContext(Qt.ShortcutContext.WindowShortcut)  # while this tab shows
        self.advance = button("", advance.trigger, "play", primary=True)
        self.advance.setToolTip(advance.toolTip())
        self.join = button(tr("Add fighters…"), self._recruit, "account-plus-outline")
        header = row(
            (self.title(), 1),
            self.join,
            button(tr("Settings…"), self._settings, "cog-outline"),
            self.end_button,
            spacing=6,
        )
        left = card((self.fighters, 1), self.panel, margin=8)
        left.setFixedWidth(424)
        middle = card(row(self.round, None, self.advance), (self.ladder, 1), margin=8)
        log = card(self.log_bar(), (self.log, 1), margin=8, spacing=2)
        running = column((row((middle, 1), (log, 1)), 1), self.prompt)
        self.setLayout(column(header, (row(left, (running, 1)), 1), margin=10, spacing=6))
        self.first_focus = self.advance
        self.fighters.selected.connect(self._show_selected)
        self.watch(self._show)

    def opening_key(self) -> object:
        return self.document.rulings, self.document.damage, self.document.duels

    def opening_state(self) -> State:
        return opening_state(self.document)

    def throws_real_dice(self, fighter: str) -> bool:
        return self.state[fighter].entry.side in self.document.real_dice

    def action_over(self) -> None:
        self.advance.setFocus()

    def write_backs(self) -> Sequence[WriteBack]:
        return write_backs(self.store, self.chronicle, written_back, _differences)

    def _troubles(self, fighter: Combatant) -> str:
        words = [FLAGS[flag].lower() for flag in sorted(fighter.flags)]
        words += [
            PARTS[name] for (name, amount), _ in self.state.handicaps(fighter.label) if amount
        ]
        return ", ".join(
            [*words, *([f"IN\u00a0{signed(fighter.carried)}"] if fighter.carried else [])]
        )

    def _show(self, fight: Fight) -> None:
        state = self.state
        self.fighters.rows.set_rows(
            [
                (each, declaration_text(state, each), self._troubles(each))
                for each in state.fighters.values()
            ]
        )
        if state.fighters and not self.fighters.selection.place:
            self.fighters.selection.select((0,))
        self._show_selected()
        self.ladder.show_state(state)
        self.round.setText(tr("Round {number}", number=state.round))
        self.advance.setText(tr("Next") if state.phase else tr("Start the round"))
        for control in (self.advance, self.join, self.panel):
            control.setEnabled(not fight.ended)

    def _show_selected(self) -> None:
        names = (row[0].label for row in self.fighters.selection.values)
        self.panel.show_fighter(next((name for name in names if name in self.state.fighters), ""))

    def _recruit(self) -> None:
        dialog, side = Dialog(self, tr("Add fighters")), prompted_edit(tr("Side"))

        def suggest_side() -> None:
            side.show_stored(side.text() or (tr("Foes") if self.state.fighters else tr("Heroes")))

        def enlist(sheet_id: str) -> None:
            bearer = self.store.library.load(sheet_id).document
            assert isinstance(bearer, Bearer)
            past = {
                name: each.entry
                for state in self.chronicle.states
                for name, each in state.fighters.items()
            }
            # Only one fighter stands for a sheet: any more are plain copies.
            link = "" if any(each.sheet == sheet_id for each in past.values()) else sheet_id
            name = free_label(bearer.name, list(past), numbered=False)
            self.carry_out(
                ev.Join(
                    ev.Fighter(
                        label=name, side=side.text().strip() or name, sheet=link, character=bearer
                    )
                )
            )
            self.fighters.selection.select((len(self.state.fighters) - 1,))
            dialog.accept()

        chooser = Chooser(tr("Character"), enlist, advice=tr("Make a Bloodlust character first."))
        chooser.offer([Offer(entry.id, entry.name) for entry in self.store.entries_of(Bearer)])
        suggest_side()
        add = button(tr("Add"), chooser.choose_current, "plus", primary=True)
        dialog.lay_out(
            (chooser, 1),
            label(tr("Side"), "caption"),
            side,
            buttons=(None, dialog.cancel_button(), add),
        )
        dialog.resize(380, 460)
        dialog.open()

    def _settings(self) -> None:
        if self._settings_dialog is None:  # kept, as its controls watch the document
            dialog = self._settings_dialog = Dialog(self, tr("Settings, notes"), reusable=True)
            dice = dice_by_side(
                self, lambda: (each.entry.side for each in self.state.fighters.values())
            )
            dialog.lay_out(
                (dice, 1), (self.notes(), 1), buttons=(None, button(tr("Close"), dialog.accept))
            )
            dialog.resize(460, 420)
        self._settings_dialog.open()


def _differences(before: Bearer, after: Bearer) -> str:
    life = labelled(
        tr("Life left"),
        f"{sheet.life(before) - before.life_lost} → {sheet.life(after) - after.life_lost}",
    )
    ticks = ", ".join(sheet.part_name(each) for each in after.ticks if each not in before.ticks)
    return f"{life} · {labelled(tr('XP'), ticks)}" if ticks else life


def create(store: Store, window: QWidget) -> None:
    fight = new_fight(tr("New fight"), store.packs(UserTables))
    store.add_and_open(
        Message("New Bloodlust fight"), joined(fight, campaign_in_view(Campaign, store, window))
    )
