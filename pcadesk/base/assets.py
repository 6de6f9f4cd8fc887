"""Where the icons, samples, templates and the manual are."""

from functools import cache
from pathlib import Path


def asset(*parts: str) -> Path:
    """A file of resources/."""
    return _folder("resources").joinpath(*parts)


def manual() -> Path:
    return _folder("docs")


@cache
def _folder(name: str) -> Path:
    """It lies inside the package in a wheel or a bundle, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
