"""What follows from an event: its limits, its players, and a reply for each player."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import starmap

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.differences import Differences
from escarmouche.alterrag.lists.allies import as_own
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.comparison import makeup, paired
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.lists.limits import (
    Limit,
    fewest_units,
    least_core_cost,
    most_independents_cost,
    most_of_one_type,
    most_units,
)
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.repairs.search import make_legal
from escarmouche.alterrag.terms import ARMY_TYPES, DAY, FORMATIONS, ROLES
from escarmouche.alterrag.tournament.checking import (
    OFFICIAL_CODES,
    as_judged,
)
from escarmouche.alterrag.tournament.desk import player_labels
from escarmouche.alterrag.tournament.event import Event, Player, Submission
from escarmouche.alterrag.tournament.rounds import round_name
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.alterrag.tournament.verdicts import STATUSES, Verdict, faction_name, verdict_on
from escarmouche.common.audience import players_copy
from escarmouche.common.language import Language, date_text, labelled, speaking, tr, tr_count
from escarmouche.common.progress import Progress, counted, unwatched
from escarmouche.common.text import DASH, sort_key
from escarmouche.reports.alterrag.army_text import figure_line
from escarmouche.reports.alterrag.day import standings_listing
from escarmouche.reports.campaign import campaign_lines
from escarmouche.reports.plain import aligned, section


def event_facts(event: Event) -> dict[str, object]:
    """The shares are null where they follow from what each list spends."""
    budget, is_fixed = event.budget, event.rulings.percent_base == "budget"
    return {
        "budget": budget,
        "min_units": fewest_units(budget),
        "max_units": most_units(budget),
        "min_core_cost": least_core_cost(budget) if is_fixed else None,
        "max_independents_cost": most_independents_cost(budget) if is_fixed else None,
        "max_same_infantry": most_of_one_type(budget, cavalry=False),
        "max_same_cavalry": most_of_one_type(budget, cavalry=True),
        "profiles": len(event.profiles),
        "players": len(event.players),
        "rounds": len(event.rounds),
    }


def event_limits(event: Event) -> list[Limit]:
    """Those of a list that spends the whole budget."""
    empty = Army(
        name=event.name,
        budget=event.budget,
        army_type="regimental",
        allies=event.allies,
        profiles=(),
        units=(),
    )
    stands = judge(empty).standing
    return [limit for limit in stands.limits if limit is not stands["shock-support-outnumber-core"]]


def event_lines(event: Event) -> Iterator[str]:
    yield from [labelled(tr("Date"), event.date)] if event.date else ()
    yield from starmap(labelled, programme(event))
    yield from (labelled(limit.label, limit.bounds) for limit in event_limits(event))
    yield labelled(tr("Official profiles"), len(event.profiles))
    yield from section(tr("Rulings in force"), campaign_lines(event))
    rows = [(each.label, STATUSES[each.verdict.status]) for each in players_by_name(event)]
    yield from section(tr("Players"), aligned(rows, align="<<"))
    if event.rounds:
        listing = standings_listing(event, standings(event))
        yield from section(listing.title, listing.lines)


@dataclass(frozen=True, slots=True)
class Entrant:
    label: str
    player: Player
    verdict: Verdict

    @property
    def faction(self) -> str:
        return faction_name(self.player, self.verdict)


def players_by_name(event: Event, progress: Progress = unwatched) -> list[Entrant]:
    """Each player with the verdict on his current list, by name, as all may see them."""
    event = players_copy(event)
    pairs = list(zip(player_labels(event.players), event.players, strict=True))
    return [
        Entrant(label, player, verdict_on(player.submission, event))
        for label, player in counted(sorted(pairs, key=lambda pair: sort_key(pair[0])), progress)
    ]


def figures_of(verdict: Verdict) -> tuple[int | None, int | None, int | None]:
    """The total, and the points in core units and in independents."""
    if verdict.judgement is None:
        return None, None, None
    stands = verdict.judgement.standing
    return stands.points.value, stands["core-share"].value, stands["independents-share"].value


def players_grid(entrants: list[Entrant]) -> list[list[str | int | None]]:
    headings: list[str | int | None] = [
        *(tr("Player"), tr("Faction"), tr("List"), tr("Total"), tr("Core"), tr("Independents")),
        *(tr("Verdict"), tr("Reason"), tr("Fingerprint"), tr("Versions"), tr("Announced")),
    ]
    return [
        headings,
        *(
            [
                *(each.label, each.faction, each.verdict.army.name if each.verdict.army else ""),
                *figures_of(each.verdict),
                *(str(STATUSES[each.verdict.status]), each.verdict.reason, each.verdict.code),
                len(each.player.versions),
                tr("yes") if each.player.listed else tr("no"),
            ]
            for each in entrants
        ),
    ]


def _unit_line(unit: MusteredUnit) -> str:
    tactics = f"{ROLES[unit.unit.role]}, {FORMATIONS[unit.unit.formation]}"
    return f"{'; '.join(map(figure_line, unit.figures))} ({tactics})"


def changes_between(old: Army | None, new: Army | None) -> list[str]:
    if old is None or new is None:
        return []
    changes = [
        labelled(name, f"{before} → {after}")
        for name, before, after in (
            (tr("Faction"), old.faction, new.faction),
            (tr("Budget (AP)"), old.budget, new.budget),
            (tr("Army type"), ARMY_TYPES[old.army_type], ARMY_TYPES[new.army_type]),
        )
        if before != after
    ]
    if old.choices != new.choices:
        pair = (", ".join(each.choices) or DASH for each in (old, new))
        changes.append(labelled(tr("Army choice"), " → ".join(pair)))
    if old.rulings != new.rulings:
        changes.append(tr("It declares other rulings."))
    cards = {card.id: card for card in old.profiles}
    for card in new.profiles:
        if text := card.id in cards and str(
            Differences(replace(cards[card.id], options=card.options, rules=card.rules), card)
        ):
            changes.append(labelled(card.name, text))
    for before, after in paired(muster(old), muster(new)):
        if before and after and makeup(before) != makeup(after):
            changes.append(labelled(after.name, f"{_unit_line(before)} → {_unit_line(after)}"))
        elif after and not before:
            changes.append(labelled(tr("Unit added"), _unit_line(after)))
        elif before and not after:
            changes.append(labelled(tr("Unit removed"), _unit_line(before)))
    return changes or [tr("The contents are the same.")]


def _repair_steps(event: Event, army: Army, verdict: Verdict) -> Iterator[str]:
    if any(each.code in OFFICIAL_CODES for each in verdict.breaches):
        yield tr("Import the event's file, and choose this event in your list to get its profiles.")
    army = as_judged(army, event)
    if any(each.code == "army-type" for each in verdict.breaches):
        yield tr("Declare the army's type as “{name}”.", name=ARMY_TYPES[army.army_type])
    official = {card.id for card in event.profiles}
    unknown = [card for card in army.profiles if official and card.id not in official]
    if unknown and any(each.code == "profile-unknown" for each in verdict.breaches):
        yield tr("Replace or remove: {names}.", names=", ".join(card.name for card in unknown))
        units = (
            replace(unit, members=tuple(m for m in unit.members if m.profile in official))
            for unit in army.units
        )
        cards = tuple(card for card in army.profiles if card.id in official)
        army = replace(
            army, units=tuple(unit for unit in units if unit.members), bench=(), profiles=cards
        )
    faction = event.as_factions().get(army.faction)
    for repair in make_legal(army, as_own(faction.profiles, faction.name) if faction else ())[:1]:
        yield from (f"{step}." for step in repair.steps)
        yield labelled(tr("Result"), repair.outcome)


def _how_to_send(submission: Submission) -> Iterator[str]:
    yield ""
    if submission.written:
        yield tr(
            "To mend it, write one line for each kind of figure, with the name that the event's "
            "file gives it: “10 × Guard: 110 AP”. Put each option under it, as “Banner [10]”, and "
            "check that the total is the sum of the lines."
        )
    yield tr("Please send it again, if you can as written by “Submit” in Escarmouche.")


def _on_the_list(event: Event, verdict: Verdict, army: Army, judgement: Judgement) -> Iterator[str]:
    values = {
        "name": army.name,
        "event": event.name,
        "total": judgement.total,
        "budget": event.budget,
    }
    if verdict.breaches:
        yield tr("Your list “{name}” is not legal for {event} ({total} / {budget} AP).", **values)
        title = tr_count("Breach", "Breaches to mend", len(verdict.breaches))
        yield from _bullets(title, map(judgement.describe, verdict.breaches))
        yield from _bullets(tr("One way to repair it"), _repair_steps(event, army, verdict))
    elif verdict.status == "not-checked":
        yield tr(
            "Your list “{name}” for {event} ({total} / {budget} AP) waits for the "
            "organiser to settle these points. You have nothing to change yet.",
            **values,
        )
        yield from (f"- {each.message}" for each in verdict.questions)
    else:
        yield tr("Your list “{name}” is accepted for {event} ({total} / {budget} AP).", **values)
    notes = (*verdict.notes, *map(judgement.describe, judgement.warnings))
    yield from _bullets(tr("Remarks"), notes)
    yield from ("", labelled(tr("Fingerprint"), verdict.code))


def _bullets(title: str, items: Iterable[str]) -> list[str]:
    return section(title, (f"- {each}" for each in items))


def reply(event: Event, player: Player, language: Language) -> str:
    player = players_copy(player)
    with speaking(language):
        verdict = verdict_on(player.submission, event)
        lines = [tr("Hello {name},", name=player.name) if player.name else tr("Hello,"), ""]
        if player.submission is None:
            lines.append(tr("We have not yet received your list for {event}.", event=event.name))
        elif verdict.army is None or verdict.judgement is None:
            names = {"file": player.submission.file, "event": event.name}
            lines.append(tr("We could not check your file “{file}” for {event}.", **names))
            lines.append(verdict.doubt)
            lines += () if verdict.exceptions else _how_to_send(player.submission)
        else:
            lines += _on_the_list(event, verdict, verdict.army, verdict.judgement)
        lines += _bullets(tr("Exception granted"), verdict.exceptions)
        return "\n".join(lines) + "\n"


def programme(event: Event) -> list[tuple[str, str]]:
    """The deadline, the rounds and their scenarios, as far as they are set."""
    facts = [
        (tr("Lists by"), date_text(event.deadline) if event.deadline else ""),
        (DAY["rounds"], str(event.planned_rounds or "")),
        *((str(round_name(at)), name) for at, name in enumerate(event.scenarios)),
        (tr("Second score"), event.scoring.second),
    ]
    return [each for each in facts if each[1]]
