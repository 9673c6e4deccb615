"""The clashes of a merge, as the commands print them."""

from escarmouche.common.language import tr
from escarmouche.documents.merging import Merge
from escarmouche.reports.plain import section


def conflict_facts(merge: Merge | None) -> list[dict[str, str]]:
    if merge is None:
        return []
    return [
        {
            "document": merge.document.name,
            "field": each.key,
            "ours": each.ours,
            "theirs": each.theirs,
        }
        for each in merge.clashes
    ]


def conflict_lines(merge: Merge | None) -> list[str]:
    clashes = merge.clashes if merge else ()
    return section(tr("Clashes, where the library's value stays"), (each.text for each in clashes))
