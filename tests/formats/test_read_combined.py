"""Kinds of mess in every combination, through the small route and the large, and with damaged bytes."""

import csv
import io
import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pcadesk.base.errors import Cancelled, PcadeskError
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.data.table_notices import table_notices
from pcadesk.formats.read import preview, read_table
from pcadesk.formats.text import bulk, with_polars, without_polars
from pcadesk.formats.text import reading as text_reading
from pcadesk.formats.text.piece import Plan
from pcadesk.formats.writing.files import write_table
from tests.formats.reading import columns, everything, numbers
from tests.places import FILES

# Encoding, title, the header, two groups, total, mean.
LANGUAGES = [
    (
        "utf-8",
        "Soil survey, spring 2024",
        "Sample Site Copper Zinc Lead Clay",
        "north south",
        "Total",
        "Average",
    ),
    ("utf-8-sig", "土壤调查", "样品 地点 铜 锌 铅 黏粒", "北 南", "合计", "平均值"),
    (
        "utf-8",
        "Étude des sols",
        "Échantillon Région Cuivre Zinc Plomb Matière",
        "forêt pré",
        "Somme",
        "Moyenne",
    ),
    (
        "cp1252",
        "Bodenproben für 2024",
        "Probe Fläche Kupfer Zink Blei Körnung",
        "Süd Höhe",
        "Summe",
        "Mittelwert",
    ),
    ("cp1251", "Почвы района", "Проба Место Медь Цинк Свинец Глина", "север запад", "Итого", "Среднее"),
    ("utf-16", "Έδαφος", "Δείγμα Θέση Χαλκός Σίδηρος Μόλυβδος Άργιλος", "βορράς νότος", "Σύνολο", "Mean"),
]
STYLES = [
    lambda value: f"{value:.2f}",
    lambda value: f"{value:,.2f}",
    lambda value: f"{value:.8E}",
    lambda value: f"{value:.2f}".replace("-", "−"),
    lambda value: f"{100 * value:.0f}%",
    lambda value: f" {value:.2f} ",
]


