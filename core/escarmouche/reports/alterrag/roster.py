"""All that a roster says, as sections."""

from collections import defaultdict
from collections.abc import Sequence

from escarmouche.alterrag.catalogue.cards import (
    CARD_FIELDS,
    ally_mark,
    card_traits,
    equipment,
    figure_abilities,
    figure_values,
    line_name,
    options_summary,
    special_rules,
    unit_facts,
)
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.army_wide import choices_in_force
from escarmouche.alterrag.lists.figures import Figure, attack_dice, line_cost, wound_levels
from escarmouche.alterrag.lists.fingerprint import fingerprint
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.lists.opponent import opponents_breaches, opponents_units
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import ARMY_TYPES, CARD_VALUES, VIOLATIONS
from escarmouche.alterrag.tournament.verdicts import STATUSES, Verdict
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.reports.campaign import rulings_section
from escarmouche.reports.sections import (
    Card,
    Cell,
    Fields,
    Figures,
    Named,
    Outline,
    Prose,
    Rows,
    Section,
    Ticks,
    notes,
)

_MOST_BOXES = 200
_UNIT_SHARES = (34, *[4.9] * len(CARD_FIELDS), 5, 7.4, 6)


def outline(
    army: Army,
    *,
    group_identical: bool = False,
    opponent: bool = False,
    verdict: Verdict | None = None,
    player: str = "",
) -> Outline:
    """The opponent's copy has no options, no costs that would betray them, and no notes.

    With an event's `verdict`, the list is shown as that judged it, and without the rulings.
    """
    judgement = verdict.judgement if verdict and verdict.judgement else judge(army)
    who = [
        (tr("Player"), player or army.player),
        (tr("Faction"), army.faction),
        (tr("Army type"), ARMY_TYPES[army.army_type]),
        (tr("Fingerprint"), fingerprint(army)),
    ]
    sections = {"identity": Section("", Fields(who, (3, 3, 2, 1.3)))}
    if opponent:  # with no limits, since a lone hero's share would give the cost of his options
        breaches = ", ".join(opponents_breaches(judgement))
        text = Prose(labelled(tr("Breaches"), breaches), "strong")
        sections["breaches"] = Section("", text if breaches else None)
    else:
        sections["limits"] = _limits(army, judgement)
        sections["breaches"] = _breaches(judgement, verdict.exceptions if verdict else ())
    alike: dict[object, list[MusteredUnit]] = defaultdict(list)
    for unit in opponents_units(army) if opponent else judgement.units:
        alike[unit.unit if group_identical else unit.index].append(unit)
    sections["units"] = Section("", *(_card(each, opponent=opponent) for each in alike.values()))
    if opponent or verdict is None:
        sections["rulings"] = rulings_section("alterrag", army.rulings)
    if not opponent:
        warnings = [
            *(verdict.notes if verdict else ()),
            *map(judgement.describe, judgement.warnings),
        ]
        sections["warnings"] = Section(
            tr("Warnings"), Prose("\n".join(warnings), "small") if warnings else None
        )
        sections["notes"] = notes(tr("Notes"), army.notes, is_private=True)
    subtitle = ["Rag'Narok", "Alter'Rag 2", army.event]
    if army.submitted:
        subtitle.append(tr("Submitted on {date}", date=army.submitted))
    if opponent:
        subtitle.append(tr("Opponent's copy"))
    budget = judgement.standing.points.most
    points = tr("{total} / {budget} AP", total=judgement.total, budget=budget)
    return Outline(army.name, subtitle, sections, (points, _outcome(judgement, verdict)))


def _outcome(judgement: Judgement, verdict: Verdict | None) -> str:
    if verdict and verdict.status == "excepted":
        return str(STATUSES["excepted"])
    if count := len(judgement.violations):
        return tr_count("Illegal: {count} breach", "Illegal: {count} breaches", count)
    return judgement.headline


def _limits(army: Army, judgement: Judgement) -> Section:
    limits, choices = judgement.standing.limits, choices_in_force(army)
    figures = [
        (str(each.label), str(each.value) if each.is_met else f"{each.value} ✘", str(each.bounds))
        for each in limits
    ]
    chosen = Prose("  ·  ".join(labelled(*each) for each in choices.items()), "strong")
    broken = [at for at, each in enumerate(limits) if not each.is_met]
    return Section("", chosen if choices else None, Figures(figures, flagged=broken))


def _breaches(judgement: Judgement, exceptions: Sequence[str]) -> Section:
    lines = [
        *((VIOLATIONS[each.code], judgement.describe(each)) for each in judgement.violations),
        *((tr("Question"), str(each.message)) for each in judgement.questions),
    ]
    if not lines:
        return Section("")
    lines += ((tr("Exception granted"), reason) for reason in exceptions)
    rows: list[list[Cell]] = [[Named(name, is_strong=True), text] for name, text in lines]
    title = tr("Breaches") if judgement.violations else tr("To confirm")
    return Section(title, Rows((), rows, (27, 73), framed=True))


def _card(units: list[MusteredUnit], *, opponent: bool) -> Card:
    unit = units[0]
    title = f"{', '.join(str(each.index + 1) for each in units)}. {unit.name}"
    headers = ["", *(CARD_VALUES[key] for key in CARD_FIELDS), tr("Dice"), tr("Wounds"), tr("AP")]
    rows: list[list[Cell]] = [
        [
            Named(f"{figure.count} × {line_name(figure)}", is_strong=True),
            *(
                each if len(each) < 6 else Named(detail=each)
                for each in figure_values(figure).values()
            ),
            attack_dice(figure).value,
            wound_levels(figure).value,
            "" if opponent else Named(str(line_cost(figure).value), is_strong=True),
        ]
        for figure in unit.figures
    ]
    return Card(
        title if len(units) == 1 else f"{title}  × {len(units)}",
        "  ·  ".join(unit_facts(unit, priced=not opponent)),
        Rows(headers, rows, _UNIT_SHARES, "<" + "^" * 13),
        remarks=[_remarks(figure, opponent=opponent) for figure in unit.figures],
        losses=[_losses(figure, len(units)) for figure in unit.figures],
    )


def _losses(figure: Figure, units: int) -> Ticks:
    """A lone figure counts its wounds, and a troop its dead."""
    if (count := figure.count * units) == 1:
        return Ticks(min(_MOST_BOXES, wound_levels(figure).value), label=tr("Wounds lost"))
    return Ticks(min(_MOST_BOXES, count), label=tr("Losses"))


def _remarks(figure: Figure, *, opponent: bool) -> list[str]:
    details = [
        ally_mark(figure),
        "" if opponent else tr("{cost} AP each", cost=figure.cost),
        ", ".join(card_traits(figure.card)),
        ", ".join(figure_abilities(figure)),
        "" if opponent else ", ".join(special_rules(figure)),
    ]
    gear = list(equipment(figure))
    if figure.own_options and not opponent:
        gear.append(labelled(tr("Options"), options_summary(figure)))
    lines = ("  ·  ".join(filter(None, each)) for each in (details, gear))
    return list(filter(None, lines))
