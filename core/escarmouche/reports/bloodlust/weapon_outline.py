"""A god-weapon's own page, which stays with its player when a bearer dies."""

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.notions import ALL_DESIRES
from escarmouche.bloodlust.succession import host_place, line_of
from escarmouche.bloodlust.terms import DESIRES
from escarmouche.bloodlust.wording import power_summary, weapon_summary
from escarmouche.common.language import tr
from escarmouche.common.sums import total
from escarmouche.common.text import signed, with_minus
from escarmouche.reports.sections import Cell, Fields, Figures, Named, Outline, Rows, Section, Ticks

_MOST_USE_BOXES = 12


def power_rows(god: GodWeapon, bearer: Bearer | None) -> list[list[Cell]]:
    return [
        [
            Named(each.name, is_strong=True),
            with_minus(each.cost),
            power_summary(bearer, each),
            Ticks(each.uses, each.used, 6, tr("Uses spent"))
            if 0 < each.uses <= _MOST_USE_BOXES
            else "",
        ]
        for each in god.powers
    ]


def weapon_outline(god: GodWeapon, bearer: Bearer | None) -> Outline:
    place = host_place(bearer) if bearer else None
    body = god.body if bearer is None or place is None else bearer.weapons[place]
    figures = [
        (
            tr("Might"),
            str(total(sheet.might(bearer) if bearer else sheet.own_might(god, body))),
            "",
        ),
        (tr("Control"), f"{sheet.control(bearer)}\u00a0%" if bearer else "—", ""),
        (DESIRES["prestige"], str(god.prestige), ""),
        (tr("Experience"), str(god.experience), ""),
    ]
    given = (
        bearer.powers_in_force if bearer else [e for e in god.powers if not (e.kind or e.dormant)]
    )
    desires = [
        (DESIRES[key], signed(sheet.desire_from(god, given, key)), "") for key in ALL_DESIRES
    ]
    host = f"{body.name} ({weapon_summary(body)})" if body else god.host
    line: list[list[Cell]] = [
        [at, Named(name, is_strong=True), *rest]
        for at, (name, *rest) in enumerate(line_of(god, bearer), 1)
    ]
    sections = {
        "identity": Section(
            "",
            Fields(
                [(tr("Host weapon"), host), (tr("Player"), bearer.player if bearer else "")], (3, 1)
            ),
            Fields([(tr("Personality"), god.personality)]),
            Fields([(tr("Appearance"), god.appearance)]),
        ),
        "figures": Section("", Figures(figures)),
        "desires": Section(tr("Desires"), Figures(desires)),
        "powers": Section(
            tr("Powers"),
            Rows(
                (tr("Power"), tr("Cost"), tr("Effect"), tr("Used")),
                power_rows(god, bearer),
                (3, 0.7, 6, 1.5),
                "<^",
                least=len(god.powers) + 3,
            ),
        ),
        "bearers": Section(
            tr("Its bearers"),
            Rows(
                ("", tr("Name"), tr("People"), tr("What became of him")),
                line,
                (0.5, 4, 3, 4),
                "^",
                least=len(line) + 5,
            ),
        ),
    }
    return Outline(
        god.name,
        ("Bloodlust", tr("God-weapon"), tr("Major") if god.major else tr("Minor")),
        sections,
    )
