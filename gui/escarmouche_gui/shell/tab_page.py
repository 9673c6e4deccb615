"""What a tab holds. The tab shows at once, and its editor follows in a few short steps."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.progress import CancelledError
from escarmouche.documents.kinds import kind_of
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.kinds import views_of
from escarmouche_gui.widgets.basics import button, column, label, panel, row
from escarmouche_gui.widgets.small_screens import Scroller
from escarmouche_gui.widgets.steps import Steps, Work

if TYPE_CHECKING:
    from escarmouche_gui.editing.editor import Editor

_UNNOTICED_MS = 500


class TabPage(Scroller):
    failed = Signal(object)  # an InputError
    cancelled = Signal()

    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(QWidget())
        self._store, self.document_id = store, document_id
        self.editor: Editor[Any] | None = None
        self.opening = Steps(self, self._open())
        self._shows_progress = False
        self._waiting: list[Callable[[Editor[Any]], object]] = []

    def when_open(self, then: Callable[["Editor[Any]"], object]) -> None:
        if self.editor:
            then(self.editor)
        else:
            self._waiting.append(then)

    def take_focus(self) -> None:
        """Until there is an editor, the page keeps the focus for it."""
        (self.editor or self).setFocus()

    def _open(self) -> Work[None]:
        QTimer.singleShot(_UNNOTICED_MS, self, self._show_progress)
        try:
            editor = yield from self._built()
        except InputError as error:
            self.failed.emit(error)
            return
        except CancelledError:
            self.cancelled.emit()
            return
        yield None
        editor.setParent(self.viewport())  # which styles it
        yield None
        self._show(editor)
        yield None
        self.setUpdatesEnabled(True)

    def _built(self) -> Work["Editor[Any]"]:
        store, key = self._store, self.document_id
        document = yield from store.loading(key)
        kind = kind_of(document).id
        view = views_of(kind).of(kind)
        prepared = (yield from view.prepare(store, document)) if view.prepare else ()
        yield None
        is_same = store.library.load(key).document is document
        return view.editor(store, key, *(prepared if is_same else ()))

    def _show(self, editor: "Editor[Any]") -> None:
        """The focus stays where the user has put it meanwhile."""
        focus = self.window().focusWidget()
        self.setUpdatesEnabled(False)
        self.hold(editor)
        self.editor = editor
        if focus:
            (editor if self.isAncestorOf(focus) else focus).setFocus()
        while self._waiting:
            self._waiting.pop(0)(editor)

    def _show_progress(self) -> None:
        if self.editor is None and self.opening.isActive():
            self._shows_progress, bar = True, QProgressBar(maximum=0)
            bar.setFixedWidth(280)
            bar.setAccessibleName(tr("Opening…"))
            parts = (label(tr("Opening…"), "muted"), bar, button(tr("Cancel"), self.cancelled.emit))
            self.hold(panel(column(None, *(row(None, each, None) for each in parts), None)))

    def catch_up(self) -> None:
        """A key may be meant for the editor, unless the user can see that it is not there yet."""
        if not self._shows_progress:
            self.opening.finish()
