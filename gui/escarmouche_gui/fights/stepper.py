"""Going back and forth through a fight that has ended."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from escarmouche.common.language import tr
from escarmouche_gui.widgets.basics import action, label, row, tool


class Stepper(QWidget):
    """`slider` holds the number of turns shown. The keys work anywhere within `owner`."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__()
        self.slider, self.position = QSlider(Qt.Orientation.Horizontal), label("", "muted")
        self.slider.setAccessibleName(tr("Step"))
        steps = QSlider.SliderAction
        self.steps = [
            action(owner, text, partial(self.slider.triggerAction, step), glyph, keys)
            for text, step, glyph, keys in (
                (tr("First step"), steps.SliderToMinimum, "skip-backward", "Alt+Home"),
                (tr("Previous step"), steps.SliderSingleStepSub, "step-backward", "Alt+Left"),
                (tr("Next step"), steps.SliderSingleStepAdd, "step-forward", "Alt+Right"),
                (tr("Last step"), steps.SliderToMaximum, "skip-forward", "Alt+End"),
            )
        ]
        self.setLayout(row(*map(tool, self.steps), (self.slider, 1), self.position, spacing=4))
        self.slider.valueChanged.connect(self._show_position)

    def offer(self, turns: int, *, is_ended: bool) -> None:
        self.setVisible(is_ended)
        for each in self.steps:
            each.setEnabled(is_ended)
        if self.slider.maximum() != turns or not is_ended:
            self.slider.blockSignals(True)
            self.slider.setRange(min(1, turns), turns)
            self.slider.setValue(turns)
            self.slider.blockSignals(False)
        self._show_position()

    def _show_position(self) -> None:
        self.position.setText(f"{self.slider.value()} / {self.slider.maximum()}")
