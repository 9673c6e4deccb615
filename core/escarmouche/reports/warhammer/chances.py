"""Odds and simulations, as JSON and in words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from escarmouche.common.chances import Estimate, decimal_text, mean, percent
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr, tr_count
from escarmouche.reports.plain import aligned, section
from escarmouche.warhammer.fight.actions import Manoeuvre
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.odds.blow import Odds
from escarmouche.warhammer.odds.duel import BARE_HANDS, Duel, manoeuvre_odds
from escarmouche.warhammer.simulation.trials import DRAW, RISKS, Setup, Tally, hindrances, sides_of
from escarmouche.warhammer.terms import DEFENCES, MANOEUVRES

RISK_NAMES = {
    "out": Message("Out of the fight"),
    "death": Message("Death"),
    "injury": Message("Lasting injury"),
    "permanent": Message("Maimed for good"),
    "insanity": Message("Insanity"),
}
NOT_MODELLED = Message(
    "Not modelled: flying, instability, running away, first aid, fate points, cover, and spells "
    "whose effect is only in words. The dying count as dead."
)


def band_name(band: range) -> str:
    return f"{band[0]}–{band[-1]}"


def defence_remark(duel: Duel, odds: Odds) -> str:
    if duel.defence is None or odds.defence:
        return ""
    if duel.is_shot or duel.unopposed:
        return tr("No defence is possible against a missile or an unopposed blow.")
    return tr(
        "{name} lacks the weapon, shield, skill or attack for this defence ({defence}), so it is "
        "ignored.",
        name=duel.defender.name,
        defence=DEFENCES[duel.defence],
    )


def manoeuvres_text(duel: Duel, grapple_penalty: int | None) -> str:
    """The chance of each that he could try in place of this blow."""
    if duel.is_shot or duel.aim or duel.spell is not None:
        return ""
    can_grapple = grapple_penalty is not None or "wrestling" in duel.attacker.skills
    chances = []
    for each in get_args(Manoeuvre):
        if each != "grapple" or (can_grapple and duel.place == BARE_HANDS):
            with suppress(InputError):  # he lacks the skill, say
                chance = manoeuvre_odds(duel, each, grapple_penalty or 0)
                chances.append(labelled(MANOEUVRES[each], percent(chance)))
    return " · ".join(chances)


def odds_facts(odds: Odds) -> dict[str, object]:
    return {
        "wounds": {str(count): str(chance) for count, chance in odds.wounds.items()},
        "hit": str(odds.hit),
        "mean": str(mean(odds.wounds)),
        "criticals": {f"{band[0]}-{band[-1]}": str(p) for band, p in odds.criticals.items()},
        "broken_bow": str(odds.broken_bow),
    }


def odds_lines(duel: Duel, odds: Odds) -> Iterator[str]:
    yield f"{duel.attacker.name} ({duel.weapon_name}) → {duel.defender.name}"
    rows = [(tr("To hit"), odds.hit), (tr("To wound"), odds.wounding)]
    rows += [(labelled(tr("Critical"), band_name(band)), p) for band, p in odds.criticals.items()]
    if odds.broken_bow:
        rows.append((tr("Broken bow"), odds.broken_bow))
    yield from aligned([(name, percent(chance), chance) for name, chance in rows])
    yield from filter(None, [manoeuvres_text(duel, None)])
    wounds = [(count, percent(chance), chance) for count, chance in odds.wounds.items()]
    title = tr("Wounds, {mean} on average", mean=decimal_text(mean(odds.wounds), 2))
    yield from section(title, aligned(wounds, align=""))


def heroes_of(encounter: Encounter) -> list[Fighter]:
    """The player characters or, if there is none, everyone."""
    present = [each for each in encounter.fighters if not each.hidden]
    return [each for each in present if each.character.is_player] or present


def mean_rounds(tally: Tally) -> float:
    return sum(length * count for length, count in tally.rounds.items()) / max(1, tally.fights)


def draws_remark(tally: Tally) -> str:
    if 4 * tally.wins[DRAW] <= tally.fights:
        return ""
    return tr("Many fights are draws: the fighters may be unable to reach or to wound each other.")


def simulation_facts(setup: Setup, tally: Tally) -> dict[str, object]:
    sides = sides_of(setup.encounter)
    return {
        "fights": tally.fights,
        "wins": {side: tally.wins[side] for side in sides},
        "draws": tally.wins[DRAW],
        "seed": setup.seed,
        "intervals": {
            side: [round(bound, 4) for bound in Estimate(tally.wins[side], tally.fights).interval]
            for side in sides
        },
        "rounds": {str(length): count for length, count in sorted(tally.rounds.items())},
        "heroes": {
            each.label: {risk: tally.risks[each.label, risk] for risk in RISKS}
            for each in heroes_of(setup.encounter)
        },
        "warnings": [*map(str, hindrances(setup.encounter)), str(NOT_MODELLED)],
    }


def simulation_lines(setup: Setup, tally: Tally) -> Iterator[str]:
    def share(count: int) -> Estimate:
        return Estimate(count, tally.fights)

    fights = tr_count("{count} fight", "{count} fights", tally.fights)
    yield f"{setup.encounter.name} ({fights}, {labelled(tr('Seed'), setup.seed)})"
    wins = [
        (side or tr("A draw"), share(tally.wins[side]))
        for side in (*sides_of(setup.encounter), DRAW)
    ]
    rows = [(name, percent(each.share), each.interval_text) for name, each in wins]
    yield from section(tr("Chance to win, with its 95 % interval"), aligned(rows))
    yield ""
    yield from filter(None, [draws_remark(tally)])
    yield tr(
        "Rounds: {mean} on average, from {least} to {most}",
        mean=decimal_text(mean_rounds(tally)),
        least=min(tally.rounds),
        most=max(tally.rounds),
    )
    risks = [
        [each.label, *(percent(share(tally.risks[each.label, risk]).share) for risk in RISKS)]
        for each in heroes_of(setup.encounter)
    ]
    yield from section(tr("Risks"), aligned([["", *RISK_NAMES.values()], *risks]))
    yield ""
    yield str(NOT_MODELLED)
