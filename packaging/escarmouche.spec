# PyInstaller's recipe. `python packaging/run.py bundle` runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from escarmouche.common.fonts import package_folder

sys.path.insert(0, SPECPATH)
import file_types
from licences import write_licences

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / "icon.png")
LICENCES = ROOT / "build" / "licences"
# Commands and kinds of effect are imported by name, which PyInstaller cannot see.
modules = [name for package in ("escarmouche", "chardet") for name in collect_submodules(package)]
datas = [
    *collect_data_files("escarmouche_resources"),
    *collect_data_files("chardet"),
    *copy_metadata("escarmouche"),
    (str(ROOT / "docs"), "escarmouche_resources/manual"),
    # Alembic reads its migrations as files.
    (str(ROOT / "core/escarmouche/library/migrations"), "escarmouche/library/migrations"),
]
for package, folder, patterns in (
    ("qtawesome", "fonts", ["materialdesignicons6*"]),
    ("fontpkg_fira_sans", "files", ["*-Regular.ttf", "*-Italic.ttf", "*-SemiBold.ttf"]),
    ("fontpkg_ibm_plex_serif", "files", ["*-Regular.ttf", "*-SemiBold.ttf"]),
):
    for pattern in patterns:
        datas.append((str(package_folder(package) / folder / pattern), f"{package}/{folder}"))

analysis = Analysis(
    [str(ROOT / "gui/escarmouche_gui/__main__.py")],
    pathex=[str(ROOT / folder) for folder in ("core", "gui", "resources")],
    hiddenimports=[*modules, "PySide6.QtSvg"],
    datas=datas,
    excludes=["babel", "hypothesis", "mypy", "pygments", "pytest", "readline", "setuptools", "tkinter"],
)
held = (*analysis.pure, *analysis.scripts, *analysis.binaries, *analysis.datas)
write_licences(LICENCES, [source for _, source, kind in held if kind != "SYMLINK"])
if sys.platform == "darwin":  # they must follow the application out of its disk image
    analysis.datas += Tree(str(LICENCES), prefix="licences")
archive = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# Elsewhere than on Linux, a program either has a terminal or is a window.
programs = [program("escarmouche", console=sys.platform == "linux")]
if sys.platform != "linux":
    programs.append(program("escarmouche-cli", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="escarmouche")
if sys.platform == "darwin":
    folder.console = False  # PyInstaller goes by the last program, and would hide the window
    BUNDLE(
        folder,
        name="Escarmouche.app",
        icon=ICON,
        bundle_identifier=file_types.APPLICATION_ID,
        version=version("escarmouche"),
        info_plist=file_types.macos_properties(),
    )
