"""Tables of genes and taxa."""

from pcadesk.formats.exports.export import Export

EXPORTS = (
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
        if_empty="GEO keeps the counts of a sequencing study in the supplementary files of its series.",
    ),
    Export("QIIME or BIOM", (("#OTU ID",), ("#OTU_ID",), ("#OTUID",)), samples_in_columns=True),
)
