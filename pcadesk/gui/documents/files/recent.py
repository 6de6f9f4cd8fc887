"""The list of recent files, which all windows share."""

import json
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings

_KEY = "files/recent"
_MOST = 10


def recent(settings: QSettings) -> list[Path]:
    with suppress(ValueError, TypeError):  # the settings can be edited by hand
        return [Path(path) for path in json.loads(str(settings.value(_KEY, "[]")))]
    return []


def remember(settings: QSettings, path: Path) -> None:
    store(settings, [path, *(other for other in recent(settings) if other != path)][:_MOST])


def forget(settings: QSettings, path: Path) -> None:
    store(settings, [other for other in recent(settings) if other != path])


def store(settings: QSettings, paths: list[Path]) -> None:
    # As JSON, since QSettings gives a list of one back as a bare string.
    settings.setValue(_KEY, json.dumps([str(path) for path in paths]))
