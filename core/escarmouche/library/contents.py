"""What a library holds, looked up by id or by kind, and the changes that would revise it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, cast

from escarmouche.common.errors import InputError
from escarmouche.common.journal import Journalled, noted, tonight
from escarmouche.common.progress import Progress, unwatched
from escarmouche.common.text import fold
from escarmouche.common.values import Document, KeyedDocument
from escarmouche.content.packs import Pack, in_force
from escarmouche.documents.kinds import kind_of
from escarmouche.library.changes import Change, Entry, Stored
from escarmouche.library.glimpses import are_long_to_read, holding, texts_at
from escarmouche.library.history import History, Step
from escarmouche.library.storage import Library, listing_order

if TYPE_CHECKING:  # the notebook is loaded on first use, to keep the start quick
    from escarmouche.notebook.markup import Reference

T = TypeVar("T")
D = TypeVar("D", bound=Document)
K = TypeVar("K", bound=KeyedDocument)
P = TypeVar("P", bound=Pack)


class Contents:
    """Operations read the library through this, and never write to it."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.take_listing(library.entries())

    def take_listing(self, entries: list[Entry]) -> None:
        """Indexed once, as every edit looks things up in it."""
        self.entries = entries
        self._by_id = {each.id: each for each in entries}
        self.has_binned = any(map(attrgetter("binned"), entries))
        self._by_kind: dict[type[Document], list[Entry]] = {}
        self._by_name: dict[str, list[Entry]] | None = None

    def entry(self, document_id: str) -> Entry | None:
        return self._by_id.get(document_id)

    def entries_of(self, kind: type[Document]) -> list[Entry]:
        tag = kind.__struct_config__.tag
        if kind not in self._by_kind:
            self._by_kind[kind] = [
                each for each in self.entries if each.kind == tag and not each.binned
            ]
        return self._by_kind[kind]

    def find(self, document_id: str) -> Stored | None:
        try:
            return self.library.load(document_id)
        except InputError:
            return None

    def document(self, kind: type[D], document_id: str) -> D | None:
        stored = self.find(document_id)
        return stored.document if stored and isinstance(stored.document, kind) else None

    def lengthy(self, work: Callable[[Progress], T]) -> T:
        """The window does it in another thread, under a progress bar."""
        return work(unwatched)

    def documents_of(self, kind: type[D], campaign: str | None = None) -> dict[str, D]:
        """By id, and only those of one campaign if its key is given."""
        return self._documents([e for e in self.entries_of(kind) if campaign in (None, e.campaign)])

    def documents_holding(self, kind: type[D], text: str) -> dict[str, D]:
        """At least those that have this text outside their long field, without reading the rest."""
        ids = holding(self.library, str(kind.__struct_config__.tag), text)
        return self._documents([each for each in self.entries_of(kind) if each.id in ids])

    def _documents(self, entries: Sequence[Entry]) -> dict[str, Any]:
        ids, found = [each.id for each in entries], {}
        read = partial(self.library.several, ids)
        with suppress(InputError):  # a library that cannot be read says so at the next edit
            found = self.lengthy(read) if are_long_to_read(self.library, ids) else read()
        return {key: each.document for key, each in found.items()}

    def names_of(self, kind: type[Document]) -> dict[str, str]:
        return {each.id: each.name for each in self.entries_of(kind)}

    def loaded(self, kind: type[D], document_id: str) -> D:
        """As `document`, but it raises the reason why there is none."""
        return cast(D, self.library.load(document_id).document)

    def documents_listed(self, entries: Iterable[Entry]) -> list[Document]:
        """It raises the reason why one cannot be read."""
        return [self.library.load(entry.id).document for entry in entries]

    def bearing(self, kind: type[K], key: str, name: str) -> dict[str, K]:
        """Only those that a reference by key or by name could mean."""
        named = [each.id for each in self.entries_of(kind) if each.name == name]
        if len(named) == 1 and (only := self.document(kind, named[0])) and only.key == key:
            return {named[0]: only}
        keys = texts_at(self.library, str(kind.__struct_config__.tag), "key")
        ids = (
            e.id for e in self.entries_of(kind) if e.name == name or keys.get(e.id) == (key or name)
        )
        return {at: found for at in ids if (found := self.document(kind, at))}

    def packs(self, kind: type[P]) -> list[P]:
        """Those that are switched on, with the one that wins last."""
        return in_force(self.documents_of(kind))

    def revised(self, ids: Iterable[str], revise: Callable[[Any], Document]) -> list[Change]:
        stored = {key: self.library.load(key) for key in ids}
        return [
            Change(key, old, replace(old, document=revise(old.document)))
            for key, old in stored.items()
        ]

    def replaced(self, documents: Mapping[str, Document]) -> list[Change]:
        stored = {key: self.library.load(key) for key in documents}
        return [
            Change(key, old, replace(old, document=documents[key])) for key, old in stored.items()
        ]

    def completed(self, changes: Sequence[Change]) -> list[Change]:
        """Without the idle ones. A renaming also reaches the documents that print that name."""
        made = [
            each.keeping_references()
            for each in changes
            if each.before != each.after or each.arrival
        ]
        following: dict[str, Change] = {}
        touched = {change.id for change in made}
        for change in made:
            if not (change.before and change.after) or change.restores:
                continue
            before, after = change.before.document, change.after.document
            if before.name != after.name:
                for each in self._relabelled(change.id, before, after):
                    if each.id not in touched:
                        following.setdefault(each.id, each)
            if before.name != after.name and (named_by := kind_of(after).code.named_by):
                for key, old in self.documents_of(named_by[0]).items():
                    if key not in touched and (new := named_by[1](old, before, after)) != old:
                        following.setdefault(key, Change(key, Stored(old), Stored(new)))
        return self._with_news([*made, *following.values()])

    def _relabelled(self, key: str, before: Document, after: Document) -> Iterator[Change]:
        """The pages that link to a renamed document."""
        from escarmouche.notebook.links import after_renaming
        from escarmouche.notebook.page import Page

        for at in self.mentions(key):
            stored = self.library.load(at)
            page = stored.document
            assert isinstance(page, Page)
            finder = partial(self.linked_to, page.campaign)
            renamed = after_renaming(page, key, before.name, after.name, finder)
            if renamed != page:
                yield Change(at, stored, Stored(renamed, stored.binned))

    def linked_to(self, campaign: str, link: "Reference") -> Entry | None:
        """The document that a link on a page of this campaign leads to.

        A name is looked for in that campaign first. A link whose document never came to this
        library goes by its label, in that campaign only.
        """
        from escarmouche.notebook.links import page_named
        from escarmouche.notebook.markup import SCHEME, unescaped

        if own := self.entry(link.address.removeprefix(SCHEME)):
            return own
        if not link.name and not re.fullmatch(f"{SCHEME}[^/]+", link.address):
            return None
        if self._by_name is None:
            self._by_name = {}
            for each in self.entries:
                self._by_name.setdefault(fold(each.name), []).append(each)
        name = link.name or unescaped(link.label)
        named = self._by_name.get(fold(name)) or self._by_name.get(fold(page_named(name)), [])
        near = [each for each in named if link.name or each.campaign == campaign]
        return min(near, key=lambda e: (e.binned, e.campaign != campaign), default=None)

    def mentions(self, document_id: str) -> list[str]:
        """The ids of the pages that link to it, in dictionary order."""
        from escarmouche.notebook.links import pages_by_link
        from escarmouche.notebook.markup import SCHEME

        if (entry := self.entry(document_id)) is None:
            return []
        name, address = fold(entry.name), SCHEME + document_id
        found = {
            page
            for link, ids in pages_by_link(texts_at(self.library, "page", "text"), document_id)
            if link.address == address or name in fold(link.name or link.label)
            for page in filter(None, map(self.entry, ids))
            if page != entry and self.linked_to(page.campaign, link) == entry
        }
        return [each.id for each in sorted(found, key=listing_order)]

    def with_line(self, changes: Sequence[Change], campaign: str, text: str) -> list[Change]:
        """The same changes, and a line in the journal of the campaign that has this key, if any."""
        own = (each for each in self.entries if each.campaign == campaign and not each.binned)
        key = next((each.id for each in own if each.kind.endswith("-campaign")), "")
        if not (text and key and (stored := self.find(key))):
            return list(changes)
        change = next((each for each in changes if each.id == key), Change(key, stored, stored))
        if not (change.after and isinstance(change.after.document, Journalled)):
            return list(changes)
        written = replace(change.after, document=noted(change.after.document, text, tonight()))
        return [*(each for each in changes if each.id != key), replace(change, after=written)]

    def _with_news(self, changes: list[Change]) -> list[Change]:
        """What befalls the heroes in one gesture makes one line of their journal."""
        news: dict[str, list[str]] = {}
        for change in changes:
            if change.before and change.after and not (change.restores or change.arrival):
                old, new = change.before.document, change.after.document
                is_a_member = new.campaign_key and new.is_for_players and type(old) is type(new)
                if is_a_member and (tell := kind_of(new).code.news):
                    news.setdefault(new.campaign_key, []).extend(tell(old, new))
        for campaign, told in news.items():
            changes = self.with_line(changes, campaign, " ".join(told)) if told else changes
        return changes

    def commit(self, step: Step) -> None:
        """For a command. The window can undo it too, once it is opened."""
        History(self.library).apply(replace(step, changes=self.completed(step.changes)))
