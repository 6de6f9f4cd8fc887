"""What people call their columns and summary rows, in the languages that laboratories write in."""

# Nothing here is shown.

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


def words_of(text: str) -> frozenset[str]:
    return frozenset(folded(text).split())


def folded(text: str) -> str:
    """Lower case, with no accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


@lru_cache(maxsize=4096)
def tokens(name: str) -> tuple[str, ...]:
    """The words of a name: `SampleID`, `sample_id` and `Sample ID:` give the same two."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-z]{3})(?=of[A-Z])", " ", name)
    return tuple(re.findall(r"[^\W_]+|#", folded(spaced)))


CODES = words_of(
    """id ids uid code kode kod barcode identifier kennung codigo codice identifiant код 编号 編號 番号 번호
    编码 代码 学号 seqn objectid geoid zip zipcode postal postcode plz fips insee ibge mrn sku pid huc"""
)
# These also count things ("Seed number"), so they name an id only beside another word of these lists.
SERIALS = words_of(
    "# no nr nbr num number index idx nummer numero lfd lp rownames order serial rank rk номер п 序号 序號"
)
_NEVER_COUNTS = words_of("# lfd serial rownames 序号 序號")
_SERIAL_NUMBERS = (("s", "no"), ("sl", "no"), ("sr", "no"), ("sno",), ("slno",), ("srno",))
_SAMPLES = words_of(
    """sample samples sampleid name names label subject patient participant respondent specimen
    individual person taster panelist assessor object case record row obs observation run animal mouse
    student vial well tube accession unnamed probe proben probennummer probennr bezeichnung echantillon
    nom individu sujet muestra nombre amostra nome campione monster naam prov probka vzorek numune проба
    пробы образец образца название 样品 样本 樣品 樣本 名称 試料 サンプル 検体 시료 샘플"""
)
GROUPS = words_of(
    """class group grp batch lot type category cultivar variety species treatment trt condition site station
    location region plot block replicate rep cluster cohort sex gender genotype strain diagnosis plate origin
    target operator klasse gruppe charge sorte behandlung standort geschlecht typ wiederholung classe groupe
    traitement variete espece sexe clase grupo lote tipo tratamiento tratamento variedad especie sexo bloque
    gruppo lotto trattamento groep klasa grupa группа класс партия сорт тип пол
    pot bloc bloco blocco replication repeticao repeticion transect quadrat session visit season stn
    status event disease stage arm wave trial country province county district municipality village zone
    hospital centre center farm team judge panellist entry
    diagnostico diagnose diagnosi диагноз 诊断 outcome product вариант повторность 重复 区组
    组别 分组 类别 批次 处理 品种 性别 組別 品種 群 グループ 区分 그룹"""
)
_RATED = words_of("location condition variety plot treatment product outcome visit team status")
LINKS = words_of("of de del di do da du des")
_DATES = words_of(
    """date dates datetime timestamp year month day datum jahr monat annee mois jour fecha ano mes dia anno
    hour week quarter doy julian fy yr yy yyyy yyyymm yyyymmdd
    collected sampled дата год месяц 日期 年份 月份 年 月 日付 날짜"""
)
_YEARS = words_of("year yr yy born yob jahr annee ano anno jaar rok tahun yıl год 年 年份 年度 연도")
_CLOCKS = words_of("time zeit temps tiempo tempo время 时间 時間")
_PLACES = words_of(
    "latitude longitude easting northing southing eastings northings breitengrad langengrad "
    "широта долгота 纬度 经度 緯度 経度"
)
_DEPTHS = words_of("depth tiefe profondeur profundidad profundidade глубина 深度")
_HABITAT = words_of(
    "depth elevation altitude alt elev slope aspect distance temperature temp salinity ph moisture rainfall"
)
_NOTES = words_of(
    """comment comments note notes remark remarks bemerkung bemerkungen kommentar anmerkung commentaire
    commentaires remarque remarques comentario comentarios observaciones notas примечание 备注 備考 비고"""
)
_AXES = words_of(
    """wavelength wavelengths wavenumber wavenumbers lambda λ nm cm shift ppm mz theta 2theta wellenlange
    wellenzahl onde onda волны 波长 波数 波長"""
)
_VARIABLES = words_of(
    """variable variables parameter parameters element elements analyte analytes metabolite metabolites
    compound compounds feature features gene genes geneid protein proteins oxide oxides otu asv taxon taxa
    otus asvs metabolito metabolitos compuesto composto elemento merkmal parametre parametro
    показатель элемент 指标 变量 元素 項目"""
)
_UNIT_ROWS = words_of(
    "unit units einheit einheiten unite unites unidad unidades unita eenheid ед 单位 単位 단위"
)
_CONTROLS = words_of(
    "control ctrl ctl placebo vehicle untreated wt qc kontrolle temoin testigo контроль 对照 対照"
)
_REFERENCE_ROWS = words_of(
    """lod loq lor mdl lld pql detection limit guideline guidelines nachweisgrenze bestimmungsgrenze
    grenzwert пдк 检出限 skewness kurtosis"""
)
_LEAST_DIFFERENCE = re.compile(r"(?i)(?:lsd|hsd|нср)[\W_p]*(?:0?[.,]?0[15]|[15] ?%)\)?")

