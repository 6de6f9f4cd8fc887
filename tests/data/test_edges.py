import numpy as np
import pytest

from pcadesk.base.values import replace
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.data.table_notices import table_notices

ROWS = 36
WORDS = [first + second for first in ("al", "be", "ce", "dr", "er", "fu") for second in "aeiouybcdf"]


def measured(count):
    return dict(zip(WORDS, np.random.default_rng(0).lognormal(size=(count, ROWS)), strict=False))


def drawn(low, high, seed=1):
    return np.random.default_rng(seed).integers(low, high + 1, ROWS)


def left_out(columns):
    table = Table.of(columns)
    roles = guess_roles(table)
    return [table.names[c] for c in sorted(roles.reasons) if roles.of(table, c) is not Role.VARIABLE]


@pytest.mark.parametrize(
    ("values", "width", "is_left_out"),
    [
        (np.repeat([0, 60, 120], 12), 4, True),
        (np.tile([1, 2, 3], 12), 4, True),
        (np.repeat([1, 2, 3], [9, 20, 7]), 4, True),
        (np.random.default_rng(0).permutation(50)[:ROWS] + 7001, 4, True),
        (np.random.default_rng(0).permutation(5000)[:ROWS], 4, False),
        (drawn(0, 1), 4, True),
        (drawn(0, 1), 10, True),
        (drawn(1, 4), 10, True),
        (np.random.default_rng(1).poisson(1.2, ROWS), 10, False),
        (np.cumsum(drawn(1, 900)), 4, True),
        (drawn(3, 8), 30, False),
    ],
)
def test_a_first_column_with_an_unknown_name_is_judged_by_its_values(values, width, is_left_out):
    assert left_out({"zz": values, **measured(width)}) == ["zz"] * is_left_out


@pytest.mark.parametrize(
    ("columns", "are_left_out"),
    [
        ({"Treatments": drawn(1, 5)}, True),
        ({"Race": drawn(1, 4), "Sampling site": drawn(1, 9)}, True),
        ({"subjid": drawn(1000, 900_000)}, True),
        ({"Lipid": drawn(1000, 900_000)}, False),
        ({"Plant height": drawn(40, 50)}, False),
        ({"Seed number": drawn(5, 90)}, False),
        ({"Vintage": drawn(1995, 2020)}, True),
        ({"Lat": drawn(4000, 4200) / 100, "Long": drawn(700, 900) / 100}, True),
        ({"Long": drawn(700, 900) / 100}, False),
        ({"X": drawn(4000, 4200) / 100, "Y": drawn(700, 900) / 100}, True),
    ],
)
def test_a_doubtful_name_counts_before_the_measurements(columns, are_left_out):
    assert left_out(columns | measured(5)) == (list(columns) if are_left_out else [])


def test_the_same_codes_are_data_among_the_measurements_or_beside_other_counts():
    columns = list(measured(30).items())
    assert left_out(dict([*columns[:9], ("zz", np.tile([1, 2, 3], 12)), *columns[9:]])) == []
    assert left_out({name: drawn(0, 3, seed) for seed, name in enumerate(WORDS)}) == []


def test_a_class_in_the_last_column_is_a_group():
    assert left_out({**measured(4), "zz": np.repeat([0, 1, 2], 12)}) == ["zz"]
    assert left_out({**measured(10), "zz": drawn(0, 1)}) == ["zz"]


def test_a_few_columns_labelled_no_and_yes_are_groups_but_a_checklist_is_not():
    def reasons(width):
        table = Table.of(measured(width) | {f"{word}s": drawn(1, 2, n) for n, word in enumerate(WORDS[:3])})
        labels = dict.fromkeys(range(width, width + 3), (("No", 1), ("Yes", 2)))
        return list(guess_roles(replace(table, value_labels=labels)).reasons.values())

    assert (reasons(7), reasons(1)) == (["numeric_group"] * 3, [])


