"""What the rows and columns of feature tables and official statistics are called."""

# Nothing here is shown.

import re
from collections.abc import Callable, Sequence

from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.vocabulary import tokens

NameTest = Callable[[str], object]


def share(names: Sequence[str], test: NameTest) -> float:
    return sum(bool(test(name)) for name in names) / max(1, len(names))


def _any_of(words: str) -> Callable[[str], bool]:
    """A test for names that hold one of the words. Chinese has no spaces, so its words may stand anywhere."""
    listed = set(vocabulary.folded(words).split())
    unspaced = [word for word in listed if word[0] >= "\u2e80"]
    return lambda name: not listed.isdisjoint(tokens(name)) or any(word in name for word in unspaced)


# Features and samples

_PEAK = r"M\d+(?:\.\d+)?T\d+.*|FT\d{3,}|\d+\.\d+ ?(?:[/@_]|__) ?\d+\.\d+.*"  # by its mass and time
is_peak = re.compile(_PEAK).fullmatch
is_feature_id = re.compile(
    r"ENS[A-Z]*[GTP]\d{6}.*|FB(?:gn|tr)\d+|WBGene\d+|AT[1-5CM]G\d{5}.*|[NX][MRP]_\d{5}.*|Y[A-P][LR]\d{3}[WC].*"
    r"|(?:X?LOC|MSTRG|TRINITY|ILMN|AFFX|Solyc|Glyma|Zm|HMDB)[_.-]?\w*\d.*|\w+_at|cg\d{8}|A_\d\d_P\d+|K\d{5}"
    r"|IMAGE:\d+|rs\d{3,}|chr\w{1,2}[:_.-]\d{3,}.*|[A-Z][A-Za-z\d]{1,7}_?\d\d?[Gg]\d{5,}.*"  # loci
    r"|(?:sp\||tr\|)?(?:[OPQ]\d[A-Z\d]{3}\d|A0A[A-Z\d]{7})(?:[;|_-].*)?"  # UniProt
    r"|(?:.*[;|] ?)?(?:[dkpcofgs]|D_\d)__.*|(?:Bacteria|Archaea|Eukaryota)[;|].*|[0-9a-f]{32}|[ACGT]{40,}"
    rf"|{_PEAK}"
    r"|[A-Z][A-Za-z\d]{1,6}[ (](?:[OP]-|[dt])?\d\d:\d.*"  # a lipid
    r"|C ?\d\d?:\d(?!\d).*"  # a fatty acid
    r"|\S*PWY\S*(?:: .*)?|GO:\d{7}.*|(?:ko|map|PF)\d{5}\b.*|COG\d{4}|EC:\d\..*"  # pathways and functions
    r"|(?i:(?:[a-z]{3}[-.])?(?:mir|let)[-.]?\d.*"
    r"|(?:gene|transcript|z?otu|asv|denovo|probe|protein|peptide|metabolite|feature|taxon)[ _:.-]?[a-z]?\d+)"
).fullmatch
is_run_file = re.compile(
    r"(?i)\.(?:mzml|mzxml|mzdata|cdf|raw|wiff|bam|sam|cel|f(?:ast)?q|spa|spc|asd|dpt)(?![a-z])|\w{3}\.d$"
).search
is_sample_id = re.compile(
    r"(?:GSM|[SED]R[RXS]|SAM[NE]A?)\d{5}.*|(?:TCGA|GTEX)[-.].*"
    r"|(?i:(?:sample|patient|subject|specimen|mouse|donor|muestra|amostra|样品|样本)[ _.#-]*[a-z]?\d+\w?)"
).fullmatch
is_site = re.compile(
    r"(?i)(?:site|plot|station|quadrat|transect|sitio|parcela|样地|样方)[ _.#-]*\w?\d+\w?"
).fullmatch
is_replicate = re.compile(r"(?i).+(?:[ _.-]r|rep(?:licate)?[ _.]?)\d").fullmatch
# HTSeq and STAR count the reads that belong to no gene in rows of their own.
is_unassigned = re.compile(
    r"_{0,2}(?:no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
    r"|N_(?:unmapped|multimapping|noFeature|ambiguous)"
).fullmatch
names_blank = _any_of("blank blanks blk qc pool neg negative ntc mock water solvent control ctrl 空白")
names_features = _any_of(
    """geneid genes symbol ensembl entrez entrezid transcript probeset mirna peptide lipid lipids
    otuid asvid taxonomy clade bucket tax pathway pathways ref indicator indicators 基因 代谢物 化合物"""
)
names_property = _any_of(
    """weight mass length width height diameter radius volume density temperature point energy logp tpsa
    hba hbd solubility charge age price cost score rank ratio rate percent size year pi ph pka
    electronegativity concentration dilution mean sd min max median count number"""
)
names_identification = _any_of("peptides psms coverage razor unique mw")
names_trait = _any_of(
    "trait lifespan lifeform growthform raunkiaer dispersal diet feeding locomotion voltinism"
)
heads_measurements = re.compile(
    r"(?i)(?:\w+[ _])?(?:nutrient|attribute|trait|descriptor|constituent|volatile|determinand|measurement"
    r"|characteristic|(?:fatty|amino)[ _]?acid)s?(?: ?\(.*\))?"
).fullmatch
_names_measurement = _any_of(
    """ph conductivity ec turbidity salinity hardness alkalinity acidity tds tss bod cod oxygen nitrate
    nitrite ammonia ammonium phosphate sulfate sulphate chloride fluoride bicarbonate nitrogen phosphorus
    potassium calcium magnesium sodium iron zinc carbon moisture ash protein fat carbohydrate fibre fiber
    alcohol tannin colour color sugar
    starch sugars brix vitamin cholesterol glucose yield sweet sweetness sour sourness bitter bitterness salty
    astringent astringency umami fruity floral woody aroma flavor flavour aftertaste firmness expectancy"""
)
heads_pivot_table = re.compile(
    r"Row Labels|Etiquetas de fila|Étiquettes de lignes|Zeilenbeschriftungen|Rótulos de Linha|Rijlabels"
    r"|Etichette di riga|Названия строк|行标签|行ラベル|행 레이블|(?:Sum|Average|Count) of .+"
).fullmatch
names_documentation = _any_of(
    """meta metadata annotation annotations legend readme info description descriptions
    codebook dictionary contents glossary explanation 说明 目录"""
)
names_taxa = _any_of(
    "species sp spp scientific genus family phylum especie especies espece art artsnavn artname 物种 种名"
)
names_taxon_rank = _any_of("domain kingdom phylum class order family genus species")
is_binomial = re.compile(
    r"[A-Z][a-z]{2,}[ _.](?:[a-z]+(?:a|um|us|is|i|e|ens|ans|es|or|x)|spp?\.?)(?: .*)?"
    r"|(?:spp?|[Ss]pecies)[ _.]?\d+"
).fullmatch
has_taxon = re.compile(
    r"[A-Z][a-z]*(?:aceae|[a-z]{3}ales|bacter(?:ia|ium)?|coccus|bacillus|monas|myces|vibrio|spira|plasma|ella"
    r"|oides|idium|[a-z]{3}(?:ota|etes|cutes|idae|inae|ptera|phyta|phyceae|poda|chaeta))(?![a-z])"
).search
has_chemistry = re.compile(
    r"(?i)(?:meth|eth|prop|but|pent|hex|hept|oct|acet|phen|benz|o)yl|hydroxy|amino|phosph|ic[ _.]acid"
    r"|[a-z]{2}(?:an|en)(?:al|one|oate)\b|aldehyde|[a-z]oside\b|[醛醇酯酮酸烯烷酚苷胺醚]$"
).search
names_feature_name = _any_of(
    "name names id compound metabolite biochemical analyte lipid molecule feature label"
)
names_scale = _any_of("raw normalized normalised relative absolute fraction ratio scaled quantification log2")
names_derived = _any_of("ratio ratios mean means average avg ave median maximum minimum 平均 均值")
names_spread = _any_of("sd stdev std cv rsd se sem")  # alone, SD may be short days, and cv a cultivar
_names_range = _any_of("norm ref reference range limit min max lo hi lln uln ll ul 下限 上限")
# In the order in which they are wanted, where a table gives several for each sample.
_QUANTITIES = tokens(
    "lfq count counts area intensity quantity abundance abundances height ibaq tpm fpkm rpkm cpm"
)
_KINDS_OF_COUNT = {"spectral", "spectra", "peptides", "razor", "unique", "abundances"}  # of identifications
_QUANTITY_WORDS = {
    *_QUANTITIES,
    *_KINDS_OF_COUNT,
    "total",
    "raw",
    "imputed",
    "normalized",
    "norm",
    "corrected",
    "scaled",
    "max",
}

