"""Reading the cells of a Confrontation card as fans type them."""

import re
from collections.abc import Callable

from escarmouche.common.text import DASHES, fold, is_blank, read_number

Values = dict[str, object]

_DASH = f"[{re.escape(DASHES)}]"
_WHOLE = r"[0-9]{1,3}"


def _movement(text: str) -> Values | None:
    """ "12,5", or "10/20" for a flyer."""
    ground, slash, air = text.partition("/")
    speeds = [read_number(ground), *([read_number(air)] if slash else [])]
    if any(speed is None or not 0 <= speed < 1000 for speed in speeds):
        return None
    return dict(zip(("mov", "flight"), speeds, strict=False))


def _single(key: str) -> Callable[[str], Values | None]:
    return lambda text: {key: int(text)} if re.fullmatch(_WHOLE, text) else None


def _pair(first: str, second: str) -> Callable[[str], Values | None]:
    """ "7-9" or "7/9". In "-13" the dash stands for a missing first value."""

    def read(text: str) -> Values | None:
        value = rf"(?:({_WHOLE})|{_DASH})?"
        found = re.fullmatch(rf"{value}\s*(?:{_DASH}|/)\s*{value}", text)
        if not found:
            return None
        return {key: int(n) for key, n in zip((first, second), found.groups(), strict=True) if n}

    return read


def _courage_or_fear(text: str) -> Values | None:
    """ "5 C", "7F", or a bare number for courage."""
    found = re.fullmatch(rf"({_WHOLE})\s*([cf]?)", text.lower())
    return {"fear" if found[2] == "f" else "cou": int(found[1])} if found else None


def _faith(text: str) -> Values | None:
    """Three aspects, split by dashes or slashes either way, then perhaps a rank."""
    found = re.fullmatch(
        r"([0-9])\s*[-/\\]\s*([0-9])\s*[-/\\]\s*([0-9])(?:\s*\((\w{1,30})\))?", text
    )
    if not found:
        return None
    rank = {"rank": found[4].lower()} if found[4] else {}
    return {"faith": "/".join(found.groups()[:3]), **rank}


def _abilities(text: str) -> Values:
    """Split at semicolons and commas, but not inside "Leadership/12,5"."""
    names = [name.strip() for name in re.split(r";|,(?![0-9])|(?<![0-9]),", text)]
    values: Values = {"abilities": [name for name in names if not is_blank(name)]}
    for name in names:
        values |= _IMPLIED_BY_ABILITY.get(fold(name).replace("-", " "), {})
    return values


_IMPLIED_BY_ABILITY: dict[str, Values] = {
    "large": {"size": "large"},
    "large size": {"size": "large"},
    "living dead": {"undead": True},
    "construct": {"construct": True},
}

# Each column of the card: the key under which an unreadable text is kept, and its reader.
COLUMNS: dict[str, tuple[str, Callable[[str], Values | None]]] = {
    "mov": ("mov", _movement),
    "ini": ("ini", _single("ini")),
    "atk-str": ("att", _pair("att", "str")),
    "def-res": ("def", _pair("def", "res")),
    "aim": ("aim", _single("aim")),
    "cou/fea": ("cou", _courage_or_fear),
    "dis": ("dis", _single("dis")),
    "pow": ("pow", _single("pow")),
    "fervour": ("faith", _faith),
    "abilities": ("abilities", _abilities),
}
