"""Users' pictures, checked and made into plain JPEGs."""

import io
import warnings
from typing import NamedTuple

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

MOST_MEGAPIXELS = 170
# A HEIC cannot be read. It is listed so that its refusal can name the format.
PICTURE_SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".png",
    ".webp",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".heic",
)
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


class Picture(NamedTuple):
    """The size in pixels is that of the upright original."""

    jpeg: bytes
    width: int
    height: int


def fitted_picture(content: bytes, longest_side: int, kept_under: int) -> Picture:
    """One that is already upright, small enough and under so many bytes is kept as it is."""
    from PIL import Image, ImageOps

    too_large = InputError(
        Message("The picture has more than {most} million pixels.", most=MOST_MEGAPIXELS)
    )
    if content[4:11] in (b"ftyphei", b"ftypmif"):
        raise InputError(Message("This picture is in the HEIC format. Save it as a JPEG or a PNG."))
    picture: Image.Image
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=_FORMATS) as source,
        ):
            width, height = source.size
            if width * height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            is_plain = source.format == "JPEG" and source.mode == "RGB" and not source.getexif()
            if is_plain and max(source.size) <= longest_side and len(content) < kept_under:
                source.draft("RGB", (1, 1))  # reads it all, in a fraction of the memory
                source.load()
                return Picture(content, width, height)
            mode, picture = "RGBA" if source.has_transparency_data else "RGB", source
            if source.mode.startswith("I;16"):  # a plain conversion would make most of it white
                picture = source.convert("I").point(lambda value: value / 257).convert("L")
            elif source.mode in ("P", "1"):  # reducing these would drop whole rows of pixels
                picture = source.convert(mode)
            picture.thumbnail((longest_side, longest_side))
            ImageOps.exif_transpose(picture, in_place=True)
            picture = picture.convert(mode)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(
            Message("This is not a picture, or it is damaged. Use a JPEG or a PNG.")
        ) from None
    if (picture.width > picture.height) != (width > height):
        width, height = height, width
    if picture.mode == "RGBA":
        picture, clear = Image.new("RGB", picture.size, "white"), picture
        picture.paste(clear, mask=clear)
    result = io.BytesIO()
    picture.save(result, "JPEG", quality=85)
    return Picture(result.getvalue(), width, height)
