"""How folders and zip archives are recognised, and their files listed."""

from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.formats.folder.members import Member, chosen, folder_members
from pcadesk.formats.format import Contents, Format, Request
from pcadesk.formats.limits import check_unpacked
from pcadesk.formats.unpacking import DAMAGED, unpacked
from pcadesk.formats.workbook.format import MEMBERS

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800  # flags of a zip member


def _read_folder(request: Request) -> Contents:
    return _stacked(folder_members(request.path, request.options.files), request)


def _is_zip(request: Request) -> bool:
    """A workbook is a zip archive too. One that is cut short goes by its suffix."""
    if not request.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return False
    try:
        with _archive(request.path) as archive:
            return MEMBERS.keys().isdisjoint(map(str.lower, archive.namelist()))
    except PcadeskError:
        return request.path.suffix.lower() == ".zip"


def _archive(path: Path) -> "ZipFile":
    import zipfile

    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise PcadeskError(DAMAGED) from error


def _read_zip(request: Request) -> Contents:
    with _archive(request.path) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename and not entry.is_dir()]
        if any(entry.flag_bits & _ENCRYPTED for entry in entries):
            raise PcadeskError(
                tr("The zip archive is protected by a password. Unpack it, and open what is in it.")
            )
        named = zip(_names(entries), entries, strict=True)
        members = chosen((_member(archive, *pair, request) for pair in named), request.options.files)
        check_unpacked(sum(member.size for member in members))
        return _stacked(members, request)


def _member(archive: "ZipFile", name: str, entry: "ZipInfo", request: Request) -> Member:
    # The report is a chance to cancel.
    on_disk = partial(unpacked, partial(archive.open, entry), name, partial(request.progress, 0))
    parts = [part for part in name.replace("\\", "/").split("/") if part.strip(".")]
    return Member(PurePosixPath(*parts or ["unnamed"]), entry.file_size, on_disk)


def _names(entries: list["ZipInfo"]) -> list[str]:
    """Windows and macOS write names in their own encoding without saying so, and Python assumes cp437."""
    from pcadesk.formats.text.encoding import decode

    unmarked = [entry for entry in entries if not entry.flag_bits & _UTF_8_NAME]
    try:
        names = decode("\n".join(entry.filename for entry in unmarked).encode("cp437"), None)[0].split("\n")
        decoded = dict(zip(unmarked, names, strict=True))
    except (PcadeskError, ValueError):
        decoded = {}
    return [decoded.get(entry, entry.filename) for entry in entries]


def _stacked(members: list[Member], request: Request) -> Contents:
    from pcadesk.formats.folder.stacking import read_members

    return read_members(members, request)


FOLDER = Format(
    "folder", tr("Folder"), (), lambda request: request.path.is_dir(), _read_folder, frozenset({"files"})
)
ZIP = Format("zip", "zip", (".zip",), _is_zip, _read_zip, frozenset({"files"}))
