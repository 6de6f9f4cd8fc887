"""Where the tests' data are. Data under other licences lie outside the project, and may be absent."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parent
FILES = TESTS / "files"
SHARED = TESTS.parents[1] / "shared"


def shared(*parts):
    """A file or folder of the data kept beside the project. Skips the test where there is none."""
    path = SHARED.joinpath(*parts)
    if not path.exists():
        pytest.skip(f"needs ../shared/{'/'.join(parts)}")
    return path


def case(name):
    """The folder of a reference case."""
    folders = (TESTS / "reference" / name, SHARED / "methods" / name)
    return next((folder for folder in folders if folder.exists()), None) or shared("reference", name)
