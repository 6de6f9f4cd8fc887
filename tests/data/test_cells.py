"""What a cell says is used: limits, marks, signs, units, magnitudes and percent signs."""

import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.table_notices import table_notices
from tests.data.cells import COLUMN, described, read, table_of
from tests.formats.reading import notice_ids
from tests.formats.reading import read as read_file

AMONG = ["20.5", "120", "55", "0.8"]


def spellings(meanings):
    return [(text, meaning) for texts, meaning in meanings.items() for text in texts.split("|")]


@pytest.mark.parametrize(
    ("text", "meaning"),
    spellings(
        {
            "NA|n/a|-|?|:|: c|..|#DIV/0!|#N/A|#WERT!|#NV|k.A.|缺失|н/д|<NA>": "missing",
            "n.d.|nd|n/d|N/D|n. d.": "ambiguous",
            "ND|N.D.|(ND)|ND*|<LOD|< LOQ|bdl|absent|Not detected|below LOD|nil|未检出|n.n.": "below",
            "<0.5|< 0,5|≤0.5|<=.5|＜0.5|0.5 U|0.5U|0.5 UJ|0.5 (U)|LT 0.5|less than 0.5": ("below", 0.5),
            "ND (<0.5)|ND(0.5)|ND<0.5|<LOD (0.5)|<0.5*|<0.5 J|<0.5 mg/L|0.5 mg/L U|<5E-1": ("below", 0.5),
            "TNTC|tntc|>LOQ|> ULOQ|OVER|OVRFLW|over range|above LOQ|too numerous to count": "above",
            ">500|> 500|≥500|>=500|GT 500|more than 500|500+|>5x10^2|TNTC (>500)|>500 CFU/mL": ("above", 500),
            ">1,000|>10^3|>1 000": ("above", 1000),
            "4.1*|4.1 **|*4.1|4.1†|~4.1|≈ 4.1|ca. 4.1|E4.1|4.1 J|4.1J|4.1 J+|4.1ab|4.1ᵃ|4,1 b": (
                "marked",
                4.1,
            ),
            "4.1 ± 0.2|4.1±0.2b|4.1 +/- 0.2|4.1 (0.2)|4.1 [3]|4.1 (est.)|4.1?|4.1 mg/kg|4.1 B": (
                "marked",
                4.1,
            ),
            "(1.22)|1.22-|( 1.22 )|$(1.22)|(1.22)*|(1,22)": ("marked", -1.22),
            "lost|12..5|7.o|1O|5-7|1/2|3-Mar|12 Jan|3pm|2nd|12 or 13|<b>|x|S12|C 17369|1.2 CR": "word",
        }
    ),
)
def test_a_cell_among_numbers_has_its_meaning_and_keeps_its_text(text, meaning):
    table = table_of([*AMONG, text])
    assert described(table) == [20.5, 120, 55, 0.8, meaning]
    assert table.text(4, COLUMN) == text


@pytest.mark.parametrize(
    ("name", "texts", "expected"),
    [
        ("y", "4,705|850|<1,000", [4705, 850, ("below", 1000)]),
        ("y", "4,705|0,85|<1,000", [4.705, 0.85, ("below", 1)]),
        ("y", "1.5|2.5|3.5|<1,250", [1.5, 2.5, 3.5, ("below", 1.25)]),
        ("Mass (mg)", "400|0.42 g|<0.5 g|1.1 g", [400, ("marked", 420), ("below", 500), ("marked", 1100)]),
        ("Mass (mg)", "400|310 mg|5 mL", [400, 310, "word"]),
        ("y", "400|310|350 mg|0.42 g", [400, 310, ("marked", 350), ("marked", 420)]),
        ("y", "400|310|350|0.42 g", [400, 310, 350, "word"]),
        ("Pb µg/L", "12|0.02 mg/L|15 ppb|9 ug/l", [12, ("marked", 20), ("marked", 15), ("marked", 9)]),
        ("Cu (ppm)", "500|800|1.2%|>1%", [500, 800, ("marked", 12000), ("above", 10000)]),
        ("y", "13.6|11.9%|12.5|<5%", [13.6, ("marked", 11.9), 12.5, ("below", 5)]),
        ("y", "13.6%|11.9%|12.5|<5%|0", [0.136, 0.119, ("marked", 0.125), ("below", 0.05), 0]),
        ("y", "0.136|11.9%|0.125", [0.136, 0.119, 0.125]),
        ("y", "1.5%|(2.5%)|3%", [0.015, ("marked", -0.025), 0.03]),
        ("y", "1.5|(0.3)|<0.2", [1.5, ("marked", 0.3), ("below", 0.2)]),
        ("Cd (mg/kg)", "1.5|(0.3)|2", [1.5, ("marked", 0.3), 2]),
        ("Exam 1", "55|absent|71", [55, "missing", 71]),
        ("Amylase activity", "12 U|15 U|9 U", [("marked", 12), ("marked", 15), ("marked", 9)]),
        ("y", "ND|ND|0.3 J|ND|0.3 J", ["below", "below", ("marked", 0.3), "below", ("marked", 0.3)]),
    ],
)
def test_the_column_settles_what_a_cell_means(name, texts, expected):
    assert read(texts, name) == expected


