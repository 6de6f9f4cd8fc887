"""The example of a new method in docs/architecture.md is all that a new method takes."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

import pcadesk
from tests.analysis.cases import close, reference
from tests.places import TESTS


def test_one_file_and_one_line_add_a_method(tmp_path):
    page = (TESTS.parent / "docs" / "architecture.md").read_text("utf-8")
    package = shutil.copytree(Path(pcadesk.__file__).parent, tmp_path / "pcadesk")
    example, registry = (
        re.search(r"```python\n(.*?)```", page, re.DOTALL)[1],
        package / "methods/__init__.py",
    )
    (package / "methods/winsorised.py").write_text(example, "utf-8")
    registry.write_text(re.sub(r"\brobust\b", "robust, winsorised", registry.read_text("utf-8")), "utf-8")
    values = reference("wine")[1].copy()
    values[:5] *= 50
    np.save(tmp_path / "wine.npy", values)

    def run(command):
        words = [sys.executable, "-m", "pcadesk", *command.split()]
        return json.loads(subprocess.run(words, cwd=tmp_path, capture_output=True, check=True).stdout)

    run("reduce wine.npy --method winsorised -k 2 --save wine.pcadesk --json")
    found = run("assess wine.pcadesk --bootstrap --json")
    clipped = np.clip(values, *np.quantile(values, [0.05, 0.95], axis=0))
    wanted = np.linalg.eigvalsh(np.corrcoef(clipped.T))[::-1]
    close(found["eigenvalues"], wanted)
    assert found["bootstrap"]["eigenvalues"][0][1] < wanted[1] < found["bootstrap"]["eigenvalues"][1][1]
