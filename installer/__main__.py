"""`python -m installer SYSTEM`: makes a clean environment from the lock file, and builds in it."""

import argparse
import sys
from pathlib import Path

from installer.build import HERE, ROOT, emptied, install, new_environment, run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m installer", description="Builds an installer.")
    parser.add_argument("system", choices=("linux", "windows", "macos"))
    parser.add_argument("--into", type=Path, default=ROOT, help="where build/ and dist/ are made")
    arguments = parser.parse_args()
    system, into = arguments.system, arguments.into.absolute()
    if system != "windows" and system != {"darwin": "macos"}.get(sys.platform, sys.platform):
        parser.error(f"This installer can only be built on {system}.")
    work, out = emptied(into / "build" / f"pcadesk-{system}"), into / "dist"
    out.mkdir(exist_ok=True)
    python = new_environment(work / "environment")
    install("--python", python, "--no-compile", "--requirement", HERE / "tools.txt", ROOT)
    run(python, "-m", f"installer.{system}", work, out, cwd=ROOT)


if __name__ == "__main__":
    main()
