"""Peak and protein tables. In all of them a zero means that nothing was found."""

from functools import partial

from pcadesk.formats.exports.export import Export

_features = partial(Export, samples_in_columns=True, zero_is_non_detect=True)

EXPORTS = (  # not shown: the cells are as the programs write them
    _features(
        "XCMS",
        (("mzmed", "rtmed"), ("mzmin", "mzmax", "rtmin", "rtmax", "npeaks")),
        samples_after=("npeaks", "peakidx", "ms_level"),
    ),
    _features(
        "Formularity",
        (("Mass", "NeutralMass", "Error_ppm"), ("Mass", "El_comp", "Candidates")),
        samples_after=("NeutralMass", "Error_ppm", "Candidates"),
        feature_names=("Mass",),
    ),
    _features(
        "MZmine",
        (("row m/z", "row retention time"), ("mz_range:min", "rt_range:min")),
        blocks=(".* Peak area", ".* Peak height", "datafile:.*:area", "datafile:.*:height"),
        feature_names=("row identity (main ID)", "compound_db_identity:compound_name"),
        annotations=r"(?!datafile:|.* (Peak|Feature) ).*",
    ),
    _features(
        "MS-DIAL",
        (("Alignment ID", "Average Rt(min)"), ("Alignment ID", "Average Mz")),
        samples_after=("MS/MS spectrum", "EI spectrum"),
        summary_headings=("Average", "Stdev"),
        feature_names=("Metabolite name",),
        annotations="(?!.* spectrum).+",
    ),
    _features(
        "MetaboScape",
        (("Bucket label", "RT"), ("RT [min]", "m/z meas."), ("FEATURE_ID", "RT", "PEPMASS")),
        samples_after=("PEPMASS", "MaxIntensity", "Ions", "Molecular Formula", "Annotations", "Flags"),
        feature_names=("Name", "NAME_METABOSCAPE", "Bucket label"),
    ),
    _features(
        "MaxQuant",
        (
            ("Protein IDs", "Majority protein IDs"),
            ("Sequence", "Leading razor protein"),
            ("Positions within proteins", "Localization prob"),
        ),
        blocks=(
            r"Reporter intensity corrected \d+ (?!.*___).+",
            r"Reporter intensity corrected \d+",
            r"Reporter intensity \d+.*",
            "LFQ intensity .+",  # beside reporter channels, it is of whole pools
            "Intensity (?![LMH]( |$)|.*___).+",
            "Intensity [LMH] .+",
            "Intensity [LMH]",
            "iBAQ (?!peptides).+",
        ),
        feature_names=("Sequence", "Majority protein IDs", "Protein"),
        annotations=r"Proteins?( IDs| names)?|Gene names|Fasta headers|Peptides|Unique peptides|Q-value|Score"
        r"|Mol\. weight \[kDa\]|Sequence coverage \[%\]|Mass|Position|Amino acid|Localization prob",
        dropped_rows={
            "Reverse": r"\+",
            "Potential contaminant": r"\+",
            "Contaminant": r"\+",
            "Only identified by site": r"\+",
            "Majority protein IDs": "(REV|CON)__.*",
        },
        dropped_as="decoys, contaminants or identified only by a site",
    ),
    _features(
        "Proteome Discoverer",
        (("Accession", "# PSMs"), ("Master Protein Accessions", "# PSMs")),
        blocks=tuple(
            rf"Abundances?{kind}:? {start}.*"
            for kind, start in (
                (r" \(Normalized\)", "F"),
                ("", "F"),
                (r" \(Scaled\)", "F"),
                (r" \(Grouped\):", ""),
            )
        ),
        feature_names=("Annotated Sequence", "Accession"),
        annotations=r"Description|Gene Symbol|Coverage.*|# (Unique )?Peptides|# PSMs|MW.*|Master Prot.*",
        dropped_rows={"Contaminant": "(?i)true"},
        dropped_as="decoys or contaminants",
    ),
    _features(
        "Compound Discoverer",
        (("Calc. MW", "RT [min]"), ("Molecular Weight", "RT [min]", "Area (Max.)")),
        blocks=(r"Norm\. Area: .+", "Area: .+", "Group Area: .+"),
        feature_names=("Name",),
        annotations=r"Formula|Calc\. MW|Molecular Weight|m/z|RT \[min\]|Reference Ion",
    ),
    _features(
        "LipidSearch",
        (("LipidMolec", "Class"), ("LipidIon", "Class")),
        blocks=(r"MainArea\[.+\]", r"Area\[.+\]"),
        feature_names=("LipidMolec", "LipidIon"),
        annotations="Class|FA|FattyAcid|Calc ?M.+|(Ion)?Formula|BaseRt",
    ),
    _features(
        "Spectronaut",
        (("PG.ProteinGroups",), ("PG.ProteinAccessions",)),
        blocks=(r".+\.PG\.Quantity",),
        feature_names=("PG.ProteinGroups", "PG.ProteinAccessions"),
        annotations=r"PG\..+",
    ),
    _features(
        "FragPipe",
        (
            ("Protein", "Protein ID", "Entry Name", "Combined Total Peptides"),
            ("Protein", "Protein ID", "Entry Name", "Unique Stripped Peptides"),
        ),
        blocks=(".+ MaxLFQ Intensity", ".+(?<! Unique)(?<! Total) Intensity"),
        feature_names=("Protein ID",),
        annotations="Gene( Names)?|Entry Name|Description|Organism|Protein Length",
        dropped_rows={"Protein": "(rev|contam)_.*"},
        dropped_as="decoys or contaminants",
    ),
)
