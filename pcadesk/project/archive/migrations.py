"""Turns the JSON of an older format into that of the current one, a version at a time.

A migration works on plain JSON, and spells out the defaults of its time: a project keeps its numbers.
"""

from collections.abc import Callable
from typing import Any

from pcadesk.project.archive.container import Damage

Json = dict[str, Any]


def migrated(contents: Json, version: int) -> Json:
    try:
        for migration in _MIGRATIONS[version - 1 :]:
            contents = migration(contents)
    except (LookupError, TypeError, AttributeError) as error:
        raise Damage(f"it does not hold what format {version} should") from error
    return contents


def _from_format_1(contents: Json) -> Json:
    model = contents["model"]
    return contents | {"recipe": _recipe_of_1(contents["recipe"]), "model": model and _model_of_1(model)}


def _recipe_of_1(recipe: Json) -> Json:
    def step(saved: Json) -> Json:
        by_column = {"axis": False} if saved["id"] in ("savgol", "detrend") else {}
        return saved | {"options": saved.get("options", {}) | by_column}

    return (
        {"variance": 0.8, "blanks": "missing", "undetected": "keep"}
        | recipe
        | _convention_of_1(recipe)
        | {
            "treatments": [step(saved) for saved in recipe.get("treatments", [])],
        }
    )


def _convention_of_1(saved: Json) -> Json:
    """Format 1's "spss" had scores of variance 1, but R's signs and promax."""
    return {"convention": "unit_scores"} if saved.get("convention") == "spss" else {}


def _model_of_1(model: Json) -> Json:
    pipeline = dict(model["pipeline"])
    pipeline["imputer"], low = pipeline.pop("filler"), pipeline.pop("non_detects")
    pipeline["censoring"] = {
        "non_detects": low["policy"],
        "above_limit": "limit",
        "nd": "non_detect",
        "blanks": "missing",
        "floors": low["limits"],
        "ceilings": None,
    }
    # Its limit of Q for new rows did not keep its rate, so that is learned again.
    return {
        "pipeline": pipeline,
        "basis": model["basis"] | _convention_of_1(model["basis"]),
        "calibration": None,
    }


_MIGRATIONS: tuple[Callable[[Json], Json], ...] = (_from_format_1,)
VERSION = len(_MIGRATIONS) + 1
