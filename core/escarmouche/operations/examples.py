"""Adding the examples of some games, and taking away those that the user has left as they were."""

from collections.abc import Collection
from dataclasses import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.settings import GAME_NAMES
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.glimpses import texts_at, untouched_ids
from escarmouche.library.history import Step
from escarmouche.library.newcomers import additions
from escarmouche.library.sql_schema import UNTOUCHED
from escarmouche.library.storage import Library
from escarmouche.operations.documents import delete, set_binned


def _of_these_games(game: str, games: Collection[str]) -> bool:
    return ("warhammer" if game == "page" else game) in games


def example_changes(library: Library, games: Collection[str]) -> list[Change]:
    """Those that the library still has are not added again."""
    from escarmouche.exchange.examples import example_documents

    listed = [each for each in library.entries() if not each.binned]
    names = {(each.kind, each.name) for each in listed}
    campaigns = {each.campaign for each in listed if each.kind.endswith("-campaign")}
    wanted = [
        each
        for each in example_documents()
        if _of_these_games(kind_of(each).game, games)
        and (kind_of(each).id, each.name) not in names
        and each.campaign_key not in campaigns
    ]
    return [replace(each, modified=UNTOUCHED) for each in additions(library, wanted)]


def _named_by_lists(contents: Contents, untouched: set[str]) -> set[str]:
    """The factions and events that the user's own lists draw on."""
    if all(each.id in untouched for each in contents.entries if each.kind == "alterrag-army"):
        return set()
    named = (texts_at(contents.library, "alterrag-army", field) for field in ("faction", "event"))
    return {name for each in named for key, name in each.items() if key not in untouched}


def untouched_examples(contents: Contents, games: Collection[str] = GAME_NAMES) -> list[str]:
    """Their ids. A campaign stays whole once the user has changed or added anything in it."""
    untouched = untouched_ids(contents.library)
    listed = [e for e in contents.entries if not e.binned and not e.kind.endswith("-tables")]
    played = {each.campaign for each in listed if each.id not in untouched} - {""}
    spare = [
        each
        for each in listed
        if each.id in untouched
        and _of_these_games(KINDS[each.kind].game, games)
        and each.campaign not in played
    ]
    needed = _named_by_lists(contents, untouched) if spare else set()
    return [each.id for each in spare if each.name not in needed]


def remove_examples(contents: Contents) -> Step:
    if not (ids := untouched_examples(contents)):
        raise InputError(Message("No example is left that you have not changed."))
    return replace(set_binned(contents, ids, binned=True), label=Message("Remove the examples"))


def changes_for_games(
    contents: Contents, before: Collection[str], after: Collection[str]
) -> list[Change]:
    """A dropped game takes its examples with it, and one that is new here brings its own."""
    held = {KINDS[each.kind].game for each in contents.entries if not each.kind.endswith("-tables")}
    new = set(after) - set(before) - held
    gone = delete(contents, untouched_examples(contents, set(before) - set(after))).changes
    return [*gone, *(example_changes(contents.library, new) if new else ())]
