"""What an import would do to a library. The window previews it, and the command prints it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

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
from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import fold
from escarmouche.common.values import CampaignDocument, Document
from escarmouche.content import packs
from escarmouche.content.entries import own_among
from escarmouche.content.packs import Pack
from escarmouche.documents.codec import Reading
from escarmouche.exchange.known_documents import (
    put_in_place,
    refuse_rivals,
    take_document,
    take_merged,
)
from escarmouche.exchange.outcome import AffectedList, Outcome
from escarmouche.exchange.sources import (
    AnswersSource,
    DocumentSource,
    ListSource,
    Source,
    TableSource,
    Values,
)
from escarmouche.exchange.targets import counterparts
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables, UserTables, shipped
from escarmouche.warhammer.content.entries import Career

D = TypeVar("D", bound=Document)
# The kinds of document that an import may draw from or change.
CONSULTED = (
    *(Faction, Army, Event, Campaign, BloodlustCampaign),
    *(UserTables, bloodlust.UserTables, rulebook.UserTables),
)
# A table of creatures may be read as characters instead.
_OF_SHEETS = ("characters", "creatures")


def plan(sources: Sequence[Source], library: Mapping[str, Document]) -> list[Outcome]:
    """Each source sees what the others bring. Lists come last, to find their new faction."""
    held = dict(library)
    outcomes = [Outcome(at, each, warnings=[*each.warnings]) for at, each in enumerate(sources)]
    campaigns = _replaced_campaigns(sources, library)
    for outcome in sorted(outcomes, key=_turn):
        match outcome.source:
            case DocumentSource(merges=True) as source if take_merged(outcome, source, library):
                pass
            case DocumentSource(document=Pack() as pack) if _is_outdated(pack, sources):
                outcome.warnings.append(tr("Left out, as a later version of it comes with it."))
            case DocumentSource(document=Faction() as faction) if outcome.source.target_id in held:
                _update(outcome, [Incoming(card, FIELDS) for card in faction.profiles], held)
            case DocumentSource(document=Event() as event) if isinstance(
                old := held.get(outcome.source.target_id or ""), Event
            ):
                put_in_place(outcome, outcome.source.target_id or "", old, old.under(event))
            case DocumentSource(document=Pack() as pack):
                _take_pack(outcome, pack, _of(type(pack), held))
            case DocumentSource(document=document):
                if key := campaigns.get(getattr(document, "campaign", "")):
                    document = replace(document, campaign=key)
                take_document(outcome, document, library)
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
    refuse_rivals(outcomes)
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


def _take_sheets(
    outcome: Outcome, sheets: Iterable[Character], library: Mapping[str, Document]
) -> None:
    """Of several rows with one name, only the first meets its namesake."""
    by_name: dict[str, dict[str, Document]] = {}
    for key, sheet in _of(Character, library).items():
        by_name.setdefault(fold(sheet.name), {})[key] = sheet
    for sheet in sheets:
        start = len(outcome.differences)
        take_document(outcome, sheet, by_name.pop(fold(sheet.name), {}))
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
        put_in_place(outcome, key, old, pack.with_secrets_of(old))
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
        sheets = from_records.taken(records, maker.character)
        _take_sheets(outcome, (joined(each, source.campaign) for each in sheets), library)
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
    take_document(outcome, outcome.draft.army, library)
