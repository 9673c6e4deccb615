"""The `odds` and `simulate` commands."""

import sys
from argparse import Namespace

from escarmouche.cli.answers import answer, read_as
from escarmouche.cli.status import DONE, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.reports.warhammer import chances
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.odds.duel import Duel, duel_odds
from escarmouche.warhammer.simulation import running
from escarmouche.warhammer.simulation.trials import Setup, fresh_seed, hindrances

# Under this many fights, starting other processes costs more than it saves.
_WORTH_SHARING = 200


def odds(options: Namespace) -> int:
    duel = Duel(
        read_as(Character, options.attacker),
        read_as(Character, options.defender),
        band=options.range,
        aim=options.aim,
        defence=None if options.defence == "none" else options.defence,
        unopposed=options.unopposed,
    )
    try:
        duel = duel.with_weapon_named(options.weapon) if options.weapon else duel
    except InputError as error:
        raise error.within("--weapon").within(str(options.attacker)) from None
    found = duel_odds(duel)
    if remark := chances.defence_remark(duel, found):
        complain(remark)
    if duel.band != "short" and not duel.is_shot:
        complain(
            Message(
                "{name} is no missile weapon, so the range is ignored. See --weapon.",
                name=duel.weapon_name,
            )
        )
    if not duel.attacker.profile["a"] + duel.attacker.advances.get("a", 0):
        complain(Message("{name} cannot attack, having 0 Attacks (A).", name=duel.attacker.name))
    answer(options, chances.odds_facts(found), chances.odds_lines(duel, found))
    return DONE


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        count = f"{done} / {total}" if done < total else ""
        print(f"\r{count:20}", end="\r", file=sys.stderr)


def simulate(options: Namespace) -> int:
    encounter = read_as(Encounter, options.encounter)
    setup = Setup(encounter, options.seed or fresh_seed(), Tables().criticals_to_copy)
    try:
        for reason in hindrances(setup.encounter):
            complain(reason)
    except InputError as error:
        raise error.within(str(options.encounter)) from None
    cores = options.cores or (running.available_cores() if options.fights > _WORTH_SHARING else 1)
    tally = running.simulate(setup, options.fights, cores if cores > 1 else 0, _show_progress)
    answer(options, chances.simulation_facts(setup, tally), chances.simulation_lines(setup, tally))
    return DONE
