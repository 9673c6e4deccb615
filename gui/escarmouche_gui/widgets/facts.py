"""Short texts, each under its caption."""

from collections.abc import Iterable

from PySide6.QtWidgets import QLabel, QWidget

from escarmouche_gui.widgets.basics import column, label


class Facts(QWidget):
    """`advice` shows while there is none."""

    def __init__(self, advice: str = "") -> None:
        super().__init__()
        self._advice = label(advice, "muted", wrap=True)
        self._pairs: list[tuple[QLabel, QLabel]] = []
        self._lines = column(self._advice, spacing=1)
        self.setLayout(column(self._lines, None))

    def show_facts(self, facts: Iterable[tuple[str, str]]) -> None:
        """One with no text is left out."""
        shown = [each for each in facts if each[1]]
        while len(self._pairs) < len(shown):
            self._pairs.append((label("", "caption", wrap=True), label(wrap=True)))
            self._pairs[-1][1].setContentsMargins(0, 0, 0, 6)
            for each in self._pairs[-1]:
                self._lines.addWidget(each)
        for at, pair in enumerate(self._pairs):
            for widget, text in zip(pair, shown[at] if at < len(shown) else ("", ""), strict=True):
                widget.setText(text)
                widget.setVisible(bool(text))
        self._advice.setVisible(not shown and bool(self._advice.text()))
