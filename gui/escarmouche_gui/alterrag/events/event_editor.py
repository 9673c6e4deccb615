"""An event: its terms, its official profiles, the desk, and the day itself."""

from collections.abc import Sequence
from functools import partial, reduce
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists.army import Rulings
from escarmouche.alterrag.terms import DAY
from escarmouche.alterrag.tournament.desk import with_registrations
from escarmouche.alterrag.tournament.event import (
    Event,
    keeping_ids,
    new_list,
    with_faction,
    with_profiles,
)
from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, some_of, tr, tr_count
from escarmouche.common.values import fresh_key
from escarmouche.exchange.files import exchange_file, safe_stem
from escarmouche.exchange.recognition import sources_in
from escarmouche.exchange.sources import DocumentSource
from escarmouche.exchange.submissions import is_another_document
from escarmouche.reports.alterrag.event import event_limits
from escarmouche_gui.alterrag.events.check_in_page import CheckInPage
from escarmouche_gui.alterrag.events.checker import Checker
from escarmouche_gui.alterrag.events.desk_page import DeskPage
from escarmouche_gui.alterrag.events.outputs import preview_players
from escarmouche_gui.alterrag.events.programme_panel import programme_panel
from escarmouche_gui.alterrag.events.room_window import RoomWindow
from escarmouche_gui.alterrag.events.rounds_page import RoundsPage
from escarmouche_gui.alterrag.events.standings_page import StandingsPage
from escarmouche_gui.alterrag.lists.profile_fields import profile_fields
from escarmouche_gui.alterrag.lists.standing import allies_field
from escarmouche_gui.alterrag.search_box import search_box
from escarmouche_gui.editing.chooser import choose_several
from escarmouche_gui.editing.editor import Editor, ruling_fields
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import OPTIONAL_DATE, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import (
    action,
    button,
    card,
    column,
    label,
    menu_button,
    panel,
    row,
    scrolling,
)
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.gauge import Stat
from escarmouche_gui.widgets.pages import Pages


