"""Operations on documents of any kind."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from escarmouche.common.language import Message
from escarmouche.common.values import fresh_key
from escarmouche.content.packs import Pack, on_top, own_pack_id
from escarmouche.library.changes import Change, Stored
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step


def rename(contents: Contents, document_id: str, name: str) -> Step:
    return Step(
        Message("Rename"), contents.revised([document_id], lambda old: replace(old, name=name))
    )


def set_binned(contents: Contents, ids: Iterable[str], *, binned: bool) -> Step:
    stored = {key: contents.library.load_anyway(key) for key in ids}
    changes = [Change(key, old, Stored(old.document, binned)) for key, old in stored.items()]
    return Step(Message("Move to the bin") if binned else Message("Restore"), changes)


def delete(contents: Contents, ids: Iterable[str]) -> Step:
    changes = [Change(key, contents.library.load_anyway(key), None) for key in ids]
    return Step(Message("Empty the bin"), changes)


def revise_own_pack(
    contents: Contents, kind: type[Pack], name: Message, revise: Callable[[Any], Pack] | None = None
) -> Change:
    """The pack for the user's own entries, which is made on first use."""
    packs = contents.documents_of(kind)
    if own := own_pack_id(packs):
        return contents.revised([own], revise or (lambda pack: pack))[0]
    made = on_top(kind(name=str(name), key=fresh_key()), packs.values())
    return Change.adding(revise(made)) if revise else Change.seeding(made)
