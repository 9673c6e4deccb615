"""A panel for each kind of source: a table, an army list, or a document that is ready."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, get_args

from msgspec import structs
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from escarmouche.alterrag.legality import judge
from escarmouche.alterrag.profiles import Faction, Profile
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.written import WrittenList
from escarmouche.common.language import tr
from escarmouche.common.text import is_blank, shortened, sort_key
from escarmouche.common.values import Name, replaced
from escarmouche.exchange.intake import AffectedList, Outcome
from escarmouche.exchange.kinds import kind_of
from escarmouche.exchange.sources import (
    DocumentSource,
    ListSource,
    Row,
    Source,
    Subject,
    TableSource,
)
from escarmouche.exchange.tables.headers import layout_of, read_as
from escarmouche.reports.updates import entry_state, standing_text, tally
from escarmouche_gui.alterrag.comparison import unit_text
from escarmouche_gui.importing.previews import Cells, Preview
from escarmouche_gui.widgets.basics import button, card, column, label, row, set_look
from escarmouche_gui.widgets.fields import Field, attribute, setting
from escarmouche_gui.widgets.form import Form
from escarmouche_gui.widgets.inputs import Choice, Flag, Number, Text
from escarmouche_gui.widgets.model import Place, RowsModel
from escarmouche_gui.widgets.views import Table


def holds_profiles(source: Source) -> bool:
    if isinstance(source, DocumentSource):
        return isinstance(source.document, Faction)
    return isinstance(source, TableSource) and source.subject == "profiles"


def is_event(source: Source) -> bool:
    """Terms alone: a file that also holds a desk always makes a new event."""
    document = source.document if isinstance(source, DocumentSource) else None
    return isinstance(document, Event) and not document.players


class Panel(QWidget):
    """`change` takes the source with a choice corrected, and the panel is then shown again."""

    def __init__(self, change: Callable[[Source], object]) -> None:
        super().__init__()
        self.change = change
        self.source: Any = None
        self.factions: Mapping[str, Faction] = {}
        self.events: Mapping[str, str] = {}
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        self.source, self.factions = outcome.source, factions

    def faction_choice(self, none: str) -> Choice:
        return Choice(
            options=lambda: {"": none, **{key: each.name for key, each in self.factions.items()}}
        )


class DocumentPanel(Panel):
    def build(self) -> None:
        self.name, self.kind = label("", "heading", wrap=True), label("", "muted")
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(tr("Preview"))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setStyleSheet("font-family: monospace; font-size: 12px; border: none")
        is_an_update = setting(
            "faction",
            tr("Into"),
            Choice(options=self._events),
            applies=lambda _: len(self._events()) > 1,
        )
        self.form = Form(lambda source, _: self.change(source), [is_an_update])
        self.setLayout(column(self.form, (card(row((self.name, 1), self.kind), (self.text, 1)), 1)))

    def _events(self) -> dict[str, str]:
        """An event's newer terms may replace those of its namesake."""
        known = self.events.items() if is_event(self.source) else ()
        replacing = {key: tr("The terms of “{name}”", name=name) for key, name in known}
        return {"": tr("A new event"), **replacing}

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        super().show_outcome(outcome, factions)
        self.form.show_value(outcome.source)
        document = next(iter(outcome.documents.values()), None)
        self.name.setText(outcome.source.name)
        self.kind.setText(str(kind_of(document).label) if document else tr("Nothing to add"))
        lines = islice(kind_of(document).lines(document), 300) if document else ()
        self.text.setPlainText("\n".join(lines).strip())


@dataclass(frozen=True, slots=True)
class _Mapped:
    heading: str
    samples: str
    key: str


