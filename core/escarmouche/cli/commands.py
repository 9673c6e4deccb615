"""What each command does. SQLAlchemy and ReportLab are imported only by those that need them."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from escarmouche.alterrag.army import Army
from escarmouche.alterrag.legality import judge
from escarmouche.alterrag.profiles import Faction
from escarmouche.alterrag.repairs import make_legal
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr, tr_count
from escarmouche.common.values import Document
from escarmouche.exchange.documents import pretty_json
from escarmouche.exchange.files import export_to_folder, read_file, with_folders_opened, write_file
from escarmouche.exchange.kinds import KINDS, kind_of
from escarmouche.reports.army import verdict_facts
from escarmouche.reports.plain import aligned, section
from escarmouche.warhammer.creation import roll_character
from escarmouche.warhammer.terms import RACES

if TYPE_CHECKING:
    from escarmouche.library.storage import Library

DONE, ILLEGAL, FAILED = 0, 1, 2


def complain(problem: object) -> None:
    print(problem, file=sys.stderr)


def _answer(options: Namespace, data: object, lines: Iterable[str]) -> None:
    if options.json:
        sys.stdout.flush()
        sys.stdout.buffer.write(pretty_json(data))  # UTF-8, whatever the locale
    else:
        for line in lines:
            print(line)


def _shown(path: object) -> str:
    """A text with a path in it, made fit for JSON even if the file's name is not Unicode."""
    return str(path).encode(errors="surrogateescape").decode(errors="replace")


def _read(path: Path) -> Document:
    reading = read_file(path)
    for warning in reading.warnings:
        complain(warning)
    return reading.document


def _library(options: Namespace) -> "closing[Library]":
    from escarmouche.library.storage import Library

    return closing(Library(options.library))


def _text(document: Document) -> Iterator[str]:
    yield document.name
    yield from kind_of(document).lines(document)
    yield from section(tr("Notes"), document.notes.splitlines())


def roll(options: Namespace) -> int:
    random = Random(options.seed)
    characters = [
        roll_character(options.race, f"{RACES[options.race]} {number}", random)
        for number in range(1, options.count + 1)
    ]
    _answer(options, characters, (line for one in characters for line in (*_text(one), "")))
    return DONE


def show(options: Namespace) -> int:
    document = _read(options.file)
    kind = kind_of(document)
    _answer(
        options, {"kind": kind.id, "name": document.name, **kind.facts(document)}, _text(document)
    )
    return DONE


def _as_army(document: Document, path: Path) -> Army:
    if not isinstance(document, Army):
        message = Message("This is not an army list ({kind}).", kind=kind_of(document).label)
        raise InputError(message, str(path))
    return document


def _check_file(path: Path) -> tuple[int, dict[str, object], list[str]]:
    """The exit status, the JSON and the text for one file."""
    try:
        reading = read_file(path)
        army = _as_army(reading.document, path)
    except InputError as error:
        complain(error)
        unchecked: dict[str, object] = {
            "verdict": "not-checked",
            "total": None,
            "violations": [],
            "warnings": [],
        }
        return FAILED, {**unchecked, "error": _shown(error)}, [labelled(path, tr("not checked"))]
    judgement = judge(army)
    warnings = [*map(_shown, reading.warnings), *map(judgement.describe, judgement.warnings)]
    verdict = tr("legal") if judgement.is_legal else tr("illegal")
    points = tr("{total} / {budget} AP", total=judgement.total, budget=army.budget)
    lines = [labelled(path, f"{verdict}, {points}")]
    lines += [f"  [{found.code}] {judgement.describe(found)}" for found in judgement.violations]
    lines += [f"  {labelled(tr('Warning'), warning)}" for warning in warnings]
    status = DONE if judgement.is_legal else ILLEGAL
    return status, {**verdict_facts(judgement), "warnings": warnings}, lines


def check(options: Namespace) -> int:
    results = [(path, *_check_file(path)) for path in with_folders_opened(options.paths)]
    _answer(
        options,
        [{"file": _shown(path), **facts} for path, _, facts, _ in results],
        (line for *_, lines in results for line in lines),
    )
    return max(status for _, status, _, _ in results)


def fix(options: Namespace) -> int:
    army = _as_army(_read(options.file), options.file)
    repairs, lines = make_legal(army), []
    if judge(army).is_legal:
        lines.append(tr("No problem: this list is legal."))
    elif not repairs or repairs[0].left:
        complain(tr("No fully legal repair was found."))
    for number, repair in enumerate(repairs, 1):
        lines += section(f"{number}. {repair.outcome}", map(str, repair.steps))
    data = [
        {"description": f"{each.description} {each.outcome}", "army": each.army} for each in repairs
    ]
    _answer(options, data, lines)
    return DONE


def pdf(options: Namespace) -> int:
    from escarmouche.printing.pdf import print_documents

    printed = print_documents([_read(path) for path in options.files], paper=options.paper)
    if options.output.exists() and any(map(options.output.samefile, options.files)):
        raise InputError(
            Message("The PDF would replace a file that it prints."), str(options.output)
        )
    write_file(options.output, printed.content)
    for warning in printed.warnings:
        complain(warning)
    _answer(
        options,
        {"file": _shown(options.output), "warnings": printed.warnings},
        [str(options.output)],
    )
    return DONE


def import_files(options: Namespace) -> int:
    readings = [read_file(path) for path in with_folders_opened(options.files)]
    documents = [reading.document for reading in readings]
    if not options.dry_run:
        with _library(options) as library:
            library.commit(library.additions(documents))
    profiles = [card for one in documents if isinstance(one, Faction) for card in one.profiles]
    warnings = [_shown(warning) for reading in readings for warning in reading.warnings]
    lines = [labelled(kind_of(document).label, document.name) for document in documents]
    if profiles:
        lines.append(tr_count("{count} profile", "{count} profiles", len(profiles)))
    lines += section(tr("Warnings"), warnings)
    if options.dry_run:
        lines.append(tr("Nothing was added: this was a dry run."))
    names = [document.name for document in documents]
    _answer(options, {"documents": names, "profiles": profiles, "warnings": warnings}, lines)
    return DONE


def list_library(options: Namespace) -> int:
    with _library(options) as library:
        entries = [entry for entry in library.entries() if not entry.binned]
    _answer(
        options,
        [{"id": entry.id, "kind": entry.kind, "name": entry.name} for entry in entries],
        aligned([[KINDS[entry.kind].label, entry.name] for entry in entries], left=2)
        if entries
        else [tr("The library is empty.")],
    )
    return DONE


def export(options: Namespace) -> int:
    status, documents = DONE, []
    with _library(options) as library:
        for entry in library.entries():
            try:
                if not entry.binned:
                    documents.append(library.load(entry.id).document)
            except InputError as error:  # one damaged document must not hold back the others
                complain(error)
                status = FAILED
    paths = [_shown(path) for path in export_to_folder(documents, options.folder)]
    _answer(options, paths, paths)
    return status
