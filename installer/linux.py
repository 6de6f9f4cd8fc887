"""The Linux portable archive and Debian package."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import metadata, version
from pathlib import Path
from string import Template

from installer.build import DATA, ROOT, copy, release_name, run, size_of
from installer.freeze import freeze
from installer.icons import SVG, write_icon


def build(work: Path, out: Path) -> None:
    os.umask(0o022)
    bundle = freeze(work) / "pcadesk"
    (bundle / "_internal" / "licences").rename(bundle / "licences")
    _add_system_licences(bundle)
    _add_desktop_files(bundle / "share")
    shutil.copy(DATA / "linux" / "add-to-menu", bundle)
    run("chmod", "--recursive", "u=rwX,go=rX", bundle)
    archive = out / release_name(f"linux-{platform.machine()}.tar.xz")
    packing = ("--use-compress-program", "xz -3 --threads=0", "--owner=0", "--group=0")
    run("tar", "--create", *packing, "--file", archive, "pcadesk", cwd=bundle.parent)
    _write_package(bundle, work / "package", out)


def _add_system_licences(bundle: Path) -> None:
    """For the libraries that were taken from the system that builds."""
    for library in (bundle / "_internal").glob("lib*.so*"):
        if not library.is_symlink() and not library.name.startswith("libpython"):
            package = _said("dpkg", "--search", f"*-linux-gnu/{library.name}").partition(":")[0]
            copy(bundle / "licences" / package / "copyright", Path("/usr/share/doc", package, "copyright"))


def _add_desktop_files(share: Path) -> None:
    icons = share / "icons" / "hicolor"
    copy(share / "applications" / "pcadesk.desktop", DATA / "linux" / "pcadesk.desktop")
    copy(share / "mime" / "packages" / "pcadesk.xml", DATA / "linux" / "pcadesk.xml")
    copy(icons / "scalable" / "apps" / "pcadesk.svg", SVG)
    for side in (48, 256):
        write_icon(icons / f"{side}x{side}" / "apps" / "pcadesk.png", side)


def _write_package(bundle: Path, root: Path, out: Path) -> None:
    """It needs no scripts: dpkg's triggers refresh the menus, the icons and the file types."""
    for folder in ("DEBIAN", "opt", "usr/bin"):
        (root / folder).mkdir(parents=True)
    (bundle / "add-to-menu").unlink()
    (bundle / "share").rename(root / "usr" / "share")
    bundle.rename(root / "opt" / "pcadesk")
    (root / "usr" / "bin" / "pcadesk").symlink_to("/opt/pcadesk/pcadesk")
    copy(root / "usr/share/doc/pcadesk/copyright", ROOT / "LICENSE")
    (root / "usr/share/doc/pcadesk/licences").symlink_to("/opt/pcadesk/licences")
    architecture = _said("dpkg", "--print-architecture")
    control = Template((DATA / "linux" / "control").read_text("utf-8")).substitute(
        version=version("pcadesk"),
        summary=metadata("pcadesk")["Summary"],
        architecture=architecture,
        size=size_of(root),
        glibc=platform.libc_ver()[1],
    )
    (root / "DEBIAN" / "control").write_text(control, "utf-8")
    package = out / release_name(f"linux-{architecture}.deb")
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z12", "--build", root, package)


def _said(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
