"""Standard output and error, as each system hands them over."""

import errno
import io
import os
import sys
from pathlib import Path


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8, where Windows would give it a code page."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a Windows program that has no console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument. Errors about files never come this far."""
    return isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.EINVAL)


def discard_output() -> None:
    """Else Python would complain again when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
