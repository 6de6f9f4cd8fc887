"""The list of commands. Each is a module with `add_arguments` and `run`, imported only if it is named."""

from importlib import import_module

from pcadesk.base.translation import tr
from pcadesk.cli.parser import Parser

_SUMMARIES = {
    "inspect": tr("say how a file is read"),
    "reduce": tr("fit a table and write the reduced data set"),
    "assess": tr("say how many components to keep, and how far to trust them"),
    "steps": tr("print the calculation stage by stage"),
    "apply": tr("project new rows with a project's model"),
    "compress": tr("rebuild one picture from a few components"),
    "plot": tr("write a figure"),
    "report": tr("write the whole analysis as one file"),
}


def run(words: list[str]) -> None:
    parser = Parser(
        prog="pcadesk",
        usage="pcadesk [FILE]\n       pcadesk COMMAND …",
        description=tr("Principal component analysis. With no command, opens the window on FILE."),
        epilog=tr("“pcadesk COMMAND --help” lists a command's options, and --version prints the version."),
    )
    commands = parser.add_subparsers(title=tr("commands"), metavar="COMMAND", required=True, prog="pcadesk")
    for name, summary in _SUMMARIES.items():
        own = commands.add_parser(name, help=summary)
        if name in words:
            command = import_module(f"pcadesk.cli.{name}")
            command.add_arguments(own)
            own.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    arguments.run(arguments)
