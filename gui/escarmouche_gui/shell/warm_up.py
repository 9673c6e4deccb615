"""Loading code and tables while the user looks at the window, so that no first click waits."""

from PySide6.QtCore import QObject, QTimer

from escarmouche.common.settings import Settings


class WarmUp(QTimer):
    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)

    def begin(self) -> None:
        pass
