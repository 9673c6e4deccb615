"""The Imperial date, and the days that pass at rest or on the road."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Annotated

from msgspec import Meta

from escarmouche.common.distances import in_metres
from escarmouche.common.errors import InputError
from escarmouche.common.journal import tonight
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Count
from escarmouche.operations.warhammer import pass_days, settle_explored_maps
from escarmouche.warhammer.calendar import ImperialDate, months
from escarmouche.warhammer.campaign import (
    Campaign,
    Journey,
    days_of,
    journey_text,
    slowest_of,
    with_today,
)
from escarmouche.warhammer.character.movement import rate_units
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resting import (
    Rest,
    needs_care,
    rest_report,
    rested,
    with_best_healer,
)
from escarmouche.warhammer.scores import Rating
from escarmouche.warhammer.terms import PACES
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.widgets.basics import Part, button, card, column, label, scrolling
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.facts import Facts


def time_controls(editor: Editor[Campaign]) -> list[Part]:
    def of_today(field: Field[ImperialDate]) -> Field[Campaign]:
        return field.through(lambda campaign: campaign.today, with_today)

    field = partial(attribute, ImperialDate)
    names = Choice(options={name: name for name in months()})
    date = editor.form(
        [
            of_today(field("day", tr("Date"), Number(), width=48)),
            of_today(field("month", tr("Month"), names, width=130)),
            of_today(field("year", tr("Year"), Number(), width=64)),
        ]
    )
    rest = button(tr("Pass days…"), lambda: RestDialog(editor).open(), "weather-night")
    road = button(tr("Travel…"), lambda: RestDialog(editor, Journey()).open(), "walk")
    return [date, column(None, rest), column(None, road)]


def _journey_fields() -> list[Field[Journey]]:
    far = Annotated[float, Meta(ge=0.1, le=10_000)]
    hours = Annotated[float, Meta(ge=0.5, le=24)]
    paces = Choice(options={key: PACES[key] for key in ("cautious", "standard")})
    return [
        setting("distance", tr("Kilometres") if in_metres() else tr("Miles"), Number(far)),
        setting("hours_a_day", tr("Hours a day"), Number(hours)),
        setting("pace", tr("Pace"), paces),
    ]


class RestDialog(Dialog):
    """It shows what the days will do to each member, before they pass."""

    manual_page = "warhammer-campaigns"

    def __init__(self, editor: Editor[Campaign], journey: Journey | None = None) -> None:
        super().__init__(editor, tr("Travel") if journey else tr("Pass days"))
        self._editor, self._journey = editor, journey
        with refusing(editor):
            for step in settle_explored_maps(editor.store, editor.document.key):
                editor.store.run(step)
        self._members = editor.store.documents_of(Character, editor.document.key)
        self.form = Form(
            lambda rest, _: self._show(rest),
            [
                setting(
                    "days",
                    tr("Days"),
                    Number(Annotated[int, Meta(ge=1, le=9_999)]),
                    applies=lambda _: journey is None,
                ),
                setting("wounds_a_day", tr("W a day (assumed)"), Number(Count)),
                (setting("care", tr("Somebody treats the wounded"), Flag()), 2),
                setting(
                    "healer_int", tr("Healer's Int"), Number(Rating), applies=lambda rest: rest.care
                ),
            ],
        )
        self.facts = Facts(tr("Nobody has anything to recover."))
        confirm = self.main_button(tr("Let them pass"), self._pass)
        self.road = Form(lambda journey, _: self._plan(journey), _journey_fields())
        self.length = label("", "heading", wrap=True)
        self.lay_out(
            self.road,
            self.length,
            self.form,
            (card(scrolling(self.facts)), 1),
            buttons=(None, self.cancel_button(), confirm),
        )
        self.fit(720, 420)
        self._show(with_best_healer(self._members.values()))
        self.road.setVisible(journey is not None)
        self.length.setVisible(journey is not None)
        if journey:
            self._plan(journey)

    def _plan(self, journey: Journey) -> None:
        self._journey = journey
        self.road.show_value(journey)
        try:
            slowest, hourly = slowest_of(self._members.values(), journey.pace)
        except InputError as error:
            self.length.setText(str(error))
            return
        self._show(replace(self.rest, days=days_of(journey, self._members.values())))
        pace = tr(
            "{name} sets the pace, at {speed} {unit}.",
            name=slowest.name,
            speed=hourly,
            unit=rate_units()[-1],
        )
        self.length.setText(f"{pace} {journey_text(journey, self.rest.days)}")

    def _reports(self) -> list[tuple[str, str]]:
        told = ((each.name, self._report(each)) for each in self._members.values())
        return [each for each in told if each[1]]

    def _report(self, member: Character) -> str:
        if not (self.rest.care and needs_care(member)):
            return ", ".join(rest_report(member, rested(member, self.rest)))
        best = ", ".join(rest_report(member, rested(member, self.rest, treated_on=1)))
        return tr(
            "One test a day at {chance} %. If the first succeeds: {result}",
            chance=self.rest.healer_int,
            result=best,
        )

    def _show(self, rest: Rest) -> None:
        self.rest = rest
        dismiss(self)
        self.form.show_value(rest)
        self.facts.show_facts(self._reports())

    def _pass(self) -> None:
        store, campaign_id = self._editor.store, self._editor.document_id
        with refusing(self.form):
            if self.rest.care and not self.rest.healer_int:
                raise InputError(Message("Type the healer's Int."))
            store.run(pass_days(store, campaign_id, self.rest, tonight(), Random(), self._journey))
            self.accept()
