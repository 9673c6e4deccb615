"""Adding the examples of some games, and taking away those that the user has left as they were."""

from collections.abc import Collection
from dataclasses import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.settings import GAME_NAMES
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.library.sql_schema import UNTOUCHED
from escarmouche.library.storage import Library
from escarmouche.operations.documents import delete, set_binned


def _of_these_games(game: str, games: Collection[str]) -> bool:
    return ("warhammer" if game == "page" else game) in games


def example_changes(library: Library, games: Collection[str]) -> list[Change]:
    from escarmouche.exchange.examples import example_documents

    wanted = [each for each in example_documents() if _of_these_games(kind_of(each).game, games)]
    return [replace(each, modified=UNTOUCHED) for each in library.additions(wanted)]


def untouched_examples(contents: Contents, games: Collection[str] = GAME_NAMES) -> list[str]:
    """Their ids. A campaign stays as long as anything of the user's is in it."""
    untouched = contents.library.untouched()
    if not untouched:
        return []
    listed = [e for e in contents.entries if not e.binned and not e.kind.endswith("-tables")]
    in_use = {each.campaign for each in listed if each.id not in untouched} - {""}
    return [
        each.id
        for each in listed
        if each.id in untouched
        and _of_these_games(KINDS[each.kind].game, games)
        and not (each.kind.endswith("-campaign") and each.campaign in in_use)
    ]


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
