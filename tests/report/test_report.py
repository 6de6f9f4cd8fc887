import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import openpyxl
import pytest

import pcadesk
from pcadesk.base.assets import asset
from pcadesk.base.progress import silent
from pcadesk.data.table import Table
from pcadesk.prepare.treatments import parse_step
from pcadesk.project.changes.assignments import new_project
from pcadesk.project.changes.editing import set_cells
from pcadesk.project.changes.new_samples import with_separate_samples
from pcadesk.project.report import Part
from pcadesk.report.document.blocks import Picture, PrintedTable
from pcadesk.report.document.contents import contents
from pcadesk.report.document.facts import facts
from pcadesk.report.document.grids import grid_of
from pcadesk.report.methods.paragraph import methods
from pcadesk.report.report import write_report
from pcadesk.results.rounding import Rounding
from tests.project.saved.example import example_project
from tests.report.scenes import scene_of, wine_scene

RISKY = ["=1+1", "@x", "<b>", "$a$", "<script>alert(1)</script>", '"><img src=x>']


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data)


def risky_scene():
    values = np.random.default_rng(0).normal(size=(6, 12))
    columns = {"Sample": [f"{RISKY[n % 6]} {n}" for n in range(12)], "<i>": RISKY[:3] * 4}
    return scene_of(
        new_project(Table.of(columns | dict(zip(RISKY, values, strict=True)))), excluded=np.array([4])
    )


def sheets_of(scene, folder):
    write_report(scene, "a", folder / "a.xlsx")
    return openpyxl.load_workbook(folder / "a.xlsx")


def test_the_workbook_holds_the_reference_numbers_exactly_as_fitted(tmp_path):
    book, result = sheets_of(wine_scene(), tmp_path), wine_scene().result
    wanted = ["Scores", "Eigenvalues", "Eigenvectors", "Loadings", "Diagnostics", "Centres and scales"]
    assert {*wanted, "Excluded rows", "Filled cells", "Limits", "Method"} <= set(book.sheetnames)
    assert all(sheet.freeze_panes in ("A2", "B2") and sheet["A1"].font.b for sheet in book)
    assert [list(row[2:]) for row in book["Scores"].values][1:] == result.scores.tolist()
    published = [4.706, 2.497, 1.446, 0.919, 0.853]
    assert [row[1] for row in book["Eigenvalues"].values][1:6] == pytest.approx(published, abs=5e-4)


def test_the_workbook_tells_what_was_done(tmp_path):
    book = sheets_of(scene_of(example_project()), tmp_path)
    assert [(row[0], row[-1]) for row in book["Excluded rows"].values][1:] == [
        ("S11", "excluded"),
        ("S12", "supplementary"),
        ("S21", "excluded"),
    ]
    assert ("S3", "µ-sea", "Fe", 0.025, "non-detect") in book["Filled cells"].values
    assert "varimax" in dict(book["Method"].values)["Methods"]


def test_no_text_becomes_a_formula_in_the_workbook(tmp_path):
    book = sheets_of(risky_scene(), tmp_path)
    assert [row[0] for row in book["Loadings"].values][1:] == RISKY
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_the_web_page_stands_alone_and_keeps_text_as_text(tmp_path):
    write_report(risky_scene(), "</title><b>$fonts", tmp_path / "a.html")
    page = Parsed((tmp_path / "a.html").read_text("utf-8"))
    assert {"svg", "table"} <= page.tags
    assert not page.tags & {"script", "img", "b", "i", "link"}
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert {*RISKY, "</title><b>$fonts", "Methods", "Outliers", "Exclusions"} <= set(page.texts)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_the_pdf_has_every_part_as_text(tmp_path):
    write_report(wine_scene(), "Wine", tmp_path / "a.pdf")
    text = subprocess.run(
        ["pdftotext", "-enc", "UTF-8", tmp_path / "a.pdf", "-"], capture_output=True, check=True
    ).stdout.decode()
    parts = [
        "wine.xlsx",
        "178 samples and 13 variables",
        "PC1 (36.2%)",
        "4.706",
        "Biplot",
        "Influence",
        "W159",
    ]
    assert [part for part in parts if part not in " ".join(text.split())] == []


