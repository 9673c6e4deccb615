"""The Warhammer house rules on one page, under a campaign's rulings."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, Spacer

from escarmouche.common.language import tr
from escarmouche.common.rulings import rulings_of
from escarmouche.common.text import signed
from escarmouche.printing.blocks import Cell, Page
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.wording import ranges_text, strength_text
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.combat.aiming import AIM_MODIFIERS
from escarmouche.warhammer.locations import ALL_LOCATIONS, rolls_text
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.terms import LOCATIONS


class _Column:
    def __init__(self, page: Page, rulings: Rulings) -> None:
        self.page, self._rulings = page, rulings
        self.blocks: list[Flowable] = []

    def section(self, title: str, *lines: str | Flowable) -> None:
        self.blocks += self.page.caption(title)
        for line in lines:
            self.blocks += [
                self.page.text(line, "reading") if isinstance(line, str) else line,
                Spacer(0, 2),
            ]

    def ruling(self, key: str) -> Flowable:
        ruling = rulings_of("warhammer")[key]
        reading = ruling.readings[getattr(self._rulings, key)]
        return self.page.runs(
            [(f"◆ {ruling.name}. ", "reading"), (reading.explanation, "reading-italic")]
        )


def blocks(campaign: Campaign, page: Page) -> Iterator[Flowable]:
    subtitle = tr("The house rules. ◆ marks this campaign's rulings.")
    yield from page.masthead(campaign.name, f"Warhammer JdR  ·  {subtitle}")
    half = page.halved()
    left, right = _Column(half, campaign.rulings), _Column(half, campaign.rulings)
    _melee(left)
    _wounds_and_gear(right)
    yield page.side_by_side((half.width, left.blocks), (half.width, right.blocks), height=660)
    yield from page.notes(campaign.notes)


def _melee(column: _Column) -> None:
    column.section(
        tr("The round"),
        tr(
            "A fighter acts A times: at I, then I ÷ A (rounded up) lower each time. I 65 with 3 "
            "attacks acts at 65, 43 and 21. The highest phase goes first, and ties act together."
        ),
    )
    column.section(
        tr("A blow"),
        tr("1. Roll a D100 at or under WS, with the weapon, the aim and the situation."),
        tr("2. Unless aimed, swap the roll's digits for the location."),
        tr(
            "3. Total S, the weapon, skills and a D8. On a natural 8, a secret WS test adds one "
            "more D8, and only one."
        ),
        tr(
            "4. The defender may parry (WS) or dodge (I, with the skill, once a round). Either "
            "costs the next attack. A shield parries at +20."
        ),
        column.ruling("parry"),
        column.ruling("shield_parry"),
        column.ruling("spent_defence"),
        tr("5. Take off T and the armour at the location."),
    )
    places: list[list[Cell]] = [
        [LOCATIONS[at], rolls_text(at), signed(AIM_MODIFIERS[at])] for at in ALL_LOCATIONS
    ]
    column.blocks.append(
        column.page.table((tr("Location"), "D100", tr("Aimed")), places, (2, 1, 1), align="<^^")
    )
    column.section(
        tr("Opponents"),
        tr(
            "A fighter faces A + 1 opponents, in this order: front, weapon-side diagonal and "
            "flank, then the other diagonal and flank. The rest, and all those behind, cannot be "
            "parried or dodged and deal double damage."
        ),
        column.ruling("facing"),
        column.ruling("double_damage"),
        tr(
            "With Sixth Sense, a test on Int − 20 allows a defence at −10 against a rear attack. "
            "There is room for 16 small, 8 normal or 4 large opponents."
        ),
    )
    column.section(
        tr("Poison and disease"),
        tr(
            "Test T × 10. Elves and half-elves add 20 against poison, but only 10 against "
            "elfbane. Elves add 20 against disease."
        ),
    )


def _wounds_and_gear(column: _Column) -> None:
    column.section(
        tr("Wounds and criticals"),
        tr(
            "Divide W by 5, rounded up. Losing the first fifth does nothing; the others give a "
            "critical of 1–4, 5–8, 9–12 and 13–16, picked with a D4. Only 13–16 brings an "
            "insanity point."
        ),
        column.ruling("fifths"),
        column.ruling("criticals"),
    )
    column.section(
        tr("Armour"),
        tr(
            "Mail stops 1 and plate 2; only these two can be layered. A shield adds 1. Leather "
            "stops 1 when the damage beats T by 2 or less, studded leather by 3 or less."
        ),
        tr(
            "Mithril adds 1 to each layer, weighs a fifth, is magical, and costs 10 to 15 times "
            "more."
        ),
    )
    bows: list[list[Cell]] = [
        [str(entry.name), strength_text(entry.missile), ranges_text(entry.missile)]
        for entry in Tables().gear.values()
        if entry.missile and entry.origin == "house"
    ]
    column.section(
        tr("Missiles"),
        tr(
            "Damage is the effective strength plus a D8. Long range costs 10 BS and 1 strength, "
            "extreme range 20 and 2. On a natural 8, a BS test adds a D8; a bow breaks if it "
            "fails."
        ),
        column.ruling("plate_vs_missiles"),
        tr(
            "A bow shoots A − 1 times, at least once. A crossbow takes one attack to load and one"
            " to shoot. A repeater shoots 2 bolts, rearms in 1 attack, and refills its 10 in 5."
        ),
        column.page.table((tr("Missiles"), tr("ES"), tr("Ranges")), bows, (4, 1, 2), align="<^^"),
    )
    column.section(
        tr("Encumbrance"),
        tr(
            "The limit is S × 100 (dwarfs 150, gnomes 125). Each slice of 50 over it costs 1 M, "
            "and 10 WS, BS, I and Dex."
        ),
        column.ruling("overload"),
    )
