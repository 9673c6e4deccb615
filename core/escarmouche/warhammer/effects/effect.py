"""What any effect may do. Each kind overrides the methods that concern it."""

from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple

from escarmouche.common.language import Message
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.scores import Score

# Those that a skill also has as fields of its own.
SkillFigure = Literal[
    "damage",
    "shooting",
    "unarmed_hit",
    "unarmed_damage",
    "off_hand",
    "critical",
    "poison",
    "disease",
]
Figure = Literal["hit", "parry", "initiative", SkillFigure]
Act = Literal["act", "parry", "shield", "dodge", "flee", "move", "attack", "cast", "anything"]


class Label(NamedTuple):
    """How a field is shown. One with `choices` takes an id of that vocabulary."""

    text: Message
    choices: Vocabulary | None = None


class Effect(Value, frozen=True, tag_field="effect"):
    TITLE: ClassVar[Message]
    LABELS: ClassVar[Mapping[str, Label]]
    # Changes to a score apply from the lowest rank up.
    RANK: ClassVar[int] = 0

    def describe(self) -> str:
        raise NotImplementedError

    @property
    def needs_wielding(self) -> bool:
        """On a weapon: whether it counts only in hand, rather than whenever it is carried."""
        return True

    @property
    def is_instant(self) -> bool:
        """Whether it happens once, as a spell goes off, rather than lasts."""
        return False

    @property
    def gives_trait(self) -> str:
        return ""

    def bonus(self, figure: Figure) -> int:
        return 0

    @property
    def circumstance(self) -> str:
        """What must hold for it to count in a test."""
        return "always"

    def chance(self, test: str) -> int:
        """What it adds to that test, in its circumstance."""
        return 0

    def forbids(self, act: Act) -> bool:
        return False

    @property
    def score_changed(self) -> Score | None:
        """A kind that overrides `changed_score` names the score in its `score` field."""
        return getattr(self, "score", None)

    def changed_score(self, score: Score, value: int) -> int:
        return value

    def armour_points(self) -> int:
        return 0

    def dealt(self, damage: Damage) -> Damage:
        """The damage of its bearer's hit."""
        return damage

    def taken(self, damage: Damage) -> Damage:
        """The damage of a hit on its bearer."""
        return damage