def messy_file(path, seed, rows=9):
    """Write one random combination, and return the options that it needs and the columns that it holds."""
    pick = random.Random(seed)
    encoding, title, header, groups, total, mean = pick.choice(LANGUAGES)
    names, delimiter, comma = header.split(), pick.choice(",;\t|"), pick.random() < 0.5
    values = np.random.default_rng(seed).normal([5, 2000, 0, 40], [1, 600, 9, 8], (rows, 4)).round(2)
    styles = [pick.choice(STYLES if encoding[0] == "u" else STYLES[:3]) for _ in range(4)]

    def written(row):
        cells = [style(value) for style, value in zip(styles, row, strict=True)]
        return [cell.translate(str.maketrans(".,", ",.")) if comma else cell for cell in cells]

    label = pick.choice(["S{}", "{:04}", "core {}, top", "S.{}"])
    body = [[label.format(n), groups.split()[2 * n // rows], *written(row)] for n, row in enumerate(values)]
    expected = {names[0]: [row[0] for row in body], names[1]: [row[1] for row in body]}
    for gap in pick.sample(["", "NA", "n.d.", "<0.05", "lost", "#DIV/0!"], pick.randrange(3)):
        row, column = pick.randrange(rows), pick.randrange(4)
        body[row][2 + column], values[row, column] = gap, np.nan
    expected |= {
        name: [None if v != v else v for v in cells]
        for name, cells in zip(names[2:], values.T.tolist(), strict=True)
    }
    grid = [names, *[["", "", "mg/kg", "mg/kg", "ppm", "%"]] * pick.randrange(2), *body]
    grid += [[total, "", *written(np.nansum(values, 0))]] * pick.randrange(2)
    grid += [[mean, "", *written(np.nanmean(values, 0))]] * pick.randrange(2)
    transposed = rows < 50 and pick.random() < 0.25
    grid = [list(row) for row in zip(*grid, strict=True)] if transposed else grid
    if pick.random() < 0.3:
        grid.insert(pick.randrange(3, len(grid)), [])
    grid = (
        [[title], *[[]] * pick.randrange(2)] * pick.randrange(2)
        + grid
        + [[], [f"* {title}."]] * pick.randrange(2)
    )
    if pick.random() < 0.5:
        left, width = [""] * pick.randrange(2), max(map(len, grid)) + pick.randrange(3)
        grid = [left + row + [""] * (width - len(row)) for row in grid]
    out, quoting = io.StringIO(), pick.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(
        out, delimiter=delimiter, quoting=quoting, lineterminator=pick.choice(["\n", "\r\n", "\r"])
    ).writerows(grid)
    path.write_bytes(out.getvalue().encode(encoding))
    return ReadOptions(transpose=transposed or None), expected


@pytest.mark.parametrize("seed", range(150))
def test_every_combination_of_mess_gives_the_clean_table(tmp_path, seed):
    options, expected = messy_file(tmp_path / "mess.csv", seed)
    table = read_table(tmp_path / "mess.csv", options)
    assert columns(table) == expected
    assert columns(read_table(tmp_path / "mess.csv", table.source.used)) == expected


def read_in_pieces(path, monkeypatch, wide=1000):
    """`wide` is the width from which polars is given one column, or None for the route without polars."""
    with monkeypatch.context() as patch:
        for module, name, value in [
            (text_reading, "SMALL", 0),
            (text_reading, "HEAD", 600),
            (text_reading, "PIECE", 9000),
            (with_polars, "WIDE", wide or 1000),
            (bulk, "SHORT", 0 if wide else bulk.SHORT),
        ]:
            patch.setattr(module, name, value)
        return read_table(path)


@pytest.mark.parametrize("seed", range(60))
def test_the_large_routes_give_the_same_table_as_the_small(tmp_path, monkeypatch, seed):
    _, expected = messy_file(path := tmp_path / "mess.csv", seed, rows=400)
    large = read_in_pieces(path, monkeypatch, wide=[2, 1000, None][seed % 3])
    assert columns(large) == expected
    assert everything(large) == everything(read_table(path))


@pytest.mark.parametrize("wide", [2, 1000, None])
@pytest.mark.parametrize(
    "late",
    [
        '5" pipe,1,2',
        '"two\nlines",1,2',
        "short,1",
        "long,1,2,,note",
        "é,inf,NaN",
        "x, 1 ,2",
        'x,"1,5",2',
        "",
        "a,1,2\rb,3,4",
        "id,x,y",
        "'=1,1,2",
        "x,,2",
        "x,NA,",
        "x,NaN,",
        "x,-,2",
        "x,.5,+2",
        "x,1.,2e",
        "x,1e999,1e-999",
        "x,2020-01-31,2",
    ],
)
def test_a_late_surprise_reads_the_same_in_a_large_file(tmp_path, monkeypatch, late, wide):
    rows = [f"r{n},{n / 8},{n % 7}" for n in range(1500)]
    (path := tmp_path / "late.csv").write_bytes(
        "\n".join(["id,x,y", *rows[:900], late, *rows[900:]]).encode()
    )
    assert everything(read_in_pieces(path, monkeypatch, wide))[:5] == everything(read_table(path))[:5]


NUMBERS = st.from_regex(r"-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,24})?([eE][+-]?[0-9]{1,2})?", fullmatch=True)


@given(st.lists(NUMBERS | st.floats(allow_nan=False, allow_infinity=False).map(repr), min_size=1))
@example(["-0", "-0.0", "0", "9007199254740993", "18446744073709551617", "2.4703282292062328e-324"])
def test_the_route_without_polars_reads_every_bit_as_python_does(texts):
    plan = Plan(";", ",", True, len(texts), [], False, True)
    parsed = without_polars.parse(";".join(texts).replace(".", ",").encode() + b"\r\n", 1, plan)
    assert [value.hex() for value in parsed.values[0]] == [float(text).hex() for text in texts]


@pytest.mark.parametrize("line", ["{:>9} {:>9}  {:>5}", "{} {} {}", '"a {2}" {0} {1}'])
def test_large_text_with_spaces_reads_the_same(tmp_path, monkeypatch, line):
    (path := tmp_path / "spaces.txt").write_text(
        "\n".join(line.format(n / 8, n * n % 97, n % 7) for n in range(2000))
    )
    assert everything(read_in_pieces(path, monkeypatch)) == everything(read_table(path))


def test_a_large_file_reports_progress_and_can_be_cancelled(tmp_path, monkeypatch):
    (path := tmp_path / "long.csv").write_text("x,y\n" + "1.5,2\n" * 100_000)
    monkeypatch.setattr(text_reading, "PIECE", 100_000)
    shares = []

    def stop_half_way(share):
        shares.append(share)
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(path, progress=stop_half_way)
    assert len(shares) > 2
    assert shares == sorted(shares)


LABELS = st.text(st.sampled_from("abéΩ字 ,;'\"=+-@\t"), max_size=6).map(lambda text: f"{text.strip()}k")


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(LABELS, *[st.floats(allow_nan=False, allow_infinity=False)] * 3), min_size=2, max_size=8
    ),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (" ", ".")]),
)
def test_what_is_written_reads_back(tmp_path_factory, rows, dialect):
    rows = [("firstk", 0.5, 1.25, -3.0), *rows]
    table = Table.of(dict(zip(["Sample", "a b", "c,d", "e"], zip(*rows, strict=True), strict=True)))
    write_table(
        table, path := tmp_path_factory.mktemp("back") / "table.csv", delimiter=dialect[0], decimal=dialect[1]
    )
    assert columns(read_table(path, ReadOptions(encoding="utf-8"))) == columns(table)


