"""A bearer's prestige, and the chance that he is known."""

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.notions import ALL_DESIRES, COMBAT_SKILLS
from escarmouche.common.sums import Parts, sum_of, total


def prestige(bearer: Bearer) -> Parts:
    combat = [total(sheet.skill(bearer, key)) for key in COMBAT_SKILLS]
    return sum_of(
        ("combat-skills", sum(5 if each >= 75 else 2 if each >= 50 else 0 for each in combat)),
        (
            "other-skills",
            sum(sheet.other_skill(bearer, each) >= 75 for each in sheet.all_other_skills(bearer)),
        ),
        ("desires", sum(not 3 < sheet.desire(bearer, key) < 8 for key in ALL_DESIRES)),
        ("earned", bearer.prestige),
    )


def reputation(bearer: Bearer) -> Parts:
    """In percent: 5 for each 5 of the weapon's prestige past 5, and for each full 10 of his own."""
    weapon = bearer.god_weapon.prestige if bearer.god_weapon else 0
    return sum_of(
        ("god-weapon", 50 if weapon > 45 else 5 * (max(0, weapon - 1) // 5)),
        ("prestige", min(25, 5 * (max(0, total(prestige(bearer))) // 10))),
        ("magic", sheet.magic(bearer, "reputation")),
    )
