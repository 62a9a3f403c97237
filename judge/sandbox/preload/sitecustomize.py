"""The last step of a fork server's start: removes every trace of itself, and waits in fork()."""

import os
import sys

folder, _, other_folders = os.environ["PYTHONPATH"].partition(":")
if other_folders:
    os.environ["PYTHONPATH"] = other_folders
else:
    del os.environ["PYTHONPATH"]
del os.environ["LD_PRELOAD"]
sys.path.remove(folder)
sys.path_importer_cache.pop(folder, None)
del sys.modules[__name__]
try:
    # The installation's own, which this file hides. Python expects that there may be none.
    __import__(__name__)
finally:
    # fork.cpp takes this call. It returns once for each run, in a new process.
    os.fork()
    if hasattr(sys.modules.get("threading"), "get_native_id"):
        # A start-up file imported it, and it still holds the fork server's id.
        sys.modules["threading"].main_thread()._set_native_id()
