"""Runs pcadesk beside its peers, and prints Markdown tables. See docs/performance.md."""

import argparse
import compileall
import os
import platform
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_info

import pcadesk
from tests.benchmarks import (
    categories,
    costs,
    documents,
    from_files,
    gestures,
    groups,
    in_memory,
    random_draw,
)

MAIN = {
    "random": random_draw.draw,
    "fit": in_memory.fits,
    "categories": categories.beside_prince,
    "reduce": from_files.files,
    "parallel": from_files.parallel_analysis,
    "project": from_files.projects,
    "costs": costs.costs,
    "groups": groups.groups,
    "launch": documents.launch,
    "edits": gestures.edits,
    "frames": gestures.frames,
}
LARGE = {"growth": from_files.growth, "stalls": documents.stalls, "largest": documents.largest}
SURVEY = {
    "kinds": in_memory.kinds,
    "features": in_memory.features,
    "formats": from_files.formats,
    "plots": gestures.plots,
    "editor": gestures.editor,
}

GROUPS = {"main": MAIN, "large": LARGE, "survey": SURVEY}

if __name__ == "__main__":
    parts = MAIN | LARGE | SURVEY
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", default="main", choices=[*GROUPS, *parts])
    parser.add_argument("--seed", type=int, help="of the random cases; by default a new one")
    parser.add_argument("--cases", type=int, default=random_draw.CASES, help="how many are drawn")
    arguments = parser.parse_args()
    parts["random"] = partial(random_draw.draw, arguments.seed, arguments.cases)
    words = [arguments.parts] if isinstance(arguments.parts, str) else arguments.parts
    chosen = [name for word in words for name in GROUPS.get(word, [word])]
    compileall.compile_dir(Path(pcadesk.__file__).parent, quiet=1)  # as an installed copy has it
    kernels = ", ".join({pool["architecture"] for pool in threadpool_info() if "architecture" in pool})
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}, {kernels}")
    for name in chosen:
        parts[name]()
