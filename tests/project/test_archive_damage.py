import io
import json
import random
import tracemalloc
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest

from pcadesk.analysis.analyse import analyse, restore
from pcadesk.base.errors import PcadeskError
from pcadesk.plots import PLOTS
from pcadesk.plots.parts.plot import Scene, touched
from pcadesk.project.archive.file import VERSION, load_project, save_project
from pcadesk.report.reduced import projected_table, reduced_table
from tests.places import TESTS
from tests.project.saved.members import at, contents_of, example_members, members_of, packed, paths_in
from tests.values import plain

SAVED = TESTS / "project" / "saved" / "format-1.pcadesk"
ODD = [
    None,
    -1,
    0,
    1,
    3,
    2**31,
    2**70,
    0.5,
    1e300,
    "",
    "x",
    True,
    [],
    [[]],
    {},
    {"array": "table/numbers.npy"},
]


@pytest.fixture
def members():
    return members_of(SAVED)


def npy(array, **header):
    stream = io.BytesIO()
    if header:
        np.lib.format.write_array_header_1_0(stream, {"descr": "<f8", "fortran_order": False} | header)
    else:
        np.save(stream, array)
    return stream.getvalue()


def use(path):
    """What the window and `apply` do with a project."""
    project, models = load_project(path)
    for analysis in project.analyses:
        table, recipe, model = project.table, analysis.recipe, models.get(analysis.id)
        result = restore(table, recipe, model) if model else analyse(table, recipe)
        assert reduced_table(result).n_rows == table.n_rows
        assert all(map(str, [*result.notices, result.kept]))
        for new in project.new_samples:
            assert projected_table(result, result.project(new)).n_rows == new.n_rows
        for plot in ("scores", "influence"):
            touched(PLOTS[plot].figure(Scene(project.switched(analysis.id), result)), project.styled(plot))


def test_a_project_zipped_again_by_another_program_opens(members, tmp_path):
    again = load_project(packed(dict(reversed(members.items())), tmp_path, zipfile.ZIP_DEFLATED))[0]
    assert plain(again) == plain(load_project(SAVED)[0])


def test_a_notice_that_this_version_does_not_know_keeps_its_sentence(members, tmp_path):
    renamed = members["project.json"].replace(b'"title_rows"', b'"since_renamed"')
    project = load_project(packed(members | {"project.json": renamed}, tmp_path))[0]
    save_project(tmp_path / "again.pcadesk", project, {})
    (notice,) = load_project(tmp_path / "again.pcadesk")[0].table.source.notices
    assert "Simulated waters" in str(notice)
    assert b'"since_renamed"' in members_of(tmp_path / "again.pcadesk")["project.json"]


def test_a_newer_project_says_so(tmp_path):
    mark = json.dumps({"format": "pcadesk", "version": VERSION + 1})
    with pytest.raises(PcadeskError, match=f"saved by a newer pcadesk, in format {VERSION + 1}"):
        load_project(packed({"pcadesk.json": mark}, tmp_path))


def test_a_project_cut_off_anywhere_says_so(tmp_path):
    whole = SAVED.read_bytes()
    for length in [*range(0, len(whole), 997), len(whole) - 1]:
        (tmp_path / "cut.pcadesk").write_bytes(whole[:length])
        with pytest.raises(PcadeskError, match="is damaged or cut off"):
            load_project(tmp_path / "cut.pcadesk")


def test_a_changed_byte_is_reported_or_changes_nothing(tmp_path):
    whole, chance, expected = SAVED.read_bytes(), random.Random(0), plain(load_project(SAVED)[0])
    directory = zipfile.ZipFile(SAVED).start_dir
    for trial in range(400):
        damaged = bytearray(whole)
        damaged[chance.randrange(directory * (trial % 2), len(whole))] ^= 1 << chance.randrange(8)
        (tmp_path / "a.pcadesk").write_bytes(damaged)
        try:
            found = plain(load_project(tmp_path / "a.pcadesk")[0])
        except PcadeskError as error:
            found = "damaged" in str(error) and expected
        assert found == expected