def test_facts_about_a_site_are_left_out_before_abundances_but_not_before_other_measurements():
    site = {"Elevation": drawn(200, 900) + 0.5, "pH": drawn(40, 80) / 10}
    species = {name: drawn(0, 1, seed) * drawn(1, 60, seed + 1) for seed, name in enumerate(WORDS[:15])}
    assert left_out(site | species) == list(site)
    assert left_out(site | measured(15)) == []


def test_a_taxon_named_like_a_group_stays_among_the_others():
    names = [*WORDS[:30], "Cyathea type", *WORDS[30:]]
    assert left_out({name: drawn(0, 1, n) * drawn(1, 9, n + 1) for n, name in enumerate(names)}) == []


def test_an_exact_sum_is_known_by_its_place_or_by_a_word_of_its_name():
    parts = measured(6)
    columns = list(parts.values())
    assert left_out(parts | {"zz": sum(columns)}) == ["zz"]
    assert left_out(parts | {"Total catch": sum(columns[2:]), "zz": drawn(1, 99)}) == ["Total catch"]
    assert left_out(parts | {"Total protein": sum(columns[4:])}) == []


def test_an_index_made_of_the_indicators_is_left_out_but_the_last_share_of_a_whole_is_not():
    parts = measured(7)
    index = np.array([0.2, 1.5, -0.7, 0.4, 1, 0.3, 2]) @ np.array(list(parts.values()))
    assert left_out(parts | {"zz": index, "yz": 1 - index / 40}) == ["zz", "yz"]
    assert left_out({name: 100 * part / sum(parts.values()) for name, part in parts.items()}) == []


def test_a_total_score_with_weights_and_rounding_is_left_out():
    parts = measured(5)
    total = np.array([0.3, 0.2, 0.25, 0.25, 0]) @ np.array(list(parts.values()))
    assert left_out(parts | {"AngerTotal": total.round(1), "Other total": drawn(1, 90)}) == ["AngerTotal"]


def test_a_reversed_copy_is_left_out_but_a_reversed_item_of_its_own_is_not():
    battery = {f"Q{n}": drawn(1, 5, n) for n in range(6)}
    assert left_out(battery | {"Q2r": 6 - battery["Q2"], "Q3r": drawn(1, 5, 99)}) == ["Q2r"]


def test_numbers_for_a_group_a_rank_and_codes_in_blocks_are_left_out():
    codes = {"Tray_Number": np.tile([1, 2, 3], 12), "Rank": drawn(1, 30)}
    assert left_out({"Tray": list("abc") * 12} | measured(5) | codes) == list(codes)
    blocks = {"yz": np.repeat([1, 2, 1, 2], 9), "zz": np.repeat([2, 1, 3], 12)}
    assert left_out(measured(9) | blocks) == list(blocks)


def test_opening_questions_up_to_a_measurement_are_about_the_respondent():
    opening = {"Q1": drawn(1, 3), "Q2": drawn(150, 190) / 100}
    assert left_out(opening | {f"Q{n}": drawn(1, 5, n) for n in range(3, 14)}) == list(opening)


def test_items_may_be_called_id():
    assert left_out({f"ID_{n}": drawn(1, 5, n) for n in range(1, 7)}) == []


def test_a_second_counter_and_a_time_that_starts_again_are_left_out():
    leading = {
        "No": np.arange(1, ROWS + 1),
        "G": np.arange(1, ROWS + 1),
        "Time (min)": np.arange(ROWS) % 12 / 2,
    }
    assert left_out(leading | measured(5)) == list(leading)


def test_a_code_among_the_ids_and_coordinates_is_a_group():
    assert left_out({"zz": drawn(6, 13), "latitude": drawn(1, 999) / 99, **measured(5)}) == ["zz", "latitude"]


def test_an_item_between_others_on_its_scale_may_be_named_like_a_group():
    assert left_out({name: drawn(1, 5, n) for n, name in enumerate([*WORDS[:4], "Class", *WORDS[4:8]])}) == []


