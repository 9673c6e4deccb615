"""Writing the user's settings."""

from escarmouche.common.settings import Settings, settings_file
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.files import blaming, write_file


def save_settings(settings: Settings) -> None:
    with blaming(settings_file()):
        settings_file().parent.mkdir(parents=True, exist_ok=True)
    write_file(settings_file(), pretty_json(settings))
