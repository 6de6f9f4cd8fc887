"""What the user chose for the report, and their reasons for exclusions. Both are views of the Project."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec

from pcadesk.project.project import Change, Project

Kind = Literal["heading", "note", "passage", "plot", "table", "analysis"]
Excluded = Literal["rows", "columns"]

REPORT_VIEW, REASONS_VIEW = "report", "exclusions"
SELECTION = ("rows", "compared", "columns")  # a plot of the selection keeps each as "selected_rows" and so on


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    """One entry in the report's outline."""

    kind: Kind
    id: str = ""  # of the passage, the plot or the table
    text: str = ""  # of a heading or a note
    analysis: int | None = None  # the id; None follows the current analysis
    settings: dict[str, Any] = {}
    added: bool = False  # by the user, whose settings are then all that it has
    shown: bool = True

    @property
    def key(self) -> str:
        """What tells one part of the default outline from the others."""
        return json.dumps([self.kind, self.id, self.text, self.settings], sort_keys=True)


def saved_parts(project: Project) -> list[Part]:
    """One that cannot be read, as in a file edited by hand, is passed over."""
    entries, parts = project.views.get(REPORT_VIEW, {}).get("parts"), []
    for entry in entries if isinstance(entries, list) else ():
        with suppress(msgspec.ValidationError):
            parts.append(msgspec.convert(entry, Part))
    return parts


def saved_title(project: Project) -> str:
    return str(project.views.get(REPORT_VIEW, {}).get("title", ""))


def set_parts(parts: Sequence[Part]) -> Change:
    """With none, the report is the default one."""
    return lambda project: project.with_view(REPORT_VIEW, parts=msgspec.to_builtins(list(parts)) or None)


def arranged(default: Sequence[Part], saved: Sequence[Part]) -> list[Part]:
    """The saved outline, which goes on following the analysis.

    It loses the default parts that no longer apply, and gains each new one after the part that it follows.
    """
    keys = {part.key for part in default}
    parts, place = [part for part in saved if part.added or part.key in keys], 0
    for part in default:
        places = [at for at, known in enumerate(parts) if not known.added and known.key == part.key]
        if not places:
            while place < len(parts) and parts[place].added and part.kind == "heading":
                place += 1  # what the user put at the end of a section stays in it
            parts.insert(place, part)
        place = (places[0] if places else place) + 1
    return parts


def reasons(project: Project, kind: Excluded) -> dict[int, str]:
    """By id. A reason belongs to its row or column, in whichever analysis leaves that out."""
    try:
        saved = msgspec.convert(project.views.get(REASONS_VIEW, {}).get(kind, {}), dict[str, list[int]])
    except msgspec.ValidationError:
        return {}
    return {each: reason for reason, ids in saved.items() for each in ids}


def give_reasons(kind: Excluded, given: Mapping[int, str]) -> Change:
    """An empty reason takes the earlier one away."""

    def change(project: Project) -> Project:
        by_reason: dict[str, list[int]] = {}
        for each, reason in sorted({**reasons(project, kind), **given}.items()):
            if reason.strip():
                by_reason.setdefault(reason.strip(), []).append(each)
        return project.with_view(REASONS_VIEW, **{str(kind): by_reason or None})

    return change


def give_reason(kind: Excluded, ids: Iterable[int], reason: str) -> Change:
    return give_reasons(kind, dict.fromkeys(map(int, ids), reason))


def with_remaining_reason(project: Project, reason: str) -> Project:
    """For the excluded rows of the current analysis that have none yet."""
    if not reason:
        return project
    ids = project.table.row_ids[project.analysis.left_out(project.table)]
    excluded = set(ids.tolist()) & set(project.recipe.excluded.tolist())
    return give_reason("rows", excluded - reasons(project, "rows").keys(), reason)(project)
