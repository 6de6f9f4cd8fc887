"""How rows look as points: colour, shape, size and labels, with the legend that explains them."""

from dataclasses import dataclass

import numpy as np

from pcadesk.arrays import Floats, Ints, Mask
from pcadesk.data.roles import Role
from pcadesk.data.table import Table
from pcadesk.options import Option
from pcadesk.plots.figure import ColourBar, Entry, Ids, Labels, Mark, Points, Symbol
from pcadesk.plots.frame import spanning
from pcadesk.plots.groups import Groups, group_key, groups_of, usual_group_column
from pcadesk.plots.palette import SHAPES, group_shape, hex_colour, ramp, ramp_steps
from pcadesk.plots.plot import Scene, Settings
from pcadesk.plots.ticks import number
from pcadesk.words import shortened

_DISTANCES = {"t2": "T²", "q": "Q"}
COLOUR = Option(
    "colour",
    "Colour",
    "column",
    "auto",
    "The group column, or the number, that colours the points. Other plots follow the scores plot.",
    {"auto": "Automatic", "none": "One colour", **_DISTANCES},
    common=True,
)
LABELS = Option(
    "labels",
    "Labels",
    "choice",
    "auto",
    "Which points are named. Where names would overlap, those of the outermost points stay.",
    {"auto": "Automatic", "none": "None", "outliers": "Outliers", "all": "All that fit"},
)
LOOKS = (
    COLOUR,
    Option(
        "shape",
        "Shape",
        "column",
        "auto",
        "A second group column.",
        {"auto": "As the colour", "none": "One shape"},
        columns="groups",
    ),
    Option(
        "size",
        "Size",
        "column",
        "none",
        "A number that sizes the points.",
        {"none": "One size", **_DISTANCES},
        columns="numbers",
    ),
    Option("point_size", "Point size", "integer", None, "The diameter, in points.", low=2, high=20),
    Option("legend", "Legend", "flag", True, "Untick it to give its room to the plot."),
    Option(
        "excluded", "Show excluded rows", "flag", False, "As hollow grey points, which can be brought back."
    ),
    Option(
        "gaps", "Ring rows with filled cells", "flag", False, "Rows whose place rests partly on estimates."
    ),
)
_STEPS = 48  # of a colour ramp
_MOST_LABELS = 3000  # that are offered for placing; zooming in shows more of them
_FEW_ROWS = 40  # are all named unasked


@dataclass(frozen=True, eq=False)
class Looks:
    scene: Scene
    symbols: tuple[Symbol, ...]
    symbol_of: Ints  # for each row of the table, as are the next two
    size: float | Floats
    drawn: Mask
    ringed: Ints  # positions
    legend: tuple[Entry, ...]
    colour_bar: ColourBar | None
    groups: Groups | None  # those that give the colours
    caption: str

    def points(self, x: Floats, y: Floats) -> list[Mark]:
        """The rows, given a position for each row of the table."""
        x = np.ascontiguousarray(x) if self.drawn.all() else np.where(self.drawn, x, np.nan)
        ids = Ids("rows", self.scene.result.table.row_ids)
        points = Points(x, np.ascontiguousarray(y), self.symbols, self.symbol_of, self.size, ids=ids)
        rings = Points(
            x[self.ringed], y[self.ringed], (Symbol("alarm", hollow=True),), size=np.max(self.size) + 4
        )
        return [rings, points] if len(self.ringed) else [points]

    def labels(
        self, x: Floats, y: Floats, wanted: str, importance: Floats | None = None, notable: Mask | None = None
    ) -> list[Mark]:
        """Unasked, a few rows are all named, and of many only the `notable` ones."""
        result = self.scene.result
        if wanted == "none" or (wanted == "auto" and len(x) > _FEW_ROWS and notable is None):
            return []
        named = (
            result.outliers
            if wanted == "outliers"
            else notable
            if wanted == "auto" and len(x) > _FEW_ROWS
            else True
        )
        rows = np.flatnonzero(self.drawn & np.asarray(named))
        weight = -np.nan_to_num(np.hypot(x[rows], y[rows]) if importance is None else importance[rows])
        best = (
            np.argpartition(weight, _MOST_LABELS)[:_MOST_LABELS] if len(rows) > _MOST_LABELS else slice(None)
        )
        rows = rows[best][np.argsort(weight[best], kind="stable")]
        names = result.recipe.roles.row_labels(result.table, rows.tolist())
        keys = tuple(f"row {row_id}" for row_id in result.table.row_ids[rows].tolist())
        return [Labels(x[rows], y[rows], short_names(names), ("ink",) * len(rows), keys=keys, scale=0.82)]


