"""Survey tools that write more than one row of header."""

from pcadesk.formats.exports.export import Export

EXPORTS = (  # not shown: the cells are as the programs write them
    Export("Qualtrics", (("StartDate", "EndDate", "Progress"),), samples_in_columns=False),
    Export(
        "SurveyMonkey",
        (("Response", "Response"), ("Response", "Open-Ended Response"), ("Open-Ended Response",) * 2),
        line=2,
        samples_in_columns=False,
        placeholders=("Response", "Open-Ended Response"),
    ),
)
