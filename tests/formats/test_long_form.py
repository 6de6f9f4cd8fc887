"""Tables with one value to a row."""

import numpy as np
import pytest

from pcadesk.data.annotations import annotations_of
from tests.formats.reading import columns, notice_ids, read

SITES, VALUES = ["North", "South", "East", "West"], {"pH": 7, "Nitrate": 40, "Lead": 900}


def long_text(header, line):
    rows = [line(site, name, size + at / 2) for at, site in enumerate(SITES) for name, size in VALUES.items()]
    return "\n".join([header, *rows])


@pytest.mark.parametrize("header", ["Site,Parameter,Value", "Ort,Stoff,Gehalt"])
def test_each_variable_gets_a_column(header):
    text = long_text(header, "{},{},{}".format)
    table = read(text)
    wanted = {name: [size, size + 0.5, size + 1, size + 1.5] for name, size in VALUES.items()}
    assert columns(table) == {header.split(",")[0]: SITES} | wanted
    assert notice_ids(table) == ["long_form"]
    assert read(text, transpose=False).n_rows == 12


def test_units_non_detects_and_facts_go_where_they_belong():
    def line(site, name, value):
        is_low = (site, name) == ("South", "Lead")
        unit = "" if is_low else {"Lead": "µg/L", "Nitrate": "mg/L"}.get(name, "")
        return f"{site},{len(site)}.5,{name},M{len(name)},{'<5' if is_low else value},{unit},{value / 9:.3f}"

    table = read(long_text("Site,Depth,Analyte,Method,Result,Unit,Error", line))
    assert table.names == ("Site", "Depth", "pH", "Nitrate", "Lead")
    assert table.units[2:] == ("", "mg/L", "µg/L")
    assert [table.text(row, 4) for row in range(4)] == ["900", "<5", "901", "901.5"]
    assert annotations_of(table).texts(0).tolist()[2:] == ["M2", "M7", "M4"]
    assert "“Error”" in str(table.source.notices[-1])


def test_a_sample_may_need_two_keys_and_a_repeat_is_not_averaged():
    rows = [
        f"{site},{year},{name},{year % 7}.5" for site in SITES for year in (2020, 2021) for name in VALUES
    ]
    table = read("\n".join(["Site,Year,Parameter,Value", *rows, "North,2020,pH,9.5"]))
    assert columns(table)["pH"] == [4.5, 5.5] * 4 + [9.5]
    assert columns(table)["Lead"] == [4.5, 5.5] * 4 + [None]


def test_a_species_that_is_not_listed_was_not_found():
    found = [(plot, name) for plot in range(6) for at, name in enumerate("abcd") if at != plot]
    table = read(
        "\n".join(["Plot,Species,Count", *(f"P{plot},Poa {name},{plot + 2}" for plot, name in found)])
    )
    assert columns(table)["Poa b"] == [2, 0, 4, 5, 6, 7]
    assert notice_ids(table) == ["long_form", "unlisted_zeros"]


@pytest.mark.parametrize(
    "text",
    [
        long_text("Hair,Eye,Freq", "{},{},{}".format),
        long_text("Field,Wheat,Yield", lambda site, name, value: f"{site},{name},{50 + value % 11}"),
        long_text("Site,Species,Length,Width", "{0},{1},{2},{2}5".format),
        "Diet,Sex,Gain\n" + "\n".join(f"{'abc'[n % 3]},{'mf'[n % 2]},{np.sin(n)}" for n in range(12)),
    ],
)
def test_frequencies_several_measurements_and_replicates_stay_as_they_are(text):
    assert read(text).n_rows == 12


def test_headings_above_the_names_of_a_long_table():
    assert read(long_text("Details,,,Values\nSite,Lab,Parameter,Value", "{},A,{},{}".format)).n_rows == 4


