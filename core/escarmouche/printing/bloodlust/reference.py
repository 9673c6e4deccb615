"""The Bloodlust round on one page: phases, modifiers and the damage table."""

from collections.abc import Iterator, Sequence

from reportlab.lib.colors import white
from reportlab.platypus import Flowable

from escarmouche.bloodlust import blows, ladder, rolls, sheet
from escarmouche.bloodlust.catalogue import UserTables, entries
from escarmouche.bloodlust.character import Campaign
from escarmouche.bloodlust.notions import COMBAT_SKILLS
from escarmouche.bloodlust.terms import FLAGS, LOCATIONS, PHASES, SKILL_CODES, SKILLS, TABLES
from escarmouche.common.language import tr
from escarmouche.common.text import signed
from escarmouche.printing.blocks import SHADE, Cell, Page, padding
from escarmouche.printing.sections import section_blocks
from escarmouche.reports.campaign import rulings_section


def _modifiers() -> list[list[Cell]]:
    def line(name: str, chance: int = 0, ranks: int = 0, columns: int = 0) -> list[Cell]:
        return [name, *(signed(amount) if amount else "" for amount in (chance, ranks, columns))]

    return [
        *(
            line(SKILLS[key], 0, sheet.TACTIC_INITIATIVE[key], sheet.TACTIC_COLUMNS[key])
            for key in ("brutal", "quick")
        ),
        line(tr("Critical hit"), 0, 0, 1),
        line(tr("Charge"), 0, 0, 1),
        line(tr("Charge, with a critical hit (in all)"), 0, 0, 3),
        line(tr("Drawing"), 0, -ladder.DRAWING),
        line(tr("Brutal assault, in addition"), 0, ladder.ASSAULT_RANKS, 1),
        line(tr("Riposte to an assault"), blows.RIPOSTE, ladder.RIPOSTE_RANKS),
        line(tr("Impaling, normal attack"), 0, ladder.IMPALING_RANKS, -1),
        line(tr("Impaling, quick attack"), blows.QUICK_IMPALING, ladder.IMPALING_RANKS, -1),
        line(tr("Sweep, normal attack"), blows.NORMAL_SWEEP),
        line(tr("Sweep, each later target"), 0, -1, blows.SWEEP_COLUMNS),
        line(tr("Each round of preparation"), 0, ladder.PREPARATION),
        line(tr("After an attack that was too slow"), 0, ladder.SLOW_ATTACK_BONUS),
        line(tr("Fumble in a combination"), -50, -10),
        line(FLAGS["bleeding"], -50, -10),
        line(tr("Shaken by a stun"), -25, -5),
        line(
            tr("Stunned target (RU +2, location ±50)"),
            blows.STUNNED_CHANCE,
            0,
            blows.STUNNED_COLUMNS,
        ),
        line(tr("Parry on the ground"), blows.PARRY_ON_THE_GROUND),
    ]


def blocks(
    document: Campaign | UserTables, page: Page, own: Sequence[UserTables] = ()
) -> Iterator[Flowable]:
    own = [document] if isinstance(document, UserTables) else own
    yield from page.masthead(document.name, f"Bloodlust  ·  {tr('The round')}")
    half, tight = page.narrowed(page.width / 2 - 7), padding(3, 1.2)
    order = (
        tr("together"),
        tr("by falling RA"),
        tr("by falling RA"),
        tr("by falling initiative"),
        tr("by falling RA"),
    )
    phases: list[list[Cell]] = [
        [f"{key}. {PHASES[key]}", how] for key, how in zip(PHASES, order, strict=True)
    ]
    duels: list[list[Cell]] = [
        [str(row.name), *(signed(row.against.get(key, 0)) for key in COMBAT_SKILLS[:6])]
        for row in entries("duels", own).values()
    ]
    notes = (
        tr(
            "Powers act at RA + VO, and utility ones add the magic bonus. An offensive one allows"
            " only defences."
        ),
        tr(
            "A success ending in 0 is critical, and a failure ending in 1 a fumble. The units "
            "digit is the RU. Swap the digits for the location:"
        ),
        ", ".join(
            f"{LOCATIONS[key].lower()}\u00a0{span[0]}–{span[-1]}"
            for key, span in rolls.LOCATION_ROLLS.items()
        )
        + ".",
        tr(
            "Lance against lance: rank 11 and half of both weapons, −2 if brutal. In a charge, a "
            "lone lance strikes at least 2 ranks ahead. A rider is gone 10 ranks after his attack."
        ),
    )
    left = [
        *half.caption(tr("The five phases")),
        half.table((tr("Phase"), tr("Order")), phases, (5, 4), commands=tight),
        *half.caption(tr("Tactic against tactic")),
        half.table(
            ["", *(SKILL_CODES[key] for key in COMBAT_SKILLS[:6])],
            duels,
            (2.1, *[1] * 6),
            align="<^^^^^^",
            commands=padding(0, 1.2),
        ),
        half.text(tr("+20 against an opponent with no tactic."), "small"),
        *half.caption(tr("The roll")),
        half.text(" ".join(notes[1:3])),
    ]
    right = [
        *half.caption(tr("Modifiers")),
        half.table(
            ("", "%", "IN", tr("Col.")), _modifiers(), (7, 1, 1, 1.1), align="<^^^", commands=tight
        ),
    ]
    yield page.side_by_side((half.width, left), (half.width, right))
    yield page.text(f"{notes[0]} {notes[3]}")
    yield from page.heading(TABLES["damage"])
    damage: list[list[Cell]] = [
        [page.text(key, "strong", "^"), *(row.cells.get(column, 0) for column in rolls.COLUMNS)]
        for key, row in entries("damage", own).items()
    ]
    stripes = [*tight, ("ROWBACKGROUNDS", (0, 1), (-1, -1), [white, SHADE])]
    yield page.table(("RU", *rolls.COLUMNS), damage, [1] * 18, align="^" * 18, commands=stripes)
    if isinstance(document, Campaign):
        yield from section_blocks([rulings_section("bloodlust", document.rulings)], page)
    yield from page.notes(document.notes)
