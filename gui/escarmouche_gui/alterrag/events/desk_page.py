"""The desk: a row for each player, with each file that he sent under it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.alterrag.tournament import desk
from escarmouche.alterrag.tournament.event import Event, Player, Submission
from escarmouche.alterrag.tournament.verdicts import (
    STATUSES,
    Status,
    Verdict,
    Verdicts,
    faction_name,
)
from escarmouche.common.language import Message, labelled, tr, tr_count
from escarmouche.common.progress import Progress, counted
from escarmouche.common.text import DASH, shortened, sort_key
from escarmouche.exchange.submissions import read_submissions
from escarmouche_gui.alterrag.events.check_in_page import players_button
from escarmouche_gui.alterrag.events.checker import Checker
from escarmouche_gui.alterrag.events.outputs import publish_button
from escarmouche_gui.alterrag.events.submission_panel import SubmissionPanel
from escarmouche_gui.alterrag.lists.standing import LOOKS
from escarmouche_gui.alterrag.search_box import search_box
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Tree
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, card, column, label, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.theme import Tone
from escarmouche_gui.widgets.waiting import with_progress


@dataclass(frozen=True, slots=True)
class DeskRow:
    """`owner` and `version` are indexes in the event. A player with no list has version −1."""

    owner: int
    version: int
    title: str
    detail: str
    faction: str
    verdict: Verdict
    is_current: bool = True
    files: tuple["DeskRow", ...] = ()

    @property
    def is_awaited(self) -> bool:
        return any(each.verdict.is_awaited for each in (self, *self.files))


def _columns(*, top: bool) -> list[Field[Any]]:
    def limit(title: str, code: str, width: int) -> Field[DeskRow]:
        def of(each: DeskRow) -> Any:
            return each.verdict.judgement and each.verdict.judgement.standing[code]

        def tone(each: DeskRow) -> Tone:
            if not (of(each) and each.is_current):
                return "muted"
            return "text" if of(each).is_met else "bad"

        return Field(
            title,
            lambda each: of(each).value if of(each) else DASH,
            width=width,
            centred=True,
            bold=lambda each: bool(of(each)) and not of(each).is_met,
            tip=lambda each: f"{of(each).bounds}\n{of(each).rule}" if of(each) else "",
            tone=tone,
        )

    return [
        Field(
            tr("Player"),
            lambda each: each.title,
            bold=top,
            width=190,
            detail=lambda each: each.detail,
            tone=lambda each: "text" if each.is_current else "muted",
        ),
        Field(tr("Faction"), lambda each: each.faction, width=118, tone=lambda _: "muted"),
        limit(tr("Total"), "over-budget", 48),
        limit(tr("Core"), "core-share", 84),
        limit(tr("Indep."), "independents-share", 48),
        Field(
            tr("Verdict"),
            lambda each: str(STATUSES[each.verdict.status]),
            bold=top,
            detail=lambda each: shortened(each.verdict.reason, 100) if top else "",
            glyph=lambda each: LOOKS[each.verdict.status][0],
            tone=lambda each: LOOKS[each.verdict.status][1] if each.is_current else "muted",
        ),
    ]


class DeskPage(QWidget):
    def __init__(self, editor: Editor[Event], verdicts: Checker) -> None:
        super().__init__()
        self._editor, self._verdicts = editor, verdicts
        self._terms: object = None
        self._known: dict[tuple[int, str], tuple[Player, DeskRow]] = {}
        self._only: Status | None = None
        rows = RowsModel(
            None,
            _columns(top=True),
            child_columns=_columns(top=False),
            children=lambda each: each.files,
            identity=lambda each: each.title,
        )
        advice = tr(
            "Paste the list of players, then drop their files or a whole folder here: Escarmouche "
            "files and PDFs, BattleScribe rosters, typed lists."
        )
        self.table = Tree(
            rows,
            tr("Desk"),
            advice,
            searched=lambda each: f"{each.title} {each.detail} {each.faction}",
        )
        # By pixels, Qt would measure every row, and not only those in sight.
        self.table.setVerticalScrollMode(Tree.ScrollMode.ScrollPerItem)
        search = search_box(self.table, tr("Search the desk"), 200)
        self.add = button(tr("Add lists"), None, "tray-arrow-down")
        menu = QMenu(self.add)
        action(menu, tr("A folder…"), self._choose_folder, "folder-outline")
        action(menu, tr("Files…"), self._choose_files, "file-outline")
        self.add.setMenu(menu)
        players = players_button(editor)
        self._filters = {
            status: button("", partial(self._filter, status), LOOKS[status][0])
            for status in STATUSES
        }
        for each in self._filters.values():
            each.setCheckable(True)
        self.count = label("", "muted")
        self.panel = SubmissionPanel(editor, verdicts.known)
        side = card((self.panel, 1))
        side.setFixedWidth(320)
        bar = row(players, self.add, publish_button(editor), None, search, spacing=6)
        table = card(
            row(*self._filters.values(), None, self.count, spacing=4), (self.table, 1), margin=8
        )
        self.setLayout(row((column(bar, (table, 1)), 1), side))
        self.table.selected.connect(self._show_selection)
        editor.watch_in_sight(self, self._show)
        verdicts.progressed.connect(self._catch_up)

    def _catch_up(self) -> None:
        if self.isVisible():
            self._show(self._editor.document)

    def _row(self, event: Event, owner: int, title: str, has_roll: bool) -> DeskRow:
        player = event.players[owner]

        def of(version: int, title: str, detail: str, files: tuple[DeskRow, ...] = ()) -> DeskRow:
            verdict = self._verdicts.soon(player.versions[version] if player.versions else None)
            is_current = version == player.current_index
            faction = faction_name(player, verdict)
            return DeskRow(owner, version, title, detail, faction, verdict, is_current, files)

        files = tuple(
            of(
                at,
                each.file,
                " · ".join(
                    filter(
                        None,
                        (
                            tr("Current version") * (at == player.current_index),
                            desk.arrival_text(event, each),
                        ),
                    )
                ),
            )
            for at, each in enumerate(player.versions if len(player.versions) > 1 else ())
        )
        details = [player.versions[0].file] if len(player.versions) == 1 and player.name else []
        if player.submission and (arrival := desk.arrival_text(event, player.submission)):
            details.append(arrival)
        if player.current_index < len(player.versions) - 1:
            is_unread = player.versions[-1].problem
            details.append(
                tr("the latest file could not be read")
                if is_unread
                else tr("the latest file is not in force")
            )
        if not player.name:
            details.append(tr("Whose list is this?"))
        elif has_roll and not player.listed:
            details.append(tr("not on the list of players"))
        return of(player.current_index, title, " · ".join(details), files)

    def _rows(self, event: Event) -> list[DeskRow]:
        """Only those of the players who changed are made again."""
        self._verdicts.use(event)
        terms = event.terms, event.has_roll
        known = self._known if terms == self._terms else {}
        self._terms, self._known = terms, {}
        for owner, title in enumerate(desk.player_labels(event.players)):
            player, made = known.get((owner, title), (None, None))
            if made is None or player is not event.players[owner] or made.is_awaited:
                made = self._row(event, owner, title, terms[1])
            self._known[owner, title] = event.players[owner], made
        return [made for _, made in self._known.values()]

    def _show(self, event: Event) -> None:
        selected = [(each.owner, each.version) for each in self.table.selection.values]
        is_child = len(self.table.selection.place) > 1
        rows = self._rows(event)
        counts = Counter(each.verdict.status for each in rows)
        self._only = self._only if counts[self._only or "legal"] else None
        for status, each in self._filters.items():
            each.setText(labelled(STATUSES[status], counts[status]))
            each.setVisible(counts[status] > 0)
            each.setChecked(status == self._only)
        players = len(rows) - sum(map(event.is_only_a_file, event.players))
        self.count.setText(tr_count("{count} player", "{count} players", players))
        rows = [each for each in rows if self._only in (None, each.verdict.status)]
        rows.sort(key=lambda each: sort_key(each.title))
        self.table.rows.set_rows(rows)
        for owner, version in selected:  # a row may have moved
            at = next((at for at, each in enumerate(rows) if each.owner == owner), None)
            if at is not None:
                self.table.selection.select(
                    (at, version) if is_child and version < len(rows[at].files) else (at,)
                )
        self._show_selection()

    def _filter(self, status: Status) -> None:
        self._only = None if status == self._only else status
        self._show(self._editor.document)

    def _show_selection(self) -> None:
        selected = next(iter(self.table.selection.values), None)
        self.panel.show_version(*((selected.owner, selected.version) if selected else (-1, -1)))

    def _choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, tr("Add lists")):
            self.receive([folder])

    def _choose_files(self) -> None:
        if paths := dialogs.ask_files(self, tr("Add lists"), f"{tr('All files')} (*)"):
            self.receive(paths)

    def receive(self, paths: Sequence[Path]) -> None:
        event, verdicts = self._editor.document, Verdicts()
        verdicts.use(event)

        def read(progress: Progress) -> list[Submission]:
            found = read_submissions(paths, lambda done, total: progress(done, 2 * total))
            for each in counted(found, lambda done, total: progress(total + done, 2 * total)):
                verdicts.on(each)
            return found

        with refusing(self.add):
            if (found := with_progress(self, tr("Checking the lists…"), read)) is None:
                return
            self._verdicts.known.learn(verdicts)
            before = self._editor.document
            after = desk.received(before, found)
            self._editor.edit(Message("Add lists"), after)
            old, new = (sum(len(one.versions) for one in each.players) for each in (before, after))
            added = new - old
            text = tr(
                "New files: {added}. Already received: {known}.",
                added=added,
                known=len(found) - added,
            )
            if added and any(before.rounds or before.is_late(each) for each in found):
                text += " " + tr("Lists are locked: those in force stay so.")
            self._editor.store.announced.emit(text)
