"""Packs: named sets of a user's entries, laid in order over the shipped tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import astuple, replace

from escarmouche.common.language import tr
from escarmouche.common.text import sort_key
from escarmouche.common.values import SINCE_2, KeyedDocument, fresh_key
from escarmouche.content.entries import Entry


class Pack(KeyedDocument, frozen=True, kw_only=True):
    """`edition` is its author's version number. The pack of the highest `order` wins.

    A `received` pack came from someone else, whose next edition will replace it.
    """

    edition: Annotated[int, Meta(ge=1, le=9_999), SINCE_2] = 1
    order: Annotated[int, Meta(ge=0, le=1_000_000), SINCE_2] = 0
    enabled: Annotated[bool, SINCE_2] = True
    received: Annotated[bool, SINCE_2] = False

    def first_key(self) -> str:
        """Unique, as many packs have one name. It starts with the name, to sort as before."""
        return f"{self.name[:200]} {fresh_key()}"


P = TypeVar("P", bound=Pack)


def rank(pack: Pack) -> tuple[int, str]:
    """Packs that were never ordered go by their first names."""
    return pack.order, sort_key(pack.key or pack.name)


def in_order(packs: Mapping[str, P]) -> dict[str, P]:
    """By id, with the one that wins last."""
    return dict(sorted(packs.items(), key=lambda pair: rank(pair[1])))


def in_force(packs: Mapping[str, P]) -> list[P]:
    return [pack for pack in in_order(packs).values() if pack.enabled]


def own_pack_id(packs: Mapping[str, P]) -> str | None:
    """Where the user's next entries go: never to a pack that an update would replace."""
    own = [at for at, pack in in_order(packs).items() if pack.enabled and not pack.received]
    return own[-1] if own else None


def on_top(pack: P, others: Iterable[Pack]) -> P:
    order = max((pack.order, *(each.order + 1 for each in others)))
    return replace(pack, order=min(order, 1_000_000))


def reordered(packs: Sequence[P]) -> list[P]:
    """Numbered as they stand, with the one that wins last."""
    return [replace(pack, order=at) for at, pack in enumerate(packs)]


def for_sharing(pack: P) -> P:
    """Without what only concerns this library."""
    return replace(pack, order=0, enabled=True, received=False)


def same_pack_id(pack: Pack, packs: Mapping[str, Pack]) -> str | None:
    """Only a key tells: a name does not, as everyone's first pack has the same."""
    same = [at for at, each in packs.items() if type(each) is type(pack) and each.key == pack.key]
    return max(same, key=lambda at: packs[at].edition) if same and pack.key else None


def installed(pack: P, replaced: Pack | None, others: Iterable[Pack]) -> P:
    """An update keeps the place and the switch of the pack that it replaces."""
    if replaced is None:
        return on_top(replace(pack, received=bool(pack.key)), others)
    return replace(pack, order=replaced.order, enabled=replaced.enabled, received=replaced.received)


def _entries(pack: Pack) -> list[Entry]:
    tables = (each for each in astuple(pack) if isinstance(each, tuple))
    return [entry for table in tables for entry in table if isinstance(entry, Entry)]


def loss_in_update(pack: Pack, replaced: Pack) -> str:
    """Why it is no plain update: it is older, or it lacks entries and claims no later edition."""
    if pack.edition < replaced.edition:
        return tr(
            "This is version {new} of the pack, and the library has version {old}.",
            new=pack.edition,
            old=replaced.edition,
        )
    lost = set(map(repr, _entries(replaced))) - set(map(repr, _entries(pack)))
    if pack.edition == replaced.edition and lost:
        return tr("The library's pack has the same version, with other entries.")
    return ""


def installation_warnings(pack: Pack) -> Iterator[str]:
    new = _entries(pack)
    for (_, key), count in Counter((type(each), each.id) for each in new).items():
        if count > 1:
            yield tr("Several entries have the id “{id}”. Only the last counts.", id=key)
    yield from (
        tr("The entry “{id}” has no name.", id=each.id) for each in new if not str(each.name)
    )
    if not pack.enabled:
        yield tr("This pack is switched off, so its entries will not be on offer.")


def pack_names(packs: Iterable[Pack], table: str) -> dict[str, str]:
    """For each id, the name of the pack whose entry wins."""
    return {entry.id: pack.name for pack in packs for entry in getattr(pack, table)}
