"""Submitting a list: a frozen copy in the library, and its file and PDF to send."""

import datetime
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.fingerprint import fingerprint, for_submission
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.tournament.checking import judge_at, under_terms
from escarmouche.alterrag.tournament.desk import received
from escarmouche.alterrag.tournament.event import Event, Submission
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.settings import load_settings
from escarmouche.exchange.files import exchange_file, safe_stem, write_in_folder
from escarmouche.library.changes import Change
from escarmouche.operations.alterrag import event_of
from escarmouche_gui.alterrag.lists.standing import LOOKS
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Text
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import card, label, row, set_look
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.gauge import Stat


@dataclass(frozen=True, slots=True)
class _Choices:
    player: str
    to_desk: bool


class SubmitDialog(Dialog):
    manual_page = "alterrag-events"

    def __init__(self, editor: Editor[Army]) -> None:
        super().__init__(editor, tr("Submit the list"))
        self._editor = editor
        self._event_id, self._event = event_of(editor.store, editor.document)
        has_desk = bool(self._event and self._event.players)
        self._choices = _Choices(editor.document.player, has_desk)
        self.form = Form(
            lambda choices, _: self._show(choices),
            [setting("player", tr("Player"), Text())],
            [
                setting(
                    "to_desk",
                    tr("Hand it to this library's desk instead of writing files"),
                    Flag(),
                    applies=lambda _: has_desk,
                )
            ],
        )
        self._stats = [Stat(name) for name in (tr("Event"), tr("Total"), tr("Fingerprint"))]
        self.verdict = label(wrap=True)
        advice = tr(
            "A frozen copy stays in the library. Send either the file or the PDF: the organiser "
            "can check both."
        )
        self.submit = self.main_button(tr("Submit"), self._submit, "send")
        self.lay_out(
            self.form,
            card(row(*self._stats, spacing=18)),
            self.verdict,
            label(advice, "muted", wrap=True),
            None,
            buttons=(None, self.cancel_button(), self.submit),
        )
        self.fit(580, 340)
        self._show(self._choices)

    def _copy(self) -> Army:
        army = replace(self._editor.document, player=self._choices.player)
        return for_submission(
            under_terms(army, self._event) if self._event else army, datetime.date.today()
        )

    def _show(self, choices: _Choices) -> None:
        self._choices = choices
        self.form.show_value(choices)
        army = self._copy()
        judgement = judge_at(self._event, army) if self._event else judge(army)
        points = tr("{total} / {budget} AP", total=judgement.total, budget=army.budget)
        for stat, text in zip(
            self._stats, (army.event or tr("None"), points, fingerprint(army)), strict=True
        ):
            stat.show_value(text, "")
        breaches = [
            labelled(tr("Illegal"), judgement.describe(each)) for each in judgement.violations
        ]
        questions = [labelled(tr("To confirm"), each.message) for each in judgement.questions]
        self.verdict.setText(next(iter(breaches + questions), tr("Legal list")))
        set_look(self.verdict, LOOKS[judgement.status][1])

    def _submit(self) -> None:
        army, store = self._copy(), self._editor.store
        with refusing(self.submit):
            if not army.player:
                raise InputError(Message("The organiser needs the player's name."))
            if self._choices.to_desk:
                self._hand_in(army)
            elif folder := dialogs.ask_folder(self, tr("Submit the list")):
                from escarmouche.printing.pdf import Layout, print_documents

                code = fingerprint(army)
                printed = print_documents([army], layout=Layout(load_settings().paper))
                name = f"{safe_stem(army.player)[:40]} - {safe_stem(army.name)[:40]} - {code}"
                write_in_folder(folder, [(name, exchange_file(army))], ".json")
                write_in_folder(folder, [(name, printed.content)], ".pdf")
                notes = self._editor.document.notes
                copy = replace(army, name=f"{army.name[:1_900]} [{code}]", notes=notes)
                store.apply(
                    Message("Submit the list"),
                    [Change.adding(copy)],
                    owner=self._editor.document_id,
                )
                store.announced.emit(tr("Written: {path}", path=folder / name))
                self.accept()

    def _hand_in(self, army: Army) -> None:
        def revised(event: Event) -> Event:
            return received(
                event, [Submission(file=tr("Entered by hand"), received=army.submitted, army=army)]
            )

        store = self._editor.store
        store.apply(Message("Add lists"), store.revised([self._event_id], revised))
        self.accept()
        store.open_requested.emit(self._event_id)