@pytest.mark.parametrize(
    ("head", "row", "names"),
    [
        ("Sample Name,Target Name,Ct", "s{0},{1},{2}", ["ACTB", "TNF", "MYC"]),
        ("sample,wavelength,absorbance", "s{0},{1},{2}", ["400", "402", "404"]),
        ("LOCATION,SUBJECT,TIME,Value", "c{0},{1},2020,{2}", ["BEEF", "PIG", "SHEEP"]),
        ("site,variable,mean,sd", "s{0},{1},{2},0.{2}", ["N", "P", "K"]),
    ],
)
def test_targets_wavelengths_series_and_means_are_spread(head, row, names):
    rows = [
        row.format(n, name, 20 + 7 * (3 * n + at) % 11) for n in range(4) for at, name in enumerate(names)
    ]
    found = columns(read("\n".join([head, *rows]), delimiter=","))
    assert [found[name] for name in names] == [[20, 30, 29, 28], [27, 26, 25, 24], [23, 22, 21, 20]]


def test_a_fact_about_each_sample_is_not_taken_for_the_values_of_long_spectra():
    rows = [
        f"{site},{len(site) + at}.5,{wavenumber},0.{wavenumber}{at}"
        for at, site in enumerate(SITES)
        for wavenumber in range(401, 421, 2)
    ]
    table = read("\n".join(["sample,silica,wavenumber,signal_au", *rows]))
    assert (table.n_rows, table.names[:4]) == (4, ("sample", "silica", "401", "403"))
    assert table.numbers(2).tolist() == [0.401, 0.4011, 0.4012, 0.4013]


@pytest.mark.parametrize(
    ("header", "line"),
    [
        (
            "Site,Phylum,rel_abund,st_dev_abund",
            lambda site, name, value: f"{site},{name},{value},{value / 7}",
        ),
        ("Metabolito,Tiempo,CR", lambda site, name, value: f"{name},{SITES.index(site) ** 2 + 0.5},{value}"),
    ],
)
def test_a_deviation_or_a_set_time_is_no_second_value(header, line):
    assert columns(read(long_text(header, line)))["Lead"] == [900, 900.5, 901, 901.5]


def test_one_value_for_each_place_and_year_gives_a_column_for_each_year():
    years = [f"20{year}-{year + 1}" for year in range(11, 15)]
    rows = [f"{site},{year},{at}.5" for site in SITES for at, year in enumerate(years)]
    assert columns(read("\n".join(["state,year,value", *rows])))["2013-14"] == [2.5] * 4


def test_a_list_of_species_is_spread_by_their_numbers_and_the_depth_stays_out_of_the_fit():
    rows = [
        f"G{grab},{grab * 3 % 7 + 2.5},Nereis {name},{grab + at + 1},{np.sin(grab + 9 * at) + 2:.3f}"
        for grab in range(6)
        for at, name in enumerate("abcdefghi")
    ]
    table = read("\n".join(["Grab,Silt,scientificName,N,Biomass", *rows]))
    assert columns(table)["Nereis c"] == [3, 4, 5, 6, 7, 8]
    assert notice_ids(table) == ["long_form", "unused_columns", "beside_features"]


def test_two_long_lists_with_a_value_for_each_pair_are_spread():
    rows = [
        f"Jam {jam},{taster},{(ord(jam) * taster) % 9 + 1}" for jam in "abcdefgh" for taster in range(1, 21)
    ]
    table = read("\n".join(["product,consumer,liking", *rows]))
    assert columns(table)["Jam b"] == [(98 * taster) % 9 + 1 for taster in range(1, 21)]


def test_a_name_that_every_sample_has_twice_gives_two_variables():
    names = ["Alanine", "Glucose", "Lactate", "Lactate", "Citrate", "Urea"]
    rows = [f"{site},{name},{at}.{len(site)}" for site in SITES for at, name in enumerate(names)]
    table = read("\n".join(["Site,Metabolite,Value", *rows]))
    assert columns(table)["Lactate (2)"] == [3.5, 3.5, 3.4, 3.4]


def test_indicators_with_two_rounds_of_values_are_spread_by_the_first():
    text = long_text(
        "District,Indicator,Round 5,Round 4", lambda site, name, value: f"{site},{name},{value},{value**0.9}"
    )
    assert columns(read(text))["Lead"] == [900, 900.5, 901, 901.5]


def test_a_cover_among_many_measurements_is_no_column_of_values():
    values = np.random.default_rng(0).random((60, 8)).round(3)
    rows = [f"T{at // 4},{'abcd'[at % 4]},{','.join(map(str, row))}" for at, row in enumerate(values)]
    assert read("\n".join(["series,subplot,cover_litter,pH,N,P,K,Ca,Mg,clay", *rows])).n_rows == 60