_COUNTS = words_of(
    """count counts n number num cfu colonies cells reads abundance individuals cases visits anzahl nombre
    numero recuento количество число 数量"""
)
_AMOUNTS = words_of(
    """volume vol cap capitalization capitalisation revenue revenues sales income profit earnings ebitda
    assets debt cash budget price value wage salary gdp population followers subscribers views likes downloads
    users shares reads"""
)
_TEMPERATURES = words_of(
    "temp temperature temperatur temperatura tmin tmax tmean tavg dewpoint dew температура 温度 气温 気温"
)
_EXAMINATIONS = words_of(
    """exam examination quiz midterm final grade mark marks score homework assignment attendance math maths
    mathematics english science physics history"""
)
_ACTIVITIES = words_of("activity insulin dose enzyme units")
_AGES = words_of("age alter edad eta idade leeftijd wiek возраст 年龄 年齢 나이")
_PERCENTAGES = words_of("percent percentage pct percentile cover humidity rh")

_BOOKKEEPING = {
    "StartDate": ("Status", "Progress", "Duration (in seconds)", "Finished"),  # Qualtrics
    "StdOrder": ("CenterPt", "PtType", "Blocks"),  # Minitab
}

_STATISTICS = {
    "sum": """total totals sum subtotal σ summe gesamt insgesamt gesamtsumme zwischensumme somme totaux suma
        soma totale somma totaal som summa totalt yhteensa razem ogolem celkem soucet osszesen toplam συνολο
        итого всего сумма разом 合计 总计 总和 小计 合計 總計 総計 小計 計 합계 총계 jumlah tổng المجموع""",
    "mean": """mean means average averages avg ave av mittelwert mittel mw durchschnitt moyenne moy media
        promedio gemiddelde medel medelvarde gennemsnit keskiarvo srednia prumer atlag ortalama среднее
        средняя 平均 平均值 均值 平均値 평균 المتوسط""",
    "median": "median mediane mediana mediaan медиана 中位数 中央値 중앙값",
    "sd": """sd dp std stdev stddev deviation dev stabw standardabweichung ecart desviacion desvio deviazione
        odchylenie отклонение ско 标准差 標準差 標準偏差 표준편차""",
    "se": "se sem stderr error standardfehler 标准误 標準誤差",
    "cv": "cv rsd vk 变异系数 変動係数",
    "variance": "var variance varianz varianza дисперсия 方差 分散",
    "min": "min minimum minimo мин минимум 最小 最小值 最小値 최소",
    "max": "max maximum maximo massimo макс максимум 最大 最大值 最大値 최대",
    "range": "range spannweite etendue rango 极差",
    "count": "n count anzahl effectif",
}
_STATISTIC_OF = {word: statistic for statistic, words in _STATISTICS.items() for word in words_of(words)}

