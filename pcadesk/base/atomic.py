"""Writes a file whole or not at all, and says in plain words why it could not."""

import errno
import os
import re
import shutil
import stat
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences

_ABANDONED_SECONDS = 3600
_ACCESS_LIST = "system.posix_acl_access"
_FLUSH_SECONDS = 0.02
_LOCK_SECONDS = 3  # far longer than the one rename for which the lock is held
_IN_USE = tr(
    "It is open in another program, such as Excel, or is protected. Close it there, or use another name."
)
_CAUSES = {
    errno.ENOSPC: tr("The disk is full. Free some space, or choose another disk."),
    errno.EDQUOT: tr("Your share of the disk is full. Free some space, or choose another disk."),
    errno.EFBIG: tr("The file is too large for this disk. Choose another disk."),
    errno.EROFS: tr("The disk is read-only. Choose another place."),
    errno.EACCES: tr("Its folder is read-only. Choose another folder."),
    errno.EPERM: tr("Its folder is read-only. Choose another folder."),
    errno.ENOENT: tr("Its folder does not exist."),
    errno.ENOTDIR: tr("Its folder does not exist."),
    errno.EISDIR: tr("It is a folder."),
    errno.ENAMETOOLONG: tr("Its name is too long."),
    errno.EBUSY: _IN_USE,
}


class ChangedOnDisk(PcadeskError):
    """Someone else has written the file, and replacing it would lose their work."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            tr(
                "“{name}” was not written, because another program or window has just changed it.",
                name=path.name,
            )
        )


def stamp_of(path: str | Path) -> str:
    """A text that changes whenever the file does. It is empty if there is no file."""
    try:
        status = Path(path).stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"


@contextmanager
def replacing(path: str | Path, stamp: str | None = None) -> Iterator[Path]:
    """Gives a temporary file to write, which takes the place of `path` if the block ends well.

    Raises ChangedOnDisk if `path` by then has another stamp than `stamp`, by default the one it has now.
    """
    try:
        if Path(path).exists() and not Path(path).is_file():
            yield Path(path)  # a pipe or a device is written to, never replaced
        else:
            yield from _replace(Path(os.path.realpath(path)), stamp_of(path) if stamp is None else stamp)
    except OSError as error:
        raise _refusal(Path(path), _CAUSES.get(error.errno or 0, f"{error.strerror or error}.")) from error


@contextmanager
def flushed_stream(path: Path) -> Iterator[BinaryIO]:
    """A file to write. Another thread sends it to the disk meanwhile, so that little is left to wait for."""
    done = threading.Event()

    def keep_flushing(handle: int) -> None:
        while not done.wait(_FLUSH_SECONDS) and stat.S_ISREG(os.fstat(handle).st_mode):
            os.fsync(handle)

    with path.open("wb") as stream, ThreadPoolExecutor(1) as pool:
        flushing = pool.submit(keep_flushing, stream.fileno())
        try:
            yield stream
        finally:
            done.set()
        flushing.result()  # the system may report a failed write only once


def spare_inputs(output: str | Path, *inputs: str | Path | None) -> None:
    """Refuses an output that is one of the inputs, under whatever name."""
    name = Path(os.path.realpath(output)).name.lower()
    for source in filter(None, inputs):
        if str(source).startswith("\\\\") and PureWindowsPath(source).name.lower() != name:
            continue  # on another computer, where Windows would log in, or hang in trying
        with suppress(OSError, ValueError):
            if Path(output).samefile(source):
                raise PcadeskError(
                    tr(
                        "“{name}” is an input, and the output would replace it. Use another name.",
                        name=Path(output).name,
                    )
                )


def _replace(target: Path, stamp: str) -> Iterator[Path]:
    if target.exists() and not os.access(target, os.W_OK):
        raise _refusal(target, tr("It is read-only. Use another name."))
    _check_unchanged(target, stamp)
    temporary = target.with_name(f".pcadesk-{os.urandom(6).hex()}.tmp")
    temporary.touch(exist_ok=False)
    try:
        _copy_access(target, temporary)
        yield temporary
        with temporary.open("r+b") as written:
            os.fsync(written.fileno())
        with _locked(target.parent):
            _check_unchanged(target, stamp)
            _rename(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
    with suppress(OSError):  # the file is in place, whatever becomes of these two
        _sweep(target.parent)
    with suppress(OSError):
        _sync_folder(target.parent)


def _copy_access(target: Path, temporary: Path) -> None:
    """So that colleagues can still use the file. Each step fails if there is no file yet."""
    if sys.platform != "win32":
        with suppress(OSError):  # a group that this user is not in
            os.chown(temporary, -1, target.stat().st_gid)
    with suppress(OSError):  # a disk that keeps no permissions
        shutil.copymode(target, temporary)
    if sys.platform == "linux":
        with suppress(OSError):  # a file that has no such list
            os.setxattr(temporary, _ACCESS_LIST, os.getxattr(target, _ACCESS_LIST))


def _check_unchanged(target: Path, stamp: str) -> None:
    if stamp_of(target) not in ("", stamp):
        raise ChangedOnDisk(target)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keeps other pcadesk processes from replacing a file between the last check and the rename.

    The system frees the lock if the process dies. A disk that has no locks gets the check alone.
    """
    deadline = time.monotonic() + _LOCK_SECONDS
    with ExitStack() as handles:
        while not _try_lock(folder, handles) and time.monotonic() < deadline:
            time.sleep(0.05)
        yield


def _try_lock(folder: Path, handles: ExitStack) -> bool:
    """False only while someone else holds the lock."""
    try:
        if sys.platform == "win32":
            flags = os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY
            handles.callback(os.close, os.open(folder / ".pcadesk.lock", flags))
        else:
            import fcntl

            handles.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | FileExistsError)
    return True


def _rename(temporary: Path, target: Path) -> None:
    # On Windows a virus scanner or an indexer holds a new file for a moment. Excel holds it for good.
    for pause in (0.02, 0.1, 0.3, 0):
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    raise _refusal(target, _IN_USE)


def _sync_folder(folder: Path) -> None:
    """Makes the new name outlast a power cut. Windows cannot open a folder, and has no need to."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _sweep(folder: Path) -> None:
    """Removes what killed processes left half written."""
    for left in folder.glob(".pcadesk-*.tmp"):
        ours = re.fullmatch(r"\.pcadesk-[0-9a-f]{12}\.tmp", left.name)
        if ours and time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
            left.unlink()


def _refusal(path: Path, cause: str) -> PcadeskError:
    return PcadeskError(sentences(tr("“{name}” could not be written.", name=path.name), cause))
