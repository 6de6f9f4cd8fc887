"""Finds the cells whose meaning only the user can tell: `n.d.`, and blanks that follow a group."""

import numpy as np

from pcadesk.base.arrays import Floats, Ints
from pcadesk.data.categorical import Kind
from pcadesk.data.guessing.vocabulary import names_substance, tokens, words_of
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.linalg.matrix import drawn
from pcadesk.notices import Notice
from pcadesk.prepare.censoring import blank_cells, stated_limits
from pcadesk.prepare.learning import Learner
from pcadesk.prepare.problems import about_columns

_LEAST_ROWS, _MOST_GROUPS = 3, 100  # of a group that is looked at, and of groups in a column
_CONTRAST = 0.75  # between the shares of blanks in the emptiest and the fullest group
_CHANCE = 0.005  # at most, that blanks placed at random would follow the groups in so many columns
_HIGHEST_RATING = 10
_DRAWS = 2000
_NEVER_ABSENT = words_of(  # not shown
    """age weight height length width diameter bmi ph temperature pressure ash fat moisture sio2 al2o3
    cholesterol triglycerides"""
)
# Each of these measures what it chooses, so blanks that follow them were not measured.
_SOURCES = words_of(  # not shown
    "year reference references citation source study author lab laboratory method replicate wave"
)
_MANY_PEAKS, _MOST_COLUMNS = 20, 200  # columns; and those that are looked at


def nd_question(learner: Learner) -> Notice | None:
    """Beside `<0.05`, `n.d.` is one more non-detect. In any other column it may mean "not determined"."""
    table, recipe = learner.table, learner.recipe
    if recipe.nd or recipe.non_detects == "missing":
        return None
    cells, below = (stated_limits(table, learner.columns, kind) for kind in (Kind.AMBIGUOUS, Kind.BELOW))
    places = cells.columns[~np.isin(cells.columns, below.columns)]
    if not len(places):
        return None
    columns = learner.columns[np.unique(places)]
    words = {"text": table.cell_text_of(columns[0]).of_kind(Kind.AMBIGUOUS).texts[0], "cells": len(places)}
    return Notice("nd_question", about_columns(table, columns) | words)


def blanks_question(learner: Learner) -> Notice | None:
    """A peak that was not found leaves a blank, and it does so in the groups that lack the compound."""
    table, recipe = learner.table, learner.recipe
    groups_of = recipe.roles.columns(table, Role.GROUP).tolist()
    groupings = [column for column in groups_of if _SOURCES.isdisjoint(tokens(table.names[column]))]
    if recipe.blanks or recipe.missing != "iterative" or recipe.non_detects == "missing" or not groupings:
        return None
    if table.value_labels:  # a survey's blanks are questions that were skipped
        return None
    blank = blank_cells(table, learner.columns)
    blank = blank[learner.active[blank.rows]]
    for grouping in groupings if len(blank) and _are_all_positive(table, learner.columns) else ():
        groups = table.texts(grouping)
        sizes = np.bincount(groups.codes[learner.active], minlength=len(groups.levels))
        levels = np.flatnonzero(sizes >= _LEAST_ROWS)
        if not 2 <= len(levels) <= _MOST_GROUPS:
            continue
        group_of, width = groups.codes[blank.rows], len(learner.columns)
        counts = np.array([np.bincount(blank.columns[group_of == at], minlength=width) for at in levels])
        places = _following(counts.T, sizes[levels])
        if not _could_be_peaks(table, learner.columns, counts[:, places] / sizes[levels, None]):
            continue
        following = learner.columns[places]
        if any(_is_never_absent(table.names[column]) for column in following[:_MOST_COLUMNS].tolist()):
            continue
        mostly_filled = 3 * len(blank) < width * int(learner.active.sum())
        if amounts := [at for at in following.tolist() if _could_be_absent(table.numbers(at), mostly_filled)]:
            where = about_columns(table, np.array(amounts))
            return Notice("blanks_question", where | {"grouping": table.names[grouping]})
    return None


def _are_all_positive(table: Table, columns: Ints) -> bool:
    """A table that writes its zeros out has another meaning for its blanks."""
    looked_at = drawn(columns, _MOST_COLUMNS).tolist()
    return sum(bool(np.any(table.numbers(column) <= 0)) for column in looked_at) <= len(looked_at) // 50


def _could_be_peaks(table: Table, columns: Ints, blank_shares: Floats) -> bool:
    """Peaks are many, or are named as substances, or else each of two groups has one that the other lacks.

    Elsewhere such blanks are measurements that were not taken. `blank_shares` is by group and column.
    """
    if len(columns) >= _MANY_PEAKS:
        return True
    lacks_more = (blank_shares[:, None] - blank_shares >= _CONTRAST).any(axis=2)
    named = sum(names_substance(table.names[column]) for column in columns.tolist())
    return 3 * named >= len(columns) or bool((lacks_more & lacks_more.T).any())


def _is_never_absent(name: str) -> bool:
    """Where such a column is blank for a group, its measurements were not taken."""
    return not _NEVER_ABSENT.isdisjoint(tokens(name))


def _could_be_absent(values: Floats, mostly_filled: bool) -> bool:
    """Not where zeros are written out or values are negative, nor in a question that some were not asked.

    The cover of a species is a small whole number too, but a table of those is mostly blank.
    """
    known = values[~np.isnan(values)]
    is_rating = mostly_filled and (known <= _HIGHEST_RATING).all() and (known == np.rint(known)).all()
    return bool((known > 0).all() and not is_rating)


def _following(counts: Ints, sizes: Ints) -> Ints:
    """The columns whose blanks follow the groups, if chance gives fewer. `counts` is by group."""
    found = np.flatnonzero(_contrasts(counts, sizes) >= _CONTRAST)
    if not len(found):
        return found
    from scipy.special import gammainc

    random, expected = np.random.default_rng(0), 0.0
    for blanks, columns in zip(*np.unique(counts.sum(axis=1), return_counts=True), strict=True):
        scattered = random.multivariate_hypergeometric(sizes, blanks, _DRAWS)
        expected += columns * np.mean(_contrasts(scattered, sizes) >= _CONTRAST)
    return found if gammainc(len(found), expected) <= _CHANCE else found[:0]  # the upper tail of a Poisson


def _contrasts(counts: Ints, sizes: Ints) -> Floats:
    return np.ptp(counts / sizes, axis=1)
