import base64
import io
import json

import pytest
from PIL import Image

from escarmouche.common.errors import InputError
from escarmouche.common.portraits import portrait_from
from escarmouche.documents.codec import read_json
from support.files import raw


def picture(mode, size, kind="PNG"):
    content = io.BytesIO()
    Image.new(mode, size).save(content, kind)
    return content.getvalue()


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("P", "GIF"), ("CMYK", "JPEG"), ("I;16", "PNG")]
)
def test_a_large_picture_is_scaled_down_once(mode, kind):
    small = portrait_from(picture(mode, (2000, 1000), kind))
    assert Image.open(io.BytesIO(small)).size == (512, 256)
    assert portrait_from(small) == small


def test_what_is_no_picture_or_far_too_large_is_refused():
    for content in (b"hello", picture("RGB", (900, 900))[:100]):
        with pytest.raises(InputError, match="not a picture"):
            portrait_from(content)
    with pytest.raises(InputError, match="170 million pixels"):
        portrait_from(picture("1", (14_000, 12_500)))


def test_a_files_portrait_is_checked_too():
    with pytest.raises(InputError, match="portrait: This is not a picture"):
        read_json(json.dumps(raw("orc") | {"portrait": base64.b64encode(b"hello").decode()}))
