"""Sheets and rosters as one web page for a phone, from the sections that the PDF prints."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import replace

from escarmouche.alterrag.catalogue.cards import text_values
from escarmouche.alterrag.catalogue.rulebook import Definition
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.unit_totals import muster
from escarmouche.common.audience import as_shown
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.portraits import portrait_from
from escarmouche.common.values import Document
from escarmouche.reports.alterrag.rule_texts import texts_by_title
from escarmouche.reports.outlines import outline_of
from escarmouche.reports.sections import Entries, Fields, Named, Outline, Section
from escarmouche.reports.web import web_page


def _is_blank(section: Section) -> bool:
    """Paper keeps such a section for the pencil."""
    return all(
        isinstance(part, Fields) and not any(value for _, value in part.items)
        for part in section.parts
    )


def _outline(document: Document, own: Sequence[Definition]) -> Outline:
    if (outline := outline_of(document)) is None:
        raise InputError(Message("Only sheets and lists are written for a phone."), document.name)
    if not isinstance(document, Army):
        return outline.without([key for key, each in outline.sections.items() if _is_blank(each)])
    sections = dict(outline.sections)
    for title, texts in texts_by_title(muster(document), own)[0].items():
        told = [Named(e.name, f"{text_values(e)}\n{e.text}".strip(), True) for e in texts]
        sections[title] = Section(title, Entries(told) if told else None)
    return replace(outline, sections=sections)


def _mark(outline: Outline) -> str:
    """Under which the browser keeps its ticks. A sheet that has changed starts from its own."""
    parts = [each.parts for each in outline.sections.values()]
    return hashlib.sha256(repr((outline.name, parts)).encode()).hexdigest()[:16]


def phone_page(
    documents: Sequence[Document], *, secrets: bool = False, own: Sequence[Definition] = ()
) -> str:
    """`own` are the user's descriptions of Alter'Rag abilities."""
    outlines = [_outline(as_shown(each, secrets=secrets), own) for each in documents]
    sheets = [
        {
            "outline": each,
            "mark": f"{_mark(each)}-{number}",
            "portrait": each.portrait and base64.b64encode(portrait_from(each.portrait)).decode(),
        }
        for number, each in enumerate(outlines)
    ]
    title = ", ".join(each.name for each in outlines[:4])
    return web_page("phone.html", title=title, sheets=sheets, more=tr("Details"))