def mutated(data, pick):
    data = bytearray(data)
    for _ in range(pick.choice([1, 2, 8])):
        at, length = pick.randrange(len(data) + 1), pick.choice([1, 1, 4, 60])
        filler = [
            b"",
            pick.randbytes(length),
            pick.choice(b'",;\t\n 0-e.#').to_bytes() * length,
            data[at // 2 : at],
        ]
        data[at : at + pick.choice([0, length, length, 9999])] = pick.choice(filler)
    return data


@pytest.mark.parametrize("sample", sorted(FILES.rglob("*.*")), ids=lambda path: path.name)
def test_a_damaged_file_opens_or_gets_a_message(tmp_path, sample):
    pick, data = random.Random(sample.name), sample.read_bytes()
    for _ in range(2 if b"\0\0" in data or len(data) > 5000 else 15):
        (path := tmp_path / sample.name).write_bytes(mutated(data, pick))
        with suppress(PcadeskError):
            table = read_table(path, ReadOptions(transpose=pick.choice([None, None, True])))
            assert table.n_rows * table.n_columns > 0
            assert all(map(str, table_notices(table, guess_roles(table))))


def test_the_preview_shows_what_becomes_of_each_row():
    shown = preview(FILES / "title_rows.csv")
    assert shown.cells[3][:3] == ["Sample", "Site", "pH"]
    assert shown.row_kinds[:5] == ["skipped", "skipped", "skipped", "header", "data"]
    assert (shown.used.header_row, shown.used.delimiter, shown.problem) == (4, ",", "")
    assert preview(FILES / "variables_in_rows.csv").column_kinds[:2] == ["header", "data"]
    assert preview(FILES / "offset_table.xlsx").column_kinds[:3] == ["skipped", "skipped", "data"]


def test_the_preview_keeps_the_cells_of_a_file_that_raises_a_question():
    shown = preview(FILES / "ambiguous_comma.txt")
    assert (shown.cells[1][1], "decimal" in shown.problem) == ("5,054", True)
    assert numbers(read_table(FILES / "ambiguous_comma.txt", ReadOptions(decimal=",")))[0, 0] == 5.054


def test_a_decimal_mark_that_first_shows_late_in_a_large_file_is_found(tmp_path, monkeypatch):
    rows = [f"{n};{n % 7}" for n in range(500)] + [f"1,{n:03};2,5" for n in range(900)] + ['5" pipe;1']
    (path := tmp_path / "late.csv").write_text("\n".join(["x;y", *rows]))
    monkeypatch.setattr(bulk, "_SMALLEST", 100)
    assert columns(read_in_pieces(path, monkeypatch))["x"][-3:] == [1.898, 1.899, None]