@pytest.mark.parametrize("seed", range(4))
def test_edits_by_hand_give_a_project_that_works_or_a_message(members, tmp_path, seed):
    chance, refused, members = random.Random(seed), 0, example_members() if seed % 2 else members
    for _ in range(60):
        edited, contents = dict(members), contents_of(members)
        if chance.random() < 0.6:
            *path, key = chance.choice(list(paths_in(contents)))
            at(contents, path)[key] = chance.choice(ODD)
            if chance.random() < 0.15:
                del at(contents, path)[key]
        else:
            name = chance.choice([name for name in members if name.endswith(".npy")])
            edited[name] = npy(mutated(np.load(io.BytesIO(members[name])), chance))
        try:
            use(packed(edited, tmp_path, contents=contents))
        except PcadeskError:
            refused += 1
    assert refused > 20


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["analyses"], []),
        (["current"], 3),
        (["analyses", 1, "id"], 1),
        (["analyses", 1, "name"], "Analysis 1"),
        (["analyses", 1, "name"], ""),
        (["analyses", 0, "recipe", "settings", "components"], 0),
        (["analyses", 0, "recipe", "settings", "scale"], 7),
    ],
)
def test_analyses_that_no_version_can_have_saved_are_damage(tmp_path, path, value):
    contents = contents_of(example_members())
    at(contents, path[:-1])[path[-1]] = value
    with pytest.raises(PcadeskError, match="is damaged"):
        load_project(packed(example_members(), tmp_path, contents=contents))


def mutated(array, chance):
    changed = array.copy()
    if changed.size:
        values = [np.nan, np.inf, 0, -1] if array.dtype.kind == "f" else [-1, 0, 1, 40, 2**30]
        changed.flat[chance.randrange(changed.size)] = chance.choice(values)
    others = [
        array[:-1],
        array[..., :-1],
        array.T,
        array.ravel(),
        array[None],
        array != 0,
        array.astype(float),
    ]
    return chance.choice([changed] * 5 + others)


@pytest.mark.parametrize(
    ("member", "data", "words"),
    [
        ("table/numbers.npy", npy(None, shape=(10**9, 5)), "should have"),
        ("recipe/excluded.npy", npy(None, descr="<i8", shape=(10**9,)), "has the wrong size"),
        ("recipe/excluded.npy", npy(np.array([print], object)), "values of the wrong type"),
        ("recipe/excluded.npy", np.lib.format.magic(2, 0) + bytes(120), "not an array of .npy version 1.0"),
        ("project.json", "[" * 100_000, "not valid JSON"),
        ("table/levels.jsonl", '["a"]', "has the wrong length"),
        ("table/levels.jsonl", '["a", 1]', "holds more than texts"),
    ],
    ids=["shape", "size", "pickle", "version", "depth", "levels", "not texts"],
)
def test_false_claims_are_refused_before_memory_is_taken(members, tmp_path, member, data, words):
    path = packed(members | {member: data}, tmp_path)
    tracemalloc.start()
    try:
        with pytest.raises(PcadeskError, match=f"is damaged, or was edited by hand: {member} .*{words}"):
            load_project(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_project_larger_than_the_memory_is_refused_before_memory_is_taken(members, tmp_path, monkeypatch):
    excluded = npy(np.zeros(3_000_000, np.int64))
    path = packed(members | {"recipe/excluded.npy": excluded}, tmp_path, zipfile.ZIP_DEFLATED)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=20_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(PcadeskError, match="needs more memory than this computer has"):
            load_project(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("compression", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_compression_with_no_bound_on_its_growth_is_refused(members, tmp_path, compression):
    with pytest.raises(PcadeskError, match="packed in an unknown way"):
        load_project(packed(members, tmp_path, compression))


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        ({"flag_bits": 1}, "is encrypted"),
        ({"file_size": 10**9}, "has the wrong size"),
        ({"file_size": 10**9, "compress_size": 10**9}, "is cut off"),
    ],
    ids=["encrypted", "unpacked size", "packed size"],
)
def test_false_claims_in_the_zip_s_directory_are_refused(members, tmp_path, claims, words):
    with zipfile.ZipFile(tmp_path / "a.pcadesk", "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
        for field, value in claims.items():
            setattr(archive.getinfo("project.json"), field, value)
    with pytest.raises(PcadeskError, match=f"project.json {words}"):
        load_project(tmp_path / "a.pcadesk")


def test_an_array_that_unpacks_to_less_than_it_claims_is_refused(members, tmp_path):
    """Its checksum is right, so only the count of bytes keeps unwritten memory out of the table."""
    numbers = members["table/numbers.npy"]
    with zipfile.ZipFile(tmp_path / "a.pcadesk", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members | {"table/numbers.npy": numbers[:-8]}).items():
            archive.writestr(name, data)
        archive.getinfo("table/numbers.npy").file_size = len(numbers)
    with pytest.raises(PcadeskError, match=r"numbers\.npy is cut off"):
        load_project(tmp_path / "a.pcadesk")
