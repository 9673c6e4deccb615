"""Font files that come with dependencies, found without importing their packages."""

import sys
from importlib.util import find_spec
from pathlib import Path


def package_folder(package: str) -> Path:
    if bundle := getattr(sys, "_MEIPASS", None):  # PyInstaller's folder
        return Path(bundle) / package
    specification = find_spec(package)
    if specification is None or specification.origin is None:
        raise ModuleNotFoundError(package)
    return Path(specification.origin).parent


def sans_file(style: str) -> Path:
    return package_folder("fontpkg_fira_sans") / "files" / f"FiraSans-{style}.ttf"


def serif_file(style: str) -> Path:
    return package_folder("fontpkg_ibm_plex_serif") / "files" / f"IBMPlexSerif-{style}.ttf"
