"""Typing in a list that could not be read, or settling its doubtful names."""

import datetime
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from escarmouche.alterrag.lists.written import WrittenList
from escarmouche.alterrag.tournament.event import Event, Player, Submission, new_list
from escarmouche.alterrag.tournament.verdicts import (
    STATUSES,
    Verdict,
    draft_at,
    faction_for,
    verdict_on,
)
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import shortened
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import ListSource, Source
from escarmouche.exchange.typed.army_lists import read_army_list
from escarmouche.reports.alterrag.army_text import army_text
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.importing.list_panel import ListPanel
from escarmouche_gui.widgets.basics import button, label, row, set_look
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.text_box import TextBox


class ByHandDialog(Dialog):
    """The result is a new version, so the file that was received stays."""

    def __init__(
        self,
        editor: Editor[Event],
        player: Player,
        old: Submission | None,
        verdict: Verdict,
        store: Callable[[Submission], object],
    ) -> None:
        super().__init__(editor, labelled(tr("Enter by hand"), player.name or "?"))
        self._editor, self._player, self._store = editor, player, store
        self._written = WrittenList(
            units=(), matches=old.written.matches if old and old.written else {}
        )
        self.text = TextBox(
            (old.text if old else "") or (army_text(verdict.army) if verdict.army else "")
        )
        self.text.setAccessibleName(tr("Text"))
        self.text.setPlaceholderText(
            tr(
                "1. Guards (Core, Standard)\n12 × Bridge guard\n"
                "1 × Bridge guard, leader\nBanner [10]"
            )
        )
        self.panel = ListPanel(self._take_choices)
        self.panel.form.hide()
        self.verdict = label("", "warning", wrap=True)
        self.keep = self.main_button(tr("Keep as a new version"), self._keep, "check")
        build = button(tr("Build it in the list editor"), self._build, "flag-variant")
        self.lay_out(
            (row((self.text, 1), (self.panel, 2)), 1),
            self.verdict,
            buttons=(build, None, self.cancel_button(), self.keep),
        )
        self.fit(1200, 620)
        self._reading = QTimer(self, singleShot=True, interval=200)
        self._reading.timeout.connect(self._read)
        self.text.textChanged.connect(self._reading.start)
        self._read()
        self.text.setFocus()

    def _submission(self) -> Submission:
        return Submission(
            file=tr("Entered by hand"),
            received=datetime.date.today(),
            written=self._written,
            text=self.text.toPlainText(),
        )

    def _read(self) -> bool:
        lines = [" ".join(line.split())[:5_000] for line in self.text.toPlainText().splitlines()]
        try:
            written = read_army_list(lines, self._player.name).written
        except InputError as error:
            self.verdict.setText(str(error))
            set_look(self.verdict, "bad")
            return False
        self._show(
            replace(
                written,
                matches=self._written.matches,
                player=self._player.name,
                faction=written.faction or self._player.faction,
            )
        )
        return True

    def _take_choices(self, source: Source) -> None:
        assert isinstance(source, ListSource)
        self._show(source.written)

    def _show(self, written: WrittenList) -> None:
        self._written, event = written, self._editor.document
        faction = faction_for(written, event)
        outcome = Outcome(
            0, ListSource(written=written), draft=draft_at(event, written), faction="official"
        )
        self.panel.show_outcome(outcome, {"official": faction} if faction else {})
        self.panel.standing.hide()
        verdict = verdict_on(self._submission(), event)
        self.verdict.setText(
            shortened(
                " – ".join(filter(None, (str(STATUSES[verdict.status]), verdict.reason))), 300
            )
        )
        set_look(self.verdict, {"legal": "good", "illegal": "bad"}.get(verdict.status, "warning"))
        self.verdict.setVisible(bool(written.lines))
        self.keep.setEnabled(bool(written.lines))

    def _keep(self) -> None:
        with refusing(self.keep):
            if self._read():
                self._store(self._submission())
                self.accept()

    def _build(self) -> None:
        self.reject()
        army = new_list(self._editor.document, self._player.name)
        self._editor.store.add_and_open(Message("New Alter'Rag list"), army)
