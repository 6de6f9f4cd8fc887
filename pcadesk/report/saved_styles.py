"""The named styles that are kept for all projects, in one file of plain data."""

import json
from pathlib import Path
from typing import Any

import platformdirs

from pcadesk.base.atomic import replacing
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.figure.style.options import Style, differences, settled


def styles_file() -> Path:
    return platformdirs.user_config_path("pcadesk", appauthor=False) / "styles.json"


def saved_styles() -> dict[str, Any]:
    """A damaged file is refused, so that saving a style cannot wipe out the others."""
    try:
        return {name: settled(style) for name, style in json.loads(styles_file().read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, AttributeError) as error:
        words = tr(
            "The saved styles in “{path}” cannot be read. Mend or delete that file.", path=styles_file()
        )
        raise PcadeskError(words) from error


def saved_style(name: str) -> dict[str, Any]:
    if name not in (styles := saved_styles()):
        raise PcadeskError(tr("There is no saved style “{name}” in “{path}”.", name=name, path=styles_file()))
    return dict(styles[name])


def save_style(name: str, style: Style | None) -> None:
    """None deletes it."""
    styles = saved_styles() | {name: style}
    short = {key: differences(each, settled()) for key, each in styles.items() if each is not None}
    styles_file().parent.mkdir(parents=True, exist_ok=True)
    with replacing(styles_file()) as temporary:
        temporary.write_text(json.dumps(short, indent=2, ensure_ascii=False), "utf-8")
