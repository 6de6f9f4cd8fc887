"""What the text of one cell says by itself, before its column is taken into account."""

# Nothing here is shown.

import re
from functools import lru_cache
from typing import NamedTuple

from pcadesk.data.categorical import Kind
from pcadesk.data.parsing import units
from pcadesk.data.parsing.numbers import MONEY, parse_number, plain_signs


class Spelling(NamedTuple):
    """The parts of a cell that is more than a plain number: `<0.5 mg/L` is BELOW, "0.5" and "mg/L"."""

    kind: Kind
    number: str = ""  # the value or the limit, as `parse_number` reads it
    suffix: str = ""  # what follows the number: a unit, a magnitude such as M, or a flag such as J
    is_attached: bool = False  # whether the suffix follows with no space
    is_annotated: bool = False  # whether there is another mark: *, ~, ± 0.2, a note in brackets
    is_bracketed: bool = False


def _keys(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These words are spelled in lower case, with no dots or spaces.
_MISSING = _keys(
    """na n/a nan -nan null none missing unknown empty nodata novalue notavailable notapplicable
    notmeasured notdetermined notanalysed notanalyzed nottested notsampled notreported nm nr ns nt nv <na>
    <null> <missing> nat 1#qnan -1#ind ka kw n/v fehlt fehlend unbekannt nb nc n/c manquant inconnu s/o sd s/d
    sindatos sindato desconocido faltante semdados mancante nvt onbekend ontbreekt saknas mangler puuttuu brak
    brakdanych chybí yok нд н/д нет нетданных 缺失 缺测 无 無 未测 未测定 未測定 欠測 欠損
    なし 不明 결측 없음"""
)
_ABSENT = _keys("absent absence ausente ausencia ausência assente abwesend")
_BELOW = _ABSENT | _keys(
    """bdl bd b/d bld blq bql bloq blod blloq brl bmdl lod loq lloq dl mdl notdetected nonedetected undetected
    undetectable notdetectable nondetect non-detect nondetected non-detected nondetectable non-detectable
    dnq nil neg negative nogrowth underrange trace traces tr nn nichtnachweisbar nondétecté nodetectado
    nãodetectado nonrilevato нпо необнаружено необн отс 未检出 未檢出 不検出 検出せず 불검출"""
)
_ABOVE = _keys(
    """tntc tmtc tnc toonumeroustocount toomanytocount uncountable confluent overgrown over overrange
    over-range ovr ovrflw overflow overload overlimit overscale offscale ol uloq aloq alq aql adl saturated
    toohigh incontable incontável unzählbar 多不可计 超量程"""
)
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d_][\w/ .-]*[!?]|#[^\W\d_]{1,2}/?[^\W\d_]|#+|err:\d+|#getting_data|: ?[a-z]{0,3}"
)

