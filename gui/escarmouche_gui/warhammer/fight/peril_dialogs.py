"""Hurting the selected fighters, and putting them under a condition of one's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QWidget

from escarmouche.common.distances import in_metres
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.damage import Formula
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.effects.effect import Effect
from escarmouche.warhammer.fight.actions import Affect, Hurt
from escarmouche.warhammer.fight.magic.influences import INVENTED, Influence
from escarmouche.warhammer.terms import PERILS, PROTECTIONS
from escarmouche_gui.editing.fields import Field, attribute, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number, Text
from escarmouche_gui.warhammer.effects_editor import EffectsDialog
from escarmouche_gui.warhammer.notations import DICE
from escarmouche_gui.widgets.basics import button, card, label, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

_MOST_NAMED = 6


def _victims(labels: tuple[str, ...]) -> str:
    return ", ".join(labels[:_MOST_NAMED]) + ("…" if len(labels) > _MOST_NAMED else "")


def _rule(action: Hurt) -> str:
    fire = tr(
        "D4 + 3, and each 4 may flare. The flammable take D4 more, and catch fire after 5 wounds."
    )
    return {
        "dice": tr("Each victim has a roll of his own. Wounds give criticals, as a blow's do."),
        "fall": tr("Twice the height, less a D6. Neither T nor armour counts."),
        "jump": tr("The height, less a D6. Neither T nor armour counts."),
        "fire": fire,
        "oil": tr("As fire, but anyone counts as flammable."),
        "poison": tr(
            "A test on T × 10 for each dose. Failures make him drowsy, then paralysed, then dead "
            "(assumed)."
        ),
    }[action.peril]


class HurtDialog(Dialog):
    """It opens on `last`, with the fighters who are now selected."""

    manual_page = "warhammer-perils"

    def __init__(self, parent: QWidget, last: Hurt, perform: Callable[[Hurt], object]) -> None:
        super().__init__(parent, tr("Damage"))
        self._action, self._perform = last, perform

        def field(name: str, title: str, input: Text, *perils: str) -> Field[Hurt]:
            return attribute(Hurt, name, title, input, applies=lambda each: each.peril in perils)

        self._form = Form(
            self._take,
            [
                attribute(Hurt, "peril", tr("Cause"), Choice.of(PERILS)),
                field("dice", tr("Dice"), DICE, "dice"),
                field(
                    "amount",
                    tr("Height in metres") if in_metres() else tr("Height in yards"),
                    Number(),
                    "fall",
                    "jump",
                ),
                field("amount", tr("Doses"), Number(), "poison"),
                (field("less", tr("Stopped by"), Choice.of(PROTECTIONS), "dice", "fire", "oil"), 2),
            ],
        )
        self._rule = label("", "muted", wrap=True)
        self.lay_out(
            label(_victims(last.fighters), "heading", wrap=True),
            (card(self._form, self._rule, None), 1),
            buttons=(
                None,
                self.cancel_button(),
                self.main_button(tr("Roll the dice"), self._finish, "dice-multiple"),
            ),
        )
        self.fit(520, 260)
        self._take(last, "")

    def _take(self, action: Hurt, _: str) -> None:
        self._action = action
        self._form.show_value(action)
        self._rule.setText(_rule(action))

    def _finish(self) -> None:
        self.accept()
        self._perform(self._action)


@dataclass(frozen=True, slots=True)
class Invention:
    name: str = ""
    rounds: str = ""
    note: str = ""
    effects: tuple[Effect, ...] = ()


class ConditionDialog(Dialog):
    manual_page = "warhammer-perils"

    def __init__(
        self, parent: QWidget, labels: tuple[str, ...], perform: Callable[[Affect], object]
    ) -> None:
        super().__init__(parent, tr("New condition"))
        self._labels, self._perform, self._made = labels, perform, Invention()
        hint = tr("A number or dice. Empty: until you lift it.")
        self._form = Form(
            self._take,
            [
                (setting("name", tr("Name"), Text()), 3),
                setting("rounds", tr("Rounds"), replace(DICE, kind=Formula), hint=hint),
            ],
            [setting("note", tr("Note"), Text())],
        )
        self._effects = label("", "muted", wrap=True)
        effects = row(button(tr("Effects…"), self._edit_effects, "flare"), (self._effects, 1))
        self.lay_out(
            label(_victims(labels), "heading", wrap=True),
            (card(self._form, effects, None), 1),
            buttons=(None, self.cancel_button(), self.main_button(tr("Apply"), self._finish)),
        )
        self.fit(480, 300)
        self._take(self._made, "")

    def _take(self, made: Invention, _: str) -> None:
        self._made = made
        self._form.show_value(made)
        self._effects.setText(described(made.effects) or tr("No other effect."))

    def _edit_effects(self) -> None:
        def put(effects: tuple[Effect, ...]) -> None:
            self._take(replace(self._made, effects=effects), "")

        EffectsDialog(
            self, self._made.name or self.windowTitle(), lambda: self._made.effects, put
        ).open()

    def _finish(self) -> None:
        made = self._made
        with refusing(self._form.control(tr("Name"))):
            if not made.name.strip():
                raise InputError(Message("This cannot be left empty."))
            laid = Influence(
                key=(INVENTED + made.name)[:200],
                name=Term(made.name),
                note=Term(made.note),
                effects=made.effects,
            )
            self.accept()
            self._perform(Affect(self._labels, laid, made.rounds))
