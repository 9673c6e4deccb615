"""The licences of all that a bundle holds, taken from the packages that its files come from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from escarmouche.common.fonts import package_folder

ROOT = Path(__file__).resolve().parent.parent
_OURS = [ROOT / name for name in ("core", "gui", "resources", "docs", "build")]
_LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


@dataclass(frozen=True)
class Owner:
    name: str
    version: str
    texts: tuple[Path, ...]


def _standard_texts(terms: str) -> list[Path]:
    """Of the licences that an SPDX expression names. The LGPL 3 is a supplement to the GPL 3."""
    names = {re.sub(r"-only|-or-later", "", word) for word in re.findall(r"[\w.-]+", terms)}
    names |= {"GPL-3.0"} if "LGPL-3.0" in names else set()
    paths = (package_folder("spdx") / "data" / f"{name}.txt" for name in sorted(names))
    return [path for path in paths if path.is_file()]


def _wheel(package: metadata.Distribution) -> Owner:
    files = [(str(path), Path(str(path.locate()))) for path in package.files or ()]
    texts = [
        path
        for name, path in files
        if _LICENCE.search(name) and path.suffix not in (".py", ".pyc", ".so")
    ]
    # On Windows, Qt's wheels hold only a note on its commercial licence, which is not ours.
    if not (texts := [path for path in texts if "Commercial" not in path.name]):
        # Qt's wheels only name their licence, and list what they took from others in SPDX files.
        bills = [path for name, path in files if name.endswith(".spdx") and "tools" not in name]
        terms = package.metadata.get_all("License-Expression", [])
        terms += package.metadata.get_all("License", [])
        for bill in bills:
            terms += re.findall(r"PackageLicenseConcluded: (.*)", bill.read_text("utf-8"))
        texts = (named := _standard_texts(" ".join(terms))) and named + bills
    return Owner(package.name, package.version, tuple(texts))


def _from_wheels(paths: set[Path]) -> Iterator[tuple[Owner, set[Path]]]:
    for package in metadata.distributions():
        home = Path(str(package.locate_file(""))).resolve()
        if held := paths.intersection(home / path for path in package.files or ()):
            yield _wheel(package), held


def _from_conda(paths: set[Path]) -> Iterator[tuple[Owner, set[Path]]]:
    home = Path(sys.base_prefix).resolve()
    for record in (json.loads(each.read_bytes()) for each in home.glob("conda-meta/*.json")):
        if held := paths.intersection(home / path for path in record["files"]):
            info = Path(record["extracted_package_dir"], "info")
            found = [each for each in (info / "licenses").rglob("*") if each.is_file()]
            if record["license"] == "blessing":  # SQLite is in the public domain, and says no more
                found.append(info / "about.json")
            yield Owner(record["name"], record["version"], tuple(found)), held


def _from_debian(paths: set[Path]) -> Iterator[tuple[Owner, set[Path]]]:
    # By name, as dpkg may know under /lib what is found under /usr/lib.
    libraries = {path.name: path for path in paths if ".so" in path.suffixes}
    if libraries and shutil.which("dpkg"):
        command = ["dpkg", "--search", *(f"*/{name}" for name in libraries)]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        for package, name in re.findall(r"^([^:, ]+)\S*: .*/(.*)$", lines, re.MULTILINE):
            texts = list(Path("/usr/share/doc", package).glob("copyright"))
            cited = re.findall(
                r"/usr/share/common-licenses/[\w.-]*\w",
                "".join(each.read_text("utf-8", "replace") for each in texts),
            )
            texts += filter(Path.is_file, map(Path, sorted(set(cited))))
            yield Owner(package, "", tuple(texts)), {libraries[name]}


def _from_python(paths: set[Path]) -> Iterator[tuple[Owner, set[Path]]]:
    """Its licence file also covers the libraries that its own installers bring."""
    homes = [Path(each).resolve() for each in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    texts = tuple(path for home in homes for path in home.glob("LICENSE*"))
    homes = [home for home in homes if home != Path("/usr")]  # which is everybody's
    held = {path for path in paths if any(map(path.is_relative_to, homes))}
    held = {path for path in held if "site-packages" not in path.parts}
    yield Owner("Python", sys.version.split()[0], texts), held


def owners_of(files: Iterable[str]) -> list[Owner]:
    """It stops the build at any file that no licence covers."""
    paths = {path.resolve() for path in map(Path, files) if path.is_file()}
    paths = {path for path in paths if not any(map(path.is_relative_to, _OURS))}
    owners = {Owner("Material Design Icons", "", tuple(_standard_texts("Apache-2.0")))}
    owners.add(_wheel(metadata.distribution("pyinstaller")))  # for its loader
    for source in (_from_wheels, _from_conda, _from_python, _from_debian):
        for owner, held in list(source(paths)):
            paths -= held
            owners |= {owner} if owner.name != "escarmouche" else set()
    if missing := [*map(str, paths), *(each.name for each in owners if not each.texts)]:
        raise SystemExit("\n  ".join(["No licence was found for:", *sorted(missing)]))
    return sorted(owners, key=lambda each: each.name.lower())


def write_licences(folder: Path, files: Iterable[str]) -> None:
    owners = owners_of(files)
    shutil.rmtree(folder, ignore_errors=True)
    for owner in owners:
        (folder / owner.name).mkdir(parents=True, exist_ok=True)
        for number, path in enumerate(owner.texts):
            target = folder / owner.name / path.name
            shutil.copyfile(
                path, target.with_name(f"{number}-{path.name}") if target.exists() else target
            )
    index = "".join(f"{each.name} {each.version}".strip() + "\n" for each in owners)
    (folder / "INDEX.txt").write_text(index, encoding="utf-8")
