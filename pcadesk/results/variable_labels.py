"""What variables are called in plots and sentences: by their columns' names, or by an annotation."""

import re
from collections import Counter
from statistics import median

import numpy as np

from pcadesk.analysis.result import Result
from pcadesk.base.labels import told_apart
from pcadesk.base.words import shortened
from pcadesk.data.annotations import annotations_of
from pcadesk.data.table import Table

# The headings of annotations that may hold a better name than an id, the best first.
_NAME_HEADINGS = (
    re.compile(r"(?i)symbol|(gene|metabolite|compound|lipid)[ _.]?names?|^genes?$|基因名"),
    re.compile(r"(?i)names?\b|^(metabolite|compound|lipid|species|genus)s?$|identity|名称"),
    re.compile(r"(?i)description|label|title|question"),
)
_NAME_OF_OTHER = re.compile(r"(?i)file|adduct|sample|chrom|contig|database|library|method")
_NO_NAME = re.compile(r"(?i)|unknown|unidentified|null|none|n/?a|nan|-+|\.")
_ID = re.compile(r"\d{4}|[A-Z]\d[A-Z\d]{3}\d|^[\d\W]+$")  # ENSG00000141510, Q9Y6K9, 17
_LONGEST_NAME = 48  # characters of a typical one
_JUDGED = 500  # names


def variable_annotations(result: Result) -> Table:
    """One row for each variable."""
    return result.cache.get("annotations", lambda: annotations_of(result.table, result.variable_columns))


def variable_labels(result: Result, annotation: str = "auto") -> list[str]:
    """A reversed variable is marked, since the sign of its loading would otherwise mislead."""
    labels = _annotated(result, annotation)
    if not len(result.recipe.reverse):
        return labels
    return [f"{text} (R)" if scale < 0 else text for text, scale in zip(labels, result.scale, strict=True)]


def _annotated(result: Result, annotation: str) -> list[str]:
    """A variable that lacks the annotation keeps its name, and one that shares it has its name added."""
    known = variable_annotations(result)
    if annotation == "none" or not known.n_columns:
        return result.variable_names

    def find() -> list[str]:
        names = result.variable_names
        column = known.names.index(annotation) if annotation in known.names else naming_annotation(result)
        return names if column is None else _labels(_texts(known, column), names)

    return result.cache.get(("variable labels", annotation), find)


def _labels(texts: list[str], names: list[str]) -> list[str]:
    uses = Counter(texts)
    return [
        name if not text else text if uses[text] == 1 else f"{text} ({name})"
        for text, name in zip(texts, names, strict=True)
    ]


def _texts(known: Table, column: int) -> list[str]:
    if known.is_number[column]:
        return ["" if value != value else f"{value:.10g}" for value in known.numbers(column).tolist()]
    return ["" if _NO_NAME.fullmatch(text.strip()) else text for text in known.texts(column).tolist()]


def naming_annotation(result: Result) -> int | None:
    """The place of the annotation that names the variables by default, where the columns have only ids."""
    known = variable_annotations(result)
    if not known.n_columns or not _are_ids(result.variable_names):
        return None
    columns = [
        c for c in np.flatnonzero(~known.is_number).tolist() if not _NAME_OF_OTHER.search(known.names[c])
    ]
    named = (column for words in _NAME_HEADINGS for column in columns if words.search(known.names[column]))
    return next((column for column in named if _are_names(_texts(known, column))), None)


def _are_ids(names: list[str]) -> bool:
    """Whether most are long numbers, or a few stems with running numbers: FT001, Q1_2."""
    names = names[:: len(names) // _JUDGED + 1]
    stems = Counter(re.sub(r"[\d_.]+", "", name) for name in names if re.search(r"\d", name))
    numbered = sum(count for count in stems.values() if count >= max(2, len(names) / 20))
    return max(numbered, sum(bool(_ID.search(name)) for name in names)) >= 0.7 * len(names)


def _are_names(texts: list[str]) -> bool:
    """Whether they are short, are no ids themselves, and tell the variables apart on an axis."""
    texts = list(filter(None, texts))
    texts = told_apart(texts[:: len(texts) // _JUDGED + 1], 30)
    if not texts or median(map(len, texts)) > _LONGEST_NAME:
        return False
    are_ids = sum(bool(_ID.search(text)) for text in texts) >= len(texts) / 2
    distinct = len({shortened(text, 30) for text in texts})  # a compound may give several peaks
    return not are_ids and distinct >= max(0.3 * len(texts), 0.9 * len(set(texts)))