def test_questions_on_mixed_scales_after_the_batteries_are_left_out_but_a_short_subscale_is_not():
    battery = {f"PSS_{n}": drawn(1, 5, n) for n in range(10)} | {"X1": drawn(1, 7), "X2": drawn(1, 6)}
    mixed = {f"Q{n}": drawn(1, top, n) for n, top in enumerate([3, 9, 5, 2, 7])}
    assert left_out(battery | mixed) == list(mixed)


def test_columns_around_a_battery_are_items_only_on_its_scale():
    before = {"prof": drawn(0, 6), "arm": drawn(1, 2), "liking": drawn(1, 5)}
    battery = {f"NT{n}": drawn(1, 5, n) for n in range(2, 12)}
    assert left_out(before | battery | {"yearsplay": drawn(0, 9)}) == ["prof", "arm", "yearsplay"]


@pytest.mark.parametrize(
    ("name", "values", "at_edge", "inside"),
    [
        ("zz", drawn(1, 3), True, False),
        ("Cluster labels", drawn(0, 2), True, True),
        ("tipo de suelo", drawn(3, 9), True, True),
        ("world_rank", drawn(1, 900), True, True),
        ("subjid", drawn(1, 900), True, False),
        ("Number of stems", drawn(1, 3), False, False),
        ("Pods per plant", drawn(3, 12), False, False),
        ("Dose (mg)", drawn(1, 3), False, False),
    ],
)
def test_two_of_place_values_and_name_make_a_code(name, values, at_edge, inside):
    columns = list(measured(8).items())
    assert left_out(dict([*columns, (name, values)])) == [name] * at_edge
    assert left_out(dict([*columns[:4], (name, values), *columns[4:]])) == [name] * inside


def test_ratings_and_a_repeated_count_stay_after_the_measurements():
    assert left_out(measured(8) | {word: drawn(1, 5, n) for n, word in enumerate(["zu", "zv", "zw"])}) == []
    assert left_out(measured(8) | {f"errors {n}": drawn(0, 3, n) for n in (1, 2)}) == []


def test_an_id_before_ratings_is_left_out():
    ratings = {word: drawn(1, 5, n) for n, word in enumerate(WORDS[:6])}
    assert left_out({"zz": np.arange(ROWS) + 1001} | ratings) == ["zz"]


def test_items_that_were_saved_twice_count_once():
    items = {f"Q{n}": drawn(1, 5, n) for n in range(6)}
    worded = {"I like it": items["Q0"], "I shun it": 6 - items["Q1"], "I need it": items["Q2"]}
    assert left_out(worded | items) == list(worded)


def test_a_number_among_the_text_is_left_out_but_an_age_is_not():
    text = {"Town": [f"T{n}" for n in range(ROWS)]}
    for name, is_left_out in (("Shirt number", True), ("Age", False)):
        assert (
            left_out({"Club": list("ab") * 18, name: drawn(18, 60)} | text | measured(5))
            == [name] * is_left_out
        )


def test_saved_scores_and_a_last_column_of_ranks_are_left_out():
    ranks = np.random.default_rng(0).permutation(np.r_[1.5, 1.5, 3 : ROWS + 1])
    assert left_out(measured(5) | {"FAC1_1": drawn(1, 99) / 7, "zz": ranks}) == ["FAC1_1", "zz"]


def test_a_plain_total_is_left_out_though_some_of_its_parts_are_not_listed():
    parts = measured(6)
    assert left_out({"Total (wt%)": sum(parts.values()) + drawn(1, 9) / 3} | parts) == ["Total (wt%)"]


def test_components_and_a_rank_are_left_out_from_anywhere_but_a_lipid_is_not():
    columns, values = list(measured(8).items()), drawn(1, 99) / 7
    inner = {"PC1": values - values.mean(), "PC 32": values**2, "score_rank": drawn(1, 300)}
    assert left_out(dict([*columns[:4], *inner.items(), *columns[4:]])) == ["PC1", "score_rank"]


