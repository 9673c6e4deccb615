"""What a game provides to the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QWidget

from escarmouche.common.values import Document
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.steps import Work

D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class View(Generic[D]):
    """`editor` takes a document's id. `create` makes a new one, perhaps after a dialog.

    `prepare` does the long work that the editor would start with. Caches keep its results, or it
    returns them as more arguments for the editor.
    """

    type: type[D]
    editor: Callable[..., Editor[D]]
    create: Callable[[Store, QWidget], None] | None = None
    prepare: Callable[[Store, D], Work[tuple[object, ...]]] | None = None


@dataclass(frozen=True)
class GameViews:
    """`open_odds` starts from the open document, if it can."""

    views: Sequence[View[Any]]
    open_odds: Callable[[Store, QWidget, Editor[Any] | None], None]

    def of(self, kind: str) -> View[Any]:
        return next(each for each in self.views if each.type.__struct_config__.tag == kind)
