"""The log of a fight of any game, printed."""

from collections.abc import Iterable, Iterator

from reportlab.platypus import Flowable, Indenter, Spacer

from escarmouche.common.chronicle import LogLine
from escarmouche.common.language import tr
from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.printing.blocks import Page

_STYLES = {
    "phase": "label",
    "action": "strong",
    "secret": "aside",
    "override": "reading-italic",
    "detail": "body",
    "grave": "body",
    "result": "strong",
}


def blocks(fight: Document, page: Page) -> Iterator[Flowable]:
    kind = kind_of(fight)
    yield from page.masthead(fight.name, f"{kind.label}  ·  {tr('Log')}")
    yield from log_blocks(kind.log(fight), page)
    yield from page.notes(fight.notes)


def log_blocks(lines: Iterable[LogLine], page: Page) -> Iterator[Flowable]:
    for line in lines:
        if line.weight == "round":
            yield from page.heading(line.text)
        elif line.weight in ("phase", "action", "override"):
            yield from (Spacer(0, 3), page.text(line.text, _STYLES[line.weight]))
        else:
            yield from (Indenter(12), page.text(line.text, _STYLES[line.weight]), Indenter(-12))
