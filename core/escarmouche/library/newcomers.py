"""Adding documents whose keys the library may already have."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.common.values import CampaignDocument, Document, KeyedDocument, fresh_key
from escarmouche.documents.kinds import kind_of
from escarmouche.library.changes import Change
from escarmouche.library.glimpses import texts_at
from escarmouche.library.storage import Library


def additions(library: Library, documents: Sequence[Document]) -> list[Change]:
    """The changes that add documents.

    A campaign that the library already has gets a new key, and the members that come with it
    follow, so that importing or duplicating it never merges two parties. Any other document
    whose key is taken gets a new one too.
    """
    entries = library.entries()
    keys = {}
    for campaign in (each for each in documents if isinstance(each, CampaignDocument)):
        same = (kind_of(campaign).id, campaign.key)
        if any((entry.kind, entry.campaign) == same for entry in entries):
            keys[campaign.key] = fresh_key()

    keyed = {kind_of(each).id for each in documents if isinstance(each, KeyedDocument)}
    taken = {(kind, key) for kind in keyed for key in texts_at(library, kind, "key").values()}

    def rekeyed(document: Document) -> Document:
        if isinstance(document, KeyedDocument):
            if (kind_of(document).id, document.key or document.name) in taken:
                return replace(document, key=fresh_key())
            taken.add((kind_of(document).id, document.key))
        field = "key" if isinstance(document, CampaignDocument) else "campaign"
        key = keys.get(document.campaign_key)
        return replace(document, **{field: key}) if key else document

    return [Change.adding(rekeyed(document)) for document in documents]
