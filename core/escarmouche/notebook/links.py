"""A page's links to the library's documents."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from escarmouche.common.caching import cached_by_identity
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


def _by_link(texts: Mapping[str, str]) -> dict[Reference, list[str]]:
    pages = defaultdict(list)
    for key, text in texts.items():
        for link in links_in(text):
            pages[link].append(key)
    return pages


@cached_by_identity(1)
def _linking_by_name(texts: Mapping[str, str]) -> dict[Reference, list[str]]:
    return _by_link({key: text for key, text in texts.items() if "[[" in text or ":name/" in text})


def pages_by_link(texts: Mapping[str, str], linked_id: str) -> list[tuple[Reference, list[str]]]:
    """The links of the pages, by id, that link to this document or to anything by its name."""
    direct = _by_link({key: text for key, text in texts.items() if linked_id in text})
    return [*_linking_by_name(texts).items(), *direct.items()]