class TablePanel(Panel):
    def build(self) -> None:
        subjects = {key: str(layout_of(key).title) for key in get_args(Subject)}

        def is_update(source: Source) -> bool:
            return holds_profiles(source) and source.faction in self.factions

        def is_named(source: Source) -> bool:
            return (
                isinstance(source, TableSource) and holds_profiles(source) and not is_update(source)
            )

        self.form = Form(
            lambda source, _: self.change(source),
            [
                Field(
                    tr("Read as"),
                    lambda source: source.subject,
                    read_as,
                    Choice(options=subjects),
                    applies=lambda source: isinstance(source, TableSource),
                ),
                setting(
                    "faction",
                    tr("Into"),
                    self.faction_choice(tr("A new faction")),
                    applies=holds_profiles,
                ),
                setting("name", tr("Faction's name"), Text(Name), applies=is_named),
                setting("keep_by_hand", tr("Keep what I set by hand"), Flag(), applies=is_update),
                setting("remove_gone", tr("Remove those that are gone"), Flag(), applies=is_update),
            ],
        )
        meanings = Choice(options=self._meanings)
        self.mapping = Table(
            RowsModel(
                None,
                [
                    Field(
                        tr("Column"),
                        lambda each: each.heading,
                        bold=True,
                        detail=lambda each: each.samples,
                    ),
                    setting(
                        "key",
                        tr("Holds"),
                        meanings,
                        width=124,
                        tone=lambda each: "accent" if each.key else "warning",
                    ),
                ],
                self._map,
            ),
            tr("Columns"),
        )
        self._mapping_card = card((self.mapping, 1), margin=6)
        self._mapping_card.setFixedWidth(280)
        self.preview, self.cells, self.lists = Preview(), Cells(self._edit_row), self._lists()
        self.tally = label("", "muted")
        self.tabs = QTabWidget()
        self.tabs.addTab(self.preview, tr("Preview"))
        self.tabs.addTab(self.cells, tr("Cells"))
        self.tabs.addTab(self.lists, "")
        self.tabs.setCornerWidget(self.tally)
        self.setLayout(
            column(self.form, (row(self._mapping_card, (card(self.tabs, margin=6), 1)), 1))
        )

    def _meanings(self) -> dict[str, str]:
        layout = layout_of(getattr(self.source, "subject", "profiles"))
        return {"": tr("Left out"), **{key: layout.label(key) for key in layout.columns}}

    def _lists(self) -> Table:
        def accept(_: Place, accepted: frozenset[str], __: str) -> None:
            self.change(replace(self.source, accepted_lists=accepted))

        def toggled(row: tuple[AffectedList, bool], on: bool) -> frozenset[str]:
            others: frozenset[str] = self.source.accepted_lists - {row[0].id}
            return others | {row[0].id} if on else others

        def gone(row: tuple[AffectedList, bool]) -> str:
            names = ", ".join(row[0].gone)
            return names and tr("It keeps its own copy of: {names}", names=names)

        columns: list[Field[tuple[AffectedList, bool]]] = [
            Field(tr("Update"), lambda row: row[1], toggled, Flag(), width=84),
            Field(tr("List"), lambda row: row[0].before.name, bold=True, detail=gone),
            Field(tr("Now"), lambda row: standing_text(row[0].before), width=200),
            Field(
                tr("After"),
                lambda row: standing_text(row[0].after),
                width=200,
                tone=lambda row: "good" if judge(row[0].after).is_legal else "bad",
            ),
        ]
        return Table(
            RowsModel(None, columns, accept), tr("Lists concerned"), tr("No list is concerned.")
        )

    def _map(self, place: Place, mapped: _Mapped, _: str) -> None:
        """A meaning moves to the column that was just given it."""
        others = tuple("" if key == mapped.key else key for key in self.source.mapping)
        self.change(replace(self.source, mapping=replaced(others, place[0], mapped.key or "")))

    def _edit_row(self, number: int, edited: Row) -> None:
        self.change(replace(self.source, rows=replaced(self.source.rows, number, edited)))

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        super().show_outcome(outcome, factions)
        source = outcome.source
        self.form.show_value(source)
        self._mapping_card.setVisible(isinstance(source, TableSource))
        self.tabs.setTabVisible(1, isinstance(source, TableSource))
        if isinstance(source, TableSource):
            self.mapping.rows.set_rows(
                [
                    _Mapped(heading, _samples(source, at), source.mapping[at])
                    for at, heading in enumerate(source.headings)
                ]
            )
            self.cells.show_source(source)
        self.preview.show_outcome(outcome, getattr(source, "subject", "profiles"))
        states: list[str] = [each.state for each in outcome.revisions] or [
            entry_state(*each) for each in outcome.entries
        ]
        self.tally.setText(tally(states))
        self.tabs.setTabText(2, tr("Lists concerned ({count})", count=len(outcome.lists)))
        self.tabs.setTabVisible(2, bool(outcome.faction))
        self.lists.rows.set_rows(
            [(each, each.id in source.accepted_lists) for each in outcome.lists]
        )


