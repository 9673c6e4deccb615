"""Build the self-contained program in dist/. `python packaging/run.py bundle` runs this."""

import platform
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import file_types
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from escarmouche_resources import RESOURCES

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICON = RESOURCES / "look" / "icon.svg"
_SYSTEMS = {"win32": "windows", "darwin": "macos"}


def draw_icon(path: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))


def _disk_image(folder: Path, stem: Path) -> str:
    """It opens on the application and a link to drag it onto."""
    (folder / "Applications").symlink_to("/Applications")
    create = ["hdiutil", "create", "-ov", "-format", "UDZO", "-volname", "Escarmouche"]
    subprocess.run([*create, "-srcfolder", folder, image := f"{stem}.dmg"], check=True)
    return image


def pack(system: str, dist: Path, licences: Path) -> str:
    """Complete what PyInstaller left in `dist`, and give the path of its archive."""
    bundle = dist / "escarmouche"
    if system == "macos":  # the application holds all, and its signature forbids adding to it
        shutil.rmtree(bundle)
        bundle.mkdir()
        (dist / "Escarmouche.app").rename(bundle / "Escarmouche.app")
    elif system == "linux":
        shutil.copy(ICON, bundle / "escarmouche.svg")
        shutil.copy(ROOT / "packaging" / "add-to-menu.sh", bundle)
        entry = (ROOT / "packaging" / "escarmouche.desktop").read_text(encoding="utf-8")
        (bundle / "escarmouche.desktop").write_text(entry + file_types.desktop_line(), "utf-8")
        (bundle / "escarmouche.xml").write_text(file_types.mime_package(), "utf-8")
    # Wine lacks the system call that the default function makes.
    shutil.copytree(licences, bundle / "licences", copy_function=shutil.copy)
    shutil.copy(ROOT / "NOTICE.md", bundle)
    stem = dist / f"escarmouche-{metadata.version('escarmouche')}-{system}-{platform.machine()}"
    if system == "macos":
        return _disk_image(bundle, stem)
    packing = "zip" if system == "windows" else "gztar"
    return shutil.make_archive(str(stem), packing, dist, "escarmouche")


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon(BUILD / "icon.png")
    places = ["--distpath", str(DIST), "--workpath", str(BUILD), "--log-level", "WARN"]
    spec = ROOT / "packaging" / "escarmouche.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", *places, spec], check=True)
    print(pack(_SYSTEMS.get(sys.platform, "linux"), DIST, BUILD / "licences"))


if __name__ == "__main__":
    main()
