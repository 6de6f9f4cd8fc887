"""What the head word of a column's name says: a quantity, a thing that can be coded, a key or a rank."""

# Nothing here is shown.

import re
from functools import lru_cache

from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.vocabulary import CODES, GROUPS, LINKS, SERIALS, tokens, words_of

_QUANTITIES = words_of(
    """age weight wt mass height ht length len lgth width wid breadth depth diameter diam dbh girth radius
    circumference perimeter thickness volume vol size span distance dist elevation elev altitude slope
    count counts total tot sum mean avg average median min max sd rate ratio percent percentage pct perc share
    proportion prop fraction per frequency freq density abundance richness diversity cover cov biomass yield
    score points pts goals assists games wins losses draws shots runs minutes mins seconds secs hours hrs days
    weeks months years yrs duration speed velocity power force energy torque load pressure bp sbp dbp pulse
    temperature temp humidity moisture rainfall rain precipitation wind flow discharge conductivity ec tds
    salinity alkalinity hardness turbidity ph concentration conc content intensity strength viscosity voltage
    current resistance capacity price cost costs income salary wage revenue sales profit gdp pop amount
    quantity qty calories kcal protein fat sugar fibre fiber starch ash glucose cholesterol hdl ldl bmi iq
    mm cm km kg mg ml ppm ppb ug lbs ft hp rpm mph kmh usd eur
    edad peso altura longitud largo ancho diametro tamano profundidad distancia cantidad tasa porcentaje
    promedio densidad rendimiento precio ingreso ingresos poblacion dias horas anos temperatura humedad
    idade comprimento largura massa tamanho quantidade qtd taxa media densidade produtividade preco renda
    poids taille hauteur longueur largeur diametre epaisseur taux teneur moyenne densite rendement prix nb
    alter gewicht hohe lange breite grosse durchmesser anzahl anteil menge gehalt dichte ertrag preis dauer
    eta altezza lunghezza larghezza prezzo umur usia berat tinggi panjang lebar jumlah luas harga
    возраст вес масса высота рост длина ширина диаметр объем количество доля содержание цена доход"""
)
_QUANTITY_ENDINGS = tuple("数量率重高长宽径度额值价龄积比")
# These name a group only with other signs, since a count or a rating can have the same name.
_FACTORS = words_of(
    """subplot replica repetition blok treat trat env loc habitat stand field tank cage pen line family period
    timepoint round juge produit seance categoria sampling campaign estacion ponto punto parcela state school
    plant tree landuse"""
)
# And these need more signs still.
_THINGS = words_of(
    """company firm brand maker manufacturer make model vendor supplier store shop branch agency bank market
    sector industry department dept dep division unit office ward clinic doctor nurse teacher classroom course
    college university faculty major program programme occupation job employment ethnicity race religion party
    language nationality continent nation city town commune parish tract neighborhood neighbourhood borough
    locality place area territory island river lake stream creek pond basin catchment watershed reach bay
    estuary reef beach forest park reserve biome ecoregion ecosystem vegetation veg landcover soil horizon
    layer profile core borehole hole pit formation lithology facies rock geology aspect exposure stratum
    strata population colony nest brood clutch litter herd flock sire dam breed clone hybrid inbred cross
    genus taxon sp spp host morph caste haplotype phenotype serotype subtype tissue organ side eye leaf fruit
    diet feed drug therapy method protocol procedure technique instrument device machine sensor channel probe
    mode phase step cycle fold set subset split version edition level grade tier rating quality color
    colour shape form pattern material source process design experiment exp study survey series sequence seq
    selection selec result response decision answer choice dx diag smoker smoking marital married insurance
    surgery survived died death dead alive default fraud churn purchase winner home league conference club
    position pos role fao lme nuts iso harvest irrigation tillage rotation fertilizer fertiliser crop
    empresa marca modelo fabricante tienda setor departamento ciudad cidade municipio provincia estado pais
    comuna distrito barrio bairro localidad localidade local sitio zona regiao rio lago cuenca bacia suelo
    solo finca fazenda fundo ambiente epoca safra ciclo fase etapa nivel grado grau muestreo coleta colecta
    cosecha colheita genotipo linea linhagem raza raca familia genero dieta metodo resultado turma escuela
    escola curso carrera equipo juez panelista provador avaliador evaluador producto produto
    entreprise marque ville pays departement milieu parcelle placette essai modalite niveau stade methode
    firma marke stadt kreis gemeinde bundesland gebiet flache variante versuch stufe termin
    regione comune localita perlakuan ulangan kelas lokasi stasiun kecamatan kabupaten provinsi
    район регион область участок площадка опыт"""
)
_THING_ENDINGS = tuple("类型组区市省县村站点号级别期")
_KINDS = words_of(
    """type class group category categories cat label cluster status encoded binary flag dummy tipo clase
    classe grupo groupe gruppe categoria 分组 类型 类别"""
)
_KEY = re.compile(
    r"(?!.*(?:ac|lip|sol|u|um|o|or|lf|x|ph|ar)id$)\w{1,8}id|(?:cod|cd|cve|clave|cdg) \w+|\w+ (?:key|cd|cod)"
    r"|key|ref|clave|folio|bib|dorsal|jersey|matricula|nim|nis|rut|dni|cnpj|cusip|permno|gvkey|siren|taxid"
)
_RANKS = words_of("rank ranking rang rnk puesto lugar lug colocacao platz peringkat место 排名 名次 位次")
_PLACINGS = words_of("place position pos pick posicion posicao finish")  # or else a site, or a player's role
_SETTINGS = words_of(
    """dose dosage dosis doses rate level time hour hours day days week weeks month months temperature temp
    concentration conc depth distance dilution dap das dat tiempo tempo temps zeit"""
)


