"""A step late in an Alter'Rag battle of about 2000 AP a side."""

from itertools import count
from random import Random

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.rulebook import Column, Known, UserTables
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.play.events import Action, Exchange, NextTurn, Phase, SetPhase, Volley
from escarmouche.alterrag.play.record import Battle
from escarmouche.common.language import Message
from escarmouche_gui.alterrag.battle.battle_editor import BattleEditor
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, against_a_switch

_UNITS = 8


def _action(step: int) -> Action:
    """In each turn, every unit of side A shoots and then fights."""
    fights: list[Action] = []
    kinds: dict[Phase, type[Volley | Exchange]] = {"shots": Volley, "melees": Exchange}
    for phase, kind in kinds.items():
        fights += [
            SetPhase(phase=phase),
            *(kind(unit=at, target=at + _UNITS) for at in range(_UNITS)),
        ]
    return [*fights, NextTurn()][step % (len(fights) + 1)]


def figure(controller: AppController) -> Figure:
    """Hits are rare, so that every unit lasts."""
    guard = Profile(
        id="guard",
        name="Guard",
        cost=10,
        attack=3,
        strength=5,
        defence=3,
        resilience=5,
        aim=1,
        courage=3,
    )
    members = (Member(profile="guard", count=23), Member(profile="guard", leader=True))
    units = (Unit(role="core", formation="standard", members=members),) * _UNITS
    army = Army(name="Host", budget=2000, army_type="regimental", profiles=(guard,), units=units)
    numbers = Known(topic="reroll-worth", value=1), Known(topic="missile", case="Guard", value=3)
    hard = (Column(start=-9, needed=6),)
    controller.store.add(
        Message("Import"), UserTables(name="Book", attack=hard, wound=hard, numbers=numbers)
    )
    controller.store.add_and_open(Message("Import"), Battle(name="Benchmark", armies=(army, army)))
    editor = controller.window.tabs.editor
    assert isinstance(editor, BattleEditor)
    editor.random = Random(1)
    steps = map(_action, count())
    for _ in range(7 * (2 * _UNITS + 3)):
        editor.carry_out(next(steps))
    name = "A step late in a 2000 AP battle"
    return against_a_switch(name, lambda: editor.carry_out(next(steps)), 1.5)
