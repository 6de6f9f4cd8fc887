"""Tables with features in rows, official statistics and spectra: which way round, and what is a sample."""

import numpy as np
import pytest
from openpyxl import Workbook

import pcadesk
from pcadesk.base.errors import Question
from pcadesk.cli import main
from pcadesk.data.annotations import annotations_of
from pcadesk.data.categorical import Kind
from pcadesk.formats.read import read_pasted
from tests.formats.reading import columns, notice_ids, numbers, read

RANDOM = np.random.default_rng(1)
# 30 features of very different sizes, in 6 samples.
COUNTS = np.ceil(np.exp(RANDOM.normal(7, 1.5, (30, 1)) + RANDOM.normal(0, 0.3, (30, 6)))).astype(int)
SAMPLES = ["a1", "a2", "a3", "b1", "b2", "b3"]
PLACES = ["Avon", "Brent", "Clyde", "Derry", "Essex", "Fife", "Gwent", "Herts"]


def line(*cells):
    return "\t".join(map(str, cells))


def features(head, left, right="", values=COUNTS, foot=()):
    """`|` parts cells. In `left` and `right`, {0} counts from 10, and {1} is an unrelated small number."""
    odd = np.random.default_rng(2).uniform(1, 9, len(values)).round(3)
    rows = [
        line(left.format(n + 10, odd[n]), *row) + right.format(n + 10, odd[n]) for n, row in enumerate(values)
    ]
    return "\n".join([*head, *rows, *foot]).replace("|", "\t")


def named(pattern="{}"):
    return line(*map(pattern.format, SAMPLES))


def fitted(text, **options):
    return pcadesk.fit(read(text, **options), scale="center", treat=[])


def annotations(table):
    return columns(annotations_of(table, np.flatnonzero(table.is_number)))


@pytest.mark.parametrize(
    ("head", "left", "right", "first"),
    [
        ([named()], "ENSG000000{0}", "", "ENSG00000010"),
        ([], "ENSG000000{0}", "", "ENSG00000010"),
        (["id|symbol|len|" + named()], "ENSG000000{0}|Ab{0}|{0}", "", "ENSG00000010"),
        (["GeneID|" + named() + "|log2FoldChange|padj"], "7{0}", "|{1}|0.{0}", "710"),
        (["Gene|" + named() + "|Fisher"], "g{0}", "|{1}", "g10"),
        (["Gene|" + named("{}_count") + "|" + named("{}_FPKM")], "g{0}", "|{1}" * 6, "g10"),
        (["# Constructed from biom file", "#OTU ID|" + named() + "|taxonomy"], "{0}", "|k__B; p__{0}", "10"),
        (
            ["|mz|mzmin|mzmax|rt|rtmin|rtmax|npeaks|KO|WT|" + named() + "|isotopes|pcgroup"],
            "{0}|2{0}.5|2{0}|3{0}|{0}|1|99|6|3|2",
            "||{0}",
            "210.5000/10.00",
        ),
        (["Bucket label|RT|m/z|Name|Formula|" + named("{}.d")], "2{0} Da 6 s|{1}|2{0}.1||C{0}H4", "", None),
        (["RT [min]|m/z meas.|M meas.|Ions|Name|" + named()], "{0}|2{0}.1|2{0}|[M+H]+|pk {0}x", "", "pk 10x"),
        (
            [
                "id|mz|rt|mz_range:min|rt_range:min|area|"
                + line(*(f"datafile:{s}:area" for s in SAMPLES))
                + "|datafile:a1:height"
            ],
            "{0}|2{0}|{0}|1|1|9",
            "|5",
            "210.0000/10.00",
        ),
        (["Sample|" + named(), "Label|x|x|x|y|y|y"], "c{0}", "", "c10"),
        (["Batch|1|2|1|2|1|2", "Metabolite|" + named()], "c{0}", "", "c10"),
        (
            ["||Injection order|3|1|2|6|4|5", "||Group|x|x|x|y|y|y", "No|Mass|RetentionTime|" + named()],
            "{0}|2{0}|{0}",
            "",
            "210.0000/10.00",
        ),
        (
            ["row ID|row m/z|row retention time|" + named("{} Peak area"), "Activity|||1|5|2|8|9|7"],
            "{0}|2{0}|{0}",
            "",
            "210.0000/10.00",
        ),
        (["Gene|tax_id|log2FC (a/b)|" + named()], "g{0}|1{0}|{0}", "", "g10"),
        (["FEATURE_ID|RT|PEPMASS|ADDUCT|MaxIntensity|" + named()], "{0}|{0}|2{0}|H|9", "", "210.0000/10.00"),
        (["Metabolite|" + named() + "|Comment"], "c{0}", "|seen", "c10"),
    ],
)
def test_only_the_block_of_samples_is_fitted(head, left, right, first):
    result = fitted(features(head, left, right))
    assert result.raw().tolist() == COUNTS.T.tolist()
    assert first in (None, result.variable_names[0])


