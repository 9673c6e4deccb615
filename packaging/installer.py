"""Make the Windows installer from the bundle in dist/, for `python packaging/run.py installer`."""

import os
import shutil
import subprocess
import tempfile
from importlib import metadata
from pathlib import Path

import file_types
from bundle import DIST, draw_icon
from PIL import Image


def find_nsis() -> str | None:
    """Its installer for Windows does not add it to the path."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def make_installer(program: Path) -> Path:
    """It is written beside `program`, the folder of a bundle that was built for Windows."""
    if not (program / "escarmouche.exe").is_file():
        raise SystemExit(f"{program} holds no escarmouche.exe. Build the bundle on Windows first.")
    if not (nsis := find_nsis()):
        raise SystemExit("NSIS is missing. Install it with: winget install NSIS.NSIS")
    version = metadata.version("escarmouche")
    output = program.with_name(f"escarmouche-{version}-windows-setup.exe")
    with tempfile.TemporaryDirectory() as folder:
        icon, types = Path(folder, "icon.ico"), Path(folder, "file_types.nsh")
        draw_icon(picture := icon.with_suffix(".png"))
        Image.open(picture).save(icon)
        types.write_text(file_types.nsis_lines(), encoding="utf-8")
        values = {
            "VERSION": version,
            "PROGRAM": program / "*",
            "ICON": icon,
            "OUTPUT": output,
            "FILE_TYPES": types,
        }
        defines = [f"-D{name}={value}" for name, value in values.items()]
        script = Path(__file__).with_suffix(".nsi")
        subprocess.run([nsis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script], check=True)
    return output


if __name__ == "__main__":
    print(make_installer(DIST / "escarmouche"))
