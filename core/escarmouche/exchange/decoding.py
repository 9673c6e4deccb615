"""From a file's bytes to its text."""

import re
import unicodedata

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr

# What Excel writes on French Windows, on a Mac and "for MS-DOS". Only the first is detected:
# a short file gives too little to tell them apart.
WESTERN_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "DOS 850"}
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"


def detected_encoding(content: bytes) -> str:
    import chardet

    found = chardet.detect(
        content,
        include_encodings=[*_UNICODE.split(), "cp1252"],
        max_bytes=len(content) + 1,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise unrecognised()
    return found["encoding"]


def text_in(content: bytes, encoding: str) -> str:
    try:  # a file from DOS must reach the preview, where its encoding is chosen
        return tidy_text(content.decode(encoding, "replace" if encoding == "cp1252" else "strict"))
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        message = Message("The text is cut off, or is not in {encoding}.", encoding=encoding)
        raise InputError(message, Message("line {line}", line=line)) from None


def encoding_warnings(detected: str) -> tuple[str, ...]:
    """A short file leaves a doubt between the encodings that are not Unicode."""
    if name := WESTERN_ENCODINGS.get(detected):
        return (
            tr(
                "The file is not in UTF-8. It was read as {name}: check the accents. For a file "
                "from an old Mac or from DOS, choose its encoding in the preview or with "
                "--encoding.",
                name=name,
            ),
        )
    return ()


def decoded(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a warning if its encoding is in doubt."""
    encoding = detected_encoding(content)
    return text_in(content, encoding), encoding_warnings(encoding)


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
