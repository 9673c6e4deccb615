"""Game tables, translations and examples."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent


def manual_folder() -> Path:
    """The wheel carries `docs` in this package. A checkout has it at the top."""
    return packed if (packed := RESOURCES / "manual").is_dir() else RESOURCES.parents[1] / "docs"
