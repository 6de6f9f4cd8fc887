"""Which way round a table is. Names, positions and values each count, and shape alone never decides."""

import warnings

from msgspec import Struct

from pcadesk.base.translation import tr
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.rules import Rule, holding
from pcadesk.formats.exports import GENERAL
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import MOST, Block
from pcadesk.formats.layout.orientation import by_columns, by_labels, by_likeness, by_sizes, periods
from pcadesk.formats.layout.orientation.curves import has_curves, has_peaks
from pcadesk.formats.layout.swapping.sample_columns import narrowed
from pcadesk.formats.layout.words import share

# Most tables have their samples in rows. So one strong sign, or several weak ones, must say otherwise.
_SWAP, _ASK = 4, 3


class Verdict(Struct, frozen=True):
    """The rules that hold. A positive weight speaks for samples in columns."""

    rules: list[Rule[Block]]

    @property
    def score(self) -> int:
        return sum(rule.weight for rule in self.rules)

    @property
    def is_transposed(self) -> bool:
        return self.score >= _SWAP

    @property
    def is_split(self) -> bool:
        return _ASK <= self.score < _SWAP

    def __str__(self) -> str:
        if not self.rules:
            return tr("Samples are in rows, since nothing speaks against it.")
        if self.is_transposed:
            opening = tr(
                "Samples are in columns, with a score of {score} where {least} is enough:",
                score=self.score,
                least=_SWAP,
            )
        else:
            opening = tr(
                "Samples are in rows, with a score of {score} where columns need {least}:",
                score=self.score,
                least=_SWAP,
            )
        return "\n".join([opening, *(f"  {rule.weight:+d} {rule}" for rule in self.rules)])


def weigh(block: Block) -> Verdict:
    """Scores and second quantities can hide the samples, so a strong sign earns a look at the block alone."""
    verdict = _weighed(block)
    if verdict.is_transposed or all(rule.weight < _ASK for rule in verdict.rules):
        return verdict
    return max(verdict, _weighed(narrowed(block, GENERAL)), key=lambda each: each.score)


def _weighed(block: Block) -> Verdict:
    if len(block.rows) < 2 or not block.header.measured.any():
        return Verdict([])
    if block.axis_column is not None and len(block.labels) < len(block.some_rows) / 2:
        return Verdict([_AXIS])
    if len(block.columns) < 2 or _is_square_matrix(block):
        return Verdict([])
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return Verdict(holding(_PERIOD_RULES if periods.run_across(block) else _RULES, block))


def _is_square_matrix(block: Block) -> bool:
    """Correlations or distances: the same names down and across."""
    return (
        len(block.columns) <= len(block.rows)
        and share(block.some_names, set(block.labels).__contains__) > MOST
    )


