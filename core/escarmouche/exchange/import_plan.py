"""What an import would do to a library. The window previews it, and the command prints it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from escarmouche.alterrag.catalogue import rulebook
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.updates import FIELDS, Incoming, Revision, updated
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import with_profiles_from
from escarmouche.alterrag.lists.linking import linked_faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche.bloodlust import catalogue as bloodlust
from escarmouche.bloodlust.character import Campaign as BloodlustCampaign
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import fold
from escarmouche.common.values import CampaignDocument, Document
from escarmouche.content import packs
from escarmouche.content.entries import Entry, own_among
from escarmouche.content.packs import Pack
from escarmouche.documents.codec import Reading
from escarmouche.documents.comparison import compared, summary
from escarmouche.documents.merging import Merge, merged_with
from escarmouche.exchange.sources import (
    AnswersSource,
    DocumentSource,
    ListSource,
    Source,
    TableSource,
    Values,
)
from escarmouche.exchange.targets import counterparts, in_place_of, kinship_for
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables, UserTables, shipped
from escarmouche.warhammer.content.entries import Career

if TYPE_CHECKING:
    from escarmouche.alterrag.lists.drafting import Draft

D = TypeVar("D", bound=Document)
# The kinds of document that an import may draw from or change.
CONSULTED = (
    *(Faction, Army, Event, Campaign, BloodlustCampaign),
    *(UserTables, bloodlust.UserTables, rulebook.UserTables),
)
# A table of creatures may be read as characters instead.
_OF_SHEETS = ("characters", "creatures")


@dataclass(frozen=True, slots=True)
class AffectedList:
    """`gone` names the profiles that it uses and that the faction would no longer have."""

    id: str
    before: Army
    after: Army
    gone: tuple[str, ...]


@dataclass(slots=True)
class Outcome:
    """What one source gives. `documents` are by id, whether new or revised."""

    number: int
    source: Source
    documents: dict[str, Document] = field(default_factory=dict)
    revisions: list[Revision] = field(default_factory=list)
    entries: list[tuple[Entry | None, Entry]] = field(default_factory=list)
    lists: list[AffectedList] = field(default_factory=list)
    draft: "Draft | None" = None
    faction: str = ""
    warnings: list[str] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)
    # How it differs from the one document that it replaces or could replace, if there is one.
    differences: list[str] = field(default_factory=list)
    can_replace: bool = False
    # The ids of the documents whose place it takes, and what it only drops from them if it may.
    replaced: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    # The merge that it makes, or that it could make if asked.
    merge: Merge | None = None
    # The names in it that no table has.
    unmatched: list[str] = field(default_factory=list)

    @property
    def new_id(self) -> str:
        """The same at each planning, so that a list can name a faction that comes with it."""
        return f"new {self.number}.{len(self.documents)}"

    def add(self, document: Document) -> None:
        self.documents[self.new_id] = document

    @property
    def located_warnings(self) -> list[str]:
        origin = self.source.origin
        return [labelled(origin, text) if origin else text for text in self.warnings]


def plan(sources: Sequence[Source], library: Mapping[str, Document]) -> list[Outcome]:
    """Each source sees what the others bring. Lists come last, to find their new faction."""
    held = dict(library)
    outcomes = [Outcome(at, each, warnings=[*each.warnings]) for at, each in enumerate(sources)]
    campaigns = _replaced_campaigns(sources, library)
    for outcome in sorted(outcomes, key=_turn):
        match outcome.source:
            case DocumentSource(merges=True) as source if _merge(outcome, source, library):
                pass
            case DocumentSource(document=Pack() as pack) if _is_outdated(pack, sources):
                outcome.warnings.append(tr("Left out, as a later version of it comes with it."))
            case DocumentSource(document=Faction() as faction) if outcome.source.target_id in held:
                _update(outcome, [Incoming(card, FIELDS) for card in faction.profiles], held)
            case DocumentSource(document=Event() as event) if isinstance(
                old := held.get(outcome.source.target_id or ""), Event
            ):
                _replace(outcome, outcome.source.target_id or "", old, old.under(event))
            case DocumentSource(document=Pack() as pack):
                _take_pack(outcome, pack, _of(type(pack), held))
            case DocumentSource(document=document):
                if key := campaigns.get(getattr(document, "campaign", "")):
                    document = replace(document, campaign=key)
                _take_document(outcome, document, library)
                profiles = document.profiles if isinstance(document, Faction) else ()
                outcome.revisions = [Revision(None, card, card) for card in profiles]
            case TableSource() as table if table.purpose and any(map(_is_an_army, sources)):
                outcome.warnings = [tr("This game system only serves to read its catalogues.")]
            case TableSource() as table:
                _take_table(outcome, table, held, library)
            case AnswersSource() as sheet:
                _take_answers(outcome, sheet, held)
            case ListSource() as lines:
                _take_list(outcome, lines, held, library)
        held |= outcome.documents
    _refuse_rivals(outcomes)
    return outcomes


def _turn(outcome: Outcome) -> tuple[int, tuple[int, str]]:
    """Each new pack goes on top, so packs come in the order that they had, whatever their files."""
    source = outcome.source
    if isinstance(source, DocumentSource) and isinstance(source.document, Pack):
        return 0, packs.rank(source.document)
    turns: dict[type, int] = {ListSource: 3, AnswersSource: 2}
    return turns.get(type(source), 1), (0, "")


def _replaced_campaigns(
    sources: Sequence[Source], library: Mapping[str, Document]
) -> dict[str, str]:
    """The library's key for each campaign that replaces one, so that its members follow."""
    keys = {}
    for source in sources:
        if isinstance(source, DocumentSource) and source.replaces_namesake:
            campaign = source.document
            if isinstance(campaign, CampaignDocument):
                for found in counterparts(campaign, library)[:1]:
                    keys[campaign.key] = library[found].campaign_key
    return keys


