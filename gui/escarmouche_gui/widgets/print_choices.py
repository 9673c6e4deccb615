"""What the user last ticked in the preview, for each kind of document."""

from contextlib import suppress

import msgspec

from escarmouche.common.errors import InputError
from escarmouche.common.settings import data_folder
from escarmouche.exchange.files import write_file

# These let something private out, or print another's copy, so they are asked for each time.
_NEVER_KEPT = frozenset(("secrets", "fogged", "npcs", "opponent"))
# These pages go to different people, so none may land on the back of another.
_AT_FIRST = dict.fromkeys(("evening", "tournament"), frozenset(("double-sided",)))


def _all_kept() -> dict[str, frozenset[str]]:
    try:
        content = (data_folder() / "printing.json").read_bytes()
        return msgspec.json.decode(content, type=dict[str, frozenset[str]])
    except (OSError, msgspec.DecodeError):
        return {}


def kept_choices(kind: str) -> frozenset[str]:
    return (_AT_FIRST | _all_kept()).get(kind, frozenset()) - _NEVER_KEPT


def keep_choices(kind: str, ticked: frozenset[str]) -> None:
    with suppress(InputError, OSError):  # it is only a convenience
        data_folder().mkdir(parents=True, exist_ok=True)
        kept = _all_kept() | {kind: ticked - _NEVER_KEPT}
        write_file(data_folder() / "printing.json", msgspec.json.encode(kept, order="sorted"))
