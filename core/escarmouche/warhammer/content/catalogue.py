"""The tables that sheets pick from: the shipped ones, under the user's own entries."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar

from msgspec import field
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import fold
from escarmouche.common.values import PUBLIC, SINCE_2, SINCE_3, Count, Many, Name
from escarmouche.common.vocabulary import shipped_table
from escarmouche.content.entries import Entry, changed_since, merged, shipped_entries
from escarmouche.content.packs import Pack, pack_names
from escarmouche.warhammer.content.entries import (
    Career,
    Creature,
    GearEntry,
    SkillEntry,
    SpellEntry,
)
from escarmouche.warhammer.content.grants import grant_of
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.injuries import Critical
from escarmouche.warhammer.scores import missing_scores

E = TypeVar("E", bound=Entry)
TableName = Literal["gear", "skills", "careers", "spells", "creatures", "criticals"]
ENTRY_TYPES: dict[TableName, type[Entry]] = {
    "gear": GearEntry,
    "skills": SkillEntry,
    "careers": Career,
    "spells": SpellEntry,
    "creatures": Creature,
    "criticals": Critical,
}


class UserTables(Pack, frozen=True, kw_only=True, tag="warhammer-tables"):
    """A pack. An entry with a shipped entry's id overrides it."""

    gear: Many[GearEntry] = ()
    skills: Many[SkillEntry] = ()
    careers: Many[Career] = ()
    creatures: Many[Creature] = ()
    criticals: Many[Critical] = ()
    spells: Annotated[Many[SpellEntry], SINCE_2] = ()
    # Those that `fight/book.py` asks for.
    figures: Annotated[dict[Name, Count], SINCE_3, PUBLIC] = field(default_factory=dict)

    def contradictions(self) -> Iterator[InputError]:
        for index, entry in enumerate(self.gear):
            for message in entry.as_item().contradictions():
                yield InputError(message, f"gear[{index}]")
        for index, creature in enumerate(self.creatures):
            yield from missing_scores(creature.profile, f"creatures[{index}].profile")
        for index, critical in enumerate(self.criticals):
            if critical.id not in shipped("criticals"):
                message = Message("A critical's id is arm, head, body or leg, a dash, and 1 to 16.")
                yield InputError(message, f"criticals[{index}].id")


@cache
def first_edition(table: TableName) -> dict[str, Any]:
    """The rules of a sheet or a fight that holds no copy. Other tables are always copied."""
    if table not in ("skills", "criticals"):
        return {}
    rows = shipped_table(f"warhammer/first-edition/{table}.toml")
    return shipped_entries(rows, ENTRY_TYPES[table])


@cache
def shipped(table: TableName) -> dict[str, Any]:
    rows = shipped_table(f"warhammer/{table}.toml")
    if table == "gear":
        rows = rows | shipped_table("warhammer/equipment.toml")
    if table == "creatures":
        rows = rows | {
            key: _of_a_career(rows["human"], row) for key, row in everyday_folk().items()
        }
    return first_edition(table) | shipped_entries(rows, ENTRY_TYPES[table])


def everyday_folk() -> dict[str, Any]:
    return shipped_table("warhammer/folk.toml")


def _of_a_career(human: Mapping[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
    career = shipped("careers")[row["career"]]
    grants = (each for each in map(grant_of, career.skills) if each.chance == 100 and not each.only)
    return {
        **row,
        "race": "human",
        "profile": {
            key: each + career.scheme.get(key, 0) for key, each in human["profile"].items()
        },
        "skills": [each.refs[0] for each in grants],
        "assumed": ["profile", "trappings"],
    }


def _with_parent(variant: Career, careers: Mapping[str, Career]) -> Career:
    parent = careers.get(variant.variant_of)
    if parent is None or parent.variant_of:
        return variant
    return replace(
        parent,
        name=variant.name,
        note=variant.note if str(variant.note) else parent.note,
        variant=variant.id,
        needs_variant=False,
        assumed=(*parent.assumed, *variant.assumed),
        scheme=parent.scheme | variant.scheme,
        skills=(*parent.skills, *variant.skills),
        trappings=(*parent.trappings, *variant.trappings),
        exits=tuple(dict.fromkeys((*parent.exits, *variant.exits))),
    )


class Tables:
    """Where two packs have one id, the later wins."""

    def __init__(self, own: Sequence[UserTables] = ()) -> None:
        self._own = own

    def entries(self, table: TableName) -> dict[str, Any]:
        return merged(shipped(table), [entry for own in self._own for entry in getattr(own, table)])

    @cached_property
    def figures(self) -> dict[str, int]:
        return {key: value for own in self._own for key, value in own.figures.items()}

    def pack_names(self, table: TableName) -> dict[str, str]:
        return pack_names(self._own, table)

    @cached_property
    def gear(self) -> dict[str, GearEntry]:
        return self.entries("gear")

    @cached_property
    def skills(self) -> dict[str, SkillEntry]:
        return self.entries("skills")

    @cached_property
    def career_entries(self) -> dict[str, Career]:
        return self.entries("careers")

    @cached_property
    def careers(self) -> dict[str, Career]:
        """As a sheet copies them: each variant with all that its parent has."""
        entries = self.career_entries
        return {key: _with_parent(each, entries) for key, each in entries.items()}

    @cached_property
    def _careers_by_name(self) -> dict[str, Career]:
        careers = reversed(self.careers.values())
        return {
            fold(name): each for each in careers for name in (each.name.en, each.name.fr) if name
        }

    def career(self, text: str) -> Career | None:
        """As `named` finds it, but quick enough to follow every exit of a large pack."""
        return self.careers.get(text) or self._careers_by_name.get(fold(text))

    @cached_property
    def spells(self) -> dict[str, SpellEntry]:
        return self.entries("spells")

    @cached_property
    def creatures(self) -> dict[str, Creature]:
        return self.entries("creatures")

    @cached_property
    def criticals(self) -> dict[str, Critical]:
        return self.entries("criticals")

    @property
    def criticals_to_copy(self) -> tuple[Critical, ...]:
        """Those that a fight takes with it."""
        return changed_since(first_edition("criticals"), self.criticals.values())


def named(entries: Mapping[str, E], text: str) -> E | None:
    """By id or by name, first in the user's language: "Lance" is a spear only in French."""
    if text in entries:
        return entries[text]
    found = [each for each in entries.values() if each.name.is_named(text)]
    return min(found, key=lambda each: fold(str(each.name)) != fold(text), default=None)


def entry_name(entries: Mapping[str, Entry], text: str) -> str:
    return str(entries[text].name) if text in entries else text


def reference_to(entries: Mapping[str, Entry], text: str) -> str:
    """How one entry names another: by a shipped id, which never changes, or else in words."""
    entry = named(entries, text)
    return entry.id if entry and entry.origin != "user" else text


def item_name(item: Item) -> str:
    """An item that still has its table's name follows the language. Any other stays as typed."""
    entry = shipped("gear").get(item.source) if item.source else None
    return str(entry.name) if entry and item.name in (entry.name.en, entry.name.fr) else item.name
