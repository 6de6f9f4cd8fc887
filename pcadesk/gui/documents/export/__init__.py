"""Exports from the window: tables, figures, the workbook, the report and a script."""

from pcadesk.base.translation import tr
from pcadesk.gui.app.conditions import has_scores
from pcadesk.gui.app.context import AppContext, Command, has_result, has_selected_rows
from pcadesk.gui.app.monitoring_commands import has_supplementary_rows
from pcadesk.gui.app.report_commands import REASON
from pcadesk.gui.documents.export import panels, pictures, reports, tables


def _has_new_samples(context: AppContext) -> bool:
    return has_scores(context) and has_supplementary_rows(context)


COMMANDS = (
    Command(
        "export_reduced",
        tr("Reduced &Data…"),
        tables.export_reduced,
        has_scores,
        "Ctrl+Shift+E",
        tr("Each row’s scores"),
    ),
    Command("export_workbook", tr("&Workbook of All Results…"), reports.export_workbook, has_result),
    Command(
        "export_report",
        tr("&Report…"),
        reports.export_report,
        has_result,
        tip=tr("For Word or PowerPoint, or as PDF or a web page"),
    ),
    Command(
        "report_contents",
        tr("Report C&ontents…"),
        reports.choose_contents,
        has_result,
        tip=tr("Choose what the report holds"),
    ),
    panels.COMMAND,
    REASON,
    Command("export_selection", tr("Export &Selected Rows…"), tables.export_selection, has_selected_rows),
    Command("export_new_samples", tr("Scores of &New Samples…"), tables.export_new_samples, _has_new_samples),
    Command(
        "export_reconstruction", tr("Re&construction or Residuals…"), tables.export_reconstruction, has_scores
    ),
    pictures.COMMAND,
    Command("export_treated", tr("Pre-treat&ed Data…"), tables.export_treated, has_scores),
    Command("export_data", tr("Data &Table…"), tables.export_data, tip=tr("The table, with your edits")),
    Command(
        "copy_python",
        tr("Copy as &Python"),
        reports.copy_python,
        has_result,
        tip=tr("A script that gives these scores"),
    ),
)
