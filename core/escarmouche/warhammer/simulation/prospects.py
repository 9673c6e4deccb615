"""What a fighter expects of a blow. It is judged on the sheets as the fight began."""

from typing import NamedTuple

from escarmouche.common.chances import mean
from escarmouche.common.errors import InputError
from escarmouche.warhammer.character.spell_terms import SpellTerms
from escarmouche.warhammer.fight.combat.attack import Defence
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.missiles import Band
from escarmouche.warhammer.odds.duel import BARE_HANDS, Duel, duel_odds
from escarmouche.warhammer.odds.spell import spell_odds


class Prospect(NamedTuple):
    hit: float
    wounds: float


class Prospects:
    """Copies of one creature share their figures."""

    def __init__(self, opening: State) -> None:
        self._opening = opening
        self._sheets = {label: each.character for label, each in opening.fighters.items()}
        self._first = {
            label: next(other for other, each in self._sheets.items() if each == sheet)
            for label, sheet in self._sheets.items()
        }
        self._known: dict[object, Prospect] = {}

    def of(
        self,
        attacker: str,
        weapon: int | None,
        target: str,
        defence: Defence | None = None,
        band: Band = "short",
    ) -> Prospect:
        key = self._first[attacker], weapon, self._first[target], defence, band
        if (known := self._known.get(key)) is None:
            place = BARE_HANDS if weapon is None else weapon
            duel = Duel(self._sheets[attacker], self._sheets[target], place, band, defence=defence)
            try:
                odds = duel_odds(duel)
                known = Prospect(float(odds.hit), float(mean(odds.wounds)))
            except InputError:  # he can use neither arm
                known = Prospect(0, 0)
            self._known[key] = known
        return known

    def of_spell(self, caster: str, terms: SpellTerms, target: str) -> Prospect:
        key = self._first[caster], terms.name, self._first[target]
        if (known := self._known.get(key)) is None:
            state = self._opening
            odds = spell_odds(state, state[caster], terms, state[target])
            known = self._known[key] = Prospect(float(odds.hit), float(mean(odds.wounds)))
        return known
