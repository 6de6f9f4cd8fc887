"""The zip inside a project file: JSON and .npy members, moved at the speed of the disk and checked."""

import io
import json
import math
import struct
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from zlib_ng.zlib_ng import crc32, crc32_combine  # zlib's own would take longer than the disk

from pcadesk.base.progress import Progress
from pcadesk.base.threads import mapped, spans

# Small enough to be still in the processor's cache when its checksum is taken.
_PIECE = 1 << 20
_STRETCH = 1 << 24  # that one thread reads
# The bytes of Python objects that a byte of JSON can become.
_JSON_GROWTH = 25
_KINDS = {"f": ("<f8",), "i": ("<i8", "<i4"), "": ("<f8", "<i8", "<i4", "|b1")}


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
        self._member(name, [_json_bytes(value, indent=1)])

    def lines(self, name: str, values: Iterable[Any]) -> None:
        self._member(name, map(_json_bytes, values))

    def array(self, name: str, array: np.ndarray) -> str:
        kept = {"b": "|b1", "f": "<f8"}.get(array.dtype.kind, "<i8")
        turned = array.flags.f_contiguous and not array.flags.c_contiguous
        self.parts(name, kept, array.shape, turned, [array.T if turned else array])
        return name

    def parts(
        self, name: str, dtype: str, shape: tuple[int, ...], by_column: bool, parts: Iterable[np.ndarray]
    ) -> None:
        """One array from parts that follow each other in the file."""

        def pieces() -> Iterator[bytes | memoryview]:
            header = io.BytesIO()
            np.lib.format.write_array_header_1_0(
                header, {"descr": dtype, "fortran_order": by_column, "shape": shape}
            )
            yield header.getvalue()
            for part in parts:
                yield from _pieces(_bytes(np.ascontiguousarray(part, dtype)))

        self._member(name, pieces(), math.prod(shape) * 8 > zipfile.ZIP64_LIMIT // 2)

    def _member(self, name: str, pieces: Iterable[bytes | memoryview], huge: bool = False) -> None:
        """As ZipFile.open would write it, but for the checksum."""
        stream, info = self._stream, zipfile.ZipInfo(name)
        info.header_offset, info.CRC, info.external_attr = stream.tell(), 0, 0o644 << 16
        start = info.header_offset + stream.write(info.FileHeader(huge))
        for piece in pieces:
            self._progress(min((start + info.file_size) / self._size, 1))
            info.CRC = crc32(piece, info.CRC)
            info.file_size += stream.write(piece)
        info.compress_size = info.file_size
        stream.seek(info.header_offset)
        stream.write(info.FileHeader(huge))
        self.zip.start_dir = stream.seek(start + info.file_size)
        self.zip.filelist.append(info)


class Reader:
    """Allocates nothing until the size that a member claims has been checked."""

    def __init__(self, stream: BinaryIO, progress: Progress) -> None:
        import psutil

        self._stream, self._progress = stream, progress
        self._length = stream.seek(0, io.SEEK_END)
        self._zip = zipfile.ZipFile(stream)
        self._memory, self._done = psutil.virtual_memory().total, 0
        self._size = max(sum(info.file_size for info in self._zip.infolist()), 1)

    def has(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def reserve(self, size: int) -> None:
        self._memory -= size
        if self._memory < 0:
            raise MemoryError

    def json(self, name: str) -> Any:
        info = self._info(name)
        self.reserve(info.file_size * _JSON_GROWTH)
        with self._zip.open(info) as member:
            return _parsed(member.read(info.file_size), name)

    def lines(self, name: str) -> Iterator[Any]:
        info = self._info(name)
        self.reserve(info.file_size * _JSON_GROWTH // 3)
        with io.BufferedReader(self._zip.open(info), _PIECE) as member:  # type: ignore[type-var]
            for line in member:
                self._advance(len(line))
                yield _parsed(line, name)

    def array(self, name: str, kind: str = "", shape: tuple[int, ...] | None = None) -> np.ndarray:
        """`kind` is "f" for floats, "i" for integers, or "" for any that the format allows."""
        info = self._info(name)
        with self._zip.open(info) as packed:
            member = _Stored(self._stream, info) if info.compress_type == zipfile.ZIP_STORED else packed
            found, by_column, dtype = _header(member, name)
            require(dtype.str in _KINDS[kind], f"{name} holds values of the wrong type")
            require(shape in (None, found), f"{name} has the shape {found}, and should have {shape}")
            size = math.prod(found) * dtype.itemsize
            fits = min(found, default=0) >= 0 and size == info.file_size - member.tell()
            require(fits, f"{name} has the wrong size")
            self.reserve(size)
            array = np.empty(found[::-1] if by_column else found, dtype)
            if isinstance(member, _Stored):
                require(self._fill(array, member.checksum, name) == info.CRC, f"{name} fails its checksum")
            else:
                self._read(member, _bytes(array), name)
        array.flags.writeable = False
        return array.T if by_column else array

    def _fill(self, array: np.ndarray, checksum: int, name: str) -> int:
        """From where the file stands, on every core. Gives the checksum, carried on over the array."""
        data, start = _bytes(array), self._stream.tell()

        def read(span: slice) -> int:
            with Path(self._stream.name).open("rb") as stream:
                stream.seek(start + span.start)
                return self._read(stream, data[span], name)

        stretches = spans(len(data), _STRETCH)
        for span, own in zip(stretches, mapped(read, stretches), strict=True):
            checksum = crc32_combine(checksum, own, span.stop - span.start)
        return checksum

    def _read(self, stream: Any, data: memoryview, name: str) -> int:
        checksum = 0
        for piece in _pieces(data):
            require(stream.readinto(piece) == len(piece), f"{name} is cut off")
            checksum = crc32(piece, checksum)
            self._advance(len(piece))
        return checksum

    def _info(self, name: str) -> zipfile.ZipInfo:
        require(self.has(name), f"it lacks {name}")
        info = self._zip.getinfo(name)
        stored = info.compress_type == zipfile.ZIP_STORED
        require(stored or info.compress_type == zipfile.ZIP_DEFLATED, f"{name} is packed in an unknown way")
        require(not info.flag_bits & 1, f"{name} is encrypted")
        require(0 <= info.header_offset <= self._length - info.compress_size, f"{name} is cut off")
        require(info.file_size <= info.compress_size * (1 if stored else 1040), f"{name} has the wrong size")
        return info

    def _advance(self, size: int) -> None:
        self._done += size
        self._progress(min(self._done / self._size, 1))


class _Stored:
    """The start of an uncompressed member, whose rest goes straight into an array: ZipFile would copy it."""

    def __init__(self, stream: BinaryIO, info: zipfile.ZipInfo) -> None:
        stream.seek(info.header_offset + 26)
        name, extra = struct.unpack("<HH", stream.read(4))
        self._stream, self._start, self.checksum = stream, stream.seek(name + extra, io.SEEK_CUR), 0

    def tell(self) -> int:
        return self._stream.tell() - self._start

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self.checksum = crc32(data, self.checksum)
        return data


def _header(member: Any, name: str) -> tuple[tuple[int, ...], bool, np.dtype]:
    try:
        require(np.lib.format.read_magic(member) == (1, 0), f"{name} is not an array of .npy version 1.0")
        return np.lib.format.read_array_header_1_0(member)
    except (OSError, Damage):
        raise
    except Exception as error:  # numpy lets the errors of Python's own parser through
        raise Damage(f"{name} is not a readable array") from error


def _bytes(array: np.ndarray) -> memoryview:
    return array.reshape(-1).view(np.uint8).data


def _pieces(data: memoryview) -> Iterator[memoryview]:
    return (data[span] for span in spans(len(data), _PIECE))


def _json_bytes(value: Any, indent: int | None = None) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent) + "\n"
    return text.encode(errors="backslashreplace")  # half a surrogate pair becomes its JSON escape


def _parsed(data: bytes, name: str) -> Any:
    try:
        return json.loads(data, parse_constant=int)  # which refuses NaN and Infinity
    except (ValueError, RecursionError) as error:
        raise Damage(f"{name} is not valid JSON") from error
