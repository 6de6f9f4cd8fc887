"""The words of the notices that come from tests and intervals."""

from collections.abc import Sequence

from pcadesk.base.words import listed
from pcadesk.notices.wording import Wording


def _tied_components(first: Sequence[int], k: int) -> str:
    pairs = listed([f"PC{number} from PC{number + 1}" for number in first])
    cut = " The cut between kept and dropped components falls within such a pair." if k in first else ""
    return f"The bootstrap cannot tell {pairs}: other samples would mix them, so read them together.{cut}"


WORDINGS: dict[str, Wording] = {"tied_components": Wording(_tied_components)}
