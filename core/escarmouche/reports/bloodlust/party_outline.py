"""A party's figures side by side, with its god-weapons."""

from collections.abc import Sequence

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS, ALL_DESIRES, COMBAT_SKILLS
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES, SKILL_CODES
from escarmouche.bloodlust.wording import gear_text, life_text, who_text
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import total
from escarmouche.common.text import with_minus
from escarmouche.reports.sections import Cell, Entries, Named, Outline, Rows, Section


def _bearers(party: Sequence[Bearer]) -> Rows:
    rows: list[list[Cell]] = [
        [
            Named(each.name, is_strong=True, below=who_text(each)),
            *(sheet.characteristic(each, key) for key in ALL_CHARACTERISTICS),
            life_text(each),
            total(sheet.protection(each)),
            *(total(sheet.skill(each, key)) for key in COMBAT_SKILLS),
        ]
        for each in party
    ]
    headers = (
        "",
        *(CHARACTERISTICS[key] for key in ALL_CHARACTERISTICS),
        tr("Life"),
        tr("Arm."),
        *(SKILL_CODES[key] for key in COMBAT_SKILLS),
    )
    return Rows(headers, rows, (4.6, *[0.9] * 6, 1.8, 1.2, *[1.25] * 7), "<" + "^" * 15)


def _weapons(party: Sequence[Bearer]) -> Rows:
    rows: list[list[Cell]] = [
        [
            Named(
                god.name if (god := each.god_weapon) else "—",
                each.name,
                True,
                ", ".join(e.name for e in each.powers),
            ),
            total(sheet.might(each)) if god else "",
            f"{sheet.control(each)}\u00a0%" if god else "",
            *(sheet.desire(each, key) for key in ALL_DESIRES),
        ]
        for each in party
    ]
    headers = ("", tr("Might"), tr("Control"), *(DESIRES[key] for key in ALL_DESIRES))
    return Rows(headers, rows, (5.2, *[1.2] * 7), "<" + "^" * 7)


def party_outline(campaign: Campaign, party: Sequence[Bearer]) -> Outline:
    owned: list[list[Cell]] = [
        [e.name, e.experience, with_minus(e.money), gear_text(e.gear)] for e in party
    ]
    loose = [
        Named(god.name, ", ".join(e.name for e in god.powers), True)
        for god in campaign.loose_weapons
    ]
    sections = {
        "bearers": Section("", _bearers(party)),
        "weapons": Section(tr("God-weapons and desires"), _weapons(party)),
        "gear": Section(
            tr("Money and gear"),
            Rows(("", tr("XP"), tr("Money"), tr("Gear")), owned, (3, 1, 1.2, 8), "<^^<"),
        ),
        "loose": Section(tr("Loose god-weapons"), Entries(loose, across=1) if loose else None),
    }
    purse = labelled(tr("Shared purse"), with_minus(campaign.money))
    return Outline(
        campaign.name,
        ("Bloodlust", tr("Party summary"), campaign.day_text(campaign.day), purse),
        sections,
    )
