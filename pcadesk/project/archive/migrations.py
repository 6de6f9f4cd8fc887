"""Turns the JSON of an older format into that of the current one, a version at a time.

A migration works on plain JSON, and spells out the defaults of its time: a project keeps its numbers.
"""

# Nothing here is shown.
# What is wrong with a file is only quoted in English, as a technical detail.

from collections.abc import Callable
from typing import Any

from pcadesk.project.archive.container import Damage

Json = dict[str, Any]


def migrated(contents: Json, version: int) -> Json:
    try:
        for migration in _MIGRATIONS[version - 1 :]:
            contents = migration(contents)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Damage(f"it does not hold what format {version} should") from error
    return contents


def _from_format_1(contents: Json) -> Json:
    """Its recipe and model become the only analysis."""
    contents = dict(contents)
    recipe, model = _recipe_of_1(contents.pop("recipe")), contents.pop("model")
    analysis = {"id": 1, "name": "Analysis 1", "recipe": recipe, "model": model and _model_of_1(model)}
    contents["table"] = _table_of_1(contents["table"])
    contents["new_samples"] = [_table_of_1(new) | {"is_settled": True} for new in contents["new_samples"]]
    return contents | _views_of_1(contents["views"]) | {"analyses": [analysis], "current": 1}


def _table_of_1(table: Json) -> Json:
    """The sentences of its notices were a list of their own."""
    table = dict(table)
    sentences, source = table.pop("sentences", []), table.get("source")
    if not source:
        return table
    notices = [notice | {"sentence": text} for notice, text in zip(source["notices"], sentences, strict=True)]
    return table | {"source": source | {"notices": notices}}


def _views_of_1(views: Json) -> Json:
    """Panels were named by their tab's title, and "edits" was kept among the views."""
    edits, own = views.get("edits", {}), ("edits", "layout", "groups", "tables")
    layout = {_panel_of_1(panel): plot for panel, plot in views.get("layout", {}).items()}
    return {
        "views": {view: views[view] for view in ("groups", "tables") if view in views},
        "panels": _panels_of_1(layout, {plot: saved for plot, saved in views.items() if plot not in own}),
        "edits": {"untracked": bool(edits.get("edited")), "added_columns": edits.get("added", [])},
    }


_PLOTS_OF_1 = {
    "overview": "scores scree loadings",
    "variables": "biplot circle",
    "outliers": "influence t2_drivers q_drivers",
    "compare": "scores separation",
    "components": "retention",
    "pairs": "pairs scores3d",
    "curves": "curves reconstruction",
}
_ROW_LOOKS = ("colour", "shape", "outline", "level", "excluded")  # other panels follow the main one in these


def _panels_of_1(layout: Json, settings: Json) -> Json:
    """Settings were kept by plot. Each panel gets those of its plot, and the main panel gets the rest too."""
    first = {
        f"{tab}_{n}": plot for tab, plots in _PLOTS_OF_1.items() for n, plot in enumerate(plots.split(), 1)
    }
    on_show = first | {"steps_cloud": "directions"} | layout
    panels: Json = {panel: {"plot": plot} for panel, plot in layout.items()}
    for plot, saved in settings.items():
        places = [panel for panel in on_show if on_show[panel] == plot]
        for panel in ["overview_1", *places] if plot == "scores" or not places else places:
            follows = plot == "scores" and panel != "overview_1"
            own = {name: value for name, value in saved.items() if not (follows and name in _ROW_LOOKS)}
            panels.setdefault(panel, {}).setdefault("settings", {})[plot] = own
    return panels


def _panel_of_1(panel: str) -> str:
    """“Overview 2” becomes overview_2, and “Steps cloud” steps_cloud."""
    return panel.replace("Pairs and 3D", "pairs").replace(" ", "_").lower()


def _recipe_of_1(recipe: Json) -> Json:
    """The settings stood among the other keys."""
    keys = ("roles", "excluded", "supplementary", "orientation")
    settings = {name: value for name, value in recipe.items() if name not in (*keys, "treatments")}
    defaults = {"variance": 0.8, "blanks": "missing", "undetected": "keep", "promax_order": "varimax"}
    return {key: recipe[key] for key in keys if key in recipe} | {
        "treatments": [
            _step_of_1(step["id"], step.get("options", {})) for step in recipe.get("treatments", [])
        ],
        "settings": defaults | settings | _convention_of_1(recipe),
    }


def _step_of_1(step: str, options: Json) -> Json:
    """Derivatives and baselines went by the column's number, and clr's gaps were estimated as amounts."""
    then = {"savgol": {"axis": False}, "detrend": {"axis": False}, "clr": {"log_gaps": False}}
    return {"id": step, "options": options | then.get(step, {})}


def _fitted_step_of_1(step: Json) -> Json:
    """One "state" held both the options and the learned arrays."""
    learned = {name: value for name, value in step["state"].items() if isinstance(value, dict)}
    options = {name: value for name, value in step["state"].items() if name not in learned}
    return _step_of_1(step["id"], options) | {"learned": learned}


def _convention_of_1(saved: Json) -> Json:
    """Format 1's "spss" had scores of variance 1, but R's signs and promax."""
    return {"convention": "unit_scores"} if saved.get("convention") == "spss" else {}


def _model_of_1(model: Json) -> Json:
    pipeline = dict(model["pipeline"])
    for part in ("before", "after"):
        pipeline[part] = [_fitted_step_of_1(step) for step in pipeline[part]]
    pipeline["imputer"], low = pipeline.pop("filler"), pipeline.pop("non_detects")
    pipeline["censoring"] = {
        "non_detects": low["policy"],
        "above_limit": "limit",
        "nd": "non_detect",
        "blanks": "missing",
        "floors": low["limits"],
    }
    # Its limit of Q for new rows did not keep its rate, so it gets no calibration: that is learned again.
    return {"pipeline": pipeline, "basis": model["basis"] | _convention_of_1(model["basis"])}


_MIGRATIONS: tuple[Callable[[Json], Json], ...] = (_from_format_1,)
VERSION = len(_MIGRATIONS) + 1
