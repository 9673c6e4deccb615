"""A list to pick from: type to filter, Enter adds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import fold, sort_key
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, column, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.dialogs import Dialog


@dataclass(frozen=True, slots=True)
class Offer:
    value: Any
    name: str
    detail: str = ""
    aside: str = ""
    is_typed: bool = False
    rank: int = 0
    pack: str = ""

    @property
    def details(self) -> str:
        return " · ".join(filter(None, (self.detail, self.pack)))


class Chooser(QWidget):
    """With `typed`, whatever is in the search box is on offer too, as the value made from it."""

    def __init__(
        self,
        prompt: str,
        choose: Callable[[Any], object],
        *,
        typed: Callable[[str], Any] | None = None,
        aside_width: int = 0,
        advice: str = "",
    ) -> None:
        super().__init__()
        self._choose, self._typed = choose, typed
        self._offers: list[Offer] = []
        columns: list[Field[Offer]] = [
            Field(
                "",
                lambda offer: offer.name,
                detail=lambda offer: offer.details,
                tone=lambda offer: "accent" if offer.is_typed else "text",
            )
        ]
        if aside_width:
            columns.append(Field("", lambda offer: offer.aside, width=aside_width, centred=True))
        self.rows = RowsModel(self, columns)
        self.list = Table(
            self.rows,
            prompt,
            advice,
            searched=lambda offer: None if offer.is_typed else f"{offer.name} {offer.details}",
            headed=False,
        )
        self.search = SearchEdit(self.list, prompt)
        self.setLayout(column(self.search, (self.list, 1), spacing=4))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.choose_current)
        self.list.chosen.connect(self.choose_current)

    def pane(self, width: int, *buttons: QWidget) -> QWidget:
        """The list over its Add button, and any others."""
        add = button(tr("Add"), self.choose_current, "plus")
        made = panel(column((self, 1), row(add, *buttons, spacing=4), spacing=4))
        made.setFixedWidth(width)
        return made

    def feed(self, target: RowsModel) -> None:
        """Let an offer be dragged onto the rows that it adds to."""
        reorder = target.on_drop
        assert reorder is not None
        self.rows.drag_payload, self.rows.family = lambda _: "offer", target.family
        self.list.setDragEnabled(True)
        target.on_drop = lambda payload, parent, at: (
            self.choose_current() if payload == "offer" else reorder(payload, parent, at)
        )

    def offer(self, offers: Sequence[Offer]) -> None:
        ordered = sorted(offers, key=lambda offer: (offer.rank, sort_key(offer.name)))
        if ordered != self._offers:
            self._offers = ordered
            self._filter()

    @property
    def current(self) -> Offer | None:
        return next(iter(self.list.selection.values), None)

    def choose_current(self) -> None:
        if offer := self.current:
            with refusing(self.search):
                self._choose(offer.value)
                self.search.selectAll()

    def _filter(self) -> None:
        text = self.search.text().strip()
        query, offers = fold(text), list(self._offers)
        names = [fold(offer.name) for offer in offers]
        if self._typed and text and query not in names:
            offers.append(Offer(self._typed(text), tr("Add “{text}”", text=text), is_typed=True))
        self.rows.set_rows(offers)
        assert self.list.proxy is not None
        self.list.proxy.search(text)
        # Enter takes the name as typed, else one that starts so, else the first one shown.
        starting = [at for at, name in enumerate(names) if name.startswith(query)]
        first = self.list.selection.place_of(self.list.model().index(0, 0))
        best = min(starting, key=lambda at: names[at] != query, default=None)
        self.list.selection.select(first if best is None else (best,))


def choose(
    parent: QWidget,
    title: str,
    prompt: str,
    offers: Sequence[Offer],
    take: Callable[[Any], object],
    typed: Callable[[str], Any] | None = None,
) -> None:
    """A dialog to pick one of many."""
    dialog = Dialog(parent, title)

    def pick(value: Any) -> None:
        take(value)
        dialog.accept()

    chooser = Chooser(prompt, pick, typed=typed, aside_width=48)
    chooser.offer(offers)
    accept = button(tr("Choose"), chooser.choose_current, primary=True)
    dialog.lay_out((card((chooser, 1)), 1), buttons=(None, dialog.cancel_button(), accept))
    dialog.fit(460, 520)
    dialog.open()
    chooser.setFocus()
