"""The report's section on the new samples."""

from collections.abc import Iterator

import numpy as np

from pcadesk.data.table import Table
from pcadesk.plots import figure_for
from pcadesk.plots.parts.plot import Scene
from pcadesk.report.blocks import Block, Paragraph, Picture, PrintedTable
from pcadesk.report.grids import grid_of
from pcadesk.report.verdict_sheet import TITLE, VERDICT, class_sheet, verdict_sheet

_MOST_ROWS = 200


def new_samples_section(scene: Scene) -> Iterator[Block]:
    project, result = scene.project, scene.result
    sheet = class_sheet(project, result, scene.progress) or verdict_sheet(project, result, {})
    yield Paragraph(f"{sheet.headline} {sheet.caption}")
    yield _failures_first(sheet.table)
    if not (figure := figure_for("control", scene, zoom=None, hidden=None)).message:
        yield Picture(figure, 100)


def _failures_first(table: Table) -> PrintedTable:
    passes = table.texts(table.names.index(VERDICT)).codes == 0
    rows, texts = np.argsort(passes, kind="stable"), int(np.count_nonzero(~table.is_number))
    return grid_of(TITLE, table, rows, "Those that fail come first.", _MOST_ROWS, last_texts=texts - 1)
