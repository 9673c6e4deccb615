"""How much a file may hold. All are far above real files, and docs/files.md lists them."""

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

LARGEST_FILE_MB = 50
LARGEST_MAP_MB = 250
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
MARKDOWN_SUFFIXES = (".md", ".markdown")
LONGEST_PAGE = 1_000_000
LARGEST_UNPACKED_MB = 100
MOST_ARCHIVE_MEMBERS = 2_000
DEEPEST_ARCHIVE = 2
DEEPEST_NESTING = 100
MOST_XML_TAGS = 2_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 256
MOST_CELLS = 2_000_000
MOST_TYPED_LINES = 200_000
LONGEST_TYPED_LINE = 5_000


def too_large_a_table() -> InputError:
    return InputError(
        Message(
            "A table has at most {rows} rows, {columns} columns and {cells} cells.",
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
        )
    )


def too_deep() -> InputError:
    return InputError(Message("It is nested more than {depth} deep.", depth=DEEPEST_NESTING))
