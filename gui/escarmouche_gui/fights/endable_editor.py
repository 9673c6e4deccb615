"""The editor of a fight whose end goes back to the fighters' sheets."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.chronicle import Chronicle, Engine
from escarmouche.common.language import tr
from escarmouche.operations.fights import WriteBack, end_fight
from escarmouche_gui.editing.stage import Showing
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import FightEditor, S
from escarmouche_gui.fights.ending_dialog import Ending, EndingDialog
from escarmouche_gui.widgets.basics import button


class EndableFightEditor(FightEditor[S]):
    """For a fight whose end can be written back to its fighters' sheets."""

    def __init__(
        self, store: Store, document_id: str, engine: Engine[S], replayed: Chronicle[S] | None
    ) -> None:
        super().__init__(store, document_id, engine, replayed)
        self.end_button = button(tr("End the fight…"), self.offer_to_end, "flag-checkered")
        self.show_button = button(
            tr("Show to the players"), self._show_to_the_players, "monitor-eye"
        )
        # What their screen holds, while this is on the stage.
        self.players: Any = None
        self.watch(lambda fight: self.end_button.setEnabled(not fight.ended))

    def write_backs(self) -> Sequence[WriteBack]:
        raise NotImplementedError

    def outcome(self) -> str:
        """For the journal."""
        raise NotImplementedError

    def players_view(self) -> QWidget:
        raise NotImplementedError

    def endings(self) -> dict[str, Ending]:
        return {tr("End the fight"): self.end}

    def end(self, offers: list[WriteBack]) -> None:
        self.store.run(end_fight(self.store, self.document_id, offers, self.outcome()))

    def offer_to_end(self) -> None:
        self.stop_playing_on()
        EndingDialog(self, self.write_backs(), self.endings()).open()

    def _show_to_the_players(self) -> None:
        def view() -> QWidget:
            self.players = made = self.players_view()
            return made

        self.setFocus()
        self.store.stage.show(Showing(self.document_id, self.document.name, view))

    @property
    def is_on_stage(self) -> bool:
        return self.store.stage.holds(self.document_id)

    def closing(self) -> None:
        self.store.stage.withdraw(self.document_id)
