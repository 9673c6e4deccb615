"""A page's links to the library's documents."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from escarmouche.notebook.markup import SCHEME, Reference, escaped, references, rewritten, unescaped
from escarmouche.notebook.page import Page


def link_to(address: str, label: str) -> Reference:
    """`address` is a document's id, or a table entry's game, table and id."""
    return Reference(escaped(label), SCHEME + address)


@lru_cache(maxsize=4_096)  # each change of tab asks what mentions its document
def links_in(text: str) -> tuple[Reference, ...]:
    return tuple(each for each in references(text) if each.address.startswith(SCHEME))


def page_named(name: str) -> str:
    """Other notebooks write a folder before a page's name, or one of its headings after it."""
    return name.partition("#")[0].rpartition("/")[2].removesuffix(".md")


def after_renaming(
    page: Page, key: str, old: str, new: str, linked_to: Callable[[Reference], Any]
) -> Page:
    """Its links hold on to the document's id, and those that gave its name give the new one.

    A shared page keeps its words, as the new name may be no business of the players'.
    """

    def followed(link: Reference) -> Reference:
        if link.is_picture or getattr(linked_to(link), "id", None) != key:
            return link
        label = unescaped(link.label)
        return link_to(key, new if label == old and not page.shared else label)

    return replace(page, text=rewritten(page.text, followed))