_ELEMENT = """H Li Be B C N O F Na Mg Al Si P S Cl K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Rb Sr
    Y Zr Nb Mo Ru Rh Pd Ag Cd In Sn Sb Te I Cs Ba La Ce Pr Nd Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir
    Pt Au Hg Tl Pb Bi Th U"""
_ANALYTE = re.compile(
    rf"(?:(?:{'|'.join(_ELEMENT.split())})(?:\d?O\d?[tT]?)?|LOI|pH)(?:[ _]?[(\[].*| ppm| %)?"
)
_ERROR = re.compile(
    r"(.*?) ?\b(?:[12] ?)?(?:s ?[de]|sem|std ?(?:dev|err)?|stdev|err|error|sig|sigma|σ|unc|uncertainty|rsd)"
    r"(?: [12]s)?"
)
_DATE = re.compile(
    r"(?!\d+-\d\d-\d$)"  # a CAS number
    r"\d{1,4}([./-])\d{1,2}\1\d{1,4}(?:[ T].*)?|\d{1,2}:\d\d.*|\d{1,2}[ -][^\W\d]{3,9}[ -]\d{2,4}"
)
_METABOLITE = re.compile(
    r"(?i).*(?:ic[ _.]acid|[a-z]{2}(?:[lrtcvn]ate|[nlmdcrs]ine|[tcnbl]ose|[tcnr]ol|[nlr]ene)|phosphate)"
)
_BASE = r"(?:[pnµμumcdhk]?(?:g|m|l|L|s|mol|M|Pa|V|A|W|J|N|S|Hz|eq|Bq|cal|bar|U)|[MG](?:Pa|Hz|J))[²³23]?"
_UNIT = re.compile(
    rf"[(\[].*[)\]]|.*[%‰°℃].*|"
    rf"(?:{_BASE}|t|ha|h|IU|CFU|cells|counts|1|km|mval|мг|мкг|г)(?: ?[/·]| \w+[-⁻]).*|{_BASE}"
    r"|(?i:pp[mbt]|ntu|psu|cps|a\.?u\.?|rpm|min|sec|h|d|days?|years?|yr|ha|t|mmhg|bpm|deg ?[cf]?|counts?|"
    r"units?|ph units?|ratio|percent|usd|eur|cm-1|[-–—€$£]|мг|г|кг|мм|см|м)|K"
)


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"Column \d+", name))


@lru_cache(maxsize=4096)
def names_id(name: str) -> bool:
    """`Sample`, `ID`, `Patient no.` and `Core ID`, but not `Sample mass` or `Refractive index`."""
    words = tokens(name)
    if not words or names_group(name) or name == "NO" or has_unit(name):  # nitric oxide; inner diameter
        return False
    known = all(word in _SAMPLES or word in SERIALS or word in CODES or word.isdigit() for word in words)
    if known and not words[0].isdigit():
        return True
    return _is_code(words[-1]) or words[0] == "id" or name in ("N°", "Nº") or words in _SERIAL_NUMBERS


def has_unit(name: str) -> bool:
    bracketed = re.search(r"[(\[](.+)[)\]]$", name)
    return bool(bracketed and is_unit(bracketed[1]))


def _is_code(word: str) -> bool:
    return word in CODES or (not word.isascii() and word[-2:] in CODES)


def may_count(name: str) -> bool:
    """Whether the name of an id or a group could as well be that of a count: `Number`, `Index`, `Species`."""
    amounts = ("species", "target", "samples", "outcome", "product", "disease", "event", "entry")
    return all(word in SERIALS - _NEVER_COUNTS or word in amounts for word in tokens(name))


def names_rows(name: str) -> bool:
    """Whether the name is that of an id or a group, and could not be that of a count."""
    return (names_id(name) or names_group(name)) and not may_count(name)


def _has_word(name: str, words: frozenset[str]) -> bool:
    return any(word.rstrip("0123456789") in words for word in tokens(name))


