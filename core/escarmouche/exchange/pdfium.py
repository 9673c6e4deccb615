"""PDFium is not thread-safe, and a cancelled import may still be reading while a preview draws."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import RLock

import pypdfium2

_LOCK = RLock()


@contextmanager
def opened_pdf(content: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Keep nothing of it past the block: whatever thread frees it later would hold no lock."""
    with _LOCK, closing(pypdfium2.PdfDocument(content)) as pdf:
        yield pdf
