"""A style holds in another language, and after a plot has been renamed."""

import pytest

from pcadesk.base.translation import Keyword
from pcadesk.cli.console import aligned
from pcadesk.figure.marks import Axis, Figure, LegendEntry
from pcadesk.figure.style.styling import styled
from pcadesk.figure.style.texts import in_language
from pcadesk.figure.style.wording import saved_as
from pcadesk.plots.parts.plot import touched


def word(english, chinese):
    made = Keyword(english)
    made.translated = chinese
    return made


def test_a_style_made_in_english_holds_in_chinese_and_names_from_the_data_stay():
    texts = "Outlier", word("Excluded", "已排除"), word("Alarm", "报警")
    legend = tuple(LegendEntry(text, patch="ink") for text in texts)
    own = in_language(
        Figure(word("Scree plot", "碎石图"), y=Axis(word("Eigenvalue", "特征值")), legend=legend)
    )
    assert (own.title, saved_as(own.title)) == ("碎石图", "Scree plot")
    view = {"title": "Mine", "title_was": "Scree plot", "y_max": 7, "y_of": "Eigenvalue"}
    view |= {"texts": {"Alarm": "Fault"}, "legend_entries": ["Alarm", "Excluded", "Outlier"]}
    figure = touched(styled(own, None, view), view)
    assert (figure.title, figure.y.label, figure.y.range) == ("Mine", "特征值", (0, 7))
    assert [entry.text for entry in figure.legend] == ["Fault", "已排除", "Outlier"]


@pytest.mark.parametrize(
    ("was", "now", "holds"),
    [
        ("Eigenvalue spectrum", "Scree plot", True),
        ("Behind Q: Row 3", "Contributions to Q: Row 3", True),
        ("Behind Q: Row 3", "Contributions to Q: Row 4", False),
        ("Position in the spectrum (nm)", "Wavelength (nm)", True),
        ("Position in the spectrum", "Loading on PC1", False),
    ],
)
def test_an_edit_outlives_the_renaming_of_its_text(was, now, holds):
    assert touched(Figure(now), {"title": "Mine", "title_was": was}).title == ("Mine" if holds else now)


def test_printed_columns_allow_for_wide_characters():
    assert aligned([["特征值", "a"], ["x", "b"]]) == "特征值  a\nx       b"
