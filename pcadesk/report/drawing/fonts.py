"""Finds fonts for any text, measures it, and packs the letters used for SVG."""
# Nothing here is shown.

import base64
import io
import logging
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.textpath import text_to_path

from pcadesk.figure.rich_text import Run, is_rich, plain, runs
from pcadesk.figure.text import Font
from pcadesk.report.drawing.look import chosen_family
from pcadesk.report.font_notices import lacking

SMALLEST_SIZE = 5.0  # points; journals refuse smaller text

# Journals ask for Arial or Helvetica. DejaVu Sans comes with matplotlib, so it is always there.
_TEXT_FAMILIES = ("Arial", "Helvetica", "Liberation Sans", "Arimo", "DejaVu Sans")
_OTHER_SCRIPTS = (
    *("DejaVu Sans", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Arial Unicode MS"),
    *("Heiti SC", "WenQuanYi Micro Hei", "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans"),
)
_NO_GLYPH = "□"
_tried: set[str] = set()  # the files that were found after matplotlib had made its list

Face = tuple[str, bool, bool]  # a family, and whether it is bold and italic

# Both report to the terminal what is no fault: a font with no bold, a table that is not subset.
for _logger in ("matplotlib.font_manager", "fontTools"):
    logging.getLogger(_logger).setLevel(logging.ERROR)


def printable(text: str) -> str:
    """One line, with a box for each character that no installed font has."""
    text = " ".join(plain(text).split())
    return "".join(letter if family_of(letter) else _NO_GLYPH for letter in text)


def note_lacking(text: str) -> None:
    """Of a text that is being drawn."""
    lacking().letters.update(each for each in "".join(plain(text).split()) if not family_of(each))
    if chosen_family() and _installed(chosen_family())[0].casefold() != chosen_family().casefold():
        lacking().families.add(chosen_family())


def properties_for(text: str, size: float, bold: bool = False, italic: bool = False) -> FontProperties:
    first = _installed(chosen_family())[0]
    families = dict.fromkeys([first, *filter(None, map(family_of, text)), "sans-serif"])
    return _properties(list(families), bold, italic, size)


def width_of(text: str, size: float, bold: bool = False) -> float:
    if is_rich(text):
        return sum(advance(run, bold) for run in runs(text)) * size
    return _width(text, bold, False, chosen_family()) * size


def advance(run: Run, bold: bool) -> float:
    """From its start to that of the next run, at a size of 1. The bars make its spaces count."""
    between, bars = (_width(text, bold, run.italic, chosen_family()) for text in (f"|{run.text}|", "||"))
    return (between - bars) * run.scale


def families() -> list[str]:
    return sorted(_installed(""), key=str.casefold)


def find_new_fonts() -> None:
    """matplotlib lists the fonts when it first runs on a computer, and would never look again."""
    folders = [*font_manager.X11FontDirectories, *font_manager.OSXFontDirectories]
    if sys.platform == "win32":
        folders = [font_manager.win32FontDirectory(), *font_manager.MSUserFontDirectories]
    new = set(font_manager.findSystemFonts(folders)) - _tried - {entry.fname for entry in fontManager.ttflist}
    _tried.update(new)
    for path in sorted(new):
        with suppress(OSError, RuntimeError, ValueError):  # a damaged font, or one of bitmaps
            fontManager.addfont(path)
    for cached in (_installed, _family_of, _path, _width) if new else ():
        cached.cache_clear()


def font_of(size: float, bold: bool = False) -> Font:
    return Font(size, partial(width_of, bold=bold))


def elided(text: str, size: float, room: float, bold: bool = False) -> str:
    return font_of(size, bold).elided(text, room)


def wrapped(text: str, size: float, room: float, bold: bool = False, most: int | None = None) -> list[str]:
    return font_of(size, bold).wrapped(text, room, most)


def family_of(letter: str) -> str:
    """The best installed family that has this letter, or ""."""
    return _family_of(letter, chosen_family())


@cache
def _family_of(letter: str, chosen: str) -> str:
    drawable = letter >= " " and not "\x7f" <= letter <= "\x9f"
    return next((name for name in _installed(chosen) if drawable and _has(name, letter)), "")


def is_true_type(face: Face) -> bool:
    """Whether its outlines are TrueType's, and not PostScript's."""
    from fontTools.ttLib import TTFont

    path = _path(*face)
    with TTFont(path, fontNumber=getattr(path, "face_index", 0), lazy=True) as font:
        return "glyf" in font


def font_face_css(face: Face, letters: Iterable[str]) -> str:
    """An @font-face rule that holds just these letters of the font."""
    from fontTools import subset

    path, packed = _path(*face), io.BytesIO()
    options = subset.Options(font_number=getattr(path, "face_index", 0), flavor="woff", hinting=False)
    with subset.load_font(path, options, dontLoadGlyphNames=True) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=map(ord, letters))
        subsetter.subset(font)
        subset.save_font(font, packed, options)
    source = f"url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})"
    kind = f"font-weight:{700 if face[1] else 400};font-style:{'italic' if face[2] else 'normal'}"
    return f"@font-face{{font-family:'{face[0]}';{kind};src:{source}}}"


def _properties(families: list[str], bold: bool, italic: bool, size: float) -> FontProperties:
    return FontProperties(
        family=families,
        style="italic" if italic else "normal",
        weight="bold" if bold else "normal",
        size=size,
    )


@cache
def _installed(chosen: str) -> tuple[str, ...]:
    """The families in order of preference, the one for ordinary text first."""
    names = {entry.name for entry in fontManager.ttflist}
    wanted = [name for name in names if name.casefold() == chosen.casefold()]
    first = [name for name in (*wanted, *_TEXT_FAMILIES) if name in names][: 1 + len(wanted)]
    others = sorted(names, key=lambda name: ("Sans" not in name, name))
    # The last-resort font has a placeholder for everything, and TeX's put symbols in the places of letters.
    usable = [name for name in others if not name.startswith(("Last Resort", "LastResort", "cm", "."))]
    return tuple(dict.fromkeys([*first, *(name for name in _OTHER_SCRIPTS if name in names), *usable]))


def _has(family: str, letter: str) -> bool:
    try:
        return bool(get_font(_path(family, False, False)).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # a font that is installed and cannot be loaded
        return False


@cache
def _path(family: str, bold: bool, italic: bool) -> str:
    return findfont(_properties([family], bold, italic, 10))


@lru_cache(maxsize=20_000)
def _width(text: str, bold: bool, italic: bool, chosen: str) -> float:
    """At a size of 1. The `chosen` family is part of the cache's key."""
    text = printable(text)
    if not text:
        return 0.0
    return text_to_path.get_text_width_height_descent(text, properties_for(text, 1, bold, italic), False)[0]
