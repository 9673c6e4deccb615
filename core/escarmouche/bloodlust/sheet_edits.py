"""Changes to a bearer that touch more than one field."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Power, Weapon
from escarmouche.bloodlust.notions import CombatSkill
from escarmouche.bloodlust.sheet import GOVERNING
from escarmouche.common.language import tr
from escarmouche.common.values import removed, replaced


def with_powers(bearer: Bearer, powers: Iterable[Power]) -> Bearer:
    god = bearer.god_weapon
    return replace(bearer, god_weapon=god and replace(god, powers=tuple(powers)))


def with_use(bearer: Bearer, place: int) -> Bearer:
    """Only the uses of a power that has a limit are counted."""
    power = bearer.powers[place] if place < len(bearer.powers) else None
    if power is None or not power.uses:
        return bearer
    return with_powers(bearer, replaced(bearer.powers, place, replace(power, used=power.used + 1)))


def on_a_new_day(bearer: Bearer) -> Bearer:
    return with_powers(bearer, (replace(each, used=0) for each in bearer.powers))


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


def without_god_weapon(bearer: Bearer) -> Bearer:
    """It stays on his sheet, among those that he could take up again."""
    former = (*bearer.former_weapons, *filter(None, [bearer.god_weapon]))
    return replace(bearer, god_weapon=None, former_weapons=former)


def with_former_weapon(bearer: Bearer, place: int) -> Bearer:
    bearer = without_god_weapon(bearer)
    former = bearer.former_weapons
    bearer = replace(bearer, god_weapon=former[place], former_weapons=removed(former, place))
    return with_weapons(bearer, bearer.weapons)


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
    """The experience that he or his god-weapon has gained."""
    for old, new in ((before, after), (before.god_weapon, after.god_weapon)):
        if old and new and old.name == new.name and (gain := new.experience - old.experience) > 0:
            yield tr("{name} gains {count} XP", name=new.name, count=gain) + "."
