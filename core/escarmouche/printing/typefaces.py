"""The printed fonts, and users' text made safe for them."""

import io
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from escarmouche.common.fonts import sans_file, serif_file
from escarmouche.common.language import tr
from escarmouche.exchange.pdfium import opened_pdf

SANS, BOLD, ITALIC, SERIF = "Sans", "Sans-Bold", "Sans-Italic", "Serif"
_DINGBATS = "ZapfDingbats"
# Standard fonts that the PDF reader supplies, each with a code page that lists its characters.
_ASIAN = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
_LONGEST_KEPT = 200
_FIRST_ASIAN = "\u2e80"


@cache
def register_fonts() -> dict[str, frozenset[int]]:
    """Register the fonts once, and give the characters that each can draw."""
    files = {
        SANS: sans_file("Regular"),
        BOLD: sans_file("SemiBold"),
        ITALIC: sans_file("Italic"),
        SERIF: serif_file("SemiBold"),
    }
    coverage = {}
    for name, path in files.items():
        font = TTFont(name, str(path))
        pdfmetrics.registerFont(font)
        coverage[name] = frozenset(font.face.charToGlyph)
    dingbats = bytes(range(33, 255)).decode("zapfdingbats", errors="ignore")
    return {**coverage, _DINGBATS: frozenset(map(ord, dingbats))}


def _asian_font(letter: str) -> str | None:
    for name, code_page in _ASIAN.items():
        if letter >= _FIRST_ASIAN and letter.encode(code_page, errors="ignore"):
            return _registered(name)
    return None


@cache
def _registered(name: str) -> str:
    from reportlab.pdfbase.cidfonts import UnicodeCIDFont

    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


@cache
def _is_drawn_here(font: str, letter: str) -> bool:
    canvas = Canvas(content := io.BytesIO(), pagesize=(20, 20))
    canvas.setFont(font, 16)
    canvas.drawString(2, 4, letter)
    canvas.save()
    with opened_pdf(content.getvalue()) as pdf:
        bitmap = pdf[0].render(grayscale=True)
        darkest = min(bytes(bitmap.buffer))
        bitmap.close()
    return darkest < 255


def font_warnings(missing: set[str]) -> Iterator[str]:
    by_font: dict[str | None, list[str]] = {}
    for letter in sorted(missing):
        by_font.setdefault(_asian_font(letter), []).append(letter)
    for font, letters in by_font.items():
        if font is None:
            yield tr(
                "The fonts lack these characters, printed as “?”: {letters}",
                letters=" ".join(letters),
            )
        elif not _is_drawn_here(font, letters[-1]):
            yield tr(
                "This computer has no font for these characters, and leaves them blank: {letters}",
                letters=" ".join(letters[:40]),
            )


def _printable(text: str) -> str:
    """Line breaks made uniform, odd spaces made plain, and invisible characters dropped."""
    text = "\n".join(unicodedata.normalize("NFC", text).splitlines()).replace("\u202f", "\u00a0")
    return "".join(
        " " if letter.isspace() and letter not in "\n\u00a0" else letter
        for letter in text.expandtabs(4)
        if letter.isspace() or unicodedata.category(letter) not in ("Cc", "Cf")
    )


def can_draw(text: str, font: str) -> bool:
    return register_fonts()[font].issuperset(map(ord, text))


def markup(text: str, font: str, missing: set[str]) -> str:
    """Markup that prints the text as typed, in a paragraph set in this font.

    A character that the font lacks comes from another. If none has it, it prints as "?" and goes
    to `missing`, since ReportLab would drop it without a word. So does one that is left to the
    computer's own fonts.
    """
    drawn, lacking = (_short_markup if len(text) < _LONGEST_KEPT else _markup)(text, font)
    missing |= lacking
    return drawn


def _markup(text: str, font: str) -> tuple[str, frozenset[str]]:
    coverage, missing = register_fonts(), set[str]()

    def font_of(letter: str) -> str | None:
        if letter == "\n":
            return font
        own = (name for name in (font, *coverage) if ord(letter) in coverage[name])
        return next(own, None) or _asian_font(letter)

    runs = []
    for name, letters in groupby(_printable(text), font_of):
        run = "".join(letters)
        if name is None:
            missing.update(run)
            run = "?" * len(run)
        elif name in _ASIAN:
            missing.update(run)
        run = escape(run).replace("\n ", "\n\u00a0").replace("  ", "\u00a0 ").replace("\n", "<br/>")
        runs.append(run if name in (font, None) else f'<font name="{name}">{run}</font>')
    return "".join(runs), frozenset(missing)


_short_markup = lru_cache(maxsize=2_048)(_markup)  # tables repeat the same few texts
