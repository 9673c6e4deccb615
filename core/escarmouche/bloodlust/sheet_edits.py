"""Changes to a bearer that touch more than one field."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from escarmouche.bloodlust.character import MOST_MONEY, Bearer, Belonging, Campaign
from escarmouche.bloodlust.god_weapon import GodWeapon, Power, Weapon
from escarmouche.bloodlust.notions import CombatSkill
from escarmouche.bloodlust.sheet import GOVERNING
from escarmouche.common.language import tr
from escarmouche.common.text import fold
from escarmouche.common.values import replaced

H = TypeVar("H", Bearer, Campaign)


def with_powers(bearer: Bearer, powers: Iterable[Power]) -> Bearer:
    god = bearer.god_weapon
    return replace(bearer, god_weapon=god and replace(god, powers=tuple(powers)))


def with_use(bearer: Bearer, place: int) -> Bearer:
    """Only the uses of a power that has a limit are counted."""
    power = bearer.powers[place] if place < len(bearer.powers) else None
    if power is None or not power.uses:
        return bearer
    return with_powers(bearer, replaced(bearer.powers, place, replace(power, used=power.used + 1)))


def rested(god: GodWeapon) -> GodWeapon:
    return replace(god, powers=tuple(replace(each, used=0) for each in god.powers))


def on_a_new_day(bearer: Bearer) -> Bearer:
    god, former = bearer.god_weapon, tuple(map(rested, bearer.former_weapons))
    return replace(bearer, god_weapon=god and rested(god), former_weapons=former)


def healed(bearer: Bearer, life: int) -> Bearer:
    """The dead stay as they are. One who has lost no life has nothing left to bleed from."""
    lost = bearer.life_lost if bearer.dead else max(0, min(9_999, bearer.life_lost - life))
    return replace(bearer, life_lost=lost, haemorrhages=bearer.haemorrhages if lost else ())


def with_experience(bearer: Bearer, amount: int, *, to_weapon: bool) -> Bearer:
    def gained(held: int) -> int:
        return max(0, min(9_999, held + amount))

    if not to_weapon:
        return replace(bearer, experience=gained(bearer.experience))
    god = bearer.god_weapon
    return replace(bearer, god_weapon=god and replace(god, experience=gained(god.experience)))


def with_belonging(bearer: Bearer, new: Belonging) -> Bearer:
    for at, each in enumerate(bearer.gear):
        if (fold(each.name), each.note) == (fold(new.name), new.note):
            more = replace(each, count=min(9_999, each.count + new.count))
            return replace(bearer, gear=replaced(bearer.gear, at, more))
    return replace(bearer, gear=(*bearer.gear, new))


def without_ticks(bearer: Bearer) -> Bearer:
    skills = tuple(replace(each, ticked=False) for each in bearer.other_skills)
    return replace(bearer, ticks=(), other_skills=skills)


def with_weapons(bearer: Bearer, weapons: tuple[Weapon, ...]) -> Bearer:
    """The god-weapon follows its host through a renaming. With none, it takes the main weapon."""
    armed, god = replace(bearer, weapons=weapons), bearer.god_weapon
    if god is None or any(each.name == god.host for each in weapons):
        return armed
    names = [each.name for each in bearer.weapons]
    at = (
        names.index(god.host)
        if god.host in names and len(names) == len(weapons)
        else armed.main_weapon
    )
    return replace(armed, god_weapon=replace(god, host="" if at is None else weapons[at].name))


def with_tick(bearer: Bearer, skill: CombatSkill, is_ticked: bool) -> Bearer:
    """Its characteristic is ticked with it, and stays so while another of its skills is."""
    governing = GOVERNING[skill]
    others = tuple(each for each in bearer.ticks if each != skill)
    if is_ticked:
        return replace(bearer, ticks=tuple(dict.fromkeys((*others, skill, governing))))
    if any(key in others and its == governing for key, its in GOVERNING.items()):
        return replace(bearer, ticks=others)
    return replace(bearer, ticks=tuple(each for each in others if each != governing))


def news_of(before: Bearer, after: Bearer) -> Iterator[str]:
    """His death, and the experience that he or his god-weapon has gained."""
    if after.dead and not before.dead:
        yield tr("{name} is dead.", name=after.name)
    for old, new in ((before, after), (before.god_weapon, after.god_weapon)):
        if old and new and old.name == new.name and (gain := new.experience - old.experience) > 0:
            yield tr("{name} gains {count} XP", name=new.name, count=gain) + "."


def with_money(holder: H, amount: int) -> H:
    return replace(holder, money=max(-MOST_MONEY, min(MOST_MONEY, holder.money + amount)))
