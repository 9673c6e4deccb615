from msgspec.structs import replace

from escarmouche.common.referee import Script
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.magic import spell_from
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.actions import NextRound, Pass
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.deciding import play
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.log.narration import narrate
from escarmouche.warhammer.fight.state import opening_state
from escarmouche.warhammer.gear.items import Item, Missile, Weapon
from escarmouche.warhammer.rulings import Rulings
from support.builders import character

SWORD = Item(name="Sword", weapon=Weapon())


def launcher(kind, strength, **fields):
    missile = Missile(type=kind, strength=strength, **{"short": 999, **fields})
    return Item(name=kind, missile=missile)


def fighter(
    label, x=0, y=0, facing="N", *, side=None, gear=(SWORD,), sheet=None, options=None, **scores
):
    made = character(scores=scores, name=label, gear=tuple(gear), **(sheet or {}))
    options = {"defence": "none", **(options or {})}
    return Fighter(
        label=label, side=side or label, x=x, y=y, facing=facing, character=made, **options
    )


def creature(key, x=0, y=0, facing="S", *, label=None, side="foes", **options):
    made = from_creature(Tables().creatures[key], key, Tables())
    return Fighter(
        label=label or key, side=side, x=x, y=y, facing=facing, character=made, **options
    )


def caster(*spells, points=20, level=1, **fields):
    known = tuple(
        spell_from(Tables().spells[each]) if isinstance(each, str) else each for each in spells
    )
    sheet = {"spells": known, "magic_points": points, "skills": (f"cast-spells: battle-{level}",)}
    return fighter("mage", **{"i": 60, **fields}, sheet=sheet)


def encounter(*fighters, **rulings):
    return Encounter(name="Test", fighters=fighters, rulings=Rulings(**rulings))


class Bout:
    """A fight in its first round, played with scripted dice that must all be used.

    Minds are tested only if the `dice` of its opening are given.
    """

    def __init__(self, *fighters, scene=None, dice=None, **rulings):
        self.state = opening_state(
            replace(encounter(*fighters, **rulings), **(scene or {})), minds=dice is not None
        )
        self.log = []
        self.do(NextRound(), *(dice or ()))

    def __getitem__(self, label):
        return self.state[label]

    def do(self, action, *dice):
        script = Script(*dice)
        self.events = play(self.state, action, script).events
        assert not script.left, "dice left over"
        for event in self.events:
            self.log += [line.text.replace("\u00a0", " ") for line in narrate(self.state, event)]
            self.state = apply(self.state, event)
        return self

    def until(self, label):
        """Everyone else passes until this fighter acts."""
        while label not in self.state.acting:
            self.do(Pass(self.state.acting[0]) if self.state.acting else NextRound())
        return self

    def until_the_end(self):
        """Of the round."""
        while self.state.acting:
            self.do(Pass(self.state.acting[0]))
        return self

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def item(key, count=1):
    return replace(Tables().gear[key].as_item(), count=count)
