"""How much memory this process can have. In a container that is less than the computer has."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_MEMBERSHIP, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# By the controller's name, which is blank in cgroups v2: the files of the limit and of the use, and the
# prefix of the keys in memory.stat.
_FILES = {
    "": ("memory.max", "memory.current", ""),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
}


def total_memory() -> int:
    import psutil

    return min([psutil.virtual_memory().total, *(limit for limit, _ in _cgroup_limits())])


def free_memory() -> int:
    import psutil

    left = (max(0, limit - used) for limit, used in _cgroup_limits())
    return min([psutil.virtual_memory().available, *left])


def _cgroup_limits() -> Iterator[tuple[int, int]]:
    """The limit and the use of each cgroup that holds this process, and has a limit."""
    for controller, folder in _cgroups():
        limit, usage, prefix = _FILES[controller]
        with suppress(OSError, ValueError):  # no limit is written “max”
            most, used = int((folder / limit).read_text()), int((folder / usage).read_text())
            yield most, used - _file_cache(folder, prefix)


def _cgroups() -> Iterator[tuple[str, Path]]:
    """Its own and those above it. A container often sees its own as the root."""
    with suppress(OSError, ValueError):
        for _, controller, path in (line.split(":", 2) for line in _MEMBERSHIP.read_text().splitlines()):
            if controller in _FILES:
                own = PurePosixPath(path.lstrip("/"))
                yield from ((controller, _CGROUPS / controller / each) for each in (own, *own.parents))


def _file_cache(folder: Path, prefix: str) -> int:
    """Cached files count as used, but are given up when memory is wanted."""
    with suppress(OSError, ValueError):
        counts = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
        return sum(int(counts.get(prefix + key, 0)) for key in ("active_file", "inactive_file"))
    return 0
