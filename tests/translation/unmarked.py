"""Finds text in the source that reads like a message and is not marked for translation."""

import ast
import re
import sys
from pathlib import Path

from tests.translation.catalogues import MARKERS, SOURCE

# A capitalised word, or several words of prose. Ids, keys and patterns are seldom either.
_PROSE = re.compile(
    r"^[&“ ]*[A-Z]&?[a-z&]{2,}(?:[ .,:…?']|$)|[a-z]{2,},? (?:[a-z“{]+ )*[a-z]{2,}|[}”] [a-z]{2,}"
)
_PATTERN = re.compile(r"\(\?|\\[bdsw]|\w\|\w|\[a-z|[a-z-]+: [^ ]+;")
# Tags of HTML, a rule of a style sheet, or a list of ids.
_MARKUP = re.compile(r"<[a-z]+[ >]|\{ [a-z-]+: |^border-|^(?=.*(_|(^| )- ))[a-z_{} -]+$")
# Calls whose texts no user reads.
_INTERNAL = {"compile", "get", "split", "TypeVar", "getattr", "hasattr", "setattr", "isinstance"}
_INTERNAL |= {"AssertionError", "AttributeError", "NotImplementedError", "RuntimeError", "ValueError"}
EXEMPT = "# not shown"  # on the first line of a statement, or on the text's own line
EXEMPT_FILE = "# Nothing here is shown."


def unmarked(path):
    source = path.read_text(encoding="utf-8")
    lines = source.splitlines()
    if EXEMPT_FILE in lines:
        return []
    return [(node.lineno, text) for node, text in _texts(ast.parse(source), lines) if _is_prose(text)]


def _is_prose(text):
    return _PROSE.search(text) and not (_PATTERN.search(text) or _MARKUP.search(text))


def _texts(node, lines):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or EXEMPT in lines[getattr(node, "lineno", 1) - 1] or _is_names(node):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node, node.value
    elif isinstance(node, ast.JoinedStr):
        yield node, "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    for child in _children(node):
        yield from _texts(child, lines)


def _is_names(node):
    return isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__"


def _children(node):
    skipped = [getattr(node, name, None) for name in ("annotation", "returns")]
    if isinstance(node, ast.JoinedStr):
        skipped += [part for part in node.values if isinstance(part, ast.Constant)]
    elif isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if name in MARKERS:  # only a plain literal can be extracted
            skipped += [argument for argument in node.args if isinstance(argument, ast.Constant)]
        elif name in _INTERNAL:
            skipped += node.args[:1]
    return [child for child in ast.iter_child_nodes(node) if not any(child is each for each in skipped)]


def everywhere(places=(SOURCE,)):
    paths = [path for place in places for path in (sorted(place.rglob("*.py")) or [place])]
    return [f"{path}:{line}: {text[:90]!r}" for path in paths for line, text in unmarked(path)]


if __name__ == "__main__":
    print("\n".join(everywhere([*map(Path, sys.argv[1:])] or [SOURCE])))
