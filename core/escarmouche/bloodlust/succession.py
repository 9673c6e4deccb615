"""How a god-weapon leaves one bearer and comes to the next, with the weapon that it lives in."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.bloodlust.catalogue import kind_of_fighter, people_name, shipped
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import FormerBearer, GodWeapon
from escarmouche.bloodlust.sheet import is_god_weapon
from escarmouche.bloodlust.sheet_edits import with_weapons
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import shortened
from escarmouche.common.values import removed


def host_place(bearer: Bearer) -> int | None:
    hosts = (at for at, each in enumerate(bearer.weapons) if is_god_weapon(bearer, each))
    return next(hosts, None)


def as_former(bearer: Bearer) -> FormerBearer:
    is_known = bearer.is_for_players
    return FormerBearer(
        name=bearer.name if is_known else kind_of_fighter(bearer),
        secret_name="" if is_known else bearer.name,
        people=bearer.people if is_known or bearer.people in shipped("peoples") else "",
        died=bearer.dead,
    )


def laid_down(
    bearer: Bearer, past: Sequence[FormerBearer] | None = None
) -> tuple[Bearer, GodWeapon]:
    """The bearer without it, and the weapon. He joins its line, unless `past` says who does."""
    if (god := bearer.god_weapon) is None:
        raise InputError(Message("{name} bears no god-weapon.", name=bearer.name))
    place = host_place(bearer)
    body = None if place is None else bearer.weapons[place]
    line = (*god.bearers, *([as_former(bearer)] if past is None else past))
    is_known = any(not each.secret_name for each in line)
    weapons = bearer.weapons if place is None else removed(bearer.weapons, place)
    return replace(bearer, god_weapon=None, weapons=weapons), replace(
        god, host=body.name if body else god.host, body=body, bearers=line, secret=not is_known
    )


def taken_up(bearer: Bearer, god: GodWeapon) -> Bearer:
    """A weapon that came without a body takes that of its host's name, or else his main weapon."""
    if bearer.dead:
        raise InputError(Message("{name} is dead.", name=bearer.name))
    if bearer.god_weapon:
        raise InputError(Message("{name} already bears a god-weapon.", name=bearer.name))
    names, body = [each.name for each in bearer.weapons], god.body
    if body is None and god.host and god.host not in names:
        listed = (each for each in shipped("weapons").values() if each.name.is_named(god.host))
        body = next((replace(each.as_weapon(), name=god.host) for each in listed), None)
    if body and body.name in names:  # its host is found by name, so it must not share one
        body = replace(body, name=shortened(f"{body.name} ({god.name})", 2_000))
    if body and body.name.endswith(mark := f" ({god.name})"):
        body = (
            body
            if body.name.removesuffix(mark) in names
            else replace(body, name=body.name.removesuffix(mark))
        )
    # One who takes back what he has just lost, even by a death taken back, never left the line.
    is_his = any(replace(each, died=False) == as_former(bearer) for each in god.bearers[-1:])
    line = god.bearers[:-1] if is_his else god.bearers
    god = replace(god, host=body.name if body else god.host, body=None, secret=False, bearers=line)
    armed = replace(bearer, god_weapon=god, weapons=(*bearer.weapons, *filter(None, [body])))
    return with_weapons(armed, armed.weapons)


def line_of(god: GodWeapon, bearer: Bearer | None) -> Iterator[tuple[str, str, str]]:
    """Each bearer's name, people and fate, down to the present one."""
    for each in god.bearers:
        people = shipped("peoples").get(each.people)
        fate = tr("Died") if each.died else tr("Parted with it")
        yield each.known_as, str(people.name) if people else each.people, fate
    if bearer:
        yield bearer.name, people_name(bearer), tr("Died") if bearer.dead else tr("Bears it now")


def armed_like(bearer: Bearer, other: Bearer) -> Bearer:
    return replace(bearer, weapons=other.weapons, god_weapon=other.god_weapon)
