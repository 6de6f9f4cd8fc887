"""Sequencing counts. Untreated, their first component is the size of each library."""

import re

import numpy as np

from pcadesk.base.translation import tr
from pcadesk.data.annotations import annotation_names
from pcadesk.prepare.starting.evidence import Evidence
from pcadesk.prepare.starting.intensities import PEAK
from pcadesk.prepare.starting.kind import DataKind, StartingRecipe
from pcadesk.recipe import Step

_GENE_ID = re.compile(
    r"(?i)(?:ENS[A-Z]*[GT]\d{6}|FB(?:gn|tr)\d|WBGene\d|AT[1-5CM]G\d{5}|[NX][MR]_\d|(?:X?LOC|MSTRG|TRINITY)[_.]?\w"
    r"|(?:k|d|D_0)__[A-Z]|(?-i:[0-9a-f]{32})"  # QIIME's lineages and sequence hashes
    r"|(?:gene|transcript|z?otu|asv)[ _:.-]?\w*\d|(?:[a-z]{3}[-.])?(?:mir|let)[-.]?\d).*"
)
_CODE = re.compile(r"(?=.*\d)\S+")  # a gene's symbol, a locus tag or a number: TP53, Rv0001, 7157
_SPECIES_OR_ITEM = re.compile(
    r"(?i)(?:sp|spp|species|taxon|q|item|word|day|week)[ _.]?\d+\w?|\d+[-/.]\d+[-/.]\d+"
)


def _recognises(evidence: Evidence) -> bool:
    """The more the names say, the less is asked of the size of the table."""
    if evidence.width < 50 or evidence.share_named(PEAK) >= 0.5:
        return False
    if evidence.share_named(_GENE_ID) >= 0.5 or "Strand" in annotation_names(evidence.table):  # not shown
        return _are_counts(evidence, least_spread=3, least_reads=100)
    if evidence.share_named(_CODE) < 0.4 or evidence.share_named(_SPECIES_OR_ITEM) >= 0.5:
        return False
    if _are_symbols(evidence.names):
        return evidence.width >= 100 and _are_counts(evidence, 10, 500) and _has_few_reads(evidence, 100)
    are_deep_counts = evidence.width >= 500 and _are_counts(evidence, 10, 10_000)
    return are_deep_counts and _has_few_reads(evidence, 10) and _rows_agree(evidence)


def _are_symbols(names: list[str]) -> bool:
    """Whether the names have many short stems, as gene symbols do, and not one stem with a number."""
    stems = {re.sub(r"\d.*", "", name) for name in names if len(name) <= 15}
    return len(stems) >= len(names) / 3


def _are_counts(evidence: Evidence, least_spread: float, least_reads: float) -> bool:
    """Whole numbers, in columns of very different sizes, as variable as Poisson's or more, on no curve."""
    values = evidence.values
    if values.min() < 0 or evidence.share_whole < 0.7:  # some programs estimate counts, with fractions
        return False
    seen = values[:, values.any(axis=0)]
    means = seen.mean(axis=0)
    low, high = np.quantile(means, [0.1, 0.99])
    reads = np.median(values.sum(axis=1)) * evidence.width / values.shape[1]
    dispersion = np.mean(np.minimum(seen.var(axis=0, ddof=1) / means, 3))
    return bool(
        high >= least_spread * low and reads >= least_reads and dispersion >= 0.7 and evidence.roughness > 0.3
    )


def _has_few_reads(evidence: Evidence, most: int) -> bool:
    """Some genes are seen only a few times, which is not so of the intensities of peaks or of probes."""
    return bool(np.mean((evidence.values > 0) & (evidence.values <= most)) >= 0.01)


def _rows_agree(evidence: Evidence) -> bool:
    """A gene that is abundant in one library is so in most, which does not hold of unrelated quantities."""
    logs = np.log1p(evidence.values)
    correlations = np.atleast_2d(np.corrcoef(logs[logs.std(axis=1) > 0]))
    between = correlations[np.triu_indices(len(correlations), 1)]
    return bool(len(between) and np.median(between) > 0.5)


KIND = DataKind(
    "counts",
    tr("sequencing counts"),
    StartingRecipe(
        "counts",
        tr("Sequencing counts"),
        tr("log counts per million of the 500 most variable genes, centred"),
        "center",
        (Step("log_cpm"), Step("top")),
    ),
    _recognises,
)
