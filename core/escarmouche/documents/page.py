"""The one kind of document that belongs to no game."""

from typing import Any

from escarmouche.documents.registration import Registration
from escarmouche.notebook.markup import plain_lines
from escarmouche.notebook.page import Page, with_checked_pictures, with_pictures

KINDS: tuple[Registration[Any], ...] = (
    Registration[Page](
        Page,
        lambda page: {"text": page.text, "shared": page.shared, "pictures": list(page.contents)},
        lambda page: plain_lines(page.text),
        vet=with_checked_pictures,
        with_pictures=with_pictures,
        passages=lambda page: {"text": plain_lines(page.text), "pictures": ()},
    ),
)