def test_describing_columns_become_annotations_of_their_own_rows():
    values = COUNTS.astype(object)
    values[1] = ""
    table = read(features(["Geneid|Chr|Length|" + named()], "g{0}|chr{0}|{0}0", values=values))
    kept = [n for n in range(10, 40) if n != 11]
    assert annotations(table) == {"Chr": [f"chr{n}" for n in kept], "Length": [10 * n for n in kept]}
    assert columns(table)["Sample"] == SAMPLES


def test_a_blank_or_a_failed_sample_at_the_edge_of_the_block_stays():
    text = features(["Gene|Blank|" + named() + "|c7"], "g{0}|{1}", "|{1}")
    assert columns(read(text))["Sample"] == ["Blank", *SAMPLES, "c7"]


def test_a_column_of_totals_is_no_sample_unless_a_range_is_given():
    text = features(["Gene|" + named() + "|Total"], "g{0}", values=np.c_[COUNTS, COUNTS.sum(axis=1)])
    assert (read(text).n_rows, read(text, cell_range="A1:H31").n_rows) == (6, 7)


@pytest.mark.parametrize("row", ["__no_feature", "N_unmapped"])
def test_reads_that_belong_to_no_gene_are_left_out(row):
    text = features(["|" + named()], "Ab{0}", foot=[line(row, *range(5, 11))])
    assert fitted(text).raw().tolist() == COUNTS.T.tolist()
    assert "unassigned_rows" in notice_ids(read(text))


def test_a_count_of_999_is_no_missing_code():
    values = np.c_[np.full(30, 999), COUNTS[:, 1:] % 5 + 1]
    assert (
        numbers(read(features(["|" + named()], "ENSG000000{0}", values=values))).tolist() == values.T.tolist()
    )


def test_a_geo_series_gives_titles_and_characteristics():
    accessions = line(*(f"GSM10000{n}" for n in range(6)))
    head = [
        '!Series_title|"Liver, fed and fasted"',
        "!Series_pubmed_id|123",
        "",
        "!Sample_title|" + named(),
        "!Sample_geo_accession|" + accessions,
        "!Sample_channel_count" + "|1" * 6,
        "!Sample_characteristics_ch1" + "|diet: fed" * 3 + "|diet: fasted" * 3,
        "!Sample_data_row_count" + "|30" * 6,
        "!series_matrix_table_begin",
        "ID_REF|" + accessions,
    ]
    text = features(head, "10{0}_at", foot=["!series_matrix_table_end"])
    assert fitted(text).raw().tolist() == COUNTS.T.tolist()
    table = read(text)
    assert table.names[:4] == ("title", "Sample", "diet", "1010_at")
    assert (columns(table)["title"], columns(table)["diet"]) == (SAMPLES, ["fed"] * 3 + ["fasted"] * 3)


def maxquant():
    head = "Protein IDs|Majority protein IDs|Gene names|" + named("Intensity {}") + "|"
    head += named("LFQ intensity {}") + "|Reverse|Potential contaminant"
    values = COUNTS.copy()
    values[0, 2] = 0
    foot = [f"{name}|{name}|" + "|7" * 12 + marks for name, marks in (("X", "|+|"), ("Y", "||+"))]
    return features([head], "P{0}|P{0}|G{0}" + "|5" * 6, "||", values, foot)


def test_maxquant_gives_one_block_without_decoys_and_contaminants():
    table = read(maxquant())
    assert table.names[1:] == tuple(f"P{n}" for n in range(10, 40))
    assert numbers(table)[:, 1:].tolist() == COUNTS[1:].T.tolist()
    assert annotations(table)["Gene names"][:2] == ["G10", "G11"]
    assert {"declared_rows", "unused_columns"} <= set(notice_ids(table))


