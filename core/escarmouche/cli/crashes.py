"""The log of unexpected errors."""

import datetime
import platform
import traceback
from contextlib import suppress
from pathlib import Path

from escarmouche.common.settings import data_folder

_LARGEST_LOG = 1_000_000


def log_file() -> Path:
    return data_folder() / "errors.log"


def log_crash(error: BaseException) -> str:
    """Gives the traceback, whether or not it could be written."""
    details, path = "".join(traceback.format_exception(error)), log_file()
    heading = f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S} {platform.platform()}"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{heading}\n{details}\n")
    return details
