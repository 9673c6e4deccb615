"""An imported document that the library may already have: it is merged, replaced or added."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Document
from escarmouche.documents.comparison import compared, summary
from escarmouche.documents.merging import merged_with
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import (
    DocumentSource,
)
from escarmouche.exchange.targets import counterparts, in_place_of, kinship_for


def refuse_rivals(outcomes: Sequence[Outcome]) -> None:
    """Of two files for one document, one would be lost."""
    first: dict[str, Outcome] = {}
    for outcome in outcomes:
        for key in outcome.documents if outcome.merge else ():
            if (rival := first.setdefault(key, outcome)) is not outcome:
                message = Message(
                    "This and “{other}” are two copies of “{name}”. Import them one at a time.",
                    other=rival.source.origin or rival.source.name,
                    name=rival.documents[key].name,
                )
                outcome.faults.append(InputError(message))
        for key in outcome.replaced:
            rival = first.setdefault(key, outcome)
            if rival.documents[key] != outcome.documents[key]:
                message = Message(
                    "This and “{other}” would both replace “{name}”. Import only one of them.",
                    other=rival.source.origin or rival.source.name,
                    name=rival.documents[key].name,
                )
                outcome.faults.append(InputError(message))


def put_in_place(outcome: Outcome, key: str, old: Document, new: Document) -> None:
    outcome.documents[key] = new
    outcome.replaced.append(key)
    found = compared(old, new)
    outcome.differences += summary(found) or [tr("The two are the same.")]
    if dropped := summary([each for each in found if each.drops_play]):
        outcome.dropped += dropped
        if not outcome.source.may_drop:
            message = Message(
                "“{name}” holds more than this file. {losses}.",
                name=old.name,
                losses=". ".join(dropped),
            )
            outcome.faults.append(InputError(message))


def take_merged(outcome: Outcome, source: DocumentSource, held: Mapping[str, Document]) -> bool:
    """Says whether the library has a copy to merge it with."""
    kinship = kinship_for(source, held)
    if kinship is None:
        return False
    key, ours = kinship.document_id, held[kinship.document_id]
    theirs = source.document if source.kinship else in_place_of(ours, source.document)
    outcome.can_replace = True
    outcome.merge = merge = merged_with(ours, theirs, kinship, source.turned)
    if merge.have_parted:
        outcome.warnings.append(tr("These two fights have gone different ways, so both are kept."))
        outcome.add(replace(theirs, name=tr("{name} (other copy)", name=theirs.name[:1_900])))
        return True
    if merge.fault:
        outcome.faults.append(merge.fault)
    if not merge.proposals:
        outcome.warnings.append(tr("The library already has all that this file brings."))
    elif not merge.has_ancestor:
        outcome.warnings.append(
            tr("The library has no state that both copies come from, so nothing is taken unasked.")
        )
    outcome.differences += (each.text for each in merge.proposals if each.is_taken)
    is_settled = merge.has_ancestor or not merge.proposals
    if merge.document != ours or (is_settled and source.kinship and not kinship.is_known):
        outcome.documents[key] = merge.document
    return True


def take_document(outcome: Outcome, document: Document, library: Mapping[str, Document]) -> None:
    kinship = getattr(outcome.source, "kinship", None)
    found = [kinship.document_id] if kinship else counterparts(document, library)
    outcome.can_replace |= len(found) == 1
    if found and outcome.source.replaces_namesake:
        if len(found) > 1:
            message = Message(
                "The library has {count} documents called “{name}”. Rename those to keep.",
                count=len(found),
                name=document.name,
            )
            outcome.faults.append(InputError(message))
        old = library[found[0]]
        put_in_place(outcome, found[0], old, in_place_of(old, document))
        return
    if len(found) == 1:
        old = library[found[0]]
        differences = compared(old, in_place_of(old, document))
        outcome.differences += summary(differences) or [tr("The two are the same.")]
    if found:
        outcome.warnings.append(
            tr(
                "The library already has “{name}”. Both are kept, unless you replace it.",
                name=library[found[0]].name,
            )
        )
    outcome.add(document)
