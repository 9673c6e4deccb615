"""A list to pick from: type to filter, Enter adds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import fold, matches, sort_key
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, column, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.theme import Tone


@dataclass(frozen=True, slots=True)
class Offer:
    """Those of a `group` come under its heading. One that `is_barred` is shown faint."""

    value: Any
    name: str
    detail: str = ""
    aside: str = ""
    is_typed: bool = False
    rank: int = 0
    pack: str = ""
    group: str = ""
    is_barred: bool = False
    is_heading: bool = False

    @property
    def details(self) -> str:
        return " · ".join(filter(None, (self.detail, self.pack)))

    @property
    def searched(self) -> str | None:
        is_kept = self.is_typed or self.is_heading
        return None if is_kept else f"{self.name} {self.details} {self.group}"

    @property
    def tone(self) -> Tone:
        return (
            "accent" if self.is_typed or self.is_heading else "faint" if self.is_barred else "text"
        )


def _with_headings(offers: Sequence[Offer], query: str) -> Iterator[Offer]:
    """A group that the search empties has none."""
    for name, group in groupby(offers, key=lambda offer: offer.group):
        members = list(group)
        if name and any(matches(query, each.searched or "") for each in members):
            yield Offer(None, name, is_heading=True)
        yield from members


class Chooser(QWidget):
    """With `typed`, whatever is in the search box is on offer too, as the value made from it.

    With `go_on`, Enter in an empty box adds nothing, and calls that.
    """

    def __init__(
        self,
        prompt: str,
        choose: Callable[[Any], object],
        *,
        typed: Callable[[str], Any] | None = None,
        aside_width: int = 0,
        advice: str = "",
        go_on: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self._choose, self._typed = choose, typed
        self._offers: list[Offer] = []
        # With this, Enter only completes the start of a name, and never a text that it calls whole.
        self.is_whole: Callable[[str], bool] | None = None
        columns: list[Field[Offer]] = [
            Field(
                "",
                lambda offer: offer.name,
                detail=lambda offer: offer.details,
                tone=lambda offer: offer.tone,
                bold=lambda offer: offer.is_heading,
            )
        ]
        if aside_width:
            columns.append(Field("", lambda offer: offer.aside, width=aside_width, centred=True))
        self.rows = RowsModel(self, columns)
        self.rows.is_heading = lambda offer: offer.is_heading
        self.list = Table(
            self.rows,
            prompt,
            advice,
            searched=lambda offer: offer.searched,
            headed=False,
        )
        self.search = SearchEdit(self.list, prompt)
        self.setLayout(column(self.search, (self.list, 1), spacing=4))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(
            lambda: go_on() if go_on and not self.search.text().strip() else self.choose_current()
        )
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
        ordered = sorted(offers, key=lambda offer: (offer.rank, offer.group, sort_key(offer.name)))
        if ordered != self._offers:
            is_same_list = [each.name for each in ordered] == [each.name for each in self._offers]
            self._offers, place = ordered, self.list.selection.place
            self._filter()
            if is_same_list and place and place[0] < self.rows.rowCount():
                self.list.selection.select(place)

    @property
    def current(self) -> Offer | None:
        return next((each for each in self.list.selection.values if not each.is_heading), None)

    def choose_current(self) -> None:
        if offer := self.current:
            with refusing(self.search):
                self._choose(offer.value)
                self.search.selectAll()

    def _filter(self) -> None:
        text = self.search.text().strip()
        query, offers = fold(text), list(_with_headings(self._offers, text))
        names = {at: fold(offer.name) for at, offer in enumerate(offers) if not offer.is_heading}
        if self._typed and text and query not in names.values():
            offers.append(Offer(self._typed(text), tr("Add “{text}”", text=text), is_typed=True))
        self.rows.set_rows(offers)
        assert self.list.proxy is not None
        self.list.proxy.search(text)
        # Enter takes the name as typed, else one that starts so, else the first one shown.
        starting = [at for at, name in names.items() if name.startswith(query)]
        top = [self.list.selection.place_of(self.list.model().index(at, 0)) for at in (0, 1)]
        first = next((each for each in top if each and not offers[each[0]].is_heading), ())
        best = min(starting, key=lambda at: names[at] != query, default=None)
        is_open = self.is_whole and offers and offers[-1].is_typed
        if is_open and (best is None or (self.is_whole and self.is_whole(text))):
            best = len(offers) - 1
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


def choose_several(
    parent: QWidget, title: str, options: Mapping[str, str], take: Callable[[list[str]], object]
) -> None:
    """A dialog to tick some of a few, by their keys. `take` may raise an InputError."""
    dialog, ticked = Dialog(parent, title), set[str]()

    def tick(keys: set[str]) -> None:
        ticked.symmetric_difference_update(keys)
        table.rows.set_rows([(key, key in ticked) for key in options])
        add.setEnabled(bool(ticked))

    def accept() -> None:
        with refusing(add):
            take([key for key in options if key in ticked])
            dialog.accept()

    columns: list[Field[tuple[str, bool]]] = [
        Field(tr("Name"), lambda row: options[row[0]]),
        Field(tr("Add"), lambda row: row[1], lambda row, _: {row[0]}, Flag(), width=70),
    ]
    table = Table(
        RowsModel(None, columns, lambda _, keys, __: tick(keys)),
        title,
        tr("There is none left to add."),
    )
    add = dialog.main_button(tr("Add"), accept)
    every = button(tr("Tick them all"), lambda: tick(set(options) - ticked))
    dialog.lay_out((card(table), 1), buttons=(every, None, dialog.cancel_button(), add))
    tick(set())
    dialog.fit(460, 480)
    dialog.open()
