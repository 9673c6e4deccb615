"""The `backup` and `restore` commands."""

from argparse import Namespace

from escarmouche.cli.answers import answer, library_of, shown
from escarmouche.cli.status import DONE, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.settings import load_settings
from escarmouche.exchange.settings_file import save_settings
from escarmouche.library import restoring
from escarmouche.library.backups import latest_good
from escarmouche.library.faults import DamagedError
from escarmouche.library.storage import Library


def backup(options: Namespace) -> int:
    with library_of(options) as library:
        restoring.save_whole(library.path, options.file, load_settings())
        for fault in library.readable(library.entries())[1]:
            complain(fault)
    answer(options, {"file": shown(options.file)}, [shown(options.file)])
    return DONE


def restore(options: Namespace) -> int:
    """Documents made since are left alone, as are those changed since a library file's copy."""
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
        differing = restoring.differences(library, snapshot)
        going_back = options.overwrite or snapshot.is_backup
        found = [each for each in differing if each.is_advised(going_back=going_back)]
        library.commit(restoring.changes_for(library, found))
    if snapshot.settings:
        save_settings(snapshot.settings)
    for problem in snapshot.problems:
        complain(problem)
    names = [each.entry.name for each in found if each.state != "placeholder"]
    kept = [each for each in differing if each.holds_more and not going_back]
    lines = []
    for each in (*found, *kept):
        name = each.entry.name
        if each.state != "placeholder":
            lines.append(labelled(name, tr("Newer here: stays as it is")) if each in kept else name)
            lines += (f"  {text}" for text in each.details)
    facts = {"documents": names, "kept": [each.entry.name for each in kept]}
    for each in found if options.json else ():
        for text in each.details:
            complain(labelled(each.entry.name, text))
    answer(options, facts, lines or [tr("Nothing differs.")])
    return DONE
