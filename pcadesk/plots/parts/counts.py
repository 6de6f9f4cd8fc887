"""Counts that are part of a figure's titles."""

from pcadesk.base.translation import Keyword, keyword


def components(count: int) -> Keyword:
    return keyword("1 component") if count == 1 else keyword("{count:,} components", count=count)


def from_pcs(count: int) -> Keyword:
    return keyword("From 1 PC") if count == 1 else keyword("From {count:,} PCs", count=count)


def by_chance(expected: float) -> str:
    return f"{expected:.1f}" if expected < 10 else f"{expected:,.0f}"
