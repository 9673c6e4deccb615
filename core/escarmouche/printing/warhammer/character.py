"""The printed Warhammer sheet. It places some sections, draws three, and lets the others follow."""

from collections.abc import Iterator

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


def blank_blocks(page: Page) -> Iterator[Flowable]:
    """The same sheet with nothing filled in. W 20 only sets how many boxes there are."""
    nobody = Character(name="", race="", profile={**dict.fromkeys(ALL_SCORES, 0), "w": 20})
    return blocks(nobody, page.left_blank())


def blocks(character: Character, page: Page) -> Iterator[Flowable]:
    whole = outline(character, blank=page.is_blank)
    left_over = dict(whole.sections)
    take = left_over.pop
    yield from masthead(whole, page)
    yield from section_blocks([take("identity")], page)
    yield from (Spacer(0, 9), _profile(take("profile"), page))
    yield _body(character, take("wounds"), take("combat"), take("armour"), page)
    yield from section_blocks(map(take, ("warnings", "weapons", "traits", "skills")), page)
    yield SideEnd()
    yield beside_portrait(take("looks"), character.portrait, page)
    yield from section_blocks(map(take, ("description", "gear")), page)
    left = page.narrowed(page.width * 0.58)
    right = page.narrowed(page.width - left.width - 12)
    yield page.side_by_side(
        (left.width, boxed_in(take("accounts"), left)),
        (right.width, boxed_in(take("movement"), right)),
    )
    yield from section_blocks(left_over.values(), page)
    yield PencilLines()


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
    (ladder,) = wounds.parts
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