def test_a_zero_that_means_not_found_is_a_non_detect():
    table = read(maxquant())
    assert (table.text(2, 1), table.cell_text_of(1).kinds.tolist()) == ("0", [Kind.BELOW])
    assert fitted(maxquant()).treated()[2, 0] == np.delete(COUNTS[0], 2).min() / 2
    assert read(maxquant(), missing_codes="none").numbers(1)[2] == 0


def test_a_count_of_zero_is_a_count():
    assert numbers(read(features(["|" + named()], "ENSG000000{0}", values=COUNTS % 2))).min() == 0


def test_species_down_the_side_are_variables_if_the_cells_are_abundances():
    sparse = COUNTS * (COUNTS % 2)
    assert read(features(["Species|" + named()], "sp{0}", values=sparse)).n_rows == 6
    assert read(features(["Species|wing|tail|beak|leg|egg|nest"], "sp{0}")).n_rows == 30


@pytest.mark.parametrize(
    ("head", "left"),
    [
        ("Protein|Fat|Ash|Water|Sugar|Fibre|Salt", "{1}"),
        ("Subject|RT|" + named(), "{0}|{1}"),
        ("Compound|MW|Density|Melting point|Boiling point|logP|TPSA", "c{0}"),
        ("Taxon|" + line(*(f"OTU{n}" for n in range(6))), "soil {0}"),
        ("|" + named(), "Sample {0}"),
        ("Date|" + line(*(f"Station {n}" for n in range(6))), "20{0}-01-01"),
    ],
)
def test_samples_in_rows_stay_there(head, left):
    assert read(features([head], left)).n_rows == 30


SPLIT = "Metabolite,leaf,root\nAla,1.5,2\nGly,2.5,1\nSer,2,3\n"


def test_split_evidence_is_a_stop_that_names_its_option(tmp_path, capsys):
    with pytest.raises(Question, match="transpose=True") as asked:
        read_pasted(SPLIT)
    assert [read(SPLIT, **answer.options).n_rows for answer in asked.value.answers] == [3, 2]
    (path := tmp_path / "split.csv").write_text(SPLIT)
    assert main(["inspect", str(path)]) == 2
    assert "--no-transpose" in capsys.readouterr().err
    assert main(["inspect", str(path), "--no-transpose"]) == 0


def test_inspect_says_which_rules_decided(tmp_path, capsys):
    (path := tmp_path / "counts.tsv").write_text(features(["id|Length|" + named()], "ENSG000000{0}|{0}"))
    assert main(["inspect", str(path)]) == 0
    said = capsys.readouterr().out
    assert all(
        words in said
        for words in (
            "words above the columns of numbers",
            "+4 The rows have the ids of genes",
            "columns: Length.",
        )
    )


def by_year(corner, labels, values=COUNTS[:8], foot=()):
    rows = [line(label, *row) for label, row in zip(labels, values, strict=True)]
    return "\n".join([line(corner, *range(2015, 2021)), *rows, *foot])


@pytest.mark.parametrize(
    ("corner", "labels", "samples"),
    [
        ("Indicator", PLACES, 6),
        ("", [f"{name} (million USD)" for name in PLACES], 6),
        ("", [f"{name} rate" for name in PLACES], 6),
        ("Province", PLACES, 8),
        ("", PLACES, 8),
        ("指标", [f"{name}省" for name in "甲乙丙丁戊己庚辛"], 8),
    ],
)
def test_with_years_across_indicators_are_variables_and_places_are_samples(corner, labels, samples):
    assert read(by_year(corner, labels)).n_rows == samples


@pytest.mark.parametrize("label", ["全国", "National", "Canada"])
@pytest.mark.parametrize("at", [0, 8])
def test_a_national_row_that_mixes_sums_and_means_is_no_sample(label, at):
    parts = COUNTS[:8] % 90 + 10
    whole = np.r_[parts[:, :2].sum(axis=0), np.average(parts[:, 2:], 0, parts[:, 0]).round()]
    text = by_year("Region", np.insert(np.array(PLACES, object), at, label), np.insert(parts, at, whole, 0))
    assert columns(read(text))["Region"] == PLACES


