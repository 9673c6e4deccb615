import base64
import io
import json
from functools import partial

import pytest
from msgspec.structs import replace
from PIL import Image

from escarmouche.common.errors import InputError
from escarmouche.documents.codec import encode, read_json
from escarmouche.exchange.maps import read_map
from escarmouche.exchange.pdfium import opened_pdf
from escarmouche.exchange.recognition import sources_in
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import Layout, print_documents, print_parts
from escarmouche.printing.warhammer.maps import to_scale
from escarmouche.warhammer.fight.board.backdrops import aligned, backdrop_from
from escarmouche.warhammer.fight.board.battle_map import Caption, Wall
from support.files import pdf_text
from support.maps import map_picture, universal_vtt


def read(tmp_path, text, name="Inn.dd2vtt"):
    (path := tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return read_map(path)


@pytest.mark.parametrize("origin", [(0, 0), (12, -3)])
def test_a_universal_vtt_file_brings_its_grid_its_walls_and_its_doors(tmp_path, origin):
    scene = read(tmp_path, universal_vtt(origin))
    assert (scene.name, scene.backdrop.width, scene.backdrop.height) == ("Inn", 20, 14)
    assert (len(scene.walls), scene.walls[0], scene.walls[-1]) == (
        9,
        Wall(10, 4, 10, 0),
        Wall(10, 4, 10, 5, "closed"),
    )
    assert sources_in(tmp_path / "Inn.dd2vtt")[0].document == scene
    assert (json.loads(encode(scene))["version"], read_json(encode(scene).decode()).document) == (
        2,
        scene,
    )


def too_large():
    Image.new("1", (14_000, 12_500)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (lambda: map_picture()[:9_000], "a.png", "a.png: This is not a picture, or it is damaged"),
        (lambda: map_picture(kind="JPEG")[:9_000], "a.jpg", "damaged"),
        (too_large, "a.png", "more than 170 million pixels"),
        (lambda: universal_vtt(image="abc"), "a.uvtt", "a.uvtt, image: This is not a picture"),
        (lambda: universal_vtt()[:900], "a.uvtt", "cut off"),
        (lambda: universal_vtt(resolution={}), "a.uvtt", "map_size"),
        (lambda: universal_vtt(line_of_sight=[[{"x": 1e9}, {}]]), "a.uvtt", "off the board"),
        (
            lambda: universal_vtt(line_of_sight=[[{}] * 15_000] * 2),
            "a.uvtt",
            "at most 20.?000 walls",
        ),
    ],
)
def test_a_bad_map_is_refused_with_the_reason(tmp_path, content, name, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, content(), name)


@pytest.mark.parametrize(
    ("name", "side", "squares"),
    [
        ("Inn", 100, (20, 14)),
        ("Inn [20x14]", 61, (20, 14)),
        ("Inn 1220x854", 61, (30, 21)),
        ("Inn", 61, (30, 21)),
    ],
)
def test_the_grid_of_a_picture_is_guessed(name, side, squares):
    backdrop = backdrop_from(map_picture(side=side), name)
    assert (backdrop.width, backdrop.height) == squares


def test_an_unsteady_drag_over_three_squares_aligns_a_map_of_whole_squares():
    made = aligned(backdrop_from(map_picture(side=61), ""), (7.54, 3.03), (11.98, 7.46))
    assert (made.x, made.y, made.width, made.height) == (0, 0, 20, 14)


def test_a_map_with_a_margin_keeps_it():
    before = backdrop_from(map_picture(side=60, margin=30), "")
    unit = before.width / 20.5
    made = aligned(before, (5.5 * unit, 5.5 * unit), (2.5 * unit, 2.5 * unit))
    assert (made.x, made.y, made.width) == pytest.approx((-0.5, -0.5, 20.5), abs=0.01)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_map_prints_to_scale_without_its_secrets(tmp_path, paper):
    captions = Caption(3, 3, "Hall"), Caption(5, 5, "Trap", secret=True)
    scene = replace(read(tmp_path, universal_vtt()), captions=captions)
    content = print_parts([Part("Inn", partial(to_scale, scene))], layout=Layout(paper)).content
    with opened_pdf(content) as pdf:
        left, _, right, _ = next(
            each for each in pdf[1].get_objects() if each.type == 3
        ).get_bounds()
        assert (len(pdf), right - left) == (7, pytest.approx(7 * 72))
    assert "Hall" in pdf_text(content) and "Trap" not in pdf_text(content)
    assert "Trap" in pdf_text(print_documents([scene], secrets=True).content)


def test_a_vast_map_is_not_printed(tmp_path):
    scene = replace(read(tmp_path, universal_vtt()), walls=(Wall(0, 0, 900, 900),))
    with pytest.raises(InputError, match="the most is 200"):
        print_parts([Part("Inn", partial(to_scale, scene))])


def test_a_cropped_export_leaves_the_walls_that_are_outside_its_picture(tmp_path):
    data = json.loads(whole := universal_vtt((0, 0)))
    data["line_of_sight"].append([{"x": -40, "y": -40}, {"x": -30, "y": -40}])
    assert read(tmp_path, json.dumps(data)).walls == read(tmp_path, whole).walls


def as_imported(picture):
    picture.save(content := io.BytesIO(), "PNG")
    return Image.open(io.BytesIO(backdrop_from(content.getvalue(), "").picture)).convert("L")


def test_a_grey_picture_of_sixteen_bits_keeps_its_shades():
    assert as_imported(Image.new("I;16", (60, 40), 16_384)).getpixel((9, 9)) == pytest.approx(
        64, abs=2
    )


def test_a_wide_picture_with_a_palette_keeps_every_line_of_its_grid():
    picture = Image.new("L", (8_400, 300), 255)
    for x in (lines := range(35, 8_400, 70)):
        picture.paste(0, (x, 0, x + 1, 300))
    small = as_imported(picture.convert("P"))
    places = (round(x * small.width / 8_400) for x in lines)
    assert all(min(small.getpixel((x + near, 9)) for near in (-1, 0, 1)) < 220 for x in places)


def test_a_phones_picture_is_refused_by_the_name_of_its_format():
    with pytest.raises(InputError, match="HEIC"):
        backdrop_from(b"\0\0\0\x18ftypheic" + bytes(99), "")


def test_a_portal_that_is_not_closed_is_a_window(tmp_path):
    portal = {"bounds": [{"x": 10, "y": 4}, {"x": 10, "y": 5}], "closed": False}
    wall = read(tmp_path, universal_vtt(portals=[portal]), "a.uvtt").walls[-1]
    assert (wall.window, wall.door) == (True, None)


def test_a_map_at_dungeondrafts_default_resolution_is_reduced(tmp_path):
    Image.new("1", (48 * 256, 27 * 256)).save(content := io.BytesIO(), "PNG")
    image = base64.b64encode(content.getvalue()).decode()
    size = {"map_size": {"x": 48, "y": 27}}
    backdrop = read(tmp_path, universal_vtt(image=image, resolution=size), "a.dd2vtt").backdrop
    assert (backdrop.width, Image.open(io.BytesIO(backdrop.picture)).width) == (48, 4_096)
