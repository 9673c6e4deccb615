"""The map of careers: where this one leads, and the cheapest path to any other."""

import uuid
from collections.abc import Iterator

from PySide6.QtCore import QTimer

from escarmouche.common.language import labelled, tr
from escarmouche.common.text import shortened
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.career_paths import (
    CareerMap,
    Exit,
    cost_to_finish,
    step_costs,
)
from escarmouche.warhammer.character.career_wording import career_doubts, career_kind, career_lists
from escarmouche.warhammer.character.careers import admits, balance, is_exit
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.wording import changes_text
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.content.grants import Grant
from escarmouche.warhammer.terms import PROVISOS
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.warhammer.character.career_map import MapView, Node
from escarmouche_gui.warhammer.character.career_offer import CareerOffer
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, card, label, literal, row, scrolling
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.facts import Facts


class CareerDialog(Dialog):
    """`path` holds the careers after the current one, up to the one that is looked at."""

    manual_page = "warhammer-careers"

    def __init__(self, editor: Editor[Character]) -> None:
        self._character = editor.document
        self._current = current = self._character.career
        super().__init__(editor, tr("Career map") if current else tr("First career"))
        self._editor, self._tables = editor, tables_of(editor.store)
        self._chart = CareerMap(self._tables)
        self.path: list[Career] = []
        self._is_cut_off = False
        self.chooser = Chooser(
            tr("Find or name a career"),
            lambda _: self._enter(0),
            typed=lambda name: Career(id=uuid.uuid4().hex[:12], name=Term(name)),
        )
        self.map = MapView()
        self._area = scrolling(self.map)
        self.name, self.facts = label("", "heading", wrap=True), Facts()
        self.cost, self.warnings = label(wrap=True), label("", "warning", wrap=True)
        left = card((self.chooser, 1))
        right = card(self.name, (scrolling(self.facts), 1), self.warnings)
        left.setFixedWidth(230)
        right.setFixedWidth(262)
        self.straight = button(tr("Go straight there…"), lambda: self._enter(-1))
        self.enter = self.main_button("", lambda: self._enter(0))
        self.enter.setDefault(False)  # Enter in the search box already does it
        self.lay_out(
            (row(left, (card((self._area, 1), self.cost), 1), right, spacing=6), 1),
            buttons=(None, self.cancel_button(), self.straight, self.enter),
        )
        self.fit(1330, 680)
        packs = self._tables.pack_names("careers")
        self.chooser.offer([self._offer(each, packs) for each in self._tables.careers.values()])
        if current:
            self.chooser.list.selection.select()
        self.chooser.list.selected.connect(self._aim)
        self.chooser.search.textChanged.connect(self._aim)
        self.map.picked.connect(self._pick)
        self._aim()
        self._show()

    def _offer(self, career: Career, packs: dict[str, str]) -> Offer:
        leads_there = self._current is not None and is_exit(self._current, career)
        detail = career_kind(career) + (f" · {tr('exit')}" if leads_there else "")
        return Offer(career, str(career.name), detail, pack=packs.get(career.key, ""))

    def _aim(self) -> None:
        if (offer := self.chooser.current) is None:
            return
        character, goal = self._character, offer.value
        path: list[Career] | None = [goal]
        if self._current and not offer.is_typed:
            path = self._chart.cheapest_path(
                self._current, character.career_class, character.people, goal
            )
        self.path, self._is_cut_off = [goal] if path is None else path, path is None
        self._show()

    def _pick(self, column: int, career: Career) -> None:
        kept = column - bool(self._current)
        self.path = [*self.path[:kept], career] if kept >= 0 else []
        self._is_cut_off = self._is_cut_off and kept > 0
        self._show()

    def _costs(self, path: list[Career]) -> list[int]:
        if self._current:
            return step_costs(self._character.career_class, path)
        return [0, *step_costs(path[0].career_class, path[1:])] if path else []

    def _node(self, way: Exit, before: list[Career], chosen: Career | None) -> Node:
        if (career := way.career) is None:
            return Node(None, way.text, tr("not in the tables"))
        cost = tr("{amount} XP", amount=self._costs([*before, career])[-1])
        condition = "" if way.line.is_met_by(self._character.people) else PROVISOS[way.line.only]
        if not admits(career, self._character.people):
            condition = PROVISOS[career.races[0]]
        detail = " · ".join(filter(None, (cost, condition)))
        return Node(
            career, str(career.name), detail, chosen is not None and chosen.key == career.key
        )

    def _columns(self) -> Iterator[list[Node]]:
        chain = [*filter(None, [self._current]), *self.path]
        if chain:
            first = tr("Current career") if self._current else tr("First career")
            yield [Node(chain[0], str(chain[0].name), first, is_chosen=True)]
        for at, career in enumerate(chain):
            chosen = next(iter(chain[at + 1 :]), None)
            ways = self._chart.exits(career)
            if chosen and all(
                each.career is None or each.career.key != chosen.key for each in ways
            ):
                ways.insert(0, Exit(chosen.key, chosen, Grant(())))
            before = chain[bool(self._current) : at + 1]
            yield [self._node(each, before, chosen) for each in ways]

    def _cost_text(self) -> str:
        character, path = self._character, self.path
        if not path:
            return tr("Click a career to follow it, or pick one on the left for the cheapest path.")
        if not self._current and len(path) == 1:
            return tr("The first career is free, with its skills, its trappings and one advance.")
        route = " → ".join(str(each.name) for each in path)
        lines = [
            labelled(route, tr("{amount} XP", amount=sum(self._costs(path)))),
            tr("The character has {balance} XP.", balance=balance(character)),
        ]
        left = [*filter(None, [self._current]), *path[:-1]]
        if more := cost_to_finish(character, left, self._tables):
            lines[1] += " " + tr(
                "Finishing each career first would take {amount} XP more.", amount=more
            )
        return "\n".join(lines)

    def _show(self) -> None:
        if (career := self.path[-1] if self.path else self._current) is None:
            return
        self.map.show_columns(list(self._columns()))
        QTimer.singleShot(0, self, lambda: self._area.ensureWidgetVisible(self.map.last_button))
        self.name.setText(str(career.name))
        scheme = (tr("Scheme"), changes_text(career.scheme))
        self.facts.show_facts(
            [(tr("Class"), career_kind(career)), scheme, *career_lists(career, self._tables)]
        )
        self.cost.setText(self._cost_text())
        warnings = [*map(str, career_doubts(career, self._tables))]
        if self._is_cut_off:
            warnings.append(tr("No path of exits leads there for this character."))
        self.warnings.setText("\n".join(warnings[:6]))
        self.warnings.setVisible(bool(warnings))
        first = shortened(str(self.path[0].name), 40) if self.path else ""
        self.enter.setText(
            literal(tr("Enter: {name}…", name=first) if first else tr("Enter a career…"))
        )
        self.enter.setEnabled(bool(self.path))
        self.straight.setVisible(len(self.path) > 1)

    def _enter(self, step: int) -> None:
        if self.path:
            self.accept()
            CareerOffer(self._editor, self.path[step]).open()