def test_a_report_s_tables_say_what_they_leave_out():
    values = np.random.default_rng(0).normal(size=(70, 50))
    project = new_project(Table.of_stores([values], [f"item {chr(65 + n)}" for n in range(50)]))
    blocks = contents(scene_of(project, components=12, rotate="promax"), "a", silent).blocks
    grid = next(
        block for block in blocks if isinstance(block, PrintedTable) and block.title == "Rotated loadings"
    )
    assert "The table shows 11 of 14 columns." in grid.note
    assert grid.header[-2:] == ["RC9", "Communality"]


def test_a_report_s_figures_hide_no_group():
    scene = wine_scene()
    scene = scene_of(scene.project.with_settings("overview_1", "scores", hidden=["1:Barolo"], title="Mine"))
    pictures = [block.figure for block in contents(scene, "a", silent).blocks if isinstance(block, Picture)]
    assert not any(entry.hidden for entry in next(each for each in pictures if each.title == "Mine").legend)


@pytest.mark.parametrize("suffix", [".pdf", ".xlsx"])
def test_the_least_table_gives_a_report(tmp_path, suffix):
    write_report(scene_of(new_project(Table.of({"x": [1.5, 4.0]}))), "a", tmp_path / f"a{suffix}")
    assert (tmp_path / f"a{suffix}").read_bytes()[:2] == {".pdf": b"%P", ".xlsx": b"PK"}[suffix]


def test_the_methods_of_a_plain_fit_claim_nothing_else():
    text = methods(wine_scene().result)
    assert "178 samples and 13 variables" in text
    assert "correlation matrix (divisor n−1)" in text
    assert "5 components, the fewest that reach 80% of the variance" in text
    assert not [
        word for word in ("issing", "rotated", "pre-treated", "excluded", "detection") if word in text
    ]


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        (
            {},
            "The table held 29 samples. The analyst excluded 2 samples. We treated 1 sample as supp",
            "fewest",
        ),
        ({}, "(n = 1) were replaced by half the detection limit.", "none was stated"),
        ({"non_detects": "zero"}, "replaced by zero", "half the"),
        ({"non_detects": "missing"}, "limit were treated as missing.", "detection limit (n"),
        ({"missing": "mean"}, "(n = 2; 0.9% of the data) were replaced by the mean", "iterative"),
        ({"missing": "drop"}, "left out 2 samples for having missing values", "imputed"),
        ({"missing_rank": 2}, "iterative PCA with 2 components.", "chosen by cross-validation"),
        ({"scale": "center"}, "not scaled. The components are the eigenvectors of the covariance", "Pareto"),
        ({"convention": "sklearn"}, "divisor n−1, and n for the standard deviations", "unit variance"),
        ({"convention": "spss"}, "Scores were scaled to unit variance", "and n for"),
        ({"rotate": "promax"}, "promax (power 4)", "varimax"),
        ({"components": 1}, "1 component. It explains", "rotated"),
        (
            {"treatments": (parse_step("savgol:window=5,derivative=1"),)},
            "window 5, polynomial order 2, der",
            "Log",
        ),
    ],
)
def test_the_methods_are_true_to_the_settings(settings, said, unsaid):
    text = methods(scene_of(example_project(), **settings).result)
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize("k", [2, 3, 12])
def test_the_methods_name_every_rule_whether_or_not_it_agrees(k):
    text = methods(scene_of(wine_scene().project, components=k, rotate="varimax").result)
    assert f"We retained {k} components. " in text
    assert "3 by Kaiser’s criterion, 2 by the broken-stick model, 3 by parallel analysis and " in text
    assert "(before rotation: PC1 36.2%" in text


