"""Making Warhammer characters, and the map of careers."""

import datetime
from collections.abc import Iterator
from random import Random

from escarmouche.warhammer.character.career_paths import CareerMap
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.character.ready import Wish, roll_ready
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, duration, timed


def figures(_: AppController) -> Iterator[Figure]:
    random, today, peoples = Random(1), datetime.date.today(), list(races())

    def ready(_: int) -> None:
        roll_ready(random.choice(peoples), Wish(), Tables(), random, today)

    def path(_: int) -> None:
        chart = CareerMap(Tables())
        chart.cheapest_path(chart.careers["soldier"], "warrior", "human", chart.careers["wizard-4"])

    yield duration("A Warhammer character ready to play", timed(ready, 200), 50)
    yield duration("The cheapest path across the careers", timed(path, 20))
