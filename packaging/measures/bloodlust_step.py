"""A step of a Bloodlust fight of ten against ten."""

from random import Random

from msgspec.structs import replace

from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.events import Join
from escarmouche.bloodlust.opponents import enlisted, quick_fighter
from escarmouche.bloodlust.record import new_fight
from escarmouche.common.language import Message
from escarmouche_gui.bloodlust.fight_editor import BloodlustFightEditor
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, against_a_switch


def figure(controller: AppController) -> Figure:
    """They are too tough to fall, so that no step stops for a question."""
    controller.store.add_and_open(Message("Import"), new_fight("Benchmark"))
    editor = controller.window.tabs.editor
    assert isinstance(editor, BloodlustFightEditor)
    editor.random = Random(1)
    for people in ("piorad", "thunk"):
        made = quick_fighter(shipped("peoples")[people], shipped("levels")["veteran"])
        made = replace(made, characteristics=made.characteristics | {"en": 400})
        editor.perform_all([Join(each) for each in enlisted(made, "", people, 10, ())])
    return against_a_switch("A step in a Bloodlust fight of 20", editor.advance.click, 1.5, 100)