def test_the_methods_give_the_rule_that_did_keep_the_components():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, 3)) @ rng.normal(size=(3, 90)) + 0.8 * rng.normal(size=(40, 90))
    text = methods(pcadesk.fit(values))
    assert "We retained 3 components, the number that stands clearly above the noise" in text
    assert "80%" not in text


def test_the_methods_of_a_robust_fit_do_not_claim_the_correlation_matrix():
    text = methods(scene_of(wine_scene().project, method="robust", components=3).result)
    assert text.startswith("Robust principal component analysis (ROBPCA")
    assert "correlation matrix" not in text


def test_the_methods_account_for_every_variable():
    text = methods(scene_of(wine_scene().project, treatments=(parse_step("top:n=4"),)).result)
    assert "178 samples and 4 variables" in text
    assert "Another 9 variables were left out by the pre-treatments." in text


def test_a_page_gives_one_count_of_non_detects():
    project = set_cells([3], [2], "<0.5")(set_cells([8], [4], "<1")(wine_scene().project))
    scene = scene_of(project, excluded=np.array([3]))
    assert "(n = 2, with 1 outside the fit)" in methods(scene.result)
    assert dict(facts(scene.project, scene.result))["Non-detects"] == "Half the limit (2 cells)"
    assert any(str(notice).startswith("2 non-detects") for notice in scene.result.notices)


@pytest.mark.parametrize(
    ("cell", "settings", "said", "unsaid"),
    [
        (">200", {}, "range (n = 1) were replaced by the upper limit.", "Missing"),
        ("TNTC", {}, "the variable’s maximum stood for", "Missing"),
        (">200", {"above_limit": "missing"}, "range were treated as missing. Missing values (n = 1", "upper"),
        ("ND", {}, "Where none was stated", "Missing"),
        ("n.d.", {"nd": "missing"}, "“n.d.” were taken as missing. Missing values (n = 1", "detection"),
        ("n.d.", {"nd": "non_detect"}, "“n.d.” were taken as below the detection limit", "Missing"),
        ("", {"blanks": "absent"}, "Blank cells were taken as below the detection limit", "Missing"),
    ],
)
def test_the_methods_say_what_became_of_a_cell(cell, settings, said, unsaid):
    text = methods(scene_of(set_cells([3], [6], cell)(wine_scene().project), **settings).result)
    assert said in text
    assert unsaid not in text


def test_the_methods_tell_an_undetected_variable_from_an_empty_one():
    project = set_cells(np.arange(178), [6], "<1")(wine_scene().project)
    text = methods(scene_of(project).result)
    assert ("never or hardly ever detected" in text, "mostly empty" in text) == (True, False)


def test_a_report_says_that_the_excluded_samples_are_outliers():
    project = set_cells([3, 8], [2], "1316")(wine_scene().project)
    scene = scene_of(project, excluded=np.array([3, 8]), supplementary=np.array([20]))
    said = "Of the 2 excluded samples, 2 exceeded them. The supplementary sample was within them."
    assert said in methods(scene.result)
    tables = [block for block in contents(scene, "a", silent).blocks if isinstance(block, PrintedTable)]
    listed = next(table for table in tables if table.title == "Samples beyond the limits")
    assert {row[2] for row in listed.rows if "excluded" in row} == {"4", "9"}


def test_only_a_robust_fit_s_report_has_the_outlier_map():
    for method in ("pca", "robust"):
        blocks = contents(scene_of(wine_scene().project, method=method), "a", silent).blocks
        titles = [block.figure.title for block in blocks if isinstance(block, Picture)]
        assert ("Outlier map" in titles) == (method == "robust")


def test_an_outlier_leaves_the_other_rows_their_decimals():
    table = Table.of({"Q": [2652.123, 1.456, 2.5]})
    assert grid_of("", table, np.arange(3)).rows == [["2,652.12"], ["1.46"], ["2.50"]]


