"""Reads a piece of a file of a few megabytes, in less time than polars takes to import.

Plain numbers are written as JSON writes them, and msgspec reads those exactly, thrice as fast as NumPy.
"""

import struct

import msgspec
import numpy as np

from pcadesk.formats.text.piece import Parsed, Plan, cell_ends, with_texts

_MOST_TEXTS = 5_000  # among the numbers of a piece; beyond these, polars earns its import
_OTHER = b"\0"  # stands for any byte that is no part of a plain number


def parse(data: bytes, count: int, plan: Plan) -> Parsed | None:
    """Of `count` lines. None if they hold many texts, or a number that JSON forbids, such as `.5`."""
    data = data.replace(b"\r", b"") if b"\r" in data else data
    if (ends := cell_ends(data, count, plan)) is None:
        return None
    codes, sizes = np.frombuffer(data.translate(_as_json(plan)), np.uint8), np.diff(ends, prepend=-1)
    odd = np.zeros(len(ends), bool)
    odd.reshape(-1, plan.width)[:, plan.written] = True
    odd[np.searchsorted(ends, np.flatnonzero(codes == ord(_OTHER)))] = True
    odd |= (sizes > 1) & (codes[ends - 1] < ord("0"))  # such as a dash for a gap
    if np.count_nonzero(odd) > _MOST_TEXTS + count * len(plan.written):
        return None
    plain = ~odd & (sizes > 1)
    listed = codes if plain.all() else codes[np.repeat(plain, sizes)]
    try:
        numbers = msgspec.json.decode(b"".join([b"[", listed[:-1].data, b"]"]), type=list[float])
    except msgspec.DecodeError:
        return None
    values = np.full(len(ends), np.nan)
    values[plain] = np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers))
    zeros = np.flatnonzero(values == 0)
    values[zeros[codes[ends[zeros] + 1 - sizes[zeros]] == ord("-")]] = -0.0  # JSON's `-0` is a whole number
    return with_texts(values, np.flatnonzero(odd), data, ends, plan)


def _as_json(plan: Plan) -> bytes:
    """A table for `bytes.translate`."""
    marks = {ord(plan.decimal): b".", ord(plan.delimiter): b",", ord("\n"): b","}
    known = {byte: bytes([byte]) for byte in b"0123456789+-eE"} | marks
    return b"".join(known.get(byte, _OTHER) for byte in range(256))