_MASS = re.compile(
    r"(?i)(?:row |average |avg |med|mean )?(?:m[/.]?z|(?:pep)?mass)(?:[ _.]?(?:med|meas\.?|mean))?"
)
_RETENTION = re.compile(
    r"(?i)(?:row |average |avg |med|mean )?(?:rt|r\.t\.?|ret(?:ention|\.)?[ _.]?time|保留时间)(?:med)?"
    r"[ _.]*(?:\W?(?:min|s|sec)\W?)?"
)
_DESCRIBING = re.compile(
    r"mz(?:med|min|max)?|rt(?:med|min|max)?|ri|retention|npeaks|ccs|mobility|mass|mw|charge|adduct|pcgroup"
    r"|chr|chrom|chromosome|strand|start|end|stop|length|width|gc|entrez(?:id|gene)?|geneid|taxid"
    r"|p?adj|[pq]val(?:ue)?|fdr|log2?fc|log2fold|fold|fc|base|basemean|lfcse|lfc|stat|tstat|anova|vip"
    r"|log2?cpm|score|coverage|peptides|psms|confidence|rsd|kda|保留时间|保留指数|id|index|unnamed|value"
)
_QUALIFYING = re.compile(
    r"row|average|avg|ave|mean|med|median|min|max|total|sum|time|s|sec|gene|exon|transcript|effective|feature"
    r"|peak|alignment|unique|ion|mol|molecular|weight|exact|neutral|calc|meas|change|log2?|position|content"
    r"|otu|asv|compound|protein|sequence|number|no|of|bp|da|[mzpq0#]"
)


