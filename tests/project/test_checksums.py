import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.base.errors import PcadeskError
from pcadesk.data.table import Table
from pcadesk.project.archive.checksums import combined
from pcadesk.project.archive.file import load_project, save_project
from pcadesk.project.project import Project
from pcadesk.recipe import Recipe


@given(st.binary(), st.binary(max_size=300))
def test_two_checksums_combine_to_that_of_the_whole(first, second):
    assert combined(zlib.crc32(first), zlib.crc32(second), len(second)) == zlib.crc32(first + second)


def test_one_wrong_bit_is_found_in_each_part_of_a_large_array(tmp_path):
    values, path = np.random.default_rng(0).random((400_000, 3)), tmp_path / "large.pcadesk"
    save_project(path, Project.of(Table.of_stores([values], ["a", "b", "c"]), Recipe()), {})
    assert np.array_equal(load_project(path)[0].table.stores[0], values)
    sound = path.read_bytes()
    for at in (100_000, 5_000_000, 9_500_000):
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        with pytest.raises(PcadeskError, match="fails its checksum"):
            load_project(path)
