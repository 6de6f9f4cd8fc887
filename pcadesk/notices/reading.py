"""The words of the notices that come from reading."""

from pcadesk.notices.wording import Wording

WORDINGS: dict[str, Wording] = {}
