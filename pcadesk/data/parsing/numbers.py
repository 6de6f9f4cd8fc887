"""Plain numbers, however they are written: with thousands marks, a currency, a power or a percent sign."""

import re
import unicodedata

_PLAIN = {m: re.compile(rf"[+-]?(?:[0-9]+[{m}]?[0-9]*|[{m}][0-9]+)(?:[eE][+-]?[0-9]+)?") for m in ".,"}
MONEY = r"(?:(?:US|AU?|CA?|NZ|HK|R)?\$|[€£¥₹₩₽₺₪₫฿元円]|(?:CHF|EUR|USD|GBP|SEK|NOK|DKK|PLN) |kr\.? )"
_CURRENCY_AFTER = r"(?:CHF|EUR|USD|GBP|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Ft|руб\.?)"
_DRESSED = re.compile(
    rf"(?P<sign>[+-]?) ?{MONEY}? ?(?P<late_sign>-?)(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]?)"
    r"(?:(?:[eE]|[dD](?=[+-])| ?[x×*] ?10\^)(?P<power>[+-]?[0-9]{1,4}))?"
    rf" ?(?:(?P<share>[%‰])|{MONEY}|(?<= ){_CURRENCY_AFTER})?"
)
_LETTERED = re.compile(rf"{MONEY}|(?i:inf)")
_LETTERED_END = re.compile(rf"{_CURRENCY_AFTER}|[元円]|(?i:inf)")
_INFINITE = re.compile(r"([+-]?)(?:inf|infinity|∞|1\.#inf0*)", re.IGNORECASE)
# For each decimal mark: digits with no thousands marks, in threes, or in the Indian way.
_GROUPED = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{other}' ])[0-9]{{3}}(?:\2[0-9]{{3}})*"
        rf"|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}})"
        rf"(?:[{mark}](?P<fraction>[0-9]*))?"
    )
    for mark, other in (".,", ",.")
}
_FULL_WIDTH_THOUSANDS = re.compile(r"\D*\d{1,3}(?:，\d{3})+(?:[.．]\d*)?\D*")
_RAISED_POWER = re.compile(r"(?<=10)(?=[⁻⁺⁰¹²³⁴-⁹])")
_SIGNS = str.maketrans("−–—‒‐‑’٫٬٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "------'.'01234567890123456789")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\u200b\u200e\u200f\u2060\ufeff]")


def tidy(text: str) -> str:
    """A cell without the differences that nobody can see: outer spaces, control codes, split accents."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def parse_number(text: str, decimal: str = ".") -> float | None:
    """The number that a cell shows, exactly, or None.

    `decimal` settles only what can be read both ways, such as `1,234`. `1,5` is one and a half under either.
    """
    if (text[:1].isalpha() and not _LETTERED.match(text)) or ":" in text:  # quick for labels and times
        return None
    if _PLAIN[decimal].fullmatch(text):
        return float(text.replace(",", "."))
    if text[-1:].isalpha() and not _LETTERED_END.search(text):  # quick for units and flags
        return None
    if "，" in text:  # it may mark thousands, but is nobody's decimal mark
        return parse_number(text.replace("，", "")) if _FULL_WIDTH_THOUSANDS.fullmatch(text) else None
    text = plain_signs(text)
    if dressed := _DRESSED.fullmatch(text):
        return _value(dressed, decimal)
    if text[:1] == "(" and text[-1] == ")" and (owed := _DRESSED.fullmatch(text[1:-1])):
        # Brackets are an accountant's minus only around money: a laboratory means "uncertain" by them.
        value = _value(owed, decimal) if re.search(MONEY, text) else None
        return None if value is None else -value
    infinite = _INFINITE.fullmatch(text)
    return float(infinite[1] + "inf") if infinite else None


def is_bare(text: str, decimal: str) -> bool:
    """Whether a text is only digits with a sign, this decimal mark and an exponent."""
    return bool(_PLAIN[decimal].fullmatch(text))


def marks_of(text: str) -> str:
    """The decimal marks under which the digits of a number, or of a non-detect's limit, are well formed."""
    dressed = _DRESSED.search(plain_signs(text))
    return "".join(mark for mark in ".," if dressed and _GROUPED[mark].fullmatch(dressed["digits"]))


def plain_signs(text: str) -> str:
    if text.isascii():
        return text.strip()
    text = _RAISED_POWER.sub("^", tidy(text))
    # Folding would turn the footnote mark of 12² into a digit.
    keep = "^" not in text and re.search("[⁰¹²³⁴-⁹₀-₉①-⑳]", text)
    return text if keep else unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _value(dressed: re.Match[str], decimal: str) -> float | None:
    digits = dressed["digits"]
    parts = _GROUPED[decimal].fullmatch(digits) or _GROUPED["," if decimal == "." else "."].fullmatch(digits)
    if not parts or (dressed["sign"] and dressed["late_sign"]):
        return None
    whole = parts[1] if parts[1].isdigit() else re.sub(r"\D", "", parts[1])
    # A percentage moves the exponent: dividing by 100 would round twice.
    power = int(dressed["power"] or 0) - (2 if dressed["share"] == "%" else 0)
    return float(f"{dressed['sign']}{dressed['late_sign']}0{whole}.{parts['fraction'] or 0}e{power}")
