"""The bar under a map that is being explored: the dark, the lights, and the next fight."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QSizePolicy, QWidget

from escarmouche.common.distances import in_metres
from escarmouche.common.language import tr
from escarmouche.common.values import Count
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number
from escarmouche_gui.widgets.basics import button, column, label, row
from escarmouche_gui.widgets.controls import ComboBox


class _Seen(NamedTuple):
    state: State
    chosen: Sequence[str]


def light_title() -> str:
    return tr("Light, in metres") if in_metres() else tr("Light, in yards")


class LightForm(Form):
    """The light is that of the first who is selected."""

    def __init__(self, carry_out: Callable[[do.Action], object]) -> None:
        dark: Field[_Seen] = Field(
            tr("In the dark"),
            lambda seen: seen.state.dark,
            lambda _, is_dark: do.SetDark(is_dark),
            Flag(),
            hint=tr("The heroes then see by their night vision, and by any light."),
        )
        light: Field[_Seen] = Field(
            light_title(),
            lambda seen: seen.state[seen.chosen[0]].entry.light,
            lambda seen, yards: do.SetLight(tuple(seen.chosen[:1]), yards),
            Number(Count),
            width=46,
            tip=lambda seen: tr("The reach of the light that {name} carries", name=seen.chosen[0]),
            applies=lambda seen: seen.state.dark and bool(seen.chosen),
        )
        super().__init__(lambda deed, _: carry_out(deed), [dark, light], captions=False)


class ExploreBar(QWidget):
    """`start` takes the side that is surprised, if any."""

    def __init__(
        self, carry_out: Callable[[do.Action], object], start: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.light, self.unit = LightForm(carry_out), label(light_title().lower(), "small")
        self.surprised = ComboBox()
        self.surprised.setAccessibleName(tr("Surprised side"))
        self.surprised.setFixedWidth(150)
        self._sides: list[str] | None = None

        def begin() -> None:
            side = self.surprised.currentData()
            self.surprised.setCurrentIndex(0)
            start(side)

        self.start = button(tr("Start the fight"), begin, "sword-cross", primary=True)
        lines = row(self.light, self.unit, None), row(self.surprised, self.start, None)
        self.setLayout(column(*lines, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_state(self, state: State, chosen: Sequence[str]) -> None:
        self.light.show_value(_Seen(state, chosen))
        self.unit.setVisible(state.dark and bool(chosen))
        if (sides := sorted(state.sides_left)) != self._sides:
            self._sides = sides
            self.surprised.clear()
            self.surprised.addItem(tr("No surprise"), "")
            for side in sides:
                self.surprised.addItem(tr("Surprised: {side}", side=side), side)
