"""The text of all that a list uses, once each: rules, options, spells and abilities."""

from collections.abc import Iterable, Sequence

from escarmouche.alterrag.catalogue.abilities import ability_key
from escarmouche.alterrag.catalogue.cards import texts_used
from escarmouche.alterrag.catalogue.entries import Text
from escarmouche.alterrag.catalogue.rulebook import Definition, glossary
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.language import tr


def texts_by_title(
    units: Sequence[MusteredUnit], own: Iterable[Definition]
) -> tuple[dict[str, list[Text]], list[str]]:
    """Also gives the names of the abilities that nothing describes.

    `own` are the user's descriptions of abilities, which catalogues seldom explain.
    """
    texts = texts_used(units)
    explained = {ability_key(each.name) for each in texts}
    abilities = [each for each in glossary(units, own) if ability_key(each.name) not in explained]
    titled = {
        tr("Special rules and options"): [each for each in texts if each.kind in ("rule", "card")],
        tr("Spells"): [each for each in texts if each.kind == "spell"],
        tr("Miracles"): [each for each in texts if each.kind == "miracle"],
        tr("Abilities"): [Text(name=each.name, text=each.text) for each in abilities if each.text],
    }
    return titled, [each.name for each in abilities if not each.text]