def _refuse_rivals(outcomes: Sequence[Outcome]) -> None:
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


def documents_of(outcomes: Sequence[Outcome]) -> dict[str, Document]:
    return {key: each for outcome in outcomes for key, each in outcome.documents.items()}


def only_document(sources: Sequence[Source]) -> Reading:
    outcomes = plan(sources, {})
    for outcome in outcomes:
        for fault in outcome.faults:
            raise fault
    documents = list(documents_of(outcomes).values())
    if len(documents) != 1:
        message = Message(
            "This file gives {count} documents, and one is needed here.", count=len(documents)
        )
        raise InputError(message)
    warnings = (text for each in outcomes for text in each.located_warnings)
    unknown = (
        key for each in sources if isinstance(each, DocumentSource) for key in each.unknown_keys
    )
    return Reading(documents[0], tuple(warnings), tuple(unknown))


def _of(kind: type[D], held: Mapping[str, Document]) -> dict[str, D]:
    return {key: document for key, document in held.items() if isinstance(document, kind)}


def _is_an_army(source: Source) -> bool:
    return isinstance(source, TableSource) and source.is_catalogue and not source.purpose


def _is_outdated(pack: Pack, sources: Sequence[Source]) -> bool:
    others = (each.document for each in sources if isinstance(each, DocumentSource))
    return bool(pack.key) and any(
        isinstance(each, Pack) and each.key == pack.key and each.edition > pack.edition
        for each in others
    )


def consulted_for(sources: Sequence[Source]) -> tuple[type[Document], ...]:
    """With the kinds of these documents, among which they may have namesakes."""
    own = (type(each.document) for each in sources if isinstance(each, DocumentSource))
    sheets = (Character for each in sources if getattr(each, "subject", "") in _OF_SHEETS)
    return tuple(dict.fromkeys((*CONSULTED, *own, *sheets)))


def _differences(old: Document, new: Document) -> list[str]:
    return summary(compared(old, new)) or [tr("The two are the same.")]


def _replace(outcome: Outcome, key: str, old: Document, new: Document) -> None:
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


def _merge(outcome: Outcome, source: DocumentSource, held: Mapping[str, Document]) -> bool:
    """Says whether the library has a copy to merge it with."""
    kinship = kinship_for(source, held)
    if kinship is None:
        return False
    key, ours = kinship.document_id, held[kinship.document_id]
    theirs = source.document if source.kinship else in_place_of(ours, source.document)
    outcome.can_replace, outcome.merge = (
        True,
        (merge := merged_with(ours, theirs, kinship, source.turned)),
    )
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


def _take_document(outcome: Outcome, document: Document, library: Mapping[str, Document]) -> None:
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
        _replace(outcome, found[0], old, in_place_of(old, document))
        return
    if len(found) == 1:
        old = library[found[0]]
        outcome.differences += _differences(old, in_place_of(old, document))
    if found:
        outcome.warnings.append(
            tr(
                "The library already has “{name}”. Both are kept, unless you replace it.",
                name=library[found[0]].name,
            )
        )
    outcome.add(document)


def _take_sheets(
    outcome: Outcome, sheets: Iterable[Character], library: Mapping[str, Document]
) -> None:
    """Of several rows with one name, only the first meets its namesake."""
    by_name: dict[str, dict[str, Document]] = {}
    for key, sheet in _of(Character, library).items():
        by_name.setdefault(fold(sheet.name), {})[key] = sheet
    for sheet in sheets:
        start = len(outcome.differences)
        _take_document(outcome, sheet, by_name.pop(fold(sheet.name), {}))
        outcome.differences[start:] = [
            labelled(sheet.name, each) for each in outcome.differences[start:]
        ]


def _take_pack(outcome: Outcome, pack: Pack, held: Mapping[str, Pack]) -> None:
    key = outcome.source.target_id or ""
    pack = packs.installed(pack, old := held.get(key), held.values())
    if old and (loss := packs.loss_in_update(pack, old)):
        outcome.dropped.append(loss)
        if not outcome.source.may_drop:
            outcome.warnings.append(f"{loss} {tr('It stays as it is.')}")
            return
        outcome.warnings.append(loss)
    if old:
        _replace(outcome, key, old, pack.with_secrets_of(old))
    else:
        outcome.add(pack)
    outcome.warnings += packs.installation_warnings(pack)
    if isinstance(pack, UserTables):
        _check_careers(outcome, pack.careers, [*packs.in_force(_of(UserTables, held)), pack])


