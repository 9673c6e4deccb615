"""The Alter'Rag list editor."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army, Rulings
from escarmouche.alterrag.lists.army_wide import army_groups, keeping_choices
from escarmouche.alterrag.lists.fingerprint import fingerprint
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.lists.supply import shortages
from escarmouche.alterrag.terms import ARMY_TYPES
from escarmouche.alterrag.tournament.checking import entered, judge_at
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, verbatim
from escarmouche.operations.alterrag import ListSources, faction_id_for
from escarmouche_gui.alterrag.lists.army_choices import ArmyChoices
from escarmouche_gui.alterrag.lists.bench_page import bench_page
from escarmouche_gui.alterrag.lists.formation_view import FormationPage
from escarmouche_gui.alterrag.lists.inspector import Inspector
from escarmouche_gui.alterrag.lists.list_commands import ListCommands
from escarmouche_gui.alterrag.lists.options_page import OptionsPage
from escarmouche_gui.alterrag.lists.profile_picker import ProfilePicker
from escarmouche_gui.alterrag.lists.questions import QuestionBar
from escarmouche_gui.alterrag.lists.standing import (
    LOOKS,
    LimitGauges,
    ProblemList,
    allies_field,
)
from escarmouche_gui.alterrag.lists.unit_tree import UnitTree
from escarmouche_gui.editing.editor import Editor, ruling_fields
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import (
    button,
    card,
    column,
    label,
    panel,
    row,
    scrolling,
    set_look,
    splitter,
    tool,
)
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.steps import Work


def _links(army: Army) -> tuple[str, ...]:
    return army.faction, army.faction_key, army.event, army.event_key


def _judged(army: Army, event: Event | None) -> Judgement:
    return judge_at(event, army) if event and not army.submitted else judge(army)


class ArmyEditor(Editor[Army]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self._faction_id = faction_id_for(store, self.document)
        self._ally = ""
        self._offered: dict[str, Profile] = {}
        self._load_faction()
        self.tree = UnitTree(self, lambda profile_id: self._offered[profile_id])
        self._unit_pages: list[Inspector | OptionsPage | FormationPage] = []
        self._rulings: Form | None = None
        self.picker = ProfilePicker(self._add, self.refresh)
        self.chooser = self.picker.chooser
        self.commands = ListCommands(
            self, lambda: self._supply.own, lambda: self.picker.owned(self._supply)
        )
        self.repair = button(tr("Repair…"), self._repair, "wrench-outline")
        self.make_legal = button(
            tr("Make it legal…"), self.commands.make_legal, "auto-fix", primary=True
        )
        self.spend = button(tr("Spend the rest…"), self.commands.spend, "cart-plus")
        self.gauges = LimitGauges()
        self.problems = ProblemList()
        self.verdict, self.questions = label(), QuestionBar(self)
        self.choices = ArmyChoices(self)
        self.update_button = button(tr("Update from the faction"), self._update_profiles, "update")
        events = Choice(options=self._event_names)
        self.terms = terms = self.form(
            [
                Field(
                    tr("Event"),
                    lambda army: self._sources.event_id or army.event,
                    self._entered,
                    events,
                    width=150,
                    applies=lambda _: len(self._event_names()) > 1,
                ),
                attribute(Army, "budget", tr("Budget (AP)"), Number(), width=84),
                allies_field(Army),
                attribute(Army, "army_type", tr("Army type"), Choice.of(ARMY_TYPES), width=170),
            ]
        )
        self.frozen_text = label("", "warning", wrap=True)
        self.frozen = panel(
            row(
                (self.frozen_text, 1), button(tr("Make a copy to edit"), self._thaw, "content-copy")
            )
        )
        units = card(
            row(
                label(tr("Units"), "heading"),
                self.update_button,
                None,
                *map(tool, self.tree.row_actions),
                spacing=4,
            ),
            (self.tree, 1),
            spacing=0,
        )
        mending = row(self.verdict, None, self.repair, self.make_legal, self.spend, spacing=4)
        problems = card(mending, self.questions, (self.problems, 1), margin=6, spacing=2)
        self._middle = splitter((units, 350), (problems, 186), grows=0, vertical=True)
        panes = splitter(
            (self._profiles_pane(), 270), (self._middle, 490), (self._side_pane(), 340), grows=1
        )
        self.setLayout(
            column(
                row(
                    (self.title(), 1),
                    self.choices,
                    terms,
                    column(None, self.commands.menu_button()),
                    spacing=12,
                ),
                self.frozen,
                self.gauges,
                (panes, 1),
                margin=10,
            )
        )
        for table in (self.tree, self.chooser.list):  # on a low screen, the page scrolls instead
            table.setMinimumHeight(120)
        self.first_focus = self.chooser
        self.problems.clicked.connect(self._select_culprit)
        self.problems.chosen.connect(self._repair)
        self.tree.selected.connect(self._enable_buttons)
        self.watch(self._show)
        self.watch_kind_in_sight(Faction, self._relink)
        self.watch_kind_in_sight(Event, self._relink)

    def _profiles_pane(self) -> QWidget:
        def factions() -> dict[str, str]:
            names = self._sources.names
            if self._sources.picked in names:
                return names
            return {"": tr("This list's own profiles"), **names}

        def allies() -> dict[str, str]:
            return {"": tr("None"), **{name: name for name in self._sources.others.values()}}

        def form(title: str, pick: Callable[[str, str], None], options: Choice) -> Form:
            return Form(pick, [Field[str](title, str, lambda _, key: key or "", options)])

        self.faction_form = form(tr("Faction"), self._pick_faction, Choice(options=factions))
        self.allies_form = form(tr("Allies from"), self._pick_ally, Choice(options=allies))
        self.chooser.rows.family = self.tree.rows.family
        self.chooser.list.selected.connect(self._enable_buttons)
        self.new_unit = button(tr("New unit"), lambda: self._add_current(joining=False))
        self.join = button(tr("Add to unit"), lambda: self._add_current(joining=True))
        return card(
            row((self.faction_form, 2), (self.allies_form, 1), spacing=4),
            (self.picker, 1),
            row(self.new_unit, self.join, spacing=4),
            margin=8,
        )

    def _side_pane(self) -> QWidget:
        def of_the_unit(kind: type[Inspector | OptionsPage | FormationPage]) -> QWidget:
            self._unit_pages.append(page := kind(self, self.tree))
            return page

        def rulings() -> QWidget:
            self._rulings = self.form(*([field] for field in ruling_fields("alterrag", Rulings)))
            self._rulings.setEnabled(self._sources.event is None)
            return scrolling(panel(column(self._rulings, None, margin=3)))

        def notes() -> QWidget:
            details = self.form(
                [attribute(Army, "player", tr("Player"))],
                [attribute(Army, "faction", tr("Faction, as printed"))],
            )
            return panel(column(details, (self.notes(), 1), margin=3))

        builders: dict[str, Callable[[], QWidget]] = {
            tr("Unit"): lambda: scrolling(panel(column(of_the_unit(Inspector), margin=3))),
            tr("Options"): lambda: of_the_unit(OptionsPage),
            tr("Ranks"): lambda: of_the_unit(FormationPage),
            tr("Bench"): lambda: bench_page(self),
            tr("Rulings"): rulings,
            tr("Notes"): notes,
        }
        self.pages = Pages(builders, padded=False)
        self.pages.tabBar().setStyleSheet("QTabBar::tab { padding-left: 5px; padding-right: 5px; }")
        self.pages.currentChanged.connect(self._refresh_unit_pages)
        self.pages.setMinimumWidth(270)
        return card(self.pages, margin=7)

    def _refresh_unit_pages(self) -> None:
        for page in self._unit_pages:
            page.refresh()

    def manual_page(self) -> str:
        return "alterrag-rules" if self.pages.title == tr("Rulings") else ""

    def edit(self, label: Message, document: Army, burst: object = None) -> None:
        if document.units != self.document.units:
            document = keeping_choices(self.document, document)
            document = editing.without_spare_profiles(document, self._supply.profiles)
        super().edit(label, document, burst)

    def _relink(self) -> None:
        if all(entry.id != self._faction_id for entry in self.store.entries_of(Faction)):
            self._faction_id = faction_id_for(self.store, self.document)
        self._load_faction()
        self.refresh()

    def _load_faction(self) -> None:
        self._sources = ListSources(self.store, self.document, self._faction_id, self._ally)
        self._supply, self._links = self._sources.supply, _links(self.document)
        self._groups = army_groups(self._supply.own)

    def _pick_ally(self, name: str, _: str) -> None:
        self._ally = name
        self._relink()

    def _pick_faction(self, faction_id: str, field_name: str) -> None:
        if faction := self._sources.faction(faction_id):
            army_type = self.document.army_type if self.document.units else faction.army_type
            linked = self.changed(
                faction=faction.name, faction_key=faction.key, army_type=army_type
            )
            self.edit_field(linked, field_name)
        self._faction_id = faction_id
        self._relink()

    def _show(self, army: Army) -> None:
        if _links(army) != self._links:
            self._faction_id = faction_id_for(self.store, army) or self._faction_id
            self._load_faction()
        judgement = _judged(army, self._sources.event)
        known = {} if self._sources.official else self._supply.profiles
        outdated = editing.outdated_profiles(army, known)
        remarks = dict.fromkeys(outdated, tr("differs from the faction"))
        if known:
            strangers = (each.id for each in army.profiles if each.id not in known)
            remarks |= dict.fromkeys(strangers, tr("not in this faction"))
        self._offered = self._supply.profiles | {each.id: each for each in army.profiles}
        self._show_terms(army, is_outdated=bool(outdated))
        self.tree.show_units(judgement, remarks)
        self._refresh_unit_pages()
        self.gauges.show_standing(judgement.standing)
        self.problems.show_judgement(judgement, shortages(judgement.units, self._supply.shelf))
        self._fold_problems(folded=not self.problems.rows.rowCount())
        self.choices.show_choices(army, self._groups or army_groups(army.profiles))
        self.questions.event_id = self._sources.event_id
        self.questions.show_questions(() if army.submitted else judgement.questions)
        self.repair.setVisible(bool(judgement.violations))
        self.make_legal.setVisible(bool(judgement.violations))
        self.spend.setVisible(judgement.is_legal and judgement.total < army.budget)
        self.verdict.setText(judgement.headline)
        set_look(self.verdict, LOOKS[judgement.status][1])
        self.faction_form.show_value(self._sources.picked)
        self.allies_form.show_value(self._ally if self._ally in self._supply.allies else "")
        self.picker.show_profiles(army, self._supply, self._ally, remarks)
        self._enable_buttons()

    def _fold_problems(self, *, folded: bool) -> None:
        """With nothing to list, the units get the room."""
        if folded != self.problems.isHidden():
            self.problems.setHidden(folded)
            self._middle.setSizes([350, 1 if folded else 186])

    def _enable_buttons(self) -> None:
        self.new_unit.setEnabled(self.chooser.current is not None)
        self.join.setEnabled(self.chooser.current is not None and bool(self.tree.selection.place))

    def _add(self, profile: Profile) -> None:
        place = self.tree.selection.place
        host = editing.host_for(self.document, profile, place[0] if place else None)
        if host is not None:
            self.tree.selection.select((host,))
        self._add_current(joining=host is not None)

    def _add_current(self, *, joining: bool) -> None:
        place, offer = self.tree.selection.place, self.chooser.current
        if offer and joining and place:
            self.tree.add_figure(offer.value, place[0])
        elif offer:
            self.tree.add_unit(offer.value)
        if self.pages.title not in (tr("Ranks"), tr("Options")):
            self.pages.setCurrentIndex(0)

    def _update_profiles(self) -> None:
        army, event = self.document, self._sources.event
        if not self._sources.official:
            army = editing.with_profiles_from(army, self._supply.profiles)
        self.attempt(verbatim(self.update_button.text()), entered(army, event) if event else army)

    def _event_names(self) -> dict[str, str]:
        """By id. An event that the library lacks stays on offer, under its name."""
        names = {"": tr("None")}
        if self.document.event and not self._sources.event_id:
            names[self.document.event] = self.document.event
        return names | self.store.names_of(Event)

    def _entered(self, army: Army, event_id: str | None) -> Army:
        if not event_id:
            return replace(army, event="", event_key="")
        event = self.store.document(Event, event_id)
        return entered(army, event) if event else army

    def _show_terms(self, army: Army, *, is_outdated: bool) -> None:
        """An event fixes the budget, the share of allies and the rulings."""
        event = self._sources.event
        self.terms.show_value(army)  # again, now that its event is found
        fixed = map(self.terms.control, (tr("Budget (AP)"), tr("Allies (%)")))
        for control in filter(None, (*fixed, self._rulings)):
            control.setEnabled(event is None)
        is_behind = event is not None and entered(army, event) != army
        self.update_button.setText(
            tr("Update from the event") if is_behind else tr("Update from the faction")
        )
        self.update_button.setVisible((is_behind or is_outdated) and not army.submitted)
        self.frozen.setVisible(army.submitted is not None)
        if army.submitted:
            text = tr(
                "Submitted on {date}, and frozen. Its fingerprint is {code}.",
                date=army.submitted,
                code=fingerprint(army),
            )
            self.frozen_text.setText(text)

    def _thaw(self) -> None:
        name = self.document.name.removesuffix(f" [{fingerprint(self.document)}]")
        with refusing(self):
            self.store.add_and_open(
                Message("Duplicate"),
                self.changed(name=tr("{name} (copy)", name=name), submitted=None),
            )

    def preview(self) -> bool:
        self.commands.preview()
        return True

    def _repair(self) -> None:
        """The selected problem, or else the first."""
        selected = [each.finding for each in self.problems.selection.values if each.is_violation]
        for finding in (*selected, *_judged(self.document, self._sources.event).violations)[:1]:
            self.commands.repair(finding)

    def _select_culprit(self) -> None:
        """Clicking again goes on to the next of the units involved."""
        for finding in (problem.finding for problem in self.problems.selection.values):
            if involved := finding.involved:
                current = next(iter(self.tree.selection.place), -1)
                later = [unit for unit in involved if unit > current] if current in involved else []
                unit = (later or involved)[0]
                lines = (each for each in finding.lines if each[0] == unit)
                self.tree.selection.select(next(lines, (unit,)))
                is_of_options = finding.code == "option-limit"
                self.pages.show_page(tr("Options") if is_of_options else tr("Unit"))


def prepare(store: Store, army: Army) -> Work[tuple[object, ...]]:
    """Real catalogues take long to read and to judge, the first time."""
    named = ((Faction, army.faction), (Event, army.event))
    for entry in [e for kind, name in named for e in store.entries_of(kind) if e.name == name][:2]:
        with suppress(InputError):  # the list opens without it
            yield from store.loading(entry.id)
    sources = ListSources(store, army, faction_id_for(store, army))
    yield lambda: (army_groups(sources.supply.own), _judged(army, sources.event))
    return ()


def start_list(store: Store, faction: Faction | None) -> None:
    army = Army(
        name=tr("New list"),
        faction=faction.name if faction else "",
        faction_key=faction.key if faction else "",
        budget=1000,
        army_type=faction.army_type if faction else "regimental",
        profiles=(),
        units=(),
    )
    store.add_and_open(Message("New Alter'Rag list"), army)


def create(store: Store, window: QWidget) -> None:
    """Start from the faction in view, else from the first of the library."""
    in_view = [each.document_id for each in window.findChildren(Editor) if each.isVisible()]
    ids = sorted(
        (entry.id for entry in store.entries_of(Faction)), key=lambda key: key not in in_view
    )
    start_list(store, store.document(Faction, ids[0]) if ids else None)
