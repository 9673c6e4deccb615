"""Players' files as submissions. One that cannot be read is a submission too."""

import datetime
import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from msgspec.structs import replace

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.fingerprint import frozen
from escarmouche.alterrag.tournament.event import Submission
from escarmouche.common.errors import InputError
from escarmouche.common.language import LANGUAGES, Message, speaking
from escarmouche.common.progress import Progress, counted, unwatched
from escarmouche.common.text import one_line, shortened
from escarmouche.common.vocabulary import Term
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.files import is_clutter, read_bytes
from escarmouche.exchange.limits import MOST_ROWS
from escarmouche.exchange.recognition import sources_in
from escarmouche.exchange.sources import DocumentSource, ListSource, Source, UnreadableSource


def files_under(paths: Iterable[Path]) -> list[tuple[Path, str]]:
    """Each file at any depth, with its name within the folder given. An empty folder stays."""
    files: list[tuple[Path, str]] = []
    for path in paths:
        found: list[Path] = []
        for folder, folders, names in os.walk(path):
            folders[:] = filterfalse(is_clutter, folders)
            found += filter(
                Path.is_file, (Path(folder, name) for name in names if not is_clutter(name))
            )
            if len(found) > MOST_ROWS:
                raise InputError(
                    Message("It holds more than {count} files.", count=MOST_ROWS), str(path)
                )
        files += [(each, each.relative_to(path).as_posix()) for each in sorted(found)] or [
            (path, path.name)
        ]
    return files


def _in_both_languages(error: InputError) -> Term:
    texts = {}
    for language in LANGUAGES:
        with speaking(language):
            texts[language] = shortened(str(error).encode(errors="replace").decode(), 2_000)
    return Term(texts["en"], texts["fr"])


def unread_in_units(keys: Iterable[str]) -> tuple[str, ...]:
    """A misspelt key among a list's units may hide figures or options."""
    return tuple(key[:200] for key in keys if key.startswith("units["))[:100]


def _is_army(source: Source) -> bool:
    return isinstance(source, DocumentSource) and isinstance(source.document, Army)


def _submission(source: Source, blank: Submission) -> Submission:
    if isinstance(source, UnreadableSource):
        return replace(blank, problem=_in_both_languages(source.error))
    if isinstance(source, ListSource):
        return replace(blank, written=source.written, text=source.text)
    if isinstance(source, DocumentSource) and isinstance(source.document, Army):
        army = frozen(source.document, source.document.submitted)
        return replace(blank, army=army, unread=unread_in_units(source.unknown_keys))
    kind = (
        kind_of(source.document).label
        if isinstance(source, DocumentSource)
        else Message("Profiles")
    )
    problem = InputError(Message("This is not an army list ({kind}).", kind=kind))
    return replace(blank, problem=_in_both_languages(problem))


def _modified(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def submissions_in(path: Path, name: str) -> list[tuple[Submission, tuple[str, ...]]]:
    """Each with the warnings of its reading. A PDF or an archive may hold several."""
    name, stamp = one_line(name.encode(errors="replace").decode())[-1_000:], ""
    with suppress(OSError, InputError):
        stamp = hashlib.sha256(name.encode() + read_bytes(path)).hexdigest()[:20]
    blank = Submission(
        file=name, stamp=stamp, modified=int(_modified(path)), received=datetime.date.today()
    )
    try:
        sources = sources_in(path, forgiving=True)
    except InputError as error:
        problem = _in_both_languages(InputError(error.message, *error.places[1:]))
        return [(replace(blank, problem=problem), ())]
    if path.suffix.lower() == ".pdf":  # sheets may have been printed beside its lists
        sources = list(filter(_is_army, sources)) or sources
    return [
        (
            _submission(
                each, replace(blank, file=name + each.origin.removeprefix(path.name)[:900])
            ),
            each.warnings,
        )
        for each in sources
    ]


def read_submissions(paths: Iterable[Path], progress: Progress = unwatched) -> list[Submission]:
    """The oldest file first, so that a player's latest ends up as the current one."""
    files = sorted(files_under(paths), key=lambda file: _modified(file[0]))
    return [each for file in counted(files, progress) for each, _ in submissions_in(*file)]


def is_another_document(path: Path) -> bool:
    """Whether it is one of our files or of T3's, and no list."""
    with suppress(InputError):
        sources = sources_in(path) if path.suffix.lower() in (".json", ".gip", ".gep") else ()
        documents = [each.document for each in sources if isinstance(each, DocumentSource)]
        return bool(documents) and not isinstance(documents[0], Army)
    return False
