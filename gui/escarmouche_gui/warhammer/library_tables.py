"""What the Warhammer editors look up in the library."""

from functools import partial

from escarmouche.operations import campaigns as operations
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.content.catalogue import Tables, UserTables
from escarmouche_gui.editing import campaigns
from escarmouche_gui.editing.store import Store


def tables_of(store: Store) -> Tables:
    return Tables(store.packs(UserTables))


campaign_with = partial(operations.campaign_with, Campaign)
campaign_in_view = partial(campaigns.campaign_in_view, Campaign)
campaign_choice = partial(campaigns.campaign_choice, Campaign)