@pytest.mark.parametrize(
    ("value", "error", "count"), [("{} (ppm)", "{} 2SE", 3), ("{}", "{} Error", 3), ("{} mean", "{} sd", 3)]
)
def test_an_uncertainty_after_each_value_is_left_out(value, error, count):
    names = [pattern.format(element) for element in ("Fe", "Zn", "Cu") for pattern in (value, error)]
    assert left_out(dict(zip(names, measured(6).values(), strict=True))) == names[1::2][:count]


def test_a_score_with_the_stem_of_its_items_is_no_item():
    items = {f"DASS{n:02}": drawn(0, 3, n) for n in range(12)}
    assert left_out(items | {"DASS21_stress": drawn(0, 42)}) == ["DASS21_stress"]


def test_the_means_of_scales_are_no_items_even_in_a_numbered_series():
    items = {f"JC{n}": drawn(1, 5, n) for n in range(12)}
    means = {f"fact{n}": drawn(10, 50, n) / 10 for n in range(4)} | measured(6)
    assert left_out(items | means) == list(means)


def test_common_species_stay_among_rare_ones_that_look_like_ratings():
    assert left_out({f"sp{n}": drawn(0, 4 if n < 20 else 90, n) for n in range(30)}) == []


def test_an_income_that_is_rated_among_the_items_is_an_item():
    names = [f"How content are you with {word}" for word in WORDS[:8]]
    names[4] = "Your income"
    assert left_out({name: drawn(1, 5, n) for n, name in enumerate(names)}) == []


def test_dates_as_numbers_a_key_before_an_id_and_a_repeated_companion_are_left_out():
    columns = list(measured(6).items())
    assert left_out(dict([*columns[:3], ("zz", 20230400 + drawn(1, 30)), *columns[3:]])) == ["zz"]
    keys = {"zz": 97 * drawn(1, 12, 5)[np.arange(ROWS) % 13] + 5000, "Sample ID": np.arange(ROWS)}
    assert left_out(keys | measured(5)) == list(keys)
    sources = [(f"zz ({n})", drawn(1, 900, n)) for n in range(6)]
    assert left_out(dict(each for pair in zip(columns, sources, strict=True) for each in pair)) == list(
        dict(sources)
    )


def test_a_measurement_after_many_presences_is_supplementary():
    assert left_out(
        {word: drawn(0, 1, n) for n, word in enumerate(WORDS[:40])} | {"zz": drawn(1, 99) / 7}
    ) == ["zz"]


def test_a_response_after_a_long_series_and_a_counter_called_n_are_left_out():
    series = dict(zip((f"V{n}" for n in range(30)), measured(30).values(), strict=True))
    assert left_out({"n": np.arange(ROWS) + 1} | series | {"Yield": drawn(1, 99) / 7}) == ["n", "Yield"]


def test_items_named_by_single_words_are_known_by_their_scale():
    items = {word: drawn(1, 5, n) for n, word in enumerate(WORDS[:10])} | {"zu": drawn(1, 4)}
    assert left_out({"zz": drawn(18, 70), "zv": drawn(1, 2)} | items) == ["zz", "zv"]


@pytest.mark.parametrize(
    ("columns", "are_left_out"),
    [
        ({"zu": drawn(412_000, 460_000), "zv": drawn(4_500_000, 4_560_000, 2)}, True),
        ({"zu": drawn(412_000, 460_000), "zv": drawn(1_500_000, 4_560_000, 2)}, False),
        ({"zu": drawn(40e6, 41e6) / 1e6, "zv": drawn(8e6, 9e6, 2) / 1e6}, True),
        ({"zu": drawn(4000, 4100) / 100, "zv": drawn(800, 900, 2) / 100}, False),
        ({"Lab No": drawn(10_000, 99_999)}, True),
        ({"Grain number": drawn(10_000, 99_999)}, False),
    ],
)
def test_coordinates_and_keys_lead_the_measurements_under_any_name(columns, are_left_out):
    rounded = {name: values.round(2) for name, values in measured(6).items()}
    assert left_out(columns | rounded) == list(columns) * are_left_out