def short_names(names: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(shortened(name, 30) for name in names)


def looks_of(scene: Scene, settings: Settings) -> Looks:
    result, table = scene.result, scene.result.table
    colours, colour_of, groups, bar = _colouring(scene, settings["colour"])
    shaped = _shaping(scene, settings.get("shape", "auto"), groups)
    shapes = list(SHAPES) if shaped else ["circle"]
    symbol_of = colour_of * len(shapes) + (shaped.codes % len(shapes) if shaped else 0)
    symbols = [
        Symbol(colour, shape, hollow) for hollow in (False, True) for colour in colours for shape in shapes
    ]
    legend, drawn = _legend(groups, shaped, settings["hidden"], table.n_rows)
    extra, gone = table.rows_of(result.recipe.supplementary), table.rows_of(result.recipe.excluded)
    extra, gone = extra[extra >= 0], gone[gone >= 0]
    symbol_of[extra] += len(symbols) // 2
    symbol_of[gone] = len(symbols)
    symbols.append(Symbol("muted", hollow=True))
    drawn[gone] &= bool(settings.get("excluded"))
    ringed = np.unique(result.filled.rows) if settings.get("gaps") else np.empty(0, int)
    legend += [Entry("Supplementary", Symbol("ink", hollow=True))] * bool(len(extra))
    legend += [Entry("Excluded", symbols[-1])] * bool(drawn[gone].any())
    legend += [Entry("Has filled cells", Symbol("alarm", hollow=True))] * bool(len(ringed))
    legend = legend if settings.get("legend", True) else []
    size, caption = _sizing(scene, settings)
    return Looks(scene, tuple(symbols), symbol_of, size, drawn, ringed, tuple(legend), bar, groups, caption)


def column_of(table: Table, setting: object) -> int | None:
    """The position of the column that a setting names, if it names one that the table has."""
    if not isinstance(setting, int) or not 0 <= setting < table.next_column_id:
        return None
    column = int(table.columns_of(setting))
    return column if column >= 0 else None


def _measure(scene: Scene, setting: object) -> tuple[str, Floats] | None:
    """The name and the values of a setting that stands for a number."""
    result, column = scene.result, column_of(scene.result.table, setting)
    if setting in ("t2", "q"):
        return _DISTANCES[str(setting)], result.t2 if setting == "t2" else result.q
    table = result.table
    if column is None or not table.is_number[column] or result.recipe.roles.of(table, column) is Role.GROUP:
        return None
    return table.names[column], np.where(np.isinf(table.numbers(column)), np.nan, table.numbers(column))


def _colouring(
    scene: Scene, setting: object
) -> tuple[tuple[str, ...], Ints, Groups | None, ColourBar | None]:
    if measure := _measure(scene, setting):
        span = spanning(measure[1][scene.result.fitted], margin=0)
        colours = (*map(hex_colour, ramp("sequential", _STEPS)), "faint")
        return colours, ramp_steps(measure[1], *span, _STEPS), None, ColourBar(measure[0], "sequential", span)
    column = column_of(scene.result.table, setting)
    column = usual_group_column(scene) if column is None and setting != "none" else column
    if column is None:
        return ("accent",), np.zeros(scene.result.table.n_rows, np.int32), None, None
    groups = groups_of(scene, column)
    return groups.colours, groups.codes, groups, None


def _shaping(scene: Scene, setting: object, coloured: Groups | None) -> Groups | None:
    column = column_of(scene.result.table, setting)
    if column is None or (coloured and setting == coloured.column_id):
        return None if setting == "none" else coloured
    return groups_of(scene, column)


def _sizing(scene: Scene, settings: Settings) -> tuple[float | Floats, str]:
    count = scene.result.table.n_rows
    size = settings.get("point_size") or (7.0 if count <= 40 else 5.5 if count <= 400 else 4.0)
    if not (measure := _measure(scene, settings.get("size"))):
        return size, ""
    low, high = spanning(measure[1][scene.result.fitted], margin=0)
    shares = np.clip(np.nan_to_num((measure[1] - low) / (high - low)), 0, 1)
    caption = f"The area of a point grows with {measure[0]}, from {number(low)} to {number(high)}."
    return size * np.sqrt(0.25 + 4 * shares), caption


def _legend(
    coloured: Groups | None, shaped: Groups | None, hidden: list[str], rows: int
) -> tuple[list[Entry], Mask]:
    entries, drawn = [], np.ones(rows, bool)
    for groups in filter(None, dict.fromkeys([coloured, shaped])):
        own = [
            Entry(
                level,
                Symbol(
                    groups.colours[n] if groups is coloured else "ink",
                    group_shape(n if groups is shaped else 0),
                ),
                group=(groups.column_id, level),
                hidden=group_key(groups.column_id, level) in hidden,
            )
            for n, level in enumerate(groups.levels)
        ]
        if any(entry.hidden for entry in own):
            drawn &= ~np.array([*(entry.hidden for entry in own), False])[groups.codes]
        if groups.codes.max(initial=0) == len(own):
            own.append(Entry("(other)", Symbol("muted", group_shape(len(own) * (groups is shaped)))))
        entries += [Entry(groups.name), *own]
    return entries, drawn
