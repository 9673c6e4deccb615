"""The entry point of the command line."""

import sys
from collections.abc import Callable, Sequence

from escarmouche.cli.arguments import parse
from escarmouche.cli.parser import requested_language
from escarmouche.cli.status import FAILED, complain
from escarmouche.cli.streams import discard_output, is_closed_pipe, prepare_streams
from escarmouche.common.distances import set_unit
from escarmouche.common.errors import InputError
from escarmouche.common.language import set_language, tr
from escarmouche.common.settings import load_settings

# Takes the library's path, whether to quit once painted, then any files to open.
# Core cannot import the window.
OpenWindow = Callable[..., int]


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    prepare_streams()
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
        if is_closed_pipe(error):  # the reader has gone, as with `| head`
            discard_output()
            return FAILED
        from escarmouche.cli.crashes import log_crash, log_file

        log_crash(error)
        complain(tr("Unexpected error: {error}. See {path}.", error=repr(error), path=log_file()))
    return FAILED
