"""Bringing files into a library, and sending its documents out with their ancestors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.progress import Progress, counted, unwatched
from escarmouche.common.values import Document
from escarmouche.content.packs import Pack
from escarmouche.documents.ancestry import Ancestry
from escarmouche.exchange.import_plan import consulted_for
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import DocumentSource, Source
from escarmouche.library.changes import Change, Entry, Stored
from escarmouche.library.history import Step
from escarmouche.library.newcomers import additions
from escarmouche.library.past import Relatives, sent_out
from escarmouche.library.storage import Library


def prepared(
    library: Library, sources: Sequence[Source], progress: Progress = unwatched
) -> tuple[list[Source], dict[str, Stored]]:
    """The sources with their kinship to the library's documents, and those that they may need."""
    stored = library.documents(*consulted_for(sources), progress=progress)
    relatives = Relatives(library)
    # A pack has editions instead, and a submitted list never changes.
    kinds: dict[type, set[str]] = {}
    for key, each in stored.items():
        if not (isinstance(each.document, Pack) or each.document.frozen_reason):
            kinds.setdefault(type(each.document), set()).add(key)

    def related(source: Source) -> Source:
        if not (isinstance(source, DocumentSource) and source.arrival):
            return source
        key = relatives.document_for(source.arrival, kinds.get(type(source.document), ()))
        return replace(source, kinship=relatives.kinship(key, source.arrival)) if key else source

    return list(map(related, sources)), stored


def import_step(library: Library, outcomes: Sequence[Outcome], seen: Mapping[str, Stored]) -> Step:
    """A new document keeps its file's identity, unless another has it: then it is a duplicate."""
    documents = {key: each for outcome in outcomes for key, each in outcome.documents.items()}
    new = [key for key in documents if key not in seen]
    changes = dict(zip(new, additions(library, [documents[key] for key in new]), strict=True))
    for key in (key for key in documents if key in seen):
        changes[key] = Change(key, seen[key], Stored(documents[key])).keeping_references()
    entries = library.entries()
    taken, binned = {each.id for each in entries}, {each.id for each in entries if each.binned}
    for outcome in outcomes:
        source, key = outcome.source, next(iter(outcome.documents), "")
        if not (isinstance(source, DocumentSource) and source.arrival and key):
            continue
        change, arrival = changes[key], source.arrival
        if key in seen:
            is_known = source.kinship is not None and source.kinship.is_known
            if (outcome.merge or key in outcome.replaced) and not is_known:
                changes[key] = replace(change, arrival=arrival)
        elif outcome.merge or (arrival.uid in binned and not source.kinship):
            # It has parted from ours, or ours is in the bin. Later files find it by its ancestors.
            changes[key] = replace(change, arrival=arrival)
        elif arrival.uid not in taken and not source.kinship:
            changes[key] = replace(change, id=arrival.uid, arrival=arrival)
            taken.add(arrival.uid)
    is_merge = any(each.merge and each.documents for each in outcomes)
    return Step(Message("Merge") if is_merge else Message("Import"), list(changes.values()))


def sheet_ancestries(library: Library, entries: Sequence[Entry]) -> list[Ancestry | None]:
    """For the players' copy that each sheet's PDF carries. Any other document has None."""
    sheets = [each.id for each in entries if each.kind.endswith("-character")]
    found = sent_out(library, sheets, for_players=True) if sheets else {}
    return [found.get(each.id) for each in entries]


def to_export(
    library: Library,
    entries: Sequence[Entry],
    *,
    for_players: bool = False,
    progress: Progress = unwatched,
) -> tuple[list[tuple[Document, Ancestry | None]], list[InputError]]:
    """Each document with its ancestry, and the fault of each one that is damaged.

    Only the heroes, the lists, the campaigns and the shared pages are for the players.
    """
    documents, faults = {}, []
    for entry in counted(entries, progress):
        try:
            document = library.load(entry.id).document
        except InputError as error:
            faults.append(error)
            continue
        if document.is_for_players or not for_players:
            documents[entry.id] = players_copy(document) if for_players else document
    ancestries = sent_out(library, list(documents), for_players=for_players)
    return [(each, ancestries.get(key)) for key, each in documents.items()], faults
