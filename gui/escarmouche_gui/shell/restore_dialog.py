"""Bringing documents back from a backup, or from another computer's library."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, current_language, labelled, tr, tr_count
from escarmouche.common.progress import let_go
from escarmouche.common.settings import Settings
from escarmouche.common.values import replaced
from escarmouche.documents.kinds import KINDS
from escarmouche.library import restoring
from escarmouche.library.backups import Backup, backup_folder, backups_of
from escarmouche.operations.restoring import Difference, differences, restore_step
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.proposals import ProposalTable
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, column, label, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import CheckBox
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.waiting import in_background

_REASONS = {
    "daily": Message("Before the day's first change"),
    "working": Message("While working"),
    "earlier": Message("The last of an earlier library"),
    "closing": Message("On closing"),
    "migration": Message("Before an upgrade"),
    "restore": Message("Before a restoration"),
}
_EFFECTS = {
    "missing": Message("Is added"),
    "changed": Message("Takes this version"),
    "merged": Message("Is merged"),
    "parted": Message("Has gone another way: both are kept"),
    "deleted": Message("Deleted there: goes to the bin"),
    "older": Message("Returns to this older version"),
    "unseen": Message("Not in it: goes to the bin"),
    "placeholder": Message("Never edited: gives way to its namesake"),
}


def moment_text(moment: datetime.datetime) -> str:
    stamp = QDateTime.fromSecsSinceEpoch(int(moment.timestamp()))
    return QLocale(current_language()).toString(stamp, "dddd d MMMM yyyy, HH:mm:ss")


@dataclass(frozen=True, slots=True)
class _Ticked:
    difference: Difference
    ticked: bool

    @property
    def effect(self) -> str:
        effect, merge = self.difference.effect, self.difference.merge
        if self.ticked and merge and merge.clashes:
            clashes = tr_count("{count} clash", "{count} clashes", len(merge.clashes))
            return f"{_EFFECTS[effect]} · {clashes}"
        if self.ticked:
            return str(_EFFECTS[effect])
        if merge and not merge.has_ancestor:
            return tr("No common past: choose below")
        if effect == "unseen":
            return tr("Not in it: stays")
        return self.difference.why_kept if effect == "older" else tr("No change")


class RestoreDialog(Dialog):
    """With a `file`, that one is shown in place of the backups."""

    manual_page = "backups"

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        adopt: Callable[[Settings], object],
        file: Path | None = None,
    ) -> None:
        super().__init__(parent, tr("Open a library file") if file else tr("Restore from a backup"))
        self._store, self._adopt = store, adopt
        self._settings: Settings | None = None
        self._found: tuple[_Ticked, ...] = ()
        self._agreed: list[Difference] = []
        self.proposals = ProposalTable(self._choose)
        self._proposals_card = card((self.proposals, 1), margin=6)
        made: Field[Backup] = Field(
            "", lambda each: moment_text(each.made), detail=lambda each: str(_REASONS[each.reason])
        )
        self.backups = Table(
            RowsModel(None, [made]), tr("Backups"), tr("There is no backup yet."), headed=False
        )
        self.backups.rows.set_rows([] if file else backups_of(store.library.path))
        columns: list[Field[_Ticked]] = [
            setting("ticked", tr("Take"), Flag(), width=64),
            Field(
                tr("Name"),
                lambda each: each.difference.entry.name,
                bold=True,
                detail=lambda each: "\n".join(
                    (str(KINDS[each.difference.entry.kind].label), *each.difference.details)
                ),
            ),
            Field(
                tr("Effect"),
                lambda each: each.effect,
                width=270,
                tone=lambda each: "accent" if each.ticked else "muted",
            ),
        ]
        self.documents = Table(RowsModel(None, columns, self._tick), tr("Documents"))
        self.problem = label("", "warning", wrap=True)
        self.with_settings = CheckBox(tr("Take its settings too"))
        self.with_settings.setChecked(True)
        self.restore = self.main_button("", self._restore, "restore")
        side = card((self.backups, 1), margin=6)
        side.setFixedWidth(290)
        advice = tr(
            "Only what differs is listed. The library is backed up first, and Undo takes it all "
            "back."
        )
        place = (
            labelled(tr("File"), file)
            if file
            else labelled(tr("Backups"), backup_folder(store.library.path))
        )
        ticks = [
            button(text, partial(self._tick_all, on))
            for text, on in ((tr("Tick all"), True), (tr("Untick all"), False))
        ]
        self.lay_out(
            label(advice, "muted", wrap=True),
            self.problem,
            (
                row(
                    side,
                    (
                        column((card((self.documents, 1), margin=6), 1), (self._proposals_card, 1)),
                        1,
                    ),
                ),
                1,
            ),
            label(place, "small", wrap=True),
            buttons=(*ticks, self.with_settings, None, self.cancel_button(), self.restore),
        )
        side.setVisible(file is None)
        self.fit(1040, 680)
        self.documents.selected.connect(self._show_proposals)
        self.backups.selected.connect(self._read_selected)
        self._show(())
        self.problem.hide()
        self.with_settings.hide()
        if file:
            self._read(file)
        elif self.backups.rows.rowCount():
            self.backups.selection.select((0,))

    def _read_selected(self) -> None:
        for backup in self.backups.selection.values:
            self._read(backup.path)

    def _read(self, path: Path) -> None:
        library = self._store.library

        def compare() -> tuple[restoring.Snapshot, list[Difference]]:
            snapshot = restoring.read_snapshot(path, library.path)
            found = differences(library, snapshot)
            let_go(snapshot.documents)
            return snapshot, found

        problem, snapshot, found = "", None, list[Difference]()
        try:
            if compared := in_background(self, tr("Reading the files…"), compare):
                snapshot, found = compared
        except InputError as error:
            problem = str(error)
        if snapshot:
            problem = "\n".join(snapshot.problems[-6:])
        self._settings = snapshot.settings if snapshot else None
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.with_settings.setVisible(self._settings is not None)
        self.documents.advice = tr("Nothing differs.") if snapshot else ""
        self._agreed = [each for each in found if not each.is_visible]
        self._show(tuple(_Ticked(each, each.is_advised) for each in found if each.is_visible))
        if merged := [at for at, each in enumerate(self._found) if each.difference.merge]:
            self.documents.selection.select((merged[0],))

    def _show(self, found: tuple[_Ticked, ...]) -> None:
        self._found = found
        self.documents.rows.set_rows(found)
        count = sum(each.ticked and each.difference.effect != "placeholder" for each in found)
        self.restore.setText(
            tr_count("Restore {count} document", "Restore {count} documents", count)
        )
        self.restore.setEnabled(count > 0 or self._settings is not None)
        self._show_proposals()

    def _show_proposals(self) -> None:
        merges = (each.difference.merge for each in self.documents.selection.values)
        merge = next((each for each in merges if each and each.proposals), None)
        self._proposals_card.setVisible(merge is not None)
        if merge:
            self.proposals.show_merge(merge)

    def _choose(self, turned: frozenset[str]) -> None:
        for at in self.documents.selection.numbers:
            self._show(
                replaced(
                    self._found, at, _Ticked(self._found[at].difference.choosing(turned), True)
                )
            )

    def _tick(self, place: Place, ticked: _Ticked, _: str) -> None:
        self._show(replaced(self._found, place[0], ticked))

    def _tick_all(self, on: bool) -> None:
        self._show(tuple(replace(each, ticked=on) for each in self._found))

    def _restore(self) -> None:
        chosen = (each.difference for each in self._found if each.ticked)
        with refusing(self.restore):
            step = partial(restore_step, self._store.library, (*chosen, *self._agreed))
            self._store.run(self._store.lengthy(lambda _: step()), is_long=True)
            self.accept()
            if self._settings and self.with_settings.isChecked():
                self._adopt(self._settings)
