import sys

from escarmouche_gui.launcher import main

if __name__ == "__main__":  # the simulator's processes import this module too
    sys.exit(main())
