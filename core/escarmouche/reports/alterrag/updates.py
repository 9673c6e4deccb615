"""What an update changes, in words."""

from collections import Counter
from collections.abc import Iterable

from escarmouche.alterrag.catalogue.differences import differences
from escarmouche.alterrag.catalogue.updates import Revision
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.legality import judge
from escarmouche.common.language import Message, labelled, tr

STATES = {
    "new": Message("Added"),
    "changed": Message("Changed"),
    "gone": Message("Gone"),
    "same": Message("Unchanged"),
}


def revision_text(revision: Revision) -> str:
    old, new, source = revision.old, revision.new, revision.source
    if old and source is None:
        return (
            tr("No longer in the source, and kept.")
            if new
            else tr("No longer in the source, and removed.")
        )
    if not (old and new and source):
        return ""
    kept = " · ".join(differences(new, source, revision.kept))
    refused = [tr("Not taken, as you set it by hand: {changes}", changes=kept)] if kept else []
    return "\n".join(filter(None, [" · ".join(differences(old, new)), *refused]))


def entry_state(old: object, new: object) -> str:
    return "new" if old is None else "same" if old == new else "changed"


def tally(states: Iterable[str]) -> str:
    counts = Counter(states)
    return " · ".join(labelled(name, counts[key]) for key, name in STATES.items() if counts[key])


def standing_text(army: Army) -> str:
    judgement = judge(army)
    points = tr("{total} / {budget} AP", total=judgement.total, budget=army.budget)
    return f"{points}, {tr('legal') if judgement.is_legal else judgement.headline}"
