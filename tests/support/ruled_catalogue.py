"""An invented army whose catalogue uses each kind of rule, with its spells in a second file."""

from escarmouche.exchange.reading import read_file
from support.catalogues import CARD


def tag(name, /, *inside, **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(inside)}</{name}>"


def limit(kind, value, scope="parent", id="limit"):
    deep = str(scope != "parent").lower()
    options = {"field": "selections", "shared": "true", "includeChildSelections": deep}
    return tag("constraint", id=f"{id}-{kind}", type=kind, value=value, scope=scope, **options)


def when(change, field, value, test, count, of):
    options = {"field": "selections", "scope": "roster", "includeChildSelections": "true"}
    condition = tag("condition", type=test, value=count, childId=of, **options)
    return tag("modifier", tag("conditions", condition), type=change, field=field, value=value)


def card(name, kind, cells):
    values = (tag("characteristic", text, name=key) for key, text in cells.items())
    return tag(
        "profile", tag("characteristics", *values), id=f"{name} card", name=name, typeName=kind
    )


def rule(name, text):
    return tag("rule", tag("description", text), id=f"{name} rule", name=name)


def power(amount):
    return tag("cost", name="POW", typeId="pow", value=amount)


_LISTS = {
    "constraint": "constraints",
    "modifier": "modifiers",
    "profile": "profiles",
    "rule": "rules",
    "cost": "costs",
    "categoryLink": "categoryLinks",
    "selectionEntry": "selectionEntries",
    "selectionEntryGroup": "selectionEntryGroups",
}


def _sorted(parts):
    held = {name: [each for each in parts if each.startswith(f"<{name} ")] for name in _LISTS}
    return [tag(_LISTS[name], *own) for name, own in held.items() if own]


def option(name, cost, *parts, kind="upgrade", **attributes):
    price = tag("cost", name="pts", typeId="points", value=cost)
    return tag(
        "selectionEntry", *_sorted([price, *parts]), id=name, name=name, type=kind, **attributes
    )


def group(name, *parts, **attributes):
    return tag("selectionEntryGroup", *_sorted(parts), id=name, name=name, **attributes)


def model(name, cost, *parts, category="Troops", cells=None, **attributes):
    link = tag("categoryLink", targetId=category, name=category, primary="true")
    values = card(name, "Profile Card", CARD | {"Aim": "-", "Pow": "-"} | (cells or {}))
    return option(name, cost, link, values, *parts, kind="model", **attributes)


ONE, NEEDED, UNIQUE = limit("max", 1), limit("min", 1), limit("max", 1, "roster", "unique")

MARSH = [
    model(
        "Reed spear",
        10,
        rule("Wading", "Water does not slow it."),
        group(
            "Shield",
            option("Wicker", 0, ONE),
            option("Oak", 2, ONE),
            NEEDED,
            ONE,
            defaultSelectionEntryId="Wicker",
        ),
        option("Marsh horn", 5, ONE, UNIQUE),
        option("Javelin", 1, limit("max", 3)),
        option("Witch mark", 3, ONE, when("set", "hidden", "true", "lessThan", 1, "Mother Sedge")),
    ),
    model(
        "Fen archer",
        14,
        option("Bow: STR 3, 20/40/60", 0, NEEDED, ONE),
        limit("max", 6, "roster"),
        when("decrement", "points", 2, "atLeast", 1, "Captain Rush"),
        cells={"Aim": "3"},
    ),
    model("Elk lancer", 40, option("Lance: Charging STR/9", 0, NEEDED, ONE), cells={"Mov": "17,5"}),
    model("Fen standard-bearer", 18),
    model("Bog ballista", 45, category="War machines"),
    model("Will-o-wisp", 0),
    model("Drowned man", 5, hidden="true"),
    model("Captain Rush", 50, UNIQUE, category="Characters"),
    model(
        "Mother Sedge",
        60,
        UNIQUE,
        power(-4),
        group(
            "Artefacts",
            option("Peat lantern", 12, ONE, rule("Peat lantern", "It lights the way home.")),
            option("Eel ring", 8, ONE),
            option("Heron cloak", 9, ONE),
            limit("max", 2),
        ),
        category="Characters",
        cells={"Pow": "4"},
    ),
]
HILLS = [model("Hill slinger", 12), model("Hill troll", 55)]
SPELLS = group(
    "Mire",
    *(
        option(name, cost, ONE, power(3), card(name, "Spell", {"Difficulty": "6", "Effect": text}))
        for name, cost, text in (
            ("Sinking ground", 7, "The target cannot charge."),
            ("Marsh light", 6, "The target walks towards it."),
        )
    ),
)


def write_catalogue(folder, name, models):
    """Gives its path. The spells and the game system go beside it."""
    common = {"battleScribeVersion": "2.03", "gameSystemId": "system"}
    link = tag("catalogueLink", targetId="spells", name="Spells", importRootEntries="true")
    files = {
        "system.gst": tag("gameSystem", id="system", name="Skirmish", battleScribeVersion="2.03"),
        "spells.cat": tag(
            "catalogue",
            tag("sharedSelectionEntryGroups", SPELLS),
            id="spells",
            name="Spells",
            library="true",
            **common,
        ),
        f"{name}.cat": tag(
            "catalogue", tag("catalogueLinks", link), *_sorted(models), id=name, name=name, **common
        ),
    }
    for file, text in files.items():
        (folder / file).write_text(text, encoding="utf-8")
    return folder / f"{name}.cat"


def imported(folder, name="Marsh", models=MARSH):
    return read_file(write_catalogue(folder, name, models)).document
