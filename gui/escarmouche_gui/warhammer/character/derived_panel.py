"""What the rules derive from a sheet. Each figure shows its arithmetic on hover."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import signed
from escarmouche.warhammer.character.resistance import ALL_HAZARDS, racial_bonus
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche.warhammer.character.wording import changes_text, marks_text
from escarmouche.warhammer.terms import HAZARDS
from escarmouche_gui.warhammer.character.body_figure import BodyFigure
from escarmouche_gui.warhammer.character.ladder import Ladder
from escarmouche_gui.widgets.basics import card, column, label, row, tip
from escarmouche_gui.widgets.gauge import Gauge, Stat


class DerivedPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.body = BodyFigure()
        self.ladder = Ladder()
        self.wounds = label("", "caption")
        self.load = Gauge(tr("Encumbrance"))
        self.penalties = label("", "bad", wrap=True)
        self.phases = Stat(tr("Attack phases"))
        self.opponents = Stat(tr("Opponents faced"))
        self.resistances = {hazard: Stat(HAZARDS[hazard]) for hazard in ALL_HAZARDS}
        self.warnings = label("", "warning", wrap=True)
        self.setLayout(
            column(
                (card((self.body, 1), self.load, self.penalties, title=tr("Armour")), 1),
                card(
                    self.wounds,
                    self.ladder,
                    row((self.phases, 3), (self.opponents, 2)),
                    row(*self.resistances.values()),
                    title=tr("Combat"),
                ),
                self.warnings,
            )
        )

    def show_sheet(self, sheet: Sheet) -> None:
        self.body.show_armour(sheet.armour)
        self.ladder.show_ladder(sheet.ladder, sheet.fifths_lost)
        self.wounds.setText(labelled(tr("Wounds left"), f"{sheet.wounds} / {sheet['w']}"))
        why = "\n".join(part.explanation for part in (sheet.load, sheet.capacity, sheet.overload))
        self.load.show_value(
            float(sheet.load.value),
            [sheet.capacity.value],
            number_text(sheet.load.value),
            tr("max. {most}", most=sheet.capacity.value),
            is_met=not sheet.overload.value,
            why=why,
        )
        self.penalties.setText(changes_text(sheet.overload_penalties))
        self.penalties.setToolTip(tip(sheet.overload.explanation))
        self.penalties.setVisible(sheet.overload.value > 0)
        phases = sheet.phases_with(sheet.weapon)
        bare = tr("{phases} without the weapon", phases=marks_text(sheet.phases.value))
        self.phases.show_value(
            marks_text(phases.value), phases.explanation, "" if phases == sheet.phases else bare
        )
        self.opponents.show_value(sheet.opponents.value, sheet.opponents.explanation)
        for hazard, test in sheet.resistances.items():
            bonus = racial_bonus(sheet.character.people, hazard)
            remark = tr("bonus {bonus}", bonus=signed(bonus)) if bonus else ""
            self.resistances[hazard].show_value(f"{test.value} %", test.explanation, remark)
        self.warnings.setText("\n".join(map(str, sheet.warnings())))
        self.warnings.setVisible(bool(self.warnings.text()))
