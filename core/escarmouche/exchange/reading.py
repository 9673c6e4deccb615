"""A user's file as one document."""

from pathlib import Path

from escarmouche.documents.codec import Reading
from escarmouche.exchange.files import blaming
from escarmouche.exchange.import_plan import only_document
from escarmouche.exchange.recognition import sources_in


def read_file(path: Path) -> Reading:
    """The one document that a file gives with no library at hand, whatever its format."""
    sources = sources_in(path)
    with blaming(path):
        return only_document(sources)
