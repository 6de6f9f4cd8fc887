"""Rows, columns and sheets around a table that are no part of it."""

import zipfile

import numpy as np
import openpyxl
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.formats.read import read_table
from tests.formats.reading import columns, notice_ids, numbers, read

VALUES = np.random.default_rng(5).uniform(1, 9, (30, 6)).round(2)


def lines(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


def test_numbers_above_the_names_need_not_be_in_order():
    head = [["", 1, 2, 3, 4, 5, 9], ["Trap", *"ABCDEF"]]
    table = read(lines(head + [[at + 1, *row] for at, row in enumerate(VALUES)]))
    assert table.names == ("Trap", *"ABCDEF")
    assert table.n_rows == 30


def test_counts_of_the_answers_under_a_survey_are_no_respondents():
    scale = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
    answers = VALUES.astype(int) % 5
    tallies = [np.sum(answers == answer, axis=0) for answer in range(5)]
    table = read(lines([[f"Q{n}" for n in range(1, 7)], *scale[answers], [], *tallies]))
    assert np.array_equal(numbers(table), answers + 1)
    assert "summary_rows" in notice_ids(table)


def test_a_second_table_may_have_one_column_of_numbers():
    first = [["Region", *"ABCDEF"], *([f"R{at}", *row] for at, row in enumerate(VALUES))]
    second = [[], ["Region", "People"], *([f"R{at}", 900 + at] for at in range(5, 25))]
    assert np.array_equal(numbers(read(lines(first + second))), VALUES)


def test_the_totals_of_classes_under_a_gap_are_left_out():
    body = [["Lot", *"ABCDEF"], *([f"L{at}", *row] for at, row in enumerate(VALUES))]
    totals = [[f"Total of {name}", *VALUES[at::3].sum(axis=0)] for at, name in enumerate(["red", "white"])]
    assert np.array_equal(numbers(read(lines([*body, [], *totals]))), VALUES)


@pytest.mark.parametrize(
    ("corner", "size", "rows"), [("Unit", 90_000, 27), ("Region", 900, 27), ("Team", 900, 30)]
)
def test_a_national_row_in_each_year_is_left_out(corner, size, rows):
    places = ["National", *(f"Shire {letter}" for letter in "abcdefghi")] * 3
    body = [
        [place, 2001 + at // 10, size if place == "National" else 800 + at * 7 % 150, *row]
        for at, (place, row) in enumerate(zip(places, VALUES, strict=True))
    ]
    assert read(lines([[corner, "Year", "People", *"ABCDEF"], *body])).n_rows == rows


def genes(*head):
    levels = np.random.default_rng(1).lognormal(6, 2, (60, 1))
    values = levels * np.random.default_rng(2).uniform(0.8, 1.2, (60, len(head[-1])))
    rows = [[f"ENSG{at:011}", *row] for at, row in enumerate(values.round(2))]
    return read(lines([*(["", *row] for row in head[:-1]), ["Gene", *head[-1]], *rows]))


def test_one_block_is_read_of_those_that_name_the_same_samples():
    samples = ["wt_1", "wt_2", "ko_1", "ko_2"]
    table = genes([f"{kind}_{sample}" for kind in ("Total", "Unique", "Corrected") for sample in samples])
    assert columns(table)["Sample"] == [f"Total_{sample}" for sample in samples]
    assert genes(["Raw", "", "", "", "Relative", "", "", ""], samples * 2).n_rows == 4
    assert genes(["Leaf", "", "", "", "Root", "", "", ""], samples * 2).n_rows == 8


def test_noisy_spectra_with_no_names_are_known_by_their_peaks():
    random, axis = np.random.default_rng(4), np.arange(800)[:, None]
    peaks = sum(random.uniform(2, 3, 12) * np.exp(-(((axis - at) / 6) ** 2)) for at in (150, 420, 610))
    assert numbers(read(lines(peaks + random.normal(0, 0.15, peaks.shape)))).shape == (12, 800)
    assert numbers(read(lines(random.normal(size=(800, 1)) + random.normal(0, 0.2, (800, 12))))).shape == (
        800,
        12,
    )


def workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in [list("ABCDEF"), *rows.tolist()]:
            sheet.append(row)
    book.save(path)
    return path


def test_a_first_sheet_of_a_few_rows_gives_way_to_a_far_longer_one(tmp_path):
    assert read_table(workbook(tmp_path / "a.xlsx", Pilot=VALUES[:4], Main=VALUES)).n_rows == 30
    assert read_table(workbook(tmp_path / "b.xlsx", Data=VALUES[:4], Working=VALUES[:9])).n_rows == 4


def test_a_workbook_opens_that_sharepoint_has_edited_in_place(tmp_path):
    path = workbook(tmp_path / "shared.xlsx", Data=VALUES)
    with zipfile.ZipFile(path) as archive:
        time = archive.getinfo("xl/workbook.xml").header_offset + 10
    data = bytearray(path.read_bytes())
    data[time] ^= 1
    path.write_bytes(data)
    assert np.array_equal(numbers(read_table(path)), VALUES)


@pytest.mark.parametrize(
    ("leading", "wanted", "other"),
    [
        (["Accession", "# PSMs"], "Abundances (Normalized): F{}: Sample", "Abundance: F{}: Sample"),
        (["Name", "Calc. MW", "RT [min]"], "Norm. Area: s{}.raw", "Gap Status: s{}.raw"),
        (["LipidMolec", "Class"], "MainArea[s{}]", "APValue[s{}]"),
        (["PG.ProteinGroups"], "[{}] run.raw.PG.Quantity", "[{}] run.raw.PG.Qvalue"),
    ],
)
def test_a_known_program_gives_its_block_of_abundances(leading, wanted, other):
    names = [*leading, *(pattern.format(at) for pattern in (other, wanted) for at in (1, 2, 3))]
    rows = [[f"Item {at}", *[at + 0.5] * (len(leading) - 1), *row] for at, row in enumerate(VALUES)]
    assert np.array_equal(numbers(read(lines([names, *rows]))), VALUES[:, 3:].T)


@pytest.mark.parametrize("whole", ["Total nacional", "Brasil"])
def test_a_country_of_means_above_its_parts_is_left_out(whole):
    rows = [[f"Lugar {chr(97 + at)}", *row] for at, row in enumerate(VALUES[:20])]
    text = lines([["CCAA", *"ABCDEF"], [whole, *(VALUES[:20].mean(axis=0) + 1.5).round(2)], *rows])
    assert np.array_equal(numbers(read(text)), VALUES[:20])


def test_derivative_spectra_beside_a_bare_axis_are_in_columns():
    axis = np.arange(850.4, 1600, 1.93)[:, None]
    curves = np.sin(axis / np.random.default_rng(0).uniform(9, 30, 40)) / 1000
    assert numbers(read(lines(np.hstack([axis, curves])))).shape == (40, len(axis))


def test_the_steps_of_a_detector_may_narrow():
    pixels = np.arange(400)
    axis, noise = 180 + 0.21 * pixels - 5e-5 * pixels**2, np.random.default_rng(0).random((400, 5))
    assert numbers(read(lines([["wl", *"abcde"], *np.column_stack([axis, noise])]))).shape == (5, 400)


def test_calculations_under_the_table_are_left_out_but_labelled_rows_stay():
    body = [["Region", *"ABCDEF"], *([f"R{at}", *row] for at, row in enumerate(VALUES[:12]))]
    for label, count in (("", 12), ("Q", 24)):
        below = [[label and f"Q{at}", *(row / 9).round(3)] for at, row in enumerate(VALUES[:12])]
        assert read(lines([*body, [], *below])).n_rows == count


def test_an_average_without_a_rank_after_each_season_is_left_out():
    rows = [[at % 10 + 1, f"Club {chr(97 + at % 10)}", *row] for at, row in enumerate(VALUES)]
    average = ["", "League Average", *[5] * 6]
    text = lines([["Rk", "Team", *"ABCDEF"], *rows[:10], average, *rows[10:20], average, *rows[20:], average])
    assert np.array_equal(numbers(read(text))[:, 1:], VALUES)


def test_empty_plots_at_the_foot_stay_though_their_codes_hold_se():
    cover = np.where(np.random.default_rng(3).random((30, 6)) < 0.04, 0.1, 0)
    cover[:6], cover[-3:] = np.eye(6) / 10, 0
    labels = [*(f"UA{at}-x" for at in range(27)), "NFD21_40-SE-10", "NFD21_42-SE-10", "NFD21_43-SE-10"]
    assert (
        read(lines([["Plot", *"ABCDEF"], *([a, *b] for a, b in zip(labels, cover, strict=True))])).n_rows
        == 30
    )


def test_a_year_beside_many_ratings_does_not_make_them_counts_of_reads():
    ratings = np.random.default_rng(3).integers(1, 8, (1200, 20))
    rows = [[f"R_{at * 7919:x}", *row, 2014 + at % 3] for at, row in enumerate(ratings)]
    assert read(lines([["V1", *(f"PIL{n}" for n in range(1, 21)), "when"], *rows])).n_rows == 1200


def test_proteins_are_known_by_how_well_they_were_identified():
    random = np.random.default_rng(3)
    values = (random.lognormal(15, 2, (150, 1)) * random.uniform(0.5, 2, (150, 6))).round(1)
    rows = [[f"Chr-{at}", *random.integers(1, 90, 3), *row] for at, row in enumerate(values)]
    names = [
        "Accession",
        "Coverage",
        "Peptides",
        "PSMs",
        *(f"Abundance_{a}{n}" for a in ("cp", "mt") for n in "123"),
    ]
    assert np.array_equal(numbers(read(lines([names, *rows]))), values.T)


@pytest.mark.parametrize(
    "text",
    [
        "state,year,law,deaths / OH,85,0,2 / OH,90,0,2 / RI,85,0,2 / RI,90,0,2 / SD,85,0,0 / SD,90,0,0",
        "school,plan,f / L,C,32 / L,C,14 / L,C,20 / L,N,3 / L,N,6 / L,N,17 / L,N,3 / L,E,17 / L,E,18",
    ],
)
def test_a_level_that_is_named_like_a_statistic_stays(text):
    assert read(text).n_rows == text.count(" / ")


def test_a_known_header_with_no_rows_gets_a_message():
    with pytest.raises(PcadeskError, match="no rows"):
        read("Country Name,Country Code,GDP,Population")
