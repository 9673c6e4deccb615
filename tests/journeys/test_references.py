from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.tournament.event import Event, new_list
from support.builders import profile
from support.files import document


def rename(user, old, new):
    user.open(old)
    user.fill("Name", new)


def test_a_list_stays_under_its_event_once_that_is_renamed(user):
    user.bring(event := document("event"))
    user.bring(replace(new_list(event), name="Mine"))
    rename(user, event.name, "Winter cup")
    user.bring(Event(name=event.name, budget=333))
    user.restart()
    user.open("Mine")
    assert user.find("Event").currentText() == "Winter cup"
    user.click("Update from the event")
    assert (user.document.event, user.document.budget) == ("Winter cup", event.budget)


def test_an_empty_list_finds_its_faction_after_two_renamings(user):
    user.bring(Faction(name="Hills", profiles=(profile("Slinger"),)))
    user.press("Ctrl+L")
    user.fill("Name", "Mine")
    rename(user, "Hills", "Mountains")
    rename(user, "Mountains", "Peaks")
    user.menu("Duplicate")
    user.restart()
    user.open("Mine")
    assert user.find("Faction").currentText() == "Peaks"