@lru_cache(maxsize=4096)
def _content(name: str) -> tuple[str, ...]:
    """Its words, without their numbers and without single letters."""
    return tuple(word for token in tokens(name) if len(word := token.rstrip("0123456789")) > token.isascii())


def _heads(words: tuple[str, ...]) -> set[str]:
    """The last word, and the first in `type of soil` and `id plot`."""
    last = words[-1]
    heads = {last.removesuffix("s"), last, last[-2:] * (not last.isascii())}
    return heads | ({words[0]} if words[0] in CODES or not LINKS.isdisjoint(words[1:2]) else set())


@lru_cache(maxsize=4096)
def names_quantity(name: str) -> bool:
    """`Plant height`, `Pods per plant`, `Zn` and `TSS (mg/L)`, but not `Age group`."""
    words = _content(name)
    if vocabulary.has_unit(name) or "%" in name or vocabulary.is_analyte(name):
        return True
    if not words or not _heads(words).isdisjoint(_KINDS | CODES | _RANKS):
        return False
    is_count = vocabulary.names_count(name) and not vocabulary.may_number(name)
    return is_count or not _QUANTITIES.isdisjoint(words) or words[-1].endswith(_QUANTITY_ENDINGS)


def names_setting(name: str) -> bool:
    """A quantity that an experimenter sets."""
    return any(word in _SETTINGS or word.endswith("time") for word in _content(name))


def may_name_code(name: str, repeats: bool) -> bool:
    """`world_rank`, `tipo de suelo` and `subjid`. `Sampling site` only if its values repeat.

    `Plant height`, `Pods per plant` and `Lipid` are no such names.
    """
    if not (words := _content(name)):
        return False
    heads = _heads(words)
    if not heads.isdisjoint(CODES | _RANKS) or _KEY.fullmatch(" ".join(words)):
        return True
    known = [not {word, word.removesuffix("s")}.isdisjoint(GROUPS | _FACTORS) for word in words]
    is_factor = known[0] and all(own or word in SERIALS for own, word in zip(known, words, strict=True))
    return repeats and (is_factor or not heads.isdisjoint(_KINDS))


def names_thing(name: str) -> bool:
    """`Company`, `reporting_area` and `round_picked`: something that numbers could stand for."""
    words = _content(name)
    if not words or len(words) > 3 or name[-1].isdigit() or words[-1] == "number" or names_quantity(name):
        return False
    is_flag = len(words) > 1 and words[0] in ("is", "has", "had", "was")
    is_listed = any(word in _THINGS or word in _FACTORS or word in GROUPS for word in (words[0], words[-1]))
    return is_flag or is_listed or words[-1].endswith(_THING_ENDINGS)


def names_rank(name: str) -> bool:
    words = _content(name)
    is_place = words[:1] in (("lugar",), ("puesto",)) and len(words) > 2  # of birth, or of work
    return not _RANKS.isdisjoint(words[:1] + words[-1:]) and not (is_place or names_quantity(name))


def has_rank_word(name: str) -> bool:
    return not (_RANKS | {"decile", "quintile"}).isdisjoint(_content(name))


def may_name_rank(name: str) -> bool:
    return not _PLACINGS.isdisjoint(_content(name)) and not names_quantity(name)
