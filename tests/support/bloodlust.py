"""A plain bearer, and a fight driven by scripted dice."""

from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import ladder, rolls, sheet
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.character import Rulings
from escarmouche.bloodlust.deciding import decide
from escarmouche.bloodlust.god_weapon import Combination, Weapon
from escarmouche.bloodlust.narration import narrate
from escarmouche.bloodlust.notions import COMBAT_SKILLS
from escarmouche.bloodlust.record import Fight, opening_state
from escarmouche.common.referee import Script
from escarmouche.common.sums import total
from support.files import document

THREE = Combination(attacks=3, defences=2, parry=-50)


def bearer(speed=10, weapon=0, column="D", skill=60, lance=False, **fields):
    axel = document("axel")
    held = Weapon(name="Blade", initiative=weapon, column=column, traits=("charge",) * lance)
    # AG, FO, PE and the skills are set so that each combat skill comes to `skill`.
    skills = dict.fromkeys(COMBAT_SKILLS, skill) | dict.fromkeys(
        ("quick", "parry", "dodge"), skill - sheet.skill_modifier(speed)
    )
    return replace(
        axel,
        characteristics=axel.characteristics | {"fo": 10, "ra": speed, "en": 12},
        skills=skills,
        weapons=(held,),
        **fields,
    )


class Tracker:
    """`a` against the others, who defend only if told to."""

    def __init__(self, a, b=None, *more, **rulings):
        self.state, self.log = opening_state(Fight(name="Test", rulings=Rulings(**rulings))), []
        for label, each in zip("abcdefg", (a, b or bearer(0), *more), strict=False):
            self.do(ev.Join(ev.Fighter(label=label, side=str(label == "a"), character=each)))
            self.say(label, **({} if each.combination == THREE else {"parries": 0}))

    def do(self, action, *dice):
        script = Script(*dice)
        self.events = decide(self.state, action, script)
        assert not script.left
        for event in self.events:
            self.log += [line.text.replace("\u00a0", " ") for line in narrate(self.state, event)]
            self.state = apply(self.state, event)
        return self

    def say(self, label, **changes):
        return self.do(ev.Declare(label, replace(self.state[label].said, **changes)))

    def next(self, *dice):
        return self.do(ev.Advance(), *dice)

    def ranks(self, label="a"):
        due = [self.state.rank for key in self.state.due if key[0] == label]
        return due + [
            (step.rank, step.void) if step.void else step.rank
            for step in ladder.steps_to_come(self.state)
            if step.key[0] == label
        ]

    def last(self, kind):
        return [each for each in self.events if isinstance(each, kind)][-1]

    @property
    def chance(self):
        return total(self.last(ev.Rolled).chance)

    @property
    def blow(self):
        hurt = self.last(ev.Hurt)
        return rolls.column_at(total(hurt.column)), total(hurt.units)
