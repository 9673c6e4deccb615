"""The printed tournament roster."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reportlab.lib.colors import black
from reportlab.platypus import Flowable, KeepTogether, Spacer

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
from escarmouche.printing.blocks import DARK, RULE, SHADE, Cell, Command, Page

_UNIT_SHARES = (34, *[4.9] * len(CARD_FIELDS), 5, 7.4, 6)


def blocks(
    army: Army,
    page: Page,
    *,
    group_identical: bool = False,
    opponent: bool = False,
    verdict: Verdict | None = None,
    player: str = "",
) -> Iterator[Flowable]:
    """The opponent's copy has no options, no costs that would betray them, and no notes.

    With an event's `verdict`, the list is printed as that judged it, and without the rulings.
    """
    judgement = verdict.judgement if verdict and verdict.judgement else judge(army)
    breaches, budget = len(judgement.violations), judgement.standing.points.most
    outcome = tr_count("Illegal: {count} breach", "Illegal: {count} breaches", breaches)
    outcome = outcome if breaches else judgement.headline
    if verdict and verdict.status == "excepted":
        outcome = str(STATUSES["excepted"])
    aside = [
        page.text(tr("{total} / {budget} AP", total=judgement.total, budget=budget), "figure", ">"),
        page.text(outcome, "strong", ">"),
    ]
    copy = "  ·  " + tr("Opponent's copy") if opponent else ""
    facts = ["Rag'Narok", "Alter'Rag 2", army.event]
    if army.submitted:
        facts.append(tr("Submitted on {date}", date=army.submitted))
    yield from page.masthead(army.name, "  ·  ".join(filter(None, facts)) + copy, aside)
    yield page.fields(
        [
            (tr("Player"), player or army.player),
            (tr("Faction"), army.faction),
            (tr("Army type"), ARMY_TYPES[army.army_type]),
            (tr("Fingerprint"), fingerprint(army)),
        ],
        (3, 3, 2, 1.3),
    )
    yield Spacer(0, 9)
    if opponent:
        yield from _for_the_opponent(army, judgement, page, group_identical=group_identical)
        return
    if choices := choices_in_force(army):
        yield page.text("  ·  ".join(labelled(*each) for each in choices.items()), "strong")
        yield Spacer(0, 5)
    yield _limits(judgement, page)
    if breaches or judgement.questions:
        yield from page.heading(tr("Breaches") if breaches else tr("To confirm"))
        rows: list[list[Cell]] = [
            [page.text(VIOLATIONS[found.code], "strong"), judgement.describe(found)]
            for found in judgement.violations
        ]
        rows += (
            [page.text(tr("Question"), "strong"), str(each.message)] for each in judgement.questions
        )
        for reason in verdict.exceptions if verdict else ():
            rows.append([page.text(tr("Exception granted"), "strong"), reason])
        style = [("BOX", (0, 0), (-1, -1), 1.4, black), ("LINEBELOW", (0, 0), (-1, -2), 0.4, RULE)]
        yield page.grid(rows, (27, 73), style)
    yield Spacer(0, 4)
    for units in _grouped(judgement.units, alike=group_identical):
        yield KeepTogether([Spacer(0, 7), _unit_card(units, page, opponent=False)])
    if verdict is None:
        yield from page.heading(tr("Rulings in force"))
        yield page.rulings("alterrag", army.rulings)
    if warnings := [
        *(verdict.notes if verdict else ()),
        *map(judgement.describe, judgement.warnings),
    ]:
        yield from page.heading(tr("Warnings"))
        yield from (page.text(warning, "small") for warning in warnings)
    yield from page.notes(army.notes)


def _for_the_opponent(
    army: Army, judgement: Judgement, page: Page, *, group_identical: bool
) -> Iterator[Flowable]:
    """It has no limits and no warnings: a lone hero's share would give the cost of his options."""
    if breaches := opponents_breaches(judgement):
        yield page.text(labelled(tr("Breaches"), ", ".join(breaches)), "strong")
    for units in _grouped(opponents_units(army), alike=group_identical):
        yield KeepTogether([Spacer(0, 7), _unit_card(units, page, opponent=True)])
    yield from page.heading(tr("Rulings in force"))
    yield page.rulings("alterrag", army.rulings)


