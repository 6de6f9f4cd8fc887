"""The smoke test keeps up with the formats, and can tell Chinese from English."""

import pytest

from installer import smoke
from pcadesk.formats import registry
from pcadesk.formats.writing import files
from pcadesk.report import figure_file, picture_file, report

# Other names of formats that it does try. It is the content that decides how a file is read.
OTHER_NAMES = {"tab", "prn", "html", "htm", "jpeg", "tif", "tiff"}


def untried(offered, tried):
    return {suffix.lstrip(".") for suffix in offered} - set(tried) - OTHER_NAMES


def test_it_reads_every_format(tmp_path):
    paths = [*smoke.SAVED_ELSEWHERE, *smoke.copies_of_one_table(tmp_path), *smoke.FILES.glob("pictures/*")]
    tried = [*smoke.TABLES, *(str(path).rpartition(".")[2] for path in paths)]
    assert not untried(registry.SUFFIXES, tried)


@pytest.mark.parametrize(
    ("writer", "tried"),
    [
        (files, smoke.TABLES),
        (figure_file, smoke.FIGURES),
        (picture_file, smoke.PICTURES),
        (report, smoke.REPORTS),
    ],
)
def test_it_writes_every_format(writer, tried):
    assert not untried(writer.SUFFIXES, tried)


def test_english_does_not_pass_for_chinese():
    assert smoke.is_chinese("取消(&C)")
    assert smoke.is_chinese("Alcohol 的载荷")
    assert not smoke.is_chinese("Cancel")
    assert not smoke.is_chinese(f"PCA of {smoke.WINE}")
    assert not smoke.is_chinese("碎石图 Each bar is the variance of a component.")
