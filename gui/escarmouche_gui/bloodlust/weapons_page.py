"""A bearer's weapons, with what each gives for every tactic, range and parry."""

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import (
    UserTables,
    entries,
)
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import usual_combination
from escarmouche.bloodlust.god_weapon import Combination, Weapon
from escarmouche.bloodlust.narration import column_text
from escarmouche.bloodlust.notions import TACTICS, Tactic
from escarmouche.bloodlust.sheet_edits import with_weapons
from escarmouche.bloodlust.terms import SKILLS
from escarmouche.bloodlust.wording import combination_text, weapon_summary
from escarmouche.common.language import Message, labelled, tr
from escarmouche.content.packs import pack_names
from escarmouche.reports.bloodlust.bearer import attack_text, parry_text, range_text, shot_text
from escarmouche_gui.bloodlust.fields import combination_fields, weapon_lines
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.widgets.basics import column, label, panel, row


def _combination_form(editor: Editor[Bearer]) -> Form:
    return editor.form([each.within("combination") for each in combination_fields()])


def weapons_page(editor: Editor[Bearer]) -> QWidget:
    def tactic(key: Tactic, distance: sheet.Range) -> Field[Weapon]:
        def sums(weapon: Weapon) -> str:
            bearer = editor.document
            if weapon.ranges:
                return labelled("%", sheet.parts_text(sheet.shot_chance(bearer, weapon, distance)))
            return "\n".join(
                (
                    labelled("%", sheet.parts_text(sheet.skill(bearer, key, weapon))),
                    labelled(tr("Rank"), sheet.parts_text(sheet.attack_rank(bearer, weapon, key))),
                    labelled(tr("Column"), column_text(sheet.attack_column(bearer, weapon, key))),
                )
            )

        return Field(
            SKILLS[key],
            lambda each: (
                shot_text(editor.document, each, distance)
                if each.ranges
                else attack_text(editor.document, each, key)
            ),
            width=112,
            centred=True,
            tip=sums,
            detail=lambda each: (
                labelled(SKILLS["shooting"], range_text(each, distance)) if each.ranges else ""
            ),
        )

    name = attribute(
        Weapon,
        "name",
        f"{tr('Weapon')} ({tr('chance · rank · column')})",
        bold=True,
        detail=weapon_summary,
    )
    parry: Field[Weapon] = Field(
        SKILLS["parry"],
        lambda each: parry_text(editor.document, each),
        width=58,
        centred=True,
        applies=lambda each: not each.ranges,
    )
    table = ListEditor(
        tr("Weapons"),
        [name, *map(tactic, TACTICS, sheet.RANGE_MODIFIERS), parry],
        lambda gesture, weapons: editor.edit(gesture, with_weapons(editor.document, weapons)),
        tr("No gear yet. Pick some on the left, or type any name there and press Enter."),
        ordered=True,
    )
    editor.watch(lambda bearer: table.show_items(bearer.weapons))
    editor.watch(lambda _: table.refit())
    chooser = Chooser(
        tr("Find or name a weapon"),
        lambda weapon: table.append(Message("Add {name}", name=weapon.name), weapon),
        typed=lambda text: Weapon(name=text, initiative=0, column="A"),
    )
    chooser.feed(table.rows)

    def offer() -> None:
        weapons = {
            key: each.as_weapon()
            for key, each in entries("weapons", editor.store.packs(UserTables)).items()
        }
        packs = pack_names(editor.store.packs(UserTables), "weapons")
        chooser.offer(
            [
                Offer(each, each.name, weapon_summary(each), pack=packs.get(key, ""))
                for key, each in weapons.items()
            ]
        )

    editor.watch_kind(UserTables, offer)
    combination = row(
        label(tr("Multiple attacks and combinations"), "caption", wrap=True),
        (_combination_form(editor), 4),
    )
    given = label("", "muted", wrap=True)

    def show_given(bearer: Bearer) -> None:
        allowed = usual_combination(bearer)
        given.setText(labelled(tr("With his god-weapon"), combination_text(allowed)))
        given.setVisible(allowed not in (bearer.combination, Combination()))

    held = column((table, 1), given, table.bar((combination, 20)), spacing=2)
    page = panel(
        column((row(chooser.pane(230), (held, 1)), 1), table.details(*weapon_lines(Weapon)))
    )
    editor.watch(show_given)
    return page
