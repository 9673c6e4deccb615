"""Game tables, translations and examples."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent
