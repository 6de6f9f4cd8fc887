"""The words of the notices that come from fitting."""

from pcadesk.notices.wording import Wording

WORDINGS: dict[str, Wording] = {}
