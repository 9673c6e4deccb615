"""Build the self-contained program in dist/. `python packaging/run.py bundle` runs this."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

import file_types
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from escarmouche_resources import RESOURCES

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICON = RESOURCES / "look" / "icon.svg"
_LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


def draw_icon(path: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))


def dependencies() -> list[metadata.Distribution]:
    """All that the program needs at run time, and PyInstaller for its loader."""
    found: dict[str, metadata.Distribution] = {}
    names = ["escarmouche"]
    for name in names:  # which grows as requirements are found
        for each in metadata.distributions(name=name):
            if each.name not in found:
                found[each.name] = each
                needs = (line for line in each.requires or () if "extra ==" not in line)
                names += [re.split(r"[^\w.-]", line)[0] for line in needs]
    del found["escarmouche"]
    return [*found.values(), metadata.distribution("pyinstaller")]


def system_licences() -> Iterator[tuple[str, Path]]:
    """Of Python, and on Debian of the libraries that were copied in and of the GNU licences."""
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        yield from (("Python", path) for path in Path(folder).glob("LICENSE*"))
    yield from (("GNU", path) for path in Path("/usr/share/common-licenses").glob("*GPL-*"))
    paths = (BUILD / "binaries.txt").read_text(encoding="utf-8").splitlines()
    names = [f"*/{Path(path).name}" for path in paths if path.startswith(("/lib", "/usr/lib"))]
    if names and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True, check=False)
        for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
            yield from (
                (package, path) for path in Path("/usr/share/doc", package).glob("copyright")
            )


def write_licences(folder: Path) -> None:
    lines, files = [], list(system_licences())
    for each in dependencies():
        fields = each.metadata
        terms = [*fields.get_all("License-Expression", []), *fields.get_all("License", [])]
        terms += [text for text in fields.get_all("Classifier", []) if text.startswith("License")]
        lines.append(f"{each.name} {each.version}: {''.join(terms[:1]).partition(chr(10))[0]}")
        texts = (path for path in each.files or () if _LICENCE.search(str(path)))
        files += [
            (each.name, Path(str(path.locate())))
            for path in texts
            if path.suffix not in (".py", ".pyc", ".so")
        ]
    for number, (owner, path) in enumerate(files):
        (folder / owner).mkdir(parents=True, exist_ok=True)
        target = folder / owner / path.name
        shutil.copyfile(
            path, target.with_name(f"{number}-{path.name}") if target.exists() else target
        )
    (folder / "INDEX.txt").write_text(
        "\n".join(sorted(lines, key=str.lower)) + "\n", encoding="utf-8"
    )


def pack(system: str, dist: Path, add_licences: Callable[[Path], object]) -> str:
    """Complete what PyInstaller left in `dist`, and give the path of its archive."""
    bundle = dist / "escarmouche"
    if system == "darwin":  # the application holds all, and its signature forbids adding to it
        shutil.rmtree(bundle)
        bundle.mkdir()
        (dist / "Escarmouche.app").rename(bundle / "Escarmouche.app")
    elif system == "win32":
        for name, script in file_types.windows_scripts().items():
            (bundle / name).write_text(script, encoding="ascii", newline="\r\n")
    else:
        shutil.copy(ICON, bundle / "escarmouche.svg")
        shutil.copy(ROOT / "packaging" / "add-to-menu.sh", bundle)
        entry = (ROOT / "packaging" / "escarmouche.desktop").read_text(encoding="utf-8")
        (bundle / "escarmouche.desktop").write_text(entry + file_types.desktop_line(), "utf-8")
        (bundle / "escarmouche.xml").write_text(file_types.mime_package(), "utf-8")
    add_licences(bundle / "licences")
    shutil.copy(ROOT / "NOTICE.md", bundle)
    stem = f"escarmouche-{metadata.version('escarmouche')}-{system}-{platform.machine()}"
    packing = "zip" if system == "win32" else "gztar"
    return shutil.make_archive(str(dist / stem), packing, dist, "escarmouche")


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon(BUILD / "icon.png")
    places = ["--distpath", str(DIST), "--workpath", str(BUILD), "--log-level", "WARN"]
    spec = ROOT / "packaging" / "escarmouche.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", *places, spec], check=True)
    print(pack(sys.platform, DIST, write_licences))


if __name__ == "__main__":
    main()
