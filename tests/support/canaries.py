"""A document of each kind, with a canary in each private field and each lesser secret."""

import datetime
from functools import cache

import msgspec
from msgspec.structs import fields, replace

from escarmouche import api
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.lists.written import WrittenLine, WrittenList, WrittenUnit
from escarmouche.alterrag.tournament.event import Submission, T3Entry
from escarmouche.common.audience import private_fields
from escarmouche.common.journal import noted
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Term
from escarmouche.exchange.attachments import attached_files
from escarmouche.notebook.page import Page
from escarmouche.warhammer.fight.board.battle_map import Caption, Wall
from escarmouche.warhammer.fight.encounter import Find
from escarmouche.warhammer.fight.magic.influences import INVENTED, Influence
from escarmouche.warhammer.gear.items import Item, Weapon
from support.builders import profile
from support.fights import encounter, fighter
from support.files import DATA, OLDER_KINDS, document, pdf_text
from support.tournament import army_of, event_of, with_player

CANARY = "xcanaryx"
# The private fields that hold no text of their own. The last five get theirs below.
TEXTLESS = {"minion", "defence", "taken", "money_taken", "loot", "secret", "bench", "turns", "t3"}


def planted(value):
    """With a canary in each private text, at any depth. A new private field gets one too."""
    if isinstance(value, tuple):
        return tuple(map(planted, value))
    if not isinstance(value, Value):
        return value
    changes = {each.name: planted(getattr(value, each.name)) for each in fields(type(value))}
    for each in private_fields(type(value)):
        if each.name not in TEXTLESS:
            assert each.default in ("", ()), f"say how {each.name} takes a canary"
            text = f"{CANARY} {each.name}"
            changes[each.name] = text if each.default == "" else (text,)
    if isinstance(value, Army):
        spare = Unit(
            name=CANARY, role="core", formation="standard", members=(Member(profile=CANARY),)
        )
        changes |= {"bench": (spare,), "profiles": (*changes["profiles"], profile(CANARY))}
        changes["player"] = f"{value.player or 'Zoé'} <{CANARY}@example.org>"
    return replace(value, **changes)


def _scene():
    def foe(label, *place, **options):
        gear = [Item(name=f"{CANARY} blade", weapon=Weapon())]
        sheet = {"npc": True, "notes": CANARY, "traits": (CANARY,)}
        return fighter(label, *place, side=f"{CANARY} cult", gear=gear, sheet=sheet, **options)

    return replace(
        encounter(
            fighter("Hans", 0, 1, ws=90),
            foe(f"Johannes, {CANARY}", 0, 0, "S", ws=90, i=70),
            foe(f"Hidden {CANARY}", 3, 3, options={"hidden": True, "public_name": CANARY}),
            foe(f"Fogged {CANARY}", 6, 0, i=1, options={"public_name": CANARY}),
        ),
        fog=((5, 0, 3),),
        walls=(Wall(0, 6, 2, 6), Wall(2, 6, 3, 6, "closed", secret=True), Wall(3, 6, 5, 6)),
        loot=(Find(place=CANARY, item=Item(name=CANARY)),),
        captions=(Caption(1, 3, CANARY, True), Caption(5.5, 0.5, CANARY), Caption(1, 4, "Well")),
    )


def _fight():
    villain, curse = f"Johannes, {CANARY}", Influence(key=f"{INVENTED}x", name=Term(CANARY))
    fight = api.begin(_scene())
    for action in (
        {"action": "affect", "fighters": [villain], "influence": msgspec.to_builtins(curse)},
        {"action": "attack", "fighter": villain, "target": "Hans"},
        {"action": "attack", "fighter": "Hans", "target": villain, "free": True, "forced": True},
        {"action": "taketest", "fighters": [f"Fogged {CANARY}"], "test": "i"},
    ):
        fight = api.play(fight, action, seed=2)
    return fight


def _event():
    typed = WrittenList(
        player=f"Loïc <{CANARY}@example.org>",
        units=(WrittenUnit(lines=(WrittenLine(name="Garde du pont", count=10, cost=150),)),),
        unread=(f"Write to {CANARY}@example.org",),
    )
    withdrawn = Submission(file="old.json", army=replace(army_of("Zoé"), name=CANARY))
    event = event_of(["Zoé", "Loïc"], "Zoé Loïc 3 1")
    event = with_player(
        event,
        "Zoé",
        versions=(withdrawn, Submission(file="new.json", army=army_of("Zoé"))),
        t3=T3Entry(id="7", last_name=CANARY, town=CANARY),
    )
    lists = (Submission(file="mail.txt", written=typed),)
    return with_player(event, "Loïc", id="Loïc", name=typed.player, versions=lists)


@cache
def canaries():
    """By kind. Each is named after its kind."""
    found = {kind: api.load(DATA / "format-2" / f"{kind}.json") for kind in OLDER_KINDS}
    today = datetime.date(2026, 3, 21)
    found |= {
        "warhammer-character": document("ronark"),
        "warhammer-campaign": noted(found["warhammer-campaign"], CANARY, today, secret=True),
        "warhammer-encounter": _scene(),
        "warhammer-fight": _fight(),
        "bloodlust-character": document("axel"),
        "alterrag-army": army_of("Zoé"),
        "alterrag-event": _event(),
        "alterrag-season": api.load(DATA / "format-3" / "alterrag-season.json"),
        "bloodlust-campaign": noted(found["bloodlust-campaign"], CANARY, today, secret=True),
        "page": Page(name="page", text=f"[[{CANARY}|A stranger]] ![{CANARY}](a.jpg)", shared=True),
    }
    return {kind: replace(planted(each), name=kind) for kind, each in found.items()}


def has_canary(content):
    """In a text, a file, or the pages and the attachments of a PDF."""
    if isinstance(content, str):
        return CANARY in "".join(content.lower().split())
    if not content.startswith(b"%PDF"):
        return has_canary(content.decode(errors="ignore"))
    attached = attached_files(content).values() if b"EmbeddedFile" in content else ()
    return any(map(has_canary, (pdf_text(content), *attached)))