@pytest.mark.parametrize(
    ("texts", "values", "unit"),
    [
        ("310 mg/kg|200 mg/kg|1.2 g/kg|150 mg/kg", [310, 200, 1200, 150], "mg/kg"),
        ("400 mg|310 mg|0.42 g|250 mg", [400, 310, 420, 250], "mg"),
        ("20 °C|68 °F|25 °C|22 °C", [20, 20, 25, 22], "°C"),
        ("5 min|90 s|1 h|7 min", [5, 1.5, 60, 7], "min"),
        ("0.15 M|0.2 M|0.4 M|250 mM", [0.15, 0.2, 0.4, 0.25], "M"),
        ("12 m|15 m|9 m", [12, 15, 9], "m"),
        ("239.35M|1.2B|880K", [239_350_000, 1_200_000_000, 880_000], ""),
        ("239.35M|120.5M|88.1M", [239_350_000, 120_500_000, 88_100_000], ""),
        ("870|1.2K|15K|12", [870, 1200, 15_000, 12], ""),
        ("150000000|239.35M|90000000", [150_000_000, 239_350_000, 90_000_000], ""),
        ("$1.2M|$300K|$45", [1_200_000, 300_000, 45], ""),
        ("1.5 million|2 bn|3.5万", [1_500_000, 2_000_000_000, 35_000], ""),
        ("1.1|1.2 B|1.3 M|1.9", [1.1, 1.2, 1.3, 1.9], ""),
        ("298K|310K|273K", [298, 310, 273], ""),
        ("1.2 a|1.5 d|1.9 h|1.4 g|1.1 s", [1.2, 1.5, 1.9, 1.4, 1.1], ""),
        ("1.2 J|3.4 J|0.7 J|2.2 J", [1.2, 3.4, 0.7, 2.2], ""),
        ("125 b|98 a|143 ab|77 c", [125, 98, 143, 77], ""),
        ("84 b|99 b|114 b|74|101 b|92", [84, 99, 114, 74, 101, 92], ""),
        ("1 (bad)|2|3|4|5 (good)|1 (bad)|5 (good)", [1, 2, 3, 4, 5, 1, 5], ""),
    ],
)
def test_a_column_of_numbers_with_suffixes_is_brought_to_one_unit(texts, values, unit):
    table = table_of(texts)
    assert (table.numbers(COLUMN).tolist(), table.units[COLUMN]) == (values, unit)


@pytest.mark.parametrize(
    "texts",
    [
        "12a|3B|7c|15d|9a",
        "1A|1B|2A|2B|3A|3B",
        "1 A|1 B|2 A|2 B|3 A|3 B",
        "1043A|2210B|877A|5120C",
        "1|2|3a|3b|4|5|6|7|8",
        "10 mg|20 mg|10 mg|20 mg|0|0",
        "0.5 mg|2.5 mg|10 mg|0.5 mg|2.5 mg|10 mg",
        "2 h|4 h|6 h|2 h|4 h|6 h",
        "3*|4*|5*|3*|4*|4*",
        "<=50K|>50K|>50K",
        "1+|2+|3+|neg",
        "<18|18-25|>65|26-65|18-25",
        "0|1-19|20+|0|1-19|20+",
        "1st|2nd|3rd|4th",
    ],
)
def test_labels_and_groups_that_hold_numbers_stay_text(texts):
    assert read(texts) == texts.split("|")


def test_a_column_that_is_named_like_an_id_keeps_its_marked_numbers_as_text():
    assert read("101|102*|103|104 b", "Sample ID") == ["101", "102*", "103", "104 b"]


@pytest.mark.parametrize(
    "first",
    [
        "4.1*,2.2*,7.5*",
        "3*,2*,5*",
        "(2),(3),(5)",
        "2 ppm,3 ppm,5 ppm",
        "2.1 a,1.2 b,4.5 a",
        "(1.2),(3.4),(5.6)",
        "TNTC,>500,TNTC",
        "0.5 U,1.2 J,ND",
    ],
)
def test_a_first_row_of_marked_cells_is_a_sample(first):
    table = read_file(f"Site,x,y,z / North,{first} / South,1.5,2,3 / East,2.5,1,7 / West,3,3.5,4")
    assert (table.names, table.n_rows, any(table.units)) == (("Site", "x", "y", "z"), 4, False)


def test_a_second_header_row_of_wavelengths_is_no_sample():
    table = read_file("Site,blue,green,red / ,450 nm,550 nm,650 nm / a,.1,.2,.3 / b,.2,.1,.5 / c,.4,.3,.1")
    assert table.numbers(1).tolist() == [0.1, 0.2, 0.4]


def test_the_notice_shows_how_marked_numbers_were_read():
    table = table_of("400|0.42 g|(3)|310", "Mass (mg)")
    (notice,) = table_notices(table, guess_roles(table))
    assert "“0.42 g” as 420" in str(notice)
    assert "“(3)” as -3" in str(notice)
    assert notice.wording.remedy == "import_options"
    assert notice_ids(table_of("310 mg|200 mg|150 mg")) == []


def test_marked_numbers_can_be_left_as_missing():
    assert read("13.6|4.1*|(2)|11.9%|>50|7", marked_numbers="missing") == [
        13.6,
        "word",
        "word",
        0.119,
        ("above", 50),
        7,
    ]
    assert read("310 mg|200 mg|0.42 g|150 mg", marked_numbers="missing") == [310, 200, "word", 150]
    with pytest.raises(PcadeskError, match="“number” or “missing”"):
        read("1|2", marked_numbers="drop")
