"""Wounds, lasting injuries, insanity and fate."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.common.values import Modifier, Name
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.entry_wording import handicap_text, injury_details
from escarmouche.warhammer.character.healing_and_buying import healed
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.injuries import Injury, critical_id, injuries_from
from escarmouche.warhammer.locations import ALL_LOCATIONS
from escarmouche.warhammer.terms import LOCATIONS, STATUSES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Listed, Number, Text
from escarmouche_gui.editing.table_page import term_field
from escarmouche_gui.warhammer.character.healing_dialog import HealingDialog
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.notations import handicap_fields
from escarmouche_gui.widgets.basics import button, column, row


def _offer(name: str, injuries: tuple[Injury, ...]) -> Offer:
    return Offer(
        injuries, name, ", ".join(filter(None, (handicap_text(each.handicap) for each in injuries)))
    )


class HealthPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._editor = editor
        wounds: Field[Character] = Field(
            tr("Wounds left"),
            lambda character: derive(character).wounds,
            lambda character, left: healed(character, left - derive(character).wounds),
            Number(Modifier),
        )
        figures = editor.form(
            [
                wounds,
                attribute(Character, "fate", tr("Fate points"), Number()),
                attribute(Character, "insanity", tr("Insanity points"), Number()),
                (
                    attribute(
                        Character,
                        "disorders",
                        tr("Disorders"),
                        Listed(),
                        hint=tr("Separate with semicolons."),
                    ),
                    3,
                ),
                attribute(Character, "dead", STATUSES["dead"], width=70),
            ]
        )
        heal = button(tr("Heal…"), lambda: HealingDialog(editor).open(), "bandage")
        self.chooser = Chooser(
            tr("Find a critical or name an injury"),
            self._add,
            typed=lambda name: (Injury(name=Term(name)),),
        )
        treated = attribute(
            Injury,
            "treated",
            tr("Treated"),
            width=60,
            applies=lambda each: not each.permanent or each.leaves is not None,
        )
        self.table = editor.list_editor(
            "injuries",
            tr("Injuries"),
            [
                term_field(
                    "name",
                    tr("Injuries"),
                    Text(Name),
                    detail=injury_details,
                    tone=lambda each: "bad" if each.hampers else "muted",
                ),
                attribute(Injury, "permanent", tr("For good"), width=70),
                treated,
            ],
            tr("No lasting injury. Pick a critical on the left, such as “leg 5”."),
        )
        self.details = self.table.details(
            [field.within("handicap") for field in handicap_fields(tr("Changes to scores"))],
        )
        injuries = row(
            self.chooser.pane(270), (column((self.table, 1), self.table.bar(), spacing=2), 1)
        )
        self.setLayout(column(row((figures, 1), column(None, heal)), (injuries, 1), self.details))
        self.chooser.feed(self.table.rows)
        editor.watch_kind(UserTables, self._offer)

    def _offer(self) -> None:
        criticals, offers = tables_of(self._editor.store).criticals, []
        for location in ALL_LOCATIONS:
            for number in range(1, 17):
                critical = criticals[critical_id(location, number)]
                name = f"{LOCATIONS[location]} {number} · {critical.name}"
                passed = injuries_from(critical, location)
                failed = injuries_from(critical, location, failed_test=True)
                if passed and critical.effects.fate != "dead":
                    offers.append(_offer(name, passed))
                if failed != passed:
                    offers.append(_offer(tr("{name}, test failed", name=name), failed))
        self.chooser.offer(offers)

    def _add(self, injuries: tuple[Injury, ...]) -> None:
        character = self._editor.document
        self._editor.edit(
            Message("Add {name}", name=injuries[0].name),
            self._editor.changed(injuries=(*character.injuries, *injuries)),
        )
        self.table.selection.select((len(character.injuries),))
