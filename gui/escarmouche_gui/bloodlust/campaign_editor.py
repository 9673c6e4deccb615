"""A Bloodlust campaign: its bearers side by side, and its rulings."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import UserTables, people_name
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS, COMBAT_SKILLS
from escarmouche.bloodlust.terms import CHARACTERISTICS, SKILL_CODES
from escarmouche.common.journal import days_later, tonight
from escarmouche.common.language import Message, tr
from escarmouche.common.sums import total
from escarmouche_gui.bloodlust import bearer_editor
from escarmouche_gui.bloodlust.fields import moons_field
from escarmouche_gui.editing.campaigns import campaign_in_view
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.membership import MembershipBar
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.notebook.campaign_editor import CampaignEditor
from escarmouche_gui.widgets.basics import button, column, panel, row


def _party(editor: Editor[Any]) -> QWidget:
    figures: dict[str, Any] = {
        **{
            CHARACTERISTICS[key]: partial(sheet.characteristic, key=key)
            for key in ALL_CHARACTERISTICS
        },
        **{
            SKILL_CODES[key]: lambda bearer, key=key: total(sheet.skill(bearer, key))
            for key in COMBAT_SKILLS
        },
        tr("Life"): lambda bearer: (
            f"{sheet.life(bearer) - bearer.life_lost} / {sheet.life(bearer)}"
        ),
        tr("Armour"): lambda bearer: total(sheet.protection(bearer)),
    }
    columns: list[Field[Bearer]] = [
        Field(tr("Name"), lambda bearer: bearer.name, bold=True, detail=people_name),
        *(Field(name, get, width=58, centred=True) for name, get in figures.items()),
    ]
    rows = RowsModel(
        None, [each.through(lambda row: row[1], lambda row, _: row) for each in columns]
    )
    table = Table(
        rows,
        tr("Party"),
        tr("Nobody yet. Add a character, or drag one onto this campaign in the library."),
    )
    makers = {
        tr("New Bloodlust character"): lambda: bearer_editor.create(editor.store, editor.window())
    }
    membership = MembershipBar(editor, Bearer, table, lambda row: row[0], makers)

    def members() -> dict[str, Bearer]:
        return editor.store.documents_of(Bearer, editor.document.key)

    def set_moons(edited: tuple[Bearer, ...], name: str) -> None:
        changes = editor.store.revised(members(), lambda each: replace(each, moons=edited[0].moons))
        editor.store.apply(Message("Edit “{field}”", field=name), changes)

    def show() -> None:
        party = members()
        rows.set_rows(list(party.items()))
        moons.show_value(tuple(party.values()))

    moons = Form(set_moons, [moons_field().for_each()])
    editor.watch_kind(Bearer, show)
    return panel(column(membership, (table, 1), row((moons, 1), None), spacing=6))


def _time_controls(editor: Editor[Any]) -> list[QLayout]:
    def pass_a_day() -> None:
        editor.attempt(Message("Pass days"), days_later(editor.document, 1, tonight()))

    return [column(None, button(tr("A day passes"), pass_a_day, "weather-night"))]


def preview_reference(store: Store, parent: QWidget) -> None:
    """Under the rulings of the campaign in view, and with the user's tables."""
    from escarmouche.printing.blocks import Part
    from escarmouche.printing.bloodlust.reference import blocks
    from escarmouche_gui.widgets.preview import preview_shown

    campaign = campaign_in_view(Campaign, store, parent.window()) or Campaign(name="Bloodlust")
    own = store.packs(UserTables)
    preview_shown(
        parent,
        [campaign],
        lambda shown, _: [Part(campaign.name, partial(blocks, shown[0], own=own))],
    )


class BloodlustCampaignEditor(CampaignEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id, "bloodlust", Bearer, _party, _time_controls)

    def manual_page(self) -> str:
        return "bloodlust-fights" if self.pages.title == tr("Rulings") else super().manual_page()

    def preview_rules(self) -> None:
        preview_reference(self.store, self)

    def preview(self) -> bool:
        self.preview_rules()
        return True


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(
        Message("New Bloodlust campaign"), Campaign(name=tr("New Bloodlust campaign"))
    )
