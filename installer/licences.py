"""Gathers the licences of everything that a bundle contains."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path

from installer.build import DATA, copy, install_from_conda

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|\.(cdx|cyclonedx)\.json", re.IGNORECASE)
_NOT_OURS = re.compile(r"Commercial|-tools-")  # Qt is used under the LGPL, and its tools are left out
# No wheel has the licence files of its Rust crates, but conda-forge gathers them for its builds of these.
_WITH_CRATES_ON_CONDA = ("polars-runtime-32", "python-calamine")


def gather(folder: Path, packages: Iterable[Distribution]) -> None:
    """A folder for each package, beside Qt's licence texts, which its wheels lack."""
    shutil.copytree(DATA / "licences", folder)
    for package in packages:
        files = dict(_licence_files(package))
        if not files:
            sys.exit(f"{package.name} has no licence file, so it cannot be bundled.")
        own = folder / f"{package.name}-{package.version}"
        for name, source in files.items():
            copy(own / name, source)
        if crates := [line for bill in own.glob("*.cyclonedx.json") for line in _crates(bill)]:
            (own / "Rust-crates.txt").write_text("\n".join(sorted(crates)), "utf-8")


def add_files_of_crates(folder: Path) -> None:
    """These have the crates' copyright lines, which the standard texts lack."""
    with tempfile.TemporaryDirectory() as scratch:
        install_from_conda(prefix := Path(scratch, "conda"), "linux-64", "--no-deps", *_WITH_CRATES_ON_CONDA)
        for package in _WITH_CRATES_ON_CONDA:
            add_from_conda(folder / "rust-crates", prefix, package)


def add_from_conda(folder: Path, prefix: Path, package: str) -> None:
    (record,) = (prefix / "conda-meta").glob(f"{package}-[0-9]*.json")
    unpacked = Path(json.loads(record.read_bytes())["extracted_package_dir"])
    shutil.copytree(unpacked / "info" / "licenses", folder / record.stem)


def _crates(bill: Path) -> Iterator[str]:
    """An entry for each crate in a bill of materials, but for those that only serve to build."""
    for crate in json.loads(bill.read_bytes())["components"]:
        if crate["scope"] == "required":
            terms = crate["licenses"][0]["expression"]
            for name in set(re.findall(r"[\w.-]+", terms)) - {"AND", "OR", "WITH"}:
                if not (text := DATA / "licences" / "standard" / f"{name}.txt").exists():
                    sys.exit(f"The crate {crate['name']} is under {name}. Put its text in {text}.")
            authors = crate.get("author", f"the authors of {crate['name']}")
            yield f"{crate['name']} {crate['version']}\n  By {authors}\n  Under {terms}\n"


def _licence_files(package: Distribution) -> Iterator[tuple[str, Path]]:
    """Their names are flat, since a path on Windows has only 260 characters."""
    for file in package.files or ():
        name = "-".join(part for part in file.parts[1:] if part not in ("licenses", "sboms"))
        if file.parts[0].endswith(".dist-info") and _LICENCE.search(name) and not _NOT_OURS.search(name):
            yield name, Path(str(file.locate()))
