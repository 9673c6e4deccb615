"""What follows from a bearer. Each figure is a sum of named terms."""

from escarmouche.bloodlust.character import (
    Bearer,
    Characteristic,
    CombatSkill,
    Desire,
    Skill,
    Tactic,
    Weapon,
)
from escarmouche.bloodlust.rolls import COLUMNS, LEAST_CHANCE
from escarmouche.bloodlust.terms import CHARACTERISTICS, PARTS, SKILLS
from escarmouche.common.sums import Parts, sum_of, total
from escarmouche.common.text import sum_text

GOVERNING: dict[CombatSkill, Characteristic] = {
    "brutal": "fo",
    "normal": "ag",
    "quick": "ra",
    "feint": "pe",
    "parry": "ra",
    "dodge": "ra",
    "shooting": "pe",
}
OTHER_SKILL_CHARACTERISTICS: dict[str, Characteristic] = {
    **dict.fromkeys(("acrobatics", "stealth", "riding", "seduction"), "ag"),
    **dict.fromkeys(("craft", "astronomy", "haggling", "spotting"), "pe"),
    **dict.fromkeys(("knowledge", "literacy", "medicine", "strategy", "tactics"), "vo"),
    **dict.fromkeys(("running", "swimming"), "en"),
    "command": "fo",
}
TACTIC_INITIATIVE: dict[Tactic, int] = {"brutal": -5, "normal": 0, "quick": 5, "feint": 0}
TACTIC_COLUMNS: dict[Tactic, int] = {"brutal": 1, "normal": 0, "quick": -1, "feint": 0}
BEARERS_PROTECTION = 5


def part_name(code: str) -> str:
    return (
        CHARACTERISTICS[code]
        if code in CHARACTERISTICS
        else SKILLS[code].lower()
        if code in SKILLS
        else PARTS[code]
    )


def parts_text(parts: Parts) -> str:
    return sum_text([(part_name(code), amount) for code, amount in parts])


def magic(bearer: Bearer, name: str) -> int:
    return sum(getattr(power, name) for power in bearer.powers)


def characteristic(bearer: Bearer, key: Characteristic) -> int:
    return bearer.characteristics[key] + sum(
        power.characteristics.get(key, 0) for power in bearer.powers
    )


def skill_modifier(value: int) -> int:
    """Nothing from 9 to 12, then 5 for each 2 points beyond, and never under −25."""
    if value > 12:
        return 5 * ((value - 11) // 2)
    return max(-25, -5 * ((10 - value) // 2)) if value < 9 else 0


def skill(bearer: Bearer, key: CombatSkill, weapon: Weapon | None = None) -> Parts:
    return sum_of(
        (key, bearer.skills.get(key, 0)),
        (GOVERNING[key], skill_modifier(characteristic(bearer, GOVERNING[key]))),
        ("magic", sum(power.skills.get(key, 0) for power in bearer.powers)),
        ("weapon", weapon.bonuses.get(key, 0) if weapon else 0),
    )


def other_skill(bearer: Bearer, held: Skill) -> int:
    return held.value + skill_modifier(characteristic(bearer, held.characteristic))


def desire(bearer: Bearer, key: Desire) -> int:
    return bearer.desires.get(key, 0) + (
        bearer.god_weapon.desires.get(key, 0) if bearer.god_weapon else 0
    )


def life(bearer: Bearer) -> int:
    return 2 * characteristic(bearer, "en")


def initiative(bearer: Bearer) -> Parts:
    return sum_of(("ra", characteristic(bearer, "ra")), ("magic", magic(bearer, "initiative")))


def protection(bearer: Bearer) -> Parts:
    own = BEARERS_PROTECTION if bearer.god_weapon else 0
    return sum_of(
        ("armour", bearer.armour), ("god-weapon", own), ("magic", magic(bearer, "protection"))
    )


def might(bearer: Bearer) -> Parts:
    """The god-weapon's Puissance: its host's value, and the cost of its powers."""
    host = bearer.god_weapon.host if bearer.god_weapon else ""
    return sum_of(
        ("weapon", next((each.value for each in bearer.weapons if each.name == host), 0)),
        ("powers", magic(bearer, "cost")),
    )


def control(bearer: Bearer) -> int:
    """5 × VO, less 10 at a Puissance of 100 and for each further 10."""
    penalty = 10 * max(0, (total(might(bearer)) - 90) // 10)
    return max(LEAST_CHANCE, 5 * characteristic(bearer, "vo") - penalty)


def power_rank(bearer: Bearer, kind: str | None) -> Parts:
    """Only utility powers add the magic bonus to initiative."""
    bonus = magic(bearer, "initiative") if kind == "utility" else 0
    return sum_of(
        ("ra", characteristic(bearer, "ra")), ("vo", characteristic(bearer, "vo")), ("magic", bonus)
    )


def attack_rank(bearer: Bearer, weapon: Weapon, tactic: Tactic) -> Parts:
    return sum_of(
        *initiative(bearer), ("weapon", weapon.initiative), (tactic, TACTIC_INITIATIVE[tactic])
    )


def strength_shift(strength: int) -> int:
    return -1 if strength <= 7 else 2 if strength >= 21 else 1 if strength >= 15 else 0


def attack_column(bearer: Bearer, weapon: Weapon, tactic: Tactic) -> Parts:
    """For an ordinary hit, counted from 0 for column A."""
    shift = strength_shift(characteristic(bearer, "fo"))
    return sum_of(
        ("weapon", COLUMNS.index(weapon.column)), ("fo", shift), (tactic, TACTIC_COLUMNS[tactic])
    )
