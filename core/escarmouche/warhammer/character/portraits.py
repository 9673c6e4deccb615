"""Any picture, made small enough to keep in a character's file."""

import io
import warnings
from collections.abc import Callable

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.character.record import Character

LONGEST_SIDE = 512
MOST_MEGAPIXELS = 80
_KEPT_AS_IS_UNDER = 200_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


def portrait_from(content: bytes) -> bytes:
    """An upright JPEG of at most 512 pixels a side. One that already is comes back as it is."""
    from PIL import Image, ImageOps

    too_large = InputError(
        Message("The picture has more than {most} million pixels.", most=MOST_MEGAPIXELS)
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=_FORMATS) as source,
        ):
            if source.width * source.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            is_plain = source.format == "JPEG" and source.mode == "RGB" and not source.getexif()
            if is_plain and max(source.size) <= LONGEST_SIDE and len(content) < _KEPT_AS_IS_UNDER:
                source.load()
                return content
            source.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture = ImageOps.exif_transpose(source).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(
            Message("This is not a picture, or it is damaged. Use a JPEG or a PNG.")
        ) from None
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    result = io.BytesIO()
    flat.save(result, "JPEG", quality=85)
    return result.getvalue()


def with_checked_portrait(character: Character) -> Character:
    try:
        return replace(character, portrait=character.portrait and portrait_from(character.portrait))
    except InputError as error:
        raise error.within("portrait") from None


def with_portrait(character: Character, change: Callable[[bytes], bytes]) -> Character:
    return (
        replace(character, portrait=change(character.portrait)) if character.portrait else character
    )
