"""A small library and a very large one, each with a document of every kind."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import TypeVar

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.play.record import Battle
from escarmouche.alterrag.tournament import running
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.pairing import next_round
from escarmouche.alterrag.tournament.season import Leg, Season
from escarmouche.common.values import Document
from escarmouche.documents.codec import encode
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.exchange.examples import example_documents
from escarmouche.library.changes import Change
from escarmouche.library.storage import Library
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import begun
from measures.board import mapped, sixty_giants
from measures.catalogue import real_event, real_factions, twenty_units
from measures.start import library_of

_TEN_TIMES_THE_USUAL = 5_000
D = TypeVar("D", bound=Document)


def _first(documents: Sequence[Document], kind: type[D]) -> D:
    return next(each for each in documents if isinstance(each, kind))


def _small() -> list[Document]:
    examples = example_documents()
    army, event = _first(examples, Army), _first(examples, Event)
    packs = (each.type(name="Pack") for each in KINDS.values() if each.id.endswith("-tables"))
    return [
        *examples,
        *packs,
        begun(_first(examples, Encounter)),
        Battle(name="Battle", armies=(army, army)),
        Season(name="Season", events=(Leg(name=event.name),)),
    ]


def _heavy() -> list[Document]:
    """A large map and, if they are there, the real catalogues and an event of 32 lists."""
    fight = mapped(sixty_giants())
    scene = Encounter(
        name="Map", fighters=fight.fighters, backdrop=fight.backdrop, walls=fight.walls
    )
    if not (factions := real_factions()):
        return [fight, scene]
    event = real_event(factions, 32)
    for number in range(3):
        event = running.with_new_round(event, next_round(event, "1"))
        for at in range(16):
            event = running.with_result(event, number, at, ((at % 3, 1), None))
    one, other = (twenty_units(each, Random(1)) for each in factions[-2:])
    season = Season(name="Season of the Open", events=(Leg(name=event.name),))
    return [fight, scene, *factions, event, one, Battle(name="Large", armies=(one, other)), season]


def full_library(folder: Path, *, is_large: bool) -> tuple[Path, dict[str, str]]:
    """With the id of the largest document of each kind."""
    path = library_of(folder, _TEN_TIMES_THE_USUAL if is_large else 0)
    changes = [Change.adding(each) for each in (*_small(), *(_heavy() if is_large else ()))]
    with closing(Library(path)) as library:
        library.commit(changes)
    sized = sorted(
        (len(encode(e.after.document)), kind_of(e.after.document).id, e.id)
        for e in changes
        if e.after
    )
    largest = {kind: key for _, kind, key in sized}
    return path, {kind: largest[kind] for kind in KINDS}
