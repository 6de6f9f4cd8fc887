"""Dataclasses to JSON and back. Their type annotations are the schema that a loaded value must fit."""

import math
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.project.archive.container import Damage, Reader, Writer, require

_hints = cache(get_type_hints)


def encode(value: Any, writer: Writer, where: str, exact: bool = False) -> Any:
    """Arrays become members named after `where`. NaN and the infinities are null unless `exact`."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": str(value)} if exact else None
    if isinstance(value, np.ndarray):
        return {"array": writer.array(f"{where}.npy", value)}
    if isinstance(value, list | tuple):
        return [encode(item, writer, f"{where}/{number}", exact) for number, item in enumerate(value)]
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): encode(item, writer, f"{where}/{key}", exact) for key, item in value.items()}
    return value


def decode_exact(plain: Any, reader: Reader) -> Any:
    """The inverse of `encode` with `exact`, for a tree whose owner checks it."""
    if isinstance(plain, list):
        return [decode_exact(item, reader) for item in plain]
    if not isinstance(plain, dict):
        return _expect(type(plain), plain, "a number of the model")
    if list(plain) == ["number"] and plain["number"] in ("nan", "inf", "-inf"):
        return float(plain["number"])
    if list(plain) == ["array"]:
        return reader.array(str(plain["array"]))
    return {key: decode_exact(item, reader) for key, item in plain.items()}


def decode(kind: Any, plain: Any, reader: Reader, where: str) -> Any:
    """`plain` as a value of the annotation `kind`."""
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any:
        return plain
    if origin in (Union, UnionType):
        return None if plain is None and NoneType in args else decode(args[0], plain, reader, where)
    if origin is tuple:
        return _tuple(args, _expect(list, plain, where), reader, where)
    if origin is Mapping:
        items = _expect(dict, plain, where).items()
        return {
            _key(args[0], key, where): decode(args[1], item, reader, f"{where}.{key}") for key, item in items
        }
    if is_dataclass(kind):
        return _dataclass(kind, _expect(dict, plain, where), reader, where)
    if origin is not None:
        name = _expect(str, _expect(dict, plain, where).get("array"), where)
        return reader.array(name, "f" if kind == Floats else "i")
    if issubclass(kind, Enum):
        require(plain in list(kind), f"{where} has an unknown value")
        return kind(plain)
    return _expect(kind, plain, where)


def _dataclass(kind: Any, plain: dict[str, Any], reader: Reader, where: str) -> Any:
    hints = _hints(kind)
    for name in plain:
        require(name in hints, f"{where} has the unknown entry “{name[:40]}”")
    for field in fields(kind):
        has_default = field.default is not MISSING or field.default_factory is not MISSING
        require(field.name in plain or has_default, f"{where} lacks “{field.name}”")
    values = {name: decode(hints[name], item, reader, f"{where}.{name}") for name, item in plain.items()}
    return kind(**values)


def _tuple(kinds: tuple[Any, ...], plain: list[Any], reader: Reader, where: str) -> tuple[Any, ...]:
    if kinds[-1] is ...:
        if kinds[0] is str and set(map(type, plain)) <= {str}:  # quick for 20,000 names
            return tuple(plain)
        kinds = kinds[:1] * len(plain)
    require(len(kinds) == len(plain), f"{where} has the wrong length")
    return tuple(decode(kind, item, reader, where) for kind, item in zip(kinds, plain, strict=True))


def _key(kind: type, key: str, where: str) -> Any:
    if kind is str:
        return key
    require(key.isdecimal() and len(key) < 19, f"{where} has a key that is not an id")
    return int(key)


def _expect(kind: type, plain: Any, where: str) -> Any:
    if type(plain) is int and abs(plain) >= 2**63:
        raise Damage(f"{where} is too large")
    if kind is float and type(plain) is int:
        return float(plain)
    require(type(plain) is kind, f"{where} holds a value of the wrong type")
    return plain
