"""What several fighters own and know, changed for all of them at once."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche.warhammer.character.ammunition import in_pieces
from escarmouche.warhammer.character.healing_and_buying import with_item
from escarmouche.warhammer.character.magic import as_shown, effect_text, knows, with_spell
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.training import trained
from escarmouche.warhammer.character.wording import gear_summary
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import GearEntry, SpellEntry
from escarmouche.warhammer.gear.hands import with_main_hand


class Belonging(NamedTuple):
    """An item or a spell, and how many of them have it."""

    name: str
    kind: str
    summary: str
    holders: int


def belongings(characters: Sequence[Character]) -> list[Belonging]:
    held: Counter[tuple[str, str, str]] = Counter()
    for each in characters:
        gear = ((item_name(item), item.kind, gear_summary(item)) for item in each.gear)
        spells = ((shown.name, "spell", effect_text(shown)) for shown in map(as_shown, each.spells))
        held.update(list(dict.fromkeys((*gear, *spells))))
    return [Belonging(*key, holders) for key, holders in held.items()]


def given(character: Character, entry: GearEntry | SpellEntry) -> Character:
    """A new weapon goes into his hand, with the skill that it asks for."""
    if isinstance(entry, SpellEntry):
        return character if knows(character, entry) else with_spell(character, entry)
    item = entry.as_item()
    if not item.is_arm:
        return with_item(character, in_pieces(item))
    others = (each for each in character.gear if replace(each, held=None) != item)
    return trained(replace(character, gear=with_main_hand((item, *others), 0)))


def deprived(character: Character, names: Sequence[str]) -> Character:
    return replace(
        character,
        gear=tuple(each for each in character.gear if item_name(each) not in names),
        spells=tuple(each for each in character.spells if as_shown(each).name not in names),
    )
