"""`python -m installer.wheel [URL]`: installs the wheel, or a git URL, outside the checkout, and tries it."""

import os
import sys
import tempfile
from pathlib import Path

from installer import smoke
from installer.build import ENTRY, ROOT, install, new_environment, run


def check(folder: Path, source: str | None) -> None:
    python = new_environment(folder / "environment")
    install("--python", python, "--no-compile", source or _wheel(folder))
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    program = smoke.Program((python.with_name("pcadesk"),), folder, "en")
    smoke.reduces_wine(program)
    program.writes("report.html", "report", "wine.pcadesk")
    smoke.shows_everything_in_the_window(smoke.Program((python, "-I", ENTRY), folder, "en"))
    print(f"{source or 'The wheel'} reduces, reports, and shows its icons, samples, plots and manual.")


def _wheel(folder: Path) -> Path:
    run("uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch), sys.argv[1] if sys.argv[1:] else None)
