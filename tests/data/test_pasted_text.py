import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.parsing.numbers import parse_number
from pcadesk.formats.text.exact_values import with_exact_values
from pcadesk.formats.text.matrices import as_cells
from tests.data.cells import read


@pytest.mark.parametrize(
    "text",
    [
        "[[-1, 2], [3, 0.5]]",
        "X = np.array([[-1, 2],  # first\n              [3, 0.5]], dtype=float)",
        "array([[-1,\n  2],\n  [3, 0.5]])",
        "[[-1  2]\n [3 0.5]]",
        "{-1, 2},\n{3, 0.5},",
        "float a[2][2] = {\n\t{-1, 2},\n\t{3, 0.5f}\n};",
        "A = [-1 2; 3 1/2];",
        "[-1,2\n3,0.5]",
        "(−1, 2), (3, 0.5)",
        "⎡-1 2⎤\n⎣3 0.5⎦",
        "$$A = \\begin{pmatrix} -1 & 2 \\\\ 3 & \\frac{1}{2} \\end{pmatrix}$$",
        "-1 & 2 \\\\ \\hline\n$3$ & \\textbf{0.5} \\\\",
        "-1，2\n3， 0.5",
        "-1，2；3,0.5",
        "【【-1，2】，【3，0.5】】",
    ],
)
def test_a_matrix_becomes_its_cells(text):
    assert as_cells(text) == "-1\t2\n3\t0.5\n"


@pytest.mark.parametrize(
    "text",
    [
        "(1.22)\n(3.4)",
        "(1,234)\n(2,500)",
        "[1, 2]\t[3, 4]",
        "[Header]\na,b\n1,2",
        "(mg/L),b\n1,2",
        "x,note\n1,好，2个\n2,一般\n3,差",
        "a 1，234\nb 2，500",
        "R&D\\\\2024",
    ],
)
def test_other_text_is_left_alone(text):
    assert as_cells(text) == text


@pytest.mark.parametrize(
    ("text", "words"), [("[[1, 2], [3]]", "row 2 has 1"), ("[[1, ..., 2], [3, ..., 4]]", "all")]
)
def test_an_incomplete_matrix_is_refused(text, words):
    with pytest.raises(PcadeskError, match=words):
        as_cells(text)


def test_a_full_width_comma_is_no_decimal_mark():
    assert [parse_number(text, ",") for text in ("4，2", "1，234")] == [None, 1234]
    assert read("1.5|4，2|2.5|3.1") == [1.5, "word", 2.5, 3.1]


def cells(form, *values):
    return "".join(form.format(value) for value in values)


EXCEL_CELL = '<Cell><Data ss:Type="Number">{}</Data></Cell>'


@pytest.mark.parametrize(
    "markup",
    [
        "<table><tr><td colspan=2>a<tr>" + cells('<td sdval="{}" sdnum="1033;0;0.00">x', 0.0012, 0.12345),
        "<table><tr><td>a<td><tr>" + cells('<td x:num="{}">x</td>', "1.2E-3", 0.12345),
        "<table><tr><td>a<td><tr>" + cells("""<td data-sheets-value='{{"1":3,"3":{}}}'>x""", 0.0012, 0.12345),
        '<Table><Row ss:Index="2">' + cells(EXCEL_CELL, "1.1999999999999999E-3", 0.12345) + "</Row></Table>",
    ],
)
def test_a_spreadsheets_rounded_numbers_arrive_in_full(markup):
    assert with_exact_values("a\t\r\n0.00\t12%\r\n", markup) == "a\t\n0.0012\t12.3450%\n"
    assert with_exact_values("a\t\n0,00\t12%\n", markup) == "a\t\n0,0012\t12,3450%\n"


def test_dates_and_codes_stay_as_they_are_shown():
    markup = "<table><tr>" + cells('<td sdval="{}">', 45000, 45000, 7, 1234.5678, -2.25)
    shown = "2023-03-15\t15.03\t007\t####\t(2.3)\n"
    assert with_exact_values(shown, markup) == "2023-03-15\t15.03\t007\t1234.5678\t-2.25\n"


def test_values_that_do_not_line_up_with_the_text_are_not_used():
    markup = "<table>" + cells('<tr><td sdval="{}">', 0.001, 0.002, 0.003)
    assert with_exact_values("0.00\n0.00\n", markup) == "0.00\n0.00\n"


def test_libreoffice_gives_its_exact_values_with_the_users_decimal_comma():
    markup = (
        '<table><tr><td sdval="0,0012" sdnum="1031;0;0,00">0,00</td><td sdval="2,54">2,5</td></tr></table>'
    )
    assert with_exact_values("0,00\t2,5\n", markup) == "0,0012\t2,54\n"
