"""A peer: `with_orange.py IN OUT K`."""

import sys

from Orange.data import Table
from Orange.data.io import CSVReader, ExcelReader
from Orange.preprocess import Normalize
from Orange.projection import PCA

source, target, k = sys.argv[1:]
table = Normalize()(Table(source))
scores = PCA(n_components=int(k), random_state=0)(table)(table)
(CSVReader if target.endswith(".csv") else ExcelReader).write(target, scores, with_annotations=False)