_TEST = re.compile(r"\b(?:[pq] ?val(?:ue)?|padj|fdr|anova|log2? ?fc|(?:log2? ?)?fold ?change)\b")
_RECORDING = re.compile(
    r"(?i).+\.(?:wav|mp3|au|png|jpe?g|tiff?|bmp|txt|csv|nii|gz)|(?:sub|subj|participant)[ _-]?\d+"
)
_SHORT_STATISTICS = {"t", "B", "F", "LR", "AveExpr", "logCPM", "pct.1", "pct.2"}


def names_sample(name: str) -> bool:
    return bool(is_sample_id(name) or is_run_file(name) or _RECORDING.fullmatch(name))


def quantity_and_sample(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words of `WT_1 Razor Intensity` that say what was measured, and the others."""
    quantity = tuple(word for word in tokens(name) if word in _QUANTITY_WORDS)
    return quantity, tuple(word for word in tokens(name) if word not in quantity)


def is_quantity(quantity: tuple[str, ...]) -> bool:
    """`Total` and `Raw` only qualify one."""
    return any(word in _QUANTITIES for word in quantity)


def names_quantity_alone(name: str) -> bool:
    return bool(tokens(name)) and _QUANTITY_WORDS.issuperset(tokens(name))


def preference(quantity: tuple[str, ...], samples: int) -> tuple[bool, int, int, int]:
    """A key that sorts the quantity that is best for a PCA first."""
    counts_spectra = "count" in quantity and not _KINDS_OF_COUNT.isdisjoint(quantity)
    rank = next((at for at, word in enumerate(_QUANTITIES) if word in quantity), len(_QUANTITIES))
    return counts_spectra, rank, -samples, len(quantity)


def measurements_in(name: str) -> set[str]:
    """The words of a name that say what was measured, as in `Total nitrogen` and `GDP per capita`."""
    tests = (_names_measurement, names_property, is_indicator)
    return {word for word in tokens(name[:100]) if any(test(word) for test in tests)}


def names_limit(name: str) -> bool:
    return _names_range(name) and not any(map(str.isdigit, name))


def names_test(name: str) -> bool:
    """`adj.P.Val` and `log2FC`, and the short names that limma, edgeR and Seurat give their statistics."""
    return bool(_TEST.search(" ".join(tokens(name)))) or name in _SHORT_STATISTICS


def names_mass(name: str) -> bool:
    return bool(_MASS.fullmatch(name))


def names_retention(name: str) -> bool:
    return bool(_RETENTION.fullmatch(name))


def may_name_axis(name: str) -> bool:
    return bool(re.match(r"(?i)wave|(?:wl|wn|wvl|kev)(?![a-z\d])", name)) or names_retention(name)


def may_name_scan(name: str) -> bool:
    """A quantity that an instrument steps through, though it can be a plain measurement too."""
    return bool(re.match(r".?lambda|energ|freq|diamet|angle", vocabulary.folded(name)))


def describes_features(name: str) -> bool:
    """`RT [min]`, `Gene length` and `adj.P.Val`, but not samples called `RT_1` or `High mass diet`."""
    words = tokens(name)
    is_known = all(_DESCRIBING.fullmatch(word) or _QUALIFYING.fullmatch(word) for word in words)
    is_test_or_id = bool(_TEST.search(" ".join(words))) or words[-1:] == ("id",)
    return names_mass(name) or is_test_or_id or (is_known and any(map(_DESCRIBING.fullmatch, words)))


def has_unit(name: str) -> bool:
    """`Nitrate (mg/L)` and `产量(万吨)`, but not `Korea (Republic of)`."""
    found = re.search(r"[(\[（]([^(\[（]+)[)\]）]$", name)
    return bool(found and (vocabulary.is_unit(found[1]) or _STATISTICAL_UNIT.search(found[1])))


# Long form

heads_values = _any_of(
    """value values val result results measurement concentration conc amount abundance abund count counts
    cover intensity area expression score rating response valor valeur wert messwert valore значение 值"""
)
heads_abundances = _any_of(
    "n num count counts abund abu abundance individuals reads antal anzahl cover density"
)
heads_frequencies = _any_of("freq frequency n count counts weight number cases")
_MEASURED = vocabulary.words_of(
    """target assay question marker biomarker cytokine hormone channel substance
    pollutant poll polluant contaminante poluente"""
)
heads_any_value = re.compile(r"(?i)(?:obs[ _]?)?(?:values?|valor|valeur|wert|valore|wartosc)").fullmatch


def heads_taxa(name: str) -> bool:
    return names_taxa(name) or not {"taxa", "taxon"}.isdisjoint(tokens(name))


def heads_variables(name: str) -> bool:
    """`Analyte`, `Series Name` and `Species`: a column that may say which variable a row's value is of."""
    tests = (vocabulary.names_variables, names_features, names_indicators, heads_measurements, names_taxa)
    bare = " ".join(word for word in tokens(name) if word not in ("name", "nom", "nombre", "nome", "id"))
    bare = bare or name
    is_named = any(test(bare) for test in tests) or bare in _MEASURED or vocabulary.names_axis(name)
    return (
        is_named
        and not vocabulary.names_units(name)
        and not (heads_values(name) or vocabulary.names_notes(name))
    )


# Official statistics

_STATISTICAL_UNIT = re.compile(
    r"(?i)[$€£%万亿元吨人个米顷瓦户辆次]|= ?100|\b(?:per|million|billion|thousand|tons?|tonnes|years|lcu|usd)"
)
is_period = re.compile(
    r"(?i)(?:x|y|yr|fy ?|[a-z]{3,9}[ -]|[qh][1-4][ -]|\d\d?[./]\d\d?[./])?(?:1[89]|20)\d\d"
    r"(?:年.{0,6}| ?г(?:\.|од.{0,12})?|[-/ ]?[qmsht]\d\d?|/[1-4]|[-/]\d\d(?:\d\d|-\d\d)?"
    r"| \[YR\d{4}\]| ?\(?[a-z*]\)?)?"
).fullmatch
is_month = re.compile(
    r"(?i)(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?|\d\d?月"
).fullmatch
names_indicators = _any_of(
    """indicator indicators indic series item items account metric metrics measure variable variables
    indikator indicateur indicateurs indicador indicadores indicatore kennzahl concepto показатель показатели
    指标 指標 项目 項目 科目 지표 항목"""
)
names_places = _any_of(
    """country countries geo region regions province provinces state states county city district area economy
    territory municipality nation land bundesland kreis pays departement pais provincia estado
    municipio regione регион страна субъект 地区 地區 省 城市 国家 区域 都道府県 지역 시도"""
)
is_indicator = _any_of(
    """gdp gni cpi rate ratio index income revenue revenues profit sales assets liabilities debt expenses cost
    expenditure consumption production output exports imports population employment unemployment inflation
    investment growth price prices 率 量 额 值 指数 人口 人数 收入 支出 面积 比重 利润 资产"""
)
names_whole_territory = re.compile(
    r"(?i)(?:全\s*[国國省市区县州]\s*(?:平均|合计|总计)?|전국|world|national(?: total| average)?"
    r"|(?:total )?nacional|total (?:del )?pa[ií]s|whole country"
    r"|all (?:india|countries|regions|states)|российская федерация)"
    r"(?: ?\d\)?| ?\*+)?"  # the mark of a footnote
).fullmatch
names_country = re.compile(
    r"(?i)indonesia|india|china|japan|korea|philippines|viet ?nam|thailand|malaysia|australia|canada"
    r"|united states|usa?|estados unidos mexicanos|argentina|colombia|chile|per[uú]|ecuador|españa|portugal"
    r"|bra[sz]il|france(?: métropolitaine)?|deutschland|italia|polska|türkiye|россия|україна"
).fullmatch
names_subdivision = _any_of(
    """state states province provinces provinsi provincia entidad estado uf departamento departement
    prefecture bundesland regione wojewodztwo регион область"""
)
names_union = re.compile(
    r"(?:.*,)?(?:(?:EU|EA|EEA)[ -]?\d\d\w*|EU|EA|EFTA)|(?i:european union|euro area|eurozone|oecd)\b.*"
    r"|Organi[sz]ation for Economic Co.*"
    r"|(?i:world|arab (?:states|world)|(?:east|south|central|western) asia\b.*|europe(?: (?:and|&) .*)?"
    r"|latin america\b.*|north america|middle east\b.*|sub-saharan africa\b.*|africa|asia|oceania"
    r"|(?:least )?develop(?:ed|ing) countries|small island .*|[a-z -]+ (?:income|human development))"
).fullmatch
is_european_country = re.compile(
    r"(?:.*,)?(?:AT|BE|BG|CZ|DE|DK|EE|EL|ES|FI|FR|HR|HU|IE|IT|LT|LU|LV|NL|PL|PT|RO|SE|SI|SK)\d{0,3}"
    r"|(?:Austria|Belgium|Bulgaria|Czech|Denmark|Estonia|Finland|France|Germany|Greece|Hungary|Ireland|Italy"
    r"|Latvia|Lithuania|Luxembourg|Netherlands|Poland|Portugal|Romania|Slov|Spain|Sweden).*"
).fullmatch
