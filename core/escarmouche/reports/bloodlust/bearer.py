"""What follows from a Bloodlust bearer, and where a fight stands."""

from escarmouche.bloodlust import renown, sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Weapon
from escarmouche.bloodlust.notions import COMBAT_SKILLS, TACTICS, Tactic
from escarmouche.bloodlust.record import Fight, chronicle_of
from escarmouche.bloodlust.rolls import LEAST_CHANCE, column_at
from escarmouche.bloodlust.terms import RANGES
from escarmouche.common.sums import total
from escarmouche.common.text import with_minus


def attack_figures(bearer: Bearer, weapon: Weapon, tactic: Tactic) -> dict[str, object]:
    return {
        "rank": total(sheet.attack_rank(bearer, weapon, tactic)),
        "column": column_at(total(sheet.attack_column(bearer, weapon, tactic))),
    }


def chance_text(chance: int) -> str:
    return f"{max(LEAST_CHANCE, chance)}\u00a0%"


def attack_text(bearer: Bearer, weapon: Weapon, tactic: Tactic) -> str:
    """Its chance, rank and column: "45 % · 12 · F"."""
    figures = (
        chance_text(total(sheet.skill(bearer, tactic, weapon))),
        *attack_figures(bearer, weapon, tactic).values(),
    )
    return with_minus(" · ".join(map(str, figures)))


def shot_text(bearer: Bearer, weapon: Weapon, distance: sheet.Range) -> str:
    """Its chance, rank and column, as for a blow."""
    chance = total(sheet.shot_chance(bearer, weapon, distance))
    column = column_at(total(sheet.shot_column(bearer, weapon, distance)))
    return with_minus(f"{chance_text(chance)} · {sheet.characteristic(bearer, 'ra')} · {column}")


def range_text(weapon: Weapon, distance: sheet.Range) -> str:
    reach = dict(zip(sheet.RANGE_MODIFIERS, weapon.ranges, strict=False)).get(distance)
    return RANGES[distance] + (f" ({reach})" if reach else "")


def parry_text(bearer: Bearer, weapon: Weapon) -> str:
    return chance_text(total(sheet.skill(bearer, "parry", weapon)))


def facts(bearer: Bearer) -> dict[str, object]:
    return {
        "life": sheet.life(bearer),
        "initiative": total(sheet.initiative(bearer)),
        "protection": total(sheet.protection(bearer)),
        "prestige": total(renown.prestige(bearer)),
        "reputation": total(renown.reputation(bearer)),
        "skills": {key: total(sheet.skill(bearer, key)) for key in COMBAT_SKILLS},
        "attacks": {
            weapon.name: {tactic: attack_figures(bearer, weapon, tactic) for tactic in TACTICS[:3]}
            for weapon in bearer.weapons
            if not weapon.ranges
        },
    }


def fight_facts(fight: Fight) -> dict[str, object]:
    chronicle = chronicle_of(fight)
    state = chronicle.state
    fighters = {
        label: {"life": each.life, "flags": sorted(each.flags)}
        for label, each in state.fighters.items()
    }
    return {
        "round": state.round,
        "phase": state.phase,
        "fighters": fighters,
        "log": [line.text for line in chronicle.log],
    }
