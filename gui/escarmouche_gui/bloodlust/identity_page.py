"""Who a bearer is, how he looks, and what he wears."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import (
    UserTables,
    entries,
)
from escarmouche.bloodlust.character import (
    Bearer,
    Campaign,
)
from escarmouche.bloodlust.terms import FLAGS
from escarmouche.common.language import tr
from escarmouche.operations.god_weapons import set_dead
from escarmouche_gui.bloodlust.fields import VALUE
from escarmouche_gui.editing.campaigns import campaign_field
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.portrait_box import PortraitBox
from escarmouche_gui.widgets.basics import column, label, panel, row


def identity_page(editor: Editor[Bearer]) -> QWidget:
    def armours() -> dict[str, int]:
        return {
            str(each.name): each.protection
            for each in entries("armours", editor.store.packs(UserTables)).values()
        }

    field = partial(attribute, Bearer)
    worn = replace(
        field(
            "armour_name",
            tr("Armour worn"),
            Choice(
                options=lambda: {
                    name: name for name in ("", editor.document.armour_name, *armours())
                }
            ),
        ),
        put=lambda bearer, name: editor.changed(
            armour_name=name or "", armour=armours().get(name, bearer.armour if name else 0)
        ),
    )
    life: Field[Bearer] = Field(
        tr("Life left"),
        sheet.life_left,
        lambda bearer, left: editor.changed(life_lost=max(0, sheet.life(bearer) - left)),
        VALUE,
    )
    bleeding: Field[Bearer] = Field(
        FLAGS["bleeding"],
        lambda bearer: bool(bearer.haemorrhages),
        lambda _, bleeds: editor.changed(haemorrhages=(False,) * bleeds),
        Flag(),
    )
    dead = Form(
        lambda bearer, _: editor.store.run(
            set_dead(editor.store, [editor.document_id], dead=bearer.dead), editor.document_id
        ),
        [field("dead", FLAGS["dead"], hint=tr("His god-weapon then lies loose in his campaign."))],
    )
    editor.watch(dead.show_value)
    form = editor.form(
        [
            campaign_field(Campaign, Bearer, editor.store),
            field("player", tr("Player")),
            field(
                "npc",
                tr("Non-player character"),
                hint=tr("“Add the party” leaves him out of a fight."),
            ),
        ],
        [
            life,
            bleeding,
            worn,
            field("armour", tr("Its protection"), Number()),
            field("pain_resistance", tr("Pain resistance")),
        ],
    )
    editor.watch_kind(Campaign, form.refresh)
    description = editor.prose("description", tr("Description"), tr("Looks, manner, history…"))
    main = column(form, dead, label(tr("Description"), "caption"), (description, 1), spacing=4)
    return panel(row((main, 1), column(PortraitBox(editor), None), spacing=14))
