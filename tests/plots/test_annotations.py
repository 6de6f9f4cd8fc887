"""Annotations name, colour and filter the variables of plots, and go into tables."""

import numpy as np
import pytest

import pcadesk
from pcadesk.data.annotations import annotated
from pcadesk.data.table import Table
from pcadesk.figure.marks import Arrows, Bars, HeatMap, Labels, Points
from pcadesk.plots import PLOTS
from pcadesk.results.variable_labels import variable_labels
from tests.plots.scenes import drawn, marks, scene_of

IDS = [f"FT{number:03}" for number in range(1, 7)]
FACTS = {
    "m/z": [101.5, 250.25, 300.0, 399.5, 650.0, np.nan],
    "Metabolite name": ["Alanine", "Glucose", "Glucose", "Unknown", "PC 34:1", ""],
    "Class": ["acid", "sugar", "sugar", "", "lipid", "lipid"],
}
NAMED = ["Alanine", "Glucose (FT002)", "Glucose (FT003)", "FT004", "PC 34:1", "FT006"]
OF_VARIABLES = [
    "loadings",
    "contributions",
    "cos2",
    "circle",
    "biplot",
    "loadings_map",
    "correlations",
    "t2_drivers",
    "q_drivers",
]


def peaks(facts=FACTS, ids=IDS):
    values = np.random.default_rng(0).normal(size=(6, 20))
    return annotated(
        Table.of({"Diet": ["a", "b"] * 10, **dict(zip(ids, values, strict=True))}), Table.of(facts)
    )


def variables_in(figure):
    """The mark that stands for the variables, their numbers from 0, and their names."""
    mark = next(m for m in figure.marks if isinstance(m, Arrows | Bars | HeatMap) and m.ids)
    names = (
        marks(figure, Labels)[-1].texts if isinstance(mark, Arrows) else [text for _, text in figure.y.ticks]
    )
    return mark, (mark.ids.values - 1).tolist(), list(names)


@pytest.mark.parametrize("plot", OF_VARIABLES)
def test_every_plot_of_variables_names_filters_and_colours_them(plot):
    figure = drawn(plot, peaks(), filter_by="m/z", filter="200..400", colour_by="Class")
    _, variables, names = variables_in(figure)
    assert sorted(variables) == [1, 2, 3]
    assert names == [NAMED[variable] for variable in variables]
    assert "3 of 6 variables" in figure.caption
    key = {entry.text: entry.patch for entry in figure.legend if entry.patch}
    assert set(key) == {"sugar", "(other)"}
    colours = marks(figure, Arrows | Bars)[0].colours
    assert list(colours) == [key["(other)" if variable == 3 else "sugar"] for variable in variables]


@pytest.mark.parametrize(
    ("by", "text", "passing"),
    [
        ("m/z", ">300", [3, 4]),
        ("m/z", "<250,3", [0, 1]),
        (None, "LIP", [4, 5]),
        (None, "<>sugar", [0, 3, 4, 5]),
        (None, "ft001", [0]),
    ],
)
def test_the_filter_has_the_syntax_of_the_tables_own(by, text, passing):
    assert sorted(variables_in(drawn("loadings", peaks(), filter_by=by, filter=text))[1]) == passing


def test_a_filter_that_nothing_passes_says_so():
    assert "No variable passes" in drawn("circle", peaks(), filter="protein").message


def test_loadings_are_plotted_against_a_number_and_coloured_by_one():
    figure = drawn("loadings", peaks(), against="m/z", colour_by="m/z")
    (points,) = marks(figure, Points)
    assert points.x.tolist() == FACTS["m/z"][:5]
    np.testing.assert_allclose(points.y, pcadesk.fit(peaks()).loadings[:5, 0])
    assert figure.colour_bar.range == (101.5, 650)
    assert (np.diff(points.symbol_of) > 0).all()
    assert "1 variable with no m/z" in figure.caption


def test_a_setting_for_an_annotation_that_is_gone_is_passed_over():
    figure = drawn(
        "loadings", peaks({"Class": FACTS["Class"]}), against="m/z", colour_by="m/z", name_by="m/z"
    )
    assert sorted(variables_in(figure)[2]) == IDS


@pytest.mark.parametrize(
    ("ids", "heading", "texts", "is_better"),
    [
        (
            [f"ENSG{n:011}" for n in range(6)],
            "gene_name",
            ["TP53", "EGFR", "MYC", "ACTB", "IL6", "CD4"],
            True,
        ),
        ([f"Q{n}" for n in range(6)], "Description", [f"I like {n}" for n in "abcdef"], True),
        (
            [f"Q{n}" for n in range(6)],
            "Description",
            [f"{n} is a long sentence that {n * 40}" for n in "abcdef"],
            False,
        ),
        (["pH", "Zn", "Cu", "Fe", "NO3", "SO4"], "Name", ["a", "b", "c", "d", "e", "f"], False),
        (IDS, "Name", [f"HMDB000{n}" for n in range(6)], False),
        (["Q9Y6K9", "O9A2B1", "Q3ZBX9", "P0C0S9", "G8JL00", "A0AV96"], "Gene names", list("abcdef"), True),
        (IDS, "Reference file name", list("abcdef"), False),
        (IDS, "Formula", ["CO", "H2O", "NH3", "CH4", "O2", "N2"], False),
    ],
)
def test_an_annotation_names_the_variables_unasked_only_where_it_is_clearly_better(
    ids, heading, texts, is_better
):
    result = pcadesk.fit(peaks({heading: texts}, ids))
    assert variable_labels(result) == (texts if is_better else ids)
    assert (variable_labels(result, heading), variable_labels(result, "none")) == (texts, ids)


def test_tables_by_variable_end_with_the_annotations_of_their_own_rows():
    result = pcadesk.fit(peaks(), components=3, rotate="varimax", roles={"FT002": "supplementary"})
    for name in ("loadings", "rotated", "cos2", "centres", "supplementary"):
        table = pcadesk.result_table(result, name)
        assert table.names[-3:] == tuple(FACTS)
        classes = [FACTS["Class"][IDS.index(variable)] for variable in table.texts(0).tolist()]
        assert table.texts(table.n_columns - 1).tolist() == classes


def test_a_table_without_annotations_is_offered_none_of_their_options():
    project = scene_of({"a": [1, 2, 4], "b": [2, 1, 7]}).project
    offered = [o.name for o in PLOTS["loadings"].options if o.applies(project.table, project.recipe)]
    assert offered == ["component", "intervals", "style", "most"]
