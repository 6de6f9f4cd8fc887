"""What the labels of the rows, and the columns beside the block, say that the rows are."""

import re

import numpy as np

from pcadesk.data.guessing import vocabulary
from pcadesk.formats.layout import words
from pcadesk.formats.layout.block import Block
from pcadesk.formats.layout.orientation.curves import has_curves
from pcadesk.formats.layout.words import share


def lists_variables(block: Block) -> bool:
    corners = {block.names[column] for column in (0, block.label_column) if column in block.beside}
    if words.heads_measurements(block.corner) and block.most_labels(bool):
        return True
    return any(vocabulary.names_variables(name) or words.names_features(name) for name in corners)


def lists_samples(block: Block) -> bool:
    corner = block.corner
    is_general = set(vocabulary.tokens(corner)) <= {"id", "name", "names", "rownames", "unnamed", "0", "row"}
    is_named = vocabulary.names_id(corner) or vocabulary.names_group(corner) or words.names_places(corner)
    is_named = is_named or vocabulary.names_date(corner)
    others = (lists_variables, has_abundances, has_taxa, describes_proteins)
    return is_named and not is_general and not any(test(block) for test in others)


def lists_places(block: Block) -> bool:
    return words.names_places(block.corner) and block.most_labels(bool) and not lists_variables(block)


def names_rows(block: Block) -> bool:
    """By labels, or by ids in a first column that does more than count the rows."""
    if block.most_labels(bool):
        return True
    numbered = block.some_rows[~np.isnan(block.grid.values[block.some_rows, 0])]
    ids = block.grid.values[numbered, 0]
    if len(ids) < 0.9 * len(block.some_rows):  # a few rows about the samples may stand above the ids
        return False
    are_ids = 0 in block.beside and not np.any(ids % 1 != 0) and len(set(ids)) == len(ids)
    return are_ids and len(set(ids - numbered)) > len(ids) / 4 and not _is_time(block.names[0])


def _is_time(name: str) -> bool:
    return vocabulary.names_date(name) or vocabulary.names_clock(name)


def has_feature_ids(block: Block) -> bool:
    if share(block.labels, lambda label: label.count(";") > 2 and words.is_feature_id(label)) > 0.8:
        return True  # many taxa share a lineage
    texts = (block.texts(column) for column in block.text_columns[:10])
    return any(2 * len(set(filter(words.is_feature_id, own))) > len(block.some_rows) for own in texts) or any(
        words.is_unassigned(block.grid.label(row)) for row in block.rows[[0, -1]]
    )


def has_gene_symbols(block: Block) -> bool:
    """`TP53`, `Xkr4`: short codes with many different stems, which samples' codes lack."""
    symbols = [label for label in block.labels if re.fullmatch(r"[A-Z][A-Za-z]{2,7}\d[\w.-]{0,5}", label)]
    stems = {re.sub(r"\d.*", "", symbol) for symbol in symbols}
    if len(stems) > max(8, len(block.some_rows) / (4 if len(block.rows) >= 100 else 2.5)):
        return True
    capitals = [
        label for label in block.labels if re.fullmatch(r"[A-Z]{2}[A-Z\d]{1,6}", label)
    ]  # a small panel
    stems = {re.sub(r"\d.*", "", symbol) for symbol in capitals}
    are_varied = 0.3 < share(capitals, str.isalpha) < 0.85 and np.std([*map(len, capitals)]) > 0.6
    return len(stems) > max(11, 0.7 * len(block.some_rows)) and bool(are_varied)


def has_taxa(block: Block) -> bool:
    """Genera, families and phyla, by their Latin endings or by a column for each rank."""
    taxa = set(filter(words.has_taxon, block.labels))
    ranks = sum(words.names_taxon_rank(block.names[column]) for column in block.text_columns)
    return (ranks > 2 or len(taxa) >= max(4, 0.3 * len(block.some_rows))) and not has_abundances(block)


def has_analytes(block: Block) -> bool:
    """Stations B, C and F are no elements."""
    are_long = share(block.labels, lambda label: len(label) > 1) >= 0.5
    symbols = {re.split(r"[\W_]", label)[0] for label in block.labels}
    return len(symbols) >= 4 and are_long and block.most_labels(vocabulary.is_analyte)


def has_compounds(block: Block) -> bool:
    """Under `Compound` such names add nothing: a table of drugs' properties has them too."""
    count = len(set(filter(_names_compound, block.labels)))
    return count >= max(4, 0.4 * len(block.some_rows)) and not lists_variables(block)


def _names_compound(label: str) -> bool:
    """Whatever follows the name, as in `L-Tyrosine (3TMS)` and `Hexanal, 2-ethyl-`."""
    return any(map(vocabulary.is_metabolite, (label, *label.split()))) or bool(words.has_chemistry(label))


def has_abundances(block: Block) -> bool:
    """A species is absent from many sites, whereas each of its traits has a value."""
    are_species = block.most_labels(words.is_binomial) or (
        words.names_taxa(block.corner) and block.most_labels(bool)
    )
    absent = float(np.mean(~(block.values > 0)))
    return are_species and len(block.columns) > 3 and absent > 0.25 and not np.any(block.values < 0)


def has_measurement_labels(block: Block) -> bool:
    return _count_measurements(block) >= max(4, 0.5 * len(block.some_rows))


def has_some_measurements(block: Block) -> bool:
    return _count_measurements(block) >= max(3, 0.25 * len(block.some_rows))


def _count_measurements(block: Block) -> int:
    """`pH`, `Turbidity`, `Nitrate`: labels, by different words. The columns must not be named so too."""
    if share(block.some_names, words.measurements_in) >= 0.25:
        return 0
    found = [words.measurements_in(label) for label in set(block.labels)]
    return min(sum(map(bool, found)), len(set().union(*found)))


def describes_peaks(block: Block) -> bool:
    """RT alone may be a reaction time, and a mass alone an animal's."""
    mass, time = block.named(words.names_mass), block.named(words.names_retention)
    return mass is not None and (time is not None or "z" in block.names[mass].casefold())


def describes_proteins(block: Block) -> bool:
    """A search engine says how well it has identified each protein, before the samples' columns."""
    return len(block.rows) > 100 and sum(map(words.names_identification, block.names[:40])) > 2


def has_retention_indices(block: Block) -> bool:
    """A report from gas chromatography identifies each peak by its time, and an index or a CAS number."""
    identifies = block.named(
        lambda name: vocabulary.tokens(name)[:1] in (("ri",), ("lri",), ("ki",), ("cas",))
    )
    return identifies is not None and block.named(words.names_retention) is not None


def has_row_units(block: Block) -> bool:
    column = block.unit_column
    return block.most_labels(words.has_unit) or (column is not None and len(set(block.texts(column))) > 1)


def has_no_labels(block: Block) -> bool:
    tests = (lists_variables, describes_peaks, has_curves, has_taxa)
    return not (names_rows(block) or any(test(block) for test in tests))
