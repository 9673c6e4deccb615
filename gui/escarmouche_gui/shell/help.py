"""Opening the manual: at the page for what is in view, or in a window of its own."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from escarmouche.documents.kinds import kind_of
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.workspace import Workspace


class Help(QObject):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.apart: QWidget | None = None

    def open_manual(self) -> None:
        from escarmouche_gui.shell.manual import Manual

        front = QApplication.activeModalWidget() or QApplication.activeWindow() or self._window
        if not isinstance(front, Manual):
            Manual(
                front, self._page_for(front), self._window.settings, keep_open=self.open_apart
            ).open()

    def open_apart(self, page: str) -> None:
        """With no parent, so that no dialog blocks it while its steps are followed."""
        from escarmouche_gui.shell.manual import Manual

        if self.apart:
            self.apart.close()
        self.apart = manual = Manual(None, page, self._window.settings)
        manual.finished.connect(self._forget)
        self.destroyed.connect(manual.deleteLater)
        manual.show_apart()

    def _forget(self) -> None:
        self.apart = None

    def _page_for(self, front: QWidget) -> str:
        """That of the nearest window that names one, else of the open document."""
        window: QWidget | None = front
        while window:
            if page := getattr(window, "manual_page", ""):
                return str(page)
            window = (parent := window.parentWidget()) and parent.window()
        if editor := self._window.tabs.editor:
            return editor.manual_page() or KIND_VIEWS[kind_of(editor.document).id].page
        return "library"
