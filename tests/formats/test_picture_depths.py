"""A folder whose pictures are stored with different numbers of bits."""

import numpy as np
from PIL import Image

import pcadesk
from pcadesk.data.edits.shape import copy_block


def test_the_same_picture_reads_alike_at_every_depth_and_deep_ones_alone_keep_their_values(tmp_path):
    shades = np.arange(256, dtype=np.uint8).reshape(16, 16)
    for number in range(3):
        Image.fromarray(shades.astype(np.uint16) * 257).save(tmp_path / f"deep{number}.png")

    def read():
        table = pcadesk.read_table(tmp_path)
        return copy_block(table, np.flatnonzero(table.is_number)), [n.id for n in table.source.notices]

    assert (read()[0].max(), read()[1]) == (65535, [])
    Image.fromarray(shades).save(tmp_path / "bytes.png")
    Image.fromarray(shades.astype(np.float32) / 255).save(tmp_path / "fractions.tif")
    values, notices = read()
    np.testing.assert_allclose(values, np.tile(shades.ravel(), (5, 1)), atol=1e-4)
    assert notices == ["pictures_rescaled"]
