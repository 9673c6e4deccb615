"""A season: its events, the names in doubt, and its three rankings."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget, QWidget

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Season, Spelling, with_spellings
from escarmouche.alterrag.tournament.season_ranking import as_one_player, season_ranking
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, date_text, tr
from escarmouche.exchange.files import safe_stem
from escarmouche.operations.seasons import FoundLeg, legs_of, with_events
from escarmouche.reports.alterrag.day import Listing
from escarmouche.reports.alterrag.season import doubt_text, listings, season_grid, season_page
from escarmouche_gui.editing.chooser import choose_several
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.table_files import add_table_exports
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, card, column, label, panel, row
from escarmouche_gui.widgets.callout import refuse, refusing


class _Listed(QWidget):
    """A table whose columns follow its listing."""

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self._headings: Sequence[str] = ()
        self.setLayout(box := column())
        self._box = box

    def show_listing(self, listing: Listing) -> None:
        if self.table is None or listing.headings != self._headings:
            if self.table:
                self.table.hide()
                self.table.deleteLater()
            columns: list[Field[Sequence[str]]] = [
                Field(
                    name,
                    itemgetter(at),
                    width=int(6.5 * share),
                    centred=align == "^",
                    bold=at == 1,
                )
                for at, (name, share, align) in enumerate(
                    zip(listing.headings, listing.shares, listing.align, strict=True)
                )
            ]
            advice = tr("Nothing yet. Add events that have results.")
            self.table = Table(RowsModel(None, columns), listing.title, advice, several=True)
            self.table.stretch_column(1)
            self._headings = listing.headings
            self._box.addWidget(self.table)
        self.table.rows.set_rows(listing.rows)


class SeasonEditor(Editor[Season]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self._events: list[Event] = []
        self._ranking = season_ranking(())
        self._listed = [_Listed() for _ in range(3)]
        leg: Field[FoundLeg] = Field(
            tr("Events"),
            self._leg_text,
            bold=True,
            detail=lambda each: (
                each.remark
                or (date_text(each.event.date) if each.event and each.event.date else "")
            ),
            tone=lambda each: "text" if each.event else "bad",
        )
        self.legs = ListEditor(
            tr("Events"),
            [leg],
            lambda gesture, found: self.edit(
                gesture, self.changed(events=tuple(e.leg for e in found))
            ),
            tr("No event yet."),
            ordered=True,
        )
        self.legs.chosen.connect(self._open_event)
        best = attribute(
            Season,
            "best",
            tr("Best results counted"),
            Number(blank=tr("All")),
            width=150,
            hint=tr("Leave it empty to count them all."),
        )
        self.doubt = label("", "warning", wrap=True)
        answers = (
            button(tr("The same player"), partial(self._settle, same=True)),
            button(tr("Two players"), partial(self._settle, same=False)),
        )
        self._doubt_bar = panel(row((self.doubt, 1), *answers))
        self._merge = button(
            tr("These are one player"), self._merge_selected, "account-multiple-check"
        )
        players = panel(column((self._listed[0], 1), row(self._merge, None)))
        self.pages = QTabWidget()
        for title, page in (
            (tr("Players"), players),
            (tr("Clubs"), self._groups_page(1)),
            (tr("Factions"), self._groups_page(2)),
            (tr("Spellings"), self._spellings()),
            (tr("Notes"), self.notes()),
        ):
            self.pages.addTab(page, title)
        paper = button(tr("Print…"), self.preview, "printer-outline")
        header = row(
            (self.title(), 1),
            self.form([best]),
            column(None, row(paper, self._publish_button())),
            spacing=12,
        )
        left = card(
            (self.legs, 1),
            self.legs.bar(button(tr("Add events…"), self._add_events, "plus")),
            margin=8,
        )
        left.setFixedWidth(300)
        self.setLayout(
            column(
                header,
                (row(left, (card(self._doubt_bar, (self.pages, 1), margin=8), 1)), 1),
                margin=10,
            )
        )
        self.watch(lambda _: self._show())
        self.watch_kind_in_sight(Event, self._show)

    def _leg_text(self, found: FoundLeg) -> str:
        at = next((at for at, each in enumerate(self._events, 1) if each is found.event), None)
        return f"#{at}  {found.event.name}" if found.event else found.leg.name

    def _groups_page(self, at: int) -> QWidget:
        def join() -> None:
            table = self._listed[at].table
            if len(names := [each[1] for each in (table.selection.values if table else ())]) < 2:
                refuse(one, InputError(Message("Select two rows or more.")))
            else:
                self.attempt(Message("Spellings"), with_spellings(self.document, names, same=True))

        one = button(tr("These are one"), join, "call-merge")
        return panel(column((self._listed[at], 1), row(one, None)))

    def _spellings(self) -> QWidget:
        columns = [
            attribute(Spelling, "one", tr("Name")),
            attribute(Spelling, "other", tr("Other name")),
            attribute(Spelling, "same", tr("The same"), width=130),
        ]
        table = self.list_editor(
            "spellings",
            tr("Spellings"),
            columns,
            tr("Your answers about names are kept here."),
            ordered=False,
        )
        return panel(column((table, 1), table.bar()))

    def _publish_button(self) -> QPushButton:
        made = button(tr("Publish"), None, "share-variant-outline")
        made.setMenu(menu := QMenu(made))

        def write_page() -> None:
            name = f"{safe_stem(self.document.name)}.html"
            with refusing(made):
                if path := dialogs.ask_save_path(made, tr("Export"), name, "HTML (*.html)"):
                    self.store.write_out(
                        path, lambda: season_page(self.document, self._events).encode()
                    )

        action(menu, tr("Export a web page…"), write_page, "web")
        add_table_exports(
            menu,
            made,
            self.store,
            lambda: self.document.name,
            lambda: season_grid(self.document, self._events),
        )
        return made

    def _show(self) -> None:
        season, found = self.document, legs_of(self.store, self.document)
        self._events = [each.event for each in found if each.event]
        self._ranking = ranking = season_ranking(self._events, season.best, season.spellings)
        self.legs.show_items(tuple(found))
        for view, listing in zip(self._listed, listings(ranking, self._events), strict=True):
            view.show_listing(listing)
        self._doubt_bar.setVisible(bool(ranking.doubts))
        if ranking.doubts:
            more = len(ranking.doubts) - 1
            self.doubt.setText(
                doubt_text(*ranking.doubts[0])
                + f" ({tr('and {count} more', count=more)})" * (more > 0)
            )

    def _settle(self, *, same: bool) -> None:
        for pair in self._ranking.doubts[:1]:
            self.attempt(
                Message("Spellings"),
                with_spellings(self.document, [e.name for e in pair], same=same),
            )

    def _merge_selected(self) -> None:
        table = self._listed[0].table
        chosen = [self._ranking.players[at] for at in (table.selection.numbers if table else ())]
        with refusing(self._merge):
            self.edit(Message("Spellings"), as_one_player(self.document, chosen))

    def _open_event(self) -> None:
        for each in (each for each in self.legs.selection.values[:1] if each.event):
            self.store.open_requested.emit(each.id)

    def _add_events(self) -> None:
        held = {each.id for each in self.legs.items}
        others = {e.id: e.name for e in self.store.entries_of(Event) if e.id not in held}

        def add(ids: list[str]) -> None:
            self.edit(Message("Add events"), with_events(self.store, self.document, ids))

        choose_several(self, tr("Add events"), others, add)

    def preview(self) -> bool:
        from escarmouche.printing.alterrag.season import blocks
        from escarmouche.printing.blocks import Part
        from escarmouche_gui.widgets.preview import preview_shown

        events = self._events
        preview_shown(
            self,
            [self.document],
            lambda shown, _: [Part(shown[0].name, partial(blocks, shown[0], events=events))],
        )
        return True


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(Message("New season"), Season(name=tr("New season")))
