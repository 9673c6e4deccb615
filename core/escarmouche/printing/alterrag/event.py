"""An event on paper: its terms, the check-in sheet, and the booklet of all the rosters."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.platypus import Flowable, Spacer

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.verdicts import STATUSES
from escarmouche.common.language import date_text, labelled, tr, tr_count
from escarmouche.common.text import DASH
from escarmouche.printing.blocks import Cell, Page, Part, padding
from escarmouche.printing.drawings import TickBoxes
from escarmouche.printing.navigation import PageOf
from escarmouche.printing.sections import outline_blocks, section_blocks
from escarmouche.reports.alterrag.army import profile_table
from escarmouche.reports.alterrag.event import Entrant, event_limits, figures_of, programme
from escarmouche.reports.alterrag.roster import outline
from escarmouche.reports.campaign import rulings_section
from escarmouche.reports.sections import Rows, Section


def masthead(event: Event, what: str, page: Page) -> list[Flowable]:
    aside = [page.text(tr("{cost} AP", cost=event.budget), "figure", ">")]
    aside += [page.text(date_text(event.date), "strong", ">")] if event.date else []
    return page.masthead(event.name, f"Alter'Rag 2  ·  {what}", aside)


def _limits(event: Event, page: Page) -> Flowable:
    return page.boxes([(str(limit.label), str(limit.bounds), "") for limit in event_limits(event)])


def blocks(event: Event, page: Page) -> Iterator[Flowable]:
    yield from masthead(event, tr("Terms"), page)
    yield _limits(event, page)
    if planned := programme(event):
        yield from section_blocks([Section(tr("Programme"), Rows((), planned, (1, 4)))], page)
    yield from section_blocks([rulings_section("alterrag", event.rulings)], page)
    yield from page.notes(event.notes)
    for faction in event.as_factions().values():
        title = labelled(tr("Official profiles"), faction.name)
        yield from section_blocks([Section(title, profile_table(faction))], page)


def _cells(event: Event, entrant: Entrant, page: Page) -> list[Cell]:
    who = [page.text(entrant.label, "strong")]
    if event.is_unannounced(entrant.player):
        who.append(page.text(tr("not on the list of players"), "small"))
    verdict = entrant.verdict
    total = figures_of(verdict)[0]
    return [
        who,
        entrant.faction,
        DASH if total is None else total,
        [
            page.text(STATUSES[verdict.status], "body" if verdict.status == "legal" else "strong"),
            *(page.text(reason, "small") for reason in verdict.exceptions),
        ],
        verdict.code,
    ]


def _headings() -> list[str]:
    return [tr("Player"), tr("Faction"), tr("AP"), tr("Verdict"), tr("Fingerprint")]


def check_in_parts(event: Event, entrants: Sequence[Entrant]) -> list[Part]:
    def sheet(page: Page) -> Iterator[Flowable]:
        yield from masthead(event, tr("Check-in sheet"), page)
        yield page.text(
            tr("Compare each fingerprint with the one on the roster that the player brings."),
            "small",
        )
        yield Spacer(0, 4)
        yield page.table(
            ["", *_headings(), tr("Signature")],
            [[TickBoxes(1), *_cells(event, each, page), ""] for each in entrants],
            (4, 23, 20, 7, 17, 13, 18),
            align="<<<^",
            at_least=len(entrants) + 2,
            commands=[*padding(3, 5)],
        )

    return [Part(f"{event.name} – {tr('Check-in sheet')}", sheet)]


def booklet_parts(event: Event, entrants: Sequence[Entrant]) -> list[Part]:
    """A list that could not be checked is in the contents, but has no page."""

    def roster(army: Army, entrant: Entrant, page: Page) -> Iterator[Flowable]:
        return outline_blocks(outline(army, verdict=entrant.verdict, player=entrant.label), page)

    parts, rows = [], []
    for each in entrants:
        verdict = each.verdict
        if verdict.army and verdict.judgement:
            pages = partial(roster, verdict.army, each)
            parts.append(Part(" – ".join(filter(None, (each.label, each.faction))), pages))
        rows.append((each, len(parts) if verdict.judgement else 0))

    def contents(page: Page) -> Iterator[Flowable]:
        yield from masthead(event, tr_count("{count} list", "{count} lists", len(parts)), page)
        yield _limits(event, page)
        yield from page.heading(tr("Contents"))
        yield page.table(
            [*_headings(), tr("Page")],
            [
                [*_cells(event, each, page), PageOf(part, page.width) if part else DASH]
                for each, part in rows
            ],
            (28, 26, 7, 20, 13, 6),
            align="<<^<<>",
        )
        yield from section_blocks([rulings_section("alterrag", event.rulings)], page)

    return [Part(event.name, contents), *parts]