def names_count(name: str) -> bool:
    return _has_word(name, _COUNTS)


def names_amount(name: str) -> bool:
    """Whether the name is that of money or of a crowd, which people write as `1.2M`."""
    return _has_word(name, _AMOUNTS)


def names_temperature(name: str) -> bool:
    return _has_word(name, _TEMPERATURES) or "°" in name or "℃" in name or name == "T"


def names_examination(name: str) -> bool:
    """Whether `absent` under this name is said of a student, and not of a substance."""
    return _has_word(name, _EXAMINATIONS)


def names_activity(name: str) -> bool:
    """Whether `U` under this name stands for enzyme units, and not for "undetected"."""
    return _has_word(name, _ACTIVITIES)


def natural_range(name: str) -> tuple[float, float]:
    """The values that are believable under a name whatever the other rows hold, such as an age of 99."""
    if _has_word(name, _YEARS):
        return 0, 99
    if names_temperature(name):
        return -60, 60
    if _has_word(name, _AGES) or "%" in name or _has_word(name, _PERCENTAGES):
        return 0, 120
    return 0, 0


def may_number(name: str) -> bool:
    """`Reading no.` and `StdOrder`, but also `Seed number`: the values have to settle it."""
    return not SERIALS.isdisjoint(tokens(name)[-1:])


def ends_in_serial(name: str) -> bool:
    """`Lab No`, `PTNO` and `Muestra N°`. Counts more often have the word in full."""
    return tokens(name)[-1:] in (("no",), ("nr",), ("nbr",), ("num",)) or name.endswith(("NO", "N°", "Nº"))


def may_be_rated(name: str) -> bool:
    """Whether the name of a group could as well be that of a survey's item."""
    return not _RATED.isdisjoint(tokens(name))


def is_question(name: str) -> bool:
    return len(tokens(name)) > 3 or len(re.findall("[\u2e80-\ud7af]", name)) > 5


def names_well(name: str) -> bool:
    return not {"well", "wells", "position", "pos", "pocillo", "puits", "孔", "孔位"}.isdisjoint(tokens(name))


def names_control(name: str) -> bool:
    return _has_word(name, _CONTROLS)


@lru_cache(maxsize=4096)
def names_group(name: str) -> bool:
    """`Batch`, `Soil type` and `Site no.`, but not `Batch size` or `Species number`."""
    words = tokens(name)
    if len(words) > 1 and (words[-1] in CODES | {"#", "no", "nr", "label", "name"}):
        words = words[:-1]
    elif len(words) == 2 and words[1] == "number" and words[0] != "species":
        words = words[:1]
    head = words[1:] if len(words) == 2 else words[:1] * (len(words) == 3 and words[1] in LINKS)
    if not {"type", "class", "group", "category", "cat", "batch", "tipo"}.isdisjoint(head):
        return True
    return bool(words) and words[-1] in GROUPS and all(word in GROUPS or word in _SAMPLES for word in words)


@lru_cache(maxsize=4096)
def without_error(name: str) -> tuple[str, ...] | None:
    """The other words of a name such as `Fe Error` or `Std.Dev.`, or None if it names no uncertainty."""
    found = _ERROR.fullmatch(" ".join(tokens(re.sub(r" \(\d+\)$", "", name))))
    return found and tuple(found[1].split())


def is_algebra(name: str) -> bool:
    """A student's `x` or `x1`. R calls its saved row numbers `X`, and others call them `n` or `i`."""
    return bool(re.fullmatch(r"[^\W\d]_?\d+|[^\W\dXnNi]", name))


def has_year(name: str) -> bool:
    return _has_word(name, _YEARS) or tokens(name) == ("years",)


def names_date(name: str) -> bool:
    words = [word for word in tokens(name) if word != "of"]
    return bool(words) and (all(word in _DATES for word in words) or not {"date", "datum"}.isdisjoint(words))


def names_clock(name: str) -> bool:
    return any(word in _CLOCKS for word in tokens(name)[:1])


