"""How a command ends: its exit status, and its complaints."""

import sys

DONE, ILLEGAL, FAILED = 0, 1, 2


def complain(problem: object) -> None:
    print(problem, file=sys.stderr)
