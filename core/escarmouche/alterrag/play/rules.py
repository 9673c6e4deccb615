"""The rules of play that Alter'Rag adds, as plain functions."""

from dataclasses import dataclass
from typing import Literal

from escarmouche.alterrag.lists.army import Formation

Range = Literal["short", "medium", "long"]
SkillReroll = Literal["sixes", "failures"]

SHOT_DIFFICULTIES: dict[Range, int] = {"short": 3, "medium": 6, "long": 9}
FORMATION_DIFFICULTIES: dict[Formation, int] = {"compact": 10, "standard": 7, "dispersed": 4}
AT_AN_INDEPENDENT, CHAIN_OF_COMMAND, COUNTER_ATTACK = 2, -2, -2
LEAST_MIGHT_IN_RANKS = 5
NO_REROLL_FROM = {"attack": -3, "wound": -7}


@dataclass(frozen=True, slots=True)
class Throw:
    """`again` is the number needed on a reroll, by default the same."""

    kind: Literal["attack", "wound"]
    difference: int
    needed: int
    again: int | None = None
    skill: SkillReroll | None = None
    sacred_weapon: bool = False
    sacred_armour: bool = False

    def first_die(self, face: int) -> tuple[bool, Literal["rolled", "automatic"] | None]:
        """Whether it succeeds, and the one reroll that it earns, if any."""
        holy_six = face == 6 and self.kind == "wound"
        success = face >= self.needed and not (holy_six and self.sacred_armour)
        rerolls_sixes = self.difference > NO_REROLL_FROM[self.kind] or self.skill == "sixes"
        if not ((face == 6 and rerolls_sixes) or (self.skill == "failures" and face < self.needed)):
            return success, None
        is_automatic = holy_six and self.sacred_weapon and not self.sacred_armour
        return success, "automatic" if is_automatic else "rolled"

    def reroll_succeeds(self, face: int) -> bool:
        return face >= (self.again or self.needed)


def shot_difficulty(distance: Range, *, independent: bool = False) -> int:
    return SHOT_DIFFICULTIES[distance] + (AT_AN_INDEPENDENT if independent else 0)


def shared_shots(shots: int, friendly_might: int, enemy_might: int) -> tuple[int, int]:
    """On friends and on enemies. The remainder falls on the enemy."""
    friendly = shots * friendly_might // max(1, friendly_might + enemy_might)
    return friendly, shots - friendly


def commanded(difficulty: int, *, chain_of_command: bool) -> int:
    """The difficulty of an Order or Manoeuvre test."""
    return difficulty + CHAIN_OF_COMMAND if chain_of_command else difficulty


def open_total(score: int, faces: list[int]) -> int:
    """Add open-ended dice to a score: each 6 is rolled again, and a 1 makes the total 0."""
    return 0 if faces[-1] == 1 else score + sum(faces)


def passes(score: int, faces: list[int], difficulty: int) -> bool:
    return faces[-1] != 1 and open_total(score, faces) >= difficulty


def held_formation(formation: Formation, might: int) -> Formation:
    return formation if might >= LEAST_MIGHT_IN_RANKS else "dispersed"


def melee_might(might: int, formation: Formation, *, charge: bool) -> int:
    return might * 2 if charge and formation == "compact" else might


def morale_score(
    courage: list[int | None], discipline: list[int | None], formation: Formation
) -> int | None:
    """The best of these scores. Only a compact unit may use its Discipline."""
    scores = courage + discipline if formation == "compact" else courage
    return max((score for score in scores if score is not None), default=None)


def wounds_taken(wounds: int, in_contact: int, nearby: int, formation: Formation) -> int:
    """Of the levels left in contact and within 2.5 cm. Only a dispersed unit takes the excess."""
    return min(wounds, in_contact + nearby if formation == "dispersed" else in_contact)


def has_rerolls(
    kind: Literal["attack", "wound"], difference: int, skill: SkillReroll | None
) -> bool:
    """Whether any die of such a throw can be rolled again."""
    return difference > NO_REROLL_FROM[kind] or skill is not None
