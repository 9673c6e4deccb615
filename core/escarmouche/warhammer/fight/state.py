"""A fight at one moment. It is derived from the events, and never stored."""

from collections.abc import Iterable, Mapping

from msgspec import field
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Value
from escarmouche.warhammer.content.catalogue import first_edition
from escarmouche.warhammer.fight.board.battle_map import Wall
from escarmouche.warhammer.fight.board.facing import Engagement, engagement_with
from escarmouche.warhammer.fight.board.fog import NO_FOG, Fog, fog_of
from escarmouche.warhammer.fight.board.grid import Square, Stance, steps_between
from escarmouche.warhammer.fight.board.routes import Terrain
from escarmouche.warhammer.fight.board.walls import (
    NO_BARRIERS,
    Barriers,
    barriers_of,
    opaque_of,
    screens,
)
from escarmouche.warhammer.fight.combatant import AFTER_THE_LAST_PHASE, Combatant, Moment, enlisted
from escarmouche.warhammer.fight.encounter import Scene, is_clear_of
from escarmouche.warhammer.fight.log.public_names import Alias, with_sighted
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.injuries import Critical
from escarmouche.warhammer.rulings import Rulings


class State(Value, frozen=True, kw_only=True):
    """`phase` is None between rounds.

    `tied` holds those whose phase it is, as they were when it came: ties act simultaneously, so
    what befalls one of them meanwhile does not weaken or cancel his own blow.
    """

    rulings: Rulings
    scale: float
    criticals: Mapping[str, Critical]
    obstacles: frozenset[Square]
    fighters: Mapping[str, Combatant]
    tied: Mapping[str, Combatant]
    round: int = 0
    phase: int | None = None
    walls: tuple[Wall, ...] = ()
    barriers: Barriers = NO_BARRIERS
    # The barriers without the windows.
    opaque: Barriers = NO_BARRIERS
    fog: Fog = NO_FOG
    # The side that takes no part in the first round.
    surprised: str = ""
    # Whether anyone has been grappled so far, which spares the search for holds after each action.
    holds: bool = False
    minds: bool = False
    # Whether the fog lifts by what the heroes see, as it does once the map is explored.
    by_sight: bool = False
    dark: bool = False
    # The weapons that were thrown in earlier fights on this map, and never picked up.
    lying: tuple[Item, ...] = ()
    # Of all whom the players have seen so far, by label.
    aliases: Mapping[str, Alias] = field(default_factory=dict)

    def __getitem__(self, label: str) -> Combatant:
        try:
            return self.fighters[label]
        except KeyError:
            message = Message("There is no fighter called “{label}”.", label=label)
            raise InputError(message) from None

    @property
    def now(self) -> Moment:
        return self.round, -(AFTER_THE_LAST_PHASE if self.phase is None else self.phase)

    @property
    def acting(self) -> list[str]:
        """The labels of the fighters who have yet to act in this phase."""
        slot, acting = (self.phase, "open"), []
        for label in self.tied:  # there is mostly one, and a loop is then quicker
            if slot in self.fighters[label].slots:
                acting.append(label)
        return acting

    @property
    def standing(self) -> list[Stance]:
        """The fighters who take up a square and count as opponents: not the fallen."""
        return [
            each.stance
            for label, each in self.fighters.items()
            if (each.status == "fighting" and not each.hidden) or label in self.tied
        ]

    @property
    def sides_left(self) -> set[str]:
        fighters = self.fighters.values()
        return {e.stance.side for e in fighters if e.status == "fighting" and not e.unmet}

    @property
    def is_exploring(self) -> bool:
        return self.by_sight and not self.round

    @property
    def is_decided(self) -> bool:
        return len(self.sides_left) < 2

    @property
    def terrain(self) -> Terrain:
        return Terrain(self.obstacles, self.barriers)

    def is_in_sight(self, fighter: Combatant) -> bool:
        return not fighter.hidden and is_clear_of(self.fog, fighter.stance, fighter.character)

    def is_at_their_mercy(self, fighter: Combatant) -> bool:
        """Fallen, or helpless as one who is stunned, asleep or paralysed."""
        is_helpless = (
            fighter.is_fighting and fighter.has("exposed") and not fighter.can_act(self.now)
        )
        return is_helpless or fighter.status in ("out", "dying", "dead")

    def with_sightings(self) -> "State":
        seen = (
            each.entry
            for label, each in self.fighters.items()
            if label in self.aliases or self.is_in_sight(each)
        )
        return replace(self, aliases=with_sighted(self.aliases, seen))

    def sees(self, one: Stance, other: Stance) -> bool:
        if not (self.obstacles or self.opaque.segments):
            return True
        return not screens(self.opaque, self.obstacles).separate(one, other)

    def in_contact(self, own: Stance, others: Iterable[Stance]) -> list[Stance]:
        """The foes who touch him, with no wall between."""
        _, side, x, y, _, _ = own
        near = [
            each
            for each in others
            if each.side != side
            and -3 < each.y - y < 3  # these two tests are far quicker than the last
            and -3 < each.x - x < 3
            and steps_between(own, each) <= 1
        ]
        if self.barriers.segments:
            return [each for each in near if not self.barriers.separate(own, each)]
        return near

    def engagement(
        self, label: str, others: Iterable[Stance] | None = None, stance: Stance | None = None
    ) -> Engagement:
        """As he stands, or as he would in another `stance`."""
        fighter = self[label]
        stance, sheet = stance or fighter.stance, self.tied.get(label, fighter).sheet
        foes = tuple(self.in_contact(stance, self.standing if others is None else others))
        attacks, hand = sheet.scores["a"].value, sheet.character.hand
        return engagement_with(stance, attacks, hand, foes, self.rulings.facing)

    def with_fighter(self, fighter: Combatant) -> "State":
        return replace(self, fighters={**self.fighters, fighter.stance.label: fighter})


def opening_state(scene: Scene, criticals: Iterable[Critical] = (), *, minds: bool = True) -> State:
    """Before the first round. `criticals` override those of the first edition.

    Without `minds`, fear and the like are not tested, whatever the scene says.
    """
    return State(
        rulings=scene.rulings,
        scale=scene.scale,
        criticals=first_edition("criticals") | {each.id: each for each in criticals},
        obstacles=frozenset(scene.obstacles),
        fighters={each.label: enlisted(each, scene.rulings) for each in scene.fighters},
        tied={},
        minds=minds and scene.minds,
        walls=scene.walls,
        barriers=barriers_of(scene.walls),
        opaque=opaque_of(scene.walls),
        surprised=scene.surprised,
        dark=scene.dark,
        fog=fog_of(scene.fog),
    ).with_sightings()
