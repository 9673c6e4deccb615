"""Install the wheel, unpack the bundle, and use each from outside the checkout, on Linux.

`python packaging/run.py builds` builds both, then runs this.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"


def require(what: str, holds: object) -> None:
    print(f"{'ok' if holds else 'FAILED':6} {what}", flush=True)
    if not holds:
        raise SystemExit(1)


def exercise(name: str, program: Path, folder: Path) -> None:
    """With an empty environment, so that no Python and no checkout can be found."""
    shutil.copytree(ROOT / "tests" / "data", work := folder / f"{name} work")
    empty = ["env", "-i", f"HOME={work}", "LANG=fr_FR.UTF-8"]

    def run(*arguments: str) -> str:
        return subprocess.check_output(
            [*empty, program, *arguments], cwd=work, text=True, timeout=300
        )

    def shows_its_window() -> bool:
        script = 'exec env -i HOME="$1" DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY"'
        script += ' "$2" --quit-after-start'
        command = [
            "xvfb-run",
            "--auto-servernum",
            "sh",
            "-c",
            script,
            "sh",
            str(work),
            str(program),
        ]
        return subprocess.run(command, cwd=work, check=False, timeout=300).returncode == 0

    require(f"{name}: opens its window", shows_its_window())
    require(f"{name}: starts with the examples", json.loads(run("list", "--json")))
    run("pdf", "ronark.json", "legion.json", "axel.json", "-o", "out.pdf")
    text = pypdfium2.PdfDocument(work / "out.pdf")[0].get_textpage().get_text_range()
    require(f"{name}: prints a PDF in French", "Ronark" in text and "Compétences" in text)
    require(f"{name}: checks the list in a PDF", "légale" in run("check", "out.pdf"))
    run("html", "ronark.json", "-o", "out.html")
    require(f"{name}: writes a phone page", "Ronark" in (work / "out.html").read_text("utf-8"))
    require(
        f"{name}: reads a workbook", json.loads(run("import", "profiles.ods", "--json"))["profiles"]
    )
    fights = run("simulate", "ambush.json", "--fights", "60", "--cores", "2", "--json")
    require(f"{name}: simulates on two cores", json.loads(fights)["fights"] == 60)
    for part in ("fr/library.md", "pictures/first-fight-1.png", "fr/pictures/first-fight-1.png"):
        found = any(program.parents[name == "wheel"].rglob(f"manual/{part}"))
        require(f"{name}: holds the manual's {part}", found)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        wheel = max(DIST.glob("*.whl"), key=lambda path: path.stat().st_mtime)
        pins = ["--constraint", str(ROOT / "packaging" / "constraints.txt")]
        subprocess.run([folder / "venv/bin/pip", "install", "--quiet", *pins, wheel], check=True)
        exercise("wheel", folder / "venv/bin/escarmouche", folder)
        shutil.unpack_archive(
            max(DIST.glob("*.tar.gz"), key=lambda path: path.stat().st_mtime), folder
        )
        bundle = folder / "escarmouche"
        exercise("bundle", bundle / "escarmouche", folder)
        for text in ("PySide6_Essentials/LGPL-3.0.txt", "Material Design Icons/Apache-2.0.txt"):
            require(f"bundle: holds the licence {text}", (bundle / "licences" / text).is_file())
        entry = subprocess.check_output(
            [bundle / "add-to-menu.sh"], env={"HOME": temporary}, text=True
        )
        require(
            "bundle: joins the menu", str(bundle) in Path(entry.strip()).read_text(encoding="utf-8")
        )


if __name__ == "__main__":
    main()
