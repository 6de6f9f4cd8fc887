"""The words of the notices that come from tests and intervals."""

from collections.abc import Sequence

from pcadesk.base.translation import tr
from pcadesk.base.words import listed, sentences
from pcadesk.notices.wording import Wording


def _tied_components(first: Sequence[int], k: int) -> str:
    pairs = listed([tr("PC{number} from PC{next}", number=number, next=number + 1) for number in first])
    return sentences(
        tr(
            "The bootstrap cannot tell {pairs}: other samples would mix them, so read them together.",
            pairs=pairs,
        ),
        tr("The cut between kept and dropped components falls within such a pair.") if k in first else "",
    )


WORDINGS: dict[str, Wording] = {"tied_components": Wording(_tied_components)}
