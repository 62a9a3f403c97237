"""Made by Gavel, for judges that start the program here. Gavel starts it in the solution's file."""

import glob
import os

import gavel_driver

for path in sorted(glob.glob(os.path.join(os.path.dirname(os.path.abspath(__file__)), "*.py"))):
    with open(path, "rb") as file:
        if b"def " + b"@NAME@" in file.read() and not os.path.basename(path).startswith("gavel_"):
            gavel_driver.run({"__file__": path})
raise SystemExit("There is no function named @NAME@.")