def test_a_lone_grade_after_the_measurements_is_a_group():
    assert left_out(measured(7) | {"zz": drawn(3, 8)}) == ["zz"]


@pytest.mark.parametrize(
    ("name", "is_left_out"),
    [("zz", True), ("Empresa", True), ("Weight", False), ("Zn", False), ("体重", False)],
)
def test_whole_numbers_among_the_text_are_codes_unless_they_are_named_as_a_quantity(name, is_left_out):
    columns = {"Family": list("ab") * 18, name: drawn(100, 900), "Habitat": list("xyz") * 12}
    assert left_out(columns | measured(5)) == [name] * is_left_out


def test_a_few_small_numbers_named_after_a_thing_are_codes_but_a_count_of_the_things_is_not():
    assert left_out({"Company": drawn(3, 9)} | measured(6)) == ["Company"]
    assert left_out({"Companies": drawn(3, 9)} | measured(6)) == []
    assert left_out({"Forest cover": drawn(3, 9)} | measured(6)) == []


def test_a_flag_amid_the_measurements_stays_with_a_notice_unless_its_name_agrees():
    columns = list(measured(8).items())
    assert left_out(dict([*columns[:4], ("is_ill", drawn(0, 1)), *columns[4:]])) == ["is_ill"]
    table = Table.of(dict([*columns[:4], ("zz", drawn(0, 1)), *columns[4:]]))
    roles = guess_roles(table)
    assert roles.of(table, 4) is Role.VARIABLE
    assert [(n.id, n.params["names"]) for n in table_notices(table, roles)] == [("doubted_column", ["zz"])]
    assert table_notices(table, roles.given([4], Role.GROUP)) == []


@pytest.mark.parametrize(
    "columns",
    [
        {"Place": np.r_[1, drawn(1, 20)[1:]]},
        {"end_month": drawn(1, 12), "end_day": drawn(1, 31)},
        {"Sale date": 2012 + drawn(0, 23) / 12},
        {"Time left (min)": 500 - np.arange(ROWS) * 2.5},
    ],
)
def test_places_dates_and_clocks_are_left_out_after_the_measurements(columns):
    assert left_out(measured(6) | columns) == list(columns)


def test_a_quantity_is_left_out_only_where_a_design_sets_its_levels():
    levels = np.repeat([0, 1, 2, 3], 9)
    assert left_out({"Cover %": np.resize([20, 40, 60, 80, 100], ROWS)} | measured(6)) == ["Cover %"]
    assert left_out({"Time": np.array([0.5, 3, 24, 72])[levels]} | measured(6)) == ["Time"]
    assert left_out({"Bulk density": np.array([180, 190, 270, 1190])[levels]} | measured(6)) == []


def test_a_subtotal_is_known_amid_the_measurements():
    columns = list(measured(8).items())
    subtotal = sum(values for _, values in columns[:4])
    assert left_out(dict([*columns[:4], ("zz", subtotal), *columns[4:]])) == ["zz"]


def test_a_rare_species_is_no_mean_of_its_neighbours_though_it_is_called_media():
    names = [*WORDS[:9], "Briza media", *WORDS[9:20]]
    assert left_out({name: np.eye(ROWS)[n] * 3 for n, name in enumerate(names)}) == []


def test_the_number_of_reads_is_left_out_though_some_reads_are_not_listed():
    counts = {name: drawn(0, 90, n) for n, name in enumerate(WORDS[:12])}
    assert left_out(counts | {"Total Reads": sum(counts.values()) + drawn(50, 900)}) == ["Total Reads"]


