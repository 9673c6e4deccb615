"""The example campaign's adventure: its pages, and the cellars to explore."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.common.campaigns import joined
from escarmouche.common.language import current_language, tr
from escarmouche.common.values import Document
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.exchange.files import files_in
from escarmouche.notebook.page import Page
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.board.battle_map import Caption, Wall
from escarmouche.warhammer.fight.board.recruiting import Ground, party_recruits
from escarmouche.warhammer.fight.encounter import Encounter, Fighter, Find
from escarmouche.warhammer.gear.money import Purse
from escarmouche_resources import RESOURCES


def _cellars(heroes: Sequence[Character]) -> Encounter:
    plan, tables = shipped_table("examples/adventure/map.toml"), Tables()
    # A sheet's id is not known yet, so each is found by its name.
    party = {f"example {number}": each for number, each in enumerate(heroes)}
    first, *others = party_recruits(party, Ground((), (), frozenset(), tuple(plan["stairs"])))
    foes = []
    for number, each in enumerate(plan["foes"], 1):
        creature = tables.creatures[each["creature"]]
        foes.append(
            Fighter(
                label=f"{creature.name} {number}",
                side=tr("Foes"),
                x=each["x"],
                y=each["y"],
                facing="W",
                minion=True,
                character=from_creature(creature, str(creature.name), tables),
            )
        )
    hoard, place = plan["hoard"], str(Term(**plan["hoard"]["place"]))
    return Encounter(
        name=str(Term(**plan["name"])),
        dark=True,
        fighters=(replace(first, light=plan["lantern"]), *others, *foes),
        walls=(
            *map(_wall, plan["walls"]),
            *(replace(_wall(each), door="closed") for each in plan["doors"]),
            *(replace(_wall(each), door="closed", secret=True) for each in plan["secret_doors"]),
        ),
        obstacles=tuple((x, y) for x, y in plan["obstacles"]),
        captions=tuple(
            Caption(float(e["x"]), float(e["y"]), str(Term(**e["text"])), True)
            for e in plan["captions"]
        ),
        loot=(
            *(Find(place=place, item=tables.gear[key].as_item()) for key in hoard["gear"]),
            Find(place=place, money=Purse(hoard["crowns"]).total),
        ),
    )


def _wall(ends: Sequence[float]) -> Wall:
    x1, y1, x2, y2 = map(float, ends)
    return Wall(x1, y1, x2, y2)


def example_adventure(campaign: Campaign, heroes: Sequence[Character]) -> list[Document]:
    handout = str(Term(**shipped_table("examples/adventure/map.toml")["handout"]))
    pages = (
        Page(name=path.stem, text=path.read_text(encoding="utf-8"), shared=path.stem == handout)
        for path in files_in(RESOURCES / "examples" / "adventure" / current_language())
    )
    return [joined(each, campaign) for each in (*pages, _cellars(heroes))]
