"""What a page shows is what it stores, however many times it is opened and written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextListFormat

from escarmouche_gui.notebook.markdown import (
    blocks_of,
    markdown_of,
    markdown_of_html,
    pieces_of,
    read_into,
)
from escarmouche_gui.notebook.page_view import OwnPictures, dress

WHOLE = """# The *mill*

A **bold** word, ~~a struck one~~, `a*b`, [[Odo]] and [[Odo\\|the miller]].

- one
  - within
- [x] done

> A quote

![a sign](sign.jpg)

|Who|Pays|
|---|---|
|[Odo](escarmouche:4f)|2D6 \\| none|

```
kept *as* typed

  and set in
```
"""
SCRAPS = [*"ab é1.)-+#>=*_~`[]()!|\\<&;:", "&amp;", "1. ", "---", "\u00a0", "🎲", "[[a]]", "Q0Q"]
RUNS = st.tuples(
    st.lists(st.sampled_from(SCRAPS), min_size=1, max_size=4).map("".join),
    st.sets(st.sampled_from(["bold", "italic", "struck", "link", "code"]), max_size=2),
)
BLOCKS = st.tuples(
    st.sampled_from(["text", "heading", "item", "cell"]), st.lists(RUNS, min_size=1, max_size=4)
)


def opened(markdown):
    read_into(document := OwnPictures(), markdown)
    dress(document)
    return document


def letters(document):
    """Each one that can be seen, with its link."""
    return [
        (letter, shape.anchorHref())
        for block in blocks_of(document)
        for _, text, shape in pieces_of(block)
        for letter in text
        if letter.strip("\u200b \u00a0")
    ]


def typed(blocks):
    cursor = QTextCursor(document := OwnPictures())
    for kind, runs in blocks:
        shape = cursor.blockFormat()
        shape.setHeadingLevel(2 * (kind == "heading"))
        cursor.setBlockFormat(shape)
        if kind == "item":
            cursor.createList(QTextListFormat.Style.ListDisc)
        if kind == "cell":
            cursor = cursor.insertTable(2, 2).cellAt(1, 0).firstCursorPosition()
        for text, looks in runs:
            look = QTextCharFormat()
            look.setFontWeight(700 if "bold" in looks else 400)
            look.setFontItalic("italic" in looks)
            look.setFontStrikeOut("struck" in looks)
            look.setFontFixedPitch("code" in looks)
            look.setAnchorHref("escarmouche:4f" * ("link" in looks))
            cursor.insertText(text, look)
        cursor.movePosition(cursor.MoveOperation.End)
        cursor.insertBlock(type(shape)(), QTextCharFormat())
    return document


@settings(max_examples=200, derandomize=True, deadline=None)
@given(blocks=st.lists(BLOCKS, min_size=1, max_size=4))
def test_whatever_is_typed_comes_back(qapp, blocks):
    document = typed(blocks)
    again = opened(written := markdown_of(document))
    assert letters(again) == letters(document), written
    assert letters(opened(markdown_of(again))) == letters(document)


def test_each_kind_of_block_is_written_as_it_was_read(qapp):
    written = markdown_of(opened(WHOLE))
    for line in WHOLE.splitlines():
        assert line in written or set(line) <= set("|-")
    assert markdown_of(opened(written)) == written


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("---\ntags: cult\n---\nText", "tags: cult Text"),
        ("<b>not markup</b> <!-- seen -->", "<b>not markup</b> <!-- seen -->"),
        ("![](a.jpg) ![a *b* c](b.jpg)", "\ufffc \ufffc"),
    ],
)
def test_nothing_that_a_file_holds_is_hidden_or_doubled(qapp, markdown, words):
    assert " ".join(opened(markdown).toPlainText().split()) == words


@pytest.mark.parametrize(
    "markdown",
    [
        "- a\n  - b\n    1. deep\n    2. deeper\n",
        "1. a\n   - b\n2. d\n",
        "> - q\n\n- mine\n",
        "7. a\n\n   more\n\n8. b\n",
    ],
)
def test_a_list_keeps_its_shape(qapp, markdown):
    assert markdown_of(opened(markdown)) == markdown


def test_pasted_tables_keep_each_value_under_its_heading(qapp):
    html = (
        "<p>Dear Sir,<br>Come</p><table><tr><td>A<td>B<tr><td rowspan=2>C<td>D<tr><td>E</table>"
        "<table><tr><td>1<td>2</table>"
    )
    written = markdown_of_html(OwnPictures(), html)
    assert "Sir,\n\nCome" in written and "|C|D|\n||E|" in written.replace(" ", "")
    assert len(opened(written).rootFrame().childFrames()) == 2
