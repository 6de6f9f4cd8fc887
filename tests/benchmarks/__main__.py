"""Runs pcadesk beside its peers: `python -m tests.benchmarks [PART…]`. See docs/performance.md.

With no argument, it runs the parts that have a target. `survey` runs all the others.
"""

import compileall
import os
import platform
import sys
from pathlib import Path

from threadpoolctl import threadpool_info

import pcadesk
from tests.benchmarks import documents, from_files, gestures, in_memory

TARGETS = {
    "fit": in_memory.fits,
    "reduce": from_files.files,
    "growth": from_files.growth,
    "parallel": from_files.parallel_analysis,
    "project": from_files.projects,
    "launch": documents.launch,
    "edits": gestures.edits,
    "stalls": documents.stalls,
    "largest": documents.largest,
    "frames": gestures.frames,
}
SURVEY = {
    "kinds": in_memory.kinds,
    "features": in_memory.features,
    "formats": from_files.formats,
    "plots": gestures.plots,
    "editor": gestures.editor,
}

if __name__ == "__main__":
    parts = TARGETS | SURVEY
    chosen = [name for word in sys.argv[1:] or TARGETS for name in (SURVEY if word == "survey" else [word])]
    if not set(chosen) <= set(parts):
        raise SystemExit(f"The parts are: {', '.join(parts)}, survey.")
    compileall.compile_dir(Path(pcadesk.__file__).parent, quiet=1)  # as an installed copy has it
    kernels = ", ".join({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}, {kernels}")
    for name in chosen:
        parts[name]()
