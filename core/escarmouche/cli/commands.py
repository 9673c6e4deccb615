"""What each command does. SQLAlchemy and ReportLab are imported only by those that need them."""

from argparse import Namespace

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.repairs.search import make_legal
from escarmouche.cli.answers import answer, document_text, library_of, read, read_as, shown
from escarmouche.cli.status import DONE, FAILED, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.exchange.files import export_to_folder, others_beside, write_file
from escarmouche.reports.plain import aligned, section


def show(options: Namespace) -> int:
    document = read(options.file)
    kind = kind_of(document)
    answer(
        options,
        {"kind": kind.id, "name": document.name, **kind.facts(document)},
        document_text(document),
    )
    return DONE


def fix(options: Namespace) -> int:
    army = read_as(Army, options.file)
    repairs, lines = make_legal(army), []
    judgement = judge(army)
    if judgement.is_legal:
        lines.append(tr("No problem: this list is legal."))
    elif not judgement.violations:
        lines += section(tr("To confirm"), (str(each.message) for each in judgement.questions))
    elif not repairs or repairs[0].left:
        complain(tr("No fully legal repair was found."))
    for number, repair in enumerate(repairs, 1):
        lines += section(f"{number}. {repair.outcome}", map(str, repair.steps))
    data = [
        {
            "description": f"{each.description} {each.outcome}",
            "army": kind_of(army).packed(each.army),
        }
        for each in repairs
    ]
    answer(options, data, lines)
    return DONE


def pdf(options: Namespace) -> int:
    from escarmouche.printing.pdf import Layout, print_documents

    printed = print_documents(
        [read(path) for path in options.files],
        layout=Layout(options.paper, options.large, options.double_sided),
        rules=options.rules,
        cards=options.card_size or ("63x88" if options.cards else None),
        secrets=options.secrets,
        dice=options.dice,
    )
    return _written(options, printed.content, printed.warnings)


def html(options: Namespace) -> int:
    from escarmouche.reports.phone import phone_page

    page = phone_page([read(path) for path in options.files], secrets=options.secrets)
    return _written(options, page.encode(), ())


def _written(options: Namespace, content: bytes, warnings: tuple[str, ...]) -> int:
    if options.output.exists() and any(map(options.output.samefile, options.files)):
        message = Message("The output would replace a file that it is made from.")
        raise InputError(message, str(options.output))
    write_file(options.output, content)
    for warning in warnings:
        complain(warning)
    answer(options, {"file": shown(options.output), "warnings": warnings}, [str(options.output)])
    return DONE


def list_library(options: Namespace) -> int:
    with library_of(options) as library:
        entries = [entry for entry in library.entries() if not entry.binned]
    answer(
        options,
        [{"id": entry.id, "kind": entry.kind, "name": entry.name} for entry in entries],
        aligned([[KINDS[entry.kind].label, entry.name] for entry in entries], align="<<")
        if entries
        else [tr("The library is empty.")],
    )
    return DONE


def search(options: Namespace) -> int:
    from escarmouche.library.search import search

    with library_of(options) as library:
        hits = search(library, shown(" ".join(options.words)))
    answer(
        options,
        [{key: getattr(hit, key) for key in ("id", "kind", "name", "excerpt")} for hit in hits],
        aligned([[KINDS[hit.kind].label, hit.name, hit.excerpt] for hit in hits], align="<<<")
        if hits
        else [tr("Nothing matches.")],
    )
    return DONE


def history(options: Namespace) -> int:
    from escarmouche.operations.history import past_states

    with library_of(options) as library:
        if all(entry.id != options.id for entry in library.entries()):
            message = Message("No document has this id. “list --json” gives them.")
            raise InputError(message, options.id)
        library.load(options.id)  # which names the fault of a damaged one
        states = past_states(library, options.id)
    answer(
        options,
        [
            {"revision": each.revision, "date": each.date, "description": each.description}
            for each in states
        ],
        (f"{each.date}  {each.description}" for each in states),
    )
    return DONE


def export(options: Namespace) -> int:
    from escarmouche.operations.importing import to_export

    with library_of(options) as library:
        entries = [each for each in library.entries() if not each.binned]
        documents, faults = to_export(library, entries, for_players=options.for_players)
    written, too_large = export_to_folder(documents, options.folder)
    for fault in (faults := faults + too_large):
        complain(fault)
    for warning in others_beside(written, options.folder) if options.for_players else ():
        complain(warning)
    paths = list(map(shown, written))
    answer(options, paths, paths)
    return FAILED if faults else DONE
