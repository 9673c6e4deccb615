"""What an update changes, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from escarmouche.alterrag.army import Army
from escarmouche.alterrag.legality import judge
from escarmouche.alterrag.profiles import Profile
from escarmouche.alterrag.terms import BASES, CARD_VALUES, RANKS, ROLES, SIZES, STATUSES, TRAITS
from escarmouche.alterrag.updates import FIELDS, Revision, differing_keys
from escarmouche.common.language import Message, labelled, number_text, some_of, tr, tr_count
from escarmouche.common.text import DASH

STATES = {
    "new": Message("Added"),
    "changed": Message("Changed"),
    "gone": Message("Gone"),
    "same": Message("Unchanged"),
}
_LABELS = {
    "name": Message("Name"),
    "status": Message("Status"),
    "size": Message("Size"),
    "might": Message("Might"),
    "base": Message("Base (mm)"),
    "role": Message("Role"),
    "type": Message("Troop type"),
    "rank": Message("Rank"),
    "abilities": Message("Abilities"),
    "options": Message("Options"),
}
_VOCABULARIES = {"status": STATUSES, "size": SIZES, "base": BASES, "role": ROLES, "rank": RANKS}


def key_label(key: str) -> str:
    return str(_LABELS.get(key) or (TRAITS[key] if key in TRAITS else CARD_VALUES[key]))


def _value_text(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if value is None or value == "":
        return DASH
    if isinstance(value, str):
        return _VOCABULARIES[key][value] if key in _VOCABULARIES else value
    return number_text(value)


def _only_in(items: Sequence[Any], others: Sequence[Any]) -> str:
    kept = [item for item in items if item not in others]
    names = [item if isinstance(item, str) else f"{item.name} (+{item.cost})" for item in kept]
    return some_of(names, 4) or DASH


def differences(old: Profile, new: Profile, keys: Iterable[str] | None = None) -> list[str]:
    """ "AP: 15 → 16". Of a list, only the items that differ are given."""
    texts = []
    for key in differing_keys(old, new) if keys is None else keys:
        one, other = getattr(old, FIELDS[key]), getattr(new, FIELDS[key])
        if isinstance(one, tuple):
            pair = _only_in(one, other), _only_in(other, one)
        else:
            pair = _value_text(key, one), _value_text(key, other)
        texts.append(labelled(key_label(key), " → ".join(pair)))
    return texts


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
    problems = tr_count("{count} problem", "{count} problems", len(judgement.violations))
    return f"{points}, {tr('legal') if judgement.is_legal else problems}"
