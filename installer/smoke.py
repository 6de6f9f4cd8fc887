"""`python -m installer.smoke PROGRAM`: the one test of every installer's result, made from outside it."""

import argparse
import bz2
import gzip
import json
import lzma
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from installer import desktop
from installer.build import ROOT

T = TypeVar("T")
SAMPLES, FILES = ROOT / "resources" / "samples", ROOT / "tests" / "files"
WINE = "wine é 葡萄.xlsx"  # a name that no legacy code page can hold
_WINE_EIGENVALUES = (4.70585, 2.49697, 1.44607)  # R's prcomp(wine, scale. = TRUE)
SAVED_ELSEWHERE = (
    *("semicolon_decimal_comma.csv", "gbk.csv", "unicode_text_utf16.txt", "aligned_no_header.dat"),
    *("merged_header.xlsx", "excel97.xls", "html_table.xls", "libreoffice.ods"),
)
TABLES = ("csv", "tsv", "txt", "xlsx", "parquet", "npy")
FIGURES = ("pdf", "svg", "png", "tiff")
PICTURES = ("png", "tiff", "jpg")
REPORTS = ("docx", "pptx", "html", "pdf", "xlsx")
_SIGNATURES = {
    "pdf": b"%PDF",
    "svg": b"<svg",
    "png": b"\x89PNG",
    "tiff": b"II*",
    "jpg": b"JFIF",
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
# What a plot needs that the wine alone lacks.
_PLOTTED: dict[str, tuple[str | Path, ...]] = {
    "t2_drivers": ("wine.pcadesk", "--rows", "70"),
    "q_drivers": ("wine.pcadesk", "--rows", "70"),
    "reconstruction": ("wine.pcadesk", "--rows", "70"),
    "separation": ("wine.pcadesk", "--rows", "1-20"),
    "outlier_map": (WINE, "--method", "robust"),
    "curves": (SAMPLES / "flour_spectra.csv", "--treat", "baseline"),
    "levels": (SAMPLES / "coffee_habits.csv",),
    "column_links": (SAMPLES / "coffee_habits.csv",),
    "compression": (SAMPLES / "cat.png",),
    "images": ("rebuilt", "-k", "1"),
    "rebuilt": ("rebuilt", "-k", "1", "--rows", "1"),
}


@dataclass(frozen=True)
class Program:
    command: tuple[str | Path, ...]
    folder: Path  # where it runs, away from the checkout
    language: str

    def __call__(self, *words: str | Path) -> str:
        given = os.environ | {"PCADESK_LANGUAGE": self.language}
        command = [*self.command, *words]
        done = subprocess.run(command, cwd=self.folder, env=given, capture_output=True, timeout=600)
        said = done.stderr.decode(errors="replace")
        assert done.returncode == 0, f"{' '.join(map(str, words))} gave status {done.returncode}:\n{said}"
        assert "Traceback" not in said, said
        return done.stdout.decode()

    def json(self, *words: str | Path) -> Any:
        return json.loads(self(*words, "--json"))

    def writes(self, name: str, *words: str | Path) -> None:
        self(*words, "-o", name)
        content = (self.folder / name).read_bytes()
        assert len(content) > 2000, f"{name} is all but empty."
        assert _SIGNATURES[name.rpartition(".")[2]] in content[:400], f"{name} is not of its format."


def reduces_wine(program: Program) -> None:
    shutil.copyfile(SAMPLES / "wine.xlsx", program.folder / WINE)
    found = program.json("reduce", WINE, "-k", "3", "--save", "wine.pcadesk")["eigenvalues"]
    assert _close(found[:3], _WINE_EIGENVALUES), found
    assert len(program.json("apply", "wine.pcadesk", WINE)["t2"]) == 178


def reads_every_format(program: Program) -> None:
    expected = json.loads((FILES / "expected.json").read_bytes())

    def read(path: Path, name: str) -> None:
        table = program.json("inspect", path)
        numbers = [column for column in table["columns"] if column["kind"] == "number"]
        sums = [column["mean"] * (table["rows"] - column["missing"]) for column in numbers]
        assert table["rows"] == expected[name]["rows"], name
        assert _close(sums, expected[name]["sums"]), (name, sums)

    _each(lambda name: read(FILES / name, name), SAVED_ELSEWHERE)
    _each(lambda path: read(path, "plain.csv"), copies_of_one_table(program.folder))


def copies_of_one_table(folder: Path) -> list[Path]:
    table = FILES / "plain.csv"
    packers: dict[str, Callable[[bytes], bytes]] = {
        "gz": gzip.compress,
        "bz2": bz2.compress,
        "xz": lzma.compress,
    }
    for suffix, pack in packers.items():
        (folder / f"table.{suffix}").write_bytes(pack(table.read_bytes()))
    with zipfile.ZipFile(folder / "table.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(table, table.name)
    return [*(FILES / "plain").iterdir(), *(folder / f"table.{suffix}" for suffix in (*packers, "zip"))]


def reads_every_picture(program: Program) -> None:
    """Each is black on the left and white on the right."""
    table = program.json("inspect", FILES / "pictures")
    assert table["rows"] == len(list((FILES / "pictures").iterdir())), table["notices"]
    shades = [column["mean"] for column in table["columns"] if column["kind"] == "number"]
    assert _close(shades, ([0] * 8 + [255] * 8) * 8), shades


def reads_a_folder_of_spectra(program: Program) -> None:
    (folder := program.folder / "spectra").mkdir(exist_ok=True)
    for height in (1, 2, 6):
        (folder / f"{height}.txt").write_text("".join(f"{at}\t{height * at}\n" for at in range(400, 450)))
    means = [column["mean"] for column in program.json("inspect", folder)["columns"][1:]]
    assert _close(means, range(1200, 1350, 3)), means


def writes_every_picture(program: Program) -> None:
    (program.folder / "rebuilt").mkdir(exist_ok=True)
    for kept, suffix in enumerate(PICTURES, 5):
        program.writes(f"rebuilt/{kept}.{suffix}", "compress", SAMPLES / "cat.png", "-k", str(kept))


def writes_and_reads_every_table(program: Program) -> None:
    def round_trip(name: str) -> None:
        program("reduce", "wine.pcadesk", "-o", name)
        variances = program.json("reduce", name, "--scale", "center")["eigenvalues"]
        assert _close(variances, _WINE_EIGENVALUES), (name, variances)

    _each(round_trip, [f"scores.{suffix}" for suffix in TABLES])


def draws_every_plot(program: Program) -> None:
    listing = replace(program, language="en")("plot", "--help").partition("kinds:")[2]
    kinds = re.findall(r"^  (\w+)", listing, re.MULTILINE)
    assert "biplot" in kinds, kinds

    def draw(kind: str) -> None:
        data, *options = _PLOTTED.get(kind, ("wine.pcadesk",))
        program.writes(f"{kind}.png", "plot", data, kind, *options)

    _each(draw, kinds)


def writes_every_figure(program: Program) -> None:
    words = ("plot", "wine.pcadesk", "scores,biplot,scree,loadings")
    _each(lambda suffix: program.writes(f"panels.{suffix}", *words), FIGURES)


def writes_every_report(program: Program) -> None:
    _each(lambda suffix: program.writes(f"report.{suffix}", "report", WINE), REPORTS)
    for name, parts in _OFFICE_PARTS.items():
        with zipfile.ZipFile(program.folder / name) as archive:
            assert set(parts) <= set(archive.namelist()), name
            assert "葡萄" in archive.read(parts[0]).decode(), name
    assert program.json("assess", WINE)["adequacy"]


def shows_everything_in_the_window(program: Program) -> None:
    program("--self-test", "window")
    assert (program.folder / "window" / "manual.png").exists()


def speaks_chinese(program: Program) -> None:
    """In what the checks before this one have written, and in a command's own words."""
    texts = json.loads((program.folder / "window" / "words.json").read_bytes())
    with zipfile.ZipFile(program.folder / "report.docx") as archive:
        texts["The report"] = re.sub("<.*?>", " ", archive.read("word/document.xml").decode())
    texts["The figure"] = re.sub("<.*?>", " ", (program.folder / "panels.svg").read_text("utf-8"))
    texts["The summary of a file"] = program.json("inspect", WINE)["summary"]
    for place, text in texts.items():
        assert is_chinese(text), f"{place} is not in Chinese: {text[:200]}"


def is_chinese(text: str) -> bool:
    """Names from the data stay as they are, so it is the small words that give English away."""
    text = text.replace(WINE, "")
    return bool(re.search("[\u4e00-\u9fff]", text)) and not re.search(r"\b(the|are|were|rows)\b", text)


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
        folder = Path(arguments.keep or scratch).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        program = Program((Path(command).absolute(),), folder, "zh_CN")
        for check in (
            *(reduces_wine, reads_every_format, reads_every_picture, reads_a_folder_of_spectra),
            *(writes_and_reads_every_table, writes_every_picture, draws_every_plot, writes_every_figure),
            *(writes_every_report, shows_everything_in_the_window, opens_from_the_desktop, speaks_chinese),
        ):
            check(program)
            print(f"It {check.__name__.replace('_', ' ')}.", flush=True)


if __name__ == "__main__":
    main()
