"""The spell that the selected fighter is about to cast."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.common.distances import distance_text
from escarmouche.common.language import tr
from escarmouche.common.values import Count
from escarmouche.warhammer.character.magic import as_shown, effect_text, range_text
from escarmouche.warhammer.character.spell_terms import SpellTerms
from escarmouche.warhammer.fight.actions import Cast
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.casting import cost_of, is_hostile, most_at_once, spell_of
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.widgets.basics import button, column, row, set_look


@dataclass(frozen=True, slots=True)
class _Choice:
    spell: str | None = None
    count: int = 1
    cost: int | None = None


class SpellControls(QWidget):
    """While a spell is picked, a click on a fighter casts it at him."""

    def __init__(
        self, changed: Callable[[], object], cast_on_himself: Callable[[], object]
    ) -> None:
        super().__init__()
        self._changed, self._choice = changed, _Choice()
        self._caster: Combatant | None = None
        spell: Field[_Choice] = Field(
            tr("Spell"),
            lambda each: each.spell,
            self._picked,
            Choice(options=self._spells),
            tip=lambda _: self._about(),
        )
        count = setting(
            "count",
            tr("At once"),
            Number(Annotated[int, Meta(ge=1, le=20)]),
            width=50,
            applies=lambda _: bool(self.terms and self.terms.spell.aim.per_level),
        )
        cost = setting(
            "cost",
            tr("MP"),
            Number(Count | None),
            width=44,
            applies=lambda each: each.spell is not None,
        )
        self.form = Form(self._take, [spell, count, replace(cost, get=self._cost)])
        self.himself = button(tr("On himself"), cast_on_himself)
        set_look(self.himself, "tight")
        self.setLayout(row((self.form, 1), column(None, self.himself), spacing=6))

    @property
    def terms(self) -> SpellTerms | None:
        place = self._choice.spell
        return None if place is None or self._caster is None else spell_of(self._caster, int(place))

    def _spells(self) -> dict[str, str]:
        known = enumerate(self._caster.character.spells if self._caster else ())
        return {"": tr("None"), **{str(at): as_shown(each).name for at, each in known}}

    def _picked(self, _: _Choice, place: str | None) -> _Choice:
        """As many at once as he can."""
        if place is None or self._caster is None:
            return _Choice()
        return _Choice(place, most_at_once(self._caster, spell_of(self._caster, int(place))))

    def _cost(self, choice: _Choice) -> int | None:
        return (
            cost_of(self.terms, choice.count) if choice.cost is None and self.terms else choice.cost
        )

    def _about(self) -> str:
        if self.terms is None:
            return ""
        shown = as_shown(self.terms.spell)
        return "\n".join(
            filter(None, (f"{range_text(shown.range)} · {shown.duration}", effect_text(shown)))
        )

    def _take(self, choice: _Choice, _: str) -> None:
        self._choice = choice
        self._show()
        self._changed()

    def forget(self) -> None:
        self._choice = _Choice()

    def show_caster(self, caster: Combatant) -> None:
        self._caster = caster
        self.setVisible(bool(caster.character.spells))
        self._show()

    def _show(self) -> None:
        self.form.show_value(self._choice)
        self.form.refresh()
        self.himself.setVisible(self.terms is not None and not is_hostile(self.terms))
        set_look(self.himself, "primary" if self.terms and self.terms.who == "caster" else "tight")

    def cast_at(self, target: str) -> Cast | None:
        choice = self._choice
        if choice.spell is None or self._caster is None:
            return None
        return Cast(self._caster.label, int(choice.spell), target, choice.count, choice.cost)

    def reaches(self, scale: float) -> dict[str, float]:
        """The circle to draw around him, in squares."""
        if (terms := self.terms) is None:
            return {}
        yards = terms.area / 2 if terms.who == "caster" else terms.yards
        return {f"{terms.name} {distance_text(yards)}": yards / scale} if yards else {}
