"""Alter'Rag on one page, with the user's own base tables if they are filled in."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, Spacer

from escarmouche.alterrag.catalogue.rulebook import Definition, UserTables
from escarmouche.alterrag.lists.formations import MIGHT_RANGES
from escarmouche.alterrag.play import rules
from escarmouche.alterrag.terms import (
    ABILITIES,
    ABILITY_RULES,
    ARMY_TYPES,
    FORMATION_RULES,
    FORMATIONS,
    RANGES,
    REMINDER_TITLES,
    REMINDERS,
    ROLES,
    TABLES,
)
from escarmouche.common.language import tr
from escarmouche.common.text import DASH
from escarmouche.printing.blocks import Cell, Page
from escarmouche.reports.alterrag.battle import column_texts

_COLUMNS_ABREAST = 16


def blocks(own: UserTables, page: Page) -> Iterator[Flowable]:
    """The reference, then the rest of what the user's tables hold."""
    yield from reference_blocks(own, page)
    yield from glossary_blocks(own.glossary, page)
    yield from page.notes(own.notes)


def glossary_blocks(entries: Sequence[Definition], page: Page) -> Iterator[Flowable]:
    if entries:
        yield from page.heading(TABLES["glossary"])
        rows: list[list[Cell]] = [[page.text(each.name, "strong"), each.text] for each in entries]
        yield page.table((tr("Ability"), tr("Effect")), rows, (1, 3.4))


def reference_blocks(own: UserTables, page: Page) -> Iterator[Flowable]:
    yield from page.masthead("Alter'Rag 2", f"Rag'Narok  ·  {tr('Rules reference')}")
    half = page.halved()
    left = [
        *half.caption(tr("Might")),
        _might_table(half),
        *half.caption(tr("Abilities")),
        *_entries(half, [(ABILITIES[key], ABILITY_RULES[key]) for key in ABILITIES]),
    ]
    difficulties = [
        *(
            (FORMATIONS[key], str(value), tr("Formation"))
            for key, value in rules.FORMATION_DIFFICULTIES.items()
        ),
        *((RANGES[key], str(value), tr("Shot")) for key, value in rules.SHOT_DIFFICULTIES.items()),
    ]
    right = [
        *half.caption(tr("Difficulties")),
        half.boxes(difficulties),
        *half.caption(tr("Formations")),
        *_entries(half, [(FORMATIONS[key], FORMATION_RULES[key]) for key in FORMATIONS]),
        *half.caption(tr("Playing")),
        *_entries(half, [(REMINDER_TITLES[key], REMINDERS[key]) for key in REMINDERS]),
    ]
    yield page.side_by_side((half.width, left), (half.width, right), height=535)
    for table in ("attack", "wound"):
        yield from page.caption(TABLES[table])
        texts = list(map(column_texts, getattr(own, table))) or [("", "")] * 10
        for first in range(0, len(texts), _COLUMNS_ABREAST):
            shown = texts[first : first + _COLUMNS_ABREAST]
            yield page.boxes([(start or "\u00a0", needed, "") for start, needed in shown])


def _entries(page: Page, entries: Sequence[tuple[str, str]]) -> Iterator[Flowable]:
    for name, text in entries:
        yield from (page.runs([(f"{name}. ", "strong"), (text, "body")]), Spacer(0, 3))


def _might_table(page: Page) -> Flowable:
    rows: list[list[Cell]] = []
    for (army_type, role), ranges in MIGHT_RANGES.items():
        cells = {key: f"{each.least}–{each.most or '*'}" for key, each in ranges.items()}
        name = page.runs([(f"{ROLES[role]} ", "body"), (ARMY_TYPES[army_type], "small")])
        rows.append([name, *(cells.get(key, DASH) for key in rules.FORMATION_DIFFICULTIES)])
    cap = page.text(tr("* 3 + 2 × DIS. Constructs: 3 × DIS, or 6 without DIS."), "small")
    heads = ("", *(FORMATIONS[key] for key in FORMATIONS))
    return page.table(heads, [*rows, [cap]], (2.6, 1, 1, 1), align="<^^^")
