"""The printed Bloodlust sheet."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS
from escarmouche.printing.blocks import Page
from escarmouche.printing.drawings import PencilLines
from escarmouche.printing.sections import beside_portrait, masthead, section_blocks
from escarmouche.reports.bloodlust.bearer_outline import outline


def blank_blocks(page: Page) -> Iterator[Flowable]:
    nobody = Bearer(name="", characteristics=dict.fromkeys(ALL_CHARACTERISTICS, 0))
    return blocks(nobody, page.left_blank())


def blocks(bearer: Bearer, page: Page) -> Iterator[Flowable]:
    whole = outline(bearer, for_pencil=True, blank=page.is_blank).without(page.hidden)
    sections = dict(whole.sections)
    yield from masthead(whole, page)
    if bearer.portrait:
        yield beside_portrait(sections.pop("identity"), bearer.portrait, page)
    yield from section_blocks(sections.values(), page)
    yield PencilLines()
