"""Gathers the licences of everything that a bundle contains."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path

from installer.build import DATA, copy

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|\.(cdx|cyclonedx)\.json", re.IGNORECASE)
_NOT_OURS = re.compile(r"Commercial|-tools-")  # Qt is used under the LGPL, and its tools are left out


def gather(folder: Path, packages: Iterable[Distribution]) -> None:
    """A folder for each package, beside Qt's licence texts, which its wheels lack."""
    shutil.copytree(DATA / "licences", folder)
    for package in packages:
        files = dict(_licence_files(package))
        if not files:
            sys.exit(f"{package.name} has no licence file, so it cannot be bundled.")
        for name, source in files.items():
            copy(folder / f"{package.name}-{package.version}" / name, source)


def _licence_files(package: Distribution) -> Iterator[tuple[str, Path]]:
    """Their names are flat, since a path on Windows has only 260 characters."""
    for file in package.files or ():
        name = "-".join(part for part in file.parts[1:] if part not in ("licenses", "sboms"))
        if file.parts[0].endswith(".dist-info") and _LICENCE.search(name) and not _NOT_OURS.search(name):
            yield name, Path(str(file.locate()))
