"""Which format a file is taken for, and what is said of those that are not read."""

import gzip
import json

import pandas as pd
import polars as pl
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.formats.read import FORMATS, from_memory, read_table
from tests.formats.reading import columns
from tests.places import TESTS


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.RData", gzip.compress(b"RDX3\nX\n\0\0\0\3"), "RData.*write.csv"),
        ("a.rds", gzip.compress(b"X\n\0\0\0\3\0\4"), "rds.*readRDS"),
        ("a.h5ad", b"\x89HDF\r\n\x1a\n", "h5ad.*to_csv"),
        ("a.mat", b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", r"v7\.3.*-v7"),
        (
            "a.txt",
            b"##TITLE= oil\n##JCAMP-DX=4.24\n##XYDATA=(X++(Y..Y))\n400 1 2 3\n",
            "JCAMP-DX.*two columns",
        ),
        ("a.SPC", b"\0K\0\x80" + bytes(508), "Galactic SPC"),
        ("a.0", b"\n\n\xfe\xfe\0\0", "OPUS"),
        ("a.txt", b"LM=2\r\n1.0 2.0\r\n3.0 4.0\r\nID=1\r\n", "TPS.*Procrustes"),
        ("a.pkl", b"\x80\x04\x95\x05\0\0", "pickle"),
        ("a.xls", b"\x09\x04\x06\0\0\0\x10\0", "Excel 4"),
        ("a.docx", b"PK\3\4", "Word"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_known_format_is_refused_by_name_with_a_way_out(tmp_path, name, data, words):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(PcadeskError, match=words):
        read_table(path)


@pytest.mark.parametrize(
    "name", ["PAR1", "PK", "BZh9", "BM", "LM", "ENVI", "CDF", "PEPE", "MATLAB", "RDX2", "X"]
)
def test_a_column_that_is_named_like_a_signature_is_a_column(tmp_path, name):
    (path := tmp_path / "a.csv").write_text(f"{name},y\n1.5,2\n3,4\n")
    assert columns(read_table(path)) == {name: [1.5, 3], "y": [2, 4]}


def test_the_manual_names_every_suffix():
    manual = (TESTS.parent / "docs" / "formats.md").read_text("utf-8")
    assert [suffix for each in FORMATS for suffix in each.suffixes if f"`{suffix}`" not in manual] == []


@pytest.mark.parametrize(
    ("name", "index", "labels"),
    [
        ("__index_level_0__", ["a", "b"], {"Index": ["a", "b"]}),
        ("__index_level_0__", [7, 3], {}),
        ("plot", [7, 3], {"plot": ["7", "3"]}),
    ],
)
def test_pandas_index_in_parquet_is_no_variable(tmp_path, name, index, labels):
    about = {"pandas": json.dumps({"index_columns": [name]})}
    pl.DataFrame({"x": [1.5, 2], name: index}).write_parquet(path := tmp_path / "a", metadata=about)
    assert list(columns(read_table(path)).items()) == [*labels.items(), ("x", [1.5, 2])]


def test_ids_of_nineteen_digits_keep_every_one(tmp_path):
    cells = {"source": [5853498713190525696, 5853498713190525697], "n": [1, 2]}
    pl.DataFrame(cells).write_parquet(path := tmp_path / "a")
    for table in (read_table(path), from_memory(pl.DataFrame(cells)), from_memory(pd.DataFrame(cells))):
        assert columns(table) == {"source": ["5853498713190525696", "5853498713190525697"], "n": [1, 2]}
