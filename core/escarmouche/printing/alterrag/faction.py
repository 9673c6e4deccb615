"""A faction's profiles, printed as a table."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS, card_traits, card_values
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists.figures import figure_might
from escarmouche.alterrag.terms import ARMY_TYPES, CARD_VALUES, ROLES
from escarmouche.common.language import tr
from escarmouche.printing.blocks import Cell, Page


def blocks(faction: Faction, page: Page) -> Iterator[Flowable]:
    yield from page.masthead(faction.name, f"Alter'Rag 2  ·  {ARMY_TYPES[faction.army_type]}")
    yield profile_table(faction.profiles, page)
    yield from page.notes(faction.notes)


def profile_table(profiles: Sequence[Profile], page: Page) -> Flowable:
    return page.table(
        [tr("Profile"), tr("AP"), tr("Might"), *(CARD_VALUES[key] for key in CARD_FIELDS)],
        [_row(profile, page) for profile in profiles],
        (42, 5, 9, 8, *[4.8] * 9),
        align="<" + "^" * 12,
    )


def _row(profile: Profile, page: Page) -> list[Cell]:
    traits = ", ".join(filter(None, [ROLES[profile.role or ""], *card_traits(profile)]))
    details = "  ·  ".join(filter(None, [traits, ", ".join(profile.abilities)]))
    return [
        [page.text(profile.name, "strong"), page.text(details, "small")],
        page.text(profile.cost, "strong", "^"),
        figure_might(profile),
        *card_values(profile).values(),
    ]
