"""One version of one player's list: its verdict, what changed, and what can be done about it."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.terms import VIOLATIONS
from escarmouche.alterrag.tournament import desk
from escarmouche.alterrag.tournament.checking import under_terms
from escarmouche.alterrag.tournament.event import Event, Player, Submission, Waiver
from escarmouche.alterrag.tournament.verdicts import STATUSES, Verdict, Verdicts, waiver
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, current_language, labelled, tr
from escarmouche.common.values import removed, replaced
from escarmouche.reports.alterrag.army_text import unit_text
from escarmouche.reports.alterrag.event import changes_between
from escarmouche_gui.alterrag.events.by_hand import ByHandDialog
from escarmouche_gui.alterrag.events.outputs import ReplyDialog
from escarmouche_gui.alterrag.lists.questions import QuestionBar
from escarmouche_gui.alterrag.lists.standing import LOOKS
from escarmouche_gui.editing.chooser import Offer, choose
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action, button, column, label, panel, row, set_look
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import ask_text
from escarmouche_gui.widgets.theme import Tone


@dataclass(frozen=True, slots=True)
class _Note:
    title: str
    text: str
    glyph: str
    tone: Tone
    breach: Finding | None = None


def _notes(verdict: Verdict, changes: list[str]) -> list[_Note]:
    notes, judgement = [], verdict.judgement
    if verdict.doubt:
        notes.append(_Note(str(STATUSES["not-checked"]), verdict.doubt, *LOOKS["not-checked"]))
    if judgement:
        for found in judgement.violations:
            look = LOOKS["excepted" if verdict.waiver_for(found) else "illegal"]
            notes.append(_Note(VIOLATIONS[found.code], judgement.describe(found), *look, found))
    notes += [
        _Note(tr("Exception granted"), reason, *LOOKS["excepted"]) for reason in verdict.exceptions
    ]
    if changes:
        notes.append(_Note(tr("Since the previous version"), "\n".join(changes), "history", "text"))
    if judgement:
        if remarks := [*verdict.notes, *map(judgement.describe, judgement.warnings)]:
            notes.append(_Note(tr("Remarks"), "\n".join(remarks), "information-outline", "warning"))
        notes += [_Note(*unit_text(unit), "", "text") for unit in judgement.units]
    return notes


class SubmissionPanel(QWidget):
    def __init__(self, editor: Editor[Event], verdicts: Verdicts) -> None:
        super().__init__()
        self._editor, self._verdicts = editor, verdicts
        self._owner = self._version = -1
        languages = Choice(options={"": tr("Mine"), "fr": "Français", "en": "English"})
        self.form = Form(
            lambda player, name: self._store(Message("Edit “{field}”", field=name), player),
            [
                attribute(Player, "name", tr("Player")),
                attribute(Player, "language", tr("Language"), languages, width=100),
            ],
        )
        self.status, self.code = label(), label("", "figure")
        self.code.setToolTip(tr("Fingerprint"))
        note: Field[_Note] = Field(
            "",
            lambda each: each.title,
            bold=True,
            detail=lambda each: each.text,
            glyph=lambda each: each.glyph,
            tone=lambda each: each.tone,
        )
        self.notes = Table(RowsModel(None, [note]), tr("Findings"), tr("No list yet"), headed=False)
        self.questions = QuestionBar(editor, across=2)
        self.questions.event_id = editor.document_id
        self.reply = button(tr("Reply…"), self._reply, "email-outline", primary=True)
        self.waive = button(tr("Exception…"), self._waive)
        self.whose = button(tr("Whose list is this?"), self._give, "account-question-outline")
        more = button(tr("More"), None, "dots-horizontal")
        menu = QMenu(more)
        more.setMenu(menu)
        self.by_hand = action(menu, tr("Enter by hand…"), self._enter, "pencil")
        self.open = action(menu, tr("Open a copy of the list"), self._open, "flag-variant")
        self.make_current = action(menu, tr("Make this version current"), self._make_current, "pin")
        self.give = action(menu, tr("Give to another player…"), self._give, "account-switch")
        self.withdraw = action(menu, tr("Withdraw the exceptions"), partial(self._set_waivers, ()))
        self.remove = action(menu, "", self._remove, "trash-can-outline")
        self._body = panel(
            column(
                self.form,
                self.whose,
                row(self.status, None, self.code),
                self.questions,
                (self.notes, 1),
                row(self.reply, self.waive, more, spacing=4),
            )
        )
        self._advice = label(
            tr("Select a player to see the verdict and reply."), "muted", wrap=True, centred=True
        )
        self.setLayout(column((self._advice, 1), (self._body, 1)))

    @property
    def _player(self) -> Player:
        return self._editor.document.players[self._owner]

    @property
    def _submission(self) -> Submission | None:
        return self._player.versions[self._version] if self._version >= 0 else None

    def show_version(self, owner: int, version: int) -> None:
        players = self._editor.document.players
        is_there = 0 <= owner < len(players) and version < len(players[owner].versions)
        self._owner, self._version = owner, version
        self._advice.setHidden(is_there)
        self._body.setHidden(not is_there)
        if not is_there:
            return
        player, verdict = self._player, self._verdicts.on(self._submission)
        earlier = (
            self._verdicts.on(each).army for each in reversed(player.versions[: max(0, version)])
        )
        self.form.show_value(player)
        self.status.setText(str(STATUSES[verdict.status]))
        looks = {"legal": "good", "excepted": "good", "illegal": "bad"}
        set_look(self.status, looks.get(verdict.status, "warning"))
        self.code.setText(verdict.code)
        self.questions.show_questions(verdict.questions)
        self.notes.rows.set_rows(
            _notes(verdict, changes_between(next(filter(None, earlier), None), verdict.army))
        )
        self.waive.setEnabled(verdict.status in ("illegal", "not-checked"))
        self.open.setEnabled(verdict.army is not None)
        self.make_current.setEnabled(version != player.current_index)
        self.give.setEnabled(version >= 0)
        self.whose.setVisible(version >= 0 and not player.name and len(players) > 1)
        self.withdraw.setEnabled(bool(verdict.waivers))
        self.remove.setText(tr("Remove this file") if version >= 0 else tr("Remove this player"))

    def _store_players(self, gesture: Message, players: tuple[Player, ...]) -> None:
        self._editor.edit(gesture, self._editor.changed(players=players))

    def _store(self, gesture: Message, player: Player) -> None:
        self._store_players(gesture, replaced(self._editor.document.players, self._owner, player))

    def _reply(self) -> None:
        player = replace(self._player, current=self._version if self._version >= 0 else None)
        ReplyDialog(
            self, self._editor.document, player, player.language or current_language()
        ).show_reply()

    def _set_waivers(self, waivers: tuple[Waiver, ...]) -> None:
        assert self._submission is not None
        versions = replaced(
            self._player.versions, self._version, replace(self._submission, waivers=waivers)
        )
        with refusing(self.waive):
            self._store(Message("Exceptions"), replace(self._player, versions=versions))

    def _waive(self) -> None:
        """For the selected breach, or else for all."""
        verdict = self._verdicts.on(self._submission)
        selected = [
            each.breach for each in self.notes.selection.values if each.breach in verdict.breaches
        ]
        breaches = selected or verdict.breaches or [None]
        names = (
            VIOLATIONS[each.code] if each else str(STATUSES["not-checked"]) for each in breaches
        )

        def grant(text: str) -> None:
            if not (reason := " ".join(text.split())):
                raise InputError(Message("An exception needs its reason."))
            self._set_waivers((*verdict.waivers, *(waiver(each, reason) for each in breaches)))

        prompt = labelled(
            tr("The reason, which is printed on the roster, for accepting"), ", ".join(names)
        )
        ask_text(self, tr("Grant an exception"), prompt, tr("Grant"), grant, height=240)

    def _enter(self) -> None:
        def store(submission: Submission) -> None:
            self._store(Message("Enter by hand"), desk.with_version(self._player, submission))

        verdict = self._verdicts.on(self._submission)
        ByHandDialog(self._editor, self._player, self._submission, verdict, store).open()

    def _open(self) -> None:
        if army := self._verdicts.on(self._submission).army:
            copy = under_terms(army, self._editor.document)
            with refusing(self):
                self._editor.store.add_and_open(
                    Message("Duplicate"), replace(copy, player=self._player.name, submitted=None)
                )

    def _make_current(self) -> None:
        with refusing(self):
            self._store(
                Message("Make this version current"), replace(self._player, current=self._version)
            )

    def _give(self) -> None:
        players = self._editor.document.players
        offers = [
            Offer(at, name, players[at].faction)
            for at, name in enumerate(desk.player_labels(players))
            if at != self._owner
        ]

        def give(other: int | None) -> None:
            self._store_players(
                Message("Give to another player"),
                desk.given_to(players, self._owner, self._version, other),
            )

        choose(
            self,
            tr("Give to another player"),
            tr("Find a player"),
            [Offer(None, tr("A new player"), rank=-1), *offers],
            give,
        )

    def _remove(self) -> None:
        players = self._editor.document.players
        if self._version >= 0:
            left = desk.without_version(players, self._owner, self._version)
        else:
            left = removed(players, self._owner)
        with refusing(self):
            self._store_players(Message("Remove from “{list}”", list=tr("Desk")), left)
