"""Bringing characters onto a board: their labels, their side and their squares."""

from collections.abc import Sequence
from dataclasses import dataclass

from escarmouche.common.language import tr
from escarmouche.common.text import free_label
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.encounter import Fighter, free_square
from escarmouche.warhammer.fight.grid import Square, Stance


@dataclass(frozen=True, slots=True)
class Ground:
    """What newcomers must fit into, and the square around which they arrive."""

    fighters: Sequence[Fighter]
    taken: Sequence[Stance]
    obstacles: frozenset[Square]
    centre: Square
    retired_labels: Sequence[str] = ()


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
    taken, labels = (
        list(ground.taken),
        [*ground.retired_labels, *(each.label for each in ground.fighters)],
    )
    newcomers = []
    for _ in range(options.count):
        labels.append(free_label(character.name, labels, numbered=not sheet))
        start = Stance(
            labels[-1],
            side,
            ground.centre[0],
            ground.centre[1] + (1 if is_hero else -2),
            "N" if is_hero else "S",
            character.size,
        )
        taken.append(stance := start.at(*free_square(start, taken, ground.obstacles)))
        newcomers.append(
            Fighter(
                label=stance.label,
                side=side,
                x=stance.x,
                y=stance.y,
                facing=stance.facing,
                hidden=options.hidden,
                sheet=sheet,
                character=character,
            )
        )
    return tuple(newcomers)
