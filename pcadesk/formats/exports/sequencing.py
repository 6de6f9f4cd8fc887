"""Tables of genes and taxa."""

from pcadesk.base.translation import keyword, tr
from pcadesk.formats.exports.export import Export

EXPORTS = (  # not shown: the cells are as the programs write them
    Export(
        "featureCounts",
        (("Geneid", "Chr", "Strand", "Length"),),
        samples_in_columns=True,
        samples_after=("Length",),
        feature_names=("Geneid",),
    ),
    Export(
        "GEO",
        (("ID_REF",),),
        samples_in_columns=True,
        feature_names=("ID_REF",),
        if_empty=tr("GEO keeps the counts of a sequencing study in the supplementary files of its series."),
    ),
    Export(keyword("QIIME or BIOM"), (("#OTU ID",), ("#OTU_ID",), ("#OTUID",)), samples_in_columns=True),
)
