"""A page as it is stored: Markdown, and the pictures that it shows."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Annotated, Self, TypeVar
from urllib.parse import unquote

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.pictures import fitted_picture
from escarmouche.common.values import PUBLIC, Document, Line, Many, Name, Prose, Value
from escarmouche.notebook.markup import SCHEME, Reference, references, rewritten, without_asides

P = TypeVar("P", bound="Page")

_LONGEST_SIDE, _KEPT_AS_IS_UNDER = 2_400, 30_000_000


class Picture(Value, frozen=True, kw_only=True):
    """The text shows it as ![](name)."""

    name: Annotated[Name, PUBLIC]
    content: Annotated[bytes, Meta(max_length=_KEPT_AS_IS_UNDER), PUBLIC]


class Page(Document, frozen=True, kw_only=True, tag="page"):
    """All of it is private, its name too, unless it is `shared`."""

    SINCE = 3

    name: Annotated[Name, PUBLIC]
    text: Annotated[Prose, PUBLIC] = ""
    campaign: Annotated[Line, PUBLIC] = ""
    shared: Annotated[bool, PUBLIC] = False
    pictures: Annotated[Many[Picture], PUBLIC] = ()

    @property
    def campaign_key(self) -> str:
        return self.campaign

    @property
    def is_for_players(self) -> bool:
        return self.shared

    @property
    def contents(self) -> dict[str, bytes]:
        """Its pictures, by name."""
        return {each.name: each.content for each in self.pictures}

    def without_secrets(self) -> Self:
        """Only what the eye sees: a link may name a private page, and a picture its file."""
        if not self.shared:
            return type(self)(name=tr("Private page"), campaign=self.campaign)
        held, shown = self.contents, {}

        def as_seen(each: Reference) -> object:
            if not each.is_picture:
                return each.label if each.address.startswith(SCHEME) else each
            if not (content := held.get(unquote(each.address))):
                return ""
            shown[name := _name_for(content)] = content
            return Reference("", name, True)

        return with_text(self, rewritten(without_asides(self.text), as_seen), shown)

    def with_secrets_of(self, old: Self) -> Self:
        """Our own page, if this is only its players' copy."""
        is_unchanged = self.text == old.without_secrets().text
        whole = replace(self, text=old.text, pictures=old.pictures) if is_unchanged else self
        return Document.with_secrets_of(whole, old)


def _name_for(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:16]}.jpg"


def picture_from(content: bytes) -> Picture:
    """Named after what it holds, so that one name never stands for two pictures."""
    jpeg = fitted_picture(content, _LONGEST_SIDE, _KEPT_AS_IS_UNDER).jpeg
    return Picture(name=_name_for(jpeg), content=jpeg)


def with_text(page: P, text: str, pictures: Mapping[str, bytes]) -> P:
    """With those of the pictures that this text shows."""
    names = dict.fromkeys(unquote(each.address) for each in references(text) if each.is_picture)
    kept = (Picture(name=name, content=pictures[name]) for name in names if name in pictures)
    return replace(page, text=text, pictures=tuple(kept))


def with_pictures(page: Page, change: Callable[[bytes], bytes]) -> Page:
    changed = (replace(e, content=e.content and change(e.content)) for e in page.pictures)
    return replace(page, pictures=tuple(changed))


def with_checked_pictures(page: Page) -> Page:
    try:
        return with_pictures(page, lambda content: picture_from(content).content)
    except InputError as error:
        raise error.within("pictures") from None
