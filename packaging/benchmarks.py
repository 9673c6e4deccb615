"""Print each speed figure beside its target. Run it with the Python of .venv.

Name subjects to measure only those: python packaging/benchmarks.py imports
"""

import os
import sys
import tempfile
from pathlib import Path
from pkgutil import resolve_name

SUBJECTS = (
    "start",
    "gestures",
    "growth",
    "history",
    "imports",
    "catalogue",
    "board",
    "evening",
    "paper",
    "pairing",
    "simulation",
    "scripts",
)


def main(subjects: list[str]) -> int:
    from measures.timing import YARDSTICKS, Yardstick, window_on
    from PySide6.QtWidgets import QApplication

    with tempfile.TemporaryDirectory() as folder:
        os.environ["ESCARMOUCHE_HOME"] = folder
        QApplication([])
        other = window_on(Path(folder) / "yardstick.sqlite")
        YARDSTICKS.append(Yardstick(other))
        controller = window_on(Path(folder) / "library.sqlite")
        missed = 0
        for subject in subjects or SUBJECTS:
            for figure in resolve_name(f"measures.{subject}:figures")(controller):
                is_missed = figure.target is not None and figure.value > figure.target
                target = "no target" if figure.target is None else f"target {figure.target:g}"
                print(
                    f"{'MISSED' if is_missed else 'ok':6} {figure.name}: "
                    f"{figure.value:.2f} {figure.unit} ({target}; {figure.remark})",
                    flush=True,
                )
                missed += is_missed
        controller.close()
        other.close()
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
