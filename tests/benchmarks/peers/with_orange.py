"""A peer: `with_orange.py IN OUT K`."""

import sys

from Orange.data import Table
from Orange.preprocess import Normalize
from Orange.projection import PCA

source, target, k = sys.argv[1:]
table = Normalize()(Table(source))
PCA(n_components=int(k), random_state=0)(table)(table).save(target, with_annotations=False)