_AXIS: Rule[Block] = Rule("axis", tr("An axis runs down the side."), lambda block: True, 10)
_RULES: tuple[Rule[Block], ...] = (
    Rule("group_row", tr("A row gives each column's group."), by_columns.has_group_row, 8),
    Rule(
        "background", tr("The first rows give facts such as sex and age."), by_columns.has_background_rows, 4
    ),
    Rule(
        "run_files",
        tr("The columns are named after data files."),
        lambda b: b.most_names(words.is_run_file),
        6,
    ),
    Rule(
        "sample_names", tr("The columns are named as samples."), lambda b: b.most_names(words.is_sample_id), 4
    ),
    Rule("sites", tr("The columns are numbered sites or plots."), by_columns.has_site_names, 3),
    Rule(
        "replicates",
        tr("The columns are named as replicates."),
        lambda b: b.most_names(words.is_replicate),
        1,
    ),
    Rule("series", tr("The columns are numbered in series."), by_columns.are_serial, 1),
    Rule("controls", tr("Some of the series are controls."), by_columns.has_controls, 3),
    Rule(
        "variables_in_the_corner",
        tr("The first column is headed as a list of variables."),
        by_labels.lists_variables,
        3,
    ),
    Rule(
        "feature_ids",
        tr("The rows have the ids of genes, proteins, taxa or peaks."),
        by_labels.has_feature_ids,
        4,
    ),
    Rule("gene_symbols", tr("The rows are named like genes."), by_labels.has_gene_symbols, 2),
    Rule("metabolites", tr("The rows are named like compounds."), by_labels.has_compounds, 2),
    Rule("taxa", tr("The rows are named like genera or families."), by_labels.has_taxa, 2),
    Rule(
        "abundances", tr("The rows are species, each absent from many columns."), by_labels.has_abundances, 3
    ),
    Rule("analytes", tr("The rows are named after elements or oxides."), by_labels.has_analytes, 3),
    Rule(
        "measurements",
        tr("The rows are named after things that are measured."),
        by_labels.has_measurement_labels,
        3,
    ),
    Rule("retention", tr("Columns give retention times and indices."), by_labels.has_retention_indices, 2),
    Rule(
        "tests", tr("Other columns give the results of a test of each row."), by_columns.stand_beside_tests, 3
    ),
    Rule("oxides", tr("One row is SiO2."), lambda block: "SiO2" in block.labels, 3),
    Rule("peaks", tr("A column gives m/z."), by_labels.describes_peaks, 3),
    Rule(
        "proteins", tr("Columns say how well each protein was identified."), by_labels.describes_proteins, 3
    ),
    Rule("units_by_row", tr("Each row has a unit."), by_labels.has_row_units, 3),
    Rule("curves", tr("Smooth and like curves run down the columns."), has_curves, 3),
    Rule("smooth_peaks", tr("The curves have smooth peaks."), has_peaks, 2),
    Rule(
        "rows_differ_in_size",
        tr("The rows differ in size far more than the columns."),
        by_sizes.rows_differ_in_size,
        2,
    ),
    Rule(
        "kinds_of_row", tr("Some rows are whole numbers and others are not."), by_sizes.rows_differ_in_kind, 2
    ),
    Rule(
        "runs",
        tr("Many columns with codes for names agree as runs of one assay do."),
        by_likeness.are_runs_of_one_kind,
        2,
    ),
    Rule("sparse", tr("Most rows are rare, and a few hold most of the total."), by_likeness.are_sparse, 2),
    Rule(
        "long",
        tr("Hundreds of named rows stand under like columns with codes for names."),
        by_likeness.are_many_under_codes,
        2,
    ),
    Rule(
        "like_columns",
        tr("The columns share one distribution, which bears out the names."),
        by_likeness.bear_out_labels,
        2,
    ),
    Rule("level_rows", tr("Each row keeps to a level of its own."), by_likeness.have_level_rows, 1),
    Rule("wholes", tr("Every column adds up to the same."), by_sizes.columns_are_wholes, 3),
    Rule("standardised", tr("Each row is standardised."), by_sizes.rows_are_standardised, 6),
    Rule("libraries", tr("Numbered columns hold counts of a thousand things."), by_sizes.are_libraries, 3),
    Rule(
        "many_rows",
        tr("A thousand or more named rows rank alike in every column."),
        by_sizes.are_many_and_alike,
        2,
    ),
    Rule(
        "samples_in_the_corner",
        tr("The first column is headed as a list of samples."),
        by_labels.lists_samples,
        -2,
    ),
    Rule(
        "sample_labels", tr("The rows are named as samples."), lambda b: b.most_labels(words.names_sample), -6
    ),
    Rule("records", tr("The same labels come again and again."), by_likeness.are_records, -3),
    Rule("places", tr("The rows are places."), by_labels.lists_places, -2),
    Rule("dates", tr("The rows are dates."), lambda block: block.most_labels(vocabulary.is_date), -4),
    Rule("variable_names", tr("The columns are named as variables."), by_columns.has_variable_names, -6),
    Rule("statistics", tr("The columns are the results of a test."), by_columns.has_only_statistics, -12),
    Rule("graded_traits", tr("Each series of columns grades one trait."), by_sizes.has_graded_traits, -4),
    Rule(
        "properties",
        tr("The columns are named after different properties."),
        by_columns.has_property_names,
        -4,
    ),
    Rule("units_by_column", tr("Each column has a unit."), by_columns.has_column_units, -2),
    Rule("columns_differ_in_size", tr("The columns differ in size."), by_sizes.columns_differ_in_size, -3),
    Rule("unlike_columns", tr("Each column has a level of its own."), by_likeness.are_unlike, -1),
    Rule("no_labels", tr("Nothing names the rows."), by_labels.has_no_labels, -1),
)
# Years across: places stay samples however much they differ in size, and indicators become variables.
_PERIOD_RULES: tuple[Rule[Block], ...] = (
    Rule("indicator_corner", tr("The rows are headed as indicators."), periods.lists_indicators, 4),
    Rule("units_by_row", tr("Each row has a unit."), by_labels.has_row_units, 4),
    Rule(
        "indicators",
        tr("The rows are named like indicators."),
        lambda b: b.most_labels(words.is_indicator),
        4,
    ),
    Rule("analytes", tr("The rows are named after elements or oxides."), by_labels.has_analytes, 4),
    Rule(
        "feature_ids",
        tr("The rows have the ids of genes, proteins, taxa or peaks."),
        by_labels.has_feature_ids,
        4,
    ),
    Rule(
        "kinds_of_row", tr("Some rows are whole numbers and others are not."), by_sizes.rows_differ_in_kind, 3
    ),
    Rule("days", tr("The columns are headed as dates."), periods.are_headed_days, 4),
    Rule("one_place", tr("All the rows are about one place."), periods.is_of_one_place, 3),
    Rule("places", tr("The rows are places."), periods.lists_places, -12),
)
