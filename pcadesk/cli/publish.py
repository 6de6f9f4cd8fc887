"""`pcadesk plot` and `pcadesk report`. Every command loads this file, so its heavy imports are late."""

from argparse import REMAINDER, Namespace
from typing import Any

from pcadesk.base.translation import tr
from pcadesk.cli import report


def register(commands: Any) -> None:
    # Its options come from the plots, so its own parser reads them. This one passes them on.
    plot = commands.add_parser("plot", help=tr("write a figure"), add_help=False, prefix_chars="\0")
    plot.add_argument("words", nargs=REMAINDER)
    plot.set_defaults(run=_plot)
    report.register(commands)


def _plot(arguments: Namespace) -> None:
    from pcadesk.cli import plot

    plot.run(arguments.words)
