"""The Windows installer: a whole Python and the locked wheels, put together on any system."""

import compileall
import io
import py_compile
import shutil
import sys
import zipfile
from collections.abc import Iterable
from importlib.metadata import distribution, distributions, version
from pathlib import Path

import pefile

from installer import licences
from installer.build import DATA, ENTRY, ROOT, copy, install, install_from_conda, release_name, run, size_of
from installer.contents import UNUSED_MODULES, is_needed
from installer.icons import write_icon

# The bytecode is compiled by the Python that runs this, so the two must be of one version.
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_FOR_DEVELOPERS = (".pyi", ".pxd", ".pyx", ".lib", ".a", ".h", ".cpp", ".exe")
# Of the packages that conda-forge's Python comes with, those whose libraries are taken, and the libraries.
_LIBRARIES = {
    "python": (),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140*.dll"),
    "bzip2": ("libbz2.dll",),
    "libexpat": ("libexpat.dll",),
    "libffi": ("ffi-*.dll",),
    "liblzma": ("liblzma.dll",),
    "libzlib": ("zlib*.dll",),
}


def build(work: Path, out: Path) -> None:
    python, packages, program = work / "python", work / "packages", work / "program"
    install_from_conda(python, "win-64", f"python={_PYTHON}")
    wheels = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", _PYTHON, "--no-compile")
    install("--python", sys.executable, "--target", packages, *wheels, ROOT)
    launcher = distribution("distlib")
    licences.gather(program / "licences", [*distributions(path=[str(packages)]), launcher])
    licences.add_files_of_crates(program / "licences")
    _add_python(python, program)
    _add_modules(packages, program / "Lib" / "site-packages")
    _check_libraries(program, [*python.rglob("*.dll"), *packages.rglob("*.dll")])
    _compile(program / "Lib")
    _add_launchers(program, Path(str(launcher.locate_file("distlib/t64.exe"))))
    settings = {
        "VERSION": version("pcadesk"),
        "PROGRAM": program,
        "SIZE": size_of(program),
        "OUT": out / release_name("windows-x64-setup.exe"),
    }
    defines = (f"-D{name}={value}" for name, value in settings.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, DATA / "windows" / "pcadesk.nsi")


def _add_python(python: Path, program: Path) -> None:
    for file in (*python.glob("python*.exe"), *python.glob("python*.dll")):
        copy(program / file.name, file)
    shutil.rmtree(python / "Lib" / "site-packages")
    _add_modules(python / "Lib", program / "Lib")
    _add_modules(python / "DLLs", program / "DLLs")
    for package, patterns in _LIBRARIES.items():
        for library in (file for pattern in patterns for file in python.glob(f"Library/bin/{pattern}")):
            copy(program / library.name, library)
        licences.add_from_conda(program / "licences", python, package)
    # With this file, Python heeds no other Python on the computer, and no environment variable.
    paths = program / f"python{_PYTHON.replace('.', '')}._pth"
    paths.write_text("Lib\nDLLs\nLib\\site-packages\n", "ascii")


def _add_modules(source: Path, target: Path) -> None:
    for file in source.rglob("*"):
        path = file.relative_to(source)
        if file.is_file() and _is_used(path):
            copy(target / path, file)


def _is_used(path: Path) -> bool:
    module = ".".join((*path.parent.parts, path.name.partition(".")[0], ""))
    return (
        not module.startswith(tuple(f"{name}." for name in (*UNUSED_MODULES, "bin")))
        and not {"tests", "__pycache__"} & set(path.parts)
        and path.suffix not in _FOR_DEVELOPERS
        and is_needed(path)
    )


def _check_libraries(program: Path, offered: Iterable[Path]) -> None:
    """Fails if trimming took a library that another asks for. Windows 10 has the C run-time itself."""
    binaries = [file for file in program.rglob("*") if file.suffix in (".dll", ".pyd", ".exe")]
    left_out = {file.name.lower() for file in offered} - {file.name.lower() for file in binaries}
    for binary in binaries:
        missing = [name for name in _imports(binary) & left_out if not name.startswith("api-ms-win-")]
        if missing:
            sys.exit(
                f"{binary.relative_to(program)} needs {', '.join(missing)}, which the bundle leaves out."
            )


def _imports(binary: Path) -> set[str]:
    with pefile.PE(binary, fast_load=True) as image:
        table = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]
        image.parse_data_directories([table], import_dllnames_only=True)
        return {entry.dll.decode().lower() for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())}


def _compile(folder: Path) -> None:
    """Unchecked, since installing may shift the files' times."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(folder, quiet=1, invalidation_mode=unchecked, stripdir=str(folder)):
        sys.exit("Some modules could not be compiled.")


def _add_launchers(program: Path, launcher: Path) -> None:
    """The console command has a folder of its own, so that PATH gains no python.exe."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.write(ENTRY, "__main__.py")
    (program / "bin").mkdir()
    start = b"#!<launcher_dir>\\..\\python.exe\n"
    (program / "bin" / "pcadesk.exe").write_bytes(launcher.read_bytes() + start + script.getvalue())
    for name in ("window.py", "user_path.py"):
        copy(program / name, DATA / "windows" / name)
    write_icon(program / "pcadesk.ico", 256)


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
