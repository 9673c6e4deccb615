"""The five phases, with a ladder of ranks that rearranges as things happen."""

from dataclasses import dataclass
from typing import Literal

from escarmouche.bloodlust import ladder
from escarmouche.bloodlust.events import StepKey
from escarmouche.bloodlust.narration import step_text, void_text
from escarmouche.bloodlust.sheet import parts_text
from escarmouche.bloodlust.state import State
from escarmouche.bloodlust.terms import PHASES
from escarmouche.common.language import tr
from escarmouche.common.text import with_minus
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Tree
from escarmouche_gui.widgets.theme import Tone

Stage = Literal["done", "now", "coming", "lost"]
_LOOKS: dict[Stage, tuple[str, Tone]] = {
    "done": ("check", "muted"),
    "now": ("play", "accent"),
    "coming": ("circle-outline", "text"),
    "lost": ("close", "bad"),
}


@dataclass(frozen=True, slots=True)
class Rung:
    phase: int
    rank: int
    side: int
    text: str
    stage: Stage
    remark: str = ""


def side_of(state: State, label: str) -> int:
    """Sides are numbered as they enter. One who has left the fight takes a spare number."""
    sides = list(dict.fromkeys(each.entry.side for each in state.fighters.values()))
    return sides.index(state[label].entry.side) if label in state.fighters else len(sides)


def rungs_of(state: State) -> list[Rung]:
    def rung(key: StepKey, rank: int, stage: Stage, remark: str = "", target: str = "") -> Rung:
        text = step_text(state, key, target)
        return Rung(ladder.PHASE_OF[key[1]], rank, side_of(state, key[0]), text, stage, remark)

    rungs = [
        rung(
            each.step, each.rank, "lost" if each.void else "done", void_text(each.void), each.target
        )
        for each in state.taken
    ]
    rungs += [
        Rung(state.phase, state.rank, side_of(state, key[0]), step_text(state, key), "now")
        for key in state.due
    ]
    for step in ladder.steps_to_come(state):
        sums = parts_text(step.parts) if len(step.parts) > 1 else ""
        remark = " · ".join(filter(None, (sums, void_text(step.void))))
        rungs.append(rung(step.key, step.rank, "lost" if step.void else "coming", remark))
    return rungs


class LadderView(Tree):
    def __init__(self) -> None:
        def tone(rung: Rung) -> Tone:
            return _LOOKS[rung.stage][1]

        phases: list[Field[tuple[int, bool, list[Rung]]]] = [
            Field(
                "",
                lambda row: f"{row[0]}. {PHASES[str(row[0])]}",
                bold=True,
                tone=lambda row: "accent" if row[1] else "text",
            ),
            Field(tr("Rank"), lambda _: "", width=46, centred=True),
        ]
        steps: list[Field[Rung]] = [
            Field(
                "",
                lambda rung: rung.text,
                bold=lambda rung: rung.stage == "now",
                tone=tone,
                detail=lambda rung: rung.remark,
                glyph=lambda rung: _LOOKS[rung.stage][0],
                side=lambda rung: rung.side,
            ),
            Field(
                "",
                lambda rung: with_minus(rung.rank) if rung.phase > 1 else "",
                centred=True,
                bold=True,
                tone=tone,
            ),
        ]
        super().__init__(
            RowsModel(None, phases, child_columns=steps, children=lambda row: row[2]), tr("Ladder")
        )
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(6)
        self.setSelectionMode(Tree.SelectionMode.NoSelection)
        self.rungs: list[Rung] = []

    def show_state(self, state: State) -> None:
        """A phase in which nobody acts takes no room."""
        self.rungs = rungs_of(state)
        phases = sorted({each.phase for each in self.rungs})
        self.rows.set_rows(
            [
                (phase, phase == state.phase, [each for each in self.rungs if each.phase == phase])
                for phase in phases
            ]
        )
        if state.due:
            played = sum(each.phase == state.phase for each in self.rungs[: len(state.taken)])
            now = self.rows.index_at((phases.index(state.phase), played))
            self.scrollTo(now if played else now.parent(), Tree.ScrollHint.PositionAtTop)
        else:
            self.scrollToTop()
