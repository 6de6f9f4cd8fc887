"""`python -m installer.smoke PROGRAM`: the one test of every installer's result, made from outside it."""

import argparse
import bz2
import gzip
import json
import lzma
import math
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from installer import desktop
from installer.build import ROOT

T = TypeVar("T")
WINE = "wine é 葡萄.xlsx"  # a name that no legacy code page can hold
_WINE_EIGENVALUES = (4.70585, 2.49697, 1.44607)  # R's prcomp(wine, scale. = TRUE)
_SAVED_ELSEWHERE = """semicolon_decimal_comma.csv gbk.csv unicode_text_utf16.txt aligned_no_header.dat
merged_header.xlsx excel97.xls html_table.xls libreoffice.ods"""
_SIGNATURES = {
    "pdf": b"%PDF",
    "svg": b"<svg",
    "png": b"\x89PNG",
    "tiff": b"II*",
    "html": b"<html",
    "xlsx": b"PK",
    "docx": b"PK",
    "pptx": b"PK",
}
# The first of each has the title. The footer is made from a template that a bundle can lose.
_OFFICE_PARTS = {
    "report.docx": ("word/document.xml", "word/footer1.xml", "word/media/image1.png"),
    "report.pptx": ("ppt/slides/slide1.xml", "ppt/media/image1.png"),
}
_ROWS = {
    "t2_drivers": ("--rows", "70"),
    "q_drivers": ("--rows", "70"),
    "reconstruction": ("--rows", "70"),
    "separation": ("--rows", "1-20"),
}


@dataclass(frozen=True)
class Program:
    command: tuple[str | Path, ...]
    folder: Path  # where it runs, away from the checkout

    def __call__(self, *words: str | Path) -> str:
        done = subprocess.run([*self.command, *words], cwd=self.folder, capture_output=True, timeout=600)
        said = done.stderr.decode(errors="replace")
        assert done.returncode == 0, f"{' '.join(map(str, words))} gave status {done.returncode}:\n{said}"
        assert "Traceback" not in said, said
        return done.stdout.decode()

    def json(self, *words: str | Path) -> Any:
        return json.loads(self(*words, "--json"))

    def writes(self, name: str, *words: str) -> None:
        self(*words, "-o", name)
        content = (self.folder / name).read_bytes()
        assert len(content) > 2000, f"{name} is all but empty."
        assert _SIGNATURES[name.rpartition(".")[2]] in content[:400], f"{name} is not of its format."


def reduces_wine(program: Program) -> None:
    shutil.copyfile(ROOT / "resources" / "samples" / "wine.xlsx", program.folder / WINE)
    found = program.json("reduce", WINE, "-k", "3", "--save", "wine.pcadesk")["eigenvalues"]
    assert _close(found[:3], _WINE_EIGENVALUES), found
    assert len(program.json("apply", "wine.pcadesk", WINE)["t2"]) == 178


def reads_every_format(program: Program) -> None:
    files = ROOT / "tests" / "files"
    expected = json.loads((files / "expected.json").read_bytes())

    def read(path: Path, name: str) -> None:
        table = program.json("inspect", path)
        numbers = [column for column in table["columns"] if column["kind"] == "number"]
        sums = [column["mean"] * (table["rows"] - column["missing"]) for column in numbers]
        assert table["rows"] == expected[name]["rows"], name
        assert _close(sums, expected[name]["sums"]), (name, sums)

    _each(lambda name: read(files / name, name), _SAVED_ELSEWHERE.split())
    copies = [*(files / "plain").iterdir(), *_compressed(files / "plain.csv", program.folder)]
    _each(lambda path: read(path, "plain.csv"), copies)


def _compressed(table: Path, folder: Path) -> list[Path]:
    packers: dict[str, Callable[[bytes], bytes]] = {
        "gz": gzip.compress,
        "bz2": bz2.compress,
        "xz": lzma.compress,
    }
    for suffix, pack in packers.items():
        (folder / f"table.{suffix}").write_bytes(pack(table.read_bytes()))
    with zipfile.ZipFile(folder / "table.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(table, table.name)
    return [folder / f"table.{suffix}" for suffix in (*packers, "zip")]


def reads_a_folder_of_pictures(program: Program) -> None:
    """Those that it has drawn."""
    (folder := program.folder / "pictures").mkdir(exist_ok=True)
    for name in ("biplot.png", "biplot.tiff", "scores.png"):
        shutil.copy(program.folder / name, folder)
    assert program.json("reduce", folder, "-k", "1")["rows"] == 3


def writes_and_reads_every_table(program: Program) -> None:
    def round_trip(name: str) -> None:
        program("reduce", "wine.pcadesk", "-o", name)
        variances = program.json("reduce", name, "--scale", "center")["eigenvalues"]
        assert _close(variances, _WINE_EIGENVALUES), (name, variances)

    _each(round_trip, [f"scores.{suffix}" for suffix in ("csv", "tsv", "txt", "xlsx", "parquet", "npy")])


def draws_every_plot(program: Program) -> None:
    kinds = re.findall(r"^  (\w+)", program("plot", "--help").partition("kinds:")[2], re.MULTILINE)
    assert "biplot" in kinds, kinds
    figures = [(kind, "png") for kind in kinds] + [("biplot", suffix) for suffix in ("pdf", "svg", "tiff")]

    def draw(figure: tuple[str, str]) -> None:
        program.writes(".".join(figure), "plot", "wine.pcadesk", figure[0], *_ROWS.get(figure[0], ()))

    _each(draw, [*figures, ("scores,biplot,scree,loadings", "pdf")])


def writes_every_report(program: Program) -> None:
    suffixes = ("docx", "pptx", "html", "pdf", "xlsx")
    _each(lambda suffix: program.writes(f"report.{suffix}", "report", WINE), suffixes)
    for name, parts in _OFFICE_PARTS.items():
        with zipfile.ZipFile(program.folder / name) as archive:
            assert set(parts) <= set(archive.namelist()), name
            assert "葡萄" in archive.read(parts[0]).decode(), name
    assert program.json("assess", WINE)["adequacy"]


def shows_everything_in_the_window(program: Program) -> None:
    program("--self-test", "window")
    assert (program.folder / "window" / "manual.png").exists()


def opens_from_the_desktop(program: Program) -> None:
    desktop.open_and_close(program.command, program.folder / "wine.pcadesk")


def _close(found: list[float], expected: Iterable[float]) -> bool:
    return all(math.isclose(a, b, rel_tol=1e-5) for a, b in zip(found, expected, strict=True))


def _each(check: Callable[[T], None], cases: Iterable[T]) -> None:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(check, cases))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m installer.smoke", description=__doc__)
    parser.add_argument("program", help="the installed command")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep what it writes")
    arguments = parser.parse_args()
    command = shutil.which(arguments.program) or sys.exit(f"There is no program {arguments.program}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        program = Program((Path(command).absolute(),), Path(arguments.keep or scratch).absolute())
        program.folder.mkdir(parents=True, exist_ok=True)
        for check in (
            *(reduces_wine, reads_every_format, writes_and_reads_every_table, draws_every_plot),
            *(
                reads_a_folder_of_pictures,
                writes_every_report,
                shows_everything_in_the_window,
                opens_from_the_desktop,
            ),
        ):
            check(program)
            print(f"It {check.__name__.replace('_', ' ')}.", flush=True)


if __name__ == "__main__":
    main()
