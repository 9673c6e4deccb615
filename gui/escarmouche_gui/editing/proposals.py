"""The other side's changes in a merge, each to take or to leave."""

from collections.abc import Callable

from escarmouche.common.language import tr
from escarmouche.documents.merging import Merge, Proposal
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table


class ProposalTable(Table):
    """`choose` takes the keys of the proposals whose default the user has turned round."""

    def __init__(self, choose: Callable[[frozenset[str]], object]) -> None:
        self._turned: frozenset[str] = frozenset()
        self._has_ancestor = True

        def clashes(each: Proposal) -> bool:
            return each.is_clash and self._has_ancestor

        advice = tr("Both sides changed this. Tick it to take the file's value.")
        columns: list[Field[Proposal]] = [
            Field(
                tr("Take"), lambda each: each.is_taken, lambda each, _: each.key, Flag(), width=64
            ),
            Field(
                tr("Change"),
                lambda each: each.text,
                bold=clashes,
                detail=lambda each: advice if clashes(each) else "",
                glyph=lambda each: "alert-outline" if clashes(each) else "",
                tone=lambda each: "warning" if clashes(each) else "text",
            ),
            Field(tr("Here"), lambda each: each.ours, width=150, tip=lambda each: each.ours),
            Field(
                tr("In the file"), lambda each: each.theirs, width=150, tip=lambda each: each.theirs
            ),
        ]
        rows = RowsModel(None, columns, lambda _, key, __: choose(self._turned ^ {key}))
        super().__init__(rows, tr("Changes"), tr("Nothing differs."))

    def show_merge(self, merge: Merge) -> None:
        """The clashes come first, as they wait for a decision."""
        self._has_ancestor = merge.has_ancestor
        self._turned = frozenset(
            each.key for each in merge.proposals if each.is_taken == each.is_clash
        )
        self.rows.set_rows(sorted(merge.proposals, key=lambda each: not each.is_clash))
