"""The entry point of the command line."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from escarmouche.cli.parser import build_parser, requested_language
from escarmouche.cli.status import FAILED, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import set_language, tr
from escarmouche.common.settings import load_settings

# Takes the library's path and whether to quit once painted. Core cannot import the window.
OpenWindow = Callable[[Path, bool], int]


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    set_language(requested_language(arguments) or load_settings().chosen_language)
    options = build_parser().parse_args(arguments)
    try:
        if options.command is None:
            return open_window(options.library, options.quit_after_start)
        status: int = options.command(options)
        sys.stdout.flush()
        return status
    except InputError as error:
        complain(error)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        complain(tr("Interrupted."))
    except Exception as error:
        from escarmouche.common.crashes import log_crash, log_file

        log_crash(error)
        complain(tr("Unexpected error: {error}. See {path}.", error=repr(error), path=log_file()))
    return FAILED