_LIMIT = (
    r"(?:the )?(?:[lu]?lo[dqr]|[mi]?[dqr]l|pql|range|max(?:imum)?|min(?:imum)?|limit"
    r"|limit of \w+|(?:detection|reporting|quanti\w+|linear|calibration)(?: limit| range)?)"
)
_RELATIONS = {
    Kind.BELOW: r"(?:(?:n\.?d\.?|bdl) ?[(\[]? ?)?(?:<=?|=<|[≤≦⩽‹]|&lt;)"
    r"|(?:n\.?d\.?|bdl|blq)(?= ?[(\[@]| [\d.])"
    rf"|(?:l\.?t\.?|le|less than|below|under)(?= [\d.,-]| ?{_LIMIT}$)|lt(?=\d*[.,]\d)",
    Kind.ABOVE: r"(?:tntc ?[(\[]? ?)?(?:>=?|=>|[≥≧⩾›]|&gt;)"
    rf"|(?:g\.?t\.?|ge|greater than|more than|above|over|exceeds)(?= [\d.,-]| ?{_LIMIT}$)",
}
_RELATION = re.compile(
    "[(\\[]?(?:" + "|".join(f"(?P<{kind.name}>{words})" for kind, words in _RELATIONS.items()) + ")",
    re.IGNORECASE,
)
_DIGITS = r"[.,]?\d+(?:[.,']\d+| \d{3}(?!\d))*"
_NUMBER = rf"[+-]?(?:{MONEY} ?-?)?(?:10\^-?\d+|{_DIGITS}(?:(?:[eE]| ?[x×] ?10\^)[+-]?\d+)?)"
_STATED_LIMIT = rf"(?<![\w.,])({_NUMBER}) ?([^()\[\]*]*)"  # slow to compile, and seldom needed
_MARKED = re.compile(
    r"(?P<before>[~≈∼*†] ?|c\. ?|(?:[Cc]a|(?i:approx|about|est))(?:\. ?| )|E(?= |\d*\.\d) ?)?"
    rf"(?P<number>{_NUMBER})(?P<error>%? ?(?:±|\+/?-) ?[\d.,]+(?:[eE][+-]?\d+)?)?"
    r"(?P<space> ?)(?P<suffix>.*?)(?P<after>(?: ?(?:[*†‡§#!?]|\([^()]+\)|\[[^\[\]]+\]))*)"
)
_NUMBER_AND_LETTERS = re.compile(r"([0-9]+(?:[.,][0-9]+)?)( ?[a-zA-Zµ*][a-zA-Zµ*/ ]*)")
_BRACKETED = re.compile(rf"({MONEY})? ?\( ?([^()+-][^()]*?) ?\)(.*)")
_FLAG = re.compile(
    r"[a-z]{1,4}|[A-Z]{1,3}[+-]?|[A-Za-z](?:, ?[A-Za-z])+|[A-Z][a-z]{1,2}|est\.|[⁰¹²³⁴-⁹]{1,2}|\+"
)
# Dates, times, ranks, debits and credits are no flagged measurements.
_NO_FLAGS = _keys("jan feb mar apr may jun june jul july aug sep sept oct nov dec am pm st nd rd th cr dr")
_MISTYPED_DIGITS = _keys("o O oo OO l I")
_CENSORING_FLAGS = dict.fromkeys(("U", "UJ", "UB", "UL", "UH", "UD", "U,J", "ND", "BDL", "<"), Kind.BELOW)
_CENSORING_FLAGS |= dict.fromkeys((">", "TNTC"), Kind.ABOVE)
_LONGEST = 60  # characters; a longer text is a sentence

MAGNITUDE_LETTERS = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12}
MAGNITUDE_WORDS = {
    word: size
    for words, size in (
        ("thousand Tsd Tsd. тыс тыс.", 1e3),
        ("万 萬", 1e4),
        ("million Million mn Mn MM mln Mio Mio. млн", 1e6),
        ("亿 億", 1e8),
        ("billion Billion bn Bn bln Mrd Mrd. млрд", 1e9),
        ("trillion Trillion tn Tn", 1e12),
    )
    for word in words.split()
}

_WORD = Spelling(Kind.WORD)


def spelling(text: str) -> Spelling:
    """The parts of a text that `parse_number` does not read. A blank is MISSING."""
    if len(text) > _LONGEST or (text[:1].isalpha() and text[-1].isdigit() and text.isalnum()):
        return _WORD  # quick for labels such as S12
    if "，" in text and re.search(r"\d，(?!\d{3})\d", text):  # two numbers, which folding would join
        return _WORD
    if parts := _NUMBER_AND_LETTERS.fullmatch(text):  # a million numbers share a few endings
        found = _spelling(f"1.5{parts[2]}")
        return Spelling(found.kind, parts[1], *found[2:]) if found.number else found
    return _spelling(text)


@lru_cache(maxsize=1 << 15)  # the same few texts come in every column of a wide table
def _spelling(text: str) -> Spelling:
    text = " ".join(plain_signs(text).split()).replace("μ", "µ")
    if text[:1].isdigit() and (found := _marked(text)):
        return found
    return _known_word(text) or _censored(text) or _bracketed(text) or _marked(text) or _WORD


def could_name(text: str) -> bool:
    """Whether a text could name a column. Short marks of gaps could: `Na` is sodium, and `SD` a deviation."""
    if len(text) < 3 and text.isalpha():
        return text not in ("NA", "na", "ND", "nd")
    found = spelling(text)
    if found.kind is Kind.ABOVE:
        return bool(found.suffix)  # a size class such as >63 µm
    if found.kind is not Kind.MARKED:
        return found.kind is Kind.WORD
    # `850 nm`, `2011*`, `1a` and `(1)` head columns, and `4.1*` and `1.2 J` do not.
    return (
        found.number.isdigit()
        or (len(found.suffix) > 1 and units.is_unit(found.suffix))
        or found.suffix.islower()
    )


