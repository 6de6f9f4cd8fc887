"""The words of the notices about pictures."""

from pcadesk.base.translation import tr
from pcadesk.base.words import quoted
from pcadesk.notices.wording import Wording

WORDINGS: dict[str, Wording] = {
    "picture_class": Wording(
        lambda names, **_: tr(
            "{names} is one column more than the pictures have, so it is used as groups.", names=quoted(names)
        ),
        tr("Use in the fit"),
        "make_variable",
    ),
    "picture_transparent": Wording(lambda: tr("What is transparent in the picture was read as white.")),
    "picture_deep_colours": Wording(
        lambda: tr("The picture has 16 bits for each channel, of which the upper 8 were read.")
    ),
    "picture_first_frame": Wording(
        lambda: tr("The file holds several pictures, of which the first was read.")
    ),
}