class EventEditor(Editor[Event]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        terms = self.form(
            [
                attribute(Event, "date", tr("Date"), OPTIONAL_DATE, width=104, hint="2027-03-21"),
                attribute(Event, "budget", tr("Budget (AP)"), Number(), width=84),
                allies_field(Event),
            ]
        )
        terms.control(tr("Date")).setProperty("placeholderText", tr("YYYY-MM-DD"))
        self.share = button(tr("File for the players…"), self.export_terms, "tray-arrow-up")
        build = button(tr("Build a list"), self.start_list, "flag-variant", primary=True)
        self.room: RoomWindow | None = None
        verdicts = Checker(self)
        self.pages = Pages(
            {
                tr("Terms"): self._terms,
                tr("Official profiles"): self._profiles,
                tr("Desk"): partial(DeskPage, self, verdicts),
                tr("Check-in"): partial(CheckInPage, self, verdicts),
                DAY["rounds"]: lambda: RoundsPage(
                    self, button(tr("Room screen"), self.open_room, "monitor")
                ),
                tr("Standings"): partial(StandingsPage, self),
            }
        )
        header = row((self.title(), 1), terms, column(None, row(self.share, build)), spacing=12)
        self.setLayout(column(header, (self.pages, 1), margin=10, spacing=2))
        if self.document.players:
            self.pages.show_page(DAY["rounds"] if self.document.rounds else tr("Desk"))

    def edit(self, label: Message, document: Event, burst: object = None) -> None:
        super().edit(label, keeping_ids(self.document, document), burst)

    def manual_page(self) -> str:
        is_of_the_day = isinstance(self.pages.page, CheckInPage | RoundsPage | StandingsPage)
        return "alterrag-day" if is_of_the_day else ""

    def open_room(self) -> None:
        self.room = self.room or RoomWindow(self)
        self.room.open()

    def _terms(self) -> QWidget:
        stats = [Stat(str(limit.label)) for limit in event_limits(self.changed(allies=0))]

        def show(event: Event) -> None:
            stats[-1].setHidden(event.allies is None)
            for stat, limit in zip(stats, event_limits(event), strict=False):
                stat.show_value(limit.bounds, str(limit.rule))

        self.watch(show)
        rulings = self.form(*([field] for field in ruling_fields("alterrag", Rulings)))
        notes = self.prose(
            "notes",
            tr("Notes"),
            tr("Place, times, prizes… The players get these notes with the file."),
        )
        left = card((scrolling(panel(column(rulings, None))), 1), title=tr("Rulings"))
        right = card((notes, 1), title=tr("Notes"))
        cards = row(
            (left, 1), (card((programme_panel(self), 1), title=tr("Programme")), 1), (right, 1)
        )
        return panel(column(card(row(*stats, spacing=18)), (cards, 1)))

    def _profiles(self) -> QWidget:
        fields, owners = profile_fields(), dict[str, str]()
        faction: Field[Profile] = Field(
            tr("Faction"), lambda each: owners.get(each.id, ""), width=130, tone=lambda _: "muted"
        )
        table = ListEditor(
            tr("Official profiles"),
            [
                fields["name"],
                faction,
                *(fields[key] for key in ("cost", *CARD_FIELDS, "status", "size", "role")),
            ],
            lambda gesture, profiles: self.edit(gesture, with_profiles(self.document, profiles)),
            tr(
                "With no official profile, each list is judged with its own. Add the factions "
                "that may be played."
            ),
            searched=lambda each: f"{each.name} {owners.get(each.id, '')}",
        )
        table.stretch_column(0)
        search = search_box(table, tr("Search the profiles"))
        count = label("", "muted")

        def take(keys: list[str]) -> None:
            chosen = list(filter(None, (self.store.document(Faction, key) for key in keys)))
            gesture = Message("Add “{text}”", text=some_of([each.name for each in chosen], 4))
            self.attempt(gesture, reduce(with_faction, chosen, self.document))

        def take_several() -> None:
            names = self.store.names_of(Faction)
            choose_several(self, tr("Factions"), names, take)

        def offer(menu: QMenu) -> None:
            for entry in self.store.entries_of(Faction):
                action(menu, entry.name, partial(take, [entry.id]), "cards-outline")
            if len(menu.actions()) > 1:
                menu.addSeparator()
                action(menu, tr("Several at once…"), take_several)

        def show(event: Event) -> None:
            owners.clear()
            owners.update((key, each.name) for each in event.factions for key in each.profiles)
            table.show_items(event.profiles)
            count.setText(tr_count("{count} profile", "{count} profiles", len(event.profiles)))

        self.watch(show)
        add = menu_button(tr("Add or refresh a faction"), offer, "plus")
        self.watch_kind(Faction, lambda: add.setEnabled(bool(self.store.entries_of(Faction))))
        return card(table.bar(search, add, count), (table, 1))

    def export_terms(self) -> None:
        """Without the desk, which holds the other players' lists."""
        name = f"{safe_stem(self.document.name)}.json"
        with refusing(self.share):
            if path := dialogs.ask_save_path(self, tr("Export"), name, "Escarmouche (*.json)"):
                self.store.write_out(path, lambda: exchange_file(players_copy(self.document).terms))

    def start_list(self) -> None:
        with refusing(self):
            self.store.add_and_open(Message("New Alter'Rag list"), new_list(self.document))

    def take_files(self, paths: Sequence[Path]) -> bool:
        if all(path.suffix.lower() == ".gip" for path in paths):
            self._register(paths)
            return True
        if all(map(is_another_document, paths)):
            return False
        if isinstance(page := self.pages.page, DeskPage):
            page.receive(paths)
        return isinstance(page, DeskPage)

    def _register(self, paths: Sequence[Path]) -> None:
        event = self.document
        with refusing(self.pages):
            for source in (each for path in paths for each in sources_in(path)):
                if not isinstance(source, DocumentSource) or not isinstance(source.document, Event):
                    raise InputError(Message("This is not a T3 file."), source.origin)
                event = with_registrations(event, source.document)
            self.edit(Message("Add players"), event)
            self.pages.show_page(tr("Check-in"))

    def preview(self) -> bool:
        page = self.pages.page
        if isinstance(page, DeskPage):
            preview_players(self, booklet=True)
        elif isinstance(page, StandingsPage) or (
            isinstance(page, RoundsPage) and self.document.rounds
        ):
            page.preview()
        else:
            from escarmouche_gui.widgets.preview import preview_documents

            preview_documents(self, [self.document.terms])
        return True


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(
        Message("New event"), Event(name=tr("New event"), key=fresh_key(), budget=1000)
    )
