"""Columns that say how well another is known: its uncertainty, its interval, its readings or its source."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from pcadesk.data.guessing.vocabulary import is_analyte, statistics_named, tokens, without_error
from pcadesk.data.table import Table

_ROWS = 50  # that are compared
_READINGS = re.compile(
    r"(?:n|no|num|number|total)(?: of)? (?:meas\w*|obs|observations|analyses|readings|replicates|reps|spots"
    r"|subsamples|transects|quadrats)\b.*|(?:\w+ )?sample ?size|repeats"
)
# In English, Spanish, French and Portuguese.
_ERROR = re.compile(
    r"\b(?:standard (?:error|deviation)|std ?(?:dev|err)?|rel err|error|err|sigma|uncert\w*"
    r"|s[de]|e[es]|d[ep])(?: of)?\b"
)
_ERROR_PREFIXES = ("e", "er", "err", "sig", "sd", "se")
_INTERVAL = r"(?:\d+|ci|cl|conf\w*|bound|limit|whisker|hpd|pi)"
_LOWER, _UPPER = (
    re.compile(rf"(?:\w+ )*?(?:{_INTERVAL} ?(?:{end})|(?:{end}) ?{_INTERVAL}+|{bare})(?: \w+)*")
    for end, bare in (("lower|low|lo|l", "lower$|lwr"), ("upper|up|high|hi|u", "upper$|upr"))
)


def uncertainties(table: Table, columns: list[int]) -> list[int]:
    """`Fe Error` beside `Fe` or `Fe mean`, and `Zn 2SE` after `Zn (ppm)`.

    Among further statistics of one thing, such as its extremes, a deviation is a feature.
    """

    def follows(column: int) -> bool:
        subject, before = without_error(table.names[column]), table.names[column - 1]
        is_about = subject is not None and tokens(before)[: len(subject)] == subject
        is_value = is_analyte(before) or (without_error(before) is None and not statistics_named(before))
        return is_about and is_value  # `Se` is selenium

    names = {tokens(table.names[column]) for column in columns}
    forms = Counter(name[:-1] for name in names)
    names |= {name[:-1] for name in names if forms[name[:-1]] == 2 and name[-1:] in (("mean",), ("avg",))}
    found = [
        column
        for column in columns
        if (column and table.is_number[column - 1] and follows(column))
        or (without_error(table.names[column]) or None) in names
    ]
    texts = {column: " ".join(tokens(table.names[column])) for column in columns}
    found += [column for column in _errors_named_after(table, texts) if column not in found]
    # Tables of isotope ratios give the correlation of two errors after them.
    found += [c for c in columns if c - 1 in found and tokens(table.names[c]) in (("ρ",), ("rho",))]
    return (found if len(found) > 1 else []) + _bounds(table, texts)


def _errors_named_after(table: Table, texts: dict[int, str]) -> list[int]:
    """`eFlux` and `Sigma (of T)`, where `Flux` and `T` are columns too. `ecig` beside `cig` is a count."""
    names = {text.replace(" ", "") for text in texts.values()}

    def is_error(text: str) -> bool:
        bare = text.replace(" ", "")
        subjects = {_ERROR.sub("", text).replace(" ", "")}
        subjects |= {bare.removeprefix(prefix) for prefix in _ERROR_PREFIXES if len(bare) > len(prefix) + 1}
        return not names.isdisjoint(subjects - {bare})

    named = ((column, table.numbers(column)[:_ROWS]) for column, text in texts.items() if is_error(text))
    return [column for column, own in named if np.any(own % 1 > 0) and not np.any(own < 0)]


def _bounds(table: Table, texts: dict[int, str]) -> list[int]:
    """`ci_low` and `ci_up` side by side, where a column just before them lies between the two."""

    def enclose(low: int, high: int) -> bool:
        if not (_LOWER.fullmatch(texts[low]) and _UPPER.fullmatch(texts[high])):
            return False
        lowest, highest = table.numbers(low)[:_ROWS], table.numbers(high)[:_ROWS]
        before = (table.numbers(c)[:_ROWS] for c in range(min(low, high))[-3:] if table.is_number[c])
        return any(np.mean((lowest <= own) & (own <= highest)) > 0.9 for own in before)

    return [column for pair in pairwise(texts) if enclose(*pair) or enclose(*pair[::-1]) for column in pair]


def replicate_counts(table: Table, columns: list[int]) -> list[int]:
    """How many readings lie behind a mean: `N_meas`, `COUNTTEMP` after `TEMP`, or `Fe_n` beside `Fe_mean`."""

    def counts(column: int) -> bool:
        own, before = ("".join(tokens(table.names[at])) for at in (column, column - 1))
        follows = own in (form for word in ("count", "n") for form in (word + before, before + word))
        words = tokens(table.names[column])
        is_of_mean = words[-1:] == ("n",) and (*words[:-1], "mean") in names
        if not ((follows and len(before) > 2) or is_of_mean or _READINGS.fullmatch(" ".join(words))):
            return False
        values = table.numbers(column)[:_ROWS]
        return bool(np.any(values > 0) and not np.any(values % 1 > 0))

    names = {tokens(table.names[column]) for column in columns}
    return [column for column in columns if column and counts(column)] if len(columns) > 5 else []


def companions(table: Table, columns: list[int]) -> list[int]:
    """One name, such as `source` or `limit`, that comes again after each of many named measurements."""
    bases = {column: re.sub(r" \(\d+\)$", "", table.names[column]) for column in columns}
    counts = Counter(bases.values())
    singles = sum(count == 1 for count in counts.values())
    follows_single = Counter(bases[c] for before, c in pairwise(columns) if counts[bases[before]] == 1)
    repeated = {base for base, count in follows_single.items() if count >= max(3, singles / 2)}
    return [column for column in columns if bases[column] in repeated]
