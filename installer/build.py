"""The places and the steps that every build shares."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).absolute().parent
ROOT = HERE.parent
DATA = HERE / "data"
ENTRY = HERE / "entry.py"


def run(*command: str | Path, cwd: Path | None = None) -> None:
    if not shutil.which(command[0]):
        sys.exit(f"{command[0]} is not installed. docs/installing.md lists what each build needs.")
    if status := subprocess.run(command, cwd=cwd, check=False).returncode:
        sys.exit(f"Failed with status {status}: {' '.join(map(str, command))}")


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def copy(target: Path, source: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def new_environment(folder: Path) -> Path:
    """Gives its Python, which is the same as the one that runs this."""
    run("uv", "venv", "--quiet", "--python", sys.executable, folder)
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(*arguments: str | Path) -> None:
    """At the locked versions. pcadesk is always built afresh: uv's cache overlooks changes to its source."""
    locked = ("--constraint", "requirements.lock", "--refresh-package", "pcadesk")
    run("uv", "pip", "install", "--quiet", "--link-mode", "copy", *locked, *arguments, cwd=ROOT)


def install_from_conda(prefix: Path, platform: str, *arguments: str) -> None:
    source = ("--no-rc", "--channel", "conda-forge", "--platform", platform)
    run("micromamba", "create", "--yes", "--quiet", *source, "--prefix", prefix, *arguments)


def release_name(ending: str) -> str:
    return f"pcadesk-{version('pcadesk')}-{ending}"


def size_of(folder: Path) -> int:
    """In kibibytes, as both Debian and Windows want it."""
    return sum(path.lstat().st_size for path in folder.rglob("*")) // 1024
