"""What follows from a bearer. Each figure is a sum of named terms."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from escarmouche.bloodlust.catalogue import new_skill
from escarmouche.bloodlust.character import Bearer, Skill
from escarmouche.bloodlust.god_weapon import Combination, GodWeapon, Power, Weapon
from escarmouche.bloodlust.notions import Characteristic, CombatSkill, Desire, Tactic
from escarmouche.bloodlust.rolls import COLUMNS, LEAST_CHANCE
from escarmouche.bloodlust.terms import CHARACTERISTICS, OTHER_SKILLS, PARTS, SKILLS
from escarmouche.common.sums import Part, Parts, sum_of, total
from escarmouche.common.text import sum_text
from escarmouche.common.vocabulary import shipped_table

GOVERNING: dict[CombatSkill, Characteristic] = {
    "brutal": "fo",
    "normal": "ag",
    "quick": "ra",
    "feint": "pe",
    "parry": "ra",
    "dodge": "ra",
    "shooting": "pe",
}
TACTIC_INITIATIVE: dict[Tactic, int] = {"brutal": -5, "normal": 0, "quick": 5, "feint": 0}
TACTIC_COLUMNS: dict[Tactic, int] = {"brutal": 1, "normal": 0, "quick": -1, "feint": 0}
BEARERS_PROTECTION = 5
Range = Literal["short", "medium", "long", "maximum"]
# What each range adds to the chance, and to the column.
RANGE_MODIFIERS: dict[Range, tuple[int, int]] = {
    "short": (25, 0),
    "medium": (0, 0),
    "long": (-25, -1),
    "maximum": (-50, -2),
}


def part_name(code: str) -> str:
    if code in CHARACTERISTICS:
        return CHARACTERISTICS[code]
    return SKILLS[code].lower() if code in SKILLS else PARTS[code]


def parts_text(parts: Parts) -> str:
    return sum_text([(part_name(code), amount) for code, amount in parts])


def magic(bearer: Bearer, name: str) -> int:
    return sum(getattr(power, name) for power in bearer.powers_in_force)


def characteristic(bearer: Bearer, key: Characteristic) -> int:
    return bearer.characteristics[key] + sum(
        power.characteristics.get(key, 0) for power in bearer.powers_in_force
    )


def skill_modifier(value: int) -> int:
    """Nothing from 9 to 12, then 5 for each 2 points beyond, and never under −25."""
    if value > 12:
        return 5 * ((value - 11) // 2)
    return max(-25, -5 * ((10 - value) // 2)) if value < 9 else 0


def _at_least(bearer: Bearer, key: str, *parts: Part) -> Parts:
    floors = [power.least[key] for power in bearer.powers_in_force if key in power.least]
    return sum_of(*parts, ("uncontrolled", max([0, *(each - total(parts) for each in floors)])))


def skill(bearer: Bearer, key: CombatSkill, weapon: Weapon | None = None) -> Parts:
    return _at_least(
        bearer,
        key,
        (key, bearer.skills.get(key, 0)),
        (GOVERNING[key], skill_modifier(characteristic(bearer, GOVERNING[key]))),
        ("magic", sum(power.skills.get(key, 0) for power in bearer.powers_in_force)),
        ("weapon", weapon.bonuses.get(key, 0) if weapon else 0),
    )


def moons_modifier(state: int, key: str) -> int:
    """To a desire or a skill, in that state of the moons."""
    rows = shipped_table("bloodlust/moons.toml").get(key, ())
    return sum(row["amount"] for row in rows if state in row["states"])


def other_skill_parts(bearer: Bearer, held: Skill) -> Parts:
    key = OTHER_SKILLS.identify(held.name)
    return _at_least(
        bearer,
        key,
        ("base", held.value),
        (held.characteristic, skill_modifier(characteristic(bearer, held.characteristic))),
        ("magic", sum(power.other_skills.get(key, 0) for power in bearer.powers_in_force)),
        ("moons", moons_modifier(bearer.moons, key)),
    )


def other_skill(bearer: Bearer, held: Skill) -> int:
    return total(other_skill_parts(bearer, held))


def is_god_weapon(bearer: Bearer, weapon: Weapon | None) -> bool:
    """One that names no host lives in his main weapon."""
    if bearer.god_weapon is None or weapon is None:
        return False
    if any(each.name == bearer.god_weapon.host for each in bearer.weapons):
        return weapon.name == bearer.god_weapon.host
    return (
        bearer.main_weapon is not None
        and weapon == bearer.weapons[bearer.main_weapon]
        and "bare-handed" not in weapon.traits
    )


def weapon_powers(bearer: Bearer, weapon: Weapon | None) -> tuple[Power, ...]:
    """Those that act through a blow with this weapon."""
    return bearer.powers_in_force if is_god_weapon(bearer, weapon) else ()


def magic_columns(bearer: Bearer, weapon: Weapon) -> Part:
    return "magic", sum(power.damage for power in weapon_powers(bearer, weapon))


def resists_pain(bearer: Bearer) -> bool:
    return bearer.pain_resistance or bool(magic(bearer, "pain_resistance"))


def desire(bearer: Bearer, key: Desire) -> int:
    return (
        bearer.desires.get(key, 0) + weapons_desire(bearer, key) + moons_modifier(bearer.moons, key)
    )


def desire_from(god: GodWeapon | None, powers: Iterable[Power], key: Desire) -> int:
    return (god.desires.get(key, 0) if god else 0) + sum(
        each.desires.get(key, 0) for each in powers
    )


def weapons_desire(bearer: Bearer, key: Desire) -> int:
    return desire_from(bearer.god_weapon, bearer.powers_in_force, key)


def life_left(bearer: Bearer) -> int:
    return life(bearer) - bearer.life_lost


def all_other_skills(bearer: Bearer) -> tuple[Skill, ...]:
    """His own, then those that he has only through his god-weapon."""
    held = {OTHER_SKILLS.identify(each.name) for each in bearer.other_skills}
    given = (key for each in bearer.powers_in_force for key in (*each.other_skills, *each.least))
    lent = (key for key in dict.fromkeys(given) if key in OTHER_SKILLS and key not in held)
    return (*bearer.other_skills, *map(new_skill, lent))


def works_on(power: Power, other: Bearer) -> bool:
    if (limits := power.condition) is None:
        return True
    kinds = {"animal"} if other.animal else {"human", other.people}
    is_barred = limits.only_on and kinds.isdisjoint(limits.only_on)
    return kinds.isdisjoint(limits.not_on) and not is_barred


def facing(bearer: Bearer, other: Bearer) -> Bearer:
    """Without the powers whose condition spares that opponent."""
    god = bearer.god_weapon
    if god is None or all(works_on(each, other) for each in god.powers):
        return bearer
    idle = {each.name for each in god.powers if not works_on(each, other)}
    powers = (replace(each, dormant=True) if each.name in idle else each for each in god.powers)
    under = (each for each in bearer.under if each.name not in idle)
    return replace(bearer, god_weapon=replace(god, powers=tuple(powers)), under=tuple(under))


def combination(bearer: Bearer, weapon: Weapon | None) -> Combination:
    """The one that allows the most, among his own and those that this weapon gives."""
    given = (each.combination for each in weapon_powers(bearer, weapon) if each.combination)
    offered = [each for each in (bearer.combination, *given) if each != Combination()]
    return max(offered, key=lambda each: each.attacks + each.defences, default=Combination())


def repeats(bearer: Bearer, weapon: Weapon | None, key: CombatSkill) -> int:
    """How many of that attack or defence a multiple power allows in place of one."""
    powers = weapon_powers(bearer, weapon)
    return max([1, *(max(2 * (each.doubles == key), each.repeats.get(key, 0)) for each in powers)])


def life(bearer: Bearer) -> int:
    return 2 * characteristic(bearer, "en")


def initiative(bearer: Bearer) -> Parts:
    return sum_of(("ra", characteristic(bearer, "ra")), ("magic", magic(bearer, "initiative")))


def protection(bearer: Bearer) -> Parts:
    own = BEARERS_PROTECTION if bearer.god_weapon else 0
    return sum_of(
        ("armour", bearer.armour), ("god-weapon", own), ("magic", magic(bearer, "protection"))
    )


def own_might(god: GodWeapon | None, body: Weapon | None) -> Parts:
    """A god-weapon's Puissance: its host's value, and the cost of its powers."""
    cost = sum(power.cost for power in god.powers) if god else 0
    return sum_of(("weapon", body.value if body else 0), ("powers", cost))


def might(bearer: Bearer) -> Parts:
    host = bearer.god_weapon.host if bearer.god_weapon else ""
    return own_might(bearer.god_weapon, next((e for e in bearer.weapons if e.name == host), None))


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
        ("weapon", COLUMNS.index(weapon.column)),
        ("fo", shift),
        (tactic, TACTIC_COLUMNS[tactic]),
        magic_columns(bearer, weapon),
    )


def shot_chance(bearer: Bearer, weapon: Weapon, distance: Range) -> Parts:
    return sum_of(*skill(bearer, "shooting", weapon), ("range", RANGE_MODIFIERS[distance][0]))


def shot_column(bearer: Bearer, weapon: Weapon, distance: Range) -> Parts:
    return sum_of(
        ("weapon", COLUMNS.index(weapon.column)),
        ("range", RANGE_MODIFIERS[distance][1]),
        magic_columns(bearer, weapon),
    )


def power_column(bearer: Bearer, power: Power) -> Parts:
    """Of an offensive power's blow: its own column, or else the god-weapon's. Empty for none."""
    if power.kind != "offensive" or not (power.column or power.damage):
        return ()
    hosts = (each.column for each in bearer.weapons if is_god_weapon(bearer, each))
    return sum_of(
        ("weapon", COLUMNS.index(power.column or next(hosts, "A"))), ("magic", power.damage)
    )


def chance_of(bearer: Bearer, key: Characteristic | CombatSkill | Literal["control"]) -> Parts:
    match key:
        case "control":
            return (("control", control(bearer)),)
        case "fo" | "en" | "ag" | "ra" | "pe" | "vo":
            return ((f"{key}5", 5 * characteristic(bearer, key)),)
    return skill(bearer, key)
