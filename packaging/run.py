"""Set up Escarmouche in a virtual environment, then run it.

python packaging/run.py [ARGUMENTS]     the application, or one of its commands
python packaging/run.py test [ARGS]     the tests, in parallel; --cov measures their coverage
python packaging/run.py oldest          the same, with the oldest libraries that we accept
python packaging/run.py x11             the checks of every screen, under Xvfb (Linux)
python packaging/run.py lint            ruff, mypy and import-linter
python packaging/run.py bundle          the self-contained program, in dist/
python packaging/run.py installer       the Windows installer, in dist/
python packaging/run.py builds          the wheel and the bundle, each then tried (Linux)
"""

import ctypes
import hashlib
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
FRENCH = (os.environ.get("LC_ALL") or os.environ.get("LANG") or "").startswith("fr")
DEVELOPMENT_COMMANDS = ("test", "oldest", "x11", "browser", "lint", "bundle", "installer", "builds")
OLDEST_MACOS, OLDEST_PINNED_MACOS = 12, 14
IN_PARALLEL = ("--numprocesses", "auto", "--maxprocesses", "8")
XVFB = {"xvfb-run": "xvfb", "xauth": "xauth"}

# What Qt loads on Linux, with the Debian package that holds each library.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def say(english: str, french: str) -> None:
    print(french if FRENCH else english, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Run a set-up step. Its output goes to standard error, to keep a command's JSON clean."""
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def apt_command(packages: list[str]) -> str:
    return f"apt-get update && apt-get install -y --no-install-recommends {shlex.join(packages)}"


def install_as_root(command: str) -> None:
    """Run a package manager if that needs no password, else print the command and stop."""
    shell = ["env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", command]
    if os.geteuid() == 0:
        installed = succeeds(*shell)
    else:
        installed = shutil.which("sudo") is not None and succeeds("sudo", "-n", *shell)
    if not installed:
        say(
            "System packages are missing. Run this, then start again:",
            "Des paquets du système manquent. Lancez ceci, puis recommencez :",
        )
        raise SystemExit(f"  sudo sh -c {shlex.quote(command)}")


def ensure_qt_libraries() -> None:
    missing = [name for name in QT_LIBRARIES if sys.platform == "linux" and not loads(name)]
    if not missing:
        return
    if shutil.which("apt-get"):
        install_as_root(apt_command([QT_LIBRARIES[name] for name in missing]))
    elif shutil.which("dnf"):
        install_as_root("dnf install -y " + " ".join(f'"{name}()(64bit)"' for name in missing))
    else:
        say("Install these libraries for Qt:", "Installez ces bibliothèques pour Qt :")
        raise SystemExit("  " + " ".join(missing))


def ensure_programs(packages: dict[str, str]) -> None:
    """On Debian and its kin, install the package of each program that is missing."""
    missing = [package for program, package in packages.items() if not shutil.which(program)]
    if missing and sys.platform == "linux" and shutil.which("apt-get"):
        install_as_root(apt_command(missing))


def pins(macos_version: str) -> list[str]:
    """Pip's arguments. The pinned Qt needs macOS 14, so an older Mac takes the newest that fits."""
    major = int(macos_version.partition(".")[0] or OLDEST_PINNED_MACOS)
    if macos_version == "10.16":  # what an old Python reports for any later system
        major = OLDEST_MACOS
    if major < OLDEST_MACOS:
        say("Escarmouche needs macOS 12 or later.", "Escarmouche demande macOS 12 ou plus.")
        raise SystemExit(2)
    return (
        ["--constraint", str(CONSTRAINTS)] if major >= OLDEST_PINNED_MACOS else ["--prefer-binary"]
    )


def create_environment() -> None:
    create = (sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))
    if succeeds(*create):
        return
    # Debian ships Python without its venv module.
    if shutil.which("apt-get"):
        install_as_root(apt_command([f"python3.{sys.version_info.minor}-venv"]))
    if not succeeds(*create):
        raise SystemExit(1)


def ensure_installed(*, for_development: bool) -> None:
    """Install once, and again whenever the dependencies change or the folder moves."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() else []
    if digest in installed and (not for_development or "dev" in installed):
        return
    versions = pins(platform.mac_ver()[0])
    say("Installing Escarmouche…", "Installation d’Escarmouche…")
    if digest not in installed:
        create_environment()
    target = f"{ROOT}[dev]" if for_development else str(ROOT)
    pip = (PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check", "--quiet")
    if not succeeds(*pip, "install", *versions, "--editable", target):
        say("The installation failed: see above.", "L’installation a échoué : voir ci-dessus.")
        raise SystemExit(1)
    stamp.write_text(f"{digest} dev" if for_development else digest)


def run_tool(name: str, *arguments: str) -> int:
    return subprocess.call([PROGRAMS / name, *arguments], cwd=ROOT)


def test_oldest(arguments: list[str]) -> int:
    """In an environment of its own, with each dependency at its declared minimum."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [re.sub(r">=([^,]+).*", r"==\1", each) for each in project["dependencies"]]
    folder = ROOT / "build" / "oldest"
    python = folder / PROGRAMS.name / "python"
    install = ("-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[dev]", *oldest)
    if not (
        succeeds(sys.executable, "-m", "venv", "--clear", folder) and succeeds(python, *install)
    ):
        return 1
    return subprocess.call([python, "-m", "pytest", *IN_PARALLEL, *arguments], cwd=ROOT)


def check_screens_under_x11() -> int:
    """Qt's standard keys differ there from the offscreen ones that the other tests meet."""
    ensure_programs(XVFB)
    display = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24")
    return subprocess.call(
        [*display, PROGRAMS / "pytest", "tests/journeys/test_every_screen.py"],
        cwd=ROOT,
        env={**os.environ, "QT_QPA_PLATFORM": "xcb"},
    )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script meets older Pythons
        say("Escarmouche needs Python 3.11 or later.", "Escarmouche demande Python 3.11 ou plus.")
        return 2
    ensure_qt_libraries()
    ensure_installed(for_development=bool(arguments) and arguments[0] in DEVELOPMENT_COMMANDS)
    if arguments[:1] == ["test"]:
        return run_tool("pytest", *IN_PARALLEL, *arguments[1:])
    if arguments[:1] == ["oldest"]:
        return test_oldest(arguments[1:])
    if arguments[:1] == ["browser"]:
        ensure_programs({"chromium": "chromium", "chromedriver": "chromium-driver"})
        return 0
    if arguments[:1] == ["x11"]:
        return check_screens_under_x11()
    if arguments[:1] == ["lint"]:
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(run_tool(*check) for check in checks)
    if arguments[:1] == ["installer"]:
        ensure_programs({"makensis": "nsis"})
        # Elsewhere it packs a bundle that was built on Windows, or under Wine.
        status = run_tool("python", "packaging/bundle.py") if os.name == "nt" else 0
        return status or run_tool("python", "packaging/installer.py")
    if arguments[:1] in (["bundle"], ["builds"]):
        ensure_programs({"objdump": "binutils"})
        status = run_tool("python", "packaging/bundle.py")
        if status or arguments[0] == "bundle":
            return status
        ensure_programs(XVFB)
        wheel = ("-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".")
        return run_tool("python", *wheel) or run_tool("python", "packaging/try_builds.py")
    return subprocess.call([PROGRAMS / "escarmouche", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
