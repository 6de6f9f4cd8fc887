"""The result tables, for the window, the workbook, the report and the command line."""

from pcadesk.results.tables import cells, components, outside, rows, variables
from pcadesk.results.tables.table import ResultTable

__all__ = ["TABLES", "ResultTable"]

# By the id that projects and scripts use, as the window lists them.
TABLES: dict[str, ResultTable] = {
    "eigenvalues": components.EIGENVALUES,
    "components": components.COMPONENTS,
    "eigenvectors": variables.EIGENVECTORS,
    "loadings": variables.LOADINGS,
    "rotated": variables.ROTATED,
    "component_correlations": components.COMPONENT_CORRELATIONS,
    "correlations": variables.CORRELATIONS,
    "contributions": variables.CONTRIBUTIONS,
    "cos2": variables.COS2,
    "scores": rows.SCORES,
    "diagnostics": rows.DIAGNOSTICS,
    "row_contributions": rows.ROW_CONTRIBUTIONS,
    "row_cos2": rows.ROW_COS2,
    "centres": variables.CENTRES,
    "supplementary": outside.SUPPLEMENTARY,
    "categories": outside.CATEGORIES,
    "filled": cells.FILLED,
    "excluded": rows.EXCLUDED,
    "reconstruction": cells.RECONSTRUCTION,
    "residuals": cells.RESIDUALS,
}
