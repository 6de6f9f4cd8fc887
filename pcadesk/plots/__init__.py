"""Plots, each a function from a Result to a Figure."""

from pcadesk.figure.marks import Figure
from pcadesk.plots import (
    arrows,
    control,
    curves,
    directions,
    drivers,
    heat_maps,
    influence,
    levels,
    loadings,
    outlier_map,
    pairs,
    pie,
    ranking,
    reconstruction,
    retention,
    scores,
    scores3d,
    sequence,
    spectrum,
    validation,
    variable,
)
from pcadesk.plots.groups import dendrogram
from pcadesk.plots.parts.plot import Scene, touched
from pcadesk.plots.pictures import compressed, images
from pcadesk.project.panel import changed

# As the menu lists them.
FAMILIES = (
    (scores.PLOT, arrows.BIPLOT, pairs.PLOT, scores3d.PLOT, sequence.PLOT),
    (spectrum.PLOT, pie.PLOT, retention.PLOT, validation.PLOT),
    (loadings.LOADINGS, arrows.CIRCLE, loadings.CONTRIBUTIONS, loadings.COS2, levels.MAP, levels.LINKS),
    (ranking.RANKING, ranking.WEIGHTS),
    (heat_maps.LOADINGS, heat_maps.CORRELATIONS),
    (heat_maps.ASSOCIATIONS, dendrogram.PLOT),
    (influence.PLOT, outlier_map.PLOT, drivers.T2, drivers.Q, drivers.SEPARATION),
    (control.PLOT, drivers.LEADING, variable.PLOT),
    (curves.PLOT, reconstruction.PLOT, directions.PLOT),
    (images.IMAGES, images.REBUILT, compressed.PLOT),
)
PLOTS = {plot.id: plot for family in FAMILIES for plot in family}


def figure_for(plot_id: str, scene: Scene, /, **changes: object) -> Figure:
    """The plot as the user styled it, with its zoom, dragged labels and titles, apart from `changes`."""
    view = changed(scene.project.styled(plot_id), changes)
    return touched(PLOTS[plot_id].figure(scene, view), view)
