"""The `roll` command."""

import datetime
from argparse import Namespace
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from random import Random

from escarmouche.cli.answers import answer, document_text
from escarmouche.cli.status import DONE
from escarmouche.common.language import tr
from escarmouche.warhammer.character.career_paths import CareerMap
from escarmouche.warhammer.character.creation import roll_character
from escarmouche.warhammer.character.ready import Wish, paths_to, races_for, roll_ready
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.content.supplement import supplement_pack
from escarmouche.warhammer.terms import RACES


def _of_career(options: Namespace, random: Random) -> Iterator[Character]:
    tables = Tables()
    if tables.career(options.career.strip().lower()) is None:
        tables = Tables([supplement_pack()])
    chart = CareerMap(tables)
    if (career := chart.find(options.career.strip().lower())) is None:
        close = get_close_matches(options.career.lower(), chart.careers)
        advice = " " + tr("Did you mean {names}?", names=", ".join(close)) if close else ""
        options.usage_error(tr("No career is called “{name}”.", name=options.career) + advice)
        return
    races = [options.race] if options.race else races_for(career, chart)
    paths = cache(lambda race: paths_to(career, race, chart))
    for _ in range(options.count):
        race = random.choice(races)
        wish = Wish(path=tuple(random.choice(paths(race))))
        yield roll_ready(race, wish, tables, random, datetime.date.today())


def _of_race(options: Namespace, random: Random) -> Iterator[Character]:
    if options.race is None:
        options.usage_error(tr("the following arguments are required: %s") % "--race")
    tables, today = Tables(), datetime.date.today()
    wish = Wish(None if options.career_class == "random" else options.career_class)
    for number in range(1, options.count + 1):
        if options.career_class:
            yield roll_ready(options.race, wish, tables, random, today)
        else:
            yield roll_character(options.race, f"{RACES[options.race]} {number}", random)


def roll(options: Namespace) -> int:
    make = _of_race if options.career is None else _of_career
    characters = list(make(options, Random(options.seed)))
    answer(options, characters, (line for one in characters for line in (*document_text(one), "")))
    return DONE
