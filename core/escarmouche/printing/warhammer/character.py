"""The printed Warhammer sheet. It places some sections, draws three, and lets the others follow."""

from collections.abc import Iterator
from dataclasses import replace

from reportlab.platypus import Flowable, Spacer

from escarmouche.common.language import labelled
from escarmouche.printing.blocks import CARD_FRAME, RULE, SHADE, Cell, Page
from escarmouche.printing.drawings import BodyFigure, PencilLines, SideEnd, WoundTrack
from escarmouche.printing.sections import beside_portrait, boxed_in, masthead, section_blocks
from escarmouche.reports.sections import Fields, Rows, Section
from escarmouche.reports.warhammer.character_outline import outline
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.scores import ALL_SCORES

_ROW_HEIGHT, _LEFT_FOR_NOTES = 16.3, 80


def blank_blocks(page: Page) -> Iterator[Flowable]:
    """The same sheet with nothing filled in. W 20 only sets how many boxes there are."""
    nobody = Character(name="", race="", profile={**dict.fromkeys(ALL_SCORES, 0), "w": 20})
    return blocks(nobody, page.left_blank())


def blocks(character: Character, page: Page) -> Iterator[Flowable]:
    whole = outline(character, blank=page.is_blank).without(page.hidden)
    left_over = dict(whole.sections)
    take = left_over.pop
    head = [
        *masthead(whole, page),
        *section_blocks([take("identity")], page),
        Spacer(0, 9),
        _profile(take("profile"), page),
    ]
    play = [
        _body(character, take("wounds"), take("combat"), take("armour"), page),
        *section_blocks(map(take, ("warnings", "weapons", "traits", "skills")), page),
    ]
    above = [
        beside_portrait(take("looks"), character.portrait, page),
        *section_blocks([take("description")], page),
    ]
    gear, left = take("gear"), page.narrowed(page.width * 0.58)
    right = page.narrowed(page.width - left.width - 12)
    accounts = page.side_by_side(
        (left.width, boxed_in(take("accounts"), left)),
        (right.width, boxed_in(take("movement"), right)),
    )
    below = [accounts, *section_blocks(left_over.values(), page)]
    front_height = page.height_of([*head, *play])
    overflow = max(0, front_height - page.height)
    used = page.height_of([*above, *section_blocks([gear], page), *below]) + overflow
    # A sheet has a front and a back, unless it fits on one side or is spread out in large print.
    if front_height + used < page.height - _LEFT_FOR_NOTES or page.is_on_its_side:
        yield from (*head, Spacer(0, 9), *above, *play, *section_blocks([gear], page), *below)
        yield PencilLines()
        return
    yield from (*head, *play, SideEnd(), *above)
    yield from section_blocks([_with_room(gear, page.height - used - _LEFT_FOR_NOTES)], page)
    yield from (*below, PencilLines())


def _with_room(gear: Section, height: float) -> Section:
    """The gear takes what is free of the back, as that is where a pencil writes most."""
    more = 2 * max(0, int(height // _ROW_HEIGHT))
    tables = (each for each in gear.parts if isinstance(each, Rows))
    return Section(gear.title, *(replace(each, least=each.least + more) for each in tables))


def _profile(section: Section, page: Page) -> Flowable:
    (table,) = section.parts
    assert isinstance(table, Rows)
    *upper, (label, *current) = ([str(cell) for cell in row] for row in table.rows)
    rows: list[list[Cell]] = [
        [page.text(each, "reversed", "^") for each in table.headers],
        *map(list[Cell], upper),
        [
            page.text(label, "strong"),
            *(page.text(each or "\u00a0", "figure", "^") for each in current),
        ],
    ]
    style = [
        ("BACKGROUND", (0, -1), (-1, -1), SHADE),
        ("INNERGRID", (0, 1), (-1, -1), 0.4, RULE),
        *CARD_FRAME,
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    return page.grid(rows, table.shares, style, align=table.align)


def _body(
    character: Character, wounds: Section, combat: Section, armour: Section, page: Page
) -> Flowable:
    sheet, left = derive(character), page.narrowed(page.width - BodyFigure.WIDTH - 14)
    ladder = wounds.parts[0]
    assert isinstance(ladder, Fields)
    ((label, marks),) = ladder.items
    lost = character.wounds_lost
    track = WoundTrack(left.width, sheet.ladder.value, lost=lost, blank=page.is_blank)
    figure = BodyFigure({} if page.is_blank else sheet.armour)
    return page.side_by_side(
        (
            left.width,
            [*page.caption(labelled(label, page.filled(marks))), track, *boxed_in(combat, left)],
        ),
        (BodyFigure.WIDTH, [*page.caption(armour.title), figure]),
    )