def test_regions_above_their_provinces_are_no_samples():
    north, south = COUNTS[:5], COUNTS[5:8]
    values = np.vstack([COUNTS[:8].sum(axis=0), north.sum(axis=0), north, south.sum(axis=0), south])
    labels = ["Britain", "North", *PLACES[:5], "South", *PLACES[5:]]
    assert columns(read(by_year("Region", labels, values, foot=["———"])))["Region"] == PLACES


def test_a_check_sum_under_the_footnotes_is_no_sample():
    foot = ["1) Without the islands.", "2) Revised in March.", "", line("", *[0.01] * 6)]
    assert columns(read(by_year("Region", PLACES, foot=foot)))["Region"] == PLACES


def test_a_team_called_national_stays():
    assert read(by_year("Team", ["National", *PLACES[1:]], COUNTS[:8] % 3 + 10)).n_rows == 8


def test_a_source_line_with_a_full_width_colon_is_a_note():
    labels = [f"{name}山各族自治县" for name in "甲乙丙丁戊己庚辛"]
    assert read(by_year("地区", labels, foot=["来源：统计局"])).n_rows == 8


COUNTRIES = ["Belgium", "Bulgaria", "Denmark", "Estonia", "France", "Italy", "Norway"]


def test_a_eurostat_spreadsheet_loses_its_flags_unions_and_legend():
    labels = ["European Union - 27 countries (from 2020)", *COUNTRIES]
    flags = ["", "b", "", "p", "p", "", "e", "p"]
    rows = [
        line(name, a, flag, b, "", c, "p")
        for name, flag, (a, b, c) in zip(labels, flags, COUNTS[:8, :3], strict=True)
    ]
    head = [
        "Dataset:|Jobs",
        "",
        "Unit of measure||Thousand",
        "",
        "TIME|2019||2020||2021|",
        "GEO (Labels)||||||",
    ]
    foot = ["", "Special value", ":|not available", "Available flags:", "b|break in time series"]
    table = read("\n".join([*head, *rows, *foot]).replace("|", "\t"))
    assert table.names == ("GEO (Labels)", "2019", "2020", "2021")
    assert (table.texts(0).tolist(), numbers(table).tolist()) == (COUNTRIES, COUNTS[1:8, :3].tolist())


@pytest.mark.parametrize(("varying", "samples"), [("geo", 7), ("indic", 6)])
def test_eurostat_s_keys_say_whether_the_rows_are_places(varying, samples):
    codes = ["AT", "BE", "BG", "DK", "EE", "FR", "IT"]
    labels = [f"A,GDP,{code}" if varying == "geo" else f"A,X{code},AT" for code in codes]
    assert read(by_year("freq,indic,geo\\TIME_PERIOD", labels, COUNTS[:7]), delimiter="\t").n_rows == samples


def test_the_world_bank_s_regions_are_left_out_and_one_country_s_indicators_are_variables():
    corner = "Country Name\tCountry Code\tIndicator Name\tIndicator Code"
    codes = ["ABW", "ARB", "AUT", "BEL", "PER", "TCD", "WLD", "ZWE"]
    countries = read(by_year(corner, [line(n, c, "GDP", "NY") for n, c in zip(PLACES, codes, strict=True)]))
    assert columns(countries)["Country Code"] == ["ABW", "AUT", "BEL", "PER", "TCD", "ZWE"]
    one = read(by_year(corner, [line("Peru", "PER", name, name.upper()) for name in PLACES]))
    assert (one.names[1:], one.n_rows) == (tuple(PLACES), 6)


AXIS = np.arange(400, 520, 2)
CURVES = (np.exp(-(((AXIS[:, None] - 450) / 30) ** 2)) * RANDOM.uniform(1, 2, 4)).round(4)


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("|Wavelength (nm)|0|1|2|3", "{0}|{1}|{2}|{3}|{4}|{5}"),
        ("wl|a|b|c|d", "{1}|{2}|{3}|{4}|{5}"),
        ("x|s1|s2|s3|s4", "{1}|{2}|{3}|{4}|{5}"),
        ("a||b||c||d|\n" + "Wavelength (nm)|Abs|" * 4, "{1}|{2}|{1}|{3}|{1}|{4}|{1}|{5}"),
    ],
)
def test_spectra_in_columns_are_samples_along_their_axis(head, row):
    rows = [
        row.format(n, position, *values)
        for n, (position, values) in enumerate(zip(AXIS, CURVES, strict=True))
    ]
    table = read("\n".join([head, *rows]).replace("|", "\t"))
    assert (table.names[1:], numbers(table).tolist()) == (tuple(map(str, AXIS)), CURVES.T.tolist())
    assert len(set(table.texts(0).tolist())) == 4


