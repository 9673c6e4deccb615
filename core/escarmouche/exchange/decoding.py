"""From a file's bytes to its text."""

import codecs
import re
import unicodedata
from contextlib import suppress

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel writes on French Windows, on a Mac and "for MS-DOS".
_WESTERN = ("cp1252", "mac_roman", "cp850", "iso8859_15")
# A letter foreign to French, or a capital or a sign in the middle of a word.
_ODD = re.compile(
    r"[^\x00-\x7fàâäçéèêëîïôöùûüÿœæÀÂÇÉÈÊËÎÏÔÖÙÛÜŒÆ«»’“”–—…€°×·\xa0]"
    r"|(?<=[a-z])[ÀÂÇÉÈÊËÎÏÔÖÙÛÜŒÆ]|(?<=[a-z])[«»“”…€°×](?=[a-z])"
)


def decoded(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning if its encoding is in doubt."""
    text, warnings = _in_its_encoding(content)
    return tidy_text(text), warnings


def tidy_text(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\r\n", "\n")
    if re.search(r"[\x00-\x08]", text[:4_000]):
        raise unrecognised()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def unrecognised() -> InputError:
    return InputError(
        Message(
            "This is neither an Escarmouche file, a table with headings, a BattleScribe file, "
            "army-book profiles, an army list nor a Warhammer stat block."
        )
    )


def _in_its_encoding(content: bytes) -> tuple[str, tuple[str, ...]]:
    wide = next((name for mark, name in _MARKS if content.startswith(mark)), "")
    if not wide and b"\0" in content[:2]:
        wide = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        return content.decode(wide or "utf-8"), ()
    except UnicodeDecodeError as error:
        is_cut = error.end == len(content) and (wide or not content[: error.start].isascii())
        if is_cut and (wide or b"\0" not in content):
            raise InputError(Message("The file ends too early: it is cut off.")) from None
        if wide or b"\0" in content:
            raise unrecognised() from None
        if re.search(rb"\xc3[\x80-\xbf]", content):
            place = Message("line {line}", line=content.count(b"\n", 0, error.start) + 1)
            message = Message("The file mixes two encodings. Save it again as UTF-8.")
            raise InputError(message, place) from None
    # Detection needs more text than a short table has, so the French encodings are tried first.
    for encoding in _WESTERN:
        with suppress(UnicodeError):
            if not _ODD.search(text := content.decode(encoding)):
                return text, ()
    from charset_normalizer import from_bytes

    best = from_bytes(content[:200_000], cp_isolation=[*_WESTERN, "cp1251"]).best()
    encoding = best.encoding if best else _WESTERN[0]
    warning = tr(
        "The file is not in UTF-8. It was read as {name}: check the accents.", name=encoding
    )
    return content.decode(encoding, errors="replace"), (warning,)
