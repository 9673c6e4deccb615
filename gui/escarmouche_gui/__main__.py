import sys

from escarmouche_gui.launcher import main

sys.exit(main())