def _check_careers(outcome: Outcome, careers: Sequence[Career], own: list[UserTables]) -> None:
    from escarmouche.warhammer.character.career_wording import pack_doubts

    outcome.warnings += pack_doubts(careers, Tables(own))


def _take_table(
    outcome: Outcome,
    source: TableSource,
    held: Mapping[str, Document],
    library: Mapping[str, Document],
) -> None:
    from escarmouche.exchange.spreadsheets import from_records
    from escarmouche.exchange.spreadsheets.rows import read_rows
    from escarmouche.exchange.warhammer_names.sheets import SheetMaker

    def incoming(values: Values) -> Incoming:
        given = values.keys() & FIELDS.keys()
        if values["id"] in records.made_up_ids:
            given.remove("id")
        origin = {"faction": source.name.strip()} if "rules" in values else {}
        return Incoming(from_records.profile_from(values | origin), given, source.lacks_files)

    records = read_rows(source)
    outcome.warnings += records.warnings
    outcome.faults = records.faults
    own = _of(UserTables, held)
    tables = Tables(packs.in_force(own))
    maker = SheetMaker(tables)
    if source.subject == "profiles":
        _update(outcome, list(from_records.taken(records, incoming)), held)
    elif source.subject == "characters":
        _take_sheets(outcome, from_records.taken(records, maker.character), library)
    else:
        table = source.subject
        if table == "creatures" and source.lines:
            records.rows = [(row, maker.creature_values(values)) for row, values in records.rows]
        outcome.entries = list(
            from_records.taken(records, from_records.entry_maker(table, tables.entries(table)))
        )
        key = (
            source.target_id
            if source.target_id in own
            else packs.own_pack_id(own) or outcome.new_id
        )
        document = own.get(key) or packs.on_top(
            UserTables(name=tr("Warhammer tables")), own.values()
        )
        entries = {entry.id: entry for entry in getattr(document, table)}
        entries |= {new.id: new for old, new in outcome.entries if new != old}
        kept = own_among(entries.values(), shipped(table))
        outcome.documents[key] = pack = replace(document, **{table: kept})
        careers = [new for _, new in outcome.entries if isinstance(new, Career)]
        _check_careers(outcome, careers, [*packs.in_force(own), pack])
    outcome.warnings += maker.warnings
    outcome.unmatched = maker.unmatched


def _update(outcome: Outcome, incoming: list[Incoming], held: Mapping[str, Document]) -> None:
    source, factions = outcome.source, _of(Faction, held)
    outcome.faction = key = source.target_id if source.target_id in factions else ""
    faction, outcome.revisions = updated(
        factions.get(key) or Faction(name=source.name.strip() or tr("Imported faction")),
        incoming,
        keep_by_hand=source.keep_by_hand,
        remove_gone=source.remove_gone,
    )
    outcome.documents[key or outcome.new_id] = faction
    brought = (each.new for each in outcome.revisions if each.new and each.source)
    if count := sum(bool(profile.assumed) for profile in brought):
        outcome.warnings.append(
            tr(
                "Profiles whose card leaves a value open, such as the size: {count}. "
                "A list asks for it when its verdict depends on it.",
                count=count,
            )
        )
    profiles = {profile.id: profile for profile in faction.profiles}
    removed = {each.old.id for each in outcome.revisions if each.old and not each.new}
    for list_id, army in _of(Army, held).items() if key else ():
        if not army.frozen_reason and linked_faction(army, factions) == key:
            after = with_profiles_from(army, profiles)
            gone = tuple(card.name for card in army.profiles if card.id in removed)
            if after != army or gone:
                outcome.lists.append(AffectedList(list_id, army, after, gone))
            if after != army and list_id in source.accepted_lists:
                outcome.documents[list_id] = after


def _take_answers(outcome: Outcome, source: AnswersSource, held: Mapping[str, Document]) -> None:
    from escarmouche.exchange.answer_sheets import after_reading

    try:
        outcome.documents, outcome.differences, warnings = after_reading(source, held)
        outcome.warnings += warnings
    except InputError as error:
        outcome.faults.append(error)


def _take_list(
    outcome: Outcome,
    source: ListSource,
    held: Mapping[str, Document],
    library: Mapping[str, Document],
) -> None:
    from escarmouche.alterrag.lists.drafting import drafted, likeliest_faction, with_named_allies

    factions = _of(Faction, held)
    key = (
        likeliest_faction(source.written, factions)
        if source.target_id is None
        else source.target_id
    )
    faction = factions.get(key)
    others = [each for each in factions.values() if each is not faction]
    faction = faction and with_named_allies(source.written, faction, others)
    outcome.faction, outcome.draft = key, drafted(source.written, faction)
    outcome.warnings += outcome.draft.warnings
    outcome.faults += outcome.draft.faults
    _take_document(outcome, outcome.draft.army, library)
