"""From bytes to text. chardet chooses the encoding, among those that are likely on this computer."""

import locale
import re
from itertools import islice

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr

ENCODINGS = {  # not shown
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp1257": "Windows-1257",
    "cp1258": "Windows-1258",
    "cp874": "Windows-874",
    "gb18030": "GB 18030",
    "cp950": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}

_UNICODE = ("ascii", "utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be")
_EAST_ASIAN = ("gb18030", "cp950", "cp932", "cp949")
# By the computer's own code page, the common ones that chardet does not mistake a word or two of it for.
_OTHERS: dict[str | None, tuple[str, ...]] = {
    None: ("cp1250", "cp1251", *_EAST_ASIAN),
    "cp1252": _EAST_ASIAN,
    "cp1251": ("cp1252", *_EAST_ASIAN),
}
_OTHERS |= dict.fromkeys(("gb18030", "cp950", "cp949"), ("cp1252", "cp1251"))
_OTHERS |= dict.fromkeys(("cp1250", "cp1254", "cp1257", "cp1258"), ("gb18030", "cp932"))
_LONE_SIGN = re.compile(rb"(?<![\x80-\xff])[\x80\x89\xa3\xb0-\xb3\xb5](?![\x80-\xff])")  # €‰£°±²³µ
# Other names that systems and chardet use, each with the encoding above that covers it.
_ALIASES = {
    "utf_8_sig": "utf_8",
    **dict.fromkeys(("cp936", "gbk", "gb2312"), "gb18030"),
    **dict.fromkeys(("big5", "big5hkscs"), "cp950"),
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    **dict.fromkeys(("iso_8859_1", "iso8859_1"), "cp1252"),
}
_LANGUAGES = {
    "cp1252": "en|fr|de|es|it|pt|nl|sv|da|nb|nn|fi|is|ca|id|ms",
    "cp1250": "pl|cs|sk|hu|sl|hr|ro",
    "cp1251": "ru|uk|bg|be|mk",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar|fa",
    "cp1257": "lt|lv|et",
    "cp1258": "vi",
    "cp874": "th",
    "cp950": "zh_TW|zh_HK",
    "gb18030": "zh",
    "cp932": "ja",
    "cp949": "ko",
}
_SAMPLED_LINES = 5000


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    encoding = encoding or detect(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, ValueError) as error:
        raise PcadeskError(
            tr(
                "The file cannot be read with the encoding “{encoding}”: {reason}.",
                encoding=encoding,
                reason=error,
            )
        ) from error


def detect(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return "ascii"
    import chardet

    own = _own_code_page()
    pages = (own or "cp1252", *_OTHERS.get(own, ()))
    found = chardet.detect(
        _telling_cells(data),
        include_encodings=(*_UNICODE, *pages),
        no_match_encoding=pages[0],
        empty_input_encoding="cp1252" if "cp1252" in pages else pages[0],
        compat_names=False,
    )
    if not found["encoding"]:
        raise PcadeskError(
            tr(
                "The file is not a table in a known format, or its text is in an unusual encoding. If it "
                "is text, choose its encoding."
            )
        )
    return _usual_name(found["encoding"])


def _telling_cells(data: bytes) -> bytes:
    """The cells with foreign letters. Numbers and lone signs, as in `°C` and `m³`, would only mislead."""
    if b"\0" in data:  # UTF-16 cannot be cut at single bytes
        return data
    lines = islice((line for line in data.splitlines() if not line.isascii()), _SAMPLED_LINES)
    cells = re.split(rb"[\t\n,;]", b"\n".join(lines))
    return b" ".join(cell for cell in cells if not _LONE_SIGN.sub(b"", cell).isascii())


def _own_code_page() -> str | None:
    """macOS and Linux use UTF-8, but their users get files from Windows computers of the same language."""
    if (own := _usual_name(locale.getencoding())) in ENCODINGS and own not in _UNICODE:
        return own
    language = locale.setlocale(locale.LC_CTYPE)
    return next((page for page, names in _LANGUAGES.items() if re.match(rf"({names})[_.]", language)), None)


def _usual_name(encoding: str) -> str:
    name = encoding.lower().replace("-", "_")
    return _ALIASES.get(name, name)