def names_time_zone(name: str) -> bool:
    return "".join(tokens(name)).startswith(("timezone", "utcoffset", "tzoffset"))


def names_depth(name: str) -> bool:
    return not _DEPTHS.isdisjoint(tokens(name)[:1])


def names_habitat(name: str) -> bool:
    return not _HABITAT.isdisjoint(tokens(name))


def names_place(name: str) -> bool:
    words = tokens(name)
    is_bare = len(words) == 1 or not {"dd", "deg", "n", "s", "e", "w"}.isdisjoint(words[-1:])
    is_short = ("lat" in words and is_bare) or ("lon" in words and (is_bare or len(words) == 2))
    return is_short or not _PLACES.isdisjoint(words)


def bookkeeping(first_name: str) -> frozenset[str]:
    """The columns that a program adds for itself, in an export whose first column has this name."""
    return frozenset(_BOOKKEEPING.get(first_name, ()))


def names_notes(name: str) -> bool:
    return not _NOTES.isdisjoint(tokens(name))


def names_axis(name: str) -> bool:
    """`Wavelength (nm)`, `Raman shift` and `m/z`, but not `Length (cm)` or `Cu (ppm)`."""
    words = tokens(name)
    units = {"nm", "cm", "ppm"}
    bare = words in (("nm",), ("ppm",), ("cm", "1"), ("m", "z"))
    return bare or any(word in _AXES and word not in units for word in words)


def names_variables(name: str) -> bool:
    return not _VARIABLES.isdisjoint(tokens(name))


def names_units(name: str) -> bool:
    return not _UNIT_ROWS.isdisjoint(tokens(name))


def names_reference(label: str) -> bool:
    """Whether a row says something of each column, such as its limit or method, and is no sample."""
    words = tokens(label)
    is_listed = not _REFERENCE_ROWS.isdisjoint(words) and label[0] != "<" and not label[-1].isdigit()
    is_method = words[:1] in (("method",), ("cas",)) and SERIALS.issuperset(words[1:])
    return is_listed or is_method or bool(_LEAST_DIFFERENCE.fullmatch(label))


def names_mass(name: str) -> bool:
    return tokens(name)[-2:] == ("m", "z") or name == "mz"


def names_summary(name: str) -> bool:
    """`Total`, `Sum (%)` and `Mean score`, but not `Total protein`."""
    words = [word for word in tokens(name) if word not in ("score", "grand", "row", "wt", *_PERCENTAGES)]
    return bool(words) and all(word in _STATISTIC_OF for word in words)


def ends_in_total(name: str) -> bool:
    """`AggressionTotal` and `Total score`, but not `Total hardness`."""
    words = [word for word in tokens(name) if word not in ("score", "wt", *_PERCENTAGES)]
    return bool(words) and _STATISTIC_OF.get(words[-1]) == "sum"


def statistics_named(label: str) -> list[str]:
    """The statistics that a row's label may stand for."""
    return [_STATISTIC_OF[word] for word in tokens(label) if word in _STATISTIC_OF]


def is_analyte(name: str) -> bool:
    """Whether the name is that of an element or an oxide."""
    return bool(_ANALYTE.fullmatch(name))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_metabolite(name: str) -> bool:
    return bool(_METABOLITE.fullmatch(name))


def names_substance(name: str) -> bool:
    return is_analyte(name) or is_metabolite(name) or tokens(name)[:1] in (("peak",), ("compound",))


def is_unit(text: str) -> bool:
    return len(text) <= 30 and bool(_UNIT.fullmatch(text))


def shape(label: str) -> str:
    """A label's pattern, which the labels of one series share: `S-12` and `K-3` both give `a-9`."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", label))


def in_series(label: str, others: Iterable[str]) -> bool:
    """Whether a label is numbered in the same way as one of the others."""
    return "9" in shape(label) and shape(label) in map(shape, others)


def without_digits(name: str) -> str:
    """What the names of a numbered series share."""
    return re.sub(r"\d+", "", name)
