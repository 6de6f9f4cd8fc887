"""The result tables, for the window, the workbook, the report and the command line."""

from pcadesk.results.tables import (
    cells,
    components,
    composite,
    levels,
    outside,
    rows,
    scales,
    spss,
    variables,
)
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
    "levels": levels.LEVELS,
    "column_links": levels.COLUMN_LINKS,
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
    "correlation_matrix": spss.CORRELATION_MATRIX,
    "kmo": spss.KMO,
    "communalities": spss.COMMUNALITIES,
    "total_variance": spss.TOTAL_VARIANCE,
    "component_matrix": spss.COMPONENT_MATRIX,
    "rotated_component_matrix": spss.ROTATED_COMPONENT_MATRIX,
    "transformation": spss.TRANSFORMATION,
    "pattern": spss.PATTERN,
    "structure": spss.STRUCTURE,
    "score_coefficients": spss.SCORE_COEFFICIENTS,
    "composite": composite.SCORES,
    "indicator_weights": composite.WEIGHTS,
    "reliability": scales.RELIABILITY,
    "items": scales.ITEMS,
    "scale_scores": scales.SCORES,
}
