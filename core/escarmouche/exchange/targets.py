"""Which of the library's documents an import updates. The window and the command both ask here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.text import fold
from escarmouche.common.values import Document
from escarmouche.content import packs
from escarmouche.content.packs import Pack
from escarmouche.documents.ancestry import Kinship, edited_from
from escarmouche.exchange.sources import DocumentSource, Source, TableSource

D = TypeVar("D", bound=Document)


def _document_of(source: Source) -> Document | None:
    return source.document if isinstance(source, DocumentSource) else None


def holds_profiles(source: Source) -> bool:
    if isinstance(source, TableSource):
        return source.subject == "profiles"
    return isinstance(_document_of(source), Faction)


def holds_terms(source: Source) -> bool:
    """An event with no desk, as its players get it."""
    return isinstance(event := _document_of(source), Event) and not event.players


def same_pack_id(source: Source, held: Mapping[str, Document]) -> str | None:
    """The library's pack that this source is another edition of, if any."""
    if not isinstance(pack := _document_of(source), Pack):
        return None
    return packs.same_pack_id(
        pack, {at: each for at, each in held.items() if isinstance(each, Pack)}
    )


def _is_another_edition(new: Event, old: Event) -> bool:
    """A club holds an event of the same name each year."""
    if new.key:
        return True
    return bool(old.rounds) and new.date != old.date


def counterparts(document: Document, held: Mapping[str, Document]) -> list[str]:
    """The ids of those that it could replace: by its key, or else by its name.

    A namesake in another of the library's campaigns is somebody else.
    """
    alike = {
        at: each
        for at, each in held.items()
        if type(each) is type(document) and not each.frozen_reason
    }
    key = getattr(document, "key", "")
    if same := [at for at, each in alike.items() if key == (getattr(each, "key", "") or each.name)]:
        return same
    named = {at: each for at, each in alike.items() if fold(each.name) == fold(document.name)}
    if isinstance(document, Event):
        events = ((at, each) for at, each in named.items() if isinstance(each, Event))
        return [at for at, each in events if not _is_another_edition(document, each)]
    campaign = getattr(document, "campaign", "")
    if named and campaign and any(each.campaign_key == campaign for each in held.values()):
        own = [at for at, each in named.items() if each.campaign_key == campaign]
        return own or [at for at, each in named.items() if not each.campaign_key]
    return list(named)


def kinship_for(source: DocumentSource, held: Mapping[str, Document]) -> Kinship | None:
    """By its identity. A file that has none is matched by its name, and has no ancestor."""
    if source.kinship or isinstance(source.document, Pack) or holds_terms(source):
        return source.kinship
    found = counterparts(source.document, held)
    return Kinship(found[0]) if len(found) == 1 and not source.arrival else None


def _served_as_a_model(source: DocumentSource) -> bool:
    """A file that was given another name by hand is most likely meant as another document."""
    base = source.kinship and source.kinship.base
    was_edited = source.arrival and edited_from(source.arrival.state)
    return bool(was_edited and base and base.name != source.document.name)


def aimed(
    source: Source, held: Mapping[str, Document], *, updates: bool, in_view: str = ""
) -> Source:
    """The source, with the faction, the event or the pack that it goes into.

    A pack always finds its other edition. Profiles and terms find theirs only if the import
    `updates`. `in_view` is the id of the faction or the pack that the user was looking at.
    """
    viewed = held.get(in_view)
    if isinstance(source, DocumentSource) and source.kinship and updates:
        source = replace(source, merges=not _served_as_a_model(source))
    if holds_profiles(source) and isinstance(viewed, Faction):
        return replace(source, target_id=in_view)
    if holds_profiles(source) or holds_terms(source):
        document = _document_of(source) or Faction(name=source.name)
        found = counterparts(document, held) if updates else []
        return replace(source, target_id=next(iter(found), None))
    if isinstance(source, TableSource) and isinstance(viewed, Pack):
        return replace(source, target_id=in_view)
    return replace(source, target_id=key) if (key := same_pack_id(source, held)) else source


def in_place_of(old: D, new: D) -> D:
    """It keeps the old one's campaign and secrets, and others still find it by the same key."""
    links = {name: link for name in ("campaign", "key") if (link := getattr(old, name, ""))}
    return structs.replace(new.with_secrets_of(old), **links)


def is_plain(source: Source, held: Mapping[str, Document]) -> bool:
    """Whether it leaves nothing to decide: it is a document that is new, or one that we have."""
    if (document := _document_of(source)) is None or source.warnings:
        return False
    kinship = source.kinship if isinstance(source, DocumentSource) else None
    if document in held.values() and (
        kinship is None or kinship.is_known or kinship.base in (None, document)
    ):
        return True
    return not (kinship or counterparts(document, held) or isinstance(document, Pack))
