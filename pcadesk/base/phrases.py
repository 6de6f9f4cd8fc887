"""The counts and the lists that whole sentences take as fields, or that stand alone as labels."""

from collections.abc import Iterable

from pcadesk.base.translation import tr_as, tr_count


def rows(count: int) -> str:
    return tr_count("{count:,} row", "{count:,} rows", count)


def columns(count: int) -> str:
    return tr_count("{count:,} column", "{count:,} columns", count)


def samples(count: int) -> str:
    return tr_count("{count:,} sample", "{count:,} samples", count)


def variables(count: int) -> str:
    return tr_count("{count:,} variable", "{count:,} variables", count)


def components(count: int) -> str:
    return tr_count("{count:,} component", "{count:,} components", count)


def cells(count: int) -> str:
    return tr_count("{count:,} cell", "{count:,} cells", count)


def with_semicolons(items: Iterable[str]) -> str:
    return tr_as("between items that hold commas", "; ").join(items)
