"""Takes a project file apart and packs it again, as an edit by hand or another version would."""

import json
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from tests.project.saved.example import save_example


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def example_members():
    """Of the example, saved by this version."""
    with tempfile.TemporaryDirectory() as folder:
        save_example(Path(folder) / "a.pcadesk")
        return members_of(Path(folder) / "a.pcadesk")


def contents_of(members):
    return json.loads(members["project.json"])


def packed(members, folder, compression=zipfile.ZIP_STORED, contents=None):
    if contents is not None:
        members = members | {"project.json": json.dumps(contents)}
    with zipfile.ZipFile(folder / "edited.pcadesk", "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return folder / "edited.pcadesk"


def paths_in(tree, path=()):
    """The keys that lead to each value of a JSON tree."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield (*path, key)
        if isinstance(tree[key], dict | list):
            yield from paths_in(tree[key], (*path, key))


def at(tree, path):
    for key in path:
        tree = tree[key]
    return tree
