"""How the library's documents are grouped: by campaign or kind, then by what they are in play."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from escarmouche.common.language import Message, tr
from escarmouche.library.changes import Entry
from escarmouche.library.storage import listing_order
from escarmouche_gui.editing.model import Place
from escarmouche_gui.shell.kinds import KIND_VIEWS

_CAMPAIGNS = {kind for kind in KIND_VIEWS if kind.endswith("-campaign")}
_SECTIONS = (
    Message("Heroes"),
    Message("NPCs"),
    Message("Pages"),
    Message("Encounters"),
    Message("Fights"),
)
_SECTION_OF = {
    "warhammer-character": 0,
    "bloodlust-character": 0,
    "page": 2,
    "warhammer-encounter": 3,
    "warhammer-fight": 4,
    "bloodlust-fight": 4,
}


@dataclass(frozen=True, slots=True)
class Section:
    """A heading within a shelf."""

    number: int
    name: str


@dataclass(frozen=True, slots=True)
class Shelf:
    """A kind of document, the bin, or a campaign, which is a document itself."""

    name: str
    rows: tuple[Section | Entry, ...]
    count: int
    campaign: Entry | None = None

    @property
    def key(self) -> str:
        """The same in any language."""
        first = next((each for each in self.rows if isinstance(each, Entry)), None)
        if self.campaign or first is None:
            return self.campaign.id if self.campaign else ""
        return "bin" if first.binned else KIND_VIEWS[first.kind].group.template


def _section(entry: Entry) -> int:
    return 0 if entry.binned else _SECTION_OF.get(entry.kind, 0) + entry.npc


def _order(row: Section | Entry) -> tuple[int, tuple[str, ...]]:
    return (row.number, ()) if isinstance(row, Section) else (_section(row), listing_order(row))


def _shelf(name: str, entries: Sequence[Entry], campaign: Entry | None = None) -> Shelf:
    """Outside a campaign the shelf's own name is enough, unless it holds NPCs."""
    sections: list[list[Entry]] = [[] for _ in _SECTIONS]
    # In runs, since a long shelf holds one kind, and each renaming sorts it anew.
    for _, run in groupby(entries, attrgetter("kind", "npc")):
        alike = list(run)
        sections[_section(alike[0])] += alike
    rows: list[Section | Entry] = []
    for number, held in enumerate(sections):
        if held and (campaign or sections[1]):
            rows.append(Section(number, str(_SECTIONS[number])))
        rows += held
    return Shelf(name, tuple(rows), len(entries), campaign)


def shelves(entries: Sequence[Entry]) -> list[Shelf]:
    campaigns = [entry for entry in entries if entry.kind in _CAMPAIGNS and not entry.binned]
    keys = {entry.campaign: entry.id for entry in campaigns}
    bin_heading = tr("Bin")
    headings = {kind: str(view.group) for kind, view in KIND_VIEWS.items()}
    shelved: dict[str, list[Entry]] = defaultdict(list)  # by heading or by campaign's id
    for entry in entries:
        if entry.binned:
            shelved[bin_heading].append(entry)
        elif entry.kind not in _CAMPAIGNS:
            shelved[keys.get(entry.campaign) or headings[entry.kind]].append(entry)
    names = dict.fromkeys([*headings.values(), bin_heading])
    return [_shelf(entry.name, shelved[entry.id], entry) for entry in campaigns] + [
        _shelf(name, shelved[name]) for name in names if shelved[name]
    ]


def place_of(entry: Entry, shown: Sequence[Shelf]) -> Place:
    for number, shelf in enumerate(shown):
        if shelf.campaign == entry:
            return (number,)
        at = bisect_left(shelf.rows, _order(entry), key=_order)
        if shelf.rows[at : at + 1] == (entry,):
            return number, at
    return ()
