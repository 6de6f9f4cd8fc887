"""The tables of the categories in the fit."""

from pcadesk.analysis.result import Result
from pcadesk.base.translation import keyword, tr
from pcadesk.data.categorical import Categorical
from pcadesk.data.table import Store, Table
from pcadesk.results.levels import NO_CATEGORIES, column_links, levels
from pcadesk.results.tables.building import kept_columns, table_of
from pcadesk.results.tables.table import ResultTable


def _levels(result: Result) -> Table:
    found = levels(result)
    columns: dict[str, Store] = {
        keyword("Column"): Categorical.of(found.columns),
        keyword("Level"): Categorical.of(found.names),
        keyword("Share (%)"): 100 * found.shares,
    }
    places = kept_columns(result, found.coordinates, lambda name: keyword("{name} coordinate", name=name))
    scores = kept_columns(result, found.scores, lambda name: keyword("{name} mean score", name=name))
    return table_of(columns, [places, scores] if result.fit.is_mca else [scores])


def _links(result: Result) -> Table:
    found = column_links(result)
    measures = Categorical.of("η²" if is_category else "r²" for is_category in found.is_category)
    columns: dict[str, Store] = {keyword("Column"): Categorical.of(found.names), keyword("Measure"): measures}
    return table_of(columns, [kept_columns(result, found.squares)], found.ids)


def _has_categories(result: Result) -> bool:
    return result.leading.categories > 0


LEVELS = ResultTable(
    keyword("Levels"),
    tr(
        "Each level's share of the rows, and their mean score. "
        "MCA's coordinate is that in standard deviations."
    ),
    _levels,
    condition=_has_categories,
    needs=NO_CATEGORIES,
    section=keyword("Variables"),
    percentages=(2,),
    of="rotated",
)
COLUMN_LINKS = ResultTable(
    keyword("Column links"),
    tr("The share of each component that each column accounts for: r² for numbers, and η² for categories."),
    _links,
    "size",
    "columns",
    _has_categories,
    needs=NO_CATEGORIES,
    section=keyword("Variables"),
    of="rotated",
)