def _samples(source: TableSource, at: int) -> str:
    cells = (row.cells[at] for row in source.rows if row.included and not is_blank(row.cells[at]))
    return shortened(" · ".join(islice(cells, 3)), 24)


@dataclass(frozen=True, slots=True)
class _Name:
    typed: str
    profile: str
    near: tuple[Profile, ...]


def _written(name: str, title: str, input: Text, **options: Any) -> Field[ListSource]:
    return attribute(WrittenList, name, title, input, **options).through(
        lambda source: source.written, lambda source, written: replace(source, written=written)
    )


class ListPanel(Panel):
    def build(self) -> None:
        self._faction = ""
        self._names: list[_Name] = []
        faction: Field[ListSource] = Field(
            tr("Profiles from"),
            lambda _: self._faction,
            lambda source, key: replace(
                source, faction=key or "", written=structs.replace(source.written, matches={})
            ),
            self.faction_choice(tr("This list's own profiles")),
        )
        self.form = Form(
            lambda source, _: self.change(source),
            [
                _written("name", tr("Name"), Text()),
                faction,
                _written("budget", tr("Budget (AP)"), Number(), width=90),
            ],
        )

        def offered(name: _Name) -> str:
            names = ", ".join(card.name for card in name.near)
            return names and tr("Did you mean {names}?", names=names)

        columns: list[Field[_Name]] = [
            Field(
                tr("In the list"),
                lambda name: name.typed,
                detail=offered,
                glyph=lambda name: "check" if name.profile else "help-circle-outline",
                tone=lambda name: "text" if name.profile else "warning",
            ),
            setting(
                "profile",
                tr("Profile"),
                Choice(options=self._profiles),
                tone=lambda name: "accent" if name.profile else "warning",
            ),
        ]
        self.names = Table(
            RowsModel(None, columns, lambda _, name, __: self._match({name.typed: name.profile})),
            tr("Names"),
        )
        self.accept = button(tr("Accept the suggestions"), self._accept, "check-all")
        unit: Field[tuple[str, str]] = Field(
            "", lambda texts: texts[0], bold=True, detail=lambda texts: texts[1]
        )
        self.units = Table(RowsModel(None, [unit]), tr("Units"), tr("No unit."), headed=False)
        self.standing = label()
        names = card((self.names, 1), row(None, self.accept), margin=6)
        units = card(
            row(label(tr("Units"), "heading"), None, self.standing), (self.units, 1), margin=6
        )
        self.setLayout(column(self.form, (row((names, 1), (units, 1)), 1)))

    def _profiles(self) -> dict[str, str]:
        """Those that were offered come first."""
        faction = self.factions.get(self._faction)
        cards = sorted(faction.profiles if faction else (), key=lambda card: sort_key(card.name))
        near = [card for name in self._names for card in name.near]
        return {
            "": tr("As it is written"),
            **{card.id: f"{card.name} ({card.cost})" for card in (*near, *cards)},
        }

    def _match(self, matches: dict[str, str]) -> None:
        chosen = {typed: key or "" for typed, key in matches.items()}
        written = self.source.written
        self.change(
            replace(self.source, written=structs.replace(written, matches=written.matches | chosen))
        )

    def _accept(self) -> None:
        self._match({name.typed: name.near[0].id for name in self._names if name.near})

    def show_outcome(self, outcome: Outcome, factions: Mapping[str, Faction]) -> None:
        super().show_outcome(outcome, factions)
        draft, self._faction = outcome.draft, outcome.faction
        assert draft is not None
        self._names = [
            _Name(typed, card.id if card else "", () if card else tuple(draft.unmatched[typed]))
            for typed, card in draft.names.items()
        ]
        self.form.show_value(self.source)
        self.names.rows.set_rows(self._names)
        self.accept.setEnabled(any(name.near for name in self._names))
        judgement = judge(draft.army)
        self.units.rows.set_rows(list(map(unit_text, judgement.units)))
        self.standing.setText(standing_text(draft.army))
        set_look(self.standing, "good" if judgement.is_legal else "warning")


def panel_type(source: Source) -> type[Panel]:
    if isinstance(source, ListSource):
        return ListPanel
    return (
        TablePanel if isinstance(source, TableSource) or holds_profiles(source) else DocumentPanel
    )
