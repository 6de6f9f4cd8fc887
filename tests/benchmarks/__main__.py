"""Runs pcadesk beside its peers: `python -m tests.benchmarks [fit] [edit] [statistics] [reduce] [growth]`.

A ratio is the line's time over pcadesk's. With no argument, everything but `growth` runs.
"""

import compileall
import os
import platform
import sys
from pathlib import Path

import pcadesk
from tests.benchmarks import from_files, in_memory

PARTS = {
    "fit": in_memory.fits,
    "edit": in_memory.edits,
    "statistics": in_memory.statistics,
    "reduce": from_files.files,
    "growth": from_files.growth,
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(PARTS)[:-1]
    if not set(chosen) <= set(PARTS):
        raise SystemExit(__doc__)
    compileall.compile_dir(Path(pcadesk.__file__).parent, quiet=1)  # as an installed copy has it
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in chosen:
        PARTS[name]()
