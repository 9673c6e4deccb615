"""The `import` command: the window's import, with its choices as flags."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import replace

from msgspec import structs

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.updates import Revision
from escarmouche.cli.answers import answer, library_of, shown
from escarmouche.cli.conflicts import conflict_facts, conflict_lines
from escarmouche.cli.status import DONE, FAILED, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr, tr_count
from escarmouche.common.text import fold
from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.decoding import decoded, text_in
from escarmouche.exchange.import_plan import documents_of, plan
from escarmouche.exchange.limits import LARGEST_FILE_MB
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.recognition import sources_among, sources_in_text
from escarmouche.exchange.sources import DocumentSource, ListSource, Source, TableSource
from escarmouche.exchange.targets import aimed, holds_profiles
from escarmouche.library.changes import Stored
from escarmouche.library.contents import Contents
from escarmouche.operations.importing import import_step, prepared
from escarmouche.reports.alterrag.updates import (
    STATES,
    entry_state,
    revision_text,
    standing_text,
    tally,
)
from escarmouche.reports.plain import section


def _sources(options: Namespace) -> Iterator[Source]:
    if any(str(path) == "-" for path in options.files):
        content = sys.stdin.buffer.read(LARGEST_FILE_MB * 2**20 + 1)
        text, warnings = (
            (text_in(content, options.encoding), ()) if options.encoding else decoded(content)
        )
        for each in sources_in_text(text):
            yield replace(each, warnings=warnings + each.warnings)
    paths = [path for path in options.files if str(path) != "-"]
    for found in sources_among(paths, options.encoding or ""):
        if isinstance(found, InputError):
            raise found
        yield found


def _faction_id(name: str, held: Mapping[str, Document]) -> str:
    factions = {key: each for key, each in held.items() if isinstance(each, Faction)}
    found = [key for key, each in factions.items() if name == key or fold(name) == fold(each.name)]
    if len(found) != 1:
        message = Message(
            "The library has {count} factions called “{name}”. Give one's name, or its id from "
            "“list --json”.",
            count=len(found),
            name=name,
        )
        raise InputError(message, "--faction")
    return found[0]


def _mapped(source: TableSource, options: Namespace) -> TableSource:
    from escarmouche.exchange.spreadsheets.headers import layout_of, read_as

    source = read_as(source, options.subject) if options.subject else source
    layout, mapping = layout_of(source.subject), list(source.mapping)
    headings = list(map(fold, source.headings))
    for heading, meaning in options.map:
        key = layout.recognise(meaning)
        for text, is_known, known in (
            (heading, fold(heading) in headings, source.headings),
            (meaning, key or not meaning, layout.columns),
        ):
            if not is_known:
                message = Message(
                    "“{text}” is not one of: {names}.", text=text, names=", ".join(known)
                )
                raise InputError(message, source.origin, "--map")
        mapping[headings.index(fold(heading))] = key
    return replace(source, mapping=tuple(mapping))


def _matched(source: ListSource, options: Namespace, held: Mapping[str, Document]) -> ListSource:
    outcome = plan([source], held)[0]
    faction = held.get(outcome.faction)
    profiles = faction.profiles if isinstance(faction, Faction) else ()
    ids = {fold(name): card.id for card in profiles for name in (card.name, card.id)}
    chosen = {}
    for typed, meant in options.match:
        if fold(meant) not in ids:
            raise InputError(Message("The faction has no profile “{name}”.", name=meant), "--match")
        chosen[fold(typed)] = ids[fold(meant)]
    names = (line.name for line in source.written.lines)
    matches = {name: chosen[fold(name)] for name in names if fold(name) in chosen}
    return replace(source, written=structs.replace(source.written, matches=matches))


def _chosen(source: Source, options: Namespace, held: Mapping[str, Document]) -> Source:
    source = aimed(source, held, updates=options.replace or options.merge)
    if options.faction and (holds_profiles(source) or isinstance(source, ListSource)):
        source = replace(source, target_id=_faction_id(options.faction, held))
    source = replace(
        source,
        may_drop=options.overwrite,
        keep_by_hand=not options.overwrite,
        replaces_namesake=options.replace,
        remove_gone=options.remove_gone,
        accepted_lists=frozenset(held if options.update_lists else ()),
    )
    if isinstance(source, DocumentSource):
        return replace(source, merges=options.merge)
    if isinstance(source, TableSource):
        return _mapped(source, options)
    if isinstance(source, ListSource) and options.match:
        return _matched(source, options, held)
    return source


def _lines(outcome: Outcome) -> Iterator[str]:
    source = outcome.source
    yield from (labelled(kind_of(each).label, each.name) for each in outcome.documents.values())
    if count := sum(each.source is not None for each in outcome.revisions):
        yield tr_count("{count} profile", "{count} profiles", count)
    yield from section(tr("Differences from the library's copy"), outcome.differences)
    yield from conflict_lines(outcome.merge)
    if outcome.entries:
        yield tally(entry_state(old, new) for old, new in outcome.entries)
    if isinstance(source, TableSource):
        pairs = zip(source.headings, source.mapping, strict=True)
        yield labelled(tr("Columns"), ", ".join(f"{name}={key}" for name, key in pairs))
    if outcome.faction and outcome.revisions:
        changes = (
            f"{labelled(STATES[each.state], card.name)}  {' '.join(revision_text(each).split())}"
            for each in outcome.revisions
            if (card := each.new or each.old) and (each.state != "same" or each.kept)
        )
        yield from section(tally(each.state for each in outcome.revisions), changes)
    lists = (
        labelled(each.before.name, f"{standing_text(each.before)} → {standing_text(each.after)}")
        for each in outcome.lists
    )
    title = (
        tr("Lists updated")
        if source.accepted_lists
        else tr("Lists that --update-lists would change")
    )
    yield from section(title, lists)


def _facts(outcomes: list[Outcome]) -> dict[str, object]:
    revisions = [each for outcome in outcomes for each in outcome.revisions]
    differences = [text for outcome in outcomes for text in outcome.differences]
    return {
        "documents": [document.name for document in documents_of(outcomes).values()],
        "profiles": [each.new for each in revisions if each.source and each.new],
        "warnings": [shown(text) for outcome in outcomes for text in outcome.located_warnings],
        **({"differences": differences} if differences else {}),
        **({"changes": _changes(revisions)} if any(each.old for each in revisions) else {}),
    }


def _changes(revisions: list[Revision]) -> dict[str, list[str]]:
    return {
        state: [
            card.name
            for each in revisions
            if each.state == state and (card := each.new or each.old)
        ]
        for state in ("new", "changed", "gone")
    }


def import_files(options: Namespace) -> int:
    sources = list(_sources(options))
    stored: dict[str, Stored] = {}
    if options.library.exists():
        with library_of(options) as library:
            sources, stored = prepared(library, sources)
    held = {key: each.document for key, each in stored.items()}
    outcomes = plan([_chosen(source, options, held) for source in sources], held)
    faults = [fault.within(each.source.origin) for each in outcomes for fault in each.faults]
    if faults:
        complain("\n".join(map(str, (tr("Nothing was changed."), *faults[:50]))))
    if any(each.dropped for each in outcomes) and not options.overwrite:
        complain(tr("To drop what the library's copy has, add --overwrite."))
    if faults:
        return FAILED
    if not options.dry_run:
        with library_of(options) as library:
            Contents(library).commit(import_step(library, outcomes, stored))
    facts = _facts(outcomes)
    if options.merge:
        facts["conflicts"] = [each for one in outcomes for each in conflict_facts(one.merge)]
    lines = [line for outcome in outcomes for line in _lines(outcome)]
    lines += section(tr("Warnings"), (text for each in outcomes for text in each.located_warnings))
    if options.dry_run:
        lines.append(tr("Nothing was added: this was a dry run."))
    answer(options, facts, lines)
    return DONE
