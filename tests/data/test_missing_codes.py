"""Numbers that stand for a gap are found, and real values that equal them are not."""

import numpy as np
import polars as pl
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.categorical import Kind
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.source import ReadOptions
from pcadesk.data.table_notices import table_notices
from pcadesk.formats.read import from_memory, read_pasted, read_table
from tests.formats.reading import notice_ids

ROWS = 60


def answers(seed, top=6):
    return np.random.default_rng(seed).integers(1, top + 1, ROWS).astype(float)


def measured(mean, deviation, digits=1):
    return np.random.default_rng(1).normal(mean, deviation, ROWS).round(digits)


def counts(seed=0, mean=1.5):
    return np.random.default_rng(seed).poisson(mean, ROWS).astype(float)


def planted(values, *codes):
    values[5 : 5 + len(codes)] = codes
    return values


def table_of(columns, **options):
    columns = {"Sample": [f"S{n}" for n in range(ROWS)], **columns, "other": measured(5, 1, 2)}
    return read_pasted(pl.DataFrame(columns).write_csv(), ReadOptions(**options))


def coded(table):
    """The codes that were taken out of each column."""
    found = {
        name: table.cell_text_of(c).of_kind(Kind.CODE).texts.tolist() for c, name in enumerate(table.names)
    }
    return {name: [*map(float, codes)] for name, codes in found.items() if codes}


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (answers(0), [99]),
        (answers(0), [-9]),
        (answers(0), [999]),
        (answers(0, 5), [-99, 99, -9, 9999]),
        (answers(0, 2) - 1, [99, 99, 99]),
        (answers(0), [98, 98, 98, 99]),
        (measured(-25, 3), [-999]),
        (measured(-80, 30), [-999, -9999]),
        (measured(0, 200), [-999.25]),
        (measured(13, 1), [999, 999]),
        (measured(240, 40, 0), [-9, -9, -9]),
        (measured(7, 1), [-99.9]),
    ],
)
def test_one_column_can_show_its_codes(values, codes):
    table = table_of({"y": planted(values.copy(), *codes)})
    assert coded(table) == {"y": codes}
    assert np.array_equal(np.flatnonzero(np.isnan(table.numbers(1))), 5 + np.arange(len(codes)))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Age", planted(measured(21, 2, 0), 99)),
        ("years lived", planted(measured(60, 15, 0), 99, 99, 99)),
        ("Colony count", planted(counts(), 99)),
        ("Daphnia", planted(counts(mean=70), 99, 99, 99)),
        ("Temperature", planted(measured(8, 2, 0), -9, -9, -9)),
        ("change", planted(measured(0, 3, 0), -9, -9)),
        ("Purity", planted(measured(95, 1, 0), 99, 99, 99)),
        ("Cover (%)", planted(counts(), 99, 99, 99)),
        ("profit", planted(measured(0, 400, 0), -999)),
        ("Alcohol", planted(measured(13, 1), 999)),
        ("visit day", planted(14 * answers(0), -7, -7, -7, -7)),
        ("Patient ID", planted(answers(0), 99, 99, 99)),
    ],
)
def test_a_real_value_stays_even_where_other_columns_use_it_as_a_code(name, values):
    assert coded(table_of({name: values})) == {}
    items = {"q1": planted(answers(1), 99, 99, 99), "q2": planted(answers(2), -9, -9, -9)}
    assert name not in coded(table_of({**items, name: values}))


def test_a_typing_error_among_answers_does_not_hide_their_code():
    assert coded(table_of({"q": planted(answers(0), 99, 44, 99, 99)})) == {"q": [99, 99, 99]}


def test_other_columns_settle_a_lone_value():
    lone = {"children": planted(counts(), 99)}
    assert coded(table_of(lone)) == {}
    assert coded(table_of({**lone, "q1": planted(answers(1), 99, 99, 99)}))["children"] == [99]


def test_a_nine_is_a_code_only_if_many_items_skip_the_steps_before_it():
    items = {f"q{n}": planted(answers(n, 5), 9, 9) for n in range(6)}
    assert coded(table_of(items)) == {name: [9, 9] for name in items}
    assert coded(table_of({"q0": items["q0"]})) == {}
    assert coded(table_of({f"q{n}": answers(n, 9) for n in range(6)})) == {}


def test_a_wide_table_of_skewed_counts_has_no_codes():
    block = np.random.default_rng(0).negative_binomial(0.05, 0.01, (30, 3000))
    assert (block.max(axis=0) == 99).sum() > 5
    assert coded(from_memory(pl.DataFrame(block))) == {}


def test_declared_codes_replace_the_guess_and_spare_the_ids():
    columns = {
        "No.": np.arange(50, 50 + ROWS),
        "q": planted(answers(0), 99, -9),
        "Age": planted(counts(0, 70), 99),
    }
    table = table_of(columns, missing_codes="99")
    assert (coded(table), "missing_codes" in notice_ids(table)) == ({"q": [99], "Age": [99]}, False)
    assert coded(table_of(columns, missing_codes="-9; 0.5")) == {"q": [-9]}
    assert coded(table_of(columns, missing_codes="none")) == {}
    with pytest.raises(PcadeskError, match="99,-9"):
        table_of(columns, missing_codes="ninety")


def test_the_notice_names_the_code_and_offers_the_import_options():
    table = table_of({"q1": planted(answers(1), 99, 99), "q2": planted(answers(2), 99)})
    (notice,) = table_notices(table, guess_roles(table))
    assert (
        str(notice)
        == "99 is read as a code for a missing value, so 3 cells count as missing in “q1” and “q2”."
    )
    assert notice.wording.remedy == "import_options"


def test_typed_formats_have_codes_too_but_a_bare_array_only_declared_ones(tmp_path):
    block = np.column_stack([planted(answers(0), 99), answers(1)])
    pl.DataFrame(block, schema=["a", "b"]).write_parquet(tmp_path / "a.parquet")
    np.save(tmp_path / "a.npy", block)
    assert coded(read_table(tmp_path / "a.parquet")) == {"a": [99]}
    assert coded(read_table(tmp_path / "a.parquet", ReadOptions(missing_codes="none"))) == {}
    assert coded(from_memory(block)) == {}
    assert coded(read_table(tmp_path / "a.npy", ReadOptions(missing_codes="99"))) == {"Column 1": [99]}
    assert block[5, 0] == 99
