"""Typed texts that the library refused. They outlive their editor and its window."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from escarmouche.common.errors import InputError


class TextPlace(NamedTuple):
    """`stored` is the text that was being edited. A draft never replaces any other."""

    document_id: str
    field: str
    stored: str


class UnsavedText(NamedTuple):
    document_name: str
    label: str
    text: str
    fault: InputError


class UnsavedTexts(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.drafts: dict[TextPlace, UnsavedText] = {}

    def keep(self, place: TextPlace, draft: UnsavedText) -> None:
        self.drafts[place] = draft
        self.changed.emit()

    def forget(self, *places: TextPlace) -> None:
        if [self.drafts.pop(place) for place in places if place in self.drafts]:
            self.changed.emit()

    def text_at(self, place: TextPlace) -> str:
        return self.drafts[place].text if place in self.drafts else place.stored

    def as_one_text(self) -> str:
        return "\n".join(
            f"{each.document_name} · {each.label}\n\n{each.text}\n" for each in self.drafts.values()
        )
