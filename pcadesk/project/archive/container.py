"""The zip inside a project file: JSON and .npy members, with progress and checks for damage."""

# Nothing here is shown.
# What is wrong with a file is only quoted in English, as a technical detail.

import io
import json
import math
import struct
import threading
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any, BinaryIO

import msgspec
import numpy as np
from numpy.lib import format as npy

from pcadesk.base.memory import total_memory
from pcadesk.base.progress import Progress
from pcadesk.base.threads import mapped, spans
from pcadesk.project.archive.checksums import combined

_CHUNK = 1 << 20  # bytes: few enough to be still in the processor's cache when zipfile takes their checksum
_JSON_GROWTH = 25  # the bytes of Python objects that a byte of JSON can become
_MOST_GROWTH = {zipfile.ZIP_STORED: 1, zipfile.ZIP_DEFLATED: 1040}  # in unpacking, by compression method
_LOCAL_HEADER = struct.Struct("<26xHH")  # of a member: it ends with the lengths of the two fields after it
_DTYPES = {"f": ("<f8",), "i": ("<i8", "<i4"), "": ("<f8", "<i8", "<i4", "|b1")}


class Damage(Exception):
    """What is wrong with a project file, as the end of a sentence."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Damage(fault)


class Writer:
    """Stores members uncompressed: measured numbers hardly shrink. `size` is about the bytes to come."""

    def __init__(self, stream: BinaryIO, size: int, progress: Progress) -> None:
        self._stream, self._size, self._progress = stream, max(size, 1), progress
        self.zip = zipfile.ZipFile(stream, "w")

    def json(self, name: str, value: Any) -> None:
        self._write(name, [_json_bytes(value, indent=1)])

    def lines(self, name: str, lists: Iterable[list[str]]) -> None:
        self._write(name, map(_line_of, lists))

    def array(self, name: str, array: np.ndarray) -> str:
        dtype = {"b": "|b1", "f": "<f8"}.get(array.dtype.kind, "<i8")
        by_column = np.isfortran(array)
        self.parts(name, dtype, array.shape, by_column, [array.T if by_column else array])
        return name

    def parts(
        self, name: str, dtype: str, shape: tuple[int, ...], by_column: bool, parts: Iterable[np.ndarray]
    ) -> None:
        """One array from parts that follow each other in the file, so that it is never whole in memory."""
        header = io.BytesIO()
        npy.write_array_header_1_0(header, {"descr": dtype, "fortran_order": by_column, "shape": shape})
        chunks = (chunk for part in parts for chunk in _chunks(np.ascontiguousarray(part, dtype)))
        self._write(name, chain([header.getbuffer()], chunks))

    def _write(self, name: str, chunks: Iterable[bytes | memoryview]) -> None:
        info = zipfile.ZipInfo(name)
        info.external_attr = 0o644 << 16  # its permissions once it is unzipped
        with self.zip.open(info, "w", force_zip64=True) as member:  # it may pass 2 GB
            for chunk in chunks:
                self._progress(min(self._stream.tell() / self._size, 1))
                member.write(chunk)


class Reader:
    """Allocates nothing until the size that a member claims has been checked. Checks each CRC-32."""

    def __init__(self, stream: BinaryIO, progress: Progress) -> None:
        self._stream, self._length = stream, stream.seek(0, io.SEEK_END)
        self._zip, self._progress = zipfile.ZipFile(stream), progress
        self._members = {info.filename: info for info in self._zip.infolist()}
        self._memory, self._done = total_memory(), 0
        self._size = max(sum(info.file_size for info in self._members.values()), 1)

    def has(self, name: str) -> bool:
        return name in self._members

    def reserve(self, size: int) -> None:
        self._memory -= size
        if self._memory < 0:
            raise MemoryError

    def json(self, name: str) -> Any:
        with self._open(name, _JSON_GROWTH) as member:
            return _parsed(member.read(self._members[name].file_size), name)

    def lines(self, name: str) -> Iterator[list[str]]:
        with io.BufferedReader(self._open(name, _JSON_GROWTH // 3), _CHUNK) as member:  # type: ignore[type-var]
            for line in member:
                self._advance(len(line))
                yield _texts_of(line, name)

    def array(self, name: str, kind: str = "", shape: tuple[int, ...] | None = None) -> np.ndarray:
        """`kind` is "f" for floats, "i" for integers, or "" for any that the format allows."""
        with self._open(name, 1) as member:
            found, by_column, dtype = _header(member, name)
            require(dtype.str in _DTYPES[kind], f"{name} holds values of the wrong type")
            require(shape in (None, found), f"{name} has the shape {found}, and should have {shape}")
            size = member.tell() + math.prod(found) * dtype.itemsize
            fits = min(found, default=0) >= 0 and size == self._members[name].file_size
            require(fits, f"{name} has the wrong size")
            array = np.empty(found[::-1] if by_column else found, dtype)
            if self._members[name].compress_type == zipfile.ZIP_STORED and array.nbytes > _CHUNK:
                self._read_in_place(array, self._members[name], member.tell())
            else:
                for chunk in _chunks(array):
                    self._fill(chunk, member, name)
        array.flags.writeable = False
        return array.T if by_column else array

    def _read_in_place(self, array: np.ndarray, info: zipfile.ZipInfo, header_size: int) -> None:
        """Spares zipfile's copy. The threads take turns to read, and take the checksums side by side."""
        self._stream.seek(info.header_offset)
        self._stream.seek(sum(_LOCAL_HEADER.unpack(self._stream.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
        checksum, start = zlib.crc32(self._stream.read(header_size)), self._stream.tell()
        data, turn = _bytes_of(array), threading.Lock()

        def read(span: slice) -> int:
            with turn:
                self._stream.seek(start + span.start)
                self._fill(data[span], self._stream, info.filename)
            return zlib.crc32(data[span])

        parts = spans(len(data), 4 * _CHUNK)
        for span, own in zip(parts, mapped(read, parts), strict=True):
            checksum = combined(checksum, own, span.stop - span.start)
        require(checksum == info.CRC, f"{info.filename} fails its checksum")

    def _fill(self, chunk: memoryview, source: Any, name: str) -> None:
        require(source.readinto(chunk) == len(chunk), f"{name} is cut off")
        self._advance(len(chunk))

    def _open(self, name: str, growth: int) -> IO[bytes]:
        """`growth` is the memory that each byte of the member will take."""
        require(self.has(name), f"it lacks {name}")
        info = self._members[name]
        require(info.compress_type in _MOST_GROWTH, f"{name} is packed in an unknown way")
        require(not info.flag_bits & 1, f"{name} is encrypted")
        require(0 <= info.header_offset <= self._length - info.compress_size, f"{name} is cut off")
        most = info.compress_size * _MOST_GROWTH[info.compress_type]
        require(info.file_size <= most, f"{name} has the wrong size")
        self.reserve(info.file_size * growth)
        return self._zip.open(info)

    def _advance(self, size: int) -> None:
        self._done += size
        self._progress(min(self._done / self._size, 1))


def _header(member: IO[bytes], name: str) -> tuple[tuple[int, ...], bool, np.dtype]:
    try:
        require(npy.read_magic(member) == (1, 0), f"{name} is not an array of .npy version 1.0")
        return npy.read_array_header_1_0(member)
    except (OSError, Damage):
        raise
    except Exception as error:  # numpy lets the errors of Python's own parser through
        raise Damage(f"{name} is not a readable array") from error


def _bytes_of(array: np.ndarray) -> memoryview:
    return array.reshape(-1).view(np.uint8).data


def _chunks(array: np.ndarray) -> Iterator[memoryview]:
    data = _bytes_of(array)
    return (data[span] for span in spans(len(data), _CHUNK))


def _line_of(texts: list[str]) -> bytes:
    try:
        return msgspec.json.encode(texts) + b"\n"
    except UnicodeEncodeError:  # msgspec is the faster, but takes no half of a surrogate pair
        return _json_bytes(texts)


def _texts_of(line: bytes, name: str) -> list[str]:
    with suppress(ValueError, msgspec.DecodeError):
        return msgspec.json.decode(line, type=list[str])
    try:
        return msgspec.convert(_parsed(line, name), list[str])
    except msgspec.ValidationError as error:
        raise Damage(f"{name} holds more than texts") from error


def _json_bytes(value: Any, indent: int | None = None) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent) + "\n"
    return text.encode(errors="backslashreplace")  # half a surrogate pair becomes its JSON escape


def _parsed(data: bytes, name: str) -> Any:
    try:
        return json.loads(data, parse_constant=int)  # which refuses NaN and Infinity
    except (ValueError, RecursionError) as error:
        raise Damage(f"{name} is not valid JSON") from error
