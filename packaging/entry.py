"""Where the frozen app starts."""

import multiprocessing
import os
import sys

from lasttake_desktop.cli import main

# PyInstaller points these at the bundle, and Qt finds its own files without them. Left set, they
# would make a file manager that the app opens load our Qt instead of the desktop's.
if sys.platform == "linux":
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original

# The worker is this same program, started again with arguments that lead it off here.
multiprocessing.freeze_support()
sys.exit(main())
