"""The entry point of the command line, and its streams as each system hands them over."""

import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from escarmouche.cli.arguments import parse
from escarmouche.cli.parser import requested_language
from escarmouche.cli.status import FAILED, complain
from escarmouche.common.distances import set_unit
from escarmouche.common.errors import InputError
from escarmouche.common.language import set_language, tr
from escarmouche.common.settings import load_settings

# Takes the library's path, whether to quit once painted, then any files to open.
# Core cannot import the window.
OpenWindow = Callable[..., int]


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    _prepare_streams()
    settings = load_settings()
    set_language(requested_language(arguments) or settings.chosen_language)
    set_unit(settings.distances)
    options = parse(arguments)
    try:
        if options.command is None:
            return open_window(options.library, options.quit_after_start, *options.opened)
        status: int = options.command(options)
        sys.stdout.flush()
        return status
    except InputError as error:
        complain(error)
    except KeyboardInterrupt:
        complain(tr("Interrupted."))
    except Exception as error:
        if _is_closed_pipe(error):  # the reader has gone, as with `| head`
            _discard_output()
            return FAILED
        from escarmouche.cli.crashes import log_crash, log_file

        log_crash(error)
        complain(tr("Unexpected error: {error}. See {path}.", error=repr(error), path=log_file()))
    return FAILED


def _prepare_streams() -> None:
    """A file or a pipe gets UTF-8, where Windows would give it a code page."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a Windows program that has no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument. Errors about files never come this far."""
    return isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.EINVAL)


def _discard_output() -> None:
    """Else Python would complain again when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