def says_absent(text: str) -> bool:
    return _key(text) in _ABSENT


def is_flag(suffix: str) -> bool:
    """Whether a suffix could be a laboratory's qualifier, a footnote or the letters of a post hoc test."""
    return bool(_FLAG.fullmatch(suffix))


def _key(text: str) -> str:
    return text.casefold().replace(".", "").replace(" ", "").strip("()[]")


def _known_word(text: str) -> Spelling | None:
    key = _key(text)
    if key in _MISSING or not key.strip("-_?*/\\") or _ERROR.fullmatch(text.casefold()):
        return Spelling(Kind.MISSING)
    key = key.rstrip("*")
    if key in ("nd", "n/d"):  # laboratories write ND in capitals; the others also mean "not determined"
        return Spelling(Kind.BELOW if key == "nd" and text.isupper() else Kind.AMBIGUOUS)
    return Spelling(Kind.BELOW) if key in _BELOW else Spelling(Kind.ABOVE) if key in _ABOVE else None


def _censored(text: str) -> Spelling | None:
    if not (relation := _RELATION.match(text)) or ">" in (rest := text[relation.end() :]):
        return None
    kind, limit = Kind[str(relation.lastgroup)], re.search(_STATED_LIMIT, rest)
    if not limit or not (number := _readable(limit[1])):
        return Spelling(kind)
    suffix = limit[2].strip()
    is_known = units.is_unit(suffix) or suffix in MAGNITUDE_LETTERS or suffix in MAGNITUDE_WORDS
    return Spelling(kind, number, suffix if is_known and suffix not in ("U", "J") else "")


def _bracketed(text: str) -> Spelling | None:
    parts = _BRACKETED.fullmatch(text)
    inner = _marked(f"{parts[1] or ''}{parts[2]}{parts[3]}") if parts else None
    return inner._replace(is_bracketed=True) if inner and inner.kind is Kind.MARKED else None


def _marked(text: str) -> Spelling | None:
    if not (parts := _MARKED.fullmatch(text)) or not (number := _readable(parts["number"])):
        return None
    suffix, error = parts["suffix"], parts["error"] or ""
    is_attached, is_annotated = not parts["space"], bool(parts["before"] or error or parts["after"])
    if suffix == "-" and number[0] not in "+-":  # as SAP writes a negative number
        return Spelling(Kind.MARKED, f"-{number}", is_annotated=True)
    if suffix == "+" and number.isdigit():
        return Spelling(Kind.ABOVE, number)
    if (is_attached and suffix in _MISTYPED_DIGITS) or (suffix != "ND" and suffix.casefold() in _NO_FLAGS):
        return None
    suffix, flag = _unit_and_flag("%" if error[:1] == "%" and not suffix else suffix)
    if kind := _CENSORING_FLAGS.get(flag or suffix or parts["after"].strip(" ()[]")):
        return Spelling(kind, number, suffix if flag else "")
    is_magnitude = suffix in MAGNITUDE_WORDS
    if suffix and not (is_flag(suffix) or is_magnitude or units.is_unit(suffix)):
        return None
    return Spelling(Kind.MARKED, number, suffix, is_attached, is_annotated or bool(flag))


@lru_cache(maxsize=1024)
def _unit_and_flag(suffix: str) -> tuple[str, str]:
    """`mg/L J` and `J mg/L` have both. Anything else stays whole, as the first of the two."""
    for unit, _, flag in (suffix.rpartition(" "), suffix.partition(" ")[::-1]):
        could_flag = flag in _CENSORING_FLAGS or (is_flag(flag) and (len(flag) == 1 or flag[0] == "J"))
        if could_flag and units.is_unit(unit) and not (len(unit) == 1 and unit.isupper()):
            return unit, flag
    return suffix, ""


def _readable(number: str) -> str:
    """The number as `parse_number` takes it, or "" if it is malformed."""
    number = f"1e{number[3:]}" if number.startswith("10^") else number
    return number if parse_number(number) is not None else ""