def test_gaps_in_measurements_do_not_make_them_abundances():
    gaps = {name: np.where(drawn(0, 1, n), own, np.nan) for n, (name, own) in enumerate(measured(12).items())}
    assert left_out({"pH": drawn(60, 80) / 10, **gaps, "zz": np.r_[0, drawn(1, 99)[1:] / 7]}) == []


def test_ids_are_left_out_before_ratings_that_are_numbered_like_them():
    ids = {"Col1": np.repeat(drawn(100, 700)[:18], 2), "Col2": drawn(1, 25)}
    assert left_out(ids | {f"Col{n}": drawn(1, 5, n) for n in range(3, 20)}) == list(ids)


def test_common_taxa_before_rare_ones_are_not_a_survey_s_opening_questions():
    rng = np.random.default_rng(0)
    means = np.r_[np.full(12, 200), np.geomspace(2, 0.05, 100)]
    assert (
        left_out({f"ASV{at}": rng.negative_binomial(1, 1 / (1 + m), ROWS) for at, m in enumerate(means)})
        == []
    )


def test_an_analyser_s_duration_and_errors_are_left_out_and_selenium_is_not():
    elements = ["Fe", "Mn", "Se", "Zn", "Cu", "Pb", "Sr", "Rb", "Zr", "Ti"]
    names = ["Duration", *(name for each in elements for name in (each, f"{each} Error"))]
    assert left_out(dict(zip(names, measured(21).values(), strict=True))) == names[::2]


@pytest.mark.parametrize("names", [["ala_predicted"], ["SiteX", "SiteY"]])
def test_predictions_and_the_coordinates_of_sites_are_left_out(names):
    columns = measured(8)
    assert left_out(dict(zip([*WORDS[: 8 - len(names)], *names], columns.values(), strict=True))) == names


@pytest.mark.parametrize("name", ["PasLonCmp", "Nala"])
def test_a_name_that_only_contains_a_word_of_bookkeeping_stays(name):
    columns = list(measured(8).items())
    values = np.zeros(ROWS) if name == "Nala" else np.linspace(0.5, 4, ROWS) ** 2 % 3
    assert left_out(dict([columns[0], (name, values), *columns[1:]])) == []


def test_a_total_energy_that_only_repeats_one_huge_column_is_no_sum():
    columns = measured(8)
    energy = columns["ala"] * 1e9
    assert (
        left_out(columns | {"Energy": energy, "Entropy": columns["ale"] ** 2, "Total energy": energy}) == []
    )


def test_readings_that_follow_their_neighbour_in_a_long_table_are_no_ranks():
    random = np.random.default_rng(0)
    signal = np.r_[random.permutation(1500)[:200], random.integers(0, 1500, 4800)] + 400.0
    others = dict(zip(WORDS, random.lognormal(size=(4, 5000)), strict=False))
    assert left_out(others | {"Benzene": (signal / 300) ** 2, "Sensor response": signal}) == []


def test_the_number_of_readings_beside_a_mean_is_left_out():
    means = {f"{name}_mean": values for name, values in measured(6).items()}
    assert left_out(means | {"ale_n": drawn(13, 150)}) == ["ale_n"]


def test_a_subtest_that_is_named_like_a_group_stays_among_its_like_scores():
    scores = np.random.default_rng(0).normal(10, 3, (6, 150)).round()
    columns = dict(zip(["info", "comp", "arith", "block", "object", "coding"], scores, strict=True))
    assert left_out(columns) == []
    assert left_out(columns | {"block": np.tile(np.arange(5, 15), 15)}) == ["block"]


def test_the_status_of_each_redcap_form_is_left_out():
    first = {f"bfi_{n}": drawn(1, 5, n) for n in range(8)}
    second = {f"erq_{n}": drawn(1, 5, n + 10) for n in range(8)}
    assert left_out(first | {"bfi_complete": drawn(0, 2)} | second) == ["bfi_complete"]
