"""Where the icons, samples and templates are."""

from pathlib import Path


def asset(*parts: str) -> Path:
    """A file of resources/, which lies inside the package in a wheel and beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)