def test_a_second_axis_is_an_annotation():
    wavenumbers = (1e7 / AXIS).round(1)
    rows = [line(f"oil {name}", *curve) for name, curve in zip("abcd", CURVES.T, strict=True)]
    table = read("\n".join([line("Sample", *AXIS), line("k", *wavenumbers), *rows]))
    assert (table.n_rows, annotations(table)) == (4, {"k": wavenumbers.tolist()})


@pytest.mark.parametrize(
    "text",
    [
        "No,x,y,No,x,y / 1,5,6,4,2,2 / 2,7,1,5,8,3 / 3,4,9,,,",
        "Yields / No,x,y,,No,x,y / 1,5,6,,4,2,2 / 2,7,1,,5,8,3 / 3,4,9,,,, / Source: own",
        "No,x,y,No,x,y / a,5,6,d,2,2 / b,7,1,e,8,3 / c,4,9,,,",
        "No,x / a,5 / b,7 / c,4 / d,2 / e,8 /  / No,y / a,6 / b,1 / c,9 / d,2 / e,3",
    ],
)
def test_a_table_printed_in_halves_is_put_together(text):
    table = read(text)
    assert (columns(table)["x"], columns(table)["y"], table.n_columns) == (
        [5, 7, 4, 2, 8],
        [6, 1, 9, 2, 3],
        3,
    )


def test_two_blocks_about_the_same_samples_are_no_halves():
    assert read("No,x,No,x / 1,5,1,2 / 2,7,2,8 / 3,4,3,9").n_rows == 3


@pytest.mark.parametrize("ids", [[], [line(*['"{""ImportId"":""QID""}"'] * 5)]])
def test_qualtrics_questions_describe_the_items_even_when_one_repeats(ids):
    question = "How much do you like the garden?"
    head = [line("StartDate", "EndDate", "Progress", "Q1", "Q2")]
    head += [line("Start Date", "End Date", "Progress", question, question), *ids]
    table = read("\n".join(head + [line("2024-01-01", "2024-01-02", 100, n, 5 - n) for n in range(4)]))
    assert (table.names[3:], table.n_rows, any(table.units)) == (("Q1", "Q2"), 4, False)
    assert annotations(table)["Description"][-2:] == [question] * 2


def test_surveymonkey_names_an_item_by_its_statement_or_else_its_question():
    table = read(
        "Id,Smoke?,Rate these,,Why? / ,Response,Taste,Price,Open-Ended Response / 1,Yes,2,3,x / 2,No,4,1,y"
    )
    assert (table.names, table.n_rows) == (("Id", "Smoke?", "Taste", "Price", "Why?"), 2)


def test_a_table_of_words_has_its_header_first_wherever_its_few_numbers_are():
    rows = [line(f"r{n}", "yes", "often", 7 if n > 25 else f"about {n}", "no") for n in range(30)]
    table = read("\n".join([line("Who", "Q1", "Q2", "Q3", "Q4"), *rows]))
    assert (table.names[0], table.n_rows) == ("Who", 30)


def test_a_patient_s_response_is_no_header():
    rows = [line(f"P{n}", "Response", "Response", n, n * n) for n in range(5)]
    assert read("\n".join([line("Patient", "Early", "Late", "x", "y"), *rows])).n_rows == 5


def test_maxquant_s_list_of_spectra_has_no_block_to_swap():
    head = "Sequence|Leading razor protein|Length|Score|Charge|Count|Rank|Intensity"
    assert read(features([head], "AK|P{0}")).n_rows == 30


def test_two_batches_of_runs_at_different_levels_are_still_samples():
    values = (COUNTS % 50 + 50) * [1, 1, 1, 30, 30, 30]
    assert read(features(["mz|" + named()], "{1}", values=values)).n_rows == 6


