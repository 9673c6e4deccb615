"""The Bloodlust round tracker."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.book_figures import completed_bearer, figures_wanted, matters_in_a_fight
from escarmouche.bloodlust.catalogue import UserTables
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.opponents import copied_names, enlisted
from escarmouche.bloodlust.players_view import outcome_of
from escarmouche.bloodlust.record import (
    ENGINE,
    Fight,
    everyone_in,
    new_fight,
    with_real_dice,
    written_back,
)
from escarmouche.bloodlust.short_declarations import paired_off
from escarmouche.bloodlust.state import State
from escarmouche.bloodlust.summary import summary_of
from escarmouche.bloodlust.wording import changes_text
from escarmouche.common.campaigns import joined
from escarmouche.common.chronicle import Chronicle, foreseen
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, verbatim
from escarmouche.operations.bloodlust import own_powers, sheets_to_read
from escarmouche.operations.campaigns import campaign_with
from escarmouche.operations.fights import WriteBack, end_fight, write_backs
from escarmouche.operations.god_weapons import end_with_weapons
from escarmouche_gui.bloodlust.declaration_panel import DeclarationPanel
from escarmouche_gui.bloodlust.declarations_table import DeclarationsTable
from escarmouche_gui.bloodlust.figures_dialog import ask_once
from escarmouche_gui.bloodlust.ladder_view import LadderView
from escarmouche_gui.bloodlust.players_list import PlayersList
from escarmouche_gui.bloodlust.recruit_dialog import RecruitDialog
from escarmouche_gui.bloodlust.summary_view import SummaryView
from escarmouche_gui.editing.campaigns import campaign_in_view
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.dice_sides import dice_by_side
from escarmouche_gui.fights.endable_editor import EndableFightEditor
from escarmouche_gui.fights.ending_dialog import EndingDialog
from escarmouche_gui.widgets.basics import action, button, card, column, label, row, splitter, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.systems import keys


class BloodlustFightEditor(EndableFightEditor[State]):
    has_secret_log = True

    def __init__(
        self, store: Store, document_id: str, replayed: Chronicle[Any] | None = None
    ) -> None:
        super().__init__(store, document_id, ENGINE, replayed)
        self._settings_dialog: Dialog | None = None
        self._party: dict[str, Bearer] = {}
        self.fighters = DeclarationsTable(self._carry_out_all)
        self.panel, self.ladder = DeclarationPanel(self, self._carry_out_all), LadderView()
        self.round = label("", "heading")
        advance = action(
            self,
            tr("Next"),
            self._advance,
            "",
            *keys("F5", macos=["Ctrl+Return", "F5"]),
        )
        advance.setShortcutContext(Qt.ShortcutContext.WindowShortcut)  # while this tab shows
        self.advance = button("", advance.trigger, "play", primary=True)
        self.advance.setToolTip(advance.toolTip())
        self.join = button(tr("Add fighters…"), self._recruit, "account-plus-outline")
        self.party = button(tr("Add the party"), self._add_party, "account-group-outline")
        header = row(
            (self.title(), 1),
            self.party,
            self.join,
            tool(action(self, tr("Settings…"), self._settings, "cog-outline")),
            self.show_button,
            self.end_button,
            spacing=6,
        )
        self.summary = SummaryView()
        left = card((self.fighters, 1), self.panel, (self.summary, 1), margin=8)
        steps = card(
            row(self.round, None, self.advance, self.play_on_button(), spacing=4),
            (self.ladder, 1),
            margin=8,
            spacing=2,
        )
        log = card(self.log_bar(), (self.log, 1), margin=8, spacing=2)
        running = splitter((steps, 320), (log, 280), grows=1, vertical=True)
        panes = splitter((left, 700), (running, 390), grows=1)
        self.setLayout(column(header, (panes, 1), self.prompt, margin=10, spacing=6))
        self.first_focus = self.advance
        self.fighters.selected.connect(self._show_selected)
        self.watch(self._show)
        self.watch_kind_in_sight(Bearer, self._follow_party)
        self._follow_party()

    def opening_key(self) -> object:
        return self.document.rulings, self.document.damage, self.document.duels

    def action_over(self) -> None:
        self.advance.setFocus()

    def write_backs(self) -> Sequence[WriteBack]:
        copied = copied_names(everyone_in(self.document))
        offers = write_backs(self.store, self.chronicle.states, written_back, changes_text)
        return [each for each in offers if each.name not in copied]

    def outcome(self) -> str:
        return outcome_of(self.state)

    def end(self, offers: list[WriteBack]) -> None:
        ending = end_fight(self.store, self.document_id, offers, self.outcome())
        self.store.run(end_with_weapons(self.store, ending, self.document, self.chronicle.states))

    def offer_to_end(self) -> None:
        def set_dead(death: ev.SetDead) -> None:
            self.carry_out(death)
            summary.show_summary(summary_of(self.document.events, self.chronicle.states))
            dialog.show_offers(self.write_backs())

        self.interrupt()
        summary = SummaryView(set_dead)
        summary.show_summary(summary_of(self.document.events, self.chronicle.states))
        dialog = EndingDialog(self, self.write_backs(), self.endings(), summary)
        dialog.open()

    def players_view(self) -> QWidget:
        return PlayersList(self.state)

    def _show(self, fight: Fight) -> None:
        state = self.state
        if self.is_on_stage:
            self.players.show_state(state)
        self.fighters.show_state(state)
        if state.fighters and not self.fighters.selection.place:
            self.fighters.selection.select((0,))
        self._show_selected()
        self.ladder.show_state(state)
        self.round.setText(tr("Round {number}", number=state.round))
        self.advance.setText(tr("Next") if state.phase else tr("Start the round"))
        for control in (self.advance, self.join, self.party, self.panel):
            control.setEnabled(not fight.ended)
        self.party.setVisible(bool(self._absent()))
        self.summary.setVisible(fight.ended)
        if fight.ended:
            self.summary.show_summary(summary_of(fight.events, self.chronicle.states))

    def _show_selected(self) -> None:
        fighters = {} if self.document.ended else self.state.fighters
        self.panel.show_fighters(
            [fighters[each] for each in self.fighters.labels if each in fighters]
        )

    def _carry_out_all(self, actions: Sequence[Any], gesture: object = None) -> None:
        """As one gesture. If one is refused, none is carried out."""
        actions = [each for each in actions if each]
        for each in actions:
            if error := foreseen(ENGINE, self.state, each)[1]:
                raise InputError(verbatim(error)) if len(actions) > 1 else error
        self.burst = gesture or object()
        try:
            for each in actions:
                self.carry_out(each)
        finally:
            self.burst = None

    def _pair_off(self, gesture: object = None, again: Collection[str] = ()) -> None:
        """A declaration that no longer holds is left to the game master."""
        pairs = paired_off(self.state, again)
        self._carry_out_all(
            [each for each in pairs if not foreseen(ENGINE, self.state, each)[1]], gesture
        )

    def _follow_campaign(self, newcomers: Sequence[ev.Fighter], gesture: object) -> None:
        """A new side throws real dice if its campaign says so."""
        campaign = campaign_with(Campaign, self.store, self.document.campaign)
        if campaign and campaign.real_dice:
            fight = with_real_dice(self.document, newcomers, campaign.real_dice)
            self.edit(Message("Edit “{field}”", field=tr("Real dice")), fight, gesture)

    def _once_ready(self, play: Callable[[], object]) -> None:
        """The first round waits for the figures that its powers lack, and for the latest sheets."""

        def read_and_play() -> None:
            with refusing(self.advance):
                self._carry_out_all(list(sheets_to_read(self.store, self.state)))
                play()

        if self.state.has_begun or self.prompt.question or self.document.ended:
            with refusing(self.advance):
                play()
            return
        latest = {e.fighter: e.character for e in sheets_to_read(self.store, self.state)}
        held = (latest.get(label, each.character) for label, each in self.state.fighters.items())
        wanted = figures_wanted(
            (e for bearer in held for e in bearer.powers), own_powers(self.store)
        )
        ask_once(self, self.store, filter(matters_in_a_fight, wanted), read_and_play)

    def play_on(self) -> None:
        self._once_ready(super().play_on)

    def _advance(self) -> None:
        def step() -> None:
            if not self.state.phase:
                self._pair_off()
            self.carry_out(ev.Advance())

        self._once_ready(step)

    def _follow_party(self) -> None:
        members = self.store.documents_of(Bearer, self.document.campaign)
        self._party = {key: each for key, each in members.items() if not (each.npc or each.dead)}
        self.party.setVisible(bool(self._absent()))

    def _absent(self) -> dict[str, Bearer]:
        there = {each.character.name for each in self.state.fighters.values()}
        return {key: each for key, each in self._party.items() if each.name not in there}

    def _enlist(self, recruits: Iterable[tuple[Bearer, str]], side: str, count: int = 1) -> None:
        past, joining = everyone_in(self.document), list[ev.Fighter]()
        gone = self.state.gone.keys() - self.state.fighters.keys()
        for bearer, sheet_id in recruits:
            bearer = completed_bearer(bearer, own_powers(self.store))
            joining += enlisted(bearer, sheet_id, side, count, [*past, *joining], gone)
        self._carry_out_all([ev.Join(each) for each in joining], gesture := object())
        self._follow_campaign(
            [each for each in joining if each.side not in {e.side for e in past}], gesture
        )
        # Before the fight, newcomers draw some of those whom nobody has aimed by hand.
        free = (
            e.label
            for e in self.state.fighters.values()
            if len(e.said.targets) == 1 and not self.state.has_begun
        )
        self._pair_off(gesture, set(free) - self.fighters.aimed_by_hand)
        last = len(self.state.fighters)
        self.fighters.selection.select(*((at,) for at in range(last - len(joining), last)))

    def _add_party(self) -> None:
        members = (each for each in self.state.fighters.values() if each.entry.sheet in self._party)
        side = next((each.entry.side for each in members), tr("Heroes"))
        with refusing(self.join):
            self._enlist(((each, key) for key, each in self._absent().items()), side)

    def _recruit(self) -> None:
        sides = list(dict.fromkeys(each.entry.side for each in self.state.fighters.values()))
        RecruitDialog(
            self,
            self.store,
            sides,
            lambda bearer, key, side, count: self._enlist([(bearer, key)], side, count),
        ).open()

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


def create(store: Store, window: QWidget) -> None:
    fight = new_fight(tr("New fight"), store.packs(UserTables))
    store.add_and_open(
        Message("New Bloodlust fight"), joined(fight, campaign_in_view(Campaign, store, window))
    )
