"""What a page's links lead to, and the way in and out of a notebook for Markdown files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from msgspec.structs import replace

from escarmouche.common.language import Message, tr
from escarmouche.common.text import fold, shortened
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.content.entries import Entry
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.notebook.markup import SCHEME, Reference
from escarmouche.notebook.page import Page

_LINKED_TABLES = {
    "warhammer": ("creatures", "gear", "spells", "skills", "careers"),
    "bloodlust": ("peoples", "weapons", "armours", "powers", "animals"),
}
_CARD_LINES = 7


@dataclass(frozen=True, slots=True)
class Target:
    """A document, or an `entry` of a table. `address` is as `link_to` takes it."""

    address: str
    name: str
    kind: str
    entry: Entry | None = None
    is_binned: bool = False


def _entries(contents: Contents, game: str, table: Any) -> dict[str, Entry]:
    if game == "warhammer":
        from escarmouche.warhammer.content import catalogue as warhammer

        return warhammer.Tables(contents.packs(warhammer.UserTables)).entries(table)
    from escarmouche.bloodlust import catalogue as bloodlust

    return bloodlust.entries(table, contents.packs(bloodlust.UserTables))


def _of_entry(game: str, table: str, entry: Entry) -> Target:
    address = f"{game}/{table}/{quote(entry.id, safe='')}"
    return Target(address, str(entry.name), Vocabulary(game, "table")[table], entry)


def _table_targets(contents: Contents, campaign: str) -> Iterator[Target]:
    own = {each.kind for each in contents.entries if campaign and each.campaign == campaign}
    games = [game for game in _LINKED_TABLES if f"{game}-campaign" in own] or _LINKED_TABLES
    for game in games:
        for table in _LINKED_TABLES[game]:
            kind = Vocabulary(game, "table")[table]
            for key, entry in _entries(contents, game, table).items():
                yield Target(f"{game}/{table}/{quote(key, safe='')}", str(entry.name), kind, entry)


def targets_for(contents: Contents, campaign: str) -> list[Target]:
    """All that a page may link to: its campaign's documents, those of none, and its tables."""
    near = (each for each in contents.entries if each.campaign in (campaign, "") or not campaign)
    documents = sorted((e for e in near if not e.binned), key=lambda e: e.campaign != campaign)
    kinds = {key: str(each.label) for key, each in KINDS.items()}
    return [
        *(Target(each.id, each.name, kinds[each.kind]) for each in documents),
        *_table_targets(contents, campaign),
    ]


class Links:
    """What the links of one campaign's pages lead to, as the library now stands."""

    def __init__(self, contents: Contents, campaign: str) -> None:
        self._contents, self._campaign = contents, campaign

    @cached_property
    def _entries_by_name(self) -> dict[str, Target]:
        targets = reversed(list(_table_targets(self._contents, self._campaign)))
        return {
            fold(name): each
            for each in targets
            if each.entry
            for name in (each.entry.name.en, each.entry.name.fr)
        }

    def target_of(self, link: Reference) -> Target | None:
        if found := self._contents.linked_to(self._campaign, link):
            return Target(found.id, found.name, str(KINDS[found.kind].label), None, found.binned)
        if link.name:
            return self._entries_by_name.get(fold(link.name))
        match link.address.removeprefix(SCHEME).split("/"):
            case [game, table, key] if table in _LINKED_TABLES.get(game, ()):
                entry = _entries(self._contents, game, table).get(unquote(key))
                return _of_entry(game, table, entry) if entry else None
        return None

    def card(self, link: Reference) -> list[str]:
        """A few lines on its target, or on why it has none."""
        if not link.address.startswith(SCHEME):
            return [link.address, tr("A page never opens an address. A right click copies it.")]
        if (target := self.target_of(link)) is None:
            if link.name:
                return [tr("Nothing is called “{name}”. A click makes a page.", name=link.name)]
            return [tr("What this linked to has been deleted.")]
        if target.is_binned:
            return [tr("“{name}” is in the bin. Restore it to open it.", name=target.name)]
        if target.entry:
            lines: Iterable[str] = _entry_lines(target.address.partition("/")[0], target.entry)
        elif stored := self._contents.find(target.address):
            lines = kind_of(stored.document).lines(stored.document)
        else:
            lines = ()
        told = islice(filter(str.strip, lines), _CARD_LINES)
        return [f"{target.name} · {target.kind}", *(shortened(each, 160) for each in told)]


def _entry_lines(game: str, entry: Any) -> Iterator[str]:
    if game == "warhammer":
        from escarmouche.warhammer.character.entry_wording import entry_summary
        from escarmouche.warhammer.terms import SCORES

        yield entry_summary(entry)
        scores = getattr(entry, "profile", {}).items()
        yield "  ".join(f"{SCORES[key]}\u00a0{value}" for key, value in scores)
    else:
        from escarmouche.bloodlust.wording import table_entry_summary

        yield table_entry_summary(entry)
    yield str(entry.note)


def add_pages(contents: Contents, pages: Sequence[Page], campaign: str) -> Step:
    """One that the campaign already has, word for word, is not added again."""
    names = {each.name for each in pages}
    namesakes = (e.id for e in contents.entries_of(Page) if e.name in names)
    held = (contents.document(Page, key) for key in namesakes)
    known = {(each.name, each.text) for each in held if each and each.campaign == campaign}
    new = (each for each in pages if (each.name, each.text) not in known)
    return Step(Message("Add pages"), [Change.adding(replace(e, campaign=campaign)) for e in new])


def export_pages(contents: Contents, pages: Mapping[str, Page], folder: Path) -> list[Path]:
    from escarmouche.exchange.markdown_files import write_pages

    def target_of(page: Page, link: Reference) -> tuple[str, str]:
        target = Links(contents, page.campaign).target_of(link)
        return (target.address, target.name) if target else ("", "")

    return write_pages(pages, folder, target_of)
