"""The `backup` and `restore` commands."""

from argparse import Namespace

from escarmouche.cli.answers import answer, library_of, shown
from escarmouche.cli.conflicts import conflict_facts, conflict_lines
from escarmouche.cli.status import DONE, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.settings import load_settings
from escarmouche.exchange.settings_file import save_settings
from escarmouche.library import restoring
from escarmouche.library.backups import latest_good
from escarmouche.library.contents import Contents
from escarmouche.library.faults import DamagedError
from escarmouche.library.storage import Library
from escarmouche.operations.restoring import differences, restore_step


def backup(options: Namespace) -> int:
    with library_of(options) as library:
        restoring.save_whole(library, options.file, load_settings())
        for fault in library.readable(library.entries())[1]:
            complain(fault)
    answer(options, {"file": shown(options.file)}, [shown(options.file)])
    return DONE


def restore(options: Namespace) -> int:
    """A dated backup takes the place of later work, and any other library is merged."""
    latest = None if options.file else latest_good(options.library)
    if not (source := options.file or (latest and latest.path)):
        raise InputError(Message("There is no backup yet."), str(options.library))
    snapshot = restoring.read_snapshot(source, options.library)
    try:
        Library(options.library).close()
    except DamagedError:
        if aside := restoring.replace_damaged(options.library, None):
            complain(tr("The damaged library was set aside as {path}.", path=aside))
    with library_of(options) as library:
        if not options.file:
            snapshot = restoring.with_earlier_copies(snapshot, library)
        differing = differences(library, snapshot, overwrites=options.overwrite)
        Contents(library).commit(
            restore_step(library, (each for each in differing if each.is_advised))
        )
    if snapshot.settings:
        save_settings(snapshot.settings)
    for problem in snapshot.problems:
        complain(problem)
    listed = [
        each
        for each in differing
        if each.is_visible and each.effect not in ("placeholder", "unseen")
    ]
    taken, lines = [each for each in listed if each.is_advised], []
    for each in listed:
        name = each.entry.name
        lines.append(labelled(name, each.why_kept) if each.effect == "older" else name)
        lines += (
            f"  {text}" for text in (*each.details, *filter(None, conflict_lines(each.merge)))
        )
    for each in taken if options.json else ():
        for text in each.details:
            complain(labelled(each.entry.name, text))
    facts = {
        "documents": [each.entry.name for each in taken],
        "kept": [each.entry.name for each in listed if not each.is_advised],
        "conflicts": [each for one in listed for each in conflict_facts(one.merge)],
    }
    answer(options, facts, lines or [tr("Nothing differs.")])
    return DONE
