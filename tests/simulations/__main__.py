"""Prints each stated rate beside the measured one, and fails if any disagree."""

import argparse
import importlib
import pkgutil
import sys
import time
from collections import defaultdict

from tests import simulations
from tests.simulations.checks import markdown


def topics():
    """The CHECKS of each module in this folder that has any, by the module's name."""
    names = [module.name for module in pkgutil.iter_modules(simulations.__path__) if module.name[0] != "_"]
    modules = {name: importlib.import_module(f"{simulations.__name__}.{name}") for name in names}
    return {name: module.CHECKS for name, module in modules.items() if hasattr(module, "CHECKS")}


def main():
    checks = topics()
    parser = argparse.ArgumentParser(prog="python -m tests.simulations", description=__doc__)
    parser.add_argument("--topic", action="append", choices=checks, help="run only this module's checks")
    parser.add_argument("--design", action="append", help="run only this kind of table, such as Wide")
    parser.add_argument("--effort", type=float, default=1.0, help="multiplies the number of tables")
    parser.add_argument("--quick", dest="effort", action="store_const", const=0.1, help="a tenth of them")
    parser.add_argument("--seed", type=int, default=0)
    arguments, found = parser.parse_args(), defaultdict(dict)
    for check in (check for topic in arguments.topic or checks for check in checks[topic]):
        for design in (each for each in check.designs if each.name in (arguments.design or [each.name])):
            start = time.process_time()
            for rate, measured in check.measure(design, arguments.seed, arguments.effort).items():
                found[rate][design.name] = measured
            print(
                f"{check.trial.__name__}, {design.name}: {time.process_time() - start:.1f} s", file=sys.stderr
            )
    if not found:
        parser.error("no check has such a design")
    print(markdown(found))
    return 0 if all(measured.agrees for cells in found.values() for measured in cells.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
