import errno
import os
import stat
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pcadesk.base import atomic
from pcadesk.base.atomic import replacing, spare_inputs
from pcadesk.base.errors import Cancelled, PcadeskError


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("old")
    return path


def write_new(path, then=lambda: None):
    with replacing(path) as temporary:
        temporary.write_text("new")
        then()


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_the_old_file_stands_until_the_new_one_is_whole(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert old.read_text() == "old"
    assert files(old.parent) == {"scores.csv": "new"}


def test_a_cancelled_write_leaves_nothing(old):
    with pytest.raises(Cancelled):
        write_new(old, failing(Cancelled()))
    assert files(old.parent) == {"scores.csv": "old"}


@pytest.mark.parametrize(
    ("owner", "call", "code", "words"),
    [
        (os, "fsync", errno.ENOSPC, "The disk is full"),
        (Path, "touch", errno.EACCES, "Its folder is read-only"),
        (Path, "touch", errno.EROFS, "The disk is read-only"),
        (Path, "replace", errno.EACCES, "open in another program, such as Excel"),
    ],
)
def test_a_refusal_of_the_system_is_put_in_words(old, monkeypatch, owner, call, code, words):
    monkeypatch.setattr(owner, call, failing(OSError(code, os.strerror(code))))
    with pytest.raises(PcadeskError, match=f"“scores.csv” could not be written. .*{words}"):
        write_new(old)
    assert files(old.parent) == {"scores.csv": "old"}


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind an administrator
    with pytest.raises(PcadeskError, match="It is read-only"):
        write_new(old)
    assert old.read_text() == "old"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(PcadeskError, match="Its folder does not exist"):
        write_new(tmp_path / "gone" / "a.csv")


@pytest.mark.skipif(os.name == "nt", reason="needs links and permission bits")
def test_a_link_and_the_permissions_survive(old):
    old.chmod(0o640)
    link = old.with_name("link.csv")
    link.symlink_to(old)
    write_new(link)
    assert link.is_symlink()
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", 0o640)


@pytest.mark.skipif(os.name == "nt", reason="needs groups")
def test_the_group_survives_so_that_colleagues_keep_their_access(old):
    groups = {1234} if os.geteuid() == 0 else set(os.getgroups()) - {old.stat().st_gid}
    if not groups:
        pytest.skip("this user is in only one group")
    os.chown(old, -1, min(groups))
    write_new(old)
    assert (old.read_text(), old.stat().st_gid) == ("new", min(groups))


@pytest.mark.skipif(not hasattr(os, "setxattr"), reason="needs Linux's access control lists")
def test_an_access_control_list_survives(old):
    # As `setfacl -m u:1234:rw` leaves a private file: the owner, that user, the group, the mask, the others.
    entries = (1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(old, "system.posix_acl_access", acl)
    except OSError:
        pytest.skip("this disk keeps none")
    write_new(old)
    assert (old.read_text(), os.getxattr(old, "system.posix_acl_access")) == ("new", acl)


def test_only_long_abandoned_temporary_files_are_swept(old):
    stale, live, other = (old.with_name(f".pcadesk-{n}.tmp") for n in ("a" * 12, "b" * 12, "notes"))
    for path in (stale, live, other):
        path.touch()
    for path in (stale, other):
        os.utime(path, (0, 0))
    write_new(old)
    assert set(files(old.parent)) == {old.name, live.name, other.name}


def test_an_input_is_known_under_another_name(old):
    os.link(old, old.with_name("twin.csv"))
    spare_inputs(old.with_name("other.csv"), old, None)
    with pytest.raises(PcadeskError, match="is an input"):
        spare_inputs(old.with_name("twin.csv"), None, old)


def test_an_input_on_another_computer_is_looked_at_only_under_its_own_name(monkeypatch):
    monkeypatch.setattr(Path, "samefile", lambda *_: True)
    spare_inputs("scores.csv", r"\\lab\share\data.csv")
    with pytest.raises(PcadeskError, match="is an input"):
        spare_inputs("Data.csv", r"\\lab\share\data.csv")


def test_of_several_writers_at_once_one_succeeds_and_the_rest_are_told(old, monkeypatch):
    together, rename = threading.Barrier(4), atomic._rename
    monkeypatch.setattr(atomic, "_rename", lambda *paths: time.sleep(0.02) or rename(*paths))  # a slow disk

    def write(text):
        with replacing(old) as temporary:
            temporary.write_text(text)
            together.wait(10)
        return text

    with ThreadPoolExecutor(4) as pool:
        attempts = [pool.submit(write, f"writer {number}") for number in range(4)]
    refused = [attempt for attempt in attempts if isinstance(attempt.exception(), atomic.ChangedOnDisk)]
    assert [attempt.result() for attempt in attempts if attempt not in refused] == [old.read_text()]
