"""The invented documents that a new library starts with."""

import datetime

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.tournament.event import Event, Player, Submission, with_faction
from escarmouche.bloodlust.character import Bearer
from escarmouche.common.campaigns import joined
from escarmouche.common.language import current_language, tr
from escarmouche.common.values import Document
from escarmouche.documents.codec import read_json
from escarmouche.exchange.example_adventure import example_adventure
from escarmouche.exchange.example_bloodlust import bloodlust_example
from escarmouche.exchange.example_party import example_party, with_current_copies, with_first_day
from escarmouche.exchange.files import files_in
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche_resources import RESOURCES


def example_documents() -> list[Document]:
    """Each role-playing game has a campaign, and the lists are handed in at an event."""
    folder = RESOURCES / "examples" / current_language()
    documents = [read_json(path.read_text(encoding="utf-8")).document for path in files_in(folder)]
    campaign = with_first_day(Campaign(name=tr("The Mill Road (example)")))
    documents = example_party(documents)
    documents = [
        joined(each, campaign) if isinstance(each, Character | Encounter) else each
        for each in documents
    ]
    documents = with_current_copies(documents)
    documents += example_adventure(campaign, [e for e in documents if isinstance(e, Character)])
    hero = next(each for each in documents if isinstance(each, Bearer))
    documents = [*(each for each in documents if each is not hero), *bloodlust_example(hero)]
    lists = [each for each in documents if isinstance(each, Army)]
    event = Event(
        name=tr("Harbour Cup (example)"),
        date=datetime.date.today() + datetime.timedelta(weeks=4),
        budget=1000,
        notes=tr("Drop a folder of lists on the Desk page to check them all."),
    )
    for faction in (each for each in documents if isinstance(each, Faction)):
        event = with_faction(event, faction)
    entrants = (
        Player(
            name=(name := tr("Player {number}", number=number)),
            listed=True,
            versions=tuple(
                Submission(file=f"{name}.json", army=replace(army, player=name))
                for army in lists[number - 1 : number]
            ),
        )
        for number in range(1, len(lists) + 2)
    )
    return [*documents, campaign, replace(event, players=tuple(entrants))]