def test_a_heading_does_not_decide_how_numbers_are_written():
    table, rows = Table.of({"Fat (%)": [0.0462], "Part": [36.2149]}), np.arange(1)
    assert grid_of("", table, rows, rounding=Rounding(percentages=(1,))).rows == [["0.046", "36.2"]]


def test_the_report_and_the_workbook_judge_the_new_samples(tmp_path):
    project = example_project()
    wanted = scene_of(project).result.project(project.new_samples[0])
    scene = scene_of(with_separate_samples(project, {})[0])
    rows = list(sheets_of(scene, tmp_path)["New samples"].values)
    assert [row[0] for row in rows[1:]] == ["S12", "N1", "N2", "N3", "N4", "N5", "N6"]
    assert [row[rows[0].index("Verdict")] == "fail" for row in rows[2:]] == wanted.outliers.tolist()
    write_report(scene, "a", tmp_path / "a.html")
    assert "Those that fail come first." in (tmp_path / "a.html").read_text("utf-8")


def test_a_small_table_s_report_lists_its_scores_and_two_components_loadings():
    scene = scene_of(new_project(Table.of({"x": [1, 1, 2, 4, 2], "y": [1, 3, 3, 4, 4]})), scale="center")
    blocks = contents(scene, "a", silent).blocks
    scores = next(block for block in blocks if isinstance(block, PrintedTable) and block.title == "Scores")
    assert [row[-1] for row in scores.rows] == ["−2.121", "−0.707", "0.000", "2.121", "0.707"]
    titles = [block.figure.title for block in blocks if isinstance(block, Picture)]
    assert sum("oadings" in title for title in titles) == 2


def test_the_methods_give_the_steps_in_the_order_that_they_took():
    text = methods(scene_of(example_project()).result)
    places = [
        text.index(word) for word in ("detection", "Logarithm", "imputed", "quotient", "Pareto", "varimax")
    ]
    assert places == sorted(places)


def test_powers_of_ten_and_large_whole_numbers_are_typeset():
    table = Table.of({"Small": [3.58e-4, -1.2e-11], "Large": [404316.0, 7060.0], "Year": [1999.0, 2024.0]})
    assert grid_of("", table, np.arange(2)).rows == [
        ["3.58 × 10⁻⁴", "404,316", "1999"],
        ["−1.20 × 10⁻¹¹", "7,060", "2024"],
    ]


def test_the_default_report_has_the_overall_kmo_and_names_the_weak_variables():
    blocks = contents(wine_scene(), "a", silent, [Part("table", "kmo")]).blocks
    # R: psych::KMO(wine) is 0.78 overall, and 0.44 for ash.
    assert [row[:2] for row in blocks[0].rows] == [["All variables", "0.779"]]
    assert "It is below 0.5 for “ash”." in blocks[0].note


def test_a_report_tells_of_each_pre_treatment_once():
    project = new_project(pcadesk.read_table(asset("samples", "serum_peaks.csv")))
    scene = scene_of(project, treatments=tuple(map(parse_step, ["detected", "zeros", "log"])))
    paragraph, notices = contents(
        scene, "a", silent, [Part("passage", "methods"), Part("passage", "notices")]
    ).blocks
    text = " ".join([paragraph.text, *notices.items])
    assert (text.count("5 of 60 variables"), "Another 5" in text) == (1, False)
    assert "They can correct drift" not in text


def test_the_facts_of_an_mca_agree_with_its_methods():
    scene = scene_of(new_project(pcadesk.read_table(asset("samples", "coffee_habits.csv"))))
    found = dict(facts(scene.project, scene.result))
    assert (found["Method"], found["Divisor"]) == ("Multiple correspondence analysis", "n")


def test_small_eigenvalues_do_not_print_as_zeros():
    table = Table.of({"Eigenvalue": [0.0462, 0.0001234], "Loading": [0.0462, -0.5]})
    assert grid_of("", table, np.arange(2)).rows == [["0.04620", "0.046"], ["0.00012", "−0.500"]]