def _limits(judgement: Judgement, page: Page) -> Flowable:
    limits = judgement.standing.limits
    table = page.boxes(
        [
            (str(limit.label), str(limit.value) + ("" if limit.is_met else " ✘"), str(limit.bounds))
            for limit in limits
        ]
    )
    breached = [(at, 0) for at, limit in enumerate(limits) if not limit.is_met]
    table.setStyle([("BACKGROUND", cell, cell, SHADE) for cell in breached])
    return table


def _grouped(units: Sequence[MusteredUnit], *, alike: bool) -> list[list[MusteredUnit]]:
    groups: dict[object, list[MusteredUnit]] = defaultdict(list)
    for unit in units:
        groups[unit.unit if alike else unit.index].append(unit)
    return list(groups.values())


def _unit_card(units: list[MusteredUnit], page: Page, *, opponent: bool) -> Flowable:
    unit = units[0]
    title = f"{', '.join(str(each.index + 1) for each in units)}. {unit.name}"
    summary = unit_facts(unit, priced=not opponent)
    bar: list[Cell] = [""] * len(_UNIT_SHARES)
    bar[0] = page.text(title if len(units) == 1 else f"{title}  × {len(units)}", "reversed")
    bar[4] = page.text("  ·  ".join(summary), "reversed", ">")
    headers = ["", *(CARD_VALUES[key] for key in CARD_FIELDS), tr("Dice"), tr("Wounds"), tr("AP")]
    rows: list[list[Cell]] = [bar, [page.text(head.upper(), "label", "^") for head in headers]]
    style: list[Command] = [
        ("SPAN", (0, 0), (3, 0)),
        ("SPAN", (4, 0), (-1, 0)),
        ("BACKGROUND", (0, 0), (-1, 0), DARK),
        ("BACKGROUND", (0, 1), (-1, 1), SHADE),
        ("BOX", (0, 0), (-1, -1), 0.7, black),
        ("LEFTPADDING", (1, 1), (-1, -1), 0),
        ("RIGHTPADDING", (1, 1), (-1, -1), 0),
    ]
    for figure in unit.figures:
        at = len(rows) + 1
        rows += _figure_rows(figure, page, opponent)
        style += [
            ("SPAN", (0, at), (-1, at)),
            ("TOPPADDING", (0, at), (-1, at), 0),
            ("BOTTOMPADDING", (0, at - 1), (-1, at - 1), 1),
            ("LINEBELOW", (0, at), (-1, at), 0.4, RULE),
        ]
    return page.grid(rows, _UNIT_SHARES, style, align="<" + "^" * 13, repeat=2)


def _figure_rows(figure: Figure, page: Page, opponent: bool) -> list[list[Cell]]:
    details = [
        ally_mark(figure),
        "" if opponent else tr("{cost} AP each", cost=figure.cost),
        ", ".join(card_traits(figure.card)),
        ", ".join(figure_abilities(figure)),
        "" if opponent else ", ".join(special_rules(figure)),
    ]
    gear = [
        *equipment(figure),
        *(
            [labelled(tr("Options"), options_summary(figure))]
            if figure.own_options and not opponent
            else []
        ),
    ]
    remarks = [
        page.text("  ·  ".join(filter(None, details)), "small"),
        *([page.text("  ·  ".join(gear), "card")] if gear else []),
    ]
    values = figure_values(figure).values()
    return [
        [
            page.text(f"{figure.count} × {line_name(figure)}", "strong"),
            *(page.text(value, "body" if len(value) < 6 else "small", "^") for value in values),
            attack_dice(figure).value,
            wound_levels(figure).value,
            "" if opponent else page.text(line_cost(figure).value, "strong", "^"),
        ],
        [remarks, *[""] * (len(_UNIT_SHARES) - 1)],
    ]
