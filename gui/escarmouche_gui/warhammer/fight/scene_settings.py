"""The settings that an encounter and its fights share: scale, dice, campaign and notes."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.common.distances import in_metres
from escarmouche.common.language import tr
from escarmouche.operations.own_book import keep_figure
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.fight.book import FIGURES, Figure
from escarmouche.warhammer.fight.encounter import Scene
from escarmouche_gui.editing.campaigns import campaign_field
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.fights.dice_sides import dice_by_side
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, column, label, panel
from escarmouche_gui.widgets.dialogs import Dialog


def settings_page(editor: Editor[Any], sides: Callable[[], Iterable[str]]) -> QWidget:
    campaign = campaign_field(Campaign, Scene, editor.store)
    form = editor.form(
        [
            attribute(
                Scene,
                "scale",
                tr("Metres a square") if in_metres() else tr("Yards a square"),
                Number(),
                width=86,
            ),
            campaign,
        ],
        [attribute(Scene, "minds", tr("Test fear and the like when due"))],
    )
    editor.watch_kind(Campaign, form.refresh)
    book = button(tr("Figures from your book…"), lambda: _edit_figures(editor))
    dice = dice_by_side(editor, sides)
    return panel(column(form, book, (dice, 1), (editor.notes(), 1), spacing=6))


def _edit_figures(editor: Editor[Any]) -> None:
    def field(key: str, figure: Figure) -> Field[dict[str, int]]:
        number = Number(Annotated[int, Meta(ge=figure.low, le=figure.high)] | None)
        return Field(
            str(figure.name),
            lambda known: known.get(key),
            lambda _, value: (key, value),
            number,
            hint=str(figure.question),
        )

    def keep(typed: tuple[str, int | None], _: str) -> None:
        editor.store.run(keep_figure(editor.store, *typed))
        form.show_value(tables_of(editor.store).figures)

    form = Form(keep, [field(*each) for each in FIGURES.items()])
    form.show_value(tables_of(editor.store).figures)
    dialog = Dialog(editor, tr("Figures from your book"))
    advice = label(tr("A fight asks for one that is empty when it first needs it."), "muted")
    dialog.lay_out(advice, form, buttons=(None, button(tr("Close"), dialog.accept, primary=True)))
    dialog.explained_in("warhammer-fights").open()
