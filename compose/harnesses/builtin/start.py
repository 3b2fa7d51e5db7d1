"""The script that the sandbox starts. There twinyard is not installed, and this folder is a package by itself."""

import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parent.parent)
    runpy.run_module(f"{Path(__file__).parent.name}.program", run_name="__main__")
