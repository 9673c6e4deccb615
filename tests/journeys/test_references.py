from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.tournament.event import Event, new_list, with_faction
from escarmouche.common.references import keeping_key
from escarmouche.documents.codec import encode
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
    assert (user.document.event, user.document.budget) == ("Winter cup", event.budget)


def test_a_list_in_another_tab_follows_its_faction_when_it_is_shown_again(user):
    user.bring(Faction(name="Hills", profiles=(profile("Slinger"),)))
    user.click("New list from this faction")
    user.fill("Name", "Mine")
    offers = user.table("Find a profile").model()
    user.open("Hills")
    user.edit_cell("Profiles", 0, 0, "Archer")
    assert offers.index(1, 0).data() == "Slinger"
    user.open("Mine")
    assert offers.index(1, 0).data() == "Archer"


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
    assert user.document.faction == "Peaks"


def test_a_renamed_faction_is_refreshed_in_its_event_and_not_added_again():
    faction = Faction(name="Hills", profiles=(profile("Slinger"),))
    event = with_faction(Event(name="Cup", budget=1), faction)
    renamed = keeping_key(faction, replace(faction, name="Peaks"))
    assert [each.name for each in with_faction(event, renamed).factions] == ["Peaks"]


def test_a_renamed_events_terms_replace_the_old_ones(user):
    user.bring(event := document("event"))
    (path := user.folder / "terms.json").write_bytes(
        encode(keeping_key(event, replace(event, name="Winter cup")))
    )
    user.drop(path)
    assert user.find("Into").currentText() == f"The terms of “{event.name}”"
