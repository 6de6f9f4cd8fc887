"""The window's language. It is chosen before any text is translated, so this imports no widgets."""

import os
from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from pcadesk.base.assets import asset
from pcadesk.base.translation import DOMAIN, VARIABLE, catalogue, language

SETTING = "language"  # among the preferences; without it, the system's is followed
_ENGLISH, _OWN_NAME = "en", "English"  # not shown in any other language
_HAN_FONTS = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC")  # not shown
_FONTS = {QLocale.Script.SimplifiedHanScript: _HAN_FONTS}


def languages() -> dict[str, str]:
    """English and the language of each catalogue, by code, each under its own name."""
    codes = sorted(path.parents[1].name for path in asset("languages").glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))
    return {_ENGLISH: _OWN_NAME} | {code: QLocale(code).nativeLanguageName() or code for code in codes}


def choose_language(settings: QSettings) -> None:
    if not os.environ.get(VARIABLE):
        chosen = str(settings.value(SETTING, ""))
        os.environ[VARIABLE] = chosen if chosen in languages() else nearest(QLocale.system().uiLanguages())
        catalogue.cache_clear()


def nearest(preferred: Sequence[str]) -> str:
    """The first that we have. The country may differ, but not the script."""
    ours = {(QLocale(code).language(), QLocale(code).script()): code for code in languages()}
    wanted = [(locale.language(), locale.script()) for locale in map(QLocale, preferred)]
    return next((ours[each] for each in wanted if each in ours), _ENGLISH)


def script_fonts() -> Sequence[str]:
    """The usual families for the language's script, on Windows, macOS and Linux."""
    return _FONTS.get(QLocale(language()).script(), ())


def translate_qt(application: QCoreApplication) -> None:
    """Qt has words of its own, such as Cancel and those of the file dialog."""
    translator = QTranslator(application)
    if translator.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
