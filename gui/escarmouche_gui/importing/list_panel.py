"""The preview of a typed list or a roster, with the profile chosen for each line."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.lists.written import WrittenList
from escarmouche.common.language import tr
from escarmouche.common.text import sort_key
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import (
    ListSource,
)
from escarmouche.reports.alterrag.army_text import unit_text
from escarmouche.reports.alterrag.updates import standing_text
from escarmouche_gui.editing.fields import Field, attribute, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number, Text
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.importing.panels import Panel
from escarmouche_gui.widgets.basics import button, card, column, label, row, set_look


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
                source, target_id=key or "", written=structs.replace(source.written, matches={})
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