@pytest.mark.parametrize(
    ("others", "best"),
    [
        (["{} Spectral Count", "{} Unique Intensity"], "{} Intensity"),
        (["Coverage (%) {}", "#Spec {}"], "Area {}"),
        (["razorUniqueCount.{}", "RawIntensity_{}"], "LFQ intensity {}"),
        (["Abundances Count: {}", "Abundances (Scaled): {}"], "Abundance: {}"),
    ],
)
def test_one_of_each_samples_quantities_is_read(others, best):
    head = line("Accession", *map(named, others), named(best))
    table = read(features([head], "P123{0}" + "|{1}" * 12))
    assert table.texts(0).tolist() == [best.format(sample) for sample in SAMPLES]
    assert np.array_equal(numbers(table), COUNTS.T)


@pytest.mark.parametrize("names", ["Ratio 2h|Ratio 6h", "mean_a1|mean_b1", "norm_l|norm_u"])
def test_ratios_means_and_limits_after_the_samples_are_annotations(names):
    values = np.c_[COUNTS, COUNTS[:, 0] // 2, COUNTS[:, 1] * 3]
    table = read(features([f"Gene|{named()}|{names}"], "ENSG000000{0}", values=values))
    assert table.texts(0).tolist() == SAMPLES
    assert list(annotations(table)) == names.split("|")


def test_samples_named_like_limits_stay_if_neither_is_always_lower():
    table = read(features(["Gene|a1|a2|a3|a4|ref_a|ref_b"], "ENSG000000{0}"))
    assert table.n_rows == 6


@pytest.mark.parametrize(
    "names", ["baseMean|log2FoldChange|lfcSE|stat|pvalue|padj", "logFC|AveExpr|t|P.Value|adj.P.Val|B"]
)
def test_the_results_of_tests_keep_their_genes_in_rows(names):
    assert np.array_equal(numbers(read(features([f"Gene|{names}"], "ENSG000000{0}"))), COUNTS)


def test_a_series_matrix_without_values_says_where_they_are():
    with pytest.raises(pcadesk.PcadeskError, match="supplementary files"):
        read(
            "!Sample_title\ta\tb / !series_matrix_table_begin / ID_REF\tGSM1\tGSM2 / !series_matrix_table_end"
        )


def test_the_samples_start_where_the_rows_that_describe_them_do():
    head = [
        f"||||Sample name|{named()}",
        "||||Box|1|1|1|2|2|2",
        "Sort|Biochemical|Mass|PubChem|Group HMDB" + "|x|y" * 3,
    ]
    table = read(features(head, "{0}|acid {0}|1{1}|1{0}|HMDB{0}"))
    assert columns(table)["Sample name"] == SAMPLES
    assert table.names[-1] == "acid 39"
    assert np.array_equal(numbers(table), COUNTS.T)


def test_a_sheet_of_metadata_gives_way_to_the_data(tmp_path):
    book = Workbook()
    book.active.title = "Sample Meta Data"
    for sheet, values in ((book.active, COUNTS[:5, :2]), (book.create_sheet("Areas"), COUNTS[:5])):
        for row in values.tolist():
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pcadesk.read_table(tmp_path / "a.xlsx").source.used.sheet == "Areas"
    for row in COUNTS.tolist():  # unless it holds most of the numbers
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pcadesk.read_table(tmp_path / "a.xlsx").source.used.sheet == "Sample Meta Data"


@pytest.mark.parametrize(
    ("corner", "labels"),
    [
        ("", "pH|Conductivity|Turbidity|Nitrate|Colour|Hardness|Total iron|Odour"),
        ("", "C14:0|C16:0|C16:1|C18:0|C18:1n9|C18:2n6|C20:0|C22:6"),
        ("", "PWY-101|PWY0-42|VALSYN-PWY|GO:0008150|ko00010|COG0001|EC:1.1.1.1|PF00069"),
        ("Sensory attributes", "Grass|Hay|Smoke|Leather|Cherry|Plum|Oak|Body"),
    ],
)
def test_rows_that_are_named_as_measurements_become_variables(corner, labels):
    rows = [line(label, *(COUNTS[n] % 5 + 5) * 3**n) for n, label in enumerate(labels.split("|"))]
    table = read("\n".join([line(corner, *PLACES[:6]), *rows]))
    assert table.texts(0).tolist() == PLACES[:6]


def test_settings_under_spectra_are_notes():
    rows = [line(400 + 2 * n, *row[:3]) for n, row in enumerate(COUNTS)]
    table = read("\n".join(["Wavelength\ta\tb\tc", *rows, "", "Collection time: noon", "Scan rate\t600"]))
    assert np.array_equal(numbers(table), COUNTS[:, :3].T)


def test_a_header_in_two_steps():
    head = [
        f"||file|{named()}",
        "||batch|71|71|71|72|72|72",
        "||organ|a|b|a|b|a|b",
        "Metabolite|Quant ion|KEGG",
    ]
    table = read(features(head, "m{0}|1{0}|C{0}"))
    assert table.texts(0).tolist() == SAMPLES
    assert columns(table)["organ"] == list("ababab")
    assert np.array_equal(numbers(table), COUNTS.T)


def test_a_column_that_text_parts_from_the_samples_is_an_annotation():
    values = np.c_[COUNTS[:, 0] + 7, np.full(30, "library"), COUNTS]
    table = read(features([f"Gene|AQ|Source|{named()}"], "ENSG000000{0}", values=values))
    assert table.texts(0).tolist() == SAMPLES


def test_sorted_ids_of_unknown_compounds_are_no_spectrum():
    ids = np.cumsum(np.random.default_rng(3).integers(1, 60, 50) ** 2 + 100)
    rows = [line(label, *COUNTS[n % 30] + n) for n, label in enumerate(["xylose", "valine", *ids])]
    table = read("\n".join([line("Metabolite", named()), *rows]), transpose=True)
    assert "beside_spectra" not in notice_ids(table)
    assert len(pcadesk.fit(table).fit.learner.columns) == 52


def test_taxa_with_fuzzy_coded_traits_stay_in_rows():
    grades = 3 * np.eye(3, dtype=int)[np.random.default_rng(5).integers(0, 3, (30, 3))].reshape(30, 9)
    head = line("Taxon", *(f"{trait}{n}" for trait in ("size", "food", "life") for n in (1, 2, 3)))
    assert np.array_equal(numbers(read(features([head], "t{0}", values=grades))), grades)


@pytest.mark.parametrize(("width", "sheet"), [(2, "Data"), (6, "Sheet")])
def test_a_pivot_table_is_read_only_if_it_is_wider_than_its_data(tmp_path, width, sheet):
    book = Workbook()
    for page, corner, count in ((book.active, "Row Labels", width), (book.create_sheet("Data"), "Town", 4)):
        page.append([corner, *"uvwxyz"[:count]])
        for place, row in zip(PLACES, COUNTS[:, :count].tolist(), strict=False):
            page.append([place, *row])
    book.save(tmp_path / "a.xlsx")
    assert pcadesk.read_table(tmp_path / "a.xlsx").source.used.sheet == sheet


def with_labels(head, values):
    labels = [first + second + "x" for first in "qwrtz" for second in "aeiouy"]
    return "\n".join([head, *(line(label, *row) for label, row in zip(labels, values, strict=True))])


def test_many_coded_columns_that_agree_are_samples_whatever_the_rows_are_called():
    assert read(with_labels(line("zz", *SAMPLES), COUNTS)).n_rows == 6
    ages = [f"{age}-{age + 9}" for age in range(10, 70, 10)]
    for names in (
        ages,
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun"],
        [f"pop_{year}" for year in range(1990, 2020, 5)],
    ):
        assert read(with_labels(line("zz", *names), COUNTS)).n_rows == 30


def test_columns_that_add_up_to_a_whole_are_samples_but_ranks_are_not():
    head = line("zz", *PLACES[:6])
    assert read(with_labels(head, (100 * COUNTS / COUNTS.sum(axis=0)).round(3))).n_rows == 6
    assert read(with_labels(head, COUNTS.argsort(axis=0) + 1)).n_rows == 30


def test_even_steps_head_spectra_that_have_no_labels_and_lie_among_the_steps():
    spectra = RANDOM.uniform(0, 900, (5, 40)).round(2)
    assert read("\n".join(line(*row) for row in [range(250, 290), *spectra])).names[0] == "250"


def test_libraries_are_samples_though_some_are_nearly_empty_in_most_rows():
    counts = RANDOM.poisson(300, (1200, 6))
    counts[:, 3:] = np.where(RANDOM.random((1200, 3)) < 0.1, 10 * counts[:, 3:], 2)
    assert (
        read(
            "\n".join([line("", *SAMPLES), *(line(f"A:{n}:E", *row) for n, row in enumerate(counts))])
        ).n_rows
        == 6
    )


def test_columns_left_of_a_description_are_no_samples():
    head = line("Protein ID", "Seen in", "Score", *PLACES[:6])
    assert read(features([head], "P0A8{0}|{0}|{1}")).n_rows == 6


def test_bare_spectra_in_columns_are_swapped_but_prices_are_not():
    peak = np.exp(-(np.linspace(-3, 3, 200)[:, None] ** 2))
    prices = 100 + RANDOM.normal(0, 1, (200, 1)).cumsum(axis=0) + RANDOM.normal(0, 0.1, (200, 8))
    for values, rows in ((peak * RANDOM.uniform(1, 2, 8), 8), (prices, 200)):
        assert read("\n".join(line(*row) for row in values.round(5))).n_rows == rows


def test_a_deviation_after_each_spectrum_is_no_sample():
    head = line("Wavelength", "A", "A Std.Dev.", "B", "B Std.Dev.", "C", "C Std.Dev.")
    assert columns(read(features([head], "4{0}")))["Sample"] == ["A", "B", "C"]


def test_one_of_several_blocks_is_read_though_only_it_names_its_quantity():
    head = line("Lipid", named("APValue[{}]"), named("MainArea[{}]"))
    assert read(features([head], "PC {0}:1", values=np.c_[COUNTS % 7, COUNTS])).n_rows == 6


def test_a_codebook_with_a_few_numbers_is_passed_over_for_the_data(tmp_path):
    book = Workbook()
    for row in [
        ("Name", "Position", "Label", "Format", "Width"),
        *((f"V{n}", n, "x", "F8", 8) for n in range(4)),
    ]:
        book.active.append(row)
    data = book.create_sheet("Second")
    for row in [PLACES[:6], *COUNTS.tolist()]:
        data.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pcadesk.read_table(tmp_path / "a.xlsx").n_rows == 30


def test_the_same_samples_under_the_same_groups_are_read_once():
    head = ["|a|||b|||a|||b||", line("Gene", named(), named())]
    assert read(features(head, "ENSG0000{0}1", values=np.c_[COUNTS, 2 * COUNTS])).n_rows == 6
    head[0] = "|Leaf||||||Root|||||"
    assert read(features(head, "ENSG0000{0}1", values=np.c_[COUNTS, 2 * COUNTS])).n_rows == 12


def test_knockouts_are_no_oxides():
    assert read(with_labels(line("zz", "WT1", "WT2", "WT3", "KO1", "KO2", "KO3"), COUNTS)).n_rows == 6


def test_noisy_spectra_beside_an_uneven_axis_with_no_name_are_swapped():
    axis = np.linspace(0.5, 3, 400) ** 1.1
    spectra = np.exp(-(((axis - 2) / 0.2) ** 2))[:, None] * RANDOM.uniform(1, 2, 8) + RANDOM.normal(
        0, 0.02, (400, 8)
    )
    table = read("\n".join([line("", *PLACES), *(line(*row) for row in np.c_[axis, spectra].round(4))]))
    assert (table.n_rows, table.names[1]) == (8, "0.4665")


def test_rows_of_counts_among_rows_with_decimals_are_variables():
    values = np.where(np.arange(30)[:, None] % 2, COUNTS, COUNTS / 7000).round(4)
    assert read(with_labels(line("", *PLACES[:6]), values)).n_rows == 6


def test_a_few_places_under_one_numbered_series_are_asked_about():
    with pytest.raises(Question):
        read(with_labels(line("zz", *(f"A{n}" for n in range(1, 7))), COUNTS))


def test_a_few_smooth_curves_beside_a_counter_are_a_log():
    curves = np.exp(-(np.linspace(-3, 3, 200)[:, None] ** 2)) * RANDOM.uniform(1, 2, 6)
    rows = [line(n, *row) for n, row in enumerate(curves.round(5))]
    assert read("\n".join([line("", *(f"Sensor {n}" for n in range(6))), *rows])).n_rows == 200
