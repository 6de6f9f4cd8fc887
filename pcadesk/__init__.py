"""Principal component analysis, from a spreadsheet to a plot."""

from pcadesk.base.errors import PcadeskError

__all__ = [
    "PcadeskError",
    "Result",
    "Table",
    "add_formula",
    "associations",
    "categories",
    "class_models",
    "classify",
    "clusters",
    "compress",
    "differences",
    "drivers",
    "fit",
    "group_test",
    "levels",
    "load",
    "picture_set",
    "read_table",
    "result_table",
    "retention",
    "sentences",
    "steps",
    "supplementary_arrows",
    "supplementary_columns",
    "verdicts",
    "write_figure",
    "write_picture",
    "write_report",
    "write_table",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pcadesk.api import (
        Result,
        Table,
        add_formula,
        associations,
        categories,
        class_models,
        classify,
        clusters,
        compress,
        differences,
        drivers,
        fit,
        group_test,
        levels,
        load,
        picture_set,
        read_table,
        result_table,
        retention,
        sentences,
        steps,
        supplementary_arrows,
        supplementary_columns,
        verdicts,
        write_figure,
        write_picture,
        write_report,
        write_table,
    )


def __getattr__(name: str) -> object:
    """The names are loaded on first use, so that no module of the package pays for all the others."""
    if name not in __all__:
        raise AttributeError(f"module 'pcadesk' has no attribute {name!r}")
    from pcadesk import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
