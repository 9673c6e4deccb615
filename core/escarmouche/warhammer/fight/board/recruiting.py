"""Bringing characters onto a board: their labels, their side and their squares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from escarmouche.common.language import tr
from escarmouche.common.text import free_label
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.board.grid import Square, Stance
from escarmouche.warhammer.fight.board.walls import NO_BARRIERS, Barriers
from escarmouche.warhammer.fight.encounter import Fighter, free_square
from escarmouche.warhammer.terms import TITLES

_LONGEST_TITLE = 3


@dataclass(frozen=True, slots=True)
class Ground:
    """What newcomers must fit into, and the square around which they arrive."""

    fighters: Sequence[Fighter]
    taken: Sequence[Stance]
    obstacles: frozenset[Square]
    centre: Square
    retired_labels: Sequence[str] = ()
    barriers: Barriers = NO_BARRIERS


@dataclass(frozen=True, slots=True)
class RecruitOptions:
    count: int = 1
    side: str = ""
    hidden: bool = False


def recruits(
    character: Character, options: RecruitOptions, ground: Ground, sheet: str = ""
) -> tuple[Fighter, ...]:
    """`sheet` is the character's id in the library. Only one fighter stands for it."""
    if options.count > 1 or any(each.sheet == sheet for each in ground.fighters):
        sheet = ""
    is_hero = character.is_player
    alike = (each.side for each in ground.fighters if each.character.is_player == is_hero)
    side = options.side or next(alike, tr("Heroes") if is_hero else tr("Foes"))
    taken = list(ground.taken)
    labels = [*ground.retired_labels, *(each.label for each in ground.fighters)]
    newcomers = []
    for _ in range(options.count):
        labels.append(free_label(character.name, labels, numbered=not sheet))
        fighter = Fighter(
            label=labels[-1],
            side=side,
            x=ground.centre[0],
            y=ground.centre[1] + (1 if is_hero else -2),
            facing="N" if is_hero else "S",
            hidden=options.hidden,
            sheet=sheet,
            character=character,
        )
        x, y = free_square(fighter.stance, taken, ground.obstacles, ground.barriers)
        newcomers.append(structs.replace(fighter, x=x, y=y))
        taken.append(newcomers[-1].stance)
    return tuple(newcomers)


def party_among(sheets: Mapping[str, Character], campaign: str) -> dict[str, Character]:
    """The living player characters of a campaign. Without one, those of the only party there is."""
    heroes = {key: each for key, each in sheets.items() if each.is_player and not each.dead}
    parties = {each.campaign for each in heroes.values()}
    campaign = campaign or (parties.pop() if len(parties) == 1 else "")
    return {key: each for key, each in heroes.items() if each.campaign == campaign}


def _is_a_title(word: str) -> bool:
    """ "Sir", "Le" or "Frère" would be no label."""
    return len(word) <= _LONGEST_TITLE or TITLES.identify(word) in TITLES


def party_recruits(party: Mapping[str, Character], ground: Ground) -> tuple[Fighter, ...]:
    """Those who are not on the board yet, each under his first name if that tells him apart."""
    newcomers: tuple[Fighter, ...] = ()
    for sheet, hero in party.items():
        if not any(
            sheet == each.sheet or hero.name == each.character.name for each in ground.fighters
        ):
            (added,) = recruits(hero, RecruitOptions(), ground, sheet)
            first = hero.name.split()[0]
            names = (each.name for each in party.values() if each is not hero)
            labels = (*names, *ground.retired_labels, *(each.label for each in ground.fighters))
            if not _is_a_title(first) and not any(each.split()[0] == first for each in labels):
                added = structs.replace(added, label=first)
            ground = replace(
                ground, fighters=(*ground.fighters, added), taken=(*ground.taken, added.stance)
            )
            newcomers += (added,)
    return newcomers
