"""Reads and calculates a formula such as `log(La / Yb)`. It knows numbers, columns and a few functions alone.

A formula is kept with each column as its id in brackets, `log([3] / [5])`, so that it survives a rename.
"""

import re
from collections.abc import Callable
from functools import reduce

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import listed, sentences

_OF_ONE = {
    "log": np.log10,
    "log10": np.log10,
    "log2": np.log2,
    "ln": np.log,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
}
_OF_SEVERAL = {"sum": np.add, "mean": np.add, "min": np.minimum, "max": np.maximum}
FUNCTIONS = (*_OF_ONE, *_OF_SEVERAL)
_OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}
_SPELLINGS = {"**": "^", "×": "*", "÷": "/", "−": "-", ";": ",", "（": "(", "）": ")", "，": ","}
_SIGNS = r"-+*/^(),;×÷−（），"
_PLAIN = rf"[^{_SIGNS}\[\]\s](?:[^{_SIGNS}\[\]]*[^{_SIGNS}\[\]\s])?"
_TOKEN = re.compile(
    rf"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?=\s*(?:[{_SIGNS}]|$)))"
    rf"|(?P<function>[a-zA-Z]\w*(?=\s*[(（]))|\[(?P<bracketed>(?:[^\]]|\]\])*)\]|(?P<name>{_PLAIN})|(?P<sign>\*\*|\S)"
)
_LONGEST, _DEEPEST = 4000, 50
_BRACKETS = tr("A name that has signs in it, or is a number, goes in square brackets, as in [δ13C (‰)].")


def with_ids(text: str, id_of: Callable[[str], int], names: set[str]) -> str:
    """The formula as it is kept, from the one that was typed."""

    def kept(token: re.Match[str]) -> str:
        if token.lastgroup == "number" and token[0] in names:
            number = token[0] + ("0" if "." in token[0] else ".0")
            raise PcadeskError(
                tr(
                    "Write [{name}] for the column of that name, or {number} for the number.",
                    name=token[0],
                    number=number,
                )
            )
        if token.lastgroup == "bracketed":
            return f"[{id_of(token['bracketed'].replace(']]', ']'))}]"
        return f"[{id_of(token[0])}]" if token.lastgroup == "name" else token[0]

    if len(text) > _LONGEST:
        raise PcadeskError(tr("A formula may have at most {most:,} characters.", most=_LONGEST))
    return _TOKEN.sub(kept, text.strip().removeprefix("=").strip())


def with_names(formula: str, name_of: Callable[[int], str]) -> str:
    """The formula as it is typed."""

    def typed(token: re.Match[str]) -> str:
        return quoted_name(name_of(int(token["bracketed"]))) if token.lastgroup == "bracketed" else token[0]

    return _TOKEN.sub(typed, formula)


def quoted_name(name: str) -> str:
    token = _TOKEN.match(name)
    is_plain = token and token.lastgroup == "name" and token[0] == name and name[0] != "="
    return name if is_plain else f"[{name.replace(']', ']]')}]"


def column_ids(formula: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\[([0-9]{1,18})\]", formula)]


@np.errstate(all="ignore")
def calculated(formula: str, numbers_of: Callable[[int], Floats]) -> Floats:
    """NaN in a row for which some part of it has no finite value."""
    reader = _Reader(formula, numbers_of)
    values = reader.sum()
    reader.expect("")
    if not np.ndim(values):
        raise PcadeskError(sentences(tr("The formula uses no column."), _BRACKETS))
    return values


class _Reader:
    """Recursive descent, which calculates as it reads."""

    def __init__(self, formula: str, numbers_of: Callable[[int], Floats]) -> None:
        tokens = [(token.lastgroup, _SPELLINGS.get(token[0], token[0])) for token in _TOKEN.finditer(formula)]
        self._waiting, self._numbers_of, self._depth = [(None, ""), *reversed(tokens)], numbers_of, 0

    def sum(self) -> Floats:
        values = self._product()
        while sign := self._take("+", "-"):
            values = _finite(_OPERATORS[sign](values, self._product()))
        return values

    def expect(self, sign: str) -> None:
        if (found := self._waiting.pop()[1]) != sign:
            raise PcadeskError(
                _unexpected(found) if found else tr("The formula lacks a closing parenthesis.")
            )

    def _product(self) -> Floats:
        values = self._power()
        while sign := self._take("*", "/"):
            values = _finite(_OPERATORS[sign](values, self._power()))
        return values

    def _power(self) -> Floats:
        """As in mathematics, −x^2 is −(x^2)."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise PcadeskError(tr("A formula may be nested at most {most} deep.", most=_DEEPEST))
        if sign := self._take("+", "-"):
            values = _OPERATORS[sign](0, self._power())
        else:
            values = self._single()
            if self._take("^"):
                exponents = self._power()
                gaps = 0 * values + 0 * exponents  # since NaN to the power 0 is 1
                values = _finite(values**exponents + gaps)
        self._depth -= 1
        return values

    def _single(self) -> Floats:
        kind, text = self._waiting.pop()
        if kind == "number":
            return _finite(np.array(float(text)))
        if kind == "bracketed" and column_ids(text) and text[1:-1].isdigit():
            return _finite(self._numbers_of(column_ids(text)[0]))
        if kind == "function":
            return _finite(self._call(text))
        if text != "(":
            raise PcadeskError(_unexpected(text) if text else tr("The formula ends too soon."))
        values = self.sum()
        self.expect(")")
        return values

    def _call(self, typed: str) -> Floats:
        if (name := typed.lower()) not in FUNCTIONS:
            functions = listed(FUNCTIONS, most=len(FUNCTIONS))
            unknown = tr("There is no function “{name}”. Use {functions}.", name=typed, functions=functions)
            raise PcadeskError(sentences(unknown, _BRACKETS))
        self.expect("(")
        arguments = [self.sum()]
        while self._take(","):
            arguments.append(self.sum())
        self.expect(")")
        if name in _OF_ONE and len(arguments) > 1:
            raise PcadeskError(tr("The function “{name}” takes one value.", name=name))
        if name in _OF_SEVERAL and len(arguments) == 1:
            raise PcadeskError(
                tr("The function “{name}” takes two or more values of the same row.", name=name)
            )
        if name in _OF_ONE:
            return _OF_ONE[name](arguments[0])
        return reduce(_OF_SEVERAL[name], arguments) / (len(arguments) if name == "mean" else 1)

    def _take(self, *signs: str) -> str:
        return self._waiting.pop()[1] if self._waiting[-1][1] in signs else ""


def _unexpected(text: str) -> str:
    if text == ",":
        return tr("The formula has a comma where none can be. Write decimals with a point, as in 0.5.")
    if len(text) > 1 or text.isdigit():
        return tr("The formula lacks a sign, such as * or +, between two of its parts.")
    return tr("The formula has “{text}” where none can be.", text=text)


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)
