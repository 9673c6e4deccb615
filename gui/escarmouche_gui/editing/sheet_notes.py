"""The two notes of a character, in any game, and the copy that goes to his player."""

from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.audience import players_copy
from escarmouche.common.language import tr
from escarmouche.exchange.files import exchange_file, safe_stem
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import button, column, label, panel, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import finish_typing


def notes_page(editor: Editor[Any]) -> QWidget:
    def titled(field: str, name: str, audience: str, prompt: str) -> QWidget:
        heading = row(label(name, "heading"), label(audience, "muted"), None)
        return panel(column(heading, (editor.prose(field, name, prompt), 1), spacing=4))

    own = titled(
        "notes",
        tr("Notes"),
        tr("The player gets these."),
        tr("Anything to remember. Notes are printed in full."),
    )
    secret = titled(
        "gm_notes",
        tr("Game master's note"),
        tr("Secret."),
        tr("What the player must not know. It goes out only if you ask for your secrets."),
    )
    return panel(row((own, 1), (secret, 1)))


def give_button(editor: Editor[Any]) -> QWidget:
    def give() -> None:
        from escarmouche.library.past import sent_out

        finish_typing()
        name = f"{safe_stem(editor.document.name)}.json"
        with refusing(made):
            title = tr("Give to the player")
            if path := dialogs.ask_save_path(made, title, name, "Escarmouche (*.json)"):
                key = editor.document_id
                ancestry = sent_out(editor.store.library, [key], for_players=True).get(key)
                editor.store.write_out(
                    path, lambda: exchange_file(players_copy(editor.document), ancestry)
                )

    made = button(tr("Give to the player…"), give, "account-arrow-right-outline")
    return made
