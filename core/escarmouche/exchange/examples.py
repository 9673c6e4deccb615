"""The invented documents that a new library starts with."""

from escarmouche.common.language import current_language
from escarmouche.common.values import Document
from escarmouche.exchange.files import files_in, read_file
from escarmouche_resources import RESOURCES


def example_documents() -> list[Document]:
    folder = RESOURCES / "examples" / current_language()
    return [read_file(path).document for path in files_in(folder)]
