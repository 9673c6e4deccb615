"""The preview's first page, for a short document and for very long ones."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from escarmouche.common.values import Document
from escarmouche.exchange.examples import example_documents
from escarmouche.notebook.page import Page
from escarmouche.reports.outlines import outline_of
from escarmouche.reports.phone import phone_page
from escarmouche.warhammer.character.record import Character
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.widgets.preview import Preview, preview_documents
from measures.timing import Figure, against_a_switch

# 300 ms, where a switch takes 10.
_FIRST_PAGE = 30


def figures(controller: AppController) -> Iterator[Figure]:
    examples = example_documents()
    hero = next(each for each in examples if isinstance(each, Character) and each.spells)

    def first_page(documents: list[Document]) -> None:
        preview_documents(controller.window, documents)
        dialog = controller.window.findChildren(Preview)[-1]
        dialog.repaint()
        dialog.reject()

    cases: dict[str, list[Document]] = {
        "one sheet": [hero],
        "200 sheets": [replace(hero, name=f"Hero {n}") for n in range(200)],
        "a page of 50,000 words": [
            Page(name="Long", text=f"{'word ' * 50}\n\n" * 1_000, shared=True)
        ],
    }
    for name, documents in cases.items():
        title = f"The preview's first page, for {name}"
        yield against_a_switch(title, partial(first_page, documents), _FIRST_PAGE, 5)
    largest = max(len(phone_page([each]).encode()) for each in examples if outline_of(each))
    yield Figure(
        "The largest phone page of the examples", largest / 1_000, "kB", 100, "no portrait"
    )
